"""The manual's pages as programs: a page's Python blocks, in order, are a notebook's cells."""

import re
import textwrap

from nbformat.v4 import new_code_cell, new_notebook

PAGE = re.compile(r"(book/)?[^/]+\.md")
BLOCK = re.compile(
    r"^ *(?P<fence>```+)(?:python|\{code-cell\}).*\n"
    r"(?: *:.*\n)*"  # a code cell's options
    r"(?P<code>(?:.*\n)*?) *(?P=fence)$",
    re.MULTILINE,
)

# A block that only defines a function needs its imports before it, and a call after it.
AROUND = {
    "book/maintaining.md": (
        """
import numpy as np
import metrics_lib as ml
from metrics_lib import datasets
from metrics_lib.teach import Explorer, Slider, plots, rates
""",
        """
from metrics_lib.teach.explorer.packed import packed

tumours = datasets.load("tumours")
explorer = cut_explorer(ml.sweep(tumours.malignant, tumours.score))
packed(explorer)  # draws every state
explorer
""",
    )
}


def blocks(markdown):
    return [textwrap.dedent(match["code"]) for match in BLOCK.finditer(markdown)]


def programs(files):
    """A notebook for each page that has code. `files` maps a path in the checkout to its text."""
    found = {}
    for name, text in files.items():
        if PAGE.fullmatch(name) and (code := blocks(text)):
            before, after = AROUND.get(name, ("", ""))
            found[name] = new_notebook(cells=list(map(new_code_cell, [before, *code, after])))
    return found
