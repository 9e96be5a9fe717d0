"""Intervals for a function that we know nothing about, and can only call on rows."""

import math
import sys
import time
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import product

import numpy as np

from .._checks.inputs import Array
from .._checks.labels import encode
from .._checks.undefined import UndefinedMetricWarning
from .draws import Draws
from .intervals import Interval
from .means import TOO_FEW, UNBOUNDED, Bounds, of_mean

Value = Callable[..., float]  # of the truth, then of each model's column

GROUPS = 200  # of rows, left out one at a time
MOST_CLASSES = 20  # whole numbers with more values than this are taken for amounts
QUIET_SECONDS = 3  # of processor time, before progress is shown


def or_nan(value: Value, harmless: set[str]) -> Value:
    """The same function, with NaN where it raises, or gives a warning that is not `harmless`."""

    def guarded(*columns: Array) -> float:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", UserWarning)
            warnings.simplefilter("ignore", UndefinedMetricWarning)  # ours say it with NaN
            try:
                result = value(*columns)
            except (ValueError, ZeroDivisionError, IndexError):
                return math.nan
        return result if all(str(each.message) in harmless for each in caught) else math.nan

    return guarded


def percentiles(
    value: Value, estimate: float, columns: list[Array], draws: Draws
) -> tuple[Interval, Array]:
    """The textbook interval, and the values on the resamples of which it is the middle 95%."""
    values = _on_each(value, columns, (draws.rows() for _ in range(draws.n)), draws.n)
    undefined = draws.n - len(values)
    low, high = (draws.end(values, side) if len(values) else math.nan for side in (-1, 1))
    left_out = f"The metric is undefined in {undefined:,} of {draws.n:,} resamples, left out."
    return Interval(estimate, low, high, left_out if undefined else "", undefined), values


def of_function(value: Value, estimate: float, columns: list[Array], draws: Draws) -> Interval:
    """The textbook interval, widened to hold the one that `mean_interval` gives each row's pull.

    The pull of a row is how far the value moves when it is left out (the jackknife). Most metrics
    are nearly a mean of those pulls, so this allows for an unseen row as a mean does.
    """
    if draws.n_units < 2:
        return Interval(estimate, *UNBOUNDED, TOO_FEW)
    textbook, values = percentiles(value, estimate, columns, draws)
    group, k = draws.groups(GROUPS), min(GROUPS, draws.n_units)
    without = _on_each(value, columns, (group != g for g in range(k)), k)
    without, finite = without[np.isfinite(without)], values[np.isfinite(values)]
    if not (len(without) and len(finite)):
        reason = (
            "The interval may be wrong: the metric fails when rows are left out. Either they "
            "are too few, or it uses a column, such as weights, that is not resampled."
        )
        return replace(textbook, caution=reason)
    pulls = (k - 1) * (without.mean() - without)
    low, high = _mismatched(value, estimate, columns, draws, always=not np.ptp(pulls))
    found = of_mean(pulls, ((k + 1) * low, (k + 1) * high), draws.of(len(pulls)))
    # If resamples overstate the sample's value, the sample overstates the truth, and by more.
    bias = 2 * (finite.mean() - estimate)
    low = min(textbook.low, estimate + found.low - max(bias, 0))
    high = max(textbook.high, estimate + found.high - min(bias, 0))
    caution = f"{found.caution} {textbook.caution}".strip()
    found = Interval(estimate, low, high, caution, textbook.n_undefined)
    return found if len(columns) > 2 else _in_range(found, value, columns[0], values)


def _on_each(value: Value, columns: list[Array], choices: Iterable[Array], total: int) -> Array:
    """The value on each choice of rows for which it is defined."""
    values, quiet_until = [], time.process_time() + QUIET_SECONDS
    for done, rows in enumerate(choices, start=1):
        values.append(value(*(column[rows] for column in columns)))
        if time.process_time() > quiet_until and (done % 20 == 0 or done == total):
            progress = f"Resampling: {done / total:.0%}" * (done < total)  # the last wipes the line
            print(f"\r{progress:16}", end="\r", file=sys.stderr, flush=True)
    return np.array([each for each in values if not math.isnan(each)])


def _mismatched(
    value: Value, estimate: float, columns: list[Array], draws: Draws, *, always: bool
) -> Bounds:
    """How far one more unit could move the value down and up, if the truth is a class or `always`.

    It is made of the rarest or the commonest class, and of some other row's score.
    """
    truth, *models = columns
    codes = np.zeros(len(truth), int)
    with suppress(ValueError):
        _, (codes,) = encode(y_true=truth)
    sizes = np.bincount(codes)
    if not (always or 2 <= len(sizes) <= min(MOST_CLASSES, max(2, len(truth) // 4))):
        return UNBOUNDED
    members = [np.flatnonzero(codes == c)[:3] for c in sizes.argsort(kind="stable")[[0, -1]]]
    donors = [[*members[0], *members[1], *_extremes(model)] for model in models]
    moves = [0.0]
    for rows in product([first for first, *_ in members], *donors):
        copies = round(draws.unit_size(codes == codes[rows[0]]))
        longer = (np.concatenate([c, c[[row] * copies]]) for c, row in zip(columns, rows))
        moves.append(value(*longer) - estimate)
    return np.nanmin(moves), np.nanmax(moves)


def _extremes(model: Array) -> list[np.intp]:
    """The rows of the lowest and the highest score, if there is one score per row."""
    return (
        [model.argmin(), model.argmax()] if model.ndim == 1 and model.dtype.kind in "biuf" else []
    )


def _in_range(found: Interval, value: Value, truth: Array, values: Array) -> Interval:
    """Stop at 0 and at 1 if no resample passed them, as for a share. A loss has no top."""
    is_loss = False
    with suppress(Exception):  # the function need not accept the truth as a prediction
        is_loss = value(truth, truth) == 0
    floor = values.min() >= 0 and (is_loss or found.low > -math.inf)
    ceiling = values.max() <= 1 and not is_loss and found.high < math.inf
    return found.within(0 if floor else -math.inf, 1 if ceiling else math.inf)
