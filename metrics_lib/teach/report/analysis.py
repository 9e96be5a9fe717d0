"""Every number in a report. Nothing here keeps the rows themselves."""

import warnings
from dataclasses import dataclass

import numpy as np

from ..._checks.inputs import Array
from ..._checks.undefined import UndefinedMetricWarning
from ...counts import Counts
from ...reader import Predictions
from ...uncertainty.intervals import IntervalWarning
from .comparison import Comparison, auc_difference, decision_differences
from .decision import Decision, decide
from .goals import Costs, Goal
from .groups import MIN_CLASS, Groups, count_groups
from .scoring import Scores, judge_scores
from .split import Rows, Split, at_random, by_time
from .tradeoff import TradeOff, trade_off


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """`choosing` and `checking` count each part's classes. `refusal` says why no `decision`."""

    source: str
    columns: dict[str, str]
    pos_label: str
    notes: list[str]
    goal: Goal
    seed: int
    split: Split
    choosing: Counts
    checking: Counts
    scores: Scores
    decision: Decision | None
    refusal: str
    groups: Groups | None
    comparison: Comparison | None
    trade_off: TradeOff | None


def analyse(data: Predictions, goal: Goal, seed: int, probabilities: bool) -> Analysis:
    if data.y_true.all() or not data.y_true.any():
        raise ValueError(f"{data.columns['label']!r} holds only one class. A report needs both.")
    if isinstance(goal, Costs) and goal.needs_amount and data.amount is None:
        raise ValueError(
            "The costs depend on an amount. Say which column holds it, or give fixed costs only."
        )
    with warnings.catch_warnings():  # the report says these things itself, where they apply
        warnings.simplefilter("ignore", IntervalWarning)
        warnings.simplefilter("ignore", UndefinedMetricWarning)
        return _analyse(data, goal, seed, probabilities)


def _analyse(data: Predictions, goal: Goal, seed: int, probabilities: bool) -> Analysis:
    rows = Rows(data.y_true, data.y_score, data.amount)
    split = at_random(rows.actual, seed) if data.time is None else by_time(data.time)
    check = split.check
    choosing, checking = _classes(rows.actual[~check]), _classes(rows.actual[check])
    enough = min(smaller_class(choosing), smaller_class(checking)) >= MIN_CLASS

    def decide_or_refuse(model: Rows, scores: Scores) -> tuple[Decision | None, str]:
        if not enough or scores.auc.high < 0.5:
            return None, ""
        try:
            return decide(model, check, goal, seed), ""
        except ValueError as error:  # the report has no confidence= to point at
            return None, str(error).replace(" (confidence=None)", "")

    scores = judge_scores(rows, seed, probabilities)
    decision, refusal = decide_or_refuse(rows, scores)
    threshold = decision.threshold if decision else np.inf
    flagged, groups, comparison = (rows.scores >= threshold)[check], None, None
    if data.group_codes is not None:
        groups = count_groups(
            rows.actual[check], flagged, data.group_codes[check], data.group_names
        )
    if data.second_score is not None:
        rival = Rows(rows.actual, data.second_score, rows.amount)
        its_scores = judge_scores(rival, seed, probabilities)
        its_decision, _ = decide_or_refuse(rival, its_scores)
        differences = {"auc": auc_difference(rows, rival, seed)}
        if decision and its_decision:
            its_flags = (rival.scores >= its_decision.threshold)[check]
            differences |= decision_differences(rows.where(check), flagged, its_flags, goal, seed)
        comparison = Comparison(its_scores, its_decision, differences)
    return Analysis(
        source=data.source,
        columns=data.columns,
        pos_label=data.pos_label,
        notes=list(data.notes),
        goal=goal,
        seed=seed,
        split=split,
        choosing=choosing,
        checking=checking,
        scores=scores,
        decision=decision,
        refusal=refusal,
        groups=groups,
        comparison=comparison,
        trade_off=trade_off(rows.where(~check), threshold) if enough else None,
    )


def _classes(actual: Array) -> Counts:
    """The counts of flagging nothing."""
    positives = int(np.count_nonzero(actual))
    return Counts(tp=0, fp=0, fn=positives, tn=len(actual) - positives)


def smaller_class(counts: Counts) -> int:
    return min(counts.positives, counts.total - counts.positives)
