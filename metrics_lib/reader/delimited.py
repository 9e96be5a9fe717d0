"""CSV and TSV files, read a few megabytes at a time."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING, BinaryIO, TextIO

from .layout import NO_HEADER, NUMBER, clean, data_rows, find_header, title_notes
from .names import usual_names
from .source import SAMPLE_ROWS, Source, shown, trimmed

if TYPE_CHECKING:
    import polars as pl

BLOCK = 8_000_000  # characters
ENCODING_BYTES = 64_000_000
SEPARATORS = "\t;|,"  # the comma loses a tie, since decimal commas also split every row evenly
Record = tuple[int, int, list[str]]  # the first and last line of a row, and its cells


def open_delimited(opener: Callable[[], BinaryIO], encoding: str | None) -> Source:
    import chardet

    notes = []
    if encoding is None:
        with opener() as file:
            data = file.read(ENCODING_BYTES)
        era = chardet.EncodingEra.MODERN_WEB
        encoding = chardet.detect(data, max_bytes=len(data), encoding_era=era)["encoding"]
        if encoding is None:
            raise ValueError(
                "The file is not text, Excel or Parquet. Unpack it if it is compressed, "
                "or save the table as CSV. If it is text, name its encoding with encoding=."
            )
        if not encoding.lower().startswith(("ascii", "utf")):
            notes.append(
                f"Read the text as {encoding}. If letters look wrong, "
                "save the file as UTF-8 or pass encoding=."
            )
    with as_text(opener, encoding) as stream:
        head = list(islice(stream, SAMPLE_ROWS))
    separator, top, at = find_layout(head)
    header_row, header_end, header = top[at]
    notes += title_notes(((row, cells) for row, _, cells in top[:at]), header_row)

    def blocks(positions: list[int], notes: list[str]) -> Iterator[pl.DataFrame]:
        with as_text(opener, encoding) as stream:
            for _ in range(header_end):
                stream.readline()
            frames = split(stream, separator, header, header_end + 1, notes)
            yield from data_rows(frames, header, positions, notes)

    sample = [record for record in top[at + 1 :] if record[2] != header]
    return Source(header, trimmed(as_frame(sample, len(header))), blocks, notes)


@contextmanager
def as_text(opener: Callable[[], BinaryIO], encoding: str) -> Iterator[TextIO]:
    """The file as text, with every kind of line end as a newline."""
    with opener() as file:
        try:
            stream = io.TextIOWrapper(file, encoding)
        except LookupError:
            raise ValueError(
                f"encoding={encoding!r} is unknown. Try 'utf-8' or 'cp1252'."
            ) from None
        try:
            yield stream
        except UnicodeError:
            with io.TextIOWrapper(opener(), encoding, errors="replace") as marked:
                row, line = next((x for x in enumerate(marked, 1) if "\ufffd" in x[1]), (1, ""))
            raise ValueError(
                f"The text in row {row} is not {encoding}: {shown(line.strip())}. "
                "Name the file's encoding, as in encoding='utf-8' or encoding='cp1252'."
            ) from None


def find_layout(head: list[str]) -> tuple[str, list[Record], int]:
    """The separator that best yields names above numbers, its rows, and the header's index."""
    fits = []
    for separator in SEPARATORS:
        top: list[Record] = []
        with suppress(ValueError):  # a broken quote is reported when the rows are read
            for first, last, cells in records(head, separator, 1, strict=False):
                top.append((first, last, clean(cells)))
        at = find_header([cells for _, _, cells in top])
        if at is not None:
            header, *body = (cells for _, _, cells in top[at:])
            numbers = sum(
                bool(NUMBER.fullmatch(cell)) for cells in body for cell in cells[: len(header)]
            )
            fits.append(((usual_names(header), numbers), separator, top, at))
    if not fits:
        start = next((line.strip() for line in head if line.strip()), "")
        raise ValueError(
            f"{NO_HEADER}, with commas, semicolons, tabs or | between them. "
            f"The file starts with {shown(start)}."
        )
    return max(fits, key=lambda fit: fit[0])[1:]


