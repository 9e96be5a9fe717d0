"""The bootstrap: redraw the rows many times, and see how far the metric moves."""

import math
import re
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from inspect import isfunction, signature
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._checks.inputs import Array, aligned, as_array, one_of
from .._checks.labels import Label, positives
from .._checks.undefined import UndefinedMetricWarning, warn
from ..calibration import expected_calibration_error
from ..regression import r2_score
from .classes import has_many_rare_classes, of_classes
from .draws import Draws, Seed
from .functions import of_function, or_nan, percentiles
from .intervals import Interval
from .losses import TERMS, of_terms

Metric = Callable[..., Any]


def bootstrap_interval(
    metric: Metric,
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    n_resamples: int = 2000,
    confidence: float = 0.95,
    seed: Seed = None,
    pos_label: Label = None,
    unit: ArrayLike | None = None,
    method: str = "padded",
) -> Interval:
    """The middle 95% of `metric(y_true, y_score)` over resamples, allowing for unseen mistakes.

    `method="percentile"` is the textbook's interval. It cannot allow for a kind of row that the
    sample lacks, so it is too narrow for good models and few positives. The default pads each
    resample with an imagined row: a bad one for the low end, and a good one for the high end.

    >>> from metrics_lib import recall_score
    >>> y = np.ones(50)  # all 50 positives were caught
    >>> rows = np.random.default_rng(0).integers(50, size=(2000, 50))  # with replacement
    >>> np.percentile([recall_score(y[r], y[r]) for r in rows], [2.5, 97.5])  # the textbook's
    array([1., 1.])
    >>> print(f"{bootstrap_interval(recall_score, y, y, seed=0):.2f}")
    1.00 (0.93 to 1.00)

    `metric` is any function that returns one number; set its options with `functools.partial`.
    Rows must be independent, unless `unit` says whose each is (a person, a query, a week). The
    interval is for this fitted model: it knows nothing of retraining. `pos_label` goes to a metric
    that takes it. Any other gets True for that label, in `y_true` and in predicted labels.

    If an end is unknown (ECE's low end, or that of a mean which a few rows decide), or the metric
    has no value on some resamples (`.n_undefined` counts them), a warning and `.caution` say so.
    """
    aligned(y_true=y_true, y_score=y_score, unit=unit)
    columns = _as_rows(y_true=y_true, y_score=y_score)
    draws = Draws(len(columns[0]), unit, n_resamples, confidence, seed)
    return _bootstrap(metric, columns, pos_label, method, draws)


def bootstrap_difference(
    metric: Metric,
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    n_resamples: int = 2000,
    confidence: float = 0.95,
    seed: Seed = None,
    pos_label: Label = None,
    unit: ArrayLike | None = None,
    method: str = "padded",
) -> Interval:
    """The interval for `metric(y_true, score_a) - metric(y_true, score_b)` on the same resamples.

    Luck that the models share cancels, so this can exclude 0 although their own intervals overlap.
    The imagined row is bad for one model and good for the other. The options are those of
    `bootstrap_interval`.
    """
    aligned(y_true=y_true, score_a=score_a, score_b=score_b, unit=unit)
    columns = _as_rows(y_true=y_true, score_a=score_a, score_b=score_b)
    draws = Draws(len(columns[0]), unit, n_resamples, confidence, seed)
    return _bootstrap(metric, columns, pos_label, method, draws)


def _bootstrap(
    metric: Metric, columns: list[Array], pos_label: Label, method: str, draws: Draws
) -> Interval:
    one_of("method", method, ("padded", "percentile"))
    metric, (truth, *models) = _with_positive_class(_checked(metric), columns, pos_label)

    def value(y: Array, first: Array, *second: Array) -> float:
        return _number(metric(y, first)) - sum(_number(metric(y, other)) for other in second)

    with warnings.catch_warnings(record=True, action="always") as usual:
        try:
            estimate = value(truth, *models)
        except ValueError as error:
            if not (option := re.search(r'average="\w+"|labels=\[.*?\]', str(error))):
                raise
            how = f"Here, set it with functools.partial(metric, {option[0]})."
            raise ValueError(f"{error} {how}") from None
    for warning in usual:
        warn(str(warning.message), warning.category)
    if math.isnan(estimate) or (math.isinf(estimate) and method == "padded"):
        return Interval(estimate, estimate, estimate, "There is no interval: no finite value.")

    harmless = {str(each.message) for each in usual if "Undefined" not in each.category.__name__}
    guarded = or_nan(value, harmless)
    with warnings.catch_warnings(action="ignore", category=UndefinedMetricWarning):
        if method == "percentile":
            found, _ = percentiles(guarded, estimate, [truth, *models], draws)
        else:
            found = _padded(metric, guarded, estimate, truth, models, draws)
    return draws.told(replace(found, estimate=estimate))


