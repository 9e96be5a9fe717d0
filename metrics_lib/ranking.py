"""How good the top of a ranked list is, as a mean over queries.

`y_true` and `y_score` have a row per query, and rows may differ in length. An item is relevant if
its grade is above 0. `k` is how far down each list to look; None means all the way. Tied scores
give the exact mean over their possible orders. A query with nothing relevant is left out, with a
warning, by every metric except DCG.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, aligned, as_amounts, as_array, as_floats, as_numbers, as_weights
from ._checks.undefined import Rate, mean_of_terms, ratio
from ._fast.blocks import blocks
from ._fast.ordering import highest_first


class _Top(NamedTuple):
    """The first k places of lists of one length, a row per list.

    Each place lies in a run of tied scores. Without ties, every run is one place long.
    """

    grades: Array  # of the whole list, in any order
    k: int
    found: Array  # the sum of the grades in this place's run
    size: Rate = 1  # the places in that run
    ahead: Rate = 0  # those of them that come before this one

    @staticmethod
    def of(grades: Array, scores: Array, k: int) -> "_Top":
        order, is_new = highest_first(scores)
        if is_new.all() or is_new[:, : k + 1].all():
            return _Top(grades, k, grades.take(order[:, :k]))
        starts = np.flatnonzero(is_new)
        run = is_new.cumsum().reshape(scores.shape)[:, :k] - 1
        found = np.add.reduceat(grades.take(order.ravel()), starts)[run]
        ahead = np.arange(run.shape[1]) - (starts % scores.shape[1])[run]
        return _Top(grades, k, found, np.diff(starts, append=scores.size)[run], ahead)

    @property
    def ranks(self) -> Array:
        return np.arange(1.0, self.found.shape[1] + 1)

    @property
    def expected(self) -> Array:
        """The mean grade at each place. For grades of 0 and 1, the chance of a hit there."""
        return self.found / self.size if np.ndim(self.size) else self.found

    def dcg(self) -> Array:
        return self.expected @ (1 / np.log2(self.ranks + 1))

    def ndcg(self) -> Array:
        ideal = _Top(self.grades, self.k, np.sort(self.grades, axis=1)[:, ::-1][:, : self.k])
        return ratio(self.dcg(), ideal.dcg())

    def precision(self) -> Array:
        return _sums(self.expected) / self.k

    def recall(self) -> Array:
        return ratio(_sums(self.expected), _sums(self.grades))

    def average_precision(self) -> Array:
        chance = self.expected
        hits = chance.cumsum(axis=1)  # down to each place, given that this place is a hit
        if np.ndim(self.size):
            # A hit here counts in full, and leaves one fewer for the tied places ahead of it.
            others = (self.found - 1) / np.maximum(self.size - 1, 1)
            hits += 1 - chance + self.ahead * (others - chance)
        return ratio((chance * hits) @ (1 / self.ranks), _sums(self.grades))

    def first_hit(self) -> Array:
        """The chance that the first hit is at each place."""
        hit = np.minimum(self.found / (self.size - self.ahead), 1)  # given none before it
        hit[:, 1:] *= np.cumprod(1 - hit[:, :-1], axis=1)
        return hit

    def reciprocal_rank(self) -> Array:
        return self.first_hit() @ (1 / self.ranks)

    def hit(self) -> Array:
        return np.minimum(_sums(self.first_hit()), 1)


def _sums(table: Array) -> Array:
    return table @ np.ones(table.shape[1])  # for short rows, several times quicker than `sum`


def _as_grades(name: str, values: ArrayLike, *, table: bool = False) -> Array:
    array = as_array(name, values, table=table)
    whole = array.dtype.kind in "biu" and array.min() >= 0
    return array if whole else as_amounts(name, array, table=table)


def _end_to_end(name: str, rows: Any, checked: Callable[..., Array]) -> tuple[Array, Array]:
    """The values of all the queries in one column, and the length of each query."""
    if len(getattr(rows, "shape", ())) == 2:
        return checked(name, rows, table=True).ravel(), np.full(rows.shape[0], rows.shape[1])
    if not all(hasattr(row, "__len__") for row in rows):
        raise ValueError(f"{name} needs a list of items per query. For one query, pass [{name}].")
    rows = [as_floats(f"{name}[{query}]", row) for query, row in enumerate(rows)]
    try:
        return checked(name, np.concatenate(rows)), np.array([len(row) for row in rows])
    except ValueError as error:
        for query, row in enumerate(rows):  # again, to name the query at fault
            checked(f"{name}[{query}]", row)
        raise error


def _tables(lengths: Array, *columns: Array) -> Iterator[tuple[Array, ...]]:
    """Some queries of one length, and their rows of each column as a table. Nothing is padded."""
    starts, by_length = lengths.cumsum() - lengths, np.argsort(lengths, kind="stable")
    for group in np.split(by_length, np.flatnonzero(np.diff(lengths[by_length])) + 1):
        length = lengths[group[0]]
        for queries in (group[b] for b in blocks(len(group), width=length)):
            if queries[-1] - queries[0] == len(queries) - 1:  # neighbours need no copy
                items: Any = slice(starts[queries[0]], starts[queries[-1]] + length)
            else:
                items = starts[queries, None] + np.arange(length)
            yield queries, *(column[items].reshape(-1, length) for column in columns)


def _mean(
    term: Callable[[_Top], Array],
    metric: str,
    y_true: ArrayLike,
    y_score: ArrayLike,
    k: int | None,
    sample_weight: ArrayLike | None = None,
) -> float:
    if k is not None and (isinstance(k, bool) or not isinstance(k, int | np.integer) or k < 1):
        raise ValueError(f"k={k!r} is not a depth. Pass a whole number, at least 1, or None.")
    aligned(y_true=y_true, y_score=y_score, sample_weight=sample_weight)
    grades, lengths = _end_to_end("y_true", y_true, _as_grades)
    scores, scored = _end_to_end("y_score", y_score, as_numbers)
    if (lengths != scored).any():
        q = np.argmax(lengths != scored)
        sizes = f"y_true[{q}] has {lengths[q]} items and y_score[{q}] has {scored[q]}"
        raise ValueError(f"{sizes}. Pass one score per item.")
    if term not in (_Top.dcg, _Top.ndcg):  # the others ask only whether an item is relevant
        if grades.dtype.kind == "f" and (grades != np.floor(grades)).any():
            raise ValueError("y_true holds fractions, like scores. Pass 0/1 or whole grades.")
        grades = grades > 0
    terms = np.empty(len(lengths))
    for queries, graded, table in _tables(lengths, grades, scores):
        graded = graded.astype(np.float64, copy=False)
        terms[queries] = term(_Top.of(graded, table, int(k or table.shape[1])))
        if term is not _Top.dcg:
            terms[queries[_sums(graded) == 0]] = np.nan
    cause, weights = "nothing is relevant", as_weights(sample_weight)
    has_data = ~np.isnan(terms)
    return mean_of_terms(
        terms, has_data, metric=metric, unit="queries", cause=cause, weights=weights
    )


def precision_at_k(y_true: ArrayLike, y_score: ArrayLike, *, k: int | None = None) -> float:
    """P@k: the hits in the top k, divided by k, even if the list is shorter than k."""
    return _mean(_Top.precision, "P@k", y_true, y_score, k)


def recall_at_k(y_true: ArrayLike, y_score: ArrayLike, *, k: int | None = None) -> float:
    """R@k: the hits in the top k, divided by all the relevant items in the query's row."""
    return _mean(_Top.recall, "R@k", y_true, y_score, k)


