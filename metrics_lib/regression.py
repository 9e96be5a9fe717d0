"""How far predicted numbers fall from the true ones. Each metric is a mean over the rows."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, aligned, as_floats, as_weights, require_finite
from ._checks.undefined import explained, ratio
from ._fast.blocks import blocks


@dataclass
class Rows:
    """Truth, prediction and weights, and the means that can be taken over them."""

    true: Array
    pred: Array
    weights: Array | None

    def __post_init__(self) -> None:
        self.total_weight = len(self.true) if self.weights is None else self.weights.sum()

    def mean(self, term: Callable[[Array, Array], Array], *, squared: bool = False) -> float:
        """The mean of term(true, pred), or of its square."""
        total = 0.0
        with np.errstate(all="ignore"):
            for block in blocks(len(self.true), size=8192):  # any longer, and `@` starts threads
                terms = term(self.true[block], self.pred[block])
                if self.weights is None:
                    total += terms @ terms if squared else terms.sum()
                else:
                    total += (terms * terms if squared else terms) @ self.weights[block]
        if not math.isfinite(total):  # any bad value spoils the total, so look for one only now
            require_finite("y_true", self.true)
            require_finite("y_pred", self.pred)
            if self.weights is not None and not (kept := self.weights > 0).all():
                rows = Rows(self.true[kept], self.pred[kept], self.weights[kept])
                return rows.mean(term, squared=squared)
        return float(total / self.total_weight)

    def mse(self) -> float:
        mse = self.mean(np.subtract, squared=True)
        if math.isinf(mse):
            raise ValueError("y_true and y_pred are too far apart to square. Use larger units.")
        return mse


def _rows(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None) -> Rows:
    aligned(y_true=y_true, y_pred=y_pred, sample_weight=sample_weight)
    weights = as_weights(sample_weight)
    return Rows(as_floats("y_true", y_true), as_floats("y_pred", y_pred), weights)


def mean_absolute_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """MAE: the mean size of the errors, in the target's units. The best constant is the median."""
    return _rows(y_true, y_pred, sample_weight).mean(lambda true, pred: abs(true - pred))


def mean_squared_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """MSE: the mean of the squared errors, in squared units. The best constant is the mean."""
    return _rows(y_true, y_pred, sample_weight).mse()


def root_mean_squared_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """RMSE: the square root of MSE. It is never below MAE, and a few large errors can rule it."""
    return math.sqrt(_rows(y_true, y_pred, sample_weight).mse())


def mean_absolute_percentage_error(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """MAPE: the mean of abs(error / truth), as a fraction, so 0.1 is 10%.

    It is undefined if a true value is 0, and it favours predictions that are too low.
    """
    mape = _rows(y_true, y_pred, sample_weight).mean(lambda true, pred: abs((true - pred) / true))
    return explained(mape if math.isfinite(mape) else math.nan, "MAPE", "y_true holds a 0")


def r2_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """R²: 1 − MSE / variance, the share of the variance of y_true that the model explains.

    Predicting the mean of y_true gives 0, and worse models give less, without limit. It is
    undefined for a constant target, and depends on how varied the rows are.
    """
    rows = _rows(y_true, y_pred, sample_weight)
    mse = rows.mse()
    centre = rows.true.mean() if rows.weights is None else rows.mean(lambda true, _: true)
    variance = rows.mean(lambda true, _: true - centre, squared=True)
    if math.sqrt(variance) < 1e-6 * abs(centre):
        # The mean's rounding error could pass for spread, so measure from one of the values.
        origin = rows.true[0 if rows.weights is None else rows.weights.argmax()]
        shift = rows.mean(lambda true, _: true - origin)
        variance = rows.mean(lambda true, _: true - origin - shift, squared=True)
    return explained(1 - ratio(mse, variance), "R²", "y_true is constant")


def adjusted_r2(r2: float, n_samples: int, n_features: int) -> float:
    """1 − (1 − R²)(n − 1) / (n − p − 1), for n rows and p features besides the intercept.

    It corrects the R² of a linear model on the rows it was fitted to. Held-out rows need no
    correction. It is undefined unless n is above p + 1.
    """
    if r2 > 1:
        raise ValueError(f"r2 is {r2:g}, but R² is at most 1. Pass a fraction, not a percentage.")
    for name, count, least in (("n_samples", n_samples, 1), ("n_features", n_features, 0)):
        if not isinstance(count, int | np.integer) or count < least:
            raise ValueError(f"{name} is {count!r}. Pass a whole number, at least {least}.")
    spare = max(0, int(n_samples) - int(n_features) - 1)
    cause = "r2 is NaN" if spare else "n_samples is not above n_features + 1"
    return explained(1 - ratio((1 - float(r2)) * (n_samples - 1), spare), "Adjusted R²", cause)
