"""Every threshold at once: the sweep, and the ROC and precision–recall curves drawn from it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, one_of
from ._checks.labels import Label, scored_rows
from ._checks.undefined import explained, ratio
from ._fast.ordering import running_totals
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

    >>> y, score = np.array([1, 0, 1]), np.array([0.9, 0.6, 0.3])
    >>> [int(y[score >= threshold].sum()) for threshold in sorted(set(score), reverse=True)]
    [1, 1, 2]
    >>> sweep(y, score).counts.tp.tolist()
    [1, 1, 2]
    """
    thresholds, tp, fp = running_totals(*scored_rows(y_true, y_score, pos_label, sample_weight))
    return Sweep(thresholds, Counts(tp=tp, fp=fp, fn=tp[-1] - tp, tn=fp[-1] - fp))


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
    thresholds, tp, fp = running_totals(*scored_rows(y_true, y_score, pos_label, sample_weight))
    fpr = explained(ratio(np.append(0.0, fp), fp[-1]), "The false positive rate", CAUSES["fpr"])
    recall = explained(ratio(np.append(0.0, tp), tp[-1]), "recall", CAUSES["recall"])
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
    thresholds, tp, fp = running_totals(*scored_rows(y_true, y_score, pos_label, sample_weight))
    precision = np.append(1.0, tp / (tp + fp))
    recall = explained(np.append(0.0, ratio(tp, tp[-1])), "recall", CAUSES["recall"])
    return precision[::-1], recall[::-1], thresholds[::-1]
