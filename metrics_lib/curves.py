"""Every threshold at once: the sweep, and the ROC and precision–recall curves drawn from it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, one_of
from ._checks.labels import Label, scored_rows
from ._checks.undefined import explained, ratio
from ._fast.ordering import ends_of_runs, highest_first
from .counts import CAUSES, Counts


@dataclass(frozen=True, eq=False)
class Sweep:
    """The counts at every distinct score, from the highest to the lowest.

    A row is predicted positive when `score >= threshold`, so tied rows move together.
    """

    thresholds: Array
    counts: Counts

    def at(self, threshold: ArrayLike) -> Counts:
        """The counts at any threshold, or array of thresholds, whether or not a row scored it."""
        if np.not_equal(threshold, threshold).any():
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
    actual, scores, weights = scored_rows(y_true, y_score, pos_label, sample_weight)
    if weights is not None and not weights.all():  # a row that does not count brings no threshold
        actual, scores, weights = (column[weights > 0] for column in (actual, scores, weights))
    order, ranked = highest_first(scores)
    is_positive, each = actual[order], 1 if weights is None else weights[order]
    last = ends_of_runs(ranked)  # tied rows are flagged together
    tp, fp = np.cumsum(each * is_positive)[last], np.cumsum(each * ~is_positive)[last]
    return Sweep(ranked[last], Counts(tp=tp, fp=fp, fn=tp[-1] - tp, tn=fp[-1] - fp))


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
    swept = sweep(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight)
    tp, fp = np.append(0, swept.counts.tp), np.append(0, swept.counts.fp)
    fpr = explained(ratio(fp, fp[-1]), "The false positive rate", CAUSES["fpr"])
    recall = explained(ratio(tp, tp[-1]), "recall", CAUSES["recall"])
    return fpr, recall, np.append(np.inf, swept.thresholds)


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
    swept = sweep(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight)
    tp, fp = swept.counts.tp[::-1], swept.counts.fp[::-1]
    precision = tp / (tp + fp)
    recall = explained(ratio(tp, tp[0]), "recall", CAUSES["recall"])
    return np.append(precision, 1), np.append(recall, 0), swept.thresholds[::-1]
