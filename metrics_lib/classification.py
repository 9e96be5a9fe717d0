"""Precision, recall and their kin: a rate of the positive class, or of each class, averaged."""

from numpy.typing import ArrayLike

from ._checks.inputs import one_of
from ._checks.labels import Label, positives, predicted_rows
from ._checks.undefined import Rate, ZeroDivision, explained, mean_of_terms, ratio
from .counting import class_counts, row_counts, tally
from .counts import CAUSES, Counts, squared_beta

AVERAGES = ("binary", "micro", "macro", "weighted", "samples", None)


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
    c = counts_for(average, y_true, y_pred, labels, pos_label, sample_weight)
    return averaged(ratio(c.tp, c.tp + c.fp), "precision", c, average, zero_division)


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
    c = counts_for(average, y_true, y_pred, labels, pos_label, sample_weight)
    return averaged(ratio(c.tp, c.tp + c.fn), "recall", c, average, zero_division)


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
    c = counts_for(average, y_true, y_pred, labels, pos_label, sample_weight)
    return averaged(ratio(2 * c.tp, 2 * c.tp + c.fp + c.fn), "f1", c, average, zero_division)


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
    c, b2 = (
        counts_for(average, y_true, y_pred, labels, pos_label, sample_weight),
        squared_beta(beta),
    )
    score = ratio((1 + b2) * c.tp, (1 + b2) * c.tp + b2 * c.fn + c.fp)
    return averaged(score, "f1" if beta else "precision", c, average, zero_division)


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
    c = counts_for(average, y_true, y_pred, labels, pos_label, sample_weight)
    return averaged(ratio(c.tp, c.tp + c.fp + c.fn), "jaccard", c, average, zero_division)


def counts_for(
    average: str | None,
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: ArrayLike | None,
    pos_label: Label,
    sample_weight: ArrayLike | None,
) -> Counts:
    """The counts that `average` needs: of the positive class, pooled, or of each class or row."""
    one_of("average", average, AVERAGES)
    truth, guess, weights = predicted_rows(y_true, y_pred, sample_weight)
    if average == "binary":
        advice = 'Choose an average, such as average="macro". '
        if labels is not None or truth.ndim == 2:
            given = "a multi-label table" if labels is None else "labels"
            raise ValueError(f'average is "binary", which does not go with {given}. {advice}')
        actual, flagged = positives(pos_label, advice, y_true=truth, y_pred=guess)
        return tally(actual, flagged, weights)
    if pos_label not in (None, 1):  # scikit-learn's default, 1, asks for nothing
        raise ValueError(
            f"That average has no positive class. Replace pos_label with labels=[{pos_label!r}]."
        )
    if average == "samples":
        return row_counts(truth, guess, weights, labels)
    _, counts = class_counts(truth, guess, weights, labels)
    return counts.sum(axis=0) if average == "micro" else counts


def averaged(
    rate: Rate, name: str, counts: Counts, average: str | None, zero_division: ZeroDivision = "warn"
) -> Rate:
    """A rate of `counts`, as it is or as the mean over their classes or rows."""
    metric, cause = name.replace("f1", "F-score"), CAUSES[name]
    if average in ("binary", "micro", None):
        return explained(rate, metric, cause, zero_division)
    weights = {"weighted": counts.positives, "samples": counts.total}.get(average)
    of, has_data = "rows" if average == "samples" else "classes", counts.positives > 0
    metric = f"{average} {metric}"
    return mean_of_terms(
        rate, weights, metric, cause, of=of, has_data=has_data, zero_division=zero_division
    )
