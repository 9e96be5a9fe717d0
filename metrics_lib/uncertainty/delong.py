"""DeLong's method: the standard error of an AUC, or of a difference, without resampling.

A row's placement is the share of its pairs that are in order. The AUC is the mean placement of
either class, so its noise follows from how much the placements vary.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._checks.inputs import Array, aligned, as_numbers
from .._checks.labels import Label, positives, scored_rows
from .._checks.undefined import explained
from .._fast.ordering import highest_first, sorted_classes
from .cautions import told, too_perfect, too_rare
from .intervals import Interval, reach

TOO_FEW = "it needs two positives and two negatives"


@dataclass(frozen=True)
class Comparison:
    """A's AUC minus B's, the same in standard errors (`z`), and its two-sided p-value."""

    difference: float
    z: float
    p_value: float
    caution: str | None = None


def _placements(positive: Array, negative: Array) -> tuple[Array, Array]:
    """The placements of each class, given its sorted scores. A tie counts half."""
    below = np.searchsorted(negative, positive, side="left")
    not_above = np.searchsorted(negative, positive, side="right")
    passed = np.bincount(np.append(below, not_above), minlength=len(negative) + 1)[:-1].cumsum()
    return (below + not_above) / (2 * len(negative)), 1 - passed / (2 * len(positive))


def _placements_by_row(actual: Array, scores: Array) -> list[Array]:
    """The same in the order of the rows, so that two models' placements pair up."""
    classes = [scores.compress(actual), scores.compress(~actual)]
    orders = [highest_first(each)[0][::-1] for each in classes]
    placed = _placements(*(each[order] for each, order in zip(classes, orders)))
    for each, order, values in zip(classes, orders, placed):
        each[order] = values
    return classes


def _standard_error(*classes: Array) -> float:
    if min(map(len, classes)) < 2:
        return explained(math.nan, "DeLong's standard error", TOO_FEW)
    return math.sqrt(sum(each.var(ddof=1) / len(each) for each in classes))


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
    positive, negative = sorted_classes(actual, scores)
    sizes = len(positive), len(negative)
    placed = _placements(positive, negative) if min(sizes) else (positive, negative)
    auc = float(placed[0].mean()) if min(sizes) else math.nan
    margin = z * _standard_error(*placed)
    if math.isnan(margin):
        return Interval(auc, margin, margin, f"There is no interval: {TOO_FEW}.")
    caution = told(too_rare(*sizes) or too_perfect("AUC", auc, min(sizes)))
    return Interval(auc, max(auc - margin, 0.0), min(auc + margin, 1.0), caution)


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
    scores = as_numbers("score_a", score_a), as_numbers("score_b", score_b)
    sizes = int(actual.sum()), int((~actual).sum())
    if min(sizes) < 2:
        nan = explained(math.nan, "DeLong's test", TOO_FEW)
        return Comparison(nan, nan, nan, f"There is no test: {TOO_FEW}.")
    a, b = (_placements_by_row(actual, each) for each in scores)
    gaps = a[0] - b[0], a[1] - b[1]
    difference, error = float(gaps[0].mean()), _standard_error(*gaps)
    if error > 1e-14:  # anything less is rounding
        z = difference / error
    else:
        z = explained(math.nan if difference else 0.0, "z", "every row shows the same difference")
    shaky = too_rare(*sizes) or all(too_perfect("AUC", m[0].mean(), min(sizes)) for m in (a, b))
    caution = "The p-value is rough: it rests on a handful of rows." if shaky else None
    return Comparison(difference, z, math.erfc(abs(z) / math.sqrt(2)), told(caution))
