"""From rows of truth and prediction to counts."""

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, aligned, as_weights, one_of
from ._checks.labels import Label, choose, encode, is_standard, listed, positives, predicted_rows
from ._checks.undefined import explained, ratio
from ._fast.sums import totals
from .counts import Counts


def binary_counts(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> Counts:
    """Count the four outcomes of a two-class prediction.

    >>> binary_counts([1, 1, 0, 0], [1, 0, 0, 0]).recall
    0.5
    """
    aligned(y_true=y_true, y_pred=y_pred, sample_weight=sample_weight)
    actual, flagged = positives(pos_label, y_true=y_true, y_pred=y_pred)
    return tally(actual, flagged, as_weights(sample_weight))


def tally(actual: Array, flagged: Array, weights: Array | None = None) -> Counts:
    """The counts of two boolean columns that have been checked already."""
    if weights is not None:
        tn, fp, fn, tp = totals(2 * actual.view(np.int8) + flagged, weights, 4)
        return Counts(tp=tp, fp=fp, fn=fn, tn=tn)
    tp = int(np.count_nonzero(actual & flagged))
    fp = int(np.count_nonzero(flagged)) - tp
    fn = int(np.count_nonzero(actual)) - tp
    return Counts(tp=tp, fp=fp, fn=fn, tn=len(actual) - tp - fp - fn)


def class_counts(
    truth: Array, guess: Array, weights: Array | None, labels: ArrayLike | None = None
) -> tuple[list[Label], Counts]:
    """The classes, and an array of counts: each class in turn is positive, the rest negative."""
    if truth.ndim == 2:
        columns = _label_columns(truth, labels)
        hit, flagged, actual = (
            (np.einsum("ij->j", t, dtype=np.int64) if weights is None else weights @ t)[columns]
            for t in (truth & guess, guess, truth)
        )
        total = len(truth) if weights is None else weights.sum()
        return columns, from_margins(hit, flagged, actual, total)
    classes, (true_class, guessed_class) = encode(y_true=truth, y_pred=guess)
    size = len(classes) + 1  # the last stands for any of `labels` that the data lacks
    outcome = (true_class == guessed_class) * size + true_class  # misses first, then hits
    missed, hit = np.split(totals(outcome, weights, 2 * size), 2)
    actual, flagged = hit + missed, totals(guessed_class, weights, size)
    chosen, where = (classes, slice(-1)) if labels is None else choose(labels, classes)
    return chosen, from_margins(hit[where], flagged[where], actual[where], actual.sum(axis=0))


def row_counts(
    truth: Array, guess: Array, weights: Array | None, labels: ArrayLike | None
) -> Counts:
    """For multi-label tables: an array of counts with an entry per row."""
    if truth.ndim == 1:
        raise ValueError('average="samples" is for multi-label tables. Use average="macro".')
    columns = _label_columns(truth, labels)
    if labels is not None:
        truth, guess = truth[:, columns], guess[:, columns]
    each = 1 if weights is None else weights
    hit, flagged, actual = (
        each * np.einsum("ij->i", t, dtype=np.int64) for t in (truth & guess, guess, truth)
    )
    return from_margins(hit, flagged, actual, each * len(columns))


def from_margins(hit: Array, flagged: Array, actual: Array, total: Array | float) -> Counts:
    """Counts from the true positives and the totals of their column, their row and the table."""
    fp, fn, tn = flagged - hit, actual - hit, total - flagged - actual + hit
    # Sums of weights can round to just below zero.
    return Counts(tp=hit, fp=np.maximum(fp, 0), fn=np.maximum(fn, 0), tn=np.maximum(tn, 0))


def _label_columns(table: Array, labels: ArrayLike | None) -> list[int]:
    """The columns of a multi-label table that `labels=` asks for."""
    columns = list(range(table.shape[1]))
    if labels is None:
        return columns
    chosen, where = choose(labels, columns)
    if where.max() == len(columns):
        raise ValueError(f"labels is {listed(chosen)}. Use column numbers below {len(columns)}.")
    return where.tolist()


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    normalize: str | None = None,
    pos_label: Label = None,
) -> Array:
    """A row per true class and a column per predicted class, sorted or in the order of `labels`.

    For 0/1, −1/1 and boolean labels, or given `pos_label`, it is always `[[TN, FP], [FN, TP]]`,
    even if a class is absent. `normalize` divides by the total of each row ("true"), of each
    column ("pred") or of the table ("all").
    """
    one_of("normalize", normalize, (None, "true", "pred", "all"))
    truth, guess, weights = predicted_rows(y_true, y_pred, sample_weight, table=False)
    size, row, column = _places(truth, guess, labels, pos_label)
    cells = totals(row * (size + 1) + column, weights, (size + 1) ** 2)
    matrix = cells.reshape(size + 1, size + 1)[:size, :size]
    if normalize is None:
        return matrix
    whole = matrix.sum(axis={"true": 1, "pred": 0, "all": None}[normalize], keepdims=True)
    return explained(ratio(matrix, whole), "Part of the matrix", "a row or column is empty")


def _places(
    truth: Array, guess: Array, labels: ArrayLike | None, pos_label: Label
) -> tuple[int, Array, Array]:
    """The matrix's size, and each row's place in it: just outside, if `labels` omits its class."""
    if pos_label is not None:
        if labels is not None:
            raise ValueError("labels and pos_label both set the order. Pass only one of them.")
        truth, guess = positives(pos_label, y_true=truth, y_pred=guess)
    classes, (row, column) = encode(y_true=truth, y_pred=guess)
    if labels is None and len(classes) == 1 and is_standard(classes):
        labels = [-1, 1] if classes == [-1] else [0, 1]
    if labels is None:
        return len(classes), row, column
    chosen, _ = choose(labels, classes)
    _, place = choose(classes, chosen)
    if place.max() == len(chosen) and (absent := [c for c in chosen if c not in classes]):
        raise ValueError(  # most likely a slip of spelling, which would drop rows unseen
            f"labels names {listed(absent)}, which the data lacks, and omits some of "
            f"{listed(classes)}. Correct the spelling, or drop the absent label."
        )
    return len(chosen), place[row], place[column]
