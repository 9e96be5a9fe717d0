"""The saved page, and the call that saves it."""

import re
from html import unescape

import numpy as np
import polars as pl
import pytest

from metrics_lib.teach.report import Costs, MinPrecision, MinRecall, make_report, write_report

GOAL = MinRecall(0.7)


def words(html):
    return unescape(re.sub(r"<(style|script)>.*?</\1>|<[^>]*>", " ", html, flags=re.DOTALL))


def test_it_is_one_file_that_states_its_making_and_keeps_users_text_as_text(rows, tmp_path):
    table = rows(1000)
    columns = {"<i>y": np.where(table["label"], "<u>bad", "fine"), "$x_1$": table["score"]}
    columns |= {"<em>$\\b$": table["score"] ** 2, "g": ["<script>", "{{ 7 * 7 }}"] * 500}
    pl.DataFrame(columns).write_csv(source := tmp_path / "a&b.csv")
    options = dict(zip(("label", "score", "second_score", "group"), columns))
    write_report(source, tmp_path / "r.html", goal=GOAL, seed=77, pos_label="<u>bad", **options)
    html = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert html.count("<script") == 1 and not re.search("<(i|u|em)>", html)
    for text in (*columns, "<script>", "{{ 7 * 7 }}", "<u>bad", "a&b.csv"):
        assert text in words(html)
    for text in ("seed 77", f"numpy {np.__version__}", "TP / (TP + FN)", "data-states"):
        assert text in html
    assert tmp_path.name not in html
    assert not re.search(r'https?:|(src|href)="(?!#|data:)|url\((?!#)|@import', html)


def test_it_does_not_grow_with_rows_or_groups(rows):
    small, large = (
        make_report(rows(n) | {"g": np.arange(n) % groups}, goal=GOAL, group="g").html
        for n, groups in ((5000, 13), (200_000, 5000))
    )
    assert len(large) < 1.2 * len(small)
    assert "4,988 smaller, pooled" in large


AWKWARD = {
    "one positive": (lambda y, s: (np.arange(len(y)) == 0, s), GOAL),
    "two rows": (lambda y, s: ([0, 1], [0.2, 0.7]), GOAL),
    "one score": (lambda y, s: (y, 0 * s + 0.5), GOAL),
    "perfect": (lambda y, s: (y, y + s), GOAL),
    "inverted": (lambda y, s: (y, -s), GOAL),
    "scores that differ far down": (lambda y, s: (y, 1 - 1e-9 + s * 1e-9), GOAL),
    "refused": (lambda y, s: (y, s), MinPrecision(0.999)),
    "flag nothing": (lambda y, s: (y, np.minimum(s, 0.2)), Costs(fp=1000, fn=1)),
}


@pytest.mark.parametrize(("change", "goal"), AWKWARD.values(), ids=AWKWARD)
def test_awkward_data_still_gets_a_page(change, goal, rows):
    y, score = map(np.asarray, change(*rows(600).values()))
    table = {"label": y, "score": score, "b": score.round(), "g": np.arange(len(y)) % 2}
    report = make_report(table, goal=goal, second_score="b", group="g")
    text = words(report.html)
    assert report.findings[0].headline in text
    assert not re.search(r"\b(nan|inf|None)\b|np\.", text)


def test_scores_that_are_not_probabilities_get_no_calibration(rows):
    table = rows(600)
    text = words(make_report(table | {"score": 900 * table["score"]}, goal=GOAL).html)
    assert not re.search("Brier|ECE|[Cc]alibration", text)


def test_it_overwrites_only_when_asked_and_never_its_input(rows, tmp_path):
    pl.DataFrame(rows(20)).write_csv(source := tmp_path / "misnamed.html")
    (old := tmp_path / "old.html").write_text("mine")
    before = source.read_bytes()
    with pytest.raises(FileExistsError, match="overwrite=True"):
        write_report(source, old, goal=GOAL)
    with pytest.raises(ValueError, match="no column"):
        write_report(source, old, goal=GOAL, overwrite=True, score="absent")
    with pytest.raises(ValueError, match="file of predictions"):
        write_report(source, source, goal=GOAL, overwrite=True)
    with pytest.raises(ValueError, match=r"End it in \.html"):
        write_report(source, tmp_path / "other.csv", goal=GOAL, overwrite=True)
    assert old.read_text() == "mine" and source.read_bytes() == before
    report = write_report(source, old, goal=GOAL, overwrite=True)
    assert old.read_text(encoding="utf-8") == report.html


@pytest.mark.parametrize("old", ["the old report", None])
def test_a_full_disk_leaves_the_old_report_or_none(old, rows, tmp_path, monkeypatch):
    def fill_up(path, content):
        path.write_text("half a page")
        raise OSError("No space left on device")

    to = tmp_path / "report.html"
    if old:
        to.write_text(old)
    monkeypatch.setattr(type(to), "write_bytes", fill_up)
    with pytest.raises(OSError, match="No space"):
        write_report(rows(400), to, goal=MinRecall(0.5), overwrite=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == [old] * bool(old)
