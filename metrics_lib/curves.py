"""Every threshold at once: the sweep, and the ROC and precision–recall curves drawn from it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, one_of
from ._checks.labels import Label, scored_rows
from ._checks.undefined import explained
from ._fast.blocks import blocks
from ._fast.ordering import highest_first, opens_run, ranked_rows
from .counts import CAUSES, Counts, counted


@dataclass(frozen=True, eq=False)
class Sweep:
    """The counts at every distinct score, from the highest to the lowest.

    A row is predicted positive when `score >= threshold`, so tied rows move together.
    """

    thresholds: Array
    counts: Counts

    def at(self, threshold: ArrayLike) -> Counts:
        """The counts at any threshold, or array of thresholds, whether or not a row scored it."""
        if np.isnan(threshold).any():
            raise ValueError("threshold is NaN. Pass a number.")
        passed = len(self.thresholds) - np.searchsorted(self.thresholds[::-1], threshold)
        tp = np.where(passed, self.counts.tp[passed - 1], 0)
        fp = np.where(passed, self.counts.fp[passed - 1], 0)
        return Counts(tp=tp, fp=fp, fn=self.counts.tp[-1] - tp, tn=self.counts.fp[-1] - fp)


def sweep(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> Sweep:
    """Lower the threshold through every distinct score, and count at each.

    >>> sweep([1, 0, 1], [0.9, 0.6, 0.3]).counts.recall.tolist()
    [0.5, 0.5, 1.0]
    """
    return sweep_rows(*scored_rows(y_true, y_score, pos_label, sample_weight))


def sweep_rows(actual: Array, scores: Array, weights: Array | None = None) -> Sweep:
    """The sweep of rows that have been checked already."""
    thresholds, tp, fp = _totals(actual, scores, weights)
    return Sweep(thresholds, counted(tp=tp, fp=fp, fn=tp[-1] - tp, tn=fp[-1] - fp))


def _totals(actual: Array, scores: Array, weights: Array | None) -> tuple[Array, Array, Array]:
    """Walk down the ranked list: each distinct score, and the TP and FP down to it."""
    if weights is None:
        is_positive, ranked = ranked_rows(actual, scores)
        tp = is_positive.cumsum(out=is_positive)  # `out` saves making another long array
        fp = np.arange(1, len(tp) + 1)  # the rows flagged so far,
        fp -= tp  # less the catches
        return _last_of_runs(opens_run(ranked), ranked, tp, fp)
    if weights.min() == 0:  # a row that does not count brings no threshold either
        actual, scores, weights = (column[weights > 0] for column in (actual, scores, weights))
    return weighted_totals(actual, scores, weights, with_thresholds=True)


def weighted_totals(actual: Array, scores: Array, weights: Array, *, with_thresholds: bool) -> Any:
    """`_totals` for weighted rows. The areas need no thresholds, and save time without them."""
    order, is_new = highest_first(scores)
    thresholds = [scores.take(order)] if with_thresholds else []
    actual, weights = actual.take(order), weights.take(order)
    del order  # so that its memory is used again
    caught = weights * actual
    alarms = np.subtract(weights, caught, out=weights)
    return _last_of_runs(is_new, *thresholds, caught.cumsum(out=caught), alarms.cumsum(out=alarms))


def _last_of_runs(is_new: Array, *columns: Array) -> Any:
    """Tied rows are flagged together, so only the last of each run is a point of the sweep."""
    if is_new.all():
        return columns
    (last,) = np.append(is_new[1:], True).nonzero()
    return tuple(column[last] for column in columns)


def _curve(rate: str, actual: Array, scores: Array, weights: Array | None) -> list[Array]:
    """A rate and recall, after a first 0 for flagging nobody, and the thresholds."""
    thresholds, tp, fp = _totals(actual, scores, weights)
    other, recall = np.zeros(len(tp) + 1), np.zeros(len(tp) + 1)
    for b in blocks(len(tp)):  # so that FN and TN are never made whole
        counts = counted(tp=tp[b], fp=fp[b], fn=tp[-1] - tp[b], tn=fp[-1] - fp[b])
        other[1:][b], recall[1:][b] = getattr(counts, rate), counts.recall
    for name, values in ((rate, other), ("recall", recall)):
        explained(values[-1], name.replace("fpr", "the false positive rate"), CAUSES[name])
    return [other, recall, thresholds]


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[Array, Array, Array]:
    """(false positive rate, recall, thresholds), from (0, 0) at an infinite threshold to (1, 1)."""
    one_of("drop_intermediate", drop_intermediate, (False,))
    fpr, recall, thresholds = _curve("fpr", *scored_rows(y_true, y_score, pos_label, sample_weight))
    fpr[0], recall[0] = 0 * fpr[1], 0 * recall[1]  # 0 × NaN is NaN: undefined stays undefined
    return fpr, recall, np.append(np.inf, thresholds)


def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[Array, Array, Array]:
    """(precision, recall, thresholds), from the lowest threshold to the highest.

    As in scikit-learn, a last point with precision 1 and recall 0 closes the curve. It has no
    threshold, and no model earned it.
    """
    one_of("drop_intermediate", drop_intermediate, (False,))
    rows = scored_rows(y_true, y_score, pos_label, sample_weight)
    precision, recall, thresholds = _curve("precision", *rows)
    precision[0] = 1
    return precision[::-1], recall[::-1], thresholds[::-1]
