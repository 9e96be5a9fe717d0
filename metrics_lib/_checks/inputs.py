"""Input checks. Every public function passes its arguments through here once, at the door."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

EPSILON = 2.0**-52  # the relative gap between neighbouring floats


class Resamples(np.ndarray):
    """The bootstrap's weights: a row per row of data, and a column per resample.

    Given these as `sample_weight`, a metric of classes returns a value per resample. That is why
    the formulas add up along axis 0.
    """


def as_array(name: str, values: ArrayLike, *, table: bool = False) -> Array:
    """One value per row or, where `table` allows it, one row of values per row."""
    if is_masked(values):
        raise missing(name, np.ma.asarray(values).mask)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths. Make them equal.") from None
    if array.dtype.kind == "T" or (array.dtype.kind in "US" and isinstance(values, list | tuple)):
        array = np.array(values, dtype=object)  # NumPy would quietly turn 1 into "1"
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.size == 0:
        raise ValueError(f"{name} is empty. Pass at least one row.")
    if array.ndim not in ((1, 2) if table else (1,)):
        wanted = "a column or a table" if table else "a list or column with one value per row"
        raise ValueError(f"{name} has shape {array.shape}. Pass {wanted}.")
    return array


def aligned(**columns: Any) -> None:
    """Check that the columns describe the same rows in the same order. None is skipped."""
    given = {name: values for name, values in columns.items() if values is not None}
    for name, values in given.items():
        if isinstance(values, str):
            raise ValueError(f"{name} is the text {values!r}. Pass the column, not its name.")
        try:
            if len(values) == 0:
                raise ValueError(f"{name} is empty. Pass at least one row.")
        except TypeError:
            kind = type(values).__name__
            raise ValueError(f"{name} is a {kind}. Pass a list or dense array of rows.") from None
    if len({len(values) for values in given.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(values)}" for name, values in given.items())
        raise ValueError(f"The lengths differ: {lengths}. Pass one value per row in each.")
    headers = [list(values.columns) for values in given.values() if hasattr(values, "columns")]
    if any(other != headers[0] and set(other) == set(headers[0]) for other in headers[1:]):
        raise ValueError(
            f"{' and '.join(given)} have the same column names in different orders. "
            "Put the columns in one order."
        )
    pandas = [name for name, values in given.items() if hasattr(values, "iloc")]
    for name in pandas[1:]:
        if not given[name].index.equals(given[pandas[0]].index):
            raise ValueError(
                f"{pandas[0]} and {name} have different pandas indexes, so their rows may not "
                "match. Reindex one like the other, or pass .to_numpy() to pair them by position."
            )


def is_masked(values: Any) -> bool:
    """Whether this is a NumPy masked array that hides a value."""
    return isinstance(values, np.ndarray) and hasattr(values, "mask") and bool(values.mask.any())


def is_missing(value: Any) -> bool:
    """Whether a single value is None, NaN, NaT or pandas' NA."""
    return value is None or type(value).__name__ == "NAType" or value != value


def missing(name: str, where: ArrayLike) -> ValueError:
    """The error for a column with gaps; `where` marks them."""
    rows = np.asarray(where).nonzero()[0]
    return ValueError(
        f"{name} has {len(rows)} missing value(s), the first at position {rows[0]}. "
        "Drop those rows or fill them in."
    )


def as_floats(name: str, values: ArrayLike, *, table: bool = False) -> Array:
    """Numbers as float64. They may still be NaN or infinite: see `require_finite`."""
    array = as_array(name, values, table=table)
    if array.dtype.kind not in "biuf":
        items = array.ravel().tolist()
        if any(gaps := [is_missing(item) for item in items]):
            raise missing(name, np.reshape(gaps, array.shape))
        if array.dtype.kind != "O" or not all(hasattr(item, "__float__") for item in items):
            example = next((item for item in items if not hasattr(item, "__float__")), array.dtype)
            raise ValueError(f"{name} holds {example!r}, which is not a number. Pass numbers.")
    return array.astype(np.float64, copy=False)


def require_finite(name: str, array: Array) -> None:
    """Refuse NaN and infinity."""
    if not np.isfinite(array).all():
        if np.isnan(array).any():
            raise missing(name, np.isnan(array))
        row = np.nonzero(np.isinf(array))[0][0]
        raise ValueError(f"{name} is infinite at position {row}. Pass finite numbers.")


def as_numbers(name: str, values: ArrayLike, *, table: bool = False) -> Array:
    """Finite numbers as float64."""
    array = as_floats(name, values, table=table)
    require_finite(name, array)
    return array


def as_exact(name: str, values: ArrayLike, *, table: bool = False) -> Array:
    """Like `as_floats`, but whole numbers that float64 would round stay as they are."""
    array = as_array(name, values, table=table)
    floats = as_floats(name, array, table=table)
    return array if array.dtype.kind in "iuO" and 2**53 <= abs(floats).max() < np.inf else floats


def as_scores(name: str, values: ArrayLike, *, table: bool = False) -> Array:
    """Finite numbers, of which only the order matters."""
    scores = as_exact(name, values, table=table)
    if scores.dtype.kind == "f":
        require_finite(name, scores)
    return scores


def as_amounts(name: str, values: ArrayLike, *, table: bool = False) -> Array:
    """Finite numbers that cannot be negative, such as weights, costs and grades."""
    array = as_numbers(name, values, table=table)
    if array.min() < 0:
        raise ValueError(f"{name} holds {array.min():g}. Pass values that are not negative.")
    return array


def as_weights(sample_weight: ArrayLike | None) -> Array | None:
    """How much each row counts, or None when all count the same."""
    if sample_weight is None or isinstance(sample_weight, Resamples):
        return None if sample_weight is None else np.asarray(sample_weight)
    weights = np.ascontiguousarray(as_amounts("sample_weight", sample_weight))
    if not (heaviest := weights.max()):
        raise ValueError("sample_weight is 0 on every row. Give some row a positive weight.")
    if not 1e-250 < heaviest < 1e250:  # sums and products would leave the range of a float
        raise ValueError(f"sample_weight reaches {heaviest:g}. Divide it by its largest value.")
    return weights


def whole_number(name: str, value: Any, least: int) -> int:
    """A count, such as a number of bins, which must be at least `least`."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} is {value!r}. Pass a whole number, {least} or more.")
    return int(value)


def one_of(name: str, value: object, allowed: tuple[object, ...]) -> None:
    """Refuse an option that is not on the list."""
    if value not in allowed:
        raise ValueError(f"{name}={value!r} is not supported here. Use one of {allowed}.")
