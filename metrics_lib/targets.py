"""Choosing a threshold that will meet a target for recall or precision on new rows."""

import math
from bisect import bisect_left
from collections.abc import Callable
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, aligned
from ._checks.labels import Label, as_units, scored_rows
from ._fast.tails import beyond_luck
from .counts import Counts
from .thresholds import OperatingPoint, catches

# Whether so many right and wrong calls show that the target is met, at this share of the risk.
Test = Callable[..., bool]


def threshold_for_recall(
    y_true: ArrayLike,
    y_score: ArrayLike,
    target: float,
    *,
    confidence: float | None = 0.95,
    pos_label: Label = None,
    unit: ArrayLike | None = None,
) -> OperatingPoint:
    """The highest threshold whose recall reaches `target` by more than luck can explain.

    At most `1 - confidence` of all samples yield a threshold that falls short on their population,
    if the model never saw the rows. They must be independent, unless `unit` says whose each is.
    `confidence=None` is the plain scan, which trusts the sample. Too few positives is a ValueError.
    """

    def highest(c: Counts, passes: Test, *_: float) -> int | None:
        first = bisect_left(range(len(c.tp)), True, key=lambda i: passes(c.tp[i], c.fn[i]))
        return first if first < len(c.tp) else None  # recall only rises, so bisect can find it

    return _for_target("recall", highest, y_true, y_score, target, confidence, pos_label, unit)


def threshold_for_precision(
    y_true: ArrayLike,
    y_score: ArrayLike,
    target: float,
    *,
    confidence: float | None = 0.95,
    pos_label: Label = None,
    unit: ArrayLike | None = None,
) -> OperatingPoint:
    """The threshold with most recall whose precision reaches `target` by more than luck explains.

    The promise is that of `threshold_for_recall`, here checked by simulation and not proved. It
    counts all samples, the refused ones too, and lapses if the prevalence changes.
    `confidence=None` is the plain scan. A target out of reach is a ValueError.
    """

    def lowest(c: Counts, passes: Test, target: float, risk: float) -> int | None:
        start = _safe_start(c, passes, target, risk)
        return None if start is None else _last_before_a_failure(c, passes, start)

    return _for_target("precision", lowest, y_true, y_score, target, confidence, pos_label, unit)


def _safe_start(c: Counts, passes: Test, target: float, risk: float) -> int | None:
    """The lowest threshold that passes a stricter test, since among many one may pass by luck."""
    positives = c.tp[-1]
    length = positives * math.log(target) / math.log(risk)  # in the shortest runs that could pass
    tries = 1 - math.log(risk) * math.log(max(1, length))  # about how many chances that gives luck
    starts = np.unique(
        np.searchsorted(c.tp, positives ** np.linspace(0, 1, min(400, 5 * positives)))
    )
    starts = starts[c.tp[starts] > target * (c.tp[starts] + c.fp[starts])]
    return next((i for i in starts[::-1] if passes(c.tp[i], c.fp[i], 1 / tries)), None)


def _last_before_a_failure(c: Counts, passes: Test, i: int) -> int:
    """Walk down from threshold i, and stop at the first failure: luck gets no second chance."""
    while i < len(c.tp) and passes(c.tp[i], c.fp[i]):
        # Skip the thresholds that would pass even if they brought no more catches.
        i = bisect_left(c.fp, True, i + 1, key=lambda fp: not passes(c.tp[i], fp))
    return i - 1


def _for_target(
    rate: str,
    search: Callable[[Counts, Test, float, float], int | None],
    y_true: ArrayLike,
    y_score: ArrayLike,
    target: float,
    confidence: float | None,
    pos_label: Label,
    unit: ArrayLike | None,
) -> OperatingPoint:
    """Check the input and run the search. If it fails, find the best target that would not."""
    if not (isinstance(target, Real) and 0 < target <= 1):
        raise ValueError(f"target is {target!r}. Pass a share above 0 and up to 1, such as 0.8.")
    if not (confidence is None or (isinstance(confidence, Real) and 0.5 <= confidence < 1)):
        raise ValueError(
            f"confidence is {confidence!r}. Pass a share from 0.5 to below 1, such as 0.95, "
            "or None for the plain scan."
        )
    aligned(y_true=y_true, y_score=y_score, unit=unit)
    (actual, scores, _), units = scored_rows(y_true, y_score, pos_label), as_units(unit)
    swept = catches(actual, scores)
    counts, seen = swept.counts, getattr(swept.counts, rate)

    def choose(target: float) -> int | None:
        if not len(enough := np.flatnonzero(seen >= target)):
            return None
        plain = enough[0 if rate == "recall" else -1]
        if confidence is None:
            return plain
        risk, alike = 1 - confidence, 1.0
        if units is not None:
            flagged = scores >= swept.thresholds[plain]
            alike = _design_effect(
                units[actual & flagged], units[actual if rate == "recall" else flagged]
            )

        def passes(right: int, wrong: int, share: float = 1) -> bool:
            return beyond_luck(right / alike, wrong / alike, target, share * risk)

        return search(counts, passes, target, risk)

    if (chosen := choose(target)) is not None:
        return OperatingPoint(swept.thresholds.item(chosen), counts[chosen])
    best = math.floor(1000 * seen.max()) / 1000
    if confidence is None:
        raise ValueError(
            f"No threshold reaches {rate} {target:g}. The best reachable is {best:.3f}. "
            "Lower the target."
        )
    grid, more = range(1, math.ceil(1000 * target)), "rows" if unit is None else "units"
    safe = bisect_left(grid, True, key=lambda k: choose(k / 1000) is None) / 1000
    raise ValueError(
        f"No threshold can promise {rate} {target:g} at {100 * confidence:g}% confidence from "
        f"{counts.tp[-1]:,} positive(s). The best reachable is {safe:.3f}, or {best:.3f} with no "
        f"promise (confidence=None). Lower the target, or label more {more}."
    )


def _design_effect(right: Array, counted: Array) -> float:
    """How many rows it takes to learn as much of a share as one independent row would tell.

    The arguments name the unit of each row in the share's numerator, and in its denominator. One
    unit that is wholly wrong is added, since a small sample can easily lack those.
    """
    sizes = np.bincount(counted).astype(float)
    if (k := np.count_nonzero(sizes)) < 2:
        return math.inf
    hits = np.append(np.bincount(right, minlength=len(sizes)), 0)
    sizes = np.append(sizes, sizes @ sizes / sizes.sum())
    share = hits.sum() / sizes.sum()
    effect = np.sum((hits - share * sizes) ** 2) / (sizes.sum() * share * (1 - share))
    # Lucky samples understate it, and so do samples of few units.
    return 1 + 1.2 * (k / (k - 1)) ** 2 * max(0, effect - 1)
