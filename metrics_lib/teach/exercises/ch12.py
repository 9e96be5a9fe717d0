"""Checkers for chapter 12, ranking."""

from collections.abc import Callable

import numpy as np

from ..._checks.inputs import Array
from ...ranking import (
    dcg_score,
    mean_average_precision,
    mean_reciprocal_rank,
    ndcg_score,
    precision_at_k,
)
from ..text import number
from .checker import BuildInput, Rule, WriteFunction


def _in_order(metric: Callable[..., float], ranked: Array, k: int | None = None) -> float:
    return metric([ranked], [-np.arange(len(ranked))], k=k)


def _hit_ranks(ranked: Array, k: int) -> Array:
    return np.flatnonzero(ranked[:k]) + 1


reciprocal_rank = WriteFunction(
    reference=lambda ranked, k: _in_order(mean_reciprocal_rank, ranked, k),
    cases=[
        {"ranked": np.array(row), "k": k}
        for row, k in (([0, 0, 1, 1], 4), ([1, 0, 1], 2), ([0, 0, 1], 2), ([0, 1, 0], 2))
    ],
    mistakes={
        "Python counts from 0, but ranks start at 1.": (
            lambda ranked, k: 1 / np.argmax(ranked) if ranked[:k].any() else 0
        ),
        "You ignored k. A hit below rank k scores 0.": (
            lambda ranked, k: _in_order(mean_reciprocal_rank, ranked)
        ),
        "With no hit in the top k, argmax gives 0, which looks like a hit at the top.": (
            lambda ranked, k: 1 / (np.argmax(ranked[:k]) + 1)
        ),
        "You added up every hit. Only the first one counts.": (
            lambda ranked, k: np.sum(1 / _hit_ranks(ranked, k))
        ),
        "That is the rank. Return 1 divided by it.": (
            lambda ranked, k: min(_hit_ranks(ranked, k), default=0)
        ),
        "That is P@k, which ignores the order within the top k.": (
            lambda ranked, k: _in_order(precision_at_k, ranked, k)
        ),
    },
    praise="The mean of that over the queries is MRR.",
)

ndcg = WriteFunction(
    reference=lambda grades, k: _in_order(ndcg_score, grades, k),
    cases=[
        {"grades": np.array(row), "k": k}
        for row, k in (([1, 0, 2, 3], 2), ([0, 3, 1], 3), ([2, 1, 0, 2, 3], 3))
    ],
    mistakes={
        "That is DCG. Divide by the DCG of the ideal order.": (
            lambda grades, k: _in_order(dcg_score, grades, k)
        ),
        "You sorted only the top k. The ideal list picks from all the items: sort, then cut.": (
            lambda grades, k: _in_order(ndcg_score, grades[:k])
        ),
        "You did not cut the ideal list at k.": lambda grades, k: (
            _in_order(dcg_score, grades, k) / dcg_score([grades], [grades])
        ),
        "You ignored k.": lambda grades, k: _in_order(ndcg_score, grades),
        "That is exponential gain. Here the gain is the grade itself.": (
            lambda grades, k: _in_order(ndcg_score, 2**grades - 1, k)
        ),
    },
    praise="Sorting before cutting is what makes a model pay for the items that it buried.",
)


def _rr(ranked: Array) -> float:
    return _in_order(mean_reciprocal_rank, ranked)


def _ap(ranked: Array) -> float:
    return _in_order(mean_average_precision, ranked)


_EARLY, _LATE = [1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1, 1, 1]

first_or_all = BuildInput(
    rules=[
        Rule(
            lambda a, b: sorted(a) == sorted(b) == _LATE,
            "Each list needs three 1s and five 0s.",
            ([1, 0], [0, 1]),
        ),
        Rule(
            lambda a, b: _rr(a) > _rr(b),
            "A needs the higher reciprocal rank, so its first hit must come before B's.",
            (_LATE, _EARLY),
        ),
        Rule(
            lambda a, b: _ap(b) > _ap(a),
            "B needs the higher AP. AP sees every hit, so bury A's other two.",
            (_EARLY, _LATE),
        ),
    ],
    describe=lambda a, b: (
        f"A has reciprocal rank {number(_rr(a))} and AP {number(_ap(a))}; "
        f"B has {number(_rr(b))} and {number(_ap(b))}."
    ),
    praise="A suits someone who wants one answer, and B someone who wants them all.",
)
