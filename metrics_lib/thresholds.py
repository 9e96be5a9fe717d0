"""Choosing a threshold: for F-beta, for the lowest cost, or to fill a queue."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, aligned, as_amounts, whole_number
from ._checks.labels import Label, scored_rows
from ._checks.undefined import Rate
from ._fast.ordering import steps
from .calibration import as_probabilities, forecast_rows
from .counting import tally
from .counts import Counts
from .curves import Sweep, sweep


@dataclass(frozen=True)
class OperatingPoint:
    """A threshold, and its counts on the rows that chose it. Flag when `score >= threshold`.

    A threshold of infinity flags nobody. Expect new rows to do a little worse than these counts.
    """

    threshold: float
    counts: Counts


def threshold_for_fbeta(
    y_true: ArrayLike, y_score: ArrayLike, *, beta: float, pos_label: Label = None
) -> OperatingPoint:
    """The threshold with the best F-beta on these rows; of equals, the highest."""
    swept = catches(*scored_rows(y_true, y_score, pos_label)[:2])
    best = _first_lowest(-swept.counts.fbeta(beta))
    return OperatingPoint(swept.thresholds.item(best), swept.counts[best])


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
    swept = sweep(actual, scores, sample_weight=stakes)
    per_alarm, per_miss = (1, 1) if per_row else (alarm[0], miss[0])  # stakes are money already
    nobody = per_miss * swept.counts.tp[-1]
    best = _first_lowest(np.append(nobody, swept.counts.cost(fp=per_alarm, fn=per_miss)))
    return _at(swept.thresholds.item(best - 1) if best else math.inf, actual, scores)


def threshold_for_capacity(
    y_true: ArrayLike, y_score: ArrayLike, *, n_flagged: int, pos_label: Label = None
) -> OperatingPoint:
    """The lowest threshold that flags at most `n_flagged` of these rows.

    Tied rows move together, so it may flag fewer, or nobody.
    """
    room = whole_number("n_flagged", n_flagged, 0)
    actual, scores, _ = scored_rows(y_true, y_score, pos_label)
    last_out = len(scores) - room - 1
    fit = scores[scores > np.partition(scores, last_out)[last_out]] if last_out >= 0 else scores
    return _at(fit.item(fit.argmin()) if len(fit) else math.inf, actual, scores)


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
    counts = sweep(*forecast_rows(y_true, y_proba, pos_label)).at(t)
    benefit = (counts.tp - counts.fp * t / (1 - t)) / counts.total
    return benefit if np.ndim(thresholds) else float(benefit[0])


def catches(actual: Array, scores: Array) -> Sweep:
    """The sweep at the positives' scores. Any other threshold only adds false alarms."""
    if not actual.any():
        raise ValueError("y_true has no positives. Pass rows that include some.")
    at = steps(actual, scores)
    counts = Counts(tp=at.tp, fp=at.fp, fn=at.tp[-1] - at.tp, tn=at.negatives - at.fp)
    return Sweep(at.thresholds, counts)


def _first_lowest(values: Array) -> int:
    """Where the lowest value first comes, with no tie decided by rounding."""
    lowest = values.min()
    return int(np.argmax(values <= lowest + 1e-12 * abs(lowest)))


def _at(threshold: float, actual: Array, scores: Array) -> OperatingPoint:
    return OperatingPoint(threshold, tally(actual, scores >= threshold))
