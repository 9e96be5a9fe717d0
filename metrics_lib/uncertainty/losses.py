"""Intervals for our metrics that are a mean of one term per row."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .. import agreement, calibration, ranking, regression
from .._checks.inputs import Array
from .._fast.distances import squared_lengths
from .draws import Draws
from .intervals import Interval
from .means import Bounds, of_mean

SHARE, LOSS = (0.0, 1.0), (0.0, math.inf)


def _errors(y_true: Array, y_pred: Array) -> Array:
    rows = regression.Rows(y_true, y_pred, None)
    return (rows.true - rows.pred).astype(float)


def _log_losses(y_true: Array, y_proba: Array, **classes: Any) -> tuple[Array, Bounds]:
    """Log loss has no limit, so a bad row stands in: twice the worst seen, or a 1-in-n surprise."""
    actual, proba, _ = calibration.outcomes(y_true, y_proba, **classes)
    losses = 0 - np.log(calibration.given_to_truth(actual, proba))
    bad = max(2 * losses.max(), math.log(len(losses)))
    least = proba.min() if proba.ndim == 2 else min(proba.min(), 1 - proba.max())
    return losses, (0, min(bad, -math.log(least)) if least else bad)


def _squared_gaps(y_true: Array, y_proba: Array, **classes: Any) -> tuple[Array, Bounds]:
    actual, proba, _ = calibration.outcomes(y_true, y_proba, **classes)
    most = 2 if proba.ndim == 2 and proba.shape[1] > 2 else 1
    gaps = (proba - actual).reshape(len(proba), -1)
    return squared_lengths(gaps) / (2 if gaps.shape[1] == 2 else 1), (0, most)


def _queries(metric: Callable, y_true: Array, y_score: Array, **k: Any) -> tuple[Array, Bounds]:
    terms = [metric([np.ravel(y)], [np.ravel(score)], **k) for y, score in zip(y_true, y_score)]
    return np.array(terms), LOSS if metric is ranking.dcg_score else SHARE


# For each metric, a function of its own arguments: the term of each row, and its bounds.
TERMS: dict[Callable, Callable[..., tuple[Array, Bounds]]] = {
    agreement.accuracy_score: lambda *rows: (1.0 * (agreement.share_wrong(*rows)[0] == 0), SHARE),
    agreement.hamming_loss: lambda *rows: (1.0 * agreement.share_wrong(*rows)[0], SHARE),
    calibration.brier_score_loss: _squared_gaps,
    calibration.log_loss: _log_losses,
    regression.mean_absolute_error: lambda *rows: (abs(_errors(*rows)), LOSS),
    regression.mean_squared_error: lambda *rows: (_errors(*rows) ** 2, LOSS),
    regression.root_mean_squared_error: lambda *rows: (_errors(*rows) ** 2, LOSS),
    regression.mean_absolute_percentage_error: lambda y, p: (
        abs(_errors(y, p) / y.astype(float)),
        LOSS,
    ),
    **{
        metric: partial(_queries, metric)
        for metric in (
            *(ranking.precision_at_k, ranking.recall_at_k, ranking.hit_rate, ranking.dcg_score),
            *(ranking.mean_reciprocal_rank, ranking.mean_average_precision, ranking.ndcg_score),
        )
    },
}


def of_terms(metric: partial, truth: Array, models: list[Array], draws: Draws) -> Interval:
    """The interval for the mean of one model's terms, or of the differences between two models'."""
    options = {k: v for k, v in metric.keywords.items() if k not in ("normalize", "sample_weight")}
    (terms, (low, high)), *second = (TERMS[metric.func](truth, m, **options) for m in models)
    rooted = metric.func is regression.root_mean_squared_error
    scale = 1.0 if metric.keywords.get("normalize", True) else float(len(terms))
    for other, (least, most) in second:
        if rooted:  # √A − √B = (A − B) / (√A + √B)
            scale, rooted = 1 / (math.sqrt(terms.mean()) + math.sqrt(other.mean()) or 1), False
        terms, low, high = terms - other, low - most, high - least
    scored = ~np.isnan(terms)  # a query with nothing relevant is left out
    draws = draws.of(scored.sum(), None if draws.units is None else draws.units[scored])
    found = of_mean(terms[scored], (low, high), draws).within(low, high)
    ends = scale * np.array([found.estimate, found.low, found.high])
    estimate, low, high = (np.sqrt(ends) if rooted else ends).tolist()
    return Interval(estimate, low, high, found.caution)
