"""Checkers for chapter 6, calibration."""

import numpy as np

from ..._checks.inputs import Array
from ...areas import roc_auc_score
from ...calibration import brier_score_loss, expected_calibration_error, log_loss
from ..text import number
from .checker import BuildInput, Rule, WriteFunction


def _given(y: Array, p: Array) -> Array:
    return np.where(y == 1, p, 1 - p)


my_log_loss = WriteFunction(
    reference=log_loss,
    cases=[
        {"y_true": np.array(y), "y_proba": np.array(p)}
        for y, p in (([1, 0], [0.8, 0.4]), ([0, 0, 1], [0.1, 0.9, 0.5]), ([1, 1], [0.99, 0.01]))
    ],
    mistakes={
        "You used p on every row. A negative row was given the probability 1 − p.": (
            lambda y, p: -np.log(p).mean()
        ),
        "You left out the negative rows. Each of them pays −ln(1 − p).": (
            lambda y, p: -np.mean(y * np.log(p))
        ),
        "The logarithm of a probability is negative. Put a minus in front.": (
            lambda y, p: -log_loss(y, p)
        ),
        "That is the sum. Take the mean.": lambda y, p: log_loss(y, p, normalize=False),
        "Use the natural logarithm, np.log.": lambda y, p: -np.log10(_given(y, p)).mean(),
        "That is the Brier score. Log loss takes a logarithm, not a square.": brier_score_loss,
    },
    praise="It is the same loss that logistic regression and most neural networks are trained on.",
)


def _moved(p: float, old: float, new: float) -> float:
    odds = p / (1 - p) * (new / (1 - new)) / (old / (1 - old))
    return odds / (1 + odds)


new_prevalence = WriteFunction(
    reference=_moved,
    cases=[
        {"p": p, "old": old, "new": new}
        for p, old, new in ((0.9, 0.5, 0.1), (0.2, 0.2, 0.05), (0.6, 0.1, 0.4))
    ],
    mistakes={
        "You scaled the probability, which can then pass 1. Scale the odds.": (
            lambda p, old, new: p * new / old
        ),
        "Old and new are swapped. Rarer positives must lower the probability.": (
            lambda p, old, new: _moved(p, new, old)
        ),
        "Those are the new odds. Turn them back with odds / (1 + odds).": (
            lambda p, old, new: _moved(p, old, new) / (1 - _moved(p, old, new))
        ),
        "The two prevalences must be turned into odds as well.": (
            lambda p, old, new: 1 / (1 + (1 - p) / p * old / new)
        ),
    },
    praise="A row that scored the old prevalence now scores the new one, as it should.",
)

_HALF = [0] * 5 + [1] * 5

perfect_order = BuildInput(
    rules=[
        Rule(
            lambda y, p: len(y) == len(p) == 10,
            "Give ten labels and ten probabilities.",
            ([1, 0], [1, 0]),
        ),
        Rule(lambda y, p: set(y) == {0, 1}, "AUC needs both 0s and 1s.", ([0] * 10, [0.6] * 10)),
        Rule(
            lambda y, p: 0 <= min(p) <= max(p) <= 1,
            "A probability lies between 0 and 1.",
            (_HALF, list(range(10))),
        ),
        Rule(
            lambda y, p: roc_auc_score(y, p) == 1,
            "The order is not perfect. Every positive must be above every negative.",
            (_HALF, [0.9] * 10),
        ),
        Rule(
            lambda y, p: expected_calibration_error(y, p) > 0.7,
            "Still too well calibrated. Make most rows negative, and tell them they are positive.",
            (_HALF, [0.1] * 5 + [0.9] * 5),
        ),
    ],
    describe=lambda y, p: (
        f"Your rows give AUC {number(roc_auc_score(y, p))}, "
        f"ECE {number(expected_calibration_error(y, p))}."
    ),
    praise="Recalibration could mend this model completely. It could not mend a bad order.",
)
