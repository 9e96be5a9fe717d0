"""Fewer distinct scores, so that neither the page nor the resampling grows with the rows."""

from decimal import ROUND_FLOOR, Decimal

import numpy as np

from ..._checks.inputs import Array


def spaced(scores: Array, n: int) -> Array:
    """Up to `n` of the scores, evenly spaced by rank, with the lowest and the highest."""
    return np.unique(np.sort(scores)[np.linspace(0, len(scores) - 1, n).round().astype(int)])


def rounded_down(scores: Array, grid: Array) -> Array:
    """Each score moved down onto the grid. The counts at the grid's thresholds do not change."""
    grid = np.union1d(grid, [scores.min()])
    return grid[np.searchsorted(grid[1:], scores, side="right")]


def shortest(threshold: float, scores: Array) -> float:
    """A threshold that is short to write, and flags exactly the same of these scores."""
    below = scores.max(where=scores < threshold, initial=-np.inf)
    exact = Decimal(repr(float(threshold)))
    for digits in range(3, 17) if exact.is_finite() else ():
        short = float(exact.quantize(Decimal(1).scaleb(exact.adjusted() + 1 - digits), ROUND_FLOOR))
        if short > below:
            return short
    return float(threshold)
