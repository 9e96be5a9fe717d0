"""A threshold chosen on one part of the rows, and what it does on the other."""

from dataclasses import dataclass

import numpy as np

from ... import Counts, Interval, binary_counts, mean_interval
from ..._checks.inputs import Array
from ...uncertainty.intervals import rate_interval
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


def decide(rows: Rows, check: Array, goal: Goal, seed: int = 0) -> Decision:
    """A goal that is out of reach is a ValueError."""
    threshold = shortest(goal.choose(rows.where(~check)), rows.scores)
    choosing = binary_counts(rows.actual[~check], (rows.scores >= threshold)[~check])
    rows = rows.where(check)
    flagged, bill, caught = rows.scores >= threshold, None, None
    if isinstance(goal, Costs):
        savings = {
            name: extra_cost(rows, np.asarray(flag), flagged, goal, seed)
            for name, flag in (("flagging nothing", False), ("flagging everything", True))
        }
        stakes = _stakes(rows, goal)
        cost = stakes * (flagged != rows.actual)
        bill = Bill(mean_interval(cost, bounds=(0, stakes.max()), seed=seed), savings)
    if rows.amount is not None and (at_stake := rows.amount[rows.actual].sum()):
        caught = float(rows.amount[rows.actual & flagged].sum() / at_stake)
    return Decision(threshold, choosing, binary_counts(rows.actual, flagged), bill, caught)


def extra_cost(rows: Rows, first: Array, second: Array, goal: Costs, seed: int) -> Interval:
    """How much more the first flags cost per row than the second. `first` may be one for all."""
    stakes = _stakes(rows, goal)
    extra = stakes * (first != rows.actual) - stakes * (second != rows.actual)
    # A model could be right or wrong on any row. A baseline is wrong on one class and no other.
    could_lose = stakes.max(where=first.ndim > 0 or first != rows.actual, initial=0)
    could_win = stakes.max(where=first.ndim > 0 or first == rows.actual, initial=0)
    return mean_interval(extra, bounds=(-could_win, could_lose), seed=seed)


def _stakes(rows: Rows, goal: Costs) -> Array:
    """What a mistake on each row would cost."""
    alarm, miss = goal.prices(rows)
    return np.where(rows.actual, 1.0 * miss, 1.0 * alarm)


def rate(counts: Counts, name: str, confidence: float = 0.95) -> Interval:
    """The interval that the report gives for a rate of a decision's counts."""
    return rate_interval(counts, name, confidence)
