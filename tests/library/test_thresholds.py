"""Threshold choice: against trying every threshold, and against a known population."""

import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import metrics_lib as ml
from metrics_lib._fast.tails import beyond_luck
from metrics_lib.datasets import Population
from scripts.simulate_thresholds import simulate, simulate_units
from scripts.worlds import Model, TestSets


@st.composite
def tied_rows(draw):
    rows = draw(st.lists(st.tuples(st.booleans(), st.integers(0, 8)), max_size=25))
    actual, scores = np.array([*rows, (True, draw(st.integers(0, 8)))]).T
    return actual, scores / 8


def every_point(y, scores):
    """The counts at each threshold, highest first."""
    return {t: ml.binary_counts(y, scores >= t) for t in [np.inf, *np.unique(scores)[::-1]]}


def assert_chose(point, points, threshold):
    assert (point.threshold, point.counts) == (threshold, points[threshold])


targets = st.sampled_from([0.1, 0.25, 0.5, 0.6, 0.8, 1])
CALLS = {
    "precision": lambda *rows, **k: ml.threshold_for_precision(*rows, 0.6, **k),
    "recall": lambda *rows, **k: ml.threshold_for_recall(*rows, 0.6, **k),
    "fbeta": lambda *rows, **k: ml.threshold_for_fbeta(*rows, beta=2, **k),
    "cost": lambda *rows, **k: ml.threshold_for_cost(*rows, fp=1, fn=3, **k),
    "capacity": lambda *rows, **k: ml.threshold_for_capacity(*rows, n_flagged=9, **k),
    "net benefit": lambda *rows, **k: ml.net_benefit(*rows, 0.3, **k),
}


@given(tied_rows(), targets)
def test_plain_scans(rows, target):
    points = every_point(*rows)
    first = next(t for t, c in points.items() if c.recall >= target)
    assert_chose(ml.threshold_for_recall(*rows, target, confidence=None), points, first)
    if enough := [t for t, c in points.items() if c.precision >= target]:
        best = max(enough, key=lambda t: points[t].recall)
        assert_chose(ml.threshold_for_precision(*rows, target, confidence=None), points, best)
    else:
        with pytest.raises(ValueError, match="best reachable"):
            ml.threshold_for_precision(*rows, target, confidence=None)


@given(tied_rows(), st.sampled_from([0.5, 1, 2]))
def test_best_fbeta(rows, beta):
    points = every_point(*rows)
    best = max(points, key=lambda t: points[t].fbeta(beta))
    assert_chose(ml.threshold_for_fbeta(*rows, beta=beta), points, best)


@given(tied_rows(), st.integers(0, 99), st.booleans(), st.booleans())
def test_lowest_cost_with_ties_settled_exactly(rows, seed, fp_per_row, fn_per_row):
    (y, scores), rng = rows, np.random.default_rng(seed)
    fp, fn = (rng.integers(0, 4, len(y) if each else None) for each in (fp_per_row, fn_per_row))
    points = every_point(*rows)
    best = min(points, key=lambda t: np.where(y, fn * (scores < t), fp * (scores >= t)).sum())
    assert_chose(ml.threshold_for_cost(*rows, fp=fp / 10, fn=fn / 10), points, best)


@given(tied_rows(), st.integers(0, 30))
def test_capacity_is_filled_and_never_exceeded(rows, room):
    points = every_point(*rows)
    lowest = min(t for t, c in points.items() if c.flagged <= room)
    assert_chose(ml.threshold_for_capacity(*rows, n_flagged=room), points, lowest)


@given(tied_rows())
def test_net_benefit_is_the_cost_saved_on_flagging_nobody(rows):
    y, scores = rows
    grid = [Fraction(k, 8) for k in range(8)]
    costs = [ml.binary_counts(y, scores >= t).cost(fp=float(t / (1 - t)), fn=1) for t in grid]
    assert ml.net_benefit(*rows, grid) == pytest.approx((y.sum() - np.array(costs)) / len(y))
    assert ml.net_benefit(*rows, 0) == pytest.approx(y.mean())


