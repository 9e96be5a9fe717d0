"""The code in today's manual runs."""

import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

from scripts.chapters import ROOT
from tests.programs import pages

PATHS = sorted([*ROOT.glob("*.md"), *ROOT.glob("book/*.md")])
PROGRAMS = pages.programs({p.relative_to(ROOT).as_posix(): p.read_text("utf-8") for p in PATHS})


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_page_runs(name, run):
    run(PROGRAMS[name])


def test_the_pages_are_found():
    assert {"README.md", "book/index.md", *pages.AROUND} <= set(PROGRAMS)


def test_blocks_are_found_in_lists_and_code_cells_and_only_python_counts():
    page = (
        "```bash\nls\n```\n"
        "1. Then\n   ```python\n   if a:\n\n       b\n   ```\n"
        "```{code-cell}\n:tags: [remove-input]\nc\n```"
    )
    assert pages.blocks(page) == ["if a:\n\n    b\n", "c\n"]


def test_an_error_while_drawing_fails(run):
    code = "class Broken:\n    def _ipython_display_(self): 1 / 0\nBroken()"
    with pytest.raises(CellExecutionError, match="ZeroDivisionError"):
        run(new_notebook(cells=[new_code_cell(code)]))
