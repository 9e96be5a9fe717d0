"""Checkers for chapter 8, honest evaluation."""

import numpy as np

from ..._checks.inputs import Array
from ...uncertainty.intervals import wilson_interval
from ..text import number
from .checker import BuildInput, Rule, WriteFunction


def _candidates(valid: list[float], test: list[float]) -> dict[str, Array]:
    return {"on_valid": np.array(valid), "on_test": np.array(test)}


honest_score = WriteFunction(
    reference=lambda on_valid, on_test: on_test[np.argmax(on_valid)],
    cases=[
        _candidates([0.7, 0.78, 0.74], [0.76, 0.72, 0.71]),
        _candidates([0.9, 0.6, 0.8, 0.85], [0.83, 0.62, 0.81, 0.88]),
        _candidates([0.55, 0.65], [0.5, 0.68]),
    ],
    mistakes={
        "You took the best test score, so the test set chose the model.": (
            lambda on_valid, on_test: on_test.max()
        ),
        "That is the winner's validation score, which includes the luck that made it win.": (
            lambda on_valid, on_test: on_valid.max()
        ),
        "That is the mean of all the candidates. Only the winner will be used.": (
            lambda on_valid, on_test: on_test.mean()
        ),
        "That is the winner's position. Return its test score.": (
            lambda on_valid, on_test: np.argmax(on_valid)
        ),
    },
    praise="One set chooses and another reports, even when a loser did better on the test.",
)

should_alert = WriteFunction(
    reference=lambda right, checked, promised: wilson_interval(right, checked).high < promised,
    cases=[
        {"right": right, "checked": checked, "promised": 0.917}
        for right, checked in [(43, 50), (430, 500), (490, 500), (460, 500), (30, 50)]
    ],
    mistakes={
        "You alert on any dip, so luck alone will set it off about every other week.": (
            lambda right, checked, promised: right / checked < promised
        ),
        "You used the low end, which alerts whenever a drop is possible. Use the high end.": (
            lambda right, checked, promised: wilson_interval(right, checked).low < promised
        ),
        "It is the wrong way round: True should mean that something is wrong.": (
            lambda right, checked, promised: wilson_interval(right, checked).high >= promised
        ),
    },
    praise="The same 86% is an alert on 500 queries, and may be luck on 50.",
)


def _overall(*slices: tuple[int, int]) -> float:
    return sum(right for right, _ in slices) / sum(rows for _, rows in slices)


hidden_slice = BuildInput(
    rules=[
        Rule(
            lambda *slices: all(0 <= right <= rows and rows > 0 for right, rows in slices),
            "Give (right, rows) for each slice, with no more right answers than rows.",
            ((1000, 990), (100, 40)),
        ),
        Rule(
            lambda common, rare: rare[1] >= 100,
            "The rare slice is too small to convince anyone. Give it at least 100 rows.",
            ((990, 1000), (1, 4)),
        ),
        Rule(
            lambda common, rare: _overall(rare) < 0.5,
            "The model is still right at least half the time on the rare slice.",
            ((9900, 10000), (60, 100)),
        ),
        Rule(
            lambda common, rare: _overall(common, rare) >= 0.95,
            "The total gives it away. It weighs each slice by its rows, so add common rows.",
            ((99, 100), (40, 100)),
        ),
    ],
    describe=lambda common, rare: (
        f"Accuracy is {number(_overall(common, rare))} overall "
        f"and {number(_overall(rare))} on the rare slice."
    ),
    praise="A total speaks for the majority, and says little about anyone else.",
)
