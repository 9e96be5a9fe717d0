"""Labels, numbers, groups and times, in each way that they are written."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics_lib.reader import delimited, read_predictions


def table(**columns):
    n = len(next(iter(columns.values())))
    columns = {"label": (["1", "0"] * n)[:n], "score": ["1"] * n} | columns
    return "\n".join("\t".join(row) for row in [columns, *zip(*columns.values())])


@pytest.mark.parametrize(
    "labels",
    ["1 0 0", "TRUE False false", "Yes no NO", "1.0 0.0 0", "1,0 0,0 0", "+1 -1 −1", "yes 0 FALSE"],
)
def test_standard_labels_need_no_positive_class(read, labels):
    assert read(table(label=labels.split())).y_true.tolist() == [True, False, False]


@pytest.mark.parametrize(
    "labels", ["1 2", "fraud legit", "y n", "0 -1", "positive negative", "1 a"]
)
def test_other_positive_classes_are_never_guessed(read, refusal, labels):
    first, second = labels.split()
    text = table(label=[first, second])
    assert "pos_label=" in refusal(text)
    assert read(text, pos_label=second.upper()).y_true.tolist() == [False, True]
    assert repr(first) in refusal(text, pos_label="other")


def test_pos_label_may_be_a_number_or_a_boolean(read):
    assert read(table(label=["1", "2"]), pos_label=2.0).y_true.tolist() == [False, True]
    assert read(table(label=["1", "0"]), pos_label=False).y_true.tolist() == [False, True]


def test_one_class_is_read_but_a_mistyped_pos_label_is_not(read, refusal):
    assert not read(table(label=["0", "0"])).y_true.any()
    assert "'Frad'" in refusal(table(label=["fraud", "fraud"]), pos_label="Frad")


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("maybe 1 0 1 0", "'maybe' in row 2, a third label"),
        ("1 0 -1 1 0", "'-1' in row 4, a third label"),
        ("1 NA 1", "'NA' in row 3, so that row has no label"),
        ("a b c d e f g h i j k", "label="),
    ],
)
def test_bad_labels_are_refused(refusal, labels, message):
    assert message in refusal(table(label=labels.split()), pos_label=1)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["12.3%", "7 %"], [0.123, 0.07]),
        (["12,3%", "100%"], [0.123, 1]),
        (["1e-3", "−2.5"], [0.001, -2.5]),
        (["1,234", "-0,5"], [1.234, -0.5]),
        (["1.234", ".5"], [1.234, 0.5]),
    ],
)
def test_scores(read, written, meant):
    assert read(table(score=written)).y_score.tolist() == meant


@pytest.mark.parametrize(
    "written",
    ["1,234.5|7", "1.234,5|7", "1\u00a0234,5|7", "1'234.5|7", "$1,234.50|$7", "1234,5 €|7 €"],
)
def test_amounts(read, written):
    assert read(table(sum=written.split("|")), amount="sum").amount.tolist() == [1234.5, 7]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=5))
def test_no_digit_is_lost(scores):
    written = [repr(score).replace(".", ",") for score in scores]
    data = read_predictions({"label": [1] * len(scores), "score": written}, decimal=",")
    assert data.y_score.tolist() == scores


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("0.5 n/a", "'n/a' in row 3, which is not a finite number"),
        ("0.5 NaN", "'NaN' in row 3"),
        ("0.5 inf", "'inf' in row 3"),
        ("0.5 1,2,3", "'1,2,3' in row 3"),
        ("0.5 50%", "'50%' in row 3 but '0.5' in row 2"),
        ("50% 0.5", "'0.5' in row 3 but '50%' in row 2"),
        ("0.5 0,5", "'0,5' in row 3 but '0.5' in row 2"),
        ("0,5 1.234", "'1.234' in row 3"),
        ("987 1,234", "decimal="),
    ],
)
def test_bad_scores_are_refused(refusal, written, message):
    assert message in refusal(table(score=written.split()))


def test_a_mark_before_three_digits_is_settled_by_the_file_or_the_user(read, refusal):
    text = table(sum=["1.234", "12"])
    assert "'1.234' in row 2" in refusal(text, amount="sum")
    assert read(text, amount="sum", decimal=",").amount[0] == 1234
    assert read(text, amount="sum", decimal=".").amount[0] == 1.234
    data = read(table(sum=["1.234", "12"], score=["0,5", "1"]), amount="sum")
    assert data.amount[0] == 1234
    assert "'1.234'" in data.notes[-1]
    assert "decimal=','" in refusal(table(score=["0.5"]), decimal=",")


def test_bad_amounts_are_refused(refusal):
    assert "'-5' in row 3" in refusal(table(sum=["5", "-5"]), amount="sum")
    assert "same unit" in refusal(table(sum=["$5", "€5"]), amount="sum")


def test_a_late_row_settles_how_the_early_ones_are_read(read, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK", 400)
    text = table(sum=["1.234"] * 50 + ["0,5"], day=["01/02/2024"] * 50 + ["01/13/2024"])
    data = read(text, amount="sum", time="day")
    assert (data.amount[0], data.time[0]) == (1234, np.datetime64("2024-01-02"))


def test_groups_stay_text(read):
    names = ["<script>", "NA", "01", "1", "$x_1$", "^a.*$", "*"]
    assert read(table(g=names), group="g").group.tolist() == names


def test_groups_are_tidied_with_a_note(read):
    data = read(table(g=["Café", " café", "Cafe\u0301", "", "Bar"]), group="g")
    assert data.group.tolist() == ["Café", "Café", "Café", "(missing)", "Bar"]
    assert data.group_codes.itemsize == 2
    assert "row 5" in data.notes[0]
    assert "'café'" in data.notes[1]


def test_a_column_of_ids_is_not_groups(refusal):
    assert "a few groups" in refusal(table(g=list(map(str, range(10_001)))), group="g")


@pytest.mark.parametrize(
    "day",
    [
        "2024-01-31",
        "2024/1/31",
        "31/01/2024",
        "1/31/2024",
        "31.01.2024",
        "1/31/24",
        "31 Jan 2024",
        "31-JAN-24",
        "January 31, 2024",
    ],
)
@pytest.mark.parametrize(
    ("clock", "meant"),
    [
        ("", "00:00"),
        (" 2:30 PM", "14:30"),
        ("T14:30:05.25Z", "14:30:05.25"),
        (" 20:00:00+05:30", "14:30"),
        (" 14:30:00 UTC", "14:30"),
    ],
)
def test_dates(read, day, clock, meant):
    assert read(table(t=[day + clock]), time="t").time[0] == np.datetime64(f"2024-01-31T{meant}")


def test_spellings_and_offsets_may_differ_between_rows(read):
    times = read(table(t=["2024-01-31", "30 Jan 2024 09:00", "2024-01-29T08:00:01"]), time="t").time
    assert times.argsort().tolist() == [2, 1, 0]
    times = read(table(t=["2024-10-27T02:30+02:00", "2024-10-27T02:10+01:00"]), time="t").time
    assert times[1] - times[0] == np.timedelta64(40, "m")


def test_day_first_settles_a_doubt(read, refusal):
    text = table(t=["01/02/2024"])
    assert read(text, time="t", day_first=True).time[0] == np.datetime64("2024-02-01")
    assert read(text, time="t", day_first=False).time[0] == np.datetime64("2024-01-02")
    assert "Check day_first=" in refusal(table(t=["13/02/2024"]), time="t", day_first=False)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("01/01/2024|01/02/2024", "'01/02/2024' in row 3, which could have the day first or"),
        ("24/01/31|24/01/30", "year first"),
        ("13/01/2024|01/13/2024", "'01/13/2024' in row 3 but '13/01/2024' in row 2"),
        ("2024-01-31|2024-02-30", "'2024-02-30' in row 3"),
        ("2024-01-31|45322", "'45322' in row 3"),
        ("45322|2024-01-31", "'2024-01-31' in row 3"),
        ("2024-01-31|", "empty in row 3"),
        ("2024-01-31 10:00Z|2024-01-31 10:00", "time zone, or none"),
        ("2024-01-31 10:00 EST", "offset"),
        ("31012024|01022024", "year last"),
        ("12.2023|01.2024", "year last"),
    ],
)
def test_bad_times_are_refused(refusal, written, message):
    assert message in refusal(table(t=written.split("|")), time="t")


def test_numeric_times_sort_as_numbers(read):
    data = read(table(t=["10", "9", "1706659200"]), time="t")
    assert data.time.argsort().tolist() == [1, 0, 2]
    assert "Larger was read as later" in data.notes[0]