def hit_rate(y_true: ArrayLike, y_score: ArrayLike, *, k: int | None = None) -> float:
    """The share of queries with at least one hit in the top k. Without k it is always 1."""
    return _mean(_Top.hit, "Hit rate", y_true, y_score, k)


def mean_reciprocal_rank(y_true: ArrayLike, y_score: ArrayLike, *, k: int | None = None) -> float:
    """MRR: the mean of 1 / (rank of the first hit), with 0 for no hit in the top k.

    1 / MRR is the harmonic mean of those ranks, not their ordinary mean.
    """
    return _mean(_Top.reciprocal_rank, "MRR", y_true, y_score, k)


def mean_average_precision(y_true: ArrayLike, y_score: ArrayLike, *, k: int | None = None) -> float:
    """MAP: the mean of AP, the sum of the precisions at the hits divided by all relevant items.

    A relevant item below rank k adds 0, so AP cannot reach 1 with more than k of them. With tied
    scores this differs from `average_precision_score`, which takes a tie as one step.
    """
    return _mean(_Top.average_precision, "MAP", y_true, y_score, k)


def dcg_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    k: int | None = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """DCG: the sum of grade / log2(rank + 1) over the top k. A weight applies to a whole query."""
    return _mean(_Top.dcg, "DCG", y_true, y_score, k, sample_weight)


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
    return _mean(_Top.ndcg, "NDCG", y_true, y_score, k, sample_weight)
