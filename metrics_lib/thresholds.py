"""Choosing a threshold: for a target, for F-beta, for the lowest cost, or to fill a queue."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, aligned, as_amounts
from ._checks.labels import Label, scored_rows
from ._checks.undefined import Rate
from .calibration import as_probabilities, forecast_rows
from .counting import tally
from .counts import Counts
from .curves import Sweep, sweep_rows


@dataclass(frozen=True)
class OperatingPoint:
    """A threshold, and its counts on the rows that chose it. Flag when `score >= threshold`.

    A threshold of infinity flags nobody. Expect new rows to do a little worse than these counts.
    """

    threshold: float
    counts: Counts


def threshold_for_recall(
    y_true: ArrayLike,
    y_score: ArrayLike,
    target: float,
    *,
    confidence: float | None = 0.95,
    pos_label: Label = None,
) -> OperatingPoint:
    """The highest threshold whose recall reaches `target` by more than luck can explain.

    At most `1 - confidence` of all samples yield a threshold that falls short on their population,
    if the rows are independent and the model never saw them. `confidence=None` is the plain scan,
    which trusts the sample. Too few positives for the promise is a ValueError.
    """
    return _for_target("recall", _by_recall, y_true, y_score, target, confidence, pos_label)


def threshold_for_precision(
    y_true: ArrayLike,
    y_score: ArrayLike,
    target: float,
    *,
    confidence: float | None = 0.95,
    pos_label: Label = None,
) -> OperatingPoint:
    """The threshold with most recall whose precision reaches `target` by more than luck explains.

    The promise is that of `threshold_for_recall`, here checked by simulation and not proved. It
    counts all samples, the refused ones too, and lapses if the prevalence changes.
    `confidence=None` is the plain scan. A target out of reach is a ValueError.
    """
    return _for_target("precision", _by_precision, y_true, y_score, target, confidence, pos_label)


def _luck(right: Rate, wrong: Rate, target: float) -> Rate:
    """The chance of a record at least this good, if the true rate were only just `target`."""
    from scipy.special import betainc

    return betainc(right, wrong + 1, target)


def _by_recall(counts: Counts, target: float, risk: float | None) -> int | None:
    def passes(i: int) -> bool:
        if risk is None:
            return counts.tp[i] / counts.tp[-1] >= target
        return _luck(counts.tp[i], counts.fn[i], target) <= risk

    first = bisect_left(range(len(counts.tp)), True, key=passes)  # recall only rises
    return first if first < len(counts.tp) else None


def _by_precision(counts: Counts, target: float, risk: float | None) -> int | None:
    if risk is None:
        return max(np.flatnonzero(counts.precision >= target)[-1:], default=None)
    tp, fp, n = counts.tp, counts.fp, len(counts.tp)
    # Among many thresholds, one may pass by luck. So the start must pass a stricter test, with the
    # risk shared among `tries`: about as many separate chances as a list this long gives luck.
    tries = 1 - math.log(risk) * math.log(max(1, tp[-1] * math.log(target) / math.log(risk)))
    starts = np.searchsorted(tp, tp[-1] ** np.linspace(0, 1, min(400, 5 * tp[-1])))
    starts = starts[_luck(tp[starts], fp[starts], target) <= risk / tries]
    if not len(starts):
        return None

    def next_in_doubt(i: int) -> int:
        """Skip the thresholds that would pass even if they brought no more catches."""
        return bisect_left(range(n), True, i + 1, key=lambda j: _luck(tp[i], fp[j], target) > risk)

    # Walk down from there, and stop at the first failure: luck gets no second chance.
    i = starts[-1]
    while i < n and _luck(tp[i], fp[i], target) <= risk:
        i = next_in_doubt(i)
    return i - 1


def _for_target(
    rate: str,
    choose: Callable[[Counts, float, float | None], int | None],
    y_true: ArrayLike,
    y_score: ArrayLike,
    target: float,
    confidence: float | None,
    pos_label: Label,
) -> OperatingPoint:
    if not (isinstance(target, Real) and 0 < target <= 1):
        raise ValueError(f"target is {target!r}. Pass a share above 0 and up to 1, such as 0.8.")
    if not (confidence is None or (isinstance(confidence, Real) and 0.5 <= confidence < 1)):
        raise ValueError(
            f"confidence is {confidence!r}. Pass a share from 0.5 to below 1, such as 0.95, "
            "or None for the plain scan."
        )
    swept, risk = _catches(y_true, y_score, pos_label), confidence and 1 - confidence
    counts = swept.counts
    if (chosen := choose(counts, target, risk)) is not None:
        return OperatingPoint(float(swept.thresholds[chosen]), counts[chosen])
    best = math.floor(1000 * getattr(counts, rate).max()) / 1000
    if risk is None:
        raise ValueError(
            f"No threshold reaches {rate} {target:g}. The best reachable is {best:.3f}. "
            "Lower the target."
        )
    grid = range(1, math.ceil(1000 * target))
    safe = bisect_left(grid, True, key=lambda k: choose(counts, k / 1000, risk) is None) / 1000
    raise ValueError(
        f"No threshold can promise {rate} {target:g} at {100 * (1 - risk):g}% confidence from "
        f"{counts.tp[-1]:,} positive(s). The best reachable is {safe:.3f}, or {best:.3f} with no "
        "promise (confidence=None). Lower the target, or label more rows."
    )


def _catches(y_true: ArrayLike, y_score: ArrayLike, pos_label: Label) -> Sweep:
    """The sweep at the positives' scores. Any other threshold only adds false alarms."""
    actual, scores, _ = scored_rows(y_true, y_score, pos_label)
    if not actual.any():
        raise ValueError("y_true has no positives. Pass rows that include some.")
    swept = sweep_rows(actual, scores)
    rises = np.flatnonzero(np.diff(swept.counts.tp, prepend=0))
    return Sweep(swept.thresholds[rises], swept.counts[rises])


