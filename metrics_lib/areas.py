"""One number for a whole curve: ROC-AUC, average precision and the interpolated PR area."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, aligned, as_array, as_numbers, as_weights, one_of
from ._checks.labels import Label, column_of_class, indicators, positives, scored_rows
from ._checks.undefined import Rate, explained, mean_of_terms, ratio
from ._fast.blocks import BLOCK, blocks
from ._fast.ordering import highest_first, opens_run, sorted_classes
from .classification import AVERAGES
from .counts import CAUSES
from .curves import weighted_totals

ONE_CLASS = "y_true holds only one class"


class Steps(NamedTuple):
    """The part of a sweep that the areas need: the scores at which recall rises, highest first.

    The arrays may have a row per resample; the areas then come as arrays.
    """

    found: Array  # positives with exactly this score
    tied: Array  # negatives with exactly this score
    fp: Array  # negatives with this score or a higher one
    negatives: Rate  # all the negatives
    above: float = 0  # positives that outscore all these steps, if they are only part of a sweep

    @staticmethod
    def of(tp: Array, fp: Array, tp_before: float = 0, fp_before: float = 0) -> "Steps":
        """The steps between the running totals of a sweep."""
        found, tied = np.diff(tp, prepend=tp_before), np.diff(fp, prepend=fp_before)
        return Steps(found, tied, fp, fp[..., -1], tp_before)

    def roc_auc(self) -> Rate:
        """Of all pairs of a positive and a negative, the share in order. A tie counts half."""
        lost = _dot(self.found, self.fp) - _dot(self.found, self.tied) / 2
        return 1 - ratio(lost, 1.0 * self.found.sum(axis=-1) * self.negatives)

    def average_precision(self) -> Rate:
        """The mean, over the positives, of the precision at that positive's own score."""
        tp = self.found.cumsum(axis=-1)
        if self.above:
            tp += self.above
        precision = np.add(tp, self.fp, dtype=np.float64)
        precision += 1e-300  # where a resample flags nothing, it finds nothing: make that 0 × 0
        np.divide(tp, precision, out=precision)
        return ratio(_dot(self.found, precision), self.found.sum(axis=-1))

    def interpolated_area(self) -> Rate:
        """Like AP, but within a step the true and false positives arrive at a steady ratio."""
        rises = self.found > 0
        found, tied, fp = self.found[rises], self.tied[rises], self.fp[rises]
        tp_before = self.above + found.cumsum() - found
        before, added = tp_before + fp - tied, found + tied  # rows flagged
        purity = found / added
        # The integral of precision, (tp_before + purity × t) / (before + t), for t up to `added`.
        growth = np.log1p(np.divide(added, before, out=np.zeros(len(found)), where=before > 0))
        return ratio(_dot(purity, found + (tp_before - purity * before) * growth), found.sum())


Area = Callable[[Steps], Rate]


def _dot(a: Array, b: Array) -> Rate:
    return np.einsum("...i,...i", a, b)


def steps_among(positive: Array, negative: Array, above: int = 0) -> Steps:
    """Look up where each positive falls among the negatives. Both are sorted, lowest first."""
    (starts,) = opens_run(positive).nonzero()
    levels = positive[starts]
    found = np.concatenate([starts[1:], [len(positive)]]) - starts
    low, high = negative.searchsorted(levels[[0, -1]])  # a shorter list is quicker to search
    below, tied = low + negative[low:high].searchsorted(levels), np.zeros(len(levels), np.int64)
    if len(negative):
        (shared,) = (negative.take(below, mode="clip") == levels).nonzero()
        tied[shared] = negative.searchsorted(levels[shared], side="right") - below[shared]
    return Steps(found[::-1], tied[::-1], len(negative) - below[::-1], len(negative), above)


def _in_blocks(actual: Array, scores: Array, weights: Array | None) -> Iterator[Steps]:
    """The steps of rows that have been checked already, a block at a time."""
    if weights is None:
        positive, negative = sorted_classes(actual, scores)
        cuts = positive.searchsorted(positive[::BLOCK]).tolist()  # never inside a tie
        for start, end in pairwise(sorted({*cuts, len(positive)})):
            yield steps_among(positive[start:end], negative, len(positive) - end)
    else:
        tp, fp = weighted_totals(actual, scores, weights, with_thresholds=False)
        for b in blocks(len(tp)):
            before = (tp[b.start - 1], fp[b.start - 1]) if b.start else (0, 0)
            yield Steps.of(tp[b], fp[b], *before)._replace(negatives=fp[-1])


