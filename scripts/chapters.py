"""Reading the chapters: for the answer key, the tests and the other scripts."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

ROOT = Path(__file__).resolve().parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if not path.name.startswith("00")]


# For notebooks that run side by side: on shared cores, k-means's own threads triple its time.
ONE_THREAD = {"OMP_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Exercise:
    title: str
    check: str  # the call to the checker, which ends the exercise's cell
    solution: str


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def select(prefixes: list[str]) -> list[Path]:
    """The notebooks whose names start with any of the prefixes; all of them if none is given."""
    return [path for path in NOTEBOOKS if not prefixes or path.name.startswith(tuple(prefixes))]


def title(notebook: NotebookNode) -> str:
    return notebook.cells[0].source.splitlines()[0].removeprefix("# ")


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def exercises(notebook: NotebookNode) -> list[Exercise]:
    """A cell tagged `exercise` follows its heading, and is followed by its hint and solution."""
    found = []
    for before, cell, after in zip(notebook.cells, notebook.cells[1:], notebook.cells[2:]):
        if "exercise" in tags(cell):
            heading = re.findall(r"^### (.*)", before.source, re.MULTILINE)[-1]
            solution = re.findall(r"```python\n(.*?)```", after.source, re.DOTALL)[-1]
            found.append(Exercise(heading, ast.unparse(ast.parse(cell.source).body[-1]), solution))
    return found


def imports(notebook: NotebookNode) -> str:
    """A chapter's first code cell."""
    return next(cell.source for cell in notebook.cells if cell.cell_type == "code")


def verdicts(notebook: NotebookNode) -> dict[str, Any]:
    """What each exercise's checker says of its solution, given the imports and nothing else."""
    said = {}
    for exercise in exercises(notebook):
        names: dict[str, Any] = {}
        exec(imports(notebook), names)
        exec(exercise.solution, names)
        said[exercise.title] = eval(exercise.check, names)
    return said


def quizzes(notebook: NotebookNode) -> list[tuple[str, str, str]]:
    """(question, right answer, why) for each `Quiz(...)` that is written out in full."""
    found = []
    for cell in notebook.cells:
        for node in ast.walk(ast.parse(cell.source if cell.cell_type == "code" else "")):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Quiz":
                right = next(word.value for word in node.keywords if word.arg == "right")
                ((answer, why),) = ast.literal_eval(right).items()
                found.append((ast.literal_eval(node.args[0]), answer, why))
    return found
