"""The bootstrap: redraw the rows many times, and see how far the metric moves."""

import math
import time
import warnings
from collections.abc import Hashable, Iterator
from functools import partial
from inspect import signature
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._checks.inputs import Array, aligned, as_array, as_numbers
from .._checks.labels import Label, positive_rows, positives
from .._checks.undefined import UndefinedMetricWarning
from .cautions import told, too_narrow
from .intervals import Interval, tail
from .shortcuts import AREAS, Metric, formula_of, shortcut

Seed = int | np.random.Generator | None

QUIET_SECONDS = 3  # of processor time, before a progress bar appears


def bootstrap_interval(
    metric: Metric,
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    n_resamples: int = 2000,
    confidence: float = 0.95,
    seed: Seed = None,
    pos_label: Label = None,
) -> Interval:
    """The middle 95% of `metric(y_true, y_score)` over resamples of the rows.

    A resample draws as many rows as there are, with replacement and whatever their class. The rows
    must be independent, and the interval is for this fitted model: it knows nothing of retraining.

    `metric` is any function that returns one number; set its options with `functools.partial`.
    Only these columns are resampled: to use others, such as weights, pass row numbers and look
    them up. Our two-class metrics take a much faster route when passed as they are. `pos_label`
    goes to a metric that takes it. Any other gets True for that label, in `y_true` and in
    predicted labels.

    A resample is left out, and counted in `.n_undefined`, if the metric gives NaN, raises a
    ValueError or ZeroDivisionError, or warns as scikit-learn does before it makes up a 0. Then,
    and where the interval is known to be too narrow, a warning and `.caution` say so.
    """
    columns = {"y_true": y_true, "y_score": y_score}
    return _bootstrap(metric, columns, n_resamples, confidence, seed, pos_label)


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
) -> Interval:
    """The interval for A's metric minus B's, with both scored on the same resamples.

    Luck that the models share cancels, so this can exclude 0 although their own intervals overlap.
    The options are those of `bootstrap_interval`.
    """
    columns = {"y_true": y_true, "score_a": score_a, "score_b": score_b}
    return _bootstrap(metric, columns, n_resamples, confidence, seed, pos_label)


def _bootstrap(
    metric: Metric,
    columns: dict[str, Any],
    n_resamples: int,
    confidence: float,
    seed: Seed,
    pos_label: Label,
) -> Interval:
    if not callable(metric):
        raise ValueError(f"metric is {metric!r}. Pass a function, such as f1_score, uncalled.")
    for name, value in getattr(metric, "keywords", {}).items():
        if name in ("sample_weight", "sensitive_features") and value is not None:
            raise ValueError(
                f"metric holds {name}, which would not be resampled with the rows. Pass row "
                "numbers as y_true and y_score, and look every column up inside your function."
            )
    if not isinstance(n_resamples, int | np.integer) or n_resamples < 1:
        raise ValueError(f"n_resamples is {n_resamples!r}. Pass a whole number, such as 2000.")
    metric = metric if isinstance(metric, Hashable) else partial(metric)  # we look it up in dicts
    missed, rng = tail(confidence), np.random.default_rng(seed)
    aligned(**columns)
    columns = {name: _as_rows(name, values) for name, values in columns.items()}
    metric, (truth, *models) = _with_positive_class(metric, columns, pos_label)

    with warnings.catch_warnings(record=True) as usual:
        warnings.simplefilter("always")
        estimates = [metric(truth, model) for model in models]
    for warning in usual:
        warnings.warn(warning.message, stacklevel=3)
    if np.ndim(estimates[0]) or np.asarray(estimates[0]).dtype.kind not in "biuf":
        raise ValueError("metric must return one number. Choose an average=, or pick one class.")
    estimate = float(_contrast(np.array(estimates, dtype=float)))
    if math.isnan(estimate):
        return Interval(
            estimate, estimate, estimate, "There is no interval: the metric has no value."
        )

    actual = positive_rows(truth)
    batches = None if actual is None else shortcut(metric, actual, truth, models, n_resamples, rng)
    if batches is None:
        harmless = {str(w.message) for w in usual if "Undefined" not in w.category.__name__}
        batches = _resampled_rows(metric, truth, models, n_resamples, rng, harmless)
    values = _contrast(np.hstack(list(_with_progress(batches, n_resamples))))
    values = values[~np.isnan(values)]
    low = high = math.nan
    if len(values):  # "nearest" never does arithmetic on an infinite value
        low, high = np.quantile(values, [missed, 1 - missed], method="nearest").tolist()

    doubts = [too_narrow(metric, actual, truth, *each) for each in zip(models, estimates)]
    doubt = doubts[0] if all(doubts) else None  # the noisier model sets a difference's width
    if low == high and not doubt:
        doubt = "The interval may be too narrow: nearly every resample gave the same value."
    if estimate < low or estimate > high:
        doubt = (
            "The estimate lies outside its interval: the metric is biased on resamples, or uses "
            "a column, such as weights, that is not resampled with the rows."
        )
    if n_resamples * missed < 1 and not doubt:
        doubt = f"The interval is probably too narrow: too few resamples ({n_resamples})."
    undefined = n_resamples - len(values)
    left_out = f"The metric is undefined in {undefined:,} of {n_resamples:,} resamples, left out."
    caution = told(doubt, left_out if undefined else None, stacklevel=4)
    return Interval(estimate, low, high, caution, int(undefined))


