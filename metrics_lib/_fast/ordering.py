"""Putting scores in order, which is where most metrics of scores spend their time.

NumPy sorts values three times as fast as `np.argsort` sorts positions. So whatever must travel
with a score, its class or its position, is written into the score's own 64 bits. A float's first
bit is its sign, and the other 63, read as a whole number, grow with its size. The class takes the
sign's bit. A position takes the last few, and the rare scores that this blurs are sorted again.
"""

import numpy as np

from .._checks.inputs import Array
from .blocks import blocks


def sorted_classes(actual: Array, scores: Array) -> tuple[Array, Array]:
    """The positives' scores and the negatives' scores, each from lowest to highest."""
    if np.count_nonzero(actual) < len(actual) // 20:  # indexing is quick for long stretches
        positive, negative = scores[actual], scores[~actual]
    else:
        positive, negative = (
            np.concatenate([scores[b].compress(chosen[b]) for b in blocks(len(scores))])
            for chosen in (actual, ~actual)
        )
    positive.sort()
    negative.sort()
    return positive, negative


def ranked_rows(actual: Array, scores: Array) -> tuple[Array, Array]:
    """The rows from the highest score to the lowest: 1 for a positive or 0, and the score.

    >>> ranked_rows(np.array([False, True, False]), np.array([0.2, 0.9, -1.0]))
    (array([1, 0, 0]), array([ 0.9,  0.2, -1. ]))
    """
    keys = scores.view(np.uint64) << 1  # this drops the sign, and frees a bit for the class
    keys |= actual
    below_zero, rest = sorted_classes(scores < 0, keys)
    np.concatenate([rest[::-1], below_zero], out=keys)
    n_rest = len(rest)
    del below_zero, rest  # so that their memory is used again
    ranked = (keys >> 1).view(np.float64)
    ranked[n_rest:] *= -1
    keys &= 1
    return keys.view(np.int64), ranked


def highest_first(scores: Array) -> tuple[Array, Array]:
    """Where `take` finds the scores, highest first, and which places then open a run of ties.

    A table is ranked row by row.

    >>> highest_first(np.array([0.2, 0.9, 0.2, -1.0]))
    (array([1, 0, 2, 3]), array([ True,  True, False,  True]))
    """
    keys = np.add(scores, 0.0, order="C").view(np.int64)  # a copy, in which −0.0 is 0.0
    if keys.min() < 0:  # negative floats run backwards, so turn them round
        keys ^= (keys >> 63) & (2**63 - 1)
    np.invert(keys, out=keys)  # highest first
    last_bits = (1 << scores.size.bit_length()) - 1  # each position is written over these
    order = np.arange(scores.size).reshape(scores.shape)
    keys &= ~last_bits
    keys |= order
    keys.sort()
    np.bitwise_and(keys, last_bits, out=order)
    keys -= order
    is_new = opens_run(keys)
    if not is_new.all():
        _part_near_ties(scores, order.ravel(), is_new.ravel())
    return order, is_new


def _part_near_ties(scores: Array, order: Array, is_new: Array) -> None:
    """Scores that differ only in their last bits have passed for ties. Put that right, in place."""
    (in_run,) = (~is_new | np.append(~is_new[1:], False)).nonzero()
    rows, opens = order[in_run], is_new[in_run]
    values = scores.take(rows)
    if (opens_run(values) & ~opens).any():
        mended = np.lexsort((-values, opens.cumsum()))
        order[in_run], is_new[in_run] = rows[mended], opens | opens_run(values[mended])


def opens_run(ranked: Array) -> Array:
    """Which places of a sorted column, or of each sorted row, open a run of tied values."""
    flat, is_new = ranked.ravel(), np.empty(ranked.shape, dtype=bool)
    np.not_equal(flat[1:], flat[:-1], out=is_new.ravel()[1:])
    is_new[..., :1] = True
    return is_new
