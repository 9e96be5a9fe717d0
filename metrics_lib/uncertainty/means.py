"""The interval for a mean, which allows for a row more extreme than any that was seen."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .._checks.inputs import Array, aligned, as_array, as_numbers
from .draws import Draws, Seed
from .intervals import Interval

Bounds = tuple[float, float]

UNBOUNDED = -math.inf, math.inf
TOO_FEW = "There is no interval: it takes two independent rows."
FEW = 6  # this many values of one sign in a row is more than luck


def mean_interval(
    values: ArrayLike,
    *,
    unit: ArrayLike | None = None,
    bounds: Bounds | None = None,
    n_resamples: int = 2000,
    confidence: float = 0.95,
    seed: Seed = None,
) -> Interval:
    """The interval for the mean of losses, of passes (True or False), or of paired differences.

    Each resample gives the rows random weights, and adds one imagined row: a low one for the low
    end, and a high one for the high end. `bounds` is the least and the most that one row could be,
    and those are the imagined rows. Without it, they lie a little beyond the rows that were seen.
    If a few rows decide the mean, an end is infinite, and a warning and `.caution` say why.
    Rows that share a `unit`, such as a person, share a weight.

    Numbers that are never negative are taken to stop at 0. But fewer than six above 0 may be
    differences that have not gone the other way yet, so the low end allows for that. Pass
    booleans, or `bounds`, to say that they are not.

    >>> print(f"{mean_interval([True] * 50, seed=0):.2f}")
    1.00 (0.93 to 1.00)
    """
    aligned(values=values, unit=unit)
    x = as_numbers("values", values)
    draws = Draws(len(x), unit, n_resamples, confidence, seed)
    if bounds is not None:
        is_pair = np.shape(bounds) == (2,) and None not in bounds
        if not (is_pair and bounds[0] <= x.min() <= x.max() <= bounds[1]):
            span = f"values runs from {x.min():g} to {x.max():g}"
            raise ValueError(f"bounds is {bounds!r}, and {span}. Pass a pair of numbers around it.")
        return draws.told(of_mean(x, bounds, draws).within(*bounds))
    signed = x.min() < 0 or (np.count_nonzero(x) < FEW and as_array("values", values).dtype != bool)
    whole = ((x == 0) | (abs(x) == 1)).all()
    found = of_mean(x, (-1.0 * signed, 1.0) if whole else UNBOUNDED, draws)
    if math.isinf(found.high - found.low):
        found = replace(found, caution=f"{found.caution} If a row has limits, pass bounds=.")
    floor = 0.0 if x.min() >= 0 and (whole or not signed) else -math.inf
    return draws.told(found.within(floor, math.inf))


def of_mean(values: Array, bounds: Bounds, draws: Draws) -> Interval:
    """`mean_interval`, for values that have been checked already."""
    mean, size, k = float(values.mean()), draws.unit_size(), draws.n_units
    if k < 2:
        return Interval(mean, *bounds, TOO_FEW)
    group, sizes = draws.sharing(values)
    table = np.array([np.bincount(group, values - mean), np.bincount(group)]) / sizes
    excess, rows = np.hstack([table @ weights for weights in draws.weights(sizes)])
    if draws.units is not None:  # as the mean of a typical unit that would pull as hard
        values = mean + np.bincount(draws.units, values - mean) / size

    ends, reasons = [], []
    for side, bound in zip((-1, 1), bounds):
        known = math.isfinite(bound)
        extreme = bound if known else side * _beyond(side * values)
        if math.isinf(extreme):
            ends.append(extreme)
            reasons.append(
                f"The {'low' if side < 0 else 'high'} end is unknown: a few rows decide the "
                "result, so a row that this sample lacks could move it any distance."
            )
            continue
        weight = size * draws.rng.standard_gamma(1 if known else 0.5, draws.n)
        moved = (excess + weight * (extreme - mean)) / (rows + weight)
        if not known:  # as in Student's t, the spread is itself an estimate
            moved *= np.sqrt((k + 1) / draws.rng.chisquare(k - 1, draws.n))
        ends.append(mean + draws.end(moved, side))
    return Interval(mean, min(ends[0], mean), max(ends[1], mean), " ".join(reasons))


def _beyond(values: Array) -> float:
    """A value above all these, by as much as their tail suggests: infinity if it has no mean."""
    if 0 < np.count_nonzero(values) < min(FEW, len(values)):
        return abs(values).max()  # too few to show a tail, or even which side it is on
    centre = np.median(values)
    above = values[values > centre] - centre
    if len(large := above[above > above.max(initial=0) / 1e6]) >= 10:
        above = large  # the rest may be only rounding
    if not (k := min(len(above) // 3, math.isqrt(2 * len(above)))):
        return values.max()
    last, *top = np.partition(above, -k - 1)[-k - 1 :]
    heaviness = np.mean(np.log(top) - np.log(last))  # Hill's estimate: from 1 up, there is no mean
    few_decide = sum(sorted(top)[-3:]) > abs(values - centre).sum() / 4
    if few_decide and heaviness > 1 + 1.5 / math.sqrt(k):
        return math.inf
    return centre + max(top) * math.exp(1.5 * min(heaviness, 1) ** 2)
