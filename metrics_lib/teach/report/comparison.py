"""The first model against the second, on the same rows."""

from dataclasses import dataclass

from ... import Interval, bootstrap_difference, precision_score, recall_score, roc_auc_score
from ..._checks.inputs import Array
from .decision import Decision, extra_cost
from .goals import Costs, Goal
from .scoring import Scores
from .split import Rows


@dataclass(frozen=True)
class Comparison:
    """The second model's own results, and each metric's difference: first minus second."""

    scores: Scores
    decision: Decision | None
    differences: dict[str, Interval]


def auc_difference(first: Rows, second: Rows, seed: int) -> Interval:
    return bootstrap_difference(roc_auc_score, first.actual, first.scores, second.scores, seed=seed)


def decision_differences(
    rows: Rows, first: Array, second: Array, goal: Goal, seed: int
) -> dict[str, Interval]:
    """`first` and `second` are the two models' flags on the check rows."""
    differences = {
        name: bootstrap_difference(metric, rows.actual, first, second, seed=seed)
        for name, metric in (("recall", recall_score), ("precision", precision_score))
    }
    if isinstance(goal, Costs):
        differences["cost"] = extra_cost(rows, first, second, goal, seed)
    return differences
