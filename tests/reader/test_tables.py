"""Workbooks, Parquet, frames, paths, limits and the choice of columns."""

import subprocess
import sys
from datetime import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest

from metrics_lib.datasets import bundled
from metrics_lib.reader import frames, open_table, read_predictions, source, table

COLUMNS = {
    "label": [True, False, False],
    "score": [0.1234567890123, 1.5e-12, 1.234],
    "*": [1.234, 5.678, 10.0],
    "^a.*$": ["<script>", "NA", "b"],
    "$x_1$": [datetime(2024, 1, 2, 3, 4), datetime(2024, 2, 1), datetime(2023, 5, 6)],
}
ROLES = {"amount": "*", "group": "^a.*$", "time": "$x_1$"}
ROWS = [list(COLUMNS), *map(list, zip(*COLUMNS.values()))]


@pytest.mark.parametrize("kind", ["dict", "arrays", "pandas", "polars", "parquet", "xlsx", "csv"])
def test_every_kind_of_table_gives_the_same_columns(kind, tmp_path, workbook, monkeypatch):
    monkeypatch.setattr(frames, "BLOCK", 2)
    path = tmp_path / "run [1].dat"
    if kind == "xlsx":
        path.write_bytes(workbook(data=ROWS))
    elif kind == "csv":
        pd.DataFrame(COLUMNS).to_csv(path)
    elif kind == "parquet":
        pl.DataFrame(COLUMNS).write_parquet(path)
    given = {
        "dict": COLUMNS,
        "arrays": {name: np.array(values) for name, values in COLUMNS.items()},
        "pandas": pd.DataFrame(COLUMNS, index=[7, 3, 5]).astype({"^a.*$": "category"}),
        "polars": pl.DataFrame(COLUMNS, schema_overrides={"^a.*$": pl.Categorical}),
    }.get(kind, path)
    data = read_predictions(given, **ROLES)
    read = data.y_true, data.y_score, data.amount, data.group, data.time
    assert [column.tolist() for column in read] == list(COLUMNS.values())
    assert data.columns == {"label": "label", "score": "score", **ROLES}
    assert data.second_score is None
    assert str(tmp_path) not in repr(data)


@pytest.mark.parametrize(
    "score",
    [
        [0.5, None],
        np.array([0.5, np.nan]),
        np.ma.array([0.5, 0.2], mask=[False, True]),
        pd.Series([0.5, pd.NA], dtype="Float64"),
        pd.Series(["0.5", None]),
        pl.Series([0.5, None]),
        [0.5, float("inf")],
    ],
)
def test_a_gap_in_a_frame_is_named(score):
    with pytest.raises(ValueError, match=r"row 1 \(counting from 0\)"):
        read_predictions({"label": [1, 0], "score": score})


def test_times_with_a_zone_become_utc():
    times = pd.Series(pd.to_datetime(["2024-07-01 12:00"])).dt.tz_localize("Europe/Paris")
    for column in times, pl.Series([times[0].to_pydatetime()]), [times[0].to_pydatetime()]:
        data = read_predictions({"label": [1], "score": [0.5], "t": column}, time="t")
        assert data.time[0] == np.datetime64("2024-07-01T10:00")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"label": [1, 0], "score": [0.5]}, "lengths differ"),
        ({"label": [1, 0], "score": np.eye(2)}, "score"),
        (pl.DataFrame({"label": [1], "score": [[0.1, 0.9]]}), "not a number"),
        (pl.DataFrame({"label": [[1]], "score": [0.1]}), "one word or number"),
        ({"label": "10", "score": [0.5, 0.2]}, "one value per row"),
        ({}, "no columns"),
        ([1, 0], "Cannot read a list"),
        ("https://example.invalid/scores.csv", "Nothing is fetched"),
        ("*.csv", "no file"),
        (".", "no file"),
    ],
)
def test_other_input_is_refused(given, message):
    with pytest.raises(ValueError, match=message):
        read_predictions(given)


def test_a_sheet_is_found_among_notes_and_its_rows_keep_their_numbers(read, refusal, workbook):
    rows = [[], ["Results"], *([None, *row] for row in ROWS), []]
    data = read(workbook(about=[["Exported"], ["today"]], empty=[], data=rows), **ROLES)
    assert data.y_score.tolist() == COLUMNS["score"]
    assert "'about'" in data.notes[0]
    assert "'n/a' in row 8" in refusal(workbook(data=[*rows, [None, True, "n/a"]]))


