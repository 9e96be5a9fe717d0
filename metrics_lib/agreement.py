"""Metrics of the whole table, for which no class is the positive one."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array
from ._checks.labels import labels_in
from ._checks.undefined import explained, ratio
from .classification import averaged
from .counting import class_counts, predicted_rows
from .counts import CAUSES, Counts


def _matches(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None
) -> tuple[Array, Array | None]:
    truth, guess, weights = predicted_rows(y_true, y_pred, sample_weight)
    if not {truth.dtype.kind, guess.dtype.kind} <= set("biu"):  # whole numbers are always labels
        labels_in(y_true=truth, y_pred=guess)  # refuses scores, gaps and mixed types
    return truth == guess, weights


def _share(marked: Array, weights: Array | None) -> float:
    if weights is None:
        return int(np.count_nonzero(marked)) / marked.size
    return float(np.mean(np.einsum("i,i...", weights, marked)) / weights.sum())


def accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of rows predicted correctly or, with `normalize=False`, their number.

    A multi-label row is correct only if all its labels are. Compare accuracy with the share of the
    commonest class, which a model gets for doing nothing.
    """
    right, weights = _matches(y_true, y_pred, sample_weight)
    right = np.asarray(right.all(axis=1)) if right.ndim == 2 else right
    if normalize:
        return _share(right, weights)
    return float(right.sum() if weights is None else weights[right].sum())


def hamming_loss(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The share of single labels that are wrong. Lower is better; rare labels make it tiny."""
    right, weights = _matches(y_true, y_pred, sample_weight)
    return _share(~right, weights)


def _per_class(y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None) -> Counts:
    return class_counts(*predicted_rows(y_true, y_pred, sample_weight, table=False))[1]


def balanced_accuracy_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The mean of the classes' recalls. A constant prediction gets 1 over the number of classes."""
    counts = _per_class(y_true, y_pred, sample_weight)
    return averaged("recall", lambda each: each.recall, counts, "macro", "warn")


def _beyond_chance(counts: Counts) -> tuple[float, Array, Array]:
    """Accuracy minus that of a shuffled prediction; each class's actual and predicted share."""
    actual = counts.positives / counts.positives.sum()
    predicted = counts.flagged / counts.flagged.sum()
    return counts.tp.sum() / counts.positives.sum() - actual @ predicted, actual, predicted


def matthews_corrcoef(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The correlation between truth and prediction: 1 is perfect, 0 is chance.

    For two classes this is `Counts.mcc`. It is undefined if either side holds only one class.
    """
    gain, actual, predicted = _beyond_chance(_per_class(y_true, y_pred, sample_weight))
    spread = np.sqrt((actual @ (1 - actual)) * (predicted @ (1 - predicted)))
    return explained(ratio(gain, spread), "MCC", CAUSES["mcc"])


def cohen_kappa_score(
    y1: ArrayLike,
    y2: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """(accuracy − chance) / (1 − chance), where chance is the accuracy after shuffling one side.

    With `labels`, only the rows where both sides gave one of those labels count.
    """
    truth, guess, weights = predicted_rows(y1, y2, sample_weight, table=False)
    if labels is not None:
        chosen, _ = class_counts(truth, guess, weights, labels)
        kept = np.isin(truth, chosen) & np.isin(guess, chosen)
        weights = kept * (1.0 if weights is None else weights)
        if not weights.any():
            return explained(np.nan, "kappa", "no row has one of labels on both sides")
    gain, actual, predicted = _beyond_chance(class_counts(truth, guess, weights)[1])
    cause = "both sides hold one and the same class"
    return explained(ratio(gain, actual @ (1 - predicted)), "kappa", cause)
