"""How many times a resample draws each group of rows, without drawing the rows one by one.

The plain way is `rng.multinomial(n, sizes / n)`, where n is `sizes.sum()`. This gives the same
distribution several times faster, in three steps:

1. Give each group an independent Poisson count. That is a resample of random length.
2. Aim a little short of n rows, and drop the odd resample that overshoots.
3. Draw the few missing rows one by one.

Small Poisson counts are looked up in a table, whose chances are right to 1 in 65,536.
"""

import math
from collections.abc import Iterator

import numpy as np

from .._checks.inputs import Array

BATCH = 2**17  # counts drawn at a time: few enough to stay in the processor's cache
TICKETS = 2**16  # entries in the table of one group size
SMALL = 32  # larger groups get no table


def draw_groups(sizes: Array, n_resamples: int, rng: np.random.Generator) -> Iterator[Array]:
    """Batches of resamples: tables with a row per resample and a column per group."""
    n = int(sizes.sum())
    poisson = _Poisson(sizes, rate=max(0, 1 - 2.5 / math.sqrt(n)))
    group_of_row = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    while n_resamples:
        drawn = poisson.draw(min(n_resamples, max(1, BATCH // len(sizes)), 256), rng)
        short = n - drawn.sum(axis=1)
        if short.min() < 0:
            drawn, short = drawn[short >= 0], short[short >= 0]
        resamples = np.repeat(np.arange(len(drawn)), short)
        groups = group_of_row[rng.integers(n, size=len(resamples))]
        np.add.at(drawn.ravel(), resamples * len(sizes) + groups, 1)
        n_resamples -= len(drawn)
        if len(drawn):
            yield drawn


class _Poisson:
    """`rng.poisson(rate * sizes)`, by drawing a ticket and looking up the count written on it."""

    def __init__(self, sizes: Array, rate: float) -> None:
        self.table = np.concatenate([_tickets(rate * size) for size in range(SMALL + 1)])
        self.first_ticket = np.minimum(sizes, SMALL) * TICKETS
        self.large = np.flatnonzero(sizes > SMALL)
        self.large_means = rate * sizes[self.large]

    def draw(self, rows: int, rng: np.random.Generator) -> Array:
        groups = len(self.first_ticket)
        bits = rng.integers(2**64, size=(rows, groups // 4 + 1), dtype=np.uint64)  # 4 tickets each
        drawn = self.first_ticket + bits.view(np.uint16)[:, :groups]
        drawn[:] = self.table.take(drawn)
        drawn[:, self.large] = rng.poisson(self.large_means, (rows, len(self.large)))
        return drawn


def _tickets(mean: float) -> Array:
    """The counts 0, 1, 2, …, each on a share of the tickets equal to its Poisson chance."""
    chances = math.exp(-mean) * np.cumprod(np.append(1, mean / np.arange(1, 3 * SMALL)))
    tickets = np.diff(np.rint(chances.cumsum() * TICKETS).astype(int), prepend=0)
    return np.repeat(np.arange(len(chances), dtype=np.uint8), tickets)
