"""Scores and amounts: 0.5, 0,5, 50%, 5e-1 and $1,234.50."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .._checks.inputs import Array
from .readings import Readings
from .source import Cell, Cells

if TYPE_CHECKING:
    import polars as pl

UNIT = "[%$€£¥]"
MARKS = {".": "point", ",": "comma"}


def unit_of(value: object) -> str:
    return "".join(re.findall(UNIT, str(value))[:1])


def parse(text: pl.Series, decimal: str, unit: str) -> tuple[pl.Series, pl.Series]:
    """Finite numbers, null where a cell is not one; and which cells had thousands marks."""
    import polars as pl

    thousands = r"[,'’\s]" if decimal == "." else r"[.'’\s]"

    def cast(digits: pl.Series) -> pl.Series:
        if decimal == "," and digits.str.contains("[.,]").any():
            digits = digits.str.replace(".", "?", literal=True).str.replace(",", ".", literal=True)
        # Shifting the exponent gives exactly 0.123 for 12.3%, and dividing by 100 does not.
        numbers = (digits + "e-2" if unit == "%" else digits).cast(pl.Float64, strict=False)
        return only(numbers, numbers.is_finite())

    if unit:
        bare = text.str.strip_prefix(unit).str.strip_suffix(unit)
        text = only(bare, bare != text).str.strip_chars()
    numbers = cast(text)
    if not numbers.has_nulls():
        return numbers, numbers.is_null()
    text = text.str.replace("−", "-", literal=True)
    whole = rf"[1-9]\d{{0,2}}({thousands}\d{{2,3}})*{thousands}\d{{3}}"
    grouped = text.str.contains(rf"^[-+]?{whole}([{decimal}]\d*)?$").fill_null(False)
    return cast(text.str.replace_all(thousands, "").zip_with(grouped, text)), grouped


def only(values: pl.Series, where: pl.Series) -> pl.Series:
    """The values, with null outside `where`."""
    if where.all(ignore_nulls=False):
        return values
    return values.zip_with(where.fill_null(False), values.clear(len(values)))


class Quantities:
    """Collects a column of numbers, block by block. `what` is "score" or "amount"."""

    def __init__(self, what: str, decimal: str | None) -> None:
        self.what, self.decimal = what, decimal
        self.readings = Readings(decimal or MARKS)
        self.start: Cell | None = None
        self.grouped: dict[str, Cell] = {}

    def add(self, cells: Cells) -> None:
        import polars as pl

        cells.require(self.what)
        start = self.start = self.start or cells.at(0)
        values = cells.values
        if not (values.dtype.is_numeric() or values.dtype in (pl.String, pl.Boolean)):
            raise cells.at(0).refuse(f", which is not a number. Choose a column of {self.what}s.")

        def read(decimal: str) -> pl.Series:
            if values.dtype == pl.String:
                numbers, grouped = parse(values, decimal, unit_of(start.value))
                if grouped.any():
                    self.grouped.setdefault(decimal, cells.first(grouped))
            else:
                numbers = values.cast(pl.Float64)
                numbers = only(numbers, numbers.is_finite())
            if self.what == "amount" and (numbers < 0).any():
                raise cells.first(numbers < 0).refuse(
                    ". An amount is what is at stake in a row, so it cannot be negative. "
                    "Use its size, or 0."
                )
            return numbers

        if not self.readings.add(cells, read):
            raise self.failure(start)

    def failure(self, start: Cell) -> ValueError:
        import polars as pl

        earlier, cell = self.readings.failures()
        text, unit = pl.Series([str(cell.value)]), unit_of(cell.value)
        if not any(parse(text, mark, unit)[0].count() for mark in MARKS):
            return cell.refuse(
                ", which is not a finite number. Correct it, or delete the row if it is "
                f"a total, a note or a case with no {self.what}."
            )
        if unit != unit_of(start.value):
            return cell.refuse(f" but {start}. Write every value in the same unit.")
        if self.decimal:
            return cell.refuse(
                f", which does not fit decimal={self.decimal!r}. Change one of them."
            )
        return cell.refuse(f" but {earlier}. Use one decimal mark, point or comma, in every row.")

    @property
    def mark(self) -> str | None:
        """The decimal mark, if the column's own cells prove it."""
        return next(iter(self.readings.parts)) if len(self.readings.parts) == 1 else None

    def finish(self, elsewhere: set[str], notes: list[str]) -> Array:
        """The numbers. `elsewhere` holds the decimal marks that the table's columns prove."""
        assert self.start is not None
        column, doubt = self.start.column, self.readings.doubt()
        mark = self.mark or (min(elsewhere) if doubt and elsewhere else ".")
        grouped = self.grouped.get(mark)
        # 1.234 among scores such as 0,5 is more likely a slip than a thousand.
        suspect = grouped if self.what == "score" and not self.decimal else None
        if unsure := suspect or (doubt if len(elsewhere) != 1 else None):
            raise unsure.refuse(
                ", where the mark could set off decimals or thousands. Say which is the decimal "
                "mark with decimal='.' or decimal=',', or save the numbers with no thousands marks."
            )
        if doubt:
            notes.append(
                f"Column {column!r} holds {doubt}. Took the {MARKS[mark]} as its decimal mark, "
                "as in the other columns."
            )
        elif grouped:
            notes.append(f"Column {column!r} has thousands marks, such as {grouped}.")
        elif self.mark == ",":
            notes.append(f"Column {column!r} has decimal commas.")
        if unit_of(self.start.value) == "%":
            notes.append(f"Column {column!r} holds percentages: 50% was read as 0.5.")
        return self.readings.take(mark)
