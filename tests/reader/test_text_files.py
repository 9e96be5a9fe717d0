"""Separators, encodings, and what people put round a table."""

import csv
import gzip
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics_lib.reader import delimited

CLEAN = "label,score,city\n1,0.9,Zürich\n0,0.25,Malmö\n0,0.123,Zürich\n"
HEADER, BODY = CLEAN.split("\n", 1)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
QUOTED = re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN)
SAVED = {
    "semicolons and decimal commas": EUROPEAN,
    "titles with commas": "Model A, final\nMay 3, 2024\n" + EUROPEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": EUROPEAN.encode("cp1252"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "title": "Results,,\n\n" + CLEAN,
    "details": "Model,forest\nThreshold,0.5\n" + CLEAN,
    "two header rows": "Truth,Model,Customer\n" + CLEAN,
    "sep line": "sep=;\n" + EUROPEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n  \n,,\n"),
    "index column": ",label,score,city\n0,1,0.9,Zürich\n1,0,0.25,Malmö\n2,0,0.123,Zürich\n",
    "spaces": CLEAN.replace(",", " ,\u00a0 "),
    "header case": f"{HEADER.upper()}\n{BODY}",
    "quotes": QUOTED,
    "spaces before quotes": QUOTED.replace(",", ", "),
    "quoted decimal commas": QUOTED.replace(".", ","),
    "separators after rows": f"{HEADER}\n" + BODY.replace("\n", ",,\n"),
    "separators after header": f"{HEADER},,\n{BODY}",
    "joined files": CLEAN.replace("Malmö\n", f"Malmö\n\ufeff{HEADER}\n"),
}


@pytest.fixture(params=[8_000_000, 200], ids=["one block", "many blocks"])
def any_block_size(request, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK", request.param)


@pytest.mark.parametrize("how", SAVED)
def test_a_saved_file_reads_as_the_clean_one(read, how, any_block_size):
    data = read(SAVED[how], group="city")
    assert data.y_true.tolist() == [True, False, False]
    assert data.y_score.tolist() == [0.9, 0.25, 0.123]
    assert data.group.tolist() == ["Zürich", "Malmö", "Zürich"]


@pytest.mark.parametrize(
    ("how", "note"),
    [
        ("title", "row 1 ('Results')"),
        ("empty rows", "12 empty rows, the first at row 3"),
        ("joined files", "one repeated header, row 4"),
        ("Windows-1252", "Windows-1252"),
        ("semicolons and decimal commas", "decimal commas"),
    ],
)
def test_what_was_skipped_or_interpreted_is_noted(read, how, note):
    assert note in " ".join(read(SAVED[how]).notes)
    assert read(CLEAN).notes == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1,0,5,Bern", "has 4"),
        ("1,0.5,Bern,,x", "has 5"),
        ("1,0.5", "has 2"),
        ('1,"0,5"', "has 2"),
        ("Exported on Monday", "delete the row"),
        (",,Bern", "no label"),
        ("1,,Bern", "no score"),
        ("Total,12.5,", "'Total'"),
        ('1,0.5,"Bern', "quote"),
    ],
)
def test_a_broken_row_is_named_as_an_editor_numbers_it(refusal, line, cause, any_block_size):
    above = f'Title\n\n{HEADER}\n1,0.5,"two\nlines"\n\n{BODY * 30}'
    message = refusal(f"{above}{line}\n{BODY}")
    assert f"row {len(above.splitlines()) + 1}" in message
    assert cause in message


def test_a_row_of_totals_that_looks_like_data_is_refused(refusal):
    assert "row 4" in refusal("id,label,score\na,1,0.5\nb,0,0.25\nTotal,1,0.75\n")


def test_a_broken_first_row_is_not_taken_for_the_header(refusal):
    message = refusal("spam,p\nyes,n/a\nno,0.2\nyes,0.7\nno,0.1\n", label="spam", score="p")
    assert "'n/a' in row 2" in message


def test_values_in_a_column_with_no_name_are_noted(read):
    assert "no name" in " ".join(read("label,score,\n1,0,5\n0,0,25\n").notes)


def test_stray_quotes_swallow_no_rows_unnoticed(read):
    assert len(read(f'{HEADER}\n1,0.5,5" disk\n0,0.1,x\n1,0.3,3" disk\n')) == 3
    assert "row 2" in read(f'{HEADER}\n1,0.5,"a\n0,0.1,x\n1,0.3,b"\n').notes[0]


def test_columns_may_be_named_by_numbers(read):
    data = read("truth,0,1\n1,0.1,0.9\n0,0.8,0.2\n", score="1")
    assert data.y_score.tolist() == [0.9, 0.2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("\n\n", "no header"),
        (HEADER, "no rows"),
        (BODY, "no header"),
        ("score\n0.5\n", "two columns"),
        (gzip.compress(CLEAN.encode() * 9, mtime=0), "Unpack"),
        (b"PK\x03\x04 cut short", "workbook"),
        (b"PAR1 cut short", "Parquet"),
    ],
)
def test_what_is_not_a_table_is_refused(refusal, content, cause):
    assert cause in refusal(content)


def test_the_encoding_can_be_named(read, refusal):
    content = CLEAN.replace("Malmö", "Łódź").encode("cp1250")
    assert "Łódź" in read(content, group="city", encoding="cp1250").group_names
    assert "row 2" in refusal(content, encoding="utf-8")
    assert "unknown" in refusal(content, encoding="polish")


def test_an_accent_far_down_the_file_is_read(read):
    content = HEADER + "\n" + "1,0.5,Bern\n" * 30_000 + BODY
    assert read(content, group="city").group_names == ["Bern", "Malmö", "Zürich"]


@given(
    st.lists(
        st.lists(st.text('a,"\n ', max_size=4), min_size=1, max_size=3), min_size=1, max_size=4
    )
)
def test_the_quick_splitter_agrees_with_the_csv_module(rows):
    text = "".join(",".join(row) + "\n" for row in rows)
    frame = delimited.split_plain(text, ",", 2, 2)
    if frame is not None:
        expected = csv.reader(io.StringIO(text), skipinitialspace=True)
        assert [[(cell or "").strip() for cell in row] for row in frame.rows()] == [
            [cell.strip() for cell in [*row, "", ""][:2]] for row in expected
        ]
