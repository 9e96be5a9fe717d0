"""Labels and groups: columns with a few distinct values, each tidied once."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import numpy as np

from .._checks.inputs import Array
from .._checks.labels import listed
from .names import folded
from .source import PADDING, Cell, Cells

if TYPE_CHECKING:
    import polars as pl

YES, NO = ("1", "true", "yes"), ("0", "false", "no")
NOT_A_LABEL = {"na", "n/a", "#n/a", "nan", "null", "<na>", "?"}
NO_GROUP = "(missing)"
MAX_GROUPS = 10_000


def as_text(cells: Cells) -> pl.Series:
    import polars as pl

    values = cells.values
    if not (
        values.dtype.is_numeric() or values.dtype in (pl.String, pl.Boolean, pl.Date, pl.Datetime)
    ):
        raise cells.at(0).refuse(". Choose a column with one word or number in each row.")
    text = values.cast(str)
    return text.str.strip_suffix(".0") if values.dtype.is_float() else text


def encode(text: pl.Series, codes: dict[str, int], dtype: type) -> Array:
    """The code of each row's text."""
    import polars as pl

    positions = text.cast(pl.Enum(list(codes))).to_physical().to_numpy()
    return np.array(list(codes.values()), dtype)[positions]


def as_label(value: Any) -> str:
    """One spelling for " Fraud" and "fraud", and for 1, "1.0" and "1,0"."""
    text = folded(str(value)).replace("−", "-")
    if re.fullmatch(r"[-+]?\d{1,15}([.,]0{1,2}|\.0+(e\+?0+)?)?", text):
        return str(int(re.split("[.,]", text)[0]))
    return text


class Labels:
    """Collects a column of labels, block by block."""

    def __init__(self) -> None:
        self.found: dict[str, Cell] = {}  # each label, and where it first stands
        self.synonyms: dict[str, str] = {}
        self.parts: list[Array] = []

    def same_as(self, label: str) -> str:
        """The spelling met first, where 1, true and yes share a column."""
        family = YES if label in YES else NO if label in NO else ()
        return next((word for word in family if word in self.found), label)

    def meet(self, cells: Cells) -> tuple[pl.Series, dict[str, str]]:
        """Take note of a block's labels. Gives the block as text, and each spelling's label."""
        text, spellings = as_text(cells), {}
        for index in text.arg_unique().sort()[:100]:
            if text[index] is not None and (written := as_label(text[index])) not in NOT_A_LABEL:
                label = spellings[text[index]] = self.same_as(written)
                self.found.setdefault(label, cells.at(index))
                if label != written:
                    self.synonyms[written] = label
        return text, spellings

    def add(self, cells: Cells) -> None:
        cells.require("label")
        text, spellings = self.meet(cells)
        if len(self.found) > 10:
            raise ValueError(
                f"Column {cells.column!r} holds many different values ({listed(list(self.found))}) "
                "where two labels are needed. Name the column of true outcomes with label=."
            )
        if not (known := text.is_in(list(spellings))).all():
            raise cells.first(~known).missing("label")
        order = list(self.found)
        self.parts.append(encode(text, {s: order.index(x) for s, x in spellings.items()}, np.uint8))

    def finish(self, pos_label: Any, notes: list[str]) -> tuple[Array, str]:
        """Which rows are positive, and the positive label."""
        codes, found = np.concatenate(self.parts), list(self.found)
        column = self.found[found[0]].column
        if len(found) > 2:
            ranked = [found[i] for i in np.argsort(-np.bincount(codes), kind="stable")]
            raise self.found[ranked[2]].refuse(
                f", a third label beside {ranked[0]!r} and {ranked[1]!r}. Correct it, or delete "
                "the row if it is a total or a note. With many classes, make a column that says "
                "whether each row is the class you care about."
            )
        standard = set(found) <= {*YES, *NO} or set(found) <= {"-1", "1"}
        if pos_label is None and not standard:
            raise ValueError(
                f"Column {column!r} holds the labels {listed(sorted(found))}. "
                "Say which is the positive class with pos_label=."
            )
        positive = self.same_as("1" if pos_label is None else as_label(pos_label))
        if positive not in found and not (standard and len(found) == 1 and positive in YES):
            raise ValueError(
                f"pos_label={pos_label!r} is not in column {column!r}. "
                f"Use one of {listed(sorted(found))}."
            )
        notes += [f"In column {column!r}, read {a!r} as {b!r}." for a, b in self.synonyms.items()]
        return codes == (found.index(positive) if positive in found else len(found)), positive


class Groups:
    """Collects a column of group names as a small number per row."""

    def __init__(self) -> None:
        self.codes: dict[str, int] = {}  # by folded name
        self.names: list[str] = []
        self.merged: dict[str, str] = {}
        self.gap: Cell | None = None
        self.parts: list[Array] = []

    def add(self, cells: Cells) -> None:
        text, spellings = as_text(cells), {}
        self.column = cells.column
        if text.has_nulls():
            self.gap = self.gap or cells.first(text.is_null())
            text = text.fill_null(NO_GROUP)
        for name in text.unique(maintain_order=True):
            code = spellings[name] = self.codes.setdefault(folded(name), len(self.codes))
            if code == MAX_GROUPS:
                raise ValueError(
                    f"Column {cells.column!r} has more than {MAX_GROUPS:,} different values. "
                    "Choose a column that puts the rows into a few groups."
                )
            if code == len(self.names):
                self.names.append(name.strip(PADDING))
            elif name.strip(PADDING) != self.names[code]:
                self.merged[name] = self.names[code]
        self.parts.append(encode(text, spellings, np.uint16))

    def finish(self, notes: list[str]) -> tuple[Array, list[str]]:
        """Each row's position among the sorted names, and those names."""
        if self.gap:
            notes.append(
                f"Rows with nothing in column {self.column!r} form the group {NO_GROUP!r}. "
                f"The first is {self.gap.place}."
            )
        if self.merged:
            written, name = next(iter(self.merged.items()))
            notes.append(
                f"In column {self.column!r}, names that differ only in case or spacing count as "
                f"one group, such as {written!r} and {name!r}."
            )
        names = sorted(self.names)
        rank = {name: i for i, name in enumerate(names)}
        ranks = np.array([rank[name] for name in self.names], np.uint16)
        return np.concatenate([ranks[part] for part in self.parts]), names
