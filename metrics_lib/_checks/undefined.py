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


def warn(message: str) -> None:
    """Warn, pointing at the caller's line and not at ours."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("metrics_lib."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UndefinedMetricWarning, stacklevel=level)


def explained(value: Rate, metric: str, cause: str, zero_division: ZeroDivision = "warn") -> Rate:
    """The value as it is; if it is NaN, a warning with the cause, or `zero_division` instead."""
    if zero_division != "warn" and not isinstance(zero_division, int | float | np.number):
        raise ValueError(f"zero_division={zero_division!r} is not supported. Use a number.")
    is_array = isinstance(value, np.ndarray) and value.ndim > 0
    if np.isnan(value).any() if is_array else math.isnan(value):
        if zero_division == "warn":
            warn(f"{metric} is undefined: {cause}.")
        else:
            value = np.where(np.isnan(value), float(zero_division), value)
    return value if is_array else float(value)


def mean_of_terms(
    terms: Array,
    has_data: Array,
    *,
    metric: str,
    unit: str,
    cause: str,
    weights: Array | None = None,
    zero_division: ZeroDivision = "warn",
) -> float:
    """The mean of one term per class, row or query, some of which may be NaN.

    A NaN term without data (a class with no members) is nobody's fault and is left out. A NaN term
    with data (a class the model never predicts) makes the mean NaN: leaving it out would flatter
    the model. `cause` says why a term is NaN, and `unit` is the plural of what the terms describe.
    """
    if zero_division != "warn":
        terms = explained(terms, metric, cause, zero_division)
    weights = np.ones(len(terms)) if weights is None else weights
    gaps = np.isnan(terms)
    if gaps.any():
        blamed = np.count_nonzero(gaps & has_data & (weights > 0))
        if blamed:
            cause = f"{cause} for {blamed} of {len(terms)} {unit}"
            return explained(math.nan, metric, cause, zero_division)
        if zero_division == "warn":
            warn(f"{metric} leaves out {gaps.sum()} of {len(terms)} {unit}: {cause}.")
        terms, weights = terms[~gaps], weights[~gaps]
    mean = ratio(np.einsum("i,i", terms, weights), weights.sum())
    return explained(mean, metric, f"none of the {unit} can be scored", zero_division)