def _padded(
    metric: partial, value: Metric, estimate: float, truth: Array, models: list[Array], draws: Draws
) -> Interval:
    """The default interval. The more we know of the metric, the more exactly it can be padded."""
    ours = metric.func if isfunction(metric.func) and not metric.args else None
    if ours in TERMS:
        return of_terms(metric, truth, models, draws)
    if ours and (found := of_classes(metric, estimate, truth, models, draws)):
        if not has_many_rare_classes(metric, truth):
            return found
        drawn = of_function(value, estimate, [truth, *models], draws).within(1 - len(models), 1)
        return replace(drawn, low=min(drawn.low, found.low), high=max(drawn.high, found.high))
    if ours is expected_calibration_error:
        first, *second = (
            of_function(value, value(truth, m), [truth, m], draws).high for m in models
        )
        reason = "ECE counts luck as error, so its low end is the one that is certain: 0."
        reason += " To compare models, use log loss or the Brier score." * len(second)
        return Interval(estimate, 0.0 - sum(second), first, reason).within(-1, 1)
    found = of_function(value, estimate, [truth, *models], draws)
    return found.within(-math.inf, 1) if ours is r2_score and len(models) == 1 else found


def _checked(metric: Metric) -> partial:
    """The metric as a `partial`, so that wrapping it in one changes nothing."""
    if not callable(metric):
        raise ValueError(f"metric is {metric!r}. Pass a function, such as f1_score, uncalled.")
    metric = partial(metric)
    while isinstance(inner := metric.func, partial):  # Python leaves a named one nested
        metric = partial(inner.func, *inner.args, *metric.args, **inner.keywords | metric.keywords)
    for name in ("sample_weight", "sensitive_features"):
        if metric.keywords.get(name) is not None:
            raise ValueError(
                f"metric holds {name}, which would not be resampled with the rows. Pass row "
                "numbers as y_true, and look the other columns up inside your function: "
                f"lambda rows, score: metric(y_true[rows], score, {name}={name}[rows])"
            )
    return metric


def _number(result: Any) -> float:
    if np.ndim(result) or np.asarray(result).dtype.kind not in "biuf":
        raise ValueError(
            "metric must return one number. To pick one, pass a function such as "
            "lambda y, score: np.ravel(metric(y, score))[0]"
        )
    return float(result)


def _as_rows(**columns: Any) -> list[Array]:
    """Arrays with an entry per row. The queries of a ranking may differ in length."""

    def is_ragged(rows: Any) -> bool:
        nested = isinstance(rows, list | tuple) and np.ndim(rows[0])
        return bool(nested and len(set(map(np.size, rows))) > 1)

    return [
        np.fromiter(rows, dtype=object) if is_ragged(rows) else as_array(name, rows, table=True)
        for name, rows in columns.items()
    ]


def _with_positive_class(
    metric: partial, columns: list[Array], pos_label: Label
) -> tuple[partial, list[Array]]:
    """The metric and the columns, made to agree on the positive class."""
    if pos_label is None:
        return metric, columns
    if "pos_label" in signature(metric).parameters:
        return partial(metric, pos_label=pos_label), columns
    truth, *models = columns
    (actual,) = positives(pos_label, y_true=truth)
    labels = [pos_label, *truth[~actual][:1].tolist()]
    for i, model in enumerate(models):
        if model.dtype.kind in "US" or ((model == labels[0]) | (model == labels[-1])).all():
            _, models[i] = positives(pos_label, y_true=truth, y_pred=model)
    return metric, [actual, *models]
