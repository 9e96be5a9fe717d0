"""What every format is turned into: a header, then blocks of cells that know their rows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl

MAX_ROWS = 20_000_000
SAMPLE_ROWS = 200
# Spaces of every width, and what joined files and fixed-width exports leave round a value.
PADDING = " \t\r\n\u00a0\u2009\u202f\u3000\u200b\ufeff\0"


@dataclass(frozen=True)
class Source:
    """A table's header, and a way to go through its rows without holding them all.

    `blocks(positions, notes)` yields frames with a "row" column and the columns "0", "1", … that
    were asked for. Users' own names never reach polars, which reads some of them as patterns.
    """

    header: list[str]
    sample: pl.DataFrame
    blocks: Callable[[list[int], list[str]], Iterator[pl.DataFrame]]
    notes: list[str] = field(default_factory=list)
    row_format: str = "row {}"


@dataclass(frozen=True)
class Cell:
    """One value and its place, for a message."""

    column: str
    row: int
    place: str
    value: Any

    def __str__(self) -> str:
        return f"{shown(self.value)} in {self.place}"

    def refuse(self, reason: str) -> ValueError:
        return ValueError(f"Column {self.column!r} holds {self}{reason}")

    def missing(self, what: str) -> ValueError:
        state = f"is empty in {self.place}" if self.value is None else f"holds {self}"
        return ValueError(
            f"Column {self.column!r} {state}, so that row has no {what}. "
            "Fill it in, or delete the row if it is a total, a note or a case without one."
        )


@dataclass(frozen=True)
class Cells:
    """One block of one column."""

    column: str
    values: pl.Series
    rows: pl.Series
    row_format: str

    def at(self, index: int) -> Cell:
        row = self.rows[index]
        return Cell(self.column, row, self.row_format.format(row), self.values[index])

    def first(self, where: pl.Series) -> Cell:
        return self.at(where.arg_true()[0])

    def require(self, what: str) -> None:
        """Refuse empty cells."""
        if self.values.has_nulls():
            raise self.first(self.values.is_null()).missing(what)


def shown(value: Any) -> str:
    """A value in quotes, cut short if it would swamp the message."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:60] + "…")


def trimmed(frame: pl.DataFrame) -> pl.DataFrame:
    """The frame with no spaces round its text, and null for text that was only spaces."""
    import polars as pl

    text = pl.col(pl.String).str.strip_chars()
    return frame.with_columns(text).with_columns(
        pl.when(pl.col(pl.String) != "").then(pl.col(pl.String))
    )


def check_length(n_rows: int) -> None:
    if n_rows > MAX_ROWS:
        raise ValueError(
            f"The table has more than {MAX_ROWS:,} rows, which is the limit. "
            "Save a random sample of the rows and read that."
        )


def damaged(kind: str, error: Exception) -> ValueError:
    cause = str(error).partition("\n")[0]
    return ValueError(
        f"The file starts like {kind} but cannot be read as one ({cause}). It may be cut short, "
        "compressed or locked with a password. Save the table again as CSV, Excel or Parquet."
    )
