"""Tell the header and the data from what people put round them in text files and sheets."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import median_low
from typing import TYPE_CHECKING

from .names import key, usual_names
from .source import PADDING, shown, trimmed

if TYPE_CHECKING:
    import polars as pl

Row = Sequence[str]
NUMBER = re.compile(r"[-+−(]?[$€£¥]?\s?[.,]?\d[\d.,'’\s]*(e[-+]?\d+)?\s?[%$€£¥)]?", re.IGNORECASE)
TOTALS = {"total", "totals", "grandtotal", "sum"}
NO_HEADER = (
    "Found no header. The table needs a row of column names, such as label,score, "
    "above its values, and at least two columns"
)


def clean(row: Iterable[str | None]) -> list[str]:
    return [(cell or "").strip(PADDING) for cell in row]


def find_header(rows: list[list[str]]) -> int | None:
    """Which of a table's first rows names the columns: one with words above columns of numbers."""
    filled = {i: {j: cell for j, cell in enumerate(row) if cell} for i, row in enumerate(rows)}
    filled = {i: cells for i, cells in filled.items() if len(cells) > 1}
    if not filled:
        return None
    numbers = {i: {j for j in cells if NUMBER.fullmatch(cells[j])} for i, cells in filled.items()}
    body = list(filled)[len(filled) // 2 :]
    numeric = {
        j
        for j in set().union(*numbers.values())
        if 2 * sum(j in numbers[i] for i in body) >= len(body)
    }
    if not numeric:
        return next(iter(filled))
    usual_width = median_low(len(filled[i]) for i in body)
    candidates = []
    for i, cells in filled.items():
        if numeric & cells.keys() - numbers[i]:
            candidates.append(i)
        elif numbers[i] and len(cells) >= usual_width:
            break  # the first row of data

    def merit(i: int) -> tuple[int, int]:
        return usual_names(rows[i]), len(filled[i]) - len(numbers[i])

    return max(candidates, key=merit, default=None)


def title_notes(above: Iterable[tuple[int, Row]], header_row: int) -> list[str]:
    """Say what stood above the header."""
    titles = [(row, " ".join(filter(None, cells))) for row, cells in above if any(cells)]
    if not titles:
        return []
    quoted = ", ".join(f"row {row} ({shown(text)})" for row, text in titles[:3])
    more = f" and {len(titles) - 3} more" if len(titles) > 3 else ""
    return [f"The header is row {header_row}. Skipped above it: {quoted}{more}."]


def data_rows(
    blocks: Iterable[pl.DataFrame], header: Row, positions: list[int], notes: list[str]
) -> Iterator[pl.DataFrame]:
    """The chosen columns of each block, without rows that are empty or repeat the header."""
    import polars as pl

    probe, last = pl.col(str(positions[0])), None
    tests = {
        "empty row": pl.all_horizontal(pl.exclude("row").is_null()),
        "repeated header": pl.all_horizontal(
            pl.col(str(j)).eq_missing(pl.lit(name or None, pl.String))
            for j, name in enumerate(header)
        ),
    }
    skipped: dict[str, tuple[int, int]] = {}
    for block in blocks:
        chosen = trimmed(block.select("row", *map(str, positions)))
        odd = chosen.select(probe.is_null() | (probe == header[positions[0]])).to_series()
        if odd.any():
            suspects = trimmed(block.filter(odd))
            for kind, test in tests.items():
                if len(rows := suspects.filter(test)["row"]):
                    count, first = skipped.get(kind, (0, rows[0]))
                    skipped[kind] = count + len(rows), first
                    chosen = chosen.filter(~pl.col("row").is_in(rows.implode()))
        if chosen.height:
            last = block.slice(block["row"].search_sorted(chosen["row"][-1]), 1), block
            yield chosen
    if last is not None:
        refuse_total(*last)
    for kind, (count, first) in skipped.items():
        many = f"{count:,} {kind}s, the first at row {first}"
        notes.append(f"Skipped {many if count > 1 else f'one {kind}, row {first}'}.")


def refuse_total(last: pl.DataFrame, block: pl.DataFrame) -> None:
    """A row of totals passes for data when its labels add up to 0 or 1."""
    for column in last.drop("row"):
        word = column[0] or ""
        if key(word).rstrip(":") in TOTALS and (block[column.name] == word).sum() == 1:
            raise ValueError(
                f"The last row, row {last['row'][0]}, holds {shown(word)} and looks like "
                "a row of totals. Delete it, or change that word if the row is a real case."
            )
