"""Shortcuts for the bootstrap of our own two-class metrics.

Rows that a metric cannot tell apart form a group. A resample is then just how many times each
group was drawn, and nothing has to be copied or sorted again.
"""

from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter, methodcaller
from typing import Any

import numpy as np

from .. import agreement, classification
from .._checks.inputs import Array, as_numbers
from .._checks.labels import positive_rows
from .._fast.draws import draw_groups
from .._fast.ordering import highest_first, sorted_classes
from ..areas import Area, Steps, average_precision_score, roc_auc_score, steps_among
from ..classification import Formula, fbeta_score
from ..counts import Counts

Metric = Callable[..., Any]

AREAS: dict[Metric, Area] = {
    roc_auc_score: Steps.roc_auc,
    average_precision_score: Steps.average_precision,
}
RATES: dict[Metric, Formula] = {
    agreement.accuracy_score: attrgetter("accuracy"),
    agreement.balanced_accuracy_score: attrgetter("balanced_accuracy"),
    classification.f1_score: attrgetter("f1"),
    classification.jaccard_score: attrgetter("jaccard"),
    agreement.matthews_corrcoef: attrgetter("mcc"),
    classification.precision_score: attrgetter("precision"),
    classification.recall_score: attrgetter("recall"),
}


def formula_of(metric: Metric) -> Formula | None:
    """The metric as a function of the four counts, if it is one of ours."""
    if isinstance(metric, partial) and (metric.func, *metric.keywords) == (fbeta_score, "beta"):
        return methodcaller("fbeta", metric.keywords["beta"])
    return RATES.get(metric)


def shortcut(
    metric: Metric,
    actual: Array,
    truth: Array,
    models: list[Array],
    n_resamples: int,
    rng: np.random.Generator,
) -> Iterator[Array] | None:
    """Batches of resampled values with a row per model, or None if this metric has no shortcut."""
    if any(model.ndim > 1 for model in models):
        return None
    if metric in AREAS:
        scores = [as_numbers("y_score", model) for model in models]
        return _resampled_areas(AREAS[metric], actual, scores, n_resamples, rng)
    formula = formula_of(metric)
    if formula and all(positive_rows(np.append(truth, model)) is not None for model in models):
        return _resampled_counts(formula, actual, [m == 1 for m in models], n_resamples, rng)
    return None


def _resampled_counts(
    formula: Formula, actual: Array, models: list[Array], n_resamples: int, rng: np.random.Generator
) -> Iterator[Array]:
    """A two-class rate. The groups are the 4 cells of the matrix, or the 8 of two models."""
    cell = actual.astype(np.uint8)
    for flagged in models:
        cell = 2 * cell + flagged
    sizes = np.bincount(cell, minlength=2 ** (1 + len(models)))
    drawn = rng.multinomial(len(actual), sizes / len(actual), n_resamples).T
    if len(models) == 1:
        matrices = [drawn]
    else:  # truth × A × B: add up over the other model's answer
        matrices = [drawn.reshape(2, 2, 2, -1).sum(other).reshape(4, -1) for other in (2, 1)]
    yield np.array([formula(Counts(tp=tp, fp=fp, fn=fn, tn=tn)) for tn, fp, fn, tp in matrices])


class Ranking:
    """One model's rows in groups: the positives by score, then the runs of negatives between.

    Ranked + + − − − + − −, the rows make AUC's groups: positives [2, 1], then negatives [0, 3, 2].
    The empty first run of negatives stands for those above the top of the list.
    """

    def __init__(self, area: Area, actual: Array, scores: Array) -> None:
        found, tied, fp, negatives, _ = steps_among(*sorted_classes(actual, scores))
        if area is Steps.roc_auc:  # to AUC, positives with no negative among them are alike too
            starts = np.flatnonzero(np.diff(2 * fp - tied, prepend=-1))
            found, tied, fp = np.add.reduceat(found, starts), tied[starts], fp[starts]
        ends = np.unique(np.concatenate([[0, negatives], fp - tied, fp]))
        self.area, self.sizes = area, np.append(found, np.diff(ends, prepend=0))
        # For each group of positives: the last run of negatives level with it, and above it.
        self.run_level = np.searchsorted(ends, fp)
        self.run_above = np.searchsorted(ends, fp - tied) if tied.any() else None

    def groups(self, actual: Array, scores: Array) -> Array:
        """The group of each row."""
        order = highest_first(scores)[0]
        order = np.append(order[actual[order]], order[~actual[order]])
        groups = np.empty_like(order)
        groups[order] = np.repeat(np.arange(len(self.sizes)), self.sizes)
        return groups

    def areas(self, drawn: Array) -> Array:
        """The area of each resample, given how often it drew each group."""
        n = len(self.run_level)  # the groups of positives come first
        found, running = drawn[:, :n], drawn[:, n:].cumsum(axis=1)
        fp = running.take(self.run_level, axis=1)
        if self.run_above is None:
            tied = np.zeros((1, 1), int)  # no ties: one 0 stands for them all
        else:
            tied = fp - running.take(self.run_above, axis=1)
        return self.area(Steps(found, tied, fp, running[:, -1]))


def _resampled_areas(
    area: Area,
    actual: Array,
    models: list[Array],
    n_resamples: int,
    rng: np.random.Generator,
) -> Iterator[Array]:
    """AUC or AP. For two models, rows are alike only if they share a group under both."""
    rankings = [Ranking(area, actual, scores) for scores in models]
    if len(models) == 1:
        for drawn in draw_groups(rankings[0].sizes, n_resamples, rng):
            yield rankings[0].areas(drawn)[None]
        return
    (a, b), width = rankings, len(rankings[1].sizes)
    pairs = a.groups(actual, models[0]) * width + b.groups(actual, models[1])
    pairs, sizes = np.unique(pairs, return_counts=True)
    homes = np.divmod(pairs, width)
    del pairs
    for drawn in draw_groups(sizes, n_resamples, rng):
        yield np.array([r.areas(_gather(drawn, h, len(r.sizes))) for r, h in zip(rankings, homes)])


def _gather(drawn: Array, homes: Array, n_groups: int) -> Array:
    """Add up the draws of the shared groups into one model's groups, their `homes`."""
    totals = np.zeros((len(drawn), n_groups), dtype=np.int64)
    for total, counts in zip(totals, drawn):
        np.add.at(total, homes, counts)
    return totals