def test_several_tables_need_a_sheet(read, refusal, workbook):
    content = workbook(march=ROWS, april=ROWS[:3])
    assert "'march', 'april'" in refusal(content)
    assert len(read(content, sheet="april", label="label")) == 2
    assert "no sheet 'may'" in refusal(content, sheet="may")
    assert "not a workbook" in refusal("label,score\n1,0.5", sheet="may")


def test_dates_that_excel_half_converted_are_refused(refusal, workbook):
    content = workbook(data=[*ROWS, [True, 0.5, 1, "b", "13/02/2024"]])
    assert "'13/02/2024' in row 5" in refusal(content, **ROLES)


def test_text_among_a_sheets_numbers_costs_no_digits(read, workbook):
    data = read(workbook(data=[*ROWS, ROWS[0], ["yes", "0.5"]]))
    assert data.y_score.tolist() == [*COLUMNS["score"], 0.5]
    assert data.y_true.tolist() == [*COLUMNS["label"], True]


@pytest.mark.parametrize(
    ("text", "label", "score"),
    [
        ("Y True,y.score,age\n1,0.5,30\n0,7,40\n0,9,50", "Y True", "y.score"),
        ("Y True,y.score,other_score\n1,0.5,0.2", "Y True", None),
        ("id,spam,p\n1,1,0.5\n2,0,0.2\n3,0,1", "spam", "p"),
        ("spam,female,p0,p1\n1,0,0.4,0.6\n0,1,0.8,0.2", None, None),
        ("label,class,score,probability\n1,0,3,0.5", None, None),
        ("kind,predicted,age\na,1,30\nb,0,40\nc,0,50", None, None),
    ],
)
def test_a_column_is_guessed_only_when_one_fits(text, label, score):
    opened = open_table("a.csv", content=text.encode())
    assert (opened.guess("label"), opened.guess("score")) == (label, score)


def test_doubt_about_a_column_lists_the_choices(read, refusal):
    text = "label,score,score\n1,0.5,0.25\n"
    for message in refusal(text), refusal(text, score="score"):
        assert "'score (column 2)', 'score (column 3)'" in message
    assert read(text, score="score (column 3)").y_score[0] == 0.25
    assert "no column 'truth'" in refusal(text, label="truth")
    assert "both name" in refusal(text, label="label", score="Label")


def test_a_form_is_offered_the_labels_of_the_whole_column():
    content = "label,score\n" + "Legit,0.1\n" * 9_000 + " FRAUD,0.9\nfraud,0.8\n,0.5\n"
    opened = open_table(r"C:\Users\ana\scores.csv", content=memoryview(content.encode()))
    assert opened.labels("label") == ["fraud", "legit"]
    assert (opened.source, opened.columns) == ("scores.csv", ["label", "score"])


def test_a_real_table_reads_as_polars_reads_it():
    loans = bundled.load("loans")
    data = read_predictions(loans.path, second_score="forest_score", amount="amount", group="term")
    read = data.y_true, data.y_score, data.second_score, data.amount, data.group
    for column, name in zip(read, ["bad", "score", "forest_score", "amount", "term"]):
        assert np.array_equal(column, loans[name])
    assert "'bad' as the label" in data.notes[0]


def test_a_file_changed_after_opening_is_not_read_with_the_old_header(tmp_path):
    path = tmp_path / "scores.csv"
    path.write_text("label,score\n1,0\n")
    opened = open_table(path)
    path.write_text("score,label\n1,0\n0,1\n")
    with pytest.raises(ValueError, match="Open it again"):
        read_predictions(opened)


def test_limits(refusal, workbook, monkeypatch):
    text = "label,score\n1,0.5\n0,0.5\n1,0.5\n"
    monkeypatch.setattr(source, "MAX_ROWS", 2)
    assert "more than 2 rows" in refusal(text)
    with pytest.raises(ValueError, match="more than 2 rows"):
        open_table(COLUMNS)
    monkeypatch.setattr(table, "MAX_WORKBOOK_BYTES", 10)
    assert "for a workbook" in refusal(workbook(data=ROWS))
    monkeypatch.setattr(table, "MAX_BYTES", 10)
    assert "over the limit" in refusal(text)


def test_importing_the_reader_loads_no_table_library():
    heavy = "{'polars', 'fastexcel', 'chardet', 'pandas'}"
    code = f"import sys, metrics_lib.reader; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
