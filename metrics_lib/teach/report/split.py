"""Which rows choose the threshold, and which check it."""

from dataclasses import dataclass

import numpy as np

from ..._checks.inputs import Array


@dataclass(frozen=True, eq=False)
class Rows:
    """Labels, one model's scores and perhaps amounts, for some of the rows."""

    actual: Array
    scores: Array
    amount: Array | None = None

    def __len__(self) -> int:
        return len(self.actual)

    def where(self, keep: Array) -> "Rows":
        amount = None if self.amount is None else self.amount[keep]
        return Rows(self.actual[keep], self.scores[keep], amount)


@dataclass(frozen=True, eq=False)
class Split:
    """`check` marks the check rows; the others are the choosing rows."""

    check: Array
    description: str


def at_random(actual: Array, seed: int) -> Split:
    """Half of each class, so that neither part is starved of positives."""
    rng, check = np.random.default_rng(seed), np.empty(len(actual), dtype=bool)
    for members in (actual, ~actual):
        n = np.count_nonzero(members)
        check[members] = rng.permutation(np.repeat([False, True], [n // 2, n - n // 2]))
    return Split(check, f"The check rows are half of each class, drawn at random with seed {seed}.")


def by_time(time: Array) -> Split:
    """The later half, as nearly as can be without parting rows that share a time."""
    middle = np.partition(time, len(time) // 2)[len(time) // 2]
    check = min(time >= middle, time > middle, key=lambda later: abs(later.mean() - 0.5))
    if check.all() or not check.any():
        raise ValueError("Every row has the same time, so none is later. Leave the time out.")
    first = time[check].min()
    if time.dtype.kind == "M":
        first = np.datetime_as_string(first, unit="auto").replace("T", " ")
    return Split(check, f"The check rows are the later ones: those from time {first} on.")
