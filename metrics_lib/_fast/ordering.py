"""Putting scores in order, which is where most metrics of scores spend their time."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .._checks.inputs import Array


def highest_first(scores: Array) -> tuple[Array, Array]:
    """The order of the rows from the highest score to the lowest, and the scores in that order."""
    order = scores.argsort()[::-1]
    return order, scores.take(order)


def ends_of_runs(ranked: Array) -> Array:
    """Where each run of tied values in a sorted column ends."""
    return np.flatnonzero(np.append(ranked[1:] != ranked[:-1], len(ranked) > 0))


class Steps(NamedTuple):
    """The part of a sweep at which recall rises: the positives' distinct scores, highest first."""

    thresholds: Array
    found: Array  # positives with exactly this score
    tied: Array  # negatives with exactly this score
    tp: Array  # positives with this score or a higher one
    fp: Array  # negatives with this score or a higher one
    negatives: Any  # all the negatives


def steps(actual: Array, scores: Array, weights: Array | None = None) -> Steps:
    """Sort each class by itself, and look up where each positive falls among the negatives."""
    positive, top_positives = _sorted_class(actual, scores, weights)
    negative, top_negatives = _sorted_class(~actual, scores, weights)
    last = ends_of_runs(positive[::-1])
    levels, tp = positive[::-1][last], top_positives(last + 1)
    n = len(negative)
    reached = n - negative.searchsorted(levels[::-1])[::-1]
    fp = top_negatives(reached)
    tied = np.zeros_like(fp)
    if n:  # ties are usually few, so only they are looked up again
        (shared,) = (negative.take(n - reached, mode="clip") == levels).nonzero()
        above = n - negative.searchsorted(levels[shared], side="right")
        tied[shared] = fp[shared] - top_negatives(above)
    return Steps(levels, np.diff(tp, axis=0, prepend=0), tied, tp, fp, top_negatives(n))


def _sorted_class(rows: Array, scores: Array, weights: Array | None) -> tuple[Array, Callable]:
    """Some rows' scores, lowest first, and a function that gives the weight of the highest k."""
    scores = scores.compress(rows)
    if weights is None:
        scores.sort()
        return scores, lambda k: k
    order, ranked = highest_first(scores)
    running = np.zeros((len(order) + 1, *weights.shape[1:]))
    weights.compress(rows, axis=0).take(order, axis=0).cumsum(axis=0, out=running[1:])
    return ranked[::-1].copy(), running.__getitem__
