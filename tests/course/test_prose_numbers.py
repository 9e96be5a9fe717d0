"""The check on numbers in prose: its rules, and how many wrong numbers it lets through."""

import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from metrics_lib import datasets
from scripts import chapters
from scripts.prose_numbers import main, mutations, passages, unsupported


def printing(text, source="", **metadata):
    return new_code_cell(source, outputs=[new_output("stream", text=text)], metadata=metadata)


def problems(prose, *, far="", above="", below="", **metadata):
    text = new_markdown_cell(prose, metadata=metadata)
    notebook = new_notebook(cells=[printing(far), printing(above), text, printing(below)])
    return [line.partition("): ")[2] for line in unsupported(notebook)]


def test_few_changes_to_a_last_digit_pass():
    prose = [passage for path in chapters.NOTEBOOKS for passage in passages(chapters.read(path))]
    tried = list(mutations(prose))
    assert len(tried) > 1500, "an exemption has swallowed numbers that were checked"
    assert np.mean([passes for _, _, passes in tried]) < 0.07
    assert np.mean([passes for number, _, passes in tried if not number.is_count]) < 0.07
    # Listing a number catches any change to it, which must not hide a weak rule for the rest.
    assert np.mean([passes for _, by, passes in tried if by not in ("cited", "tested")]) < 0.10


def test_a_change_passes_only_if_the_other_number_is_nearby_too():
    notebook = new_notebook(cells=[printing("0.52 0.53"), new_markdown_cell("It is 0.53.")])
    assert [passes for _, _, passes in mutations(list(passages(notebook)))] == [False, True]


@pytest.mark.parametrize(("old", "new"), [("0.533", "0.535"), ("99%", "96.5%"), ("517", "518")])
def test_a_stale_number_in_a_chapter_is_found_and_its_cell_named(old, new):
    notebook = chapters.read(chapters.CHAPTERS[0])
    cell = next(c for c in notebook.cells if c.cell_type == "markdown" and old in c.source)
    cell.source = cell.source.replace(old, new)
    assert unsupported(notebook)[0].startswith(f"cell {cell.id} ")
    assert unsupported(notebook)[0].endswith(f"{new} has no support")


def test_only_the_cells_above_and_below_vouch():
    found = problems("0.25, 80% and 9,857", far="0.25", above="0.800", below="n = 9_857")
    assert found == ["0.25 has no support"]


def test_hidden_code_vouches_only_when_quoted():
    text = new_markdown_cell("There are 26 patients.")
    hidden = printing("", "explorer(n=26)", jupyter={"source_hidden": True})
    assert unsupported(new_notebook(cells=[hidden, text]))
    text.metadata["quoted"] = ["n=26"]
    assert not unsupported(new_notebook(cells=[hidden, text]))


@pytest.mark.parametrize(("prose", "output"), [("8", "TP 8"), ("0.91", "AUC 0.912")])
def test_a_lone_digit_or_a_rounded_number_must_be_quoted(prose, output):
    assert problems(prose, above=output) == [f"{prose} has no support"]
    assert problems(prose, above=output, quoted=[output]) == []


@pytest.mark.parametrize("now", ["TP 9, FP 8", "TP 80", "TP 8.5"])
@pytest.mark.parametrize(
    ("prose", "entry"), [("8", {"quoted": ["TP 8"]}), ("16", {"derived": {"16": ["TP 8"]}})]
)
def test_a_change_to_a_distant_output_is_found(prose, entry, now):
    assert problems(prose, far="TP 8, FP 7", **entry) == []
    assert problems(prose, far=now, **entry) == ["'TP 8' is in 0 code cells, not in one"]


def test_a_quote_must_single_out_its_cell():
    found = problems("8", far="TP 8", above="TP 8", quoted=["TP 8"])
    assert found == ["'TP 8' is in 2 code cells, not in one"]


def test_a_figure_is_cited_as_often_as_it_is_used():
    assert problems("From 0 to 1.", cited=["0", "1"]) == []
    assert problems("From 1 to 1.", cited=["0", "1"]) == [
        "cited '0': 1 listed, 0 in the prose",
        "cited '1': 1 listed, 2 in the prose",
    ]


def test_labels_are_exempt_and_results_in_formulas_are_not():
    labels = "1. See [chapter 12](12-ranking.ipynb), Davis (2006), $1 - p$ and `axis=1`."
    assert problems(labels) == []
    assert problems(r"$$2 \times 0.25 = 50\%$$") == ["0.25 has no support", "50% has no support"]


def test_the_command_reports_the_rate(capsys):
    assert main(["01"]) == 0
    assert "%  all numbers" in capsys.readouterr().out


def test_the_count_that_chapter_9_reads_off_a_picture():
    jobs = datasets.load("jobs")
    classes = np.array(["very fast", "fast", "moderate", "long"])
    predicted = classes[np.column_stack([jobs[name] for name in classes]).argmax(axis=1)]
    count = np.sum((jobs.duration == "moderate") & (predicted == "fast"))
    cells = chapters.read(chapters.select(["09"])[0]).cells
    assert any(f"the {count} moderate jobs" in cell.source for cell in cells)
