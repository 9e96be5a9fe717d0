"""The random part of every bootstrap: which rows a resample holds, or how much each weighs."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .._checks.inputs import Array, whole_number
from .._checks.labels import as_units
from .._checks.undefined import warn
from .intervals import Interval, IntervalWarning, tail

Seed = int | np.random.Generator | None

MOST_WEIGHTS = 1000  # more would not change a standard error by as much as the luck of the draw
BATCH = 250  # resamples at a time, so that memory does not grow with their number


class Draws:
    """`n` resamples of the rows or, given `unit`, of whole units."""

    def __init__(
        self, n_rows: int, unit: ArrayLike | None, n_resamples: int, confidence: float, seed: Seed
    ) -> None:
        self.n_rows, self.units, self.missed = n_rows, as_units(unit), tail(confidence)
        self.n_units = n_rows if self.units is None else int(self.units.max()) + 1
        self.n, self.rng = whole_number("n_resamples", n_resamples, 1), np.random.default_rng(seed)

    def of(self, n_rows: int, unit: Array | None = None) -> "Draws":
        """The same settings, for other rows."""
        return Draws(n_rows, unit, self.n, 1 - 2 * self.missed, self.rng)

    def rows(self) -> Array:
        """The row numbers of one resample, drawn with replacement."""
        picked = self.rng.integers(self.n_units, size=self.n_units)
        if self.units is None:
            return picked
        times = np.bincount(picked, minlength=self.n_units)
        return np.repeat(np.arange(self.n_rows), times[self.units])

    def groups(self, most: int) -> Array:
        """Each row's unit. Past `most` units, they are dealt at random into that many groups."""
        group = self.rng.permutation(self.n_units) % most
        return group if self.units is None else group[self.units]

    def sharing(self, kind: Array) -> tuple[Array, Array]:
        """Which rows share a weight: each row's group, and how many weights that group adds up.

        Independent rows of one `kind` need only the sum of their weights.
        """
        if self.units is None:
            kinds, sizes = np.unique(kind, return_counts=True)
            if len(kinds) <= MOST_WEIGHTS:
                return np.searchsorted(kinds, kind), sizes
        return self.groups(MOST_WEIGHTS), np.ones(min(self.n_units, MOST_WEIGHTS))

    def weights(self, sizes: Array) -> Iterator[Array]:
        """Batches of weights: a row per group, and a column per resample.

        Where the textbook draws a row 0, 1, 2, … times, this gives it an exponential weight with
        mean 1, so that no row ever drops out. The sum of k such weights is a gamma(k).
        """
        for start in range(0, self.n, BATCH):
            shape = len(sizes), min(BATCH, self.n - start)
            if (sizes == 1).all():
                yield self.rng.standard_exponential(shape)
            else:
                yield self.rng.standard_gamma(sizes[:, None], shape)

    def totals(self, kinds: list[Array]) -> Iterator[list[Array]]:
        """Batches of the total weight of each kind of row, for each model's kinds."""
        group, sizes = self.sharing(np.ravel_multi_index(kinds, [k.max() + 1 for k in kinds]))
        tables = []
        for kind in kinds:
            rows = np.bincount(kind * len(sizes) + group, minlength=(kind.max() + 1) * len(sizes))
            tables.append(rows.reshape(-1, len(sizes)) / sizes)
        for weights in self.weights(sizes):
            yield [table @ weights for table in tables]

    def unit_size(self, rows: Array | slice = slice(None)) -> float:
        """How many of these rows the typical one of them has in its unit."""
        if self.units is None:
            return 1.0
        if not len(units := self.units[rows]):
            units = self.units
        return float(np.bincount(units)[units].mean())

    def end(self, values: Array, side: int) -> float:
        """The low (side −1) or high (side 1) end of the middle 95% of the values."""
        share = self.missed if side < 0 else 1 - self.missed
        return float(np.quantile(values, share, method="nearest"))  # no arithmetic on infinity

    def told(self, found: Interval) -> Interval:
        """The interval, with any doubt about the draws in its caution. A caution is warned too."""
        agree = found.high < math.inf and math.isclose(found.low, found.high, rel_tol=1e-13)
        outside = found.estimate < found.low or found.estimate > found.high
        doubts = {
            "The interval may be too narrow: the resamples all agree.": agree,
            "The interval may be too narrow: too few resamples.": self.n * self.missed < 1,
            "The estimate lies outside its interval: the metric is biased on resamples, or uses a "
            "column that is not resampled.": outside,
        }
        applying = [doubt for doubt, applies in doubts.items() if applies]
        found = replace(found, caution=" ".join([*applying, found.caution]).strip())
        if found.caution:
            warn(found.caution, IntervalWarning)
        return found
