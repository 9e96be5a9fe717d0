"""The regression metrics, against scikit-learn and exact arithmetic."""

import math

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk
from sklearn.linear_model import LinearRegression

import metrics_lib as ml

NAMES = [
    "mean_absolute_error",
    "mean_squared_error",
    "root_mean_squared_error",
    "mean_absolute_percentage_error",
    "r2_score",
]
every_metric = pytest.mark.parametrize("metric", [getattr(ml, name) for name in NAMES])


@every_metric
@given(
    seed=st.integers(0, 2**32),
    n=st.sampled_from([3, 50, 40_000]),
    weighted=st.booleans(),
)
def test_agrees_with_scikit_learn(metric, seed, n, weighted):
    rng = np.random.default_rng(seed)
    true, pred = rng.normal(1, 5, (2, n))
    weights = rng.random(n) * (np.arange(n) % 3 > 0) if weighted else None
    wanted = getattr(sk, metric.__name__)(true, pred, sample_weight=weights)
    assert metric(true, pred, sample_weight=weights) == pytest.approx(wanted, rel=1e-9)


@every_metric
@pytest.mark.parametrize("kind", [list, pd.Series, pl.Series, np.uint8, np.float16, np.vstack])
def test_any_container_and_number_type(metric, kind):
    true, pred = [3, 200, 7], [250, 1, 7]
    assert metric(kind(true), kind(pred)) == metric(np.float64(true), np.float64(pred))


@pytest.mark.parametrize("metric", [ml.r2_score, ml.mean_absolute_error, ml.mean_squared_error])
def test_a_large_offset_loses_nothing(metric):
    true, pred = np.array([0.0, 1, 3]), np.array([1.0, 1, 2])
    assert metric(true + 1e15, pred + 1e15) == pytest.approx(metric(true, pred), rel=1e-14)


@pytest.mark.parametrize(
    ("true", "weights"),
    [([0.1] * 3, None), ([0.1] * 3, [0.3, 0.7, 0.1]), ([5, 0.1, 0.1], [0, 1, 2]), ([2.0], None)],
)
@pytest.mark.parametrize("error", [0, 1])
def test_r2_of_a_constant_is_undefined(true, weights, error):
    with pytest.warns(ml.UndefinedMetricWarning, match="constant"):
        assert math.isnan(ml.r2_score(true, np.add(true, error), sample_weight=weights))


@pytest.mark.parametrize("guess", [0, 1])
def test_mape_of_a_zero_is_undefined_unless_it_has_no_weight(guess):
    with pytest.warns(ml.UndefinedMetricWarning, match="holds a 0"):
        assert math.isnan(ml.mean_absolute_percentage_error([0, 4], [guess, 3]))
    assert ml.mean_absolute_percentage_error([0, 4], [guess, 3], sample_weight=[0, 1]) == 1 / 4


@every_metric
@pytest.mark.parametrize(
    ("true", "pred", "weights", "message"),
    [
        ([1, np.nan], [1, 2], None, "y_true has 1 missing"),
        ([1, 2], [None, 2], None, "y_pred has 1 missing"),
        ([1, 2], [np.nan, 2], [0, 1], "y_pred has 1 missing"),
        ([np.inf, 2], [np.inf, 2], None, "y_true is infinite"),
        ([1, 2], [1, -np.inf], None, "y_pred is infinite"),
        ([1, 2], [1], None, "lengths differ"),
        ([], [], None, "empty"),
        ([1, "2"], [1, 2], None, "not a number"),
        ([[1, 2], [3, 4]], [[1, 2], [3, 4]], None, "one value per row"),
        ([1, 2], [1, 2], [1, -1], "sample_weight"),
        (pd.Series([1, 2]), pd.Series([1, 2], index=[1, 0]), None, "indexes"),
    ],
)
def test_bad_input_is_named(metric, true, pred, weights, message):
    with pytest.raises(ValueError, match=message):
        metric(true, pred, sample_weight=weights)


def test_overflow_is_refused():
    with pytest.raises(ValueError, match="larger units"):
        ml.root_mean_squared_error([1e200, 0], [0, 0])


def test_adjusted_r2_compares_unbiased_variances():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(30, 4)), rng.normal(size=30)
    fitted = LinearRegression().fit(x, y).predict(x)
    wanted = 1 - np.var(y - fitted, ddof=5) / np.var(y, ddof=1)
    assert ml.adjusted_r2(ml.r2_score(y, fitted), 30, 4) == pytest.approx(wanted)


@pytest.mark.parametrize("n_features", [9, 20])
def test_adjusted_r2_needs_spare_rows(n_features):
    with pytest.warns(ml.UndefinedMetricWarning, match="n_features"):
        assert math.isnan(ml.adjusted_r2(0.9, 10, n_features))


@pytest.mark.parametrize("arguments", [(80.5, 200, 15), (0.8, 0, 1), (0.8, 9, -1), (0.8, 9.5, 1)])
def test_adjusted_r2_refuses_nonsense(arguments):
    with pytest.raises(ValueError, match="Pass a"):
        ml.adjusted_r2(*arguments)