def _contrast(values: Array) -> Array:
    """One model's values, or the first model's minus the second's."""
    with np.errstate(invalid="ignore"):
        return values[0] if len(values) == 1 else values[0] - values[1]


def _as_rows(name: str, values: Any) -> Array:
    """An array with an entry per row. The queries of a ranking may differ in length."""
    nested = isinstance(values, list | tuple) and np.ndim(values[0])
    if nested and len(set(map(np.size, values))) > 1:
        return np.fromiter(values, dtype=object)
    return as_array(name, values, table=True)


def _with_positive_class(
    metric: Metric, columns: dict[str, Array], pos_label: Label
) -> tuple[Metric, list[Array]]:
    """The metric and the columns, made to agree on the positive class."""
    (_, truth), *models = columns.items()
    if pos_label is None:
        return metric, list(columns.values())
    if metric in AREAS:
        return metric, [*positives(pos_label, y_true=truth), *(as_numbers(*m) for m in models)]
    if formula_of(metric):
        return metric, positives(pos_label, **columns)
    if "pos_label" in signature(metric).parameters:
        return partial(metric, pos_label=pos_label), list(columns.values())
    (actual,) = positives(pos_label, y_true=truth)
    labels = [pos_label, *truth[~actual][:1].tolist()]
    for name, model in models:
        if model.dtype.kind in "US" or ((model == labels[0]) | (model == labels[-1])).all():
            _, columns[name] = positives(pos_label, y_true=truth, **{name: model})
    return metric, [actual, *(columns[name] for name, _ in models)]


def _resampled_rows(
    metric: Metric,
    truth: Array,
    models: list[Array],
    n_resamples: int,
    rng: np.random.Generator,
    harmless: set[str],
) -> Iterator[Array]:
    """The bootstrap as it is defined. It works for any metric."""
    for _ in range(n_resamples):
        rows = rng.integers(len(truth), size=len(truth))
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", UserWarning)
            warnings.simplefilter("ignore", UndefinedMetricWarning)  # ours say it with NaN
            try:
                values = [metric(truth[rows], model[rows]) for model in models]
            except (ValueError, ZeroDivisionError):
                values = []
        defined = values and all(str(warning.message) in harmless for warning in caught)
        yield np.array(values if defined else [math.nan] * len(models), dtype=float)[:, None]


def _with_progress(batches: Iterator[Array], total: int) -> Iterator[Array]:
    """The same batches, with a progress bar once the run has proved long."""
    done, deadline = 0, time.thread_time() + QUIET_SECONDS
    for batch in batches:
        yield batch
        done += batch.shape[1]
        if done < total and time.thread_time() > deadline:
            from tqdm import tqdm

            with tqdm(total=total, initial=done, desc="Resampling", leave=False) as bar:
                for batch in batches:
                    yield batch
                    bar.update(batch.shape[1])
