"""What happens when a formula divides by zero: the answer is NaN, never a quiet 0."""

import math
import sys
import warnings
from typing import Any

import numpy as np

from .inputs import Array

# A number, or an array of numbers: the formulas are the same for both.
Rate = Any
ZeroDivision = float | str


class UndefinedMetricWarning(UserWarning):
    """A metric has no value on this input. The message says why."""


def ratio(part: Rate, whole: Rate) -> Rate:
    """part / whole, and NaN where whole is 0."""
    if not isinstance(whole, np.ndarray):
        return part / whole if whole else part * math.nan
    with np.errstate(divide="ignore", invalid="ignore"):
        result = part / whole
    nothing = whole == 0
    return np.where(nothing, np.nan, result) if nothing.any() else result


def mean(terms: Array, weights: Array | None = None) -> Rate:
    """The mean down the rows. A term of weight 0 does not count, even if it is NaN or infinite."""
    if weights is None:
        return terms.mean(axis=0)
    with np.errstate(invalid="ignore"):
        parts = terms * weights
    if np.isnan(total := parts.sum(axis=0)).any():
        total = np.where(weights > 0, parts, 0).sum(axis=0)
    return ratio(total, weights.sum(axis=0))


def warn(message: str, category: type[Warning] = UndefinedMetricWarning) -> None:
    """Warn, pointing at the caller's line and not at ours."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("metrics_lib."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def explained(value: Rate, metric: str, cause: str, zero_division: ZeroDivision = "warn") -> Rate:
    """The value as it is; if it is NaN, a warning with the cause, or `zero_division` instead."""
    if zero_division != "warn" and not isinstance(zero_division, int | float | np.number):
        raise ValueError(f"zero_division={zero_division!r} is not supported. Use a number.")
    if np.isnan(value).any():
        if zero_division == "warn":
            warn(f"{metric} is undefined: {cause}.")
        else:
            value = np.where(np.isnan(value), float(zero_division), value)
    return value if np.ndim(value) else float(value)


def mean_of_terms(
    terms: Array,
    weights: Array | None,
    metric: str,
    cause: str,
    *,
    of: str,
    has_data: Rate = False,
    zero_division: ZeroDivision = "warn",
) -> Rate:
    """The mean of one term for each `of` the classes, rows or queries. `cause` explains a NaN.

    A NaN term without data (a class with no members) is nobody's fault and is left out. A NaN term
    with data (a class the model never predicts) makes the mean NaN: leaving it out would flatter
    the model.
    """
    if zero_division != "warn":
        terms = explained(terms, metric, cause, zero_division)
    if (gaps := np.isnan(terms) & (weights is None or weights > 0)).any():
        if blamed := np.count_nonzero(gaps & has_data):
            cause = f"{cause} for {blamed} of {len(terms)} {of}"
            return explained(math.nan, metric, cause, zero_division)
        if zero_division == "warn":
            warn(f"{metric} leaves out {gaps.sum()} of {len(terms)} {of}: {cause}.")
        weights = ~gaps * (1.0 if weights is None else weights)
    return explained(mean(terms, weights), metric, f"none of the {of} can be scored", zero_division)