def _one_area(area: Area, actual: Array, scores: Array, weights: Array | None) -> Rate:
    """Each area is a mean over the positives, so it is the weighted mean of its blocks' areas."""
    total = n = 0
    for steps in _in_blocks(actual, scores, weights):
        if found := steps.found.sum():
            total, n = total + found * area(steps), n + found
    return min(max(ratio(total, n), 0.0), 1.0)  # sums of weights can round to just outside


def _area(
    area: Area,
    metric: str,
    cause: str,
    y_true: ArrayLike,
    y_score: ArrayLike,
    average: str | None,
    sample_weight: ArrayLike | None,
    labels: ArrayLike | None,
    pos_label: Label,
) -> Rate:
    one_of("average", average, AVERAGES)
    aligned(y_true=y_true, y_score=y_score, sample_weight=sample_weight)
    truth, weights = as_array("y_true", y_true, table=True), as_weights(sample_weight)
    scores = as_numbers("y_score", y_score, table=True)
    if scores.ndim == 1:
        if labels is not None:
            raise ValueError("labels names columns of scores, and there is one. Use pos_label.")
        (actual,) = positives(pos_label, y_true=truth)
        return explained(_one_area(area, actual, scores, weights), metric, cause)

    two_classes = truth.ndim == 1 and scores.shape[1] == 2 and labels is None
    if pos_label is not None or average == "binary" or two_classes:
        raise ValueError(
            "y_score has a column per class. Pass only the positive class's, as in y_score[:, 1]; "
            "to average over two classes, name them with labels=."
        )
    n_columns = scores.shape[1]
    if truth.ndim == 1:
        actual = column_of_class(truth, y_score, labels)[:, None] == np.arange(n_columns)
    elif truth.shape == scores.shape and labels is None:
        actual = indicators("y_true", truth)
    else:
        raise ValueError("y_true is a table. Pass a y_score of the same shape, and no labels.")
    if average == "micro":
        pooled = None if weights is None else np.repeat(weights, n_columns)
        return explained(_one_area(area, actual.ravel(), scores.ravel(), pooled), metric, cause)
    if average == "samples":
        terms, unit = area(_steps_by_row(actual, scores)), "rows"
    else:
        columns = zip(np.ascontiguousarray(actual.T), np.ascontiguousarray(scores.T))
        terms, unit = np.array([_one_area(area, a, s, weights) for a, s in columns]), "classes"
        if average is None:
            return explained(terms, metric, cause)
        support = actual.sum(axis=0) if weights is None else weights @ actual
        weights = support if average == "weighted" else None
    has_data = ~np.isnan(terms)  # only the truth can leave an area undefined
    return mean_of_terms(terms, has_data, metric=metric, unit=unit, cause=cause, weights=weights)


def _steps_by_row(actual: Array, scores: Array) -> Steps:
    """Steps for each row of a table. A run of tied scores is booked at its last place."""
    order, is_new = highest_first(scores)
    actual, ends_run = actual.take(order), np.roll(is_new, -1, axis=1)
    tp, fp = (np.maximum.accumulate(a.cumsum(axis=1) * ends_run, axis=1) for a in (actual, ~actual))
    return Steps.of(tp, fp)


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
    """
    one_of("multi_class", multi_class, ("ovr",))
    options = average, sample_weight, labels, pos_label
    return _area(Steps.roc_auc, "ROC-AUC", ONE_CLASS, y_true, y_score, *options)


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
) -> Rate:
    """The sum of each gain in recall times the precision at which it was gained.

    A constant score gets the prevalence, so compare AP with that, and never across data sets.
    Several columns of scores are treated as in `roc_auc_score`.
    """
    options = average, sample_weight, labels, pos_label
    return _area(Steps.average_precision, "AP", CAUSES["recall"], y_true, y_score, *options)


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
    rows = scored_rows(y_true, y_score, pos_label, sample_weight)
    return explained(_one_area(Steps.interpolated_area, *rows), "The PR area", CAUSES["recall"])
