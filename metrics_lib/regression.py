"""How far predicted numbers fall from the true ones. Each metric is a mean over the rows."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import EPSILON, Array, aligned, as_exact, as_scores, as_weights, whole_number
from ._checks.undefined import explained, ratio


def mean_absolute_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """MAE: the mean size of the errors, in the target's units. The best constant is the median."""
    return Rows(y_true, y_pred, sample_weight).mean(lambda true, pred: abs(true - pred))


def mean_squared_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """MSE: the mean of the squared errors, in squared units. The best constant is the mean."""
    return Rows(y_true, y_pred, sample_weight).mean(lambda true, pred: (true - pred) ** 2)


def root_mean_squared_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """RMSE: the square root of MSE. It is never below MAE, and a few large errors can rule it."""
    return math.sqrt(mean_squared_error(y_true, y_pred, sample_weight=sample_weight))


def mean_absolute_percentage_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """MAPE: the mean of abs(error / truth), as a fraction, so 0.1 is 10%.

    It is undefined if a true value is 0, and it favours predictions that are too low.
    """
    rows = Rows(y_true, y_pred, sample_weight)
    if not rows.true.all():
        rows.check()
        return explained(math.nan, "MAPE", "y_true holds a 0")
    return rows.mean(lambda true, pred: abs((true - pred) / true))


def r2_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """R²: 1 − MSE / variance, the share of the variance of y_true that the model explains.

    Predicting the mean of y_true gives 0, and worse models give less, without limit. It is
    undefined for a constant target, and depends on how varied the rows are.
    """
    rows = Rows(y_true, y_pred, sample_weight)
    mse = rows.mean(lambda true, pred: (true - pred) ** 2)
    return explained(1 - ratio(mse, rows.variance_of_truth()), "R²", "y_true is constant")


def adjusted_r2(r2: float, n_samples: int, n_features: int) -> float:
    """1 − (1 − R²)(n − 1) / (n − p − 1), for n rows and p features besides the intercept.

    It corrects the R² of a linear model on the rows it was fitted to. Held-out rows need no
    correction. It is undefined unless n is above p + 1.
    """
    if r2 > 1:
        raise ValueError(f"r2 is {r2:g}, but R² is at most 1. Pass a fraction, not a percentage.")
    n, p = whole_number("n_samples", n_samples, 1), whole_number("n_features", n_features, 0)
    adjusted = 1 - ratio((1 - float(r2)) * (n - 1), max(0, n - p - 1))
    cause = "r2 is NaN" if n > p + 1 else "n_samples is not above n_features + 1"
    return explained(adjusted, "Adjusted R²", cause)


class Rows:
    """The truth, prediction and weight of the rows that count."""

    def __init__(self, y_true: ArrayLike, y_pred: ArrayLike, weights: ArrayLike | None) -> None:
        aligned(y_true=y_true, y_pred=y_pred, sample_weight=weights)
        self.true, self.pred = as_exact("y_true", y_true), as_exact("y_pred", y_pred)
        self.weights = as_weights(weights)
        if self.weights is not None and not (kept := self.weights > 0).all():
            self.check()
            self.true, self.pred, self.weights = (
                self.true[kept],
                self.pred[kept],
                self.weights[kept],
            )
        if self.true.dtype.kind != "f" or self.pred.dtype.kind != "f":  # Python's ints are exact
            self.true, self.pred = self.true.astype(object), self.pred.astype(object)

    def check(self) -> None:
        as_scores("y_true", self.true)
        as_scores("y_pred", self.pred)

    def mean(self, term: Callable[[Array, Array], Array]) -> float:
        """The mean of term(true, pred), taken on pieces that stay in the processor's cache."""
        total, weights = 0.0, self.weights
        with np.errstate(all="ignore"):
            for rows in (slice(i, i + 2**15) for i in range(0, len(self.true), 2**15)):
                terms = term(self.true[rows], self.pred[rows]).astype(float, copy=False)
                total += np.einsum("i->", terms if weights is None else terms * weights[rows])
        if not math.isfinite(total):  # any bad value spoils the total, so look for one only now
            self.check()
            raise ValueError("y_true and y_pred are too large to compute with. Use larger units.")
        return float(total / (len(self.true) if weights is None else weights.sum()))

    def variance_of_truth(self) -> float:
        """Measured from one of the values, since the mean's rounding could pass for spread."""
        origin = self.true[0 if self.weights is None else self.weights.argmax()]
        centre = self.mean(lambda true, _: true - origin)
        variance = self.mean(lambda true, _: (true - origin) ** 2) - centre**2
        if variance < 1e-300 and np.ptp(self.true):
            raise ValueError("y_true varies too little to square. Use smaller units.")
        rounding = 0 if self.true.dtype == object else EPSILON * abs(origin)
        return variance if math.sqrt(max(variance, 0)) > rounding else 0.0
