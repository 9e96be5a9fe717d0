"""How good the top of a ranked list is, as a mean over queries.

`y_true` and `y_score` have a row per query, and rows may differ in length. An item is relevant if
its grade is above 0. `k` is how far down each list to look; None means all the way. Tied scores
give the exact mean over their possible orders. A query with nothing relevant is left out, with a
warning, by every metric except DCG.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import (
    Array,
    aligned,
    as_amounts,
    as_exact,
    as_scores,
    as_weights,
    whole_number,
)
from ._checks.undefined import mean_of_terms, ratio
from ._fast.lists import Top, tops


def precision_at_k(y_true: ArrayLike, y_score: ArrayLike, *, k: int | None = None) -> float:
    """P@k: the hits in the top k, divided by k, even if the list is shorter than k."""
    return _over_queries(lambda top: top.grades.sum(axis=1) / top.k, "P@k", y_true, y_score, k)


def recall_at_k(y_true: ArrayLike, y_score: ArrayLike, *, k: int | None = None) -> float:
    """R@k: the hits in the top k, divided by all the relevant items in the query's row."""

    def recall(top: Top) -> Array:
        return ratio(top.grades.sum(axis=1), top.all_grades.sum(axis=1))

    return _over_queries(recall, "R@k", y_true, y_score, k)


def hit_rate(y_true: ArrayLike, y_score: ArrayLike, *, k: int | None = None) -> float:
    """The share of queries with at least one hit in the top k. Without k it is always 1."""

    def has_hit(top: Top) -> Array:
        return np.minimum(top.first_hit.sum(axis=1), 1)

    return _over_queries(has_hit, "Hit rate", y_true, y_score, k)


def mean_reciprocal_rank(y_true: ArrayLike, y_score: ArrayLike, *, k: int | None = None) -> float:
    """MRR: the mean of 1 / (rank of the first hit), with 0 for no hit in the top k.

    1 / MRR is the harmonic mean of those ranks, not their ordinary mean.
    """

    def reciprocal_rank(top: Top) -> Array:
        return (top.first_hit / top.ranks).sum(axis=1)  # first_hit is 1 there, and 0 elsewhere

    return _over_queries(reciprocal_rank, "MRR", y_true, y_score, k)


def mean_average_precision(y_true: ArrayLike, y_score: ArrayLike, *, k: int | None = None) -> float:
    """MAP: the mean of AP, the sum of the precisions at the hits divided by all relevant items.

    A relevant item below rank k adds 0, so AP cannot reach 1 with more than k of them. With tied
    scores this differs from `average_precision_score`, which takes a tie as one step.
    """

    def ap(top: Top) -> Array:
        precision = top.hits_so_far / top.ranks
        return ratio((top.grades * precision).sum(axis=1), top.all_grades.sum(axis=1))

    return _over_queries(ap, "MAP", y_true, y_score, k)


def dcg_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    k: int | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """DCG: the sum of grade / log2(rank + 1) over the top k. A weight applies to a whole query."""

    def dcg(top: Top) -> Array:
        return top.grades @ (1 / np.log2(top.ranks + 1))

    return _over_queries(dcg, "DCG", y_true, y_score, k, sample_weight)


def ndcg_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    k: int | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """NDCG: each query's DCG divided by the DCG of its best possible order.

    The gain is the grade; for exponential gain, pass 2**grades - 1. A random order can score
    high, so compare with that of a constant score.
    """

    def ndcg(top: Top) -> Array:
        discount = 1 / np.log2(top.ranks + 1)
        return np.minimum(ratio(top.grades @ discount, top.best_grades @ discount), 1)

    return _over_queries(ndcg, "NDCG", y_true, y_score, k, sample_weight)


def _over_queries(
    term: Callable[[Top], Array],
    metric: str,
    y_true: ArrayLike,
    y_score: ArrayLike,
    k: int | None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """Check the input, and take the mean of each query's term."""
    k = None if k is None else whole_number("k", k, 1)
    aligned(y_true=y_true, y_score=y_score, sample_weight=sample_weight)
    grades, lengths = _end_to_end("y_true", y_true, as_amounts)
    scores, scored = _end_to_end("y_score", y_score, as_scores)
    if (lengths != scored).any():
        q = np.argmax(lengths != scored)
        sizes = f"y_true[{q}] has {lengths[q]} items and y_score[{q}] has {scored[q]}"
        raise ValueError(f"{sizes}. Pass one score per item.")
    if "DCG" not in metric:  # the others ask only whether an item is relevant
        if (grades != np.floor(grades)).any():
            raise ValueError("y_true holds fractions, like scores. Pass 0/1 or whole grades.")
        grades = grades > 0
    terms = np.empty(len(lengths))
    for queries, top in tops(grades, scores, lengths, k):
        terms[queries] = np.where(top.all_grades.any(axis=1) | (metric == "DCG"), term(top), np.nan)
    weights = as_weights(sample_weight)
    return mean_of_terms(terms, weights, metric, "nothing is relevant", of="queries")


def _end_to_end(name: str, rows: Any, checked: Callable[..., Array]) -> tuple[Array, Array]:
    """The values of all the queries in one column, and the length of each query."""
    if len(getattr(rows, "shape", ())) == 2:
        return checked(name, rows, table=True).ravel(), np.full(rows.shape[0], rows.shape[1])
    if not all(hasattr(row, "__len__") for row in rows):
        raise ValueError(f"{name} needs a list per query. For one query, pass [y_true], [y_score].")
    rows = [as_exact(f"{name}[{query}]", row) for query, row in enumerate(rows)]
    exact = None if all(row.dtype.kind == "f" for row in rows) else object
    try:
        return checked(name, np.concatenate(rows, dtype=exact)), np.array([*map(len, rows)])
    except ValueError as error:
        for query, row in enumerate(rows):  # again, to name the query at fault
            checked(f"{name}[{query}]", row)
        raise error
