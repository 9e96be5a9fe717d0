"""Checkers for chapter 5, choosing a threshold."""

import numpy as np

from ... import threshold_for_cost, threshold_for_fbeta, threshold_for_recall
from ..._checks.inputs import Array
from ...curves import sweep
from .checker import BuildInput, Rule, WriteFunction

break_even = WriteFunction(
    reference=lambda alarm, miss: alarm / (alarm + miss),
    cases=[{"false_alarm": a, "miss": m} for a, m in ((1, 4), (30, 10), (5, 5))],
    mistakes={
        "The prices are swapped. A dearer miss must lower the threshold.": (
            lambda alarm, miss: miss / (alarm + miss)
        ),
        "That is the ratio of the prices, which can pass 1. Divide by their sum.": (
            lambda alarm, miss: alarm / miss
        ),
        "A half is right only when both mistakes cost the same.": lambda alarm, miss: 0.5,
    },
    praise="Only the ratio of the prices matters, and the prevalence is already in the score.",
)


def _first(y: Array, score: Array, passes: Array) -> float:
    return sweep(y, score).thresholds[passes.argmax()]


_ROWS = {
    "y_true": np.array([1, 0, 1, 0, 1, 1, 0]),
    "y_score": np.array([0.9, 0.8, 0.7, 0.5, 0.4, 0.2, 0.1]),
}

scan_for_recall = WriteFunction(
    reference=lambda y, score, target: (
        threshold_for_recall(y, score, target, confidence=None).threshold
    ),
    cases=[_ROWS | {"target": target} for target in (0.7, 0.5, 0.25, 1)],
    mistakes={
        "The lowest threshold always has enough recall, and flags everyone. Take the highest.": (
            lambda y, score, target: score.min()
        ),
        "A recall equal to the target is enough. Use >=.": (
            lambda y, score, target: max(t for t in score if sweep(y, score).at(t).recall > target)
        ),
        "You compared precision with the target. Look only at the positives.": (
            lambda y, score, target: _first(y, score, sweep(y, score).counts.precision >= target)
        ),
    },
    praise="That is the plain scan. It leaves no margin, so it often falls short on new rows.",
)


def _f1_choice(y: Array, score: Array) -> float:
    return threshold_for_fbeta(y, score, beta=1).threshold


def _bills(y: Array, score: Array) -> tuple[float, float]:
    points = threshold_for_fbeta(y, score, beta=1), threshold_for_cost(y, score, fp=1, fn=10)
    by_f1, cheapest = (point.counts.cost(fp=1, fn=10) for point in points)
    return by_f1, cheapest


_FALLING = [0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1]

costly_f1 = BuildInput(
    rules=[
        Rule(
            lambda y, s: len(y) == len(s) == 8,
            "Give eight labels and eight scores.",
            ([1, 0], [1, 0]),
        ),
        Rule(lambda y, s: set(y) == {0, 1}, "Use both 0s and 1s.", ([0] * 8, _FALLING)),
        Rule(
            lambda y, s: sweep(y, s).at(_f1_choice(y, s)).fn > 0,
            "F1's threshold misses nobody. Bury a positive under so many negatives that F1 quits.",
            ([1, 1, 0, 1, 0, 0, 0, 0], _FALLING),
        ),
        Rule(
            lambda y, s: _bills(y, s)[0] > 2 * _bills(y, s)[1],
            "Close. Make the buried positive cheaper to reach, with fewer negatives above it.",
            ([1, 0, 0, 0, 0, 0, 0, 1], _FALLING),
        ),
    ],
    describe=lambda y, s: "F1's threshold costs {:g}, and the cheapest {:g}.".format(*_bills(y, s)),
    praise="F1 never asked what a miss costs.",
)
