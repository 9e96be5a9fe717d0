"""The few thresholds that the report's explorer offers, counted on the choosing rows."""

from dataclasses import dataclass

import numpy as np

from ..._checks.inputs import Array
from ...curves import Sweep, sweep
from .split import Rows
from .thinning import rounded_down, spaced

BINS = 25


@dataclass(frozen=True)
class TradeOff:
    """`swept` is exact at each of the `stops`, and at a histogram's edges between the `limits`."""

    stops: Array
    limits: tuple[float, float]
    swept: Sweep


def trade_off(rows: Rows, chosen: float) -> TradeOff | None:
    """None if the scores are all the same."""
    by_rank = spaced(rows.scores, 12)
    if len(by_rank) < 2:
        return None
    exact = np.union1d(spaced(rows.scores[rows.actual], 26), by_rank)
    stops = np.unique([float(f"{stop:.3g}") for stop in exact])
    stops = stops if 2 * len(stops) > len(exact) else exact  # scores that differ only far down
    stops = np.union1d(stops, [chosen] if np.isfinite(chosen) else [])
    limits = stops[0], stops[-1]
    grid = np.append(stops, np.linspace(*limits, BINS + 1).round(12))
    return TradeOff(stops, limits, sweep(rows.actual, rounded_down(rows.scores, grid)))
