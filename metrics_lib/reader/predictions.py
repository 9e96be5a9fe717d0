"""From a table to checked columns of labels and scores."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .._checks.inputs import Array, one_of
from .._checks.labels import listed
from .categories import Groups, Labels
from .confidence import refuse_confidence
from .names import USUAL, key
from .quantities import Quantities
from .table import RawTable, open_table
from .times import Times


@dataclass(frozen=True, repr=False, eq=False)
class Predictions:
    """A model's scores beside the true labels, in the table's order.

    The optional columns are None unless they were asked for. `columns` maps each role to its
    column's name, and `notes` says what was skipped or interpreted.
    """

    y_true: Array
    y_score: Array
    second_score: Array | None
    amount: Array | None
    time: Array | None
    group_codes: Array | None  # each row's position in group_names: two bytes a row
    group_names: list[str]
    columns: dict[str, str]
    pos_label: str
    source: str
    notes: list[str]

    @cached_property
    def group(self) -> Array | None:
        """The name of each row's group."""
        if self.group_codes is None:
            return None
        return np.array(self.group_names, dtype=object)[self.group_codes]

    def __len__(self) -> int:
        return len(self.y_true)

    def __repr__(self) -> str:
        roles = ", ".join(f"{role}={name!r}" for role, name in self.columns.items())
        counts = f"{len(self):,} rows, {np.count_nonzero(self.y_true):,} positive"
        summary = f"{self.source}: {counts} ({roles}, pos_label={self.pos_label!r})"
        return "\n".join([summary, *self.notes])


def read_predictions(
    path: Any,
    *,
    label: str | None = None,
    score: str | None = None,
    pos_label: Any = None,
    amount: str | None = None,
    group: str | None = None,
    time: str | None = None,
    second_score: str | None = None,
    day_first: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Predictions:
    """Read true labels and a model's scores from a CSV, TSV, Excel or Parquet file.

    `path` may also be a pandas or polars DataFrame, a dict of columns or an opened table.
    `label`, `score`, `amount`, `group`, `time` and `second_score` name columns; the first two
    can be left out when only one column fits. `pos_label` is needed unless the labels are 1/0,
    true/false, yes/no or 1/-1. `day_first` settles 01/02/2024 and `decimal` settles 1.234,
    when the table itself does not.

    No row that holds data is dropped. What is broken or ambiguous is a ValueError that names
    the row, the value and the fix.
    """
    one_of("decimal", decimal, (None, ".", ","))
    one_of("day_first", day_first, (None, True, False))
    table = open_table(path, sheet=sheet, encoding=encoding)
    notes = list(table.notes)
    asked = {"label": label, "score": score, "second_score": second_score}
    columns = choose_columns(table, asked | {"amount": amount, "group": group, "time": time}, notes)

    if unused := [name for name in table.unnamed if name not in columns.values()]:
        notes.append(f"Did not use {listed(unused)}, where there are values but no name.")

    labels, groups, times = Labels(), Groups(), Times(day_first, decimal)
    numbers: dict[str, Quantities] = {
        role: Quantities(role.removeprefix("second_"), decimal)
        for role in ("score", "second_score", "amount")
        if role in columns
    }
    collectors: dict[str, Any] = {"label": labels, "group": groups, "time": times, **numbers}
    for block in table.blocks(list(columns.values()), notes):
        for role, name in columns.items():
            collectors[role].add(block[name])

    y_true, positive = labels.finish(pos_label, notes)
    marks = {column.mark for column in numbers.values() if column.mark}
    arrays = {role: column.finish(marks, notes) for role, column in numbers.items()}
    for role in (role for role in arrays if role != "amount"):
        refuse_confidence(table, columns[role], arrays[role], list(columns.values()))
    group_codes, group_names = groups.finish(notes) if "group" in columns else (None, [])
    return Predictions(
        y_true=y_true,
        y_score=arrays["score"],
        second_score=arrays.get("second_score"),
        amount=arrays.get("amount"),
        time=times.finish(marks, notes) if "time" in columns else None,
        group_codes=group_codes,
        group_names=group_names,
        columns=columns,
        pos_label=positive,
        source=table.source,
        notes=notes,
    )


def choose_columns(table: RawTable, asked: dict[str, Any], notes: list[str]) -> dict[str, str]:
    """The table's column for each role."""
    columns = {role: table.find(name) for role, name in asked.items() if name is not None}
    for role in ("label", "score"):
        if role in columns:
            continue
        found = [name for name in table.candidates(role) if name not in columns.values()]
        if len(found) != 1:
            doubt = f"It could be any of {listed(found)}" if found else None
            raise ValueError(
                f"Cannot tell which column holds the {role}. "
                f"{doubt or f'The columns are {listed(table.columns)}'}. Name it with {role}=."
            )
        columns[role] = found[0]
        if key(found[0]) not in USUAL[role]:
            notes.append(
                f"Took column {found[0]!r} as the {role}, the only one that looks like it."
            )
    for a, b in [("label", "score"), ("label", "second_score"), ("score", "second_score")]:
        if columns[a] == columns.get(b):
            raise ValueError(f"{a}= and {b}= both name column {columns[a]!r}. Choose two columns.")
    return {role: columns[role] for role in asked if role in columns}
