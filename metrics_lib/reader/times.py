"""Times: dates in the usual spellings, or numbers that put the rows in order."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

from .._checks.inputs import Array
from .quantities import Quantities, only
from .readings import Readings
from .source import Cell, Cells

if TYPE_CHECKING:
    import polars as pl

# Each spelling of a date, and its format. A, B and C are numbers whose order is in doubt.
DATES = {
    r"\d{4}([-/.])\d\d?\1\d\d?": r"%Y\1%m\1%d",
    r"\d{4}([-/])\d\d?": r"%Y\1%m",
    r"\d\d?([-/.] ?)\d\d?\1\d{4}": r"{A}\1{B}\1%Y",
    r"\d\d?([-/.])\d\d?\1\d\d": r"{A}\1{B}\1{C}",
    r"\d\d?([- /])[a-z]{3,9}(,?[- /])\d{4}": r"%d\1%B\2%Y",
    r"\d\d?([- /])[a-z]{3,9}\1\d\d": r"%d\1%B\1%y",
    r"[a-z]{3,9} \d\d?(,? )\d{4}": r"%B %d\1%Y",
    r"[a-z]{3,9}([- ])\d{4}": r"%B\1%Y",
}
CLOCK = re.compile(
    r"(?P<gap>T|,? )\d\d?:\d\d(?P<seconds>:\d\d(?P<fraction>\.\d+)?)?(?P<half> ?[ap]m)?"
    r"(?P<zone> ?(Z|UTC|GMT|[-+]\d\d(:?\d\d)?))?$",
    re.IGNORECASE,
)
ORDERS = {
    "day first": {"A": "%d", "B": "%m", "C": "%y"},
    "month first": {"A": "%m", "B": "%d", "C": "%y"},
    "year first": {"A": "%y", "B": "%m", "C": "%d"},
}


def has_zone(value: object) -> bool:
    clock = CLOCK.search(str(value))
    return bool(clock and clock["zone"])


def format_of(value: str, order: str) -> str | None:
    """The strptime format that a value is written in, if it is one we know."""
    tail = ""
    if clock := CLOCK.search(value):
        value, half, zone = value[: clock.start()], clock["half"] or "", clock["zone"] or ""
        tail = clock["gap"] + ("%I:%M" if half else "%H:%M")
        tail += ":%S%.f" if clock["fraction"] else ":%S" if clock["seconds"] else ""
        tail += re.sub(r"\S+", "%p", half) + re.sub(r"[-+Z].*", "%#z", zone)
    for pattern, template in DATES.items():
        if match := re.fullmatch(pattern, value, re.IGNORECASE):
            if order == "year first" and "{A}" in template and "{C}" not in template:
                return None
            return match.expand(template).format(**ORDERS[order]) + tail
    return None


class Times:
    """Collects a column of times, block by block, as datetime64 or as numbers."""

    def __init__(self, day_first: bool | None, decimal: str | None) -> None:
        self.order = None if day_first is None else "day first" if day_first else "month first"
        self.readings = Readings([self.order] if self.order else ORDERS)
        self.numbers = Quantities("time", decimal)
        self.start: Cell | None = None
        self.zoned = False

    def add(self, cells: Cells) -> None:
        import polars as pl

        cells.require("time")
        start = self.start = self.start or cells.at(0)
        values = cells.values
        if re.fullmatch(r"[-+]?\d*[.,]?\d+(e[-+]?\d+)?", str(start.value), re.IGNORECASE):
            return self.numbers.add(cells)
        if values.dtype not in (pl.Date, pl.Datetime, pl.String):
            raise cells.at(0).refuse(", which is not a date. Choose a column of dates or numbers.")
        self.zoned = has_zone(start.value)

        @cache
        def stamps(form: str) -> pl.Series:
            read = values.str.to_datetime(form, time_unit="us", strict=False, cache=False)
            read = read.cast(pl.Int64).cast(pl.Datetime("us"))  # UTC, with the zone left off
            return only(read, read.dt.year() >= 1000)  # %Y would take "24" as the year 24

        def read(order: str) -> pl.Series:
            if values.dtype != pl.String:
                return values.dt.epoch("us").cast(pl.Datetime("us"))
            done = values.clear(len(values))
            tried: list[str] = []
            while done.has_nulls():  # one pass for each spelling in the block
                value = values[done.is_null().arg_true()[0]]
                form = format_of(value, order)
                if form is None or form in tried or has_zone(value) != self.zoned:
                    break
                done = done.zip_with(done.is_not_null(), stamps(form)) if tried else stamps(form)
                tried.append(form)
            return done

        if not self.readings.add(cells, read):
            raise self.failure(start)

    def failure(self, start: Cell) -> ValueError:
        earlier, cell = self.readings.failures()
        forms = {format_of(cell.value, order) for order in ORDERS} - {None}
        if forms and has_zone(cell.value) != self.zoned:
            return cell.refuse(f" but {start}. Give every time a time zone, or none.")
        if len(forms) > 1 and self.order:
            return cell.refuse(f", which is not a date with the {self.order}. Check day_first=.")
        if len(forms) > 1 and earlier.row < cell.row:
            return cell.refuse(
                f" but {earlier}: no one order of day and month fits both. "
                "Write the dates as 2024-01-31."
            )
        return cell.refuse(
            ", which cannot be read as a date. Write it as 2024-01-31 or 2024-01-31 14:30:00, "
            "with any time zone as an offset such as +01:00."
        )

    def finish(self, marks: set[str], notes: list[str]) -> Array:
        assert self.start is not None
        column = self.start.column
        if self.numbers.start:
            numbers = self.numbers.finish(marks, notes)
            if ends_in_year(numbers):
                raise self.start.refuse(
                    ", which looks like a date with the year last, and would not sort as a "
                    "number. Write the dates as 2024-01-31."
                )
            notes.append(f"Column {column!r} holds numbers, not dates. Larger was read as later.")
            return numbers
        ways = list(self.readings.parts)
        if doubt := self.readings.doubt():
            raise doubt.refuse(
                f", which could have the {' or the '.join(ways)}. Pass day_first=True or "
                "day_first=False, or write the dates as 2024-01-31."
            )
        if self.readings.ruled_out:
            notes.append(f"Read column {column!r} with the {ways[0]}, the only order that fits.")
        if self.zoned:
            notes.append(f"The times in column {column!r} were converted to UTC.")
        return self.readings.take(ways[0])


def ends_in_year(numbers: Array) -> bool:
    """Whether the numbers look like 31012024 or 01.2024, and not like 20240131."""
    if 1 < numbers.min() <= numbers.max() < 13:
        years = numbers % 1 * 10_000
        return bool(((abs(years - 2000) <= 100) & (abs(years - years.round()) < 1e-6)).all())
    if not 1_011_900 <= numbers.min() <= numbers.max() <= 31_122_100:
        return False
    return bool((abs(numbers % 10_000 - 2000) <= 100).all() and (numbers % 1 == 0).all())