def test_flagging_nobody_can_be_cheapest():
    for y in ([0, 0, 1], [0, 0, 0]):
        point = ml.threshold_for_cost(y, [0.9, 0.5, 0.1], fp=1, fn=1)
        assert (point.threshold, point.counts.flagged) == (np.inf, 0)


@pytest.mark.parametrize("digits", [1, 9])
@pytest.mark.parametrize("n", [300, 20_000])
def test_promises_stop_where_the_exact_binomial_test_does(n, digits):
    y, scores = Population(auc=0.95, prevalence=0.4).sample(n, seed=1)
    swept = ml.sweep(y, scores.round(digits))
    c = swept.counts
    sure = stats.binom.sf(c.tp - 1, c.positives, 0.8) <= 0.05
    assert ml.threshold_for_recall(y, scores.round(digits), 0.8).counts == c[sure.argmax()]
    sure = stats.binom.sf(c.tp - 1, c.flagged, 0.8) <= 0.05
    point = ml.threshold_for_precision(y, scores.round(digits), 0.8)
    chosen = np.flatnonzero(swept.thresholds == point.threshold)[0]
    assert sure[chosen] and not sure[np.argmax(c.tp > point.counts.tp)]


def test_no_false_alarm_is_taken_for_nothing():
    point = ml.threshold_for_precision(np.arange(200) < 50, -np.arange(200), 0.8)
    assert (point.counts.precision, point.counts.recall) == (1, 1)


@pytest.mark.parametrize("rate", ["precision", "recall"])
def test_the_promise_holds_where_the_plain_scan_is_a_coin_toss(rate):
    case = rate, Population(auc=0.95, prevalence=0.3), 0.8
    plain = simulate(*case, positives=100, samples=200, confidence=None)
    careful = simulate(*case, positives=100, samples=500)
    assert plain.short > 0.35
    assert 0.01 < careful.short <= 0.06 and careful.refused < 0.05
    assert careful.kept > plain.kept - 0.15


def test_scanning_many_thresholds_does_not_find_precision_that_is_not_there():
    guesser = Population(auc=0.5, prevalence=0.499)
    assert simulate("precision", guesser, 0.5, positives=500, samples=400).short <= 0.06


def test_a_sure_start_does_not_license_a_lucky_stretch_further_down():
    rng, place = np.random.default_rng(0), np.arange(1, 5001)
    chance = np.where(place <= 40, 1, 0.795)
    points = [
        ml.threshold_for_precision(rng.random(5000) < chance, -place, 0.8) for _ in range(300)
    ]
    assert np.mean([chance[: point.counts.flagged].mean() < 0.8 for point in points]) <= 0.05


def test_a_million_thresholds_are_not_each_tested(monkeypatch):
    tests = []
    monkeypatch.setattr(
        "metrics_lib.targets.beyond_luck", lambda *a: tests.append(a) or beyond_luck(*a)
    )
    rows = Population(auc=0.9).sample(1_000_000, seed=0)
    assert ml.threshold_for_precision(*rows, 0.8).counts.precision == pytest.approx(0.8, abs=0.002)
    assert 0 < len(tests) < 1000


@given(st.floats(0.1, 1e6), st.floats(0.001, 0.999), st.floats(0, 4), st.booleans())
def test_the_binomial_test_is_exact(n, rate, z, whole):
    right = min(n, n * rate + z * (n * rate * (1 - rate)) ** 0.5)
    right, wrong = (np.ceil(right), np.floor(n - right)) if whole else (right, n - right)
    chance = stats.beta.cdf(rate, right, wrong + 1)
    if chance < 0.49:
        assert beyond_luck(right, wrong, rate, chance * (1 + 1e-6))
    assert not beyond_luck(right, wrong, rate, min(0.5, chance * (1 - 1e-6)))


