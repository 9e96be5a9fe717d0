"""Counts for each group of people, and the gaps between the groups' rates.

A gap is the highest group's rate minus the lowest's. It is NaN, with a warning, if there is only
one group or some group's rate is undefined. A gap of 0 does not show that a decision is fair.
"""

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array, aligned, as_weights
from ._checks.labels import Label, encode, listed, positives
from ._checks.undefined import explained, ratio
from ._fast.sums import totals
from .counts import CAUSES, Counts


def group_counts(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sensitive_features: ArrayLike,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> tuple[list[Label], Counts]:
    """The groups, sorted, and an array of counts with an entry for each.

    `sensitive_features` names each row's group. To cross two columns, join their names into one.

    >>> groups, counts = group_counts([1, 1, 1], [1, 0, 1], sensitive_features=["a", "a", "b"])
    >>> groups, counts.recall.tolist()
    (['a', 'b'], [0.5, 1.0])
    """
    return _by_group(y_true, y_pred, sensitive_features, pos_label, sample_weight)


def _by_group(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    names: ArrayLike,
    pos_label: Label,
    weights: ArrayLike | None,
) -> tuple[list[Label], Counts]:
    aligned(y_true=y_true, y_pred=y_pred, sensitive_features=names, sample_weight=weights)
    actual, flagged = positives(pos_label, y_true=y_true, y_pred=y_pred)
    groups, (group,) = encode(sensitive_features=names)
    cell = 4 * group + (2 * actual.view(np.int8) + flagged)
    tn, fp, fn, tp = totals(cell, as_weights(weights), 4 * len(groups)).reshape(-1, 4).T
    return groups, Counts(tp=tp, fp=fp, fn=fn, tn=tn)


def _gap(rate: Array, name: str, groups: list[Label]) -> float:
    """The highest group's rate minus the lowest's."""
    metric = f"The gap in {name}"
    if len(groups) == 1:
        return explained(np.nan, metric, "sensitive_features holds only one group")
    lacking = listed([groups[i] for i in np.flatnonzero(np.isnan(rate))])
    return explained(rate.max() - rate.min(), metric, f"{CAUSES.get(name, 'no rows')} in {lacking}")


def demographic_parity_difference(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sensitive_features: ArrayLike,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The gap between groups in the share flagged, (TP + FP) / all.

    It ignores the truth, so a perfect model has a gap wherever the prevalences differ.
    """
    groups, c = _by_group(y_true, y_pred, sensitive_features, pos_label, sample_weight)
    return _gap(ratio(c.tp + c.fp, c.total), "the share flagged", groups)


def equal_opportunity_difference(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sensitive_features: ArrayLike,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The gap between groups in recall, TP / (TP + FN).

    It ignores false alarms, which are the harm when a flag is an accusation.
    """
    groups, c = _by_group(y_true, y_pred, sensitive_features, pos_label, sample_weight)
    return _gap(c.recall, "recall", groups)


def equalized_odds_difference(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sensitive_features: ArrayLike,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The larger of two gaps between groups: in recall, and in the false positive rate.

    It takes `y_true` at its word, including any bias in how the labels were recorded.
    """
    groups, c = _by_group(y_true, y_pred, sensitive_features, pos_label, sample_weight)
    return float(np.maximum(_gap(c.recall, "recall", groups), _gap(c.fpr, "fpr", groups)))


def predictive_parity_difference(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sensitive_features: ArrayLike,
    pos_label: Label = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The gap between groups in precision, TP / (TP + FP).

    If prevalences differ, a model with catches and false alarms cannot close both this gap and
    that of equalized odds.
    """
    groups, c = _by_group(y_true, y_pred, sensitive_features, pos_label, sample_weight)
    return _gap(c.precision, "precision", groups)
