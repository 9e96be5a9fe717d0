"""Judging probabilities: log loss, the Brier score, the reliability curve and its ECE."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, aligned, as_floats, as_weights, require_finite, whole_number
from ._checks.labels import Label, one_hot, positives
from ._checks.undefined import mean
from ._fast.distances import squared_lengths

ROUNDING = 1e-3  # how far from 1 a row may sum: probabilities saved to a file are rounded


def as_probabilities(name: str, values: ArrayLike, *, table: bool = False) -> Array:
    """Numbers from 0 to 1. In a table, which has a column per class, each row sums to 1."""
    array = as_floats(name, values, table=table)
    low, high = array.min(), array.max()
    if not 0 <= low <= high <= 1:
        require_finite(name, array)
        raise ValueError(
            f"{name} holds {low if low < 0 else high}. Pass probabilities, from 0 to 1."
        )
    if array.ndim == 2 and (off := abs(np.einsum("ij->i", array) - 1) > ROUNDING).any():
        raise ValueError(
            f"Row {off.argmax()} of {name} sums to {array[off.argmax()].sum():g}. "
            "Pass a column per class, with each row summing to 1."
        )
    return array


def forecast_rows(y_true: ArrayLike, y_proba: ArrayLike, pos_label: Label) -> tuple[Array, Array]:
    """Check the input of a two-class metric of probabilities: (is positive, probability)."""
    aligned(y_true=y_true, y_proba=y_proba)
    return positives(pos_label, y_true=y_true)[0], as_probabilities("y_proba", y_proba)


def outcomes(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    pos_label: Label = None,
) -> tuple[Array, Array, Array | None]:
    """(what happened, its forecast, weights). The first two have one shape: a column or a table."""
    aligned(y_true=y_true, y_proba=y_proba, sample_weight=sample_weight)
    proba, weights = as_probabilities("y_proba", y_proba, table=True), as_weights(sample_weight)
    if proba.ndim == 1:
        if labels is not None and not np.array_equal(labels, [0, 1]):
            raise ValueError("y_proba has one column, so drop labels. pos_label names its class.")
        advice = "For all of them, give y_proba a column per class. "
        return positives(pos_label, advice, y_true=y_true)[0], proba, weights
    if pos_label is not None:
        raise ValueError("y_proba has a column per class, so drop pos_label. labels names them.")
    return one_hot(y_true, y_proba, labels), proba, weights


def given_to_truth(actual: Array, proba: Array) -> Array:
    """The probability that each row gave to its true class."""
    return proba[actual] if proba.ndim == 2 else abs(proba - ~actual)  # p, or 1 − p if negative


def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    pos_label: Label = None,
) -> float:
    """The mean of −ln(the probability given to what happened); the sum if not `normalize`.

    `y_proba` is the positive class's probability, or a column per class (sorted, or in the order
    of `labels`). Nothing is clipped: one row whose true class had probability 0 makes it infinite.
    """
    actual, proba, weights = outcomes(y_true, y_proba, sample_weight, labels, pos_label)
    with np.errstate(divide="ignore"):
        loss = float(mean(0 - np.log(given_to_truth(actual, proba)), weights))
    return loss if normalize else loss * float(len(proba) if weights is None else weights.sum())


def brier_score_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    pos_label: Label = None,
    labels: ArrayLike | None = None,
) -> float:
    """The mean of (probability − outcome)², where the outcome is 1 or 0.

    With two classes it runs from 0 to 1, and always forecasting the prevalence π scores π(1 − π).
    With more, each row's squares are summed over the classes, so it runs from 0 to 2.
    """
    actual, proba, weights = outcomes(y_true, y_proba, sample_weight, labels, pos_label)
    if proba.ndim == 1:
        return float(mean((proba - actual) ** 2, weights))
    loss = float(mean(squared_lengths(proba - actual), weights))
    return loss / 2 if proba.shape[1] == 2 else loss  # two columns hold the same gap twice


class Reliability(NamedTuple):
    """An entry for each bin of probabilities that is not empty, from the lowest to the highest."""

    observed: Array  # the share of the bin's rows that are positive
    predicted: Array  # their mean probability
    rows: Array  # how many they are


def reliability_curve(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    n_bins: int = 10,
    pos_label: Label = None,
    edges: ArrayLike | None = None,
) -> Reliability:
    """(observed, predicted, rows) in bins of equal width. If calibrated, the first two agree.

    As in scikit-learn's `calibration_curve`, a bin includes its upper edge, and the first holds 0.
    `edges` gives the borders between the bins instead, such as the deciles of `y_proba`.
    """
    n_bins = whole_number("n_bins", n_bins, 1)
    actual, proba = forecast_rows(y_true, y_proba, pos_label)
    if edges is None:
        bins = (proba * n_bins).astype(np.intp)
        bins -= (proba <= bins / n_bins) & (bins > 0)  # on an edge, however the product rounded
    else:
        bins = np.searchsorted(np.sort(as_probabilities("edges", edges)), proba)
    rows = np.bincount(bins)
    found, expected = (np.bincount(bins, column)[rows > 0] for column in (actual, proba))
    rows = rows[rows > 0]
    return Reliability(found / rows, expected / rows, rows)


def expected_calibration_error(
    y_true: ArrayLike, y_proba: ArrayLike, *, n_bins: int = 10, pos_label: Label = None
) -> float:
    """The mean, over the rows, of the gap between observed and predicted in that row's bin.

    Wide bins let errors cancel, and small ones count luck as error, so state `n_bins` and the
    number of rows with it. Always forecasting the prevalence scores a perfect 0.
    """
    curve = reliability_curve(y_true, y_proba, n_bins=n_bins, pos_label=pos_label)
    return float(np.average(abs(curve.observed - curve.predicted), weights=curve.rows))
