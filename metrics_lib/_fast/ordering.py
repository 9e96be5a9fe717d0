"""Putting scores in order, which is where most metrics of scores spend their time."""

from typing import Any, NamedTuple

import numpy as np

from .._checks.inputs import Array


def highest_first(scores: Array) -> tuple[Array, Array]:
    """`order = np.argsort(-scores)`, and `scores[order]`.

    On millions of rows, NumPy sorts values much faster than positions. A float's bits, read as a
    whole number, grow with its size, so each position is written over the last bits of its score
    and sorted along with it. The rare scores that this blurs are sorted again.

    >>> highest_first(np.array([0.2, 0.9, -1.0]))
    (array([1, 0, 2]), array([ 0.9,  0.2, -1. ]))
    """
    keys = np.subtract(0.0, scores.astype(np.float64, copy=False)).view(np.int64)
    np.bitwise_xor(keys, 2**63 - 1, out=keys, where=keys < 0)  # negative floats run backwards
    bits = len(scores).bit_length()
    keys &= -1 << bits
    keys |= np.arange(len(scores))
    keys.sort()
    order = (keys & ((1 << bits) - 1)).astype(np.intp, copy=False)
    ranked = scores.take(order)
    if (ranked[1:] > ranked[:-1]).any():
        keys >>= bits
        same = keys[1:] == keys[:-1]
        (blurred,) = (np.append(same, False) | np.append(False, same)).nonzero()
        again = blurred[ranked[blurred].argsort()[::-1]]
        order[blurred], ranked[blurred] = order[again], ranked[again]
    return order, ranked


def ends_of_runs(ranked: Array) -> Any:
    """An index that picks the last of each run of tied values in a sorted column."""
    is_last = ranked[1:] != ranked[:-1]
    return slice(None) if is_last.all() else np.append(is_last, True).nonzero()[0]


def running_totals(
    actual: Array, scores: Array, weights: Array | None
) -> tuple[Array, Array, Array]:
    """Each distinct score from the highest down, and the positives and negatives that reach it."""
    if weights is None:  # no row need be followed, so the scores can be sorted by themselves
        ranked, positive = np.sort(scores), np.sort(scores.compress(actual))
        tp = np.bincount(ranked.searchsorted(positive, side="right") - 1, minlength=len(ranked))
        ranked, tp = ranked[::-1], tp[::-1].cumsum()
        fp = np.arange(1, len(ranked) + 1) - tp
    else:
        if weights.ndim == 1 and not weights.all():  # a row that does not count brings no threshold
            actual, scores, weights = (column[weights > 0] for column in (actual, scores, weights))
        order, ranked = highest_first(scores)
        fp = weights.take(order, axis=0)
        tp = (fp.T * actual.take(order)).T
        fp -= tp
        tp, fp = tp.cumsum(axis=0, out=tp), fp.cumsum(axis=0, out=fp)
    last = ends_of_runs(ranked)  # tied rows are flagged together
    return ranked[last], tp[last], fp[last]


class Steps(NamedTuple):
    """The part of a sweep that holds every positive's score, highest first."""

    thresholds: Array
    found: Array  # positives with exactly this score
    tied: Array  # negatives with exactly this score
    tp: Array  # positives with this score or a higher one
    fp: Array  # negatives with this score or a higher one
    negatives: Any  # all the negatives


def steps(actual: Array, scores: Array, weights: Array | None = None) -> Steps:
    """Without weights, sort each class by itself and look the positives up among the negatives."""
    if weights is not None:
        levels, tp, fp = running_totals(actual, scores, weights)
        found, tied = (np.diff(each, axis=0, prepend=0) for each in (tp, fp))
        return Steps(levels, found, tied, tp, fp, fp[-1])
    positive, negative = scores.compress(actual), scores.compress(~actual)
    positive.sort()
    negative.sort()
    last = ends_of_runs(positive[::-1])
    levels, tp = positive[::-1][last], np.arange(1, len(positive) + 1)[last]
    below, tied = negative.searchsorted(levels[::-1])[::-1], np.zeros_like(tp)
    if n := len(negative):  # ties are usually few, so only they are looked up again
        (shared,) = (negative.take(below, mode="clip") == levels).nonzero()
        tied[shared] = negative.searchsorted(levels[shared], side="right") - below[shared]
    return Steps(levels, np.diff(tp, prepend=0), tied, tp, n - below, n)
