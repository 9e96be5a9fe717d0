"""Parts of the site's pages that are made from the chapters and the data, so they cannot go stale.

A page asks for one with a line such as `<!-- generated: answer_key -->`.
"""

import re
import sys

import metrics_lib
from metrics_lib import datasets
from scripts import chapters

READING_ORDER = [
    *("counts", "counting", "classification", "agreement", "summary", "curves", "areas"),
    *("thresholds", "targets", "calibration", "regression", "ranking", "clustering", "fairness"),
    *("intervals", "bootstrap", "means", "delong", "predictions", "undefined"),
]


def answer_key() -> str:
    parts = []
    for path in chapters.CHAPTERS:
        notebook = chapters.read(path)
        if chapters.exercises(notebook):
            parts.append(f"## [{chapters.title(notebook)}](../notebooks/{path.name})")
        for exercise in chapters.exercises(notebook):
            parts.append(f"**{_plain(exercise.title)}**\n\n```python\n{exercise.solution}```")
        for question, answer, why in chapters.quizzes(notebook):
            parts.append(f"{_plain(question)}\n: **{_plain(answer)}** — {_plain(why)}")
    return "\n\n".join(parts)


def api() -> str:
    parts, names = [], {name: getattr(metrics_lib, name) for name in metrics_lib.__all__}
    modules = sorted({thing.__module__ for thing in names.values()}, key=_reading_order)
    for module in modules:
        parts.append(f"## {module.removeprefix('metrics_lib.')}\n\n{sys.modules[module].__doc__}")
        for name, thing in names.items():
            if thing.__module__ == module:
                kind, options = (
                    ("class", "\n   :members:") if isinstance(thing, type) else ("function", "")
                )
                parts.append(f"```{{eval-rst}}\n.. auto{kind}:: metrics_lib.{name}{options}\n```")
    return "\n\n".join(parts)


def _reading_order(module: str) -> int:
    return READING_ORDER.index(module.rpartition(".")[2])


def data_cards() -> str:
    return "\n".join(f"## {name}\n\n{datasets.load(name).card}" for name in datasets.names())


def sources() -> str:
    parts = []
    for path in chapters.CHAPTERS:
        notebook = chapters.read(path)
        text = "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        listed = text.rpartition("## Sources")[2].partition("\nNext:")[0].strip()
        parts.append(f"## [{chapters.title(notebook)}](../notebooks/{path.name})\n\n{listed}")
    return "\n\n".join(parts)


def _plain(text: str) -> str:
    """Text that Markdown leaves as it is."""
    return re.sub(r"([\\`*_<\[])", r"\\\1", text).replace("$", r"<span>\$</span>")


def fill_in(page: str) -> str:
    makers = {maker.__name__: maker for maker in (answer_key, api, data_cards, sources)}
    return re.sub(r"<!-- generated: (\w+) -->", lambda found: makers[found[1]](), page)
