"""From labels as users write them to booleans and class numbers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, aligned, as_array, as_scores, as_weights, is_missing, missing

Label = Any


def distinct(name: str, column: Array) -> set[Label]:
    """The labels in a column, which must be all text or all whole numbers."""
    try:
        found = _values_in(column)
    except TypeError:
        raise ValueError(f"{name} holds collections. Pass one label per row.") from None
    if any(is_missing(label) for label in found):
        raise missing(name, np.vectorize(is_missing)(column.astype(object)))
    for label in found:
        if isinstance(label, float | np.floating) and not float(label).is_integer():
            raise ValueError(
                f"{name} holds {label:g}, which looks like a score, not a label. "
                f"Turn it into labels first, as in np.asarray({name}) >= 0.5."
            )
    return found


def _values_in(column: Array) -> set[Label]:
    """`set(column)`. A few rows usually show every label, and it is quick to check that they do."""
    if column.dtype.kind not in "biufUS":
        return set(column.ravel().tolist())
    seen = np.unique(_some(column))
    if column.dtype.kind in "biu":
        low, high = int(column.min()), int(column.max())
        is_all = len(seen) == high - low + 1
        if not is_all and 0 <= low <= high < column.size:
            (present,) = np.bincount(column.ravel().astype(np.intp, copy=False)).nonzero()
            return set(present.astype(column.dtype).tolist())
    else:
        is_all = len(seen) <= 2 and ((column == seen[0]) | (column == seen[-1])).all()
    return set((seen if is_all else np.unique(column)).tolist())


def _some(column: Array) -> Array:
    """About 500 values from all along the column. An odd step avoids repeating patterns."""
    return column.ravel()[:: column.size // 500 | 1]


def in_order(names: str, found: set[Label]) -> list[Label]:
    """Labels, sorted. Text and numbers do not mix: 1 and "1" would be two classes."""
    try:
        return sorted(label.item() if isinstance(label, np.generic) else label for label in found)
    except TypeError:
        raise ValueError(
            f"The labels in {names} mix types: {listed(sorted(found, key=repr))}. "
            "Convert them all to numbers or all to text."
        ) from None


def listed(labels: list[Label]) -> str:
    """The first few labels, for an error message."""
    return ", ".join(map(repr, labels[:10])) + (", …" if len(labels) > 10 else "")


def labels_in(**columns: Array) -> list[Label]:
    """Every label that any of the columns holds, sorted."""
    found = set().union(*(distinct(name, column) for name, column in columns.items()))
    return in_order(" and ".join(columns), found)


def is_standard(found: list[Label]) -> bool:
    """Whether the labels are ones for which everybody agrees that 1 is the positive class."""
    return set(found) <= {0, 1} or set(found) <= {-1, 1}


def positives(pos_label: Label, if_many: str = "", **columns: ArrayLike) -> list[Array]:
    """For each column of two-class labels, which rows hold the positive class.

    `if_many` is the caller's own advice to a user who has more classes.
    """
    arrays = {name: as_array(name, values) for name, values in columns.items()}
    found, names = labels_in(**arrays), " and ".join(columns)
    if len(found) > 2:
        chosen = pos_label if pos_label in found else found[0]
        each = " and ".join(f"np.asarray({name}) == {chosen!r}" for name in columns)
        scores = ", that class's own scores," * (len(columns) == 1)
        raise ValueError(
            f"Found {len(found)} labels in {names} ({listed(found)}) where two are needed. "
            f"{if_many}To set one class against the rest, pass {each}{scores} and no pos_label."
        )
    if pos_label is None:
        if not is_standard(found):
            raise ValueError(
                f"Found the labels {listed(found)} in {names}. "
                "Say which is the positive class with pos_label=."
            )
        pos_label = 1
    elif len(set(in_order(f"{names} and pos_label", {*found, pos_label}))) > 2:
        raise ValueError(f"pos_label={pos_label!r} is not in {names}. Use one of {listed(found)}.")
    return [a if a.dtype == bool and pos_label == 1 else a == pos_label for a in arrays.values()]


def scored_rows(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label, sample_weight: ArrayLike | None = None
) -> tuple[Array, Array, Array | None]:
    """Check the input of a two-class metric of scores: (is positive, score, weight) per row."""
    aligned(y_true=y_true, y_score=y_score, sample_weight=sample_weight)
    (actual,) = positives(pos_label, y_true=y_true)
    return actual, as_scores("y_score", y_score), as_weights(sample_weight)


def encode(**columns: ArrayLike) -> tuple[list[Label], list[Array]]:
    """Number the classes from 0: the sorted labels, and each column as positions among them."""
    arrays = {name: as_array(name, values) for name, values in columns.items()}
    if all(array.dtype.kind == "U" for array in arrays.values()):
        # Sorting text is slow, so look every row up among the labels of a few rows first.
        known = np.unique(np.concatenate([_some(array) for array in arrays.values()]))
        codes = [np.searchsorted(known[:-1], array) for array in arrays.values()]
        if all((known[code] == array).all() for code, array in zip(codes, arrays.values())):
            return known.tolist(), codes
    classes = labels_in(**arrays)
    return classes, [_positions(array, classes) for array in arrays.values()]


def _positions(column: Array, classes: list[Label]) -> Array:
    if column.dtype.kind in "biu" and classes == list(range(len(classes))):
        return column.astype(np.intp, copy=False)  # 0, 1, 2, … are their own positions
    huge = column.dtype.kind in "iu" and max(-classes[0], classes[-1]) > 2**53
    if column.dtype.kind in "biufU" and not huge:  # NumPy might compare huge ones as floats
        return np.searchsorted(classes, column)
    position = {label: i for i, label in enumerate(classes)}
    return np.fromiter(map(position.__getitem__, column.tolist()), np.intp, len(column))


def as_units(unit: ArrayLike | None) -> Array | None:
    """Each row's unit (its person, query or week), numbered from 0."""
    if unit is None:
        return None
    names = as_array("unit", unit)
    if names.dtype.kind == "f":  # a fraction is as good a name as any
        return np.unique(as_scores("unit", names), return_inverse=True)[1]
    return encode(unit=names)[1][0]


