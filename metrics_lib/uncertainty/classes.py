"""Intervals for our metrics of classes: weigh the rows at random, and add the unseen mistake.

A resample cannot hold a kind of row that the sample lacks, so the textbook interval is too narrow
for a good model. Here each class gets an imagined row: one that the model gets wrong for the low
end, and one that it gets right for the high end.
"""

from functools import partial
from inspect import signature
from typing import NamedTuple

import numpy as np

from .. import agreement, areas, classification
from .._checks.inputs import Array, Resamples, as_scores
from .._checks.labels import encode, positives
from .draws import Draws
from .intervals import Interval

AREAS = areas.roc_auc_score, areas.average_precision_score, areas.interpolated_pr_auc
SIGNED = agreement.matthews_corrcoef, agreement.cohen_kappa_score  # these run from −1
RATES = (
    *(classification.precision_score, classification.recall_score, classification.jaccard_score),
    *(classification.f1_score, classification.fbeta_score),
    *(agreement.balanced_accuracy_score, *SIGNED),
)
LEVELS = 150  # of the positives' scores, at which the areas' resamples tell rows apart
TOP = 2 * LEVELS + 2  # above every level
MOST_KINDS = 5000  # pairs of a true and a predicted class, past which rows are drawn instead


def of_classes(
    metric: partial, estimate: float, truth: Array, models: list[Array], draws: Draws
) -> Interval | None:
    """None unless this is one of our metrics, with one class and one score or class per row."""
    if metric.func not in AREAS + RATES or any(column.ndim > 1 for column in (truth, *models)):
        return None
    metric, truth, models = _numbered(metric, truth, models)
    pair = _rarest_and_commonest(truth, metric.keywords.get("labels"))
    # Half a row is enough for an area. A count moves in jumps, and takes a whole one.
    right, imagined = (TOP * pair, 0.5 / len(models)) if metric.func in AREAS else (pair, 1.0)
    kinds = [Kinds.of(truth, model) for model in models]
    if max(len(each.truth) for each in kinds) > MOST_KINDS:
        return None

    def value(weights: list[Array], padding: Array, side: int) -> Array:
        """One model's value, or the first's less the second's.

        The imagined rows push it down (side −1), up (1) or not at all (0).
        """
        total = np.zeros(padding.shape[1])
        for sign, each, weight in zip((1, -1), kinds, weights):
            y_true = np.append(each.truth, pair)
            y_score = np.append(each.model, right if side == sign else right[::-1])
            weight = np.vstack([weight, abs(side) * padding]).view(Resamples)
            total += sign * metric(y_true, y_score, sample_weight=weight)
        return total

    unit_sizes, batches = np.array([[draws.unit_size(truth == c)] for c in pair]), []
    for weights in draws.totals([each.of_row for each in kinds]):
        padding = unit_sizes * draws.rng.standard_gamma(imagined, (2, weights[0].shape[1]))
        batches.append([value(weights, padding, side) for side in (-1, 0, 1)])
    lows, unpadded, highs = np.hstack(batches)
    lumped = value([np.bincount(each.of_row)[:, None] for each in kinds], unit_sizes, 0).item()
    # Lumping scores into levels moves an area a little. And if resamples overstate the sample's
    # value, as for AP, then the sample overstates the truth by as much again.
    shift = (estimate - lumped) - 2 * (unpadded.mean() - lumped)
    low, high = draws.end(lows, -1) + shift, draws.end(highs, 1) + shift
    signed = len(models) > 1 or metric.func in SIGNED
    found = Interval(estimate, min(low, estimate), max(high, estimate))
    return found.within(-len(models) if signed else 0, len(models))


def has_many_rare_classes(metric: partial, truth: Array) -> bool:
    """Whether a mean over classes holds several of a few rows each, which weights barely move."""
    balanced = metric.func is agreement.balanced_accuracy_score
    macro = metric.func in RATES and metric.keywords.get("average") == "macro"
    return (balanced or macro) and int(np.sum(np.bincount(encode(y_true=truth)[1][0]) < 10)) > 2


class Kinds(NamedTuple):
    """Rows that a metric cannot tell apart are of one kind, and one row stands for them all."""

    truth: Array  # of each kind
    model: Array  # of each kind
    of_row: Array

    @staticmethod
    def of(truth: Array, model: Array) -> "Kinds":
        width = model.max() + 1
        kinds, (of_row,) = encode(kind=truth * width + model)
        return Kinds(np.array(kinds) // width, np.array(kinds) % width, of_row)


def _numbered(
    metric: partial, truth: Array, models: list[Array]
) -> tuple[partial, Array, list[Array]]:
    """The same problem, with small whole numbers for the classes and the scores."""
    options = dict(metric.keywords)
    pos_label, average = options.pop("pos_label", None), signature(metric).parameters.get("average")
    if metric.func in AREAS:
        (actual,) = positives(pos_label, y_true=truth)
        columns = [actual, *(_levels(actual, as_scores("y_score", m)) for m in models)]
    elif average and average.default == "binary":
        columns = [positives(pos_label, y_true=column)[0] for column in (truth, *models)]
    else:
        named = {"labels": options["labels"]} if options.get("labels") is not None else {}
        _, columns = encode(y_true=truth, **dict(zip(("y_score", "score_b"), models)), **named)
        options |= {name: columns.pop() for name in named}
    truth, *models = (column.astype(np.int64) for column in columns)
    return partial(metric.func, **options), truth, models


def _levels(actual: Array, scores: Array) -> Array:
    """Each score as a level: even at one of the positives' scores, and odd between two of them.

    Of many positives only some mark a level, most closely at the two ends, which matter most.
    """
    marks = np.sort(scores[actual])
    if (n := len(marks)) > LEVELS:
        odds = np.geomspace(1 / n, n, LEVELS)
        marks = marks[(n * odds / (1 + odds)).astype(int)]
    below = marks.searchsorted(scores)
    return 2 * below + 1 + (marks.take(below, mode="clip") == scores)


def _rarest_and_commonest(truth: Array, labels: Array | None) -> Array:
    """The two classes that get an imagined row. One mistake between them does the most harm."""
    sizes = np.bincount(truth, minlength=2)
    counted = [c for c in np.flatnonzero(sizes) if labels is None or c in labels]
    rarest = min(counted, key=sizes.__getitem__, default=0)
    sizes[rarest] = -1
    return np.array([rarest, sizes.argmax()])
