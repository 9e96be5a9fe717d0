"""The top of each query's ranked list, as tables, with ties averaged over their orders."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._checks.inputs import Array
from .._checks.undefined import Rate


class Top(NamedTuple):
    """The first k places of lists of one length: a row per list, and a column per place.

    Each place lies in a run of tied scores. Without ties, every run is one place long.
    """

    all_grades: Array  # of the whole list, in any order
    k: int
    found: Array  # the sum of the grades in this place's run
    size: Rate = 1  # the places in that run
    ahead: Rate = 0  # those of them that come before this one

    @property
    def ranks(self) -> Array:
        """1, 2, 3, …"""
        return np.arange(1.0, self.found.shape[1] + 1)

    @property
    def grades(self) -> Array:
        """The grade at each place. Among ties it is their mean: for 0/1, the chance of a hit."""
        return self.found / self.size

    @property
    def best_grades(self) -> Array:
        """The grade at each place, had the list been in the best order."""
        return np.sort(self.all_grades, axis=1)[:, ::-1][:, : self.k]

    @property
    def hits_so_far(self) -> Array:
        """The hits down to each place, given that this place is a hit."""
        chance = self.grades
        # A hit here counts in full, and leaves one fewer for the tied places ahead of it.
        others = (self.found - 1) / np.maximum(self.size - 1, 1)
        return chance.cumsum(axis=1) + (1 - chance) + self.ahead * (others - chance)

    @property
    def first_hit(self) -> Array:
        """1 at the place of the first hit and 0 elsewhere. Among ties, the chance of that."""
        hit = np.minimum(self.found / (self.size - self.ahead), 1)  # given none before it
        hit[:, 1:] *= np.cumprod(1 - hit[:, :-1], axis=1)
        return hit


def tops(
    grades: Array, scores: Array, lengths: Array, k: int | None
) -> Iterator[tuple[Array, Top]]:
    """For lists laid end to end: the queries of each length, and their top. Nothing is padded."""
    starts, by_length = lengths.cumsum() - lengths, np.argsort(lengths, kind="stable")
    for queries in np.split(by_length, np.flatnonzero(np.diff(lengths[by_length])) + 1):
        length = int(lengths[queries[0]])
        items = starts[queries, None] + np.arange(length)
        yield queries, _top(grades[items].astype(np.float64), scores[items], k or length)


def _top(grades: Array, scores: Array, k: int) -> Top:
    order = (
        np.argsort(scores, axis=1)[:, ::-1] + np.arange(0, scores.size, scores.shape[1])[:, None]
    )
    grades, scores = grades.take(order), scores.take(order)
    opens_run = np.ones(scores.shape, dtype=bool)
    opens_run[:, 1:] = scores[:, 1:] != scores[:, :-1]
    if opens_run[:, : k + 1].all():
        return Top(grades, k, grades[:, :k])
    starts = np.flatnonzero(opens_run)
    run = opens_run.cumsum().reshape(scores.shape)[:, :k] - 1
    found = np.add.reduceat(grades.ravel(), starts)[run]
    ahead = np.arange(run.shape[1]) - (starts % scores.shape[1])[run]
    return Top(grades, k, found, np.diff(starts, append=scores.size)[run], ahead)