def predicted_rows(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None, *, table: bool = True
) -> tuple[Array, Array, Array | None]:
    """Check truth, prediction and weights. Multi-label tables come back as booleans."""
    aligned(y_true=y_true, y_pred=y_pred, sample_weight=sample_weight)
    truth, guess = as_array("y_true", y_true, table=table), as_array("y_pred", y_pred, table=table)
    if truth.shape != guess.shape:
        raise ValueError(
            f"y_true has shape {truth.shape} and y_pred {guess.shape}. Pass one label per row in "
            "both, or a 0/1 column per label in both."
        )
    if truth.ndim == 2:
        truth, guess = indicators("y_true", truth), indicators("y_pred", guess)
    return truth, guess, as_weights(sample_weight)


def choose(labels: ArrayLike, classes: list[Label]) -> tuple[list[Label], Array]:
    """The user's `labels=`, and where each stands in `classes`: one past the end if absent."""
    column = as_array("labels", labels)
    chosen = column.tolist()
    if len(distinct("labels", column)) < len(chosen):
        raise ValueError(f"labels repeats a label: {listed(chosen)}. Name each class once.")
    in_order("labels and the data", {*chosen, *classes})
    position = {label: i for i, label in enumerate(classes)}
    return chosen, np.array([position.get(label, len(classes)) for label in chosen])


def indicators(name: str, values: ArrayLike) -> Array:
    """A multi-label table, a row per item and a column per label, as booleans."""
    table = as_array(name, values, table=True)
    found = labels_in(**{name: table})
    if not set(found) <= {0, 1}:
        raise ValueError(f"{name} is a table of labels that holds {listed(found)}. Use 0 and 1.")
    return table.astype(bool, copy=False)


def one_hot(y_true: ArrayLike, scores: Any, labels: ArrayLike | None) -> Array:
    """For scores with a column per class: a table that marks each row's true class."""
    classes, (codes,) = encode(y_true=y_true)
    chosen = classes if labels is None else choose(labels, classes)[0]
    n_columns, names = np.shape(scores)[1], list(getattr(scores, "columns", []))
    if names != chosen and set(names) == set(chosen) and names != list(range(n_columns)):
        raise ValueError(
            f"The columns of scores are named {listed(names)}, but would be read as "
            f"{listed(chosen)}. Pass labels={names}."
        )
    if len(chosen) != n_columns:
        raise ValueError(
            f"There are {n_columns} columns of scores for {len(chosen)} classes "
            f"({listed(chosen)}). Name the class of each column, in order, with labels=."
        )
    _, columns = choose(classes, chosen)
    if columns.max() == n_columns:
        raise ValueError(
            f"y_true holds {classes[columns.argmax()]!r}, which labels lacks. "
            "Give every class a column of scores."
        )
    return columns[codes, None] == np.arange(n_columns)