@pytest.mark.parametrize("choose", [ml.threshold_for_precision, ml.threshold_for_recall])
def test_units_of_one_row_change_nothing_and_copies_add_no_confidence(choose):
    y, score = Population(auc=0.95).sample(400, seed=0)
    alone, ids = choose(y, score, 0.8), np.arange(400)
    assert choose(y, score, 0.8, unit=ids.astype(str)) == alone
    copies = y.repeat(20), score.repeat(20), 0.8
    margin = 1 if choose is ml.threshold_for_precision else -1
    careful, fooled = choose(*copies, unit=ids.repeat(20)), choose(*copies)
    assert margin * careful.threshold >= margin * alone.threshold > margin * fooled.threshold


def test_one_unit_can_promise_nothing():
    with pytest.raises(ValueError, match="label more units"):
        ml.threshold_for_recall(*Population(auc=0.9).sample(999, 0), 0.3, unit=np.zeros(999))


@pytest.mark.parametrize("rate", ["precision", "recall"])
def test_the_promise_holds_for_people_with_many_rows(rate):
    case = rate, TestSets(4000, 0.3, units=200), Model("bell", 0.95), 0.7
    with_unit, without = simulate_units(*case, samples=300)
    assert with_unit.short <= 0.06 and with_unit.refused < 0.2 and without.short > 0.15


@pytest.mark.parametrize("choose", [ml.threshold_for_precision, ml.threshold_for_recall])
def test_a_refusal_names_a_target_that_works(choose):
    rows = Population(auc=0.8).sample(80, seed=0)
    with pytest.raises(ValueError, match="best reachable") as error:
        choose(*rows, 0.99)
    best = float(re.search(r"reachable is (\d\.\d+)", str(error.value))[1])
    assert choose(*rows, best).counts.tp > 0
    with pytest.raises(ValueError, match="best reachable"):
        choose(*rows, best + 0.001)


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_labels_and_row_order(call):
    y, scores = Population(auc=0.9).sample(200, seed=0)
    scores, words = scores.round(1), np.where(y, "fraud", "legit")
    assert call(words[::-1], scores[::-1], pos_label="fraud") == call(y, scores)
    with pytest.raises(ValueError, match="pos_label"):
        call(words, scores)


ROWS = [1, 0, 1], [0.9, 0.5, 0.2]


@pytest.mark.parametrize(
    ("message", "call"),
    [
        *(
            ("target is", lambda t=t: ml.threshold_for_precision(*ROWS, t))
            for t in (0, 80, np.nan, "0.8", None)
        ),
        *(
            ("confidence is", lambda c=c: ml.threshold_for_recall(*ROWS, 0.8, confidence=c))
            for c in (0, 0.05, 1, 95, np.nan, "high")
        ),
        ("no positives", lambda: ml.threshold_for_recall([0, 0], [0.1, 0.2], 0.8)),
        ("no positives", lambda: ml.threshold_for_fbeta([0, 0], [0.1, 0.2], beta=1)),
        ("beta is", lambda: ml.threshold_for_fbeta(*ROWS, beta=-1)),
        ("n_flagged is", lambda: ml.threshold_for_capacity(*ROWS, n_flagged=0.1)),
        ("n_flagged is", lambda: ml.threshold_for_capacity(*ROWS, n_flagged=-1)),
        ("fp holds -1", lambda: ml.threshold_for_cost(*ROWS, fp=-1, fn=1)),
        ("fn has 1 missing", lambda: ml.threshold_for_cost(*ROWS, fp=1, fn=[1, None, 1])),
        ("fn has 2", lambda: ml.threshold_for_cost(*ROWS, fp=1, fn=[1, 2])),
        (
            "indexes",
            lambda: ml.threshold_for_cost(
                pd.Series(ROWS[0]), ROWS[1], fp=1, fn=pd.Series([1, 2, 3], [2, 1, 0])
            ),
        ),
        ("thresholds holds 1", lambda: ml.net_benefit(*ROWS, [0.5, 1])),
        ("y_proba holds 2", lambda: ml.net_benefit([0, 1], [0, 2], 0.5)),
    ],
)
def test_bad_input_is_named(message, call):
    with pytest.raises(ValueError, match=message):
        call()
