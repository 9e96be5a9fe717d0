"""What every committed notebook must hold, including what nbval does not look at."""

import ast
import importlib
import re
import subprocess
import sys

import pytest

from metrics_lib.teach.exercises.checker import CORRECT, NOT_YET, BuildInput, WriteFunction
from metrics_lib.teach.frontend import WIDGET_VIEW
from scripts import chapters
from scripts.prose_numbers import unsupported

every_notebook = pytest.mark.parametrize("path", chapters.NOTEBOOKS, ids=lambda path: path.stem)
LESSONS = [path for path in chapters.CHAPTERS if "contest" not in path.name]
every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in chapters.read(path).cells if cell.cell_type == kind]


@every_notebook
def test_saved_after_one_clean_run(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in chapters.read(path).metadata
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert WIDGET_VIEW not in output.get("data", {})
        assert not re.search(r"np\.(float|int|str_|True_|False_)", str(output.get("text", "")))


@every_notebook
def test_numbers_in_prose_come_from_outputs(path):
    assert unsupported(chapters.read(path)) == []


@every_notebook
def test_markdown_reads_the_same_in_jupyterlab_and_on_the_site(path):
    for cell in cells(path, "markdown"):
        assert not re.search(r"```\{|:::|\{(doc|ref|term)\}`", cell.source), "Sphinx-only markup"
        assert not re.search(r"(?<!<span>)\\\$", cell.source), r"write a dollar as <span>\$</span>"


@every_notebook
def test_explorers_start_collapsed_and_leave_a_picture(path):
    for cell in cells(path, "code"):
        if re.search(r"\b(Explorer|Picture|Quiz)\(", cell.source):
            assert {"hide-input", "remove-input"} & set(chapters.tags(cell))
            assert cell.metadata.jupyter.source_hidden
        for output in cell.outputs:
            if output.get("metadata", {}).get("explorer") and "\n[" in output.data["text/plain"]:
                assert "image/png" in output.data


@every_lesson
def test_has_the_parts_of_a_chapter(path):
    notebook = chapters.read(path)
    prose = "\n".join(cell.source for cell in cells(path, "markdown"))
    explorers = [cell for cell in cells(path, "code") if "Explorer(" in cell.source]
    assert len(explorers) >= (3 if path.name < "09" else 2)
    assert len(chapters.exercises(notebook)) >= 3
    assert len(chapters.quizzes(notebook)) >= 3
    for part in (
        "\n> ",
        "minutes",
        "Run All",
        "## Exercises",
        "## Quiz",
        "## Summary",
        "## Sources",
    ):
        assert part in prose


@every_lesson
def test_stubs_are_not_attempted_and_solutions_pass(path):
    for cell in cells(path, "code"):
        if "exercise" in chapters.tags(cell):
            assert cell.outputs[-1].data["text/plain"].startswith("Not attempted yet")
    for title, verdict in chapters.verdicts(chapters.read(path)).items():
        assert verdict.status == CORRECT, f"{title}: {verdict}"


@every_lesson
def test_each_known_wrong_answer_gets_its_own_message(path):
    module = importlib.import_module(f"metrics_lib.teach.exercises.ch{path.name[:2]}")
    for exercise in chapters.exercises(chapters.read(path)):
        checker = getattr(module, ast.parse(exercise.check, mode="eval").body.func.attr)
        if isinstance(checker, WriteFunction):
            verdicts = {message: checker(wrong) for message, wrong in checker.mistakes.items()}
        else:
            assert isinstance(checker, BuildInput)
            verdicts = {rule.message: checker(*rule.broken_by) for rule in checker.rules}
        assert len(verdicts) >= 2, f"{exercise.title} names too few misconceptions"
        for message, verdict in verdicts.items():
            assert (verdict.status, verdict.message[: len(message)]) == (NOT_YET, message)


@every_notebook
def test_code_that_the_reader_sees_needs_nothing_from_a_folded_cell(path):
    code = [c.source for c in cells(path, "code") if not c.metadata.get("jupyter")]
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821", "-"]
    found = subprocess.run(command, input="\n".join(code).encode(), capture_output=True)
    assert found.returncode == 0, found.stdout.decode()


@every_notebook
def test_code_that_the_reader_sees_fits_the_page(path):
    code = [c.source for c in cells(path, "code") if not c.metadata.get("jupyter")]
    for cell in cells(path, "markdown"):
        code += re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)
    assert [line for line in "\n".join(code).splitlines() if len(line) > 88] == []
