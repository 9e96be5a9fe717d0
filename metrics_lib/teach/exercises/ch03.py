"""Checkers for chapter 3, thresholds and curves."""

import numpy as np

from ... import average_precision_score, binary_counts, roc_auc_score, sweep
from ..._checks.inputs import Array
from ..text import number
from .checker import BuildInput, Rule, WriteFunction

_ROWS = {"y_true": np.array([1, 0, 1, 1, 0]), "y_score": np.array([0.9, 0.8, 0.6, 0.3, 0.1])}

recall_at = WriteFunction(
    reference=lambda y, score, t: sweep(y, score).at(t).recall,
    cases=[_ROWS | {"threshold": t} for t in (0.7, 0.6, 0.2, 0.9)],
    mistakes={
        "You used >, so a score equal to the threshold is left out. Use >=.": (
            lambda y, score, t: binary_counts(y, score > t).recall
        ),
        "You divided by the rows flagged; that is precision.": (
            lambda y, score, t: binary_counts(y, score >= t).precision
        ),
        "You flagged the low scores. A high score means positive.": (
            lambda y, score, t: binary_counts(y, score <= t).recall
        ),
        "That is the share of all rows flagged. Look only at the positives.": (
            lambda y, score, t: np.mean(score >= t)
        ),
        "You always cut at 0.5. Use the threshold that is passed in.": (
            lambda y, score, t: binary_counts(y, score >= 0.5).recall
        ),
    },
    praise="Do that at every distinct score, and you have the height of the ROC curve.",
)


def _scores(ranked: Array) -> Array:
    return -np.arange(len(ranked))


def _precisions(ranked: Array) -> Array:
    return sweep(ranked, _scores(ranked)).counts.precision


average_precision = WriteFunction(
    reference=lambda ranked: average_precision_score(ranked, _scores(ranked)),
    cases=[{"ranked": np.array(row)} for row in ([1, 0, 1], [0, 1, 1, 0, 0], [1, 1, 0, 0, 0, 1])],
    mistakes={
        "You averaged the precision at every row. Take it only at the positives.": (
            lambda ranked: _precisions(ranked).mean()
        ),
        "You divided by the number of rows. Divide by the number of positives.": (
            lambda ranked: np.mean(_precisions(ranked) * ranked)
        ),
        "That is the sum of the precisions. Now divide by the number of positives.": (
            lambda ranked: np.sum(_precisions(ranked) * ranked)
        ),
        "That is the precision with everything flagged, which ignores the order.": np.mean,
    },
    praise="Negatives below the last positive never enter it: AP is about the top of the list.",
)


def _precision(labels: Array, scores: Array) -> float:
    return binary_counts(labels, np.asarray(scores) >= 0.5).precision


_TWO_ON_TOP = [1, 1] + [0] * 8

good_ranking_bad_decision = BuildInput(
    rules=[
        Rule(
            lambda y, s: len(y) == len(s) == 10, "Give ten labels and ten scores.", ([1, 0], [1, 0])
        ),
        Rule(lambda y, s: set(y) == {0, 1}, "AUC needs both 0s and 1s.", ([0] * 10, [0.6] * 10)),
        Rule(
            lambda y, s: roc_auc_score(y, s) > 0.8,
            "The AUC is too low. Keep the positives at the top; it is the cut that should be bad.",
            (_TWO_ON_TOP, [0.6] * 10),
        ),
        Rule(
            lambda y, s: max(s) >= 0.5,
            "Nothing is flagged, so precision is undefined, which is not the same as low.",
            (_TWO_ON_TOP, [0.4] * 2 + [0.1] * 8),
        ),
        Rule(
            lambda y, s: _precision(y, s) < 0.3,
            "Precision is too high. Use few positives, and lift negatives over the threshold.",
            (_TWO_ON_TOP, [0.9] * 2 + [0.1] * 8),
        ),
    ],
    describe=lambda y, s: (
        f"Your rows give AUC {number(roc_auc_score(y, s))}, precision {number(_precision(y, s))}."
    ),
    praise="A good order is no guarantee of a good threshold.",
)
