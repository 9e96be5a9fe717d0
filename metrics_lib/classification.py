"""Precision, recall and their kin: a rate of the positive class, or of each class, averaged."""

from collections.abc import Callable
from operator import attrgetter

from numpy.typing import ArrayLike

from ._checks.inputs import Array, one_of
from ._checks.labels import Label
from ._checks.undefined import Rate, ZeroDivision, explained, mean_of_terms
from .counting import binary_counts, class_counts, predicted_rows, row_counts
from .counts import CAUSES, Counts

Formula = Callable[[Counts], Rate]

AVERAGES = ("binary", "micro", "macro", "weighted", "samples", None)


def averaged(
    name: str,
    formula: Formula,
    counts: Counts,
    average: str | None,
    zero_division: ZeroDivision,
    row_weights: Array | None = None,
) -> Rate:
    """Apply a formula to counts that have an entry per class (or per row), and average."""
    metric, cause = name.replace("f1", "F-score"), CAUSES[name]
    if average in ("binary", "micro", None):
        value = formula(counts.sum() if average == "micro" else counts)
        return explained(value, metric, cause, zero_division)
    return mean_of_terms(
        formula(counts),
        counts.positives > 0,
        metric=f"{average} {metric}",
        unit="rows" if average == "samples" else "classes",
        cause=cause,
        weights=counts.positives if average == "weighted" else row_weights,
        zero_division=zero_division,
    )


def _score(
    name: str,
    formula: Formula,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label,
    average: str | None,
    sample_weight: ArrayLike | None,
    zero_division: ZeroDivision,
) -> Rate:
    one_of("average", average, AVERAGES)
    if average == "binary":
        if labels is not None:
            raise ValueError('labels needs an average other than "binary". Or use pos_label.')
        counts = binary_counts(y_true, y_pred, pos_label=pos_label, sample_weight=sample_weight)
        return averaged(name, formula, counts, average, zero_division)
    if pos_label not in (None, 1):  # scikit-learn's default, 1, asks for nothing
        raise ValueError(f"average={average!r} has no positive class. Use labels, not pos_label.")
    truth, guess, weights = predicted_rows(y_true, y_pred, sample_weight)
    if average == "samples":
        counts = row_counts(truth, guess, labels)
        return averaged(name, formula, counts, average, zero_division, weights)
    _, counts = class_counts(truth, guess, weights, labels)
    return averaged(name, formula, counts, average, zero_division)


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Rate:
    """Of the predicted positives, the share that are right: TP / (TP + FP).

    It is undefined (NaN, with a warning) if nothing is predicted positive; `zero_division` sets a
    number instead. `average` says how to treat the classes:

    - `"binary"`: the positive class alone, which is 1, True or `pos_label`.
    - `None`: a value per class, sorted or in the order of `labels`.
    - `"micro"`: pool the counts of all classes, then apply the formula.
    - `"macro"`: the mean over classes; `"weighted"` weighs each by its actual positives.
    - `"samples"`: for multi-label tables, the mean over rows.
    """
    options = labels, pos_label, average, sample_weight, zero_division
    return _score("precision", attrgetter("precision"), y_true, y_pred, *options)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Rate:
    """Of the actual positives, the share that were found: TP / (TP + FN).

    Flagging every row gives a recall of 1. The options are those of `precision_score`.
    """
    options = labels, pos_label, average, sample_weight, zero_division
    return _score("recall", attrgetter("recall"), y_true, y_pred, *options)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Rate:
    """The harmonic mean of precision and recall: 2TP / (2TP + FP + FN).

    It ignores TN and depends on prevalence. The options are those of `precision_score`.
    """
    options = labels, pos_label, average, sample_weight, zero_division
    return _score("f1", attrgetter("f1"), y_true, y_pred, *options)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Label = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Rate:
    """(1 + β²)TP / ((1 + β²)TP + β²FN + FP): above 1, `beta` favours recall.

    The other options are those of `precision_score`.
    """
    name = "precision" if beta == 0 else "f1"
    options = labels, pos_label, average, sample_weight, zero_division
    return _score(name, lambda counts: counts.fbeta(beta), y_true, y_pred, *options)


def jaccard_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label = None,
    average: str | None = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Rate:
    """The overlap of truth and prediction over their union: TP / (TP + FP + FN).

    The options are those of `precision_score`.
    """
    options = labels, pos_label, average, sample_weight, zero_division
    return _score("jaccard", attrgetter("jaccard"), y_true, y_pred, *options)
