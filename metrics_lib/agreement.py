"""Metrics of the whole table, for which no class is the positive one."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array
from ._checks.labels import labels_in, predicted_rows
from ._checks.undefined import explained, mean, ratio
from ._fast.sums import dot
from .classification import averaged
from .counting import class_counts
from .counts import CAUSES, Counts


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
    wrong, weights = share_wrong(y_true, y_pred, sample_weight)
    right = wrong == 0
    if normalize:
        return float(mean(right, weights))
    return float(right.sum() if weights is None else weights @ right)


def hamming_loss(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The share of single labels that are wrong. Lower is better; rare labels make it tiny."""
    wrong, weights = share_wrong(y_true, y_pred, sample_weight)
    return float(mean(wrong, weights))


def balanced_accuracy_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The mean of the classes' recalls. A constant prediction gets 1 over the number of classes."""
    _, c = class_counts(*predicted_rows(y_true, y_pred, sample_weight, table=False))
    return averaged(ratio(c.tp, c.tp + c.fn), "recall", c, "macro")


def matthews_corrcoef(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The correlation between truth and prediction: 1 is perfect, 0 is chance.

    For two classes it is (TP × TN − FP × FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN)), as in
    `Counts.mcc`; the form below holds for any number. It is undefined if either side has one class.
    """
    _, counts = class_counts(*predicted_rows(y_true, y_pred, sample_weight, table=False))
    accuracy, actual, predicted = _shares(counts)
    covariance = accuracy - dot(actual, predicted)
    variances = dot(actual, 1 - actual) * dot(predicted, 1 - predicted)
    return explained(np.clip(ratio(covariance, variances**0.5), -1, 1), "MCC", CAUSES["mcc"])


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
        if not (kept.any() if weights is None else weights[kept].any()):
            return explained(np.nan, "kappa", "no row has one of labels on both sides")
        truth, guess, weights = truth[kept], guess[kept], None if weights is None else weights[kept]
    accuracy, actual, predicted = _shares(class_counts(truth, guess, weights)[1])
    chance = dot(actual, predicted)
    kappa = ratio(accuracy - chance, 1 - chance)
    return explained(kappa, "kappa", "both sides hold one and the same class")


def share_wrong(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None = None
) -> tuple[Array, Array | None]:
    """The share of each row's labels that are wrong (0 or 1, if it has one), and its weight."""
    truth, guess, weights = predicted_rows(y_true, y_pred, sample_weight)
    if truth.ndim == 2:
        return np.einsum("ij->i", truth != guess, dtype=float) / truth.shape[1], weights
    labels_in(y_true=truth, y_pred=guess)  # refuses scores, gaps and mixed types
    return truth != guess, weights


def _shares(c: Counts) -> tuple[Array, Array, Array]:
    """Accuracy, and each class's share of the truth and of the predictions."""
    rows = c.positives.sum(axis=0)
    return c.tp.sum(axis=0) / rows, c.positives / rows, c.flagged / c.flagged.sum(axis=0)
