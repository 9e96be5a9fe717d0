"""The report's numbers, against scikit-learn, SciPy and counting by hand."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics

import metrics_lib as ml
from metrics_lib.teach.report import Capacity, Costs, MinPrecision, MinRecall, make_report
from metrics_lib.teach.report.decision import rate
from metrics_lib.teach.report.split import by_time
from metrics_lib.teach.report.thinning import shortest
from metrics_lib.uncertainty.bootstrap import bootstrap_interval

GOALS = [MinRecall(0.7), MinPrecision(0.5), Costs(fp=1, fn=4), Capacity(10, per=100)]


@pytest.mark.parametrize("goal", GOALS, ids=lambda goal: type(goal).__name__)
def test_the_printed_threshold_reproduces_the_counts(goal, rows):
    table = rows()
    report = make_report(table, goal=goal)
    printed = float(re.search(r"is at least (\S+)\. ", report.findings[0].detail)[1])
    check, decision = report.analysis.split.check, report.analysis.decision
    for part, c in ((check, decision.counts), (~check, decision.choosing)):
        matrix = metrics.confusion_matrix(table["label"][part], table["score"][part] >= printed)
        assert matrix.ravel().tolist() == [c.tn, c.fp, c.fn, c.tp]


@pytest.mark.parametrize("goal", GOALS, ids=lambda goal: type(goal).__name__)
def test_the_check_rows_have_no_say_in_the_threshold(goal, rows):
    table = rows() | {"time": np.arange(4000)}
    changed = table | {"label": np.append(table["label"][:2000], table["score"][2000:] > 0.6)}
    first, second = (make_report(t, goal=goal, time="time") for t in (table, changed))
    assert first.threshold == second.threshold
    assert first.analysis.decision.counts != second.analysis.decision.counts


@given(st.lists(st.floats(-1e300, 1e300), min_size=1, max_size=8))
def test_a_shortened_threshold_flags_the_same_rows(values):
    scores = np.array([*values, np.nextafter(values[-1], -np.inf)])
    for threshold in values:
        assert np.array_equal(scores >= shortest(threshold, scores), scores >= threshold)


@given(st.lists(st.integers(0, 5), min_size=2, max_size=30).filter(lambda t: len(set(t)) > 1))
def test_a_split_by_time_is_the_most_even_that_keeps_equal_times_together(times):
    time = np.array(times)
    check = by_time(time).check
    assert time[~check].max() < time[check].min()
    best = min(abs(np.mean(time >= cut) - 0.5) for cut in times)
    assert abs(check.mean() - 0.5) == pytest.approx(best)


def test_one_time_for_every_row_is_refused():
    with pytest.raises(ValueError, match="same time"):
        by_time(np.zeros(10))


def test_capacity_is_scaled_to_parts_of_unequal_size(rows):
    table = rows() | {"time": np.repeat([1, 2], [3000, 1000])}
    a = make_report(table, goal=Capacity(200, per=4000), time="time").analysis
    assert a.decision.choosing.flagged == 3000 * 200 // 4000
    assert 200 / 4000 in rate(a.decision.counts, "flagged")


def test_the_seed_fixes_a_split_that_halves_each_class(rows):
    table = rows()
    a, same, other = (make_report(table, goal=GOALS[0], seed=s).analysis for s in (3, 3, 4))
    assert np.array_equal(a.split.check, same.split.check) and a.scores.ap == same.scores.ap
    assert not np.array_equal(a.split.check, other.split.check)
    assert abs(a.choosing.positives - a.checking.positives) <= 1


def test_areas_and_intervals_agree_with_the_long_way(rows):
    table = rows(8000)
    y, score = table.values()
    a = make_report(table, goal=GOALS[0]).analysis
    assert a.scores.auc.estimate == pytest.approx(metrics.roc_auc_score(y, score), abs=1e-9)
    assert a.scores.ap.estimate == pytest.approx(
        metrics.average_precision_score(y, score), abs=1e-9
    )
    assert a.scores.calibration.brier == pytest.approx(metrics.brier_score_loss(y, score))
    full = bootstrap_interval(ml.average_precision_score, y, score, seed=1)
    assert (a.scores.ap.low, a.scores.ap.high) == pytest.approx((full.low, full.high), abs=0.004)
    assert a.scores.curve.counts == ml.sweep(y, score).at(a.scores.curve.thresholds)
    c = a.decision.counts
    for name, part, whole in (("precision", c.tp, c.flagged), ("fpr", c.fp, c.fp + c.tn)):
        expected = binomtest(part, whole).proportion_ci(method="wilson")
        assert (rate(c, name).low, rate(c, name).high) == pytest.approx(tuple(expected))


def test_costs_by_amount_and_the_paired_differences(rows):
    table, rng = rows(), np.random.default_rng(0)
    table |= {"amount": rng.exponential(100, 4000), "b": table["score"] * rng.random(4000)}
    goal = Costs(fp=20, fn=3, fn_per_amount=0.5)
    a = make_report(table, goal=goal, amount="amount", second_score="b").analysis
    y, score, amount, b = (column[a.split.check] for column in table.values())

    def cost(flagged):
        return np.mean(20 * (flagged > y) + (3 + amount / 2) * (flagged < y))

    first, second = score >= a.decision.threshold, b >= a.comparison.decision.threshold
    assert a.decision.costs.cost.estimate == pytest.approx(cost(first))
    saving = a.decision.costs.savings["flagging nothing"].estimate
    assert saving == pytest.approx(cost(0 * y) - cost(first))
    aucs = [metrics.roc_auc_score(table["label"], table[name]) for name in ("score", "b")]
    assert {name: gap.estimate for name, gap in a.comparison.differences.items()} == pytest.approx(
        {
            "auc": aucs[0] - aucs[1],
            "recall": metrics.recall_score(y, first) - metrics.recall_score(y, second),
            "precision": metrics.precision_score(y, first) - metrics.precision_score(y, second),
            "cost": cost(first) - cost(second),
        }
    )


def test_the_explorer_counts_only_the_choosing_rows(rows):
    table = rows()
    a = make_report(table, goal=GOALS[0]).analysis
    y, score = (column[~a.split.check] for column in table.values())
    stops = a.trade_off.stops
    assert a.trade_off.swept.at(stops) == ml.sweep(y, score).at(stops)
    assert a.decision.threshold in stops


def test_groups_keep_their_names_and_small_ones_are_pooled(rows):
    group = np.array(["b"] * 2500 + ["a"] * 1000 + [f"id{i}" for i in range(500)])
    table = rows() | {"group": group}
    a = make_report(table, goal=GOALS[0], group="group").analysis
    assert [name for name, _ in a.groups.named] == ["b", "a"]
    for name, counts in a.groups.named:
        keep = a.split.check & (group == name)
        flagged = table["score"][keep] >= a.decision.threshold
        assert counts == ml.binary_counts(table["label"][keep], flagged)
    assert sum(counts for _, counts in a.groups.named) + a.groups.others == a.decision.counts


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: MinRecall(80), "such as 0.8"),
        (lambda: Costs(fp=-1, fn=1), "not negative"),
        (lambda: Costs(fn=1), "both"),
        (lambda: Capacity(200, per=100), "no more flags than rows"),
        (lambda: Costs(fp=1, fn_per_amount=1), "amount"),
        (lambda: 0.8, "Pass MinRecall"),
    ],
)
def test_a_goal_that_makes_no_sense_is_an_error(make, message, rows):
    with pytest.raises(ValueError, match=message):
        make_report(rows(100), goal=make())
