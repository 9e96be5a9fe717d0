"""Checkers for chapter 17, your own model."""

from functools import cache
from numbers import Real

import numpy as np

from ... import datasets
from ...uncertainty.intervals import Interval
from ..report import MinPrecision, MinRecall
from ..report.decision import rate
from ..report.goals import Goal
from .checker import BuildInput, Rule, WriteFunction

room = WriteFunction(
    reference=lambda flags, per, n_rows: flags * n_rows // per,
    cases=[
        {"flags": 40, "per": 2000, "n_rows": 5000},
        {"flags": 50, "per": 1000, "n_rows": 4939},
        {"flags": 3, "per": 10_000, "n_rows": 900},
    ],
    mistakes={
        "That is the room in `per` rows. Scale it to the rows that you have.": (
            lambda flags, per, n_rows: flags
        ),
        "That is the share of the rows. Multiply it by the rows that you have.": (
            lambda flags, per, n_rows: flags / per
        ),
        "Nobody can review part of a row. Round down.": (
            lambda flags, per, n_rows: flags * n_rows / per
        ),
        "You rounded down too early. Multiply first, then divide.": (
            lambda flags, per, n_rows: n_rows // per * flags
        ),
        "Rounding to the nearest can overfill the queue. Round down.": (
            lambda flags, per, n_rows: round(flags * n_rows / per)
        ),
    },
    praise="A count belongs to one batch. A share carries over to any other.",
)

later_rows = WriteFunction(
    reference=lambda day: day >= np.sort(day)[len(day) // 2],
    cases=[
        {"day": np.array(days)}
        for days in ([1, 2, 3, 3, 4, 5], [9, 1, 30, 2, 8, 3], [5, 1, 2, 2, 4])
    ],
    mistakes={
        "You cut by position. The rows need not be in order of time.": (
            lambda day: np.arange(len(day)) >= len(day) // 2
        ),
        "You cut the sorted rows in half, which parts rows of the same day.": (
            lambda day: day.argsort(kind="stable").argsort() >= len(day) // 2
        ),
        "You marked the earlier rows. The check must lie in the future.": (
            lambda day: day < np.sort(day)[len(day) // 2]
        ),
        "The middle day itself belongs with the check rows. Use >=.": (
            lambda day: day > np.sort(day)[len(day) // 2]
        ),
        "You cut at the mean day, which one late row can drag far. Use the middle one.": (
            lambda day: day >= day.mean()
        ),
    },
    praise="Rows of one day tend to be alike, so parting them would flatter the check.",
)

verdict = WriteFunction(
    reference=lambda low, high, target: (
        "met" if low >= target else "missed" if high < target else "not settled"
    ),
    cases=[
        {"low": low, "high": high, "target": 0.8}
        for low, high in ((0.76, 0.9), (0.82, 0.9), (0.6, 0.75), (0.7, 0.84), (0.8, 0.88))
    ],
    mistakes={
        "You judged by the middle of the interval. Its ends say what luck could do.": (
            lambda low, high, target: "met" if (low + high) / 2 >= target else "missed"
        ),
        "An interval that only reaches the target does not show that the goal is met.": (
            lambda low, high, target: "met" if high >= target else "missed"
        ),
        "Failing to show that a goal is met does not show that it is missed.": (
            lambda low, high, target: "met" if low >= target else "missed"
        ),
        "The goal says at least, so a low end equal to the target meets it.": (
            lambda low, high, target: (
                "met" if low > target else "missed" if high < target else "not settled"
            )
        ),
    },
    praise='"Not settled" is a real answer: it says to label more rows.',
)

BRIEF = MinPrecision(0.95)


@cache
def _checked() -> Interval:
    """The spam filter's precision on the check rows, at the threshold that the brief leads to."""
    from ..report import make_report  # the other checkers need NumPy alone

    report = make_report(datasets.load("spam").path, goal=BRIEF, label="spam", score="score")
    assert report.analysis.decision
    return rate(report.analysis.decision.counts, "precision")


defend = BuildInput(
    rules=[
        Rule(
            lambda goal, promise: (
                isinstance(goal, Goal) and isinstance(promise, Real) and promise <= 1
            ),
            "Give a goal, such as MinRecall(0.8), and a share from 0 to 1.",
            ("precision", 0.9),
        ),
        Rule(
            lambda goal, promise: isinstance(goal, MinPrecision),
            "The brief starts from the emails in the spam folder: the flags. Which rate does?",
            (MinRecall(0.95), 0.9),
        ),
        Rule(
            lambda goal, promise: goal.target > 0.5,
            "That is the share of flags that may be wrong. The target is the share that are right.",
            (MinPrecision(0.05), 0.9),
        ),
        Rule(
            lambda goal, promise: np.isclose(goal.target, BRIEF.target),
            "One in twenty may be wrong. Use exactly the manager's target.",
            (MinPrecision(0.9), 0.9),
        ),
        Rule(
            lambda goal, promise: promise > 0.5,
            "Your promise is about the flags that are wrong. Give the share that are right.",
            (BRIEF, 0.051),
        ),
        Rule(
            lambda goal, promise: promise < _checked().estimate - 0.001,
            "Luck may have lifted the estimate. Promise what the whole interval supports.",
            (BRIEF, 0.965),
        ),
        Rule(
            lambda goal, promise: promise < _checked().low + 0.0005,
            "That lies inside the report's interval. Its low end is a little stricter than a "
            "lower bound, and is the one to quote.",
            (BRIEF, 0.95),
        ),
        Rule(
            lambda goal, promise: promise > _checked().low - 0.001,
            "That is safe, but the check rows support more. Give the low end to three decimals.",
            (BRIEF, 0.9),
        ),
    ],
    describe=lambda goal, promise: f"Your goal is {goal}, and you promise {promise:.3f}.",
    praise="It is a hair under the goal, so say “probably met”, and do not try another seed.",
)
