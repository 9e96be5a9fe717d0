"""Checkers for chapter 9, many classes."""

import numpy as np
from numpy.typing import ArrayLike

from ..._checks.inputs import Array
from ...counting import from_margins
from ...counts import Counts
from ..text import number
from .checker import BuildInput, Rule, WriteFunction


def _each(matrix: ArrayLike) -> Counts:
    table = np.asarray(matrix)
    return from_margins(table.diagonal(), table.sum(axis=0), table.sum(axis=1), table.sum())


def _accuracy(matrix: ArrayLike) -> float:
    return _each(matrix).sum().recall


def _balanced(matrix: ArrayLike) -> float:
    return _each(matrix).recall.mean()


def _f1_of_means(matrix: Array) -> float:
    return 2 / (1 / _each(matrix).precision.mean() + 1 / _balanced(matrix))


_CASES = [
    {"matrix": np.array([[8, 2, 0], [1, 3, 1], [3, 0, 1]])},
    {"matrix": np.array([[50, 10], [1, 4]])},
    {"matrix": np.array([[9, 1, 0, 0], [4, 2, 0, 0], [0, 1, 3, 2], [1, 0, 0, 1]])},
]

balanced_accuracy = WriteFunction(
    reference=_balanced,
    cases=_CASES,
    mistakes={
        "You divided by the column totals; that is macro precision. The truth is in the rows.": (
            lambda matrix: _each(matrix).precision.mean()
        ),
        "That is plain accuracy. Divide each class by its own size before you average.": _accuracy,
        "Those are the recalls, one per class. Now take their mean.": (
            lambda matrix: _each(matrix).recall
        ),
    },
    praise="It is also macro recall.",
)

macro_f1 = WriteFunction(
    reference=lambda matrix: _each(matrix).f1.mean(),
    cases=_CASES,
    mistakes={
        "That is the other macro F1, the F1 of the means. Take each class's F1 first.": (
            _f1_of_means
        ),
        "You pooled the counts first; that is micro F1, which equals accuracy.": _accuracy,
        "You weighted the classes by support. In a macro average they count the same.": (
            lambda matrix: np.average(_each(matrix).f1, weights=_each(matrix).positives)
        ),
        "Those are the F1s, one per class. Now take their mean.": lambda matrix: _each(matrix).f1,
    },
    praise="That is the macro F1 that scikit-learn reports.",
)

accurate_and_unbalanced = BuildInput(
    rules=[
        Rule(
            lambda m: np.shape(m) == (3, 3) and np.min(m) >= 0,
            "Give three rows of three counts, none of them negative.",
            ([[9, 1], [1, 0]],),
        ),
        Rule(
            lambda m: _each(m).positives.all(),
            "A class has no members, so its recall is undefined. Put something in every row.",
            ([[99, 0, 0], [1, 0, 0], [0, 0, 0]],),
        ),
        Rule(
            lambda m: _accuracy(m) >= 0.95,
            "Accuracy is too low. Make one class much larger, and get that one right.",
            ([[5, 0, 0], [5, 0, 0], [5, 0, 0]],),
        ),
        Rule(
            lambda m: _balanced(m) < 0.5,
            "Balanced accuracy is too high. Both small classes must do badly.",
            ([[98, 0, 0], [0, 1, 0], [1, 0, 0]],),
        ),
    ],
    describe=lambda m: (
        f"Your matrix has accuracy {number(_accuracy(m))} "
        f"and balanced accuracy {number(_balanced(m))}."
    ),
    praise="One large class can carry accuracy by itself.",
)
