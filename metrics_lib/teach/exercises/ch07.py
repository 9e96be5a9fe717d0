"""Checkers for chapter 7, how sure are you?"""

import numpy as np

from ..._checks.inputs import Array
from ...counts import Counts
from ..text import number
from .checker import BuildInput, Rule, WriteFunction


def _error(hits: int, n: int) -> float:
    return (hits / n * (1 - hits / n) / n) ** 0.5


recall_error = WriteFunction(
    reference=lambda tp, fp, fn, tn: _error(tp, tp + fn),
    cases=[
        {"tp": 8, "fp": 7, "fn": 2, "tn": 83},
        {"tp": 30, "fp": 400, "fn": 20, "tn": 9550},
        {"tp": 100, "fp": 50, "fn": 300, "tn": 550},
    ],
    mistakes={
        "You divided by all the rows. Recall is measured on the positives alone.": (
            lambda tp, fp, fn, tn: _error(tp, tp + fn) * ((tp + fn) / (tp + fp + fn + tn)) ** 0.5
        ),
        "That is the variance. Take its square root.": (
            lambda tp, fp, fn, tn: _error(tp, tp + fn) ** 2
        ),
        "That is the standard error of precision. Recall is TP out of TP + FN.": (
            lambda tp, fp, fn, tn: _error(tp, tp + fp)
        ),
        "That is the spread of a single row. Divide by n before you take the root.": (
            lambda tp, fp, fn, tn: _error(tp, tp + fn) * (tp + fn) ** 0.5
        ),
    },
    praise="TN never entered it: a million more negatives would not sharpen recall at all.",
)


def _middle(values: Array) -> Array:
    return np.percentile(values, [2.5, 97.5])


paired_interval = WriteFunction(
    reference=lambda a, b: _middle(a - b),
    cases=[
        {"a": np.array([0.7, 0.8, 0.75, 0.9, 0.6]), "b": np.array([0.69, 0.76, 0.73, 0.87, 0.55])},
        {"a": np.array([0.5, 0.9, 0.7, 0.6]), "b": np.array([0.6, 0.7, 0.75, 0.3])},
    ],
    mistakes={
        "You subtracted the ends of two intervals. Subtract resample by resample first.": (
            lambda a, b: _middle(a) - _middle(b)
        ),
        "You set A's worst against B's best, which forgets the luck that they share.": (
            lambda a, b: _middle(a) - _middle(b)[::-1]
        ),
        "That is the middle 90%. Cut 2.5% from each end.": (
            lambda a, b: np.percentile(a - b, [5, 95])
        ),
        "np.percentile counts from 0 to 100, so it needs 2.5 and 97.5.": (
            lambda a, b: np.percentile(a - b, [0.025, 0.975])
        ),
        "That is B minus A. Turn it round.": lambda a, b: _middle(b - a),
    },
    praise="Subtracting first is all there is to pairing.",
)

Fold = tuple[int, int, int]


def _both(*folds: Fold) -> tuple[float, float]:
    """The mean of the folds' F1, and the pooled F1."""
    tp, fp, fn = np.transpose(folds)
    counts = Counts(tp=tp, fp=fp, fn=fn, tn=0)
    return counts.f1.mean(), counts.sum().f1


misleading_mean = BuildInput(
    rules=[
        Rule(
            lambda *folds: all(
                len(f) == 3 and all(c >= 0 and c % 1 == 0 for c in f) for f in folds
            ),
            "Give each fold as three counts: (TP, FP, FN).",
            ((1, 2), (3, 4)),
        ),
        Rule(
            lambda *folds: all(tp + fn > 0 for tp, _, fn in folds),
            "Give each fold at least one positive, caught or missed.",
            ((9, 1, 1), (0, 1, 0)),
        ),
        Rule(
            lambda *folds: _both(*folds)[1] > 0.8,
            "The pooled F1 is too low. Let one fold have many positives, and catch them.",
            ((1, 1, 1), (0, 0, 1)),
        ),
        Rule(
            lambda *folds: _both(*folds)[0] < 0.6,
            "The mean is too high. A fold with one positive has as loud a vote as a large one.",
            ((9, 1, 1), (9, 1, 1)),
        ),
    ],
    describe=lambda *folds: "The mean F1 is {} and the pooled F1 {}.".format(
        *map(number, _both(*folds))
    ),
    praise="The mean gives each fold a vote. Pooling gives each row one.",
)
