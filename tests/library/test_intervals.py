"""Wilson's and DeLong's intervals, against their definitions and their peers."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as sk

import metrics_lib as ml
from metrics_lib import IntervalWarning
from metrics_lib.datasets import Population
from metrics_lib.uncertainty.intervals import exact_interval

quietly = pytest.mark.filterwarnings("ignore::metrics_lib.IntervalWarning")

Y, A = Population(auc=0.8, prevalence=0.3).sample(300, 0)
B = (A + np.random.default_rng(1).normal(0, 0.15, 300)).round(1)
WORDS = np.where(Y, "fraud", "legit")

# Few distinct scores, so that ties within and between the classes are common.
tied_rows = st.lists(
    st.tuples(st.booleans(), st.integers(0, 9), st.integers(0, 3)), max_size=25
).map(lambda rows: np.array([*rows, (1, 3, 1), (1, 8, 0), (0, 3, 2), (0, 1, 2)]).T)


def ends(interval):
    return [interval.estimate, interval.low, interval.high]


@given(st.integers(0, 500), st.integers(0, 500), st.sampled_from([0.5, 0.95, 0.999]))
def test_wilson_matches_scipy(hits, misses, confidence):
    n = max(1, hits + misses)
    theirs = stats.binomtest(hits, n).proportion_ci(confidence, method="wilson")
    ours = ml.wilson_interval(hits, n, confidence=confidence)
    assert ends(ours) == pytest.approx([hits / n, *theirs], abs=1e-9)
    assert 0 <= ours.low <= ours.estimate <= ours.high <= 1


@given(st.integers(0, 5000), st.integers(0, 50), st.sampled_from([0.95, 0.99999]))
def test_the_exact_interval_matches_scipy(hits, misses, confidence):
    n = max(1, hits + misses)
    theirs = stats.binomtest(hits, n).proportion_ci(confidence)
    assert ends(exact_interval(hits, n, confidence=confidence)) == pytest.approx(
        [hits / n, *theirs], abs=1.1e-6
    )


def test_wilson_does_not_wrap_and_is_undefined_for_no_rows():
    assert ml.wilson_interval(np.uint8(100), np.uint8(200)) == ml.wilson_interval(100, 200)
    with pytest.warns(ml.UndefinedMetricWarning, match="n is 0"):
        assert str(ml.wilson_interval(0, 0)) == "undefined"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.wilson_interval(10, 8), "more than n"),
        (lambda: ml.wilson_interval(0.8, 10), "successes is 0.8"),
        (lambda: ml.wilson_interval(1, math.inf), "n is inf"),
        (lambda: ml.wilson_interval(8, 10, confidence=95), "confidence is 95"),
        (lambda: ml.delong_interval(WORDS, A), "pos_label"),
        (lambda: ml.delong_test(Y, A, np.append(B[1:], np.nan)), "score_b has 1 missing"),
        (lambda: ml.delong_test(pd.Series(Y), pd.Series(A)[::-1], B), "indexes"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("auc", "n", "cause"),
    [(0.99, 1000, "too near 1"), (0.01, 1000, "too near 0"), (0.8, 150, "few pos")],
)
def test_narrow_intervals_say_so(auc, n, cause):
    with pytest.warns(IntervalWarning, match=f"too narrow.*{cause}") as caught:
        interval = ml.delong_interval(*Population(auc=auc, prevalence=0.1).sample(n, 0))
    assert interval.caution == str(caught[0].message) and caught[0].filename == __file__
    assert 0 <= interval.low <= interval.high <= 1


@quietly
@given(tied_rows)
def test_delong_matches_the_table_of_all_pairs(rows):
    y, a, b = rows
    first, second = ((np.sign(s[y == 1, None] - s[y == 0]) + 1) / 2 for s in (a, b))

    def error(pairs):
        return math.hypot(stats.sem(pairs.mean(axis=0)), stats.sem(pairs.mean(axis=1)))

    auc, margin = sk.roc_auc_score(y, a), stats.norm.ppf(0.95) * error(first)
    wanted = np.clip([auc, auc - margin, auc + margin], 0, 1)
    assert ends(ml.delong_interval(y, a, confidence=0.9)) == pytest.approx(wanted, abs=1e-9)
    z, test = np.mean(first - second) / error(first - second), ml.delong_test(y, a, b)
    assert [test.z, test.p_value] == pytest.approx([z, 2 * stats.norm.sf(abs(z))], abs=1e-9)


def test_delong_at_the_edges():
    same = ml.delong_test(WORDS, A, A**2, pos_label="fraud")
    assert (same.z, same.p_value) == (0, 1)
    with pytest.warns(ml.UndefinedMetricWarning, match="same difference"):
        assert math.isnan(ml.delong_test(Y, Y, 0 * Y).p_value)
    with pytest.warns(ml.UndefinedMetricWarning, match="two positives"):
        one = ml.delong_interval([1, 0, 0], [3, 2, 1])
    assert str(one) == "1.000 (undefined to undefined)"
    with pytest.warns(ml.UndefinedMetricWarning, match="two positives"):
        assert math.isnan(ml.delong_test([1, 0, 0], [3, 2, 1], [1, 2, 3]).z)
