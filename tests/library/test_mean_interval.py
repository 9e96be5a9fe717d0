"""The interval for a mean: against Student's, and where Student's would mislead."""

import math

import numpy as np
import pytest
from scipy import stats

import metrics_lib as ml


@pytest.mark.parametrize("n", [5, 30, 5000])
def test_on_a_bell_curve_it_is_a_little_wider_than_students(n):
    x = stats.norm.ppf((np.arange(n) + 0.5) / n)
    ours, theirs = ml.mean_interval(x, seed=0), stats.ttest_1samp(x, 0).confidence_interval()
    assert ours.estimate == pytest.approx(0) and not ours.caution
    assert 0.95 < (ours.high - ours.low) / (theirs.high - theirs.low) < 1.35


def test_it_follows_a_change_of_units_and_of_sign():
    x = np.random.default_rng(0).normal(size=200)
    plain, moved = ml.mean_interval(x, seed=0), ml.mean_interval(1e9 + 1e3 * x, seed=0)
    assert [moved.low, moved.high] == pytest.approx(
        [1e9 + 1e3 * plain.low, 1e9 + 1e3 * plain.high], abs=1e-3
    )
    flipped = ml.mean_interval(-x, seed=0)
    assert [-flipped.high, -flipped.low] == pytest.approx([plain.low, plain.high], abs=0.02)


@pytest.mark.parametrize("wins", [[1], [1, 1, 1, 1], [30.0, 12.5, 7.0]])
def test_a_few_wins_and_no_losses_name_no_winner(wins):
    assert 0 in ml.mean_interval(wins + [0] * 200, seed=0)


def test_passes_stay_between_0_and_1():
    none, every = ml.mean_interval([0] * 50, seed=0), ml.mean_interval([1.0] * 50, seed=0)
    assert none.low == 0 < 0.06 < none.high < 0.08 and 0.92 < every.low < 0.94 < every.high == 1


def test_a_mean_that_a_few_rows_decide_has_no_upper_end():
    losses = np.exp(4 * stats.norm.ppf((np.arange(200) + 0.5) / 200))
    with pytest.warns(ml.IntervalWarning, match="high end is unknown: a few rows decide") as caught:
        found = ml.mean_interval(losses, seed=0)
    assert 0 < found.low < math.exp(8) < found.high == math.inf
    assert caught[0].filename == __file__ and found.caution == str(caught[0].message)
    assert ml.mean_interval(losses, bounds=(0, 1e6), seed=0).high < 1e5


def test_rounding_noise_is_not_a_heavy_tail():
    rng = np.random.default_rng(0)
    gaps = np.append(rng.normal(1, 1, 100), np.zeros(9900))
    clean, noisy = (ml.mean_interval(x, seed=0) for x in (gaps, gaps + rng.normal(0, 1e-7, 10_000)))
    assert [noisy.low, noisy.high] == pytest.approx([clean.low, clean.high], abs=0.001)


def test_a_few_positive_differences_may_have_a_negative_mean():
    assert ml.mean_interval([0.02, 0.01, 0.3], seed=0).low < 0


def test_equal_values_are_not_blamed_for_their_rounding():
    with pytest.warns(ml.IntervalWarning, match="all agree.$"):
        assert ml.mean_interval([0.1] * 30).high == pytest.approx(0.1)


def test_one_row_has_no_interval():
    with pytest.warns(ml.IntervalWarning, match="two independent rows"):
        assert ml.mean_interval([2.5]).high == math.inf


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        ([], {}, "values is empty"),
        ([1, None], {}, "values has 1 missing"),
        ([1, math.inf], {}, "values is infinite"),
        ([1, 2], {"bounds": (0, 1)}, "runs from 1 to 2"),
        ([1, 2], {"bounds": 5}, "Pass a pair"),
        ([1, 2], {"bounds": (0, None)}, "Pass a pair of numbers"),
        ([1, 2], {"unit": "id"}, "not its name"),
        ([1, 2], {"unit": [1]}, "unit has 1"),
        ([1, 2], {"confidence": 95}, "confidence is 95"),
    ],
)
def test_bad_input_is_named(values, options, message):
    with pytest.raises(ValueError, match=message):
        ml.mean_interval(values, **options)