def records(lines: Iterable[str], separator: str, row: int, *, strict: bool) -> Iterator[Record]:
    """Rows of cells, where `row` is the number of the first line."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    first = row
    try:
        for cells in reader:
            yield first, row + reader.line_num - 1, cells
            first = row + reader.line_num
    except csv.Error as error:
        raise ValueError(
            f'A quote (") that opens in row {first} does not close at the end of a cell ({error}). '
            'Close it or remove it. Inside a quoted cell, write a quote twice: "".'
        ) from None


def split(
    stream: TextIO, separator: str, header: list[str], row: int, notes: list[str]
) -> Iterator[pl.DataFrame]:
    """Blocks of text cells. Polars takes those with one whole row a line; csv takes the rest."""
    needed = max(j for j, name in enumerate(header) if name) + 1
    long_rows: list[int] = []
    # A small first block shows cheaply how the numbers and dates are written.
    sizes = chain([BLOCK // 200], repeat(BLOCK))
    while text := stream.read(next(sizes)):
        text = (text + stream.readline()).replace("\ufeff", "")  # joined files keep their BOMs
        frame = split_plain(text, separator, len(header), needed)
        if frame is not None:
            yield frame.with_row_index("row", row)
            row += frame.height
            continue
        lines, kept = io.StringIO(text).readlines(), []
        for first, last, cells in records(chain(lines, stream), separator, row, strict=True):
            if not needed <= len(cells) <= len(header):
                check_width(first, clean(cells), separator, len(header), needed)
            if last > first:
                long_rows.append(first)
            kept.append((first, last, cells))
            if last - row + 1 >= len(lines):
                break
        yield as_frame(kept, len(header))
        row = last + 1
    if long_rows:
        notes.append(
            f"Quoted text runs over several lines in {len(long_rows):,} row(s), the first at row "
            f"{long_rows[0]}. Each counts as one row: check that no quote there is a stray."
        )


def split_plain(text: str, separator: str, width: int, needed: int) -> pl.DataFrame | None:
    """The cells of a block in which each line is empty or one full row. Otherwise None."""
    import polars as pl

    quoted = '"' in text
    if quoted and (text.count('"') % 2 or f'{separator} "' in text or '\n "' in text):
        return None
    names = separator.join([*map(str, range(width)), "extra"])
    try:
        frame = pl.read_csv(
            f"{names}\n{text}".encode(),
            separator=separator,
            quote_char='"' if quoted else None,
            infer_schema=False,
        )
    except pl.exceptions.PolarsError:
        return None
    if frame["extra"].count() or (quoted and frame.height != text.count("\n") + (text[-1] != "\n")):
        return None
    # Polars fills a short row with nulls, which would hide cells that have slipped a column.
    suspects = frame[str(needed - 1)].is_null().arg_true()
    if len(suspects):
        lines = pl.Series([text]).str.split("\n")[0].gather(suspects)
        lines = lines.filter(lines.str.strip_chars() != "").str.replace_all('"[^"]*"', "")
        if (lines.str.count_matches(separator, literal=True) < needed - 1).any():
            return None
    return frame.drop("extra")


def check_width(row: int, cells: list[str], separator: str, width: int, needed: int) -> None:
    """Refuse a row whose cells cannot be matched to the header's."""
    if any(cells[width:]):
        fix = f"Put quotes round any cell that holds {separator!r}, or name the extra column."
    elif any(cells) and len(cells) < needed:
        fix = "Add the missing cells, even if empty, or delete the row if it is a note or a total."
    else:
        return
    raise ValueError(
        f"The header has {width} cells but row {row} has {len(cells)}: "
        f"{shown(separator.join(cells))}. {fix}"
    )


def as_frame(rows: list[Record], width: int) -> pl.DataFrame:
    import polars as pl

    columns = {str(j): [c[j] if j < len(c) else None for _, _, c in rows] for j in range(width)}
    frame = pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
    return frame.with_columns(pl.Series("row", [row for row, _, _ in rows], pl.UInt32))
