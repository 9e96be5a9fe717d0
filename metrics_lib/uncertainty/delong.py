"""DeLong's method: the standard error of an AUC, or of a difference, without resampling.

A row's placement is the share of its pairs that are in order. The AUC is the mean placement of
either class, so its noise follows from how much the placements vary.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._checks.inputs import Array, aligned, as_scores
from .._checks.labels import Label, positives, scored_rows
from .._checks.undefined import explained, warn
from .._fast.ordering import highest_first
from .intervals import Interval, IntervalWarning, reach

TOO_FEW = "it needs two positives and two negatives"


@dataclass(frozen=True)
class Comparison:
    """A's AUC minus B's, the same in standard errors (`z`), and its two-sided p-value."""

    difference: float
    z: float
    p_value: float
    caution: str = ""


def delong_interval(
    y_true: ArrayLike, y_score: ArrayLike, *, confidence: float = 0.95, pos_label: Label = None
) -> Interval:
    """ROC-AUC, give or take z standard errors (1.96 for 95%), cut off at 0 and 1.

    The squared standard error is the sum, over the two classes, of the placements' variance
    divided by their number. Near an AUC of 1, or with few rows in a class, the interval is too
    narrow; a warning and `.caution` then say so.
    """
    z = reach(confidence)
    actual, scores, _ = scored_rows(y_true, y_score, pos_label)
    positive, negative = _placements(actual, scores)
    auc = float(positive.mean()) if len(positive) else math.nan
    margin = z * _standard_error(positive, negative)
    if math.isnan(margin):
        return Interval(auc, margin, margin, f"There is no interval: {TOO_FEW}.")
    if caution := _doubt(positive, negative):
        caution = f"The interval is probably too narrow: {caution}. Use bootstrap_interval."
        warn(caution, IntervalWarning)
    return Interval(auc, auc - margin, auc + margin, caution).within(0, 1)


def delong_test(
    y_true: ArrayLike, score_a: ArrayLike, score_b: ArrayLike, *, pos_label: Label = None
) -> Comparison:
    """Could two models, scored on the same rows, have the same true AUC?

    z is the difference in AUC over its standard error. The p-value is how often equally good
    models would show a z this far from 0; it is not the chance that they are equally good. Models
    that order every pair alike get z = 0 and p = 1.
    """
    aligned(y_true=y_true, score_a=score_a, score_b=score_b)
    (actual,) = positives(pos_label, y_true=y_true)
    a = _placements(actual, as_scores("score_a", score_a))
    b = _placements(actual, as_scores("score_b", score_b))
    gaps = a[0] - b[0], a[1] - b[1]
    if math.isnan(error := _standard_error(*gaps)):
        return Comparison(error, error, error, f"There is no test: {TOO_FEW}.")
    difference, caution = float(gaps[0].mean()), ""
    if error > 1e-14:  # anything less is rounding
        z = difference / error
    else:
        z = explained(math.nan if difference else 0.0, "z", "every row shows the same difference")
    if _doubt(*a) and _doubt(*b):
        warn(caution := "The p-value is rough: it rests on a handful of rows.", IntervalWarning)
    return Comparison(difference, z, math.erfc(abs(z) / math.sqrt(2)), caution)


def _placements(actual: Array, scores: Array) -> tuple[Array, Array]:
    """The positives' placements and the negatives', in the order of the rows. A tie counts half."""
    (p_order, positive), (n_order, negative) = (
        highest_first(scores.compress(rows)) for rows in (actual, ~actual)
    )
    of_positives, of_negatives = np.full(len(positive), np.nan), np.full(len(negative), np.nan)
    if len(positive) and len(negative):
        below, not_above = (
            np.searchsorted(negative[::-1], positive[::-1], side) for side in ("left", "right")
        )
        passed = np.bincount(np.append(below, not_above), minlength=len(negative) + 1)[:-1].cumsum()
        of_positives[p_order[::-1]] = (below + not_above) / (2 * len(negative))
        of_negatives[n_order[::-1]] = 1 - passed / (2 * len(positive))
    return of_positives, of_negatives


def _standard_error(*classes: Array) -> float:
    if min(map(len, classes)) < 2:
        return explained(math.nan, "DeLong's standard error", TOO_FEW)
    return math.sqrt(sum(each.var(ddof=1) / len(each) for each in classes))


def _doubt(positive: Array, negative: Array) -> str:
    """Why these placements are too few, or too alike, to show the noise."""
    (rows, kind), auc = (
        min((len(positive), "positives"), (len(negative), "negatives")),
        positive.mean(),
    )
    if rows < 30:
        return f"too few {kind} ({rows})"
    return (
        f"the AUC is too near {round(auc)} for so few rows" if rows * min(auc, 1 - auc) < 5 else ""
    )
