"""An estimate with its margin of error, and the Wilson interval for a share."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Real

from .._checks.undefined import explained
from .._fast.tails import beyond_luck
from ..counts import Counts


class IntervalWarning(UserWarning):
    """An interval or a test should not be taken at its word. The message says why."""


@dataclass(frozen=True)
class Interval:
    """An estimate, and the range of true values that the data leaves plausible.

    `caution` is empty, or says in words what the range cannot tell you. `n_undefined` counts
    the bootstrap resamples that were left out because the metric had no value on them.

    >>> f"{Interval(0.8, 0.49, 0.94):.0%}"
    '80% (49% to 94%)'
    """

    estimate: float
    low: float
    high: float
    caution: str = ""
    n_undefined: int = 0

    def __contains__(self, value: float) -> bool:
        return bool(self.low <= value <= self.high)

    def within(self, least: float, most: float) -> "Interval":
        """The same interval, cut off at the limits of what is possible."""
        return replace(self, low=float(max(self.low, least)), high=float(min(self.high, most)))

    def __format__(self, spec: str) -> str:
        estimate, low, high = (
            "undefined" if math.isnan(value) else format(value, spec or "z.3f")
            for value in (self.estimate, self.low, self.high)
        )
        return estimate if math.isnan(self.estimate) else f"{estimate} ({low} to {high})"

    def __str__(self) -> str:
        return format(self)


def tail(confidence: float) -> float:
    """The share of samples that an interval may miss on each side."""
    if not (isinstance(confidence, Real) and 0 < confidence < 1):
        raise ValueError(f"confidence is {confidence!r}. Pass a share between 0 and 1, like 0.95.")
    return (1 - float(confidence)) / 2


def reach(confidence: float) -> float:
    """How many standard deviations hold this share of a bell curve: 1.96 for 0.95."""
    from statistics import NormalDist

    return -NormalDist().inv_cdf(tail(confidence))


def wilson_interval(successes: int, n: int, *, confidence: float = 0.95) -> Interval:
    """The interval for a share, such as recall (TP of TP + FN) or precision (TP of TP + FP).

    It holds every true share p from which the observed share is at most z standard errors away,
    where the standard error is sqrt(p(1 − p) / n) and z is 1.96 for 95%. It stays inside [0, 1],
    and keeps a width at 0 or n successes. The n rows must be independent.

    >>> print(wilson_interval(8, 10))
    0.800 (0.490 to 0.943)
    """
    z = reach(confidence)
    for name, count in (("successes", successes), ("n", n)):
        if not (isinstance(count, Real) and float(count) >= 0 and float(count).is_integer()):
            raise ValueError(f"{name} is {count!r}. Pass a count: a whole number, 0 or more.")
    hits, misses = int(successes), int(n) - int(successes)
    if misses < 0:
        raise ValueError(f"successes is {successes}, more than n={n}. Pass the part first.")
    if n == 0:
        nan = explained(math.nan, "The share", "n is 0")
        return Interval(nan, nan, nan, "There is no interval: n is 0.")
    n = hits + misses
    centre = (hits + z**2 / 2) / (n + z**2)
    margin = z * math.sqrt(hits * misses / n + z**2 / 4) / (n + z**2)
    return Interval(hits / n, centre - margin if hits else 0.0, centre + margin if misses else 1.0)


@lru_cache(maxsize=4096)  # many small groups have the same counts
def exact_interval(successes: int, n: int, *, confidence: float = 0.95) -> Interval:
    """Clopper and Pearson's interval. At 99.9% on a few rows, Wilson's is too narrow."""

    def low(hits: int) -> float:
        """The highest true share, in millionths, that so many hits rule out."""
        risk, shares = tail(confidence), range(1, 10**6)
        return (
            bisect_left(shares, True, key=lambda k: not beyond_luck(hits, n - hits, k / 1e6, risk))
            / 1e6
        )

    return Interval(successes / n, low(successes), 1 - low(n - successes))


def rate_interval(
    c: Counts,
    name: str,
    confidence: float = 0.95,
    method: Callable[..., Interval] = wilson_interval,
) -> Interval:
    """The interval for one of the rates of `Counts`, or for the share "flagged"."""
    if name == "f1":  # F1 is 2J / (1 + J), where the Jaccard score J is a plain share
        j = rate_interval(c, "jaccard", confidence, method)
        return Interval(c.f1, 2 * j.low / (1 + j.low), 2 * j.high / (1 + j.high))
    part, whole = {
        "precision": (c.tp, c.flagged),
        "recall": (c.tp, c.positives),
        "fpr": (c.fp, c.fp + c.tn),
        "accuracy": (c.tp + c.tn, c.total),
        "jaccard": (c.tp, c.total - c.tn),
        "prevalence": (c.positives, c.total),
        "flagged": (c.flagged, c.total),
    }[name]
    if not whole:
        return Interval(math.nan, math.nan, math.nan)
    return method(part, whole, confidence=confidence)