def threshold_for_fbeta(
    y_true: ArrayLike, y_score: ArrayLike, *, beta: float, pos_label: Label = None
) -> OperatingPoint:
    """The threshold with the best F-beta on these rows; of equals, the highest."""
    swept = _catches(y_true, y_score, pos_label)
    best = _first_lowest(-swept.counts.fbeta(beta))
    return OperatingPoint(float(swept.thresholds[best]), swept.counts[best])


def threshold_for_cost(
    y_true: ArrayLike, y_score: ArrayLike, *, fp: ArrayLike, fn: ArrayLike, pos_label: Label = None
) -> OperatingPoint:
    """The threshold whose mistakes cost least on these rows; of equals, the highest.

    `fp` is the price of a false alarm and `fn` of a miss: each a number, or one per row. If it is
    cheapest to flag nobody, the threshold is infinity.
    """
    prices = {"fp": fp, "fn": fn}
    per_row = {name: price for name, price in prices.items() if np.ndim(price)}
    aligned(y_true=y_true, y_score=y_score, **per_row)
    actual, scores, _ = scored_rows(y_true, y_score, pos_label)
    alarm, miss = (as_amounts(k, v if k in per_row else np.ravel(v)) for k, v in prices.items())
    stakes = np.where(actual, miss, alarm) if per_row else None
    if stakes is not None and not stakes.any():
        return _at(math.inf, actual, scores)
    swept = sweep_rows(actual, scores, stakes)
    per_alarm, per_miss = (1, 1) if per_row else (alarm[0], miss[0])  # stakes are money already
    nobody = per_miss * swept.counts.tp[-1]
    best = _first_lowest(np.append(nobody, swept.counts.cost(fp=per_alarm, fn=per_miss)))
    return _at(swept.thresholds[best - 1] if best else math.inf, actual, scores)


def threshold_for_capacity(
    y_true: ArrayLike, y_score: ArrayLike, *, n_flagged: int, pos_label: Label = None
) -> OperatingPoint:
    """The lowest threshold that flags at most `n_flagged` of these rows.

    Tied rows move together, so it may flag fewer, or nobody.
    """
    if not (isinstance(n_flagged, Integral) and n_flagged >= 0):
        raise ValueError(f"n_flagged is {n_flagged!r}. Pass a whole number of rows, 0 or more.")
    actual, scores, _ = scored_rows(y_true, y_score, pos_label)
    last_out = len(scores) - int(n_flagged) - 1
    too_low = np.partition(scores, last_out)[last_out] if last_out >= 0 else -math.inf
    return _at(scores[scores > too_low].min(initial=math.inf), actual, scores)


def net_benefit(
    y_true: ArrayLike, y_proba: ArrayLike, thresholds: ArrayLike, *, pos_label: Label = None
) -> Rate:
    """(TP − FP × t / (1 − t)) / rows, at a threshold t or at each of several.

    Acting at probability t says that a false alarm costs t / (1 − t) of a catch, so this is the
    catches per row once the false alarms are paid for. Flagging nobody scores 0.
    """
    t = as_probabilities("thresholds", thresholds if np.ndim(thresholds) else np.ravel(thresholds))
    if t.max() == 1:
        raise ValueError("thresholds holds 1, where a false alarm costs infinity. Stay below 1.")
    counts = sweep_rows(*forecast_rows(y_true, y_proba, pos_label)).at(t)
    benefit = (counts.tp - counts.fp * t / (1 - t)) / counts.total
    return benefit if np.ndim(thresholds) else float(benefit[0])


def _first_lowest(values: Array) -> int:
    """Where the lowest value first comes, with no tie decided by rounding."""
    lowest = values.min()
    return int(np.argmax(values <= lowest + 1e-12 * abs(lowest)))


def _at(threshold: float, actual: Array, scores: Array) -> OperatingPoint:
    return OperatingPoint(float(threshold), tally(actual, scores >= threshold))
