"""Workbooks: find the sheet with the table, and keep its numbers and dates as stored."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from .._checks.labels import listed
from .layout import NO_HEADER, clean, data_rows, find_header, title_notes
from .source import SAMPLE_ROWS, Source, damaged, shown, trimmed

if TYPE_CHECKING:
    import polars as pl


def open_workbook(data: bytes, sheet: str | None) -> Source:
    import fastexcel
    import polars as pl

    try:
        book = fastexcel.read_excel(data)
    except fastexcel.FastExcelError as error:
        raise damaged("a workbook", error) from None

    @cache
    def load(name: str, skip_rows: int, dtypes: Any) -> pl.DataFrame:
        try:
            loaded = book.load_sheet(
                name, header_row=None, skip_rows=skip_rows, dtypes=dtypes, schema_sample_rows=None
            )
            frame = loaded.to_polars()
        except fastexcel.FastExcelError as error:
            raise damaged("a workbook", error) from None
        frame.columns = [str(j) for j in range(frame.width)]
        return frame

    if sheet is not None and sheet not in book.sheet_names:
        raise ValueError(f"There is no sheet {sheet!r}. Choose from {listed(book.sheet_names)}.")
    names = book.sheet_names if sheet is None else [sheet]
    tops = {n: [clean(row) for row in load(n, 0, "string").head(SAMPLE_ROWS).rows()] for n in names}
    name, at = choose_sheet(tops)
    header = tops[name][at]
    notes = title_notes(enumerate(tops[name][:at], 1), at + 1)
    if others := [other for other in book.sheet_names if other != name]:
        notes.insert(0, f"Read the sheet {name!r}, and not {listed(others)}.")
    text = load(name, 0, "string").with_row_index("row", 1).slice(at + 1)

    def exact(column: pl.Series, index: pl.Series) -> pl.Series:
        """The column as numbers or dates if it is stored so. As text, numbers lose digits."""
        stored = load(name, at + 1, None)[column.name].gather(index)
        if stored.dtype != pl.String and stored.null_count() == column.null_count():
            return stored
        if (typed := column.str.contains(r"^\d\d?[-/.]\d\d?[-/.]\d{2,4}\b")).any():
            refuse_half_converted(column, typed, index + at + 2)
        rounded = column.cast(pl.Float64, strict=False)
        if not rounded.count():
            return column
        numbers = load(name, at + 1, "float")[column.name].gather(index)
        return numbers.cast(pl.String).zip_with((numbers != rounded).fill_null(False), column)

    def blocks(positions: list[int], notes: list[str]) -> Iterator[pl.DataFrame]:
        for block in data_rows([text], header, positions, notes):
            index = block["row"] - (at + 2)
            yield block.with_columns(exact(column, index) for column in block.drop("row"))

    return Source(header, trimmed(text.head(SAMPLE_ROWS)), blocks, notes)


def choose_sheet(tops: dict[str, list[list[str]]]) -> tuple[str, int]:
    """Given each sheet's first rows: the only sheet with a table, and its header's index."""
    tables = {name: at for name, top in tops.items() if (at := find_header(top)) is not None}
    if not tables:
        raise ValueError(f"{NO_HEADER}. Looked in the sheet(s) {listed(list(tops))}.")
    if len(tables) > 1:
        raise ValueError(
            f"The sheets {listed(list(tables))} each hold a table. "
            "Name one with sheet=, or save it as a file of its own."
        )
    return tables.popitem()


def refuse_half_converted(column: pl.Series, typed: pl.Series, rows: pl.Series) -> None:
    """Excel set to month first turns 01/02/2024 into 2 January, and leaves 13/02/2024 as text."""
    if column.str.contains(r"^\d{4}-\d\d-\d\d \d\d:").any():
        first = typed.arg_true()[0]
        raise ValueError(
            f"The date {shown(column[first])} in row {rows[first]} is stored as text among real "
            "dates, so Excel may have swapped day and month in the others. "
            "Read the file that the sheet came from, or store them all as dates."
        )
