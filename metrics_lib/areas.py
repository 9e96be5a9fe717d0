"""One number for a whole curve: ROC-AUC, average precision and the interpolated PR area."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, aligned, as_array, as_scores, as_weights, one_of
from ._checks.labels import Label, indicators, labels_in, listed, one_hot, positives, scored_rows
from ._checks.undefined import Rate, explained, mean, mean_of_terms, ratio
from ._fast.ordering import Steps, steps
from .classification import AVERAGES
from .counts import CAUSES


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    sample_weight: ArrayLike | None = None,
    multi_class: str = "ovr",
    labels: ArrayLike | None = None,
    pos_label: Label = None,
) -> Rate:
    """The area under the ROC curve: the chance that a positive outranks a negative.

    A tie counts half. Guessing gives 0.5, and scores that point the wrong way give less. With a
    column of scores per class (sorted, or in the order of `labels`), each class is set against
    the rest and the areas are averaged.

    >>> ill, healthy = [0.9, 0.4], [0.1, 0.4]
    >>> float(np.mean([(i > h) + (i == h) / 2 for i in ill for h in healthy]))
    0.875
    >>> roc_auc_score([1, 1, 0, 0], ill + healthy)
    0.875
    """

    def auc(at: Steps) -> Rate:
        """The share of the negatives that a positive outranks, averaged over the positives."""
        below = at.negatives - at.fp  # at each positive's score
        return mean(ratio(below + at.tied / 2, at.negatives), weights=at.found)

    one_of("multi_class", multi_class, ("ovr",))
    undefined = "ROC-AUC", "y_true holds only one class"
    return _each_class(auc, undefined, y_true, y_score, average, sample_weight, labels, pos_label)


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> Rate:
    """The mean, over the positives, of the precision at that positive's own score.

    That is the sum of each gain in recall times the precision at which it was gained. A constant
    score gets the prevalence, so compare AP with that, and never across data sets. Several
    columns of scores are treated as in `roc_auc_score`.

    >>> average_precision_score([1, 0, 0, 1], [0.9, 0.7, 0.5, 0.3]) == (1 / 1 + 2 / 4) / 2
    True
    """

    def ap(at: Steps) -> Rate:  # at each positive's score
        precision = ratio(at.tp, at.tp + at.fp)
        return mean(precision, weights=at.found)

    undefined = "AP", CAUSES["recall"]
    return _each_class(ap, undefined, y_true, y_score, average, sample_weight, labels, pos_label)


def interpolated_pr_auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The exact area under the PR curve with Davis and Goadrich's interpolation.

    Between two thresholds, true and false positives are taken to arrive at a steady ratio. That is
    a straight line in ROC space and a bent one in PR space.
    """
    at = steps(*scored_rows(y_true, y_score, pos_label, sample_weight))
    tp, added = at.tp - at.found, at.found + at.tied  # the catches before a step; its rows
    before, purity = tp + (at.fp - at.tied), ratio(at.found, added)
    # The mean of precision, (tp + purity × t) / (before + t), as t runs from 0 to `added`.
    growth = np.nan_to_num(np.log1p(ratio(added, before)))
    precision = purity + ratio(tp - purity * before, added) * growth
    return explained(mean(precision.clip(0, 1), weights=at.found), "The PR area", CAUSES["recall"])


def _each_class(
    area: Callable[[Steps], Rate],
    undefined: tuple[str, str],
    y_true: ArrayLike,
    y_score: ArrayLike,
    average: str | None,
    sample_weight: ArrayLike | None,
    labels: ArrayLike | None,
    pos_label: Label,
) -> Rate:
    """The area of the positive class or, given a column per class, the average of their areas."""
    one_of("average", average, AVERAGES)
    aligned(y_true=y_true, y_score=y_score, sample_weight=sample_weight)
    truth, weights = as_array("y_true", y_true, table=True), as_weights(sample_weight)
    scores = as_scores("y_score", y_score, table=True)
    if truth.ndim == scores.ndim == 1:
        if labels is not None:
            raise ValueError("y_score has one column, so drop labels. pos_label names its class.")
        advice = "For all of them, give y_score a column per class. "
        (actual,) = positives(pos_label, advice, y_true=truth)
        return explained(area(steps(actual, scores, weights)), *undefined)
    actual = _truth_by_column(truth, y_score, labels, pos_label)
    return _averaged(area, undefined, actual, scores, weights, average)


def _averaged(
    area: Callable[[Steps], Rate],
    undefined: tuple[str, str],
    actual: Array,
    scores: Array,
    weights: Array | None,
    average: str | None,
) -> Rate:
    """The areas of a table's columns (or its rows, or all its cells at once), averaged."""
    one_of("average", average, AVERAGES[1:])
    if average == "micro":
        pooled = None if weights is None else np.repeat(weights, scores.shape[1])
        return explained(area(steps(actual.ravel(), scores.ravel(), pooled)), *undefined)
    if average == "samples":
        areas = np.array([area(steps(*row)) for row in zip(actual, scores)])
        return mean_of_terms(areas, weights, *undefined, of="rows")
    areas = np.array([area(steps(*column, weights)) for column in zip(actual.T, scores.T)])
    if average is None:
        return explained(areas, *undefined)
    support = actual.sum(axis=0) if weights is None else weights @ actual
    return mean_of_terms(
        areas, support if average == "weighted" else None, *undefined, of="classes"
    )


def _truth_by_column(truth: Array, y_score: Any, labels: Any, pos_label: Label) -> Array:
    """Which rows are positive, for each column. If one class was meant, say which column is its."""
    if truth.ndim == 2:
        if truth.shape != np.shape(y_score) or labels is not None or pos_label is not None:
            raise ValueError(
                "y_true is a table. Pass a y_score like it, and no labels or pos_label."
            )
        return indicators("y_true", truth)
    n_columns = np.shape(y_score)[1]
    if pos_label is None and (n_columns > 2 or labels is not None):
        return one_hot(truth, y_score, labels)
    found, names = labels_in(y_true=truth), list(getattr(y_score, "columns", []))
    classes = list(labels) if labels is not None else names if set(names) >= set(found) else found
    chosen = 1 if pos_label is None else pos_label
    if chosen not in classes or len(classes) != n_columns:
        raise ValueError(
            f"y_score has a column per class, and y_true holds {listed(found)}. Pass only the "
            "positive class's column, and name that class with pos_label."
        )
    raise ValueError(
        f"y_score has a column per class, read as {classes}. For {chosen!r} alone, pass "
        f"np.asarray(y_score)[:, {classes.index(chosen)}]. To average over the classes, pass "
        f"labels={classes} and no pos_label."
    )
