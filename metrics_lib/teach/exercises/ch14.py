"""Checkers for chapter 14, fairness."""

import numpy as np

from ..._checks.inputs import Array
from ...counts import Counts
from ...fairness import (
    demographic_parity_difference,
    equal_opportunity_difference,
    group_counts,
    predictive_parity_difference,
)
from ..text import number
from .checker import BuildInput, Rule, WriteFunction


def _audit(y_true: str, y_pred: str, group: str) -> dict[str, Array]:
    labels = {"y_true": y_true, "y_pred": y_pred}
    rows = {name: np.array(list(digits), dtype=int) for name, digits in labels.items()}
    return rows | {"group": np.array(list(group))}


def _recalls(y_true: Array, y_pred: Array, group: Array) -> Array:
    return group_counts(y_true, y_pred, sensitive_features=group)[1].recall


recall_gap = WriteFunction(
    reference=lambda y, p, g: equal_opportunity_difference(y, p, sensitive_features=g),
    cases=[
        _audit("11101100", "10011110", "aaaabbbb"),
        _audit("110110110", "101110001", "aaabbbccc"),
    ],
    mistakes={
        "That is the gap in the share flagged. Look only at each group's positives.": (
            lambda y, p, g: demographic_parity_difference(y, p, sensitive_features=g)
        ),
        "You divided by the rows flagged; that is the gap in precision.": (
            lambda y, p, g: predictive_parity_difference(y, p, sensitive_features=g)
        ),
        "You took the first group minus the second. Take the highest minus the lowest.": (
            lambda y, p, g: -np.diff(_recalls(y, p, g))[0]
        ),
        "You compared only two groups. There may be more.": (
            lambda y, p, g: np.ptp(_recalls(y, p, g)[:2])
        ),
    },
    praise="A gap hides which group is lowest, so report the rates with it.",
)

forced_fpr = WriteFunction(
    reference=lambda share, recall, precision: share * recall * (1 / precision - 1) / (1 - share),
    cases=[
        {"prevalence": 0.2, "recall": 0.6, "precision": 0.75},
        {"prevalence": 0.4, "recall": 0.9, "precision": 0.6},
    ],
    mistakes={
        "That is the share of the flags that are wrong. FPR is a share of the negatives.": (
            lambda share, recall, precision: 1 - precision
        ),
        "That is the false alarms as a share of everybody. Divide by the share of negatives.": (
            lambda share, recall, precision: share * recall * (1 / precision - 1)
        ),
        "You counted all the flags as false alarms. Take the catches off first.": (
            lambda share, recall, precision: share * recall / precision / (1 - share)
        ),
    },
    praise="Once those three are fixed, nobody gets to choose the FPR.",
)


def _gap(rate: str, a: dict[str, int], b: dict[str, int]) -> float:
    return abs(getattr(Counts(**a), rate) - getattr(Counts(**b), rate))


_A = {"tp": 8, "fn": 2, "fp": 2, "tn": 8}

equal_odds_unequal_precision = BuildInput(
    rules=[
        Rule(
            lambda a, b: (
                not np.isnan([_gap(r, a, b) for r in ("recall", "fpr", "precision")]).any()
            ),
            "A rate is undefined. Each group needs positives, negatives and flags.",
            (_A, {"tp": 0, "fn": 0, "fp": 2, "tn": 8}),
        ),
        Rule(
            lambda a, b: _gap("recall", a, b) < 1e-9,
            "The recalls differ. Keep TP and FN in the same proportion in both groups.",
            (_A, {"tp": 5, "fn": 5, "fp": 2, "tn": 8}),
        ),
        Rule(
            lambda a, b: _gap("fpr", a, b) < 1e-9,
            "The FPRs differ. Keep FP and TN in the same proportion in both groups.",
            (_A, {"tp": 8, "fn": 2, "fp": 20, "tn": 8}),
        ),
        Rule(
            lambda a, b: _gap("precision", a, b) > 0.5,
            "The precisions are too close. Move the prevalences apart, and keep some false alarms.",
            (_A, {"tp": 80, "fn": 20, "fp": 20, "tn": 80}),
        ),
    ],
    describe=lambda a, b: (
        f"Your gaps are {number(_gap('recall', a, b))} in recall, "
        f"{number(_gap('fpr', a, b))} in FPR and {number(_gap('precision', a, b))} in precision."
    ),
    praise="Equalized odds holds, and a flag means something very different in each group.",
)
