"""The first model against the second, on the same rows."""

import math
from dataclasses import dataclass

from ..._checks.inputs import Array
from ...classification import precision_score, recall_score
from ...uncertainty.bootstrap import bootstrap_difference
from ...uncertainty.delong import delong_test
from ...uncertainty.intervals import Interval, reach
from .decision import Decision, losses, mean_interval
from .goals import Costs, Goal
from .scoring import Scores
from .split import Rows


@dataclass(frozen=True)
class Comparison:
    """The second model's own results, and each metric's difference: first minus second."""

    scores: Scores
    decision: Decision | None
    differences: dict[str, Interval]


def auc_difference(first: Rows, second: Rows) -> Interval:
    test = delong_test(first.actual, first.scores, second.scores)
    if not test.z:  # a difference of exactly 0 does not reveal its standard error
        return Interval(0.0, math.nan, math.nan, test.caution)
    margin = reach(0.95) * test.difference / test.z
    low, high = test.difference - margin, test.difference + margin
    return Interval(test.difference, max(low, -1), min(high, 1), test.caution)


def decision_differences(
    rows: Rows, first: Array, second: Array, goal: Goal, seed: int
) -> dict[str, Interval]:
    """`first` and `second` are the two models' flags on the check rows."""
    differences = {
        name: bootstrap_difference(metric, rows.actual, first, second, seed=seed)
        for name, metric in (("recall", recall_score), ("precision", precision_score))
    }
    if isinstance(goal, Costs):
        differences["cost"] = mean_interval(losses(rows, first, goal) - losses(rows, second, goal))
    return differences
