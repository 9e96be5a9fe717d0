"""Counts for each group of people, and the gaps between the groups' rates.

A gap is the highest group's rate minus the lowest's. It is NaN, with a warning, if there is only
one group or some group's rate is undefined. A gap of 0 does not show that a decision is fair.
"""

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import aligned, as_weights
from ._checks.labels import Label, encode, listed, positives
from ._checks.undefined import explained, ratio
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
    rows = {"y_true": y_true, "y_pred": y_pred}
    aligned(**rows, sensitive_features=sensitive_features, sample_weight=sample_weight)
    actual, flagged = positives(pos_label, **rows)
    groups, (group,) = encode(sensitive_features=sensitive_features)
    cell = 4 * group
    cell += 2 * actual.view(np.int8) + flagged
    tn, fp, fn, tp = np.bincount(cell, as_weights(sample_weight), 4 * len(groups)).reshape(-1, 4).T
    return groups, Counts(tp=tp, fp=fp, fn=fn, tn=tn)


def _gap(
    metric: str,
    rates: list[str],
    y_true: ArrayLike,
    y_pred: ArrayLike,
    group: ArrayLike,
    pos_label: Label,
    weights: ArrayLike | None,
) -> float:
    """The widest spread between the groups in any of the named rates."""
    groups, counts = group_counts(
        y_true, y_pred, sensitive_features=group, pos_label=pos_label, sample_weight=weights
    )
    if len(groups) == 1:
        return explained(np.nan, metric, "sensitive_features holds only one group")
    gaps = []
    for name in rates:
        rate = ratio(counts.flagged, counts.total) if name == "flagged" else getattr(counts, name)
        if lacking := [groups[i] for i in np.flatnonzero(np.isnan(rate))]:
            return explained(np.nan, metric, f"{CAUSES.get(name, 'no rows')} in {listed(lacking)}")
        gaps.append(rate.max() - rate.min())
    return float(max(gaps))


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
    options = sensitive_features, pos_label, sample_weight
    return _gap("the demographic parity gap", ["flagged"], y_true, y_pred, *options)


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
    options = sensitive_features, pos_label, sample_weight
    return _gap("the equal opportunity gap", ["recall"], y_true, y_pred, *options)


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
    options = sensitive_features, pos_label, sample_weight
    return _gap("the equalized odds gap", ["recall", "fpr"], y_true, y_pred, *options)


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
    options = sensitive_features, pos_label, sample_weight
    return _gap("the predictive parity gap", ["precision"], y_true, y_pred, *options)
