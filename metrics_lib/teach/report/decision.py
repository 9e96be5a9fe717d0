"""A threshold chosen on one part of the rows, and what it does on the other."""

import math
from dataclasses import dataclass

import numpy as np

from ..._checks.inputs import Array
from ...counting import binary_counts
from ...counts import Counts
from ...uncertainty.intervals import Interval, reach, wilson_interval
from .goals import Costs, Goal
from .split import Rows
from .thinning import shortest


@dataclass(frozen=True)
class Bill:
    """The cost per check row, and what that saves on each way of doing without a model."""

    cost: Interval
    savings: dict[str, Interval]


@dataclass(frozen=True)
class Decision:
    """All but `choosing` are measured on the check rows."""

    threshold: float
    choosing: Counts
    counts: Counts
    costs: Bill | None
    amount_caught: float | None  # as a share of the positives' total amount


def decide(rows: Rows, check: Array, goal: Goal) -> Decision:
    """A goal that is out of reach is a ValueError."""
    threshold = shortest(goal.choose(rows.where(~check)), rows.scores)
    choosing = binary_counts(rows.actual[~check], (rows.scores >= threshold)[~check])
    rows = rows.where(check)
    flagged, bill, caught = rows.scores >= threshold, None, None
    if isinstance(goal, Costs):
        cost = losses(rows, flagged, goal)
        savings = {
            name: mean_interval(losses(rows, np.full(len(rows), flag), goal) - cost)
            for name, flag in (("flagging nothing", False), ("flagging everything", True))
        }
        bill = Bill(mean_interval(cost, lowest=0), savings)
    if rows.amount is not None and (at_stake := rows.amount[rows.actual].sum()):
        caught = float(rows.amount[rows.actual & flagged].sum() / at_stake)
    return Decision(threshold, choosing, binary_counts(rows.actual, flagged), bill, caught)


def losses(rows: Rows, flagged: Array, goal: Costs) -> Array:
    """What each row costs."""
    alarm, miss = goal.prices(rows)
    return np.where(rows.actual, 1.0 * miss, 1.0 * alarm) * (flagged != rows.actual)


def mean_interval(values: Array, lowest: float = -math.inf) -> Interval:
    """The mean, give or take 1.96 standard errors."""
    mean, margin = float(values.mean()), reach(0.95) * float(values.std()) / len(values) ** 0.5
    return Interval(mean, max(mean - margin, lowest), mean + margin)


def rate(c: Counts, name: str, confidence: float = 0.95) -> Interval:
    """One of the rates of `Counts`, or the share "flagged", with Wilson's interval."""
    if name == "f1":  # F1 is 2J / (1 + J), where the Jaccard score J is a plain share
        j = rate(c, "jaccard", confidence)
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
    return wilson_interval(part, whole, confidence=confidence)
