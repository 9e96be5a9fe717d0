"""A table as the user saved it, before any column is given a meaning."""

import io
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path, PureWindowsPath
from typing import Any, BinaryIO

from .._checks.labels import listed
from .categories import NO, YES, Labels, as_label
from .delimited import open_delimited
from .excel import open_workbook
from .frames import open_frame, open_parquet
from .names import USUAL, could_be, distinct_names, key, usual_names
from .source import PADDING, Cells, Source, check_length

MAX_BYTES = 1_000_000_000
MAX_WORKBOOK_BYTES = 50_000_000


class RawTable:
    """An opened table: its column names, and enough about them to offer a choice."""

    def __init__(self, source: str, contents: Source) -> None:
        self.source = source
        self.notes = contents.notes
        self._contents = contents
        self._names = distinct_names(contents.header)
        self.columns = [
            name
            for j, name in enumerate(self._names)
            if contents.header[j] or contents.sample[str(j)].count()
        ]
        # An unnamed first column is an index. Any other may hold cells that have slipped.
        pairs = zip(self._names[1:], contents.header[1:])
        self.unnamed = [name for name, written in pairs if not written and name in self.columns]

    def __repr__(self) -> str:
        return f"{self.source}: a table with the columns {listed(self.columns)}"

    def guess(self, role: str) -> str | None:
        """The column that holds the "label" or the "score", or None unless just one fits."""
        found = self.candidates(role)
        return found[0] if len(found) == 1 else None

    def candidates(self, role: str) -> list[str]:
        """The columns with a usual name for the role, or with values that suit it.

        Beside a usual name for the label, two other words, such as North and South, are no rival.
        """
        if role not in USUAL:
            raise ValueError(f"Cannot guess the {role!r} column. Ask for 'label' or 'score'.")
        header, sample = self._contents.header, self._contents.sample
        named = [j for j, name in enumerate(header) if key(name) in USUAL[role]]
        suited = [
            j
            for j, name in enumerate(header)
            if not usual_names([name]) and could_be(role, name, sample[str(j)])
        ]
        if named and role == "label":
            labels = {*YES, *NO, "-1"}.union(*(self._first_labels(j) for j in named))
            suited = [j for j in suited if self._first_labels(j) & labels]
        return [self._names[j] for j in sorted(named + suited)]

    def _first_labels(self, j: int) -> set[str]:
        return set(map(as_label, self._contents.sample[str(j)].drop_nulls()))

    def decisions(self) -> list[str]:
        """The columns that could hold predicted classes, by their names and their first values."""
        sample = self._contents.sample
        return [n for j, n in enumerate(self._names) if could_be("decision", n, sample[str(j)])]

    def find(self, column: Any) -> str:
        """The table's own name for a column, allowing for letter case and spacing."""
        name = str(column).strip(PADDING)
        if name in self._names:
            return name
        pairs = zip(self._names, self._contents.header)
        found = [full for full, written in pairs if written and key(written) == key(name)]
        if len(found) > 1:
            raise ValueError(f"Several columns are called {name!r}. Choose from {listed(found)}.")
        if not found:
            raise ValueError(f"There is no column {name!r}. Choose from {listed(self.columns)}.")
        return found[0]

    def labels(self, column: str) -> list[str]:
        """A column's distinct labels, sorted, in lower case. It stops at ten."""
        name, labels = self.find(column), Labels()
        for block in self.blocks([name], []):
            labels.meet(block[name])
            if len(labels.found) >= 10:
                break
        return sorted(labels.found)[:10]

    def blocks(self, columns: list[str], notes: list[str]) -> Iterator[dict[str, Cells]]:
        """The named columns, some rows at a time. What is skipped is added to `notes`."""
        positions = {name: self._names.index(name) for name in columns}
        n_rows = 0
        for frame in self._contents.blocks(list(positions.values()), notes):
            check_length(n_rows := n_rows + frame.height)
            yield {
                name: Cells(name, frame[str(j)], frame["row"], self._contents.row_format)
                for name, j in positions.items()
            }
        if not n_rows:
            raise ValueError("The table has a header but no rows. Add a row for each case.")


def open_table(
    path_or_frame: Any,
    *,
    content: bytes | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> RawTable:
    """Open a CSV, TSV, Excel or Parquet file, a data frame or a dict of columns.

    With `content`, the bytes of an upload, the path is only the file's name. The format is told
    from the first bytes, not from the name.
    """
    if isinstance(path_or_frame, RawTable):
        return path_or_frame
    if content is not None:
        data = bytes(content)
        name = PureWindowsPath(path_or_frame).name  # splits at either kind of slash
        return RawTable(name, open_file(lambda: io.BytesIO(data), len(data), sheet, encoding))
    if not isinstance(path_or_frame, str | os.PathLike):
        return RawTable("a table in memory", open_frame(path_or_frame))
    if re.match(r"\s*[a-z][a-z0-9+]+://", str(path_or_frame), re.IGNORECASE):
        raise ValueError("Nothing is fetched from a URL. Download the file and give its path.")
    path = Path(os.path.expanduser(path_or_frame)).absolute()
    if not os.path.isfile(path):
        raise ValueError(f"There is no file at {path}. Check the folder and the name.")
    opened = path.stat()

    def opener() -> BinaryIO:
        try:
            now = path.stat()
            if (now.st_size, now.st_mtime_ns) != (opened.st_size, opened.st_mtime_ns):
                raise ValueError(f"{path.name} has changed since it was opened. Open it again.")
            return path.open("rb")
        except OSError as error:
            raise ValueError(
                f"Cannot open {path.name} ({error.strerror}). "
                "Check that it is there, that you may read it and that no program has it locked."
            ) from None

    return RawTable(path.name, open_file(opener, opened.st_size, sheet, encoding))


def open_file(
    opener: Callable[[], BinaryIO], size: int, sheet: str | None, encoding: str | None
) -> Source:
    if size == 0:
        raise ValueError("The file is empty. Save the table again.")
    with opener() as file:
        start = file.read(4)
        workbook = start in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
        limit = MAX_WORKBOOK_BYTES if workbook else MAX_BYTES
        if size > limit:
            raise ValueError(
                f"The file is {size / 1e6:,.0f} MB, over the limit of {limit / 1e6:,.0f} MB"
                f"{' for a workbook' * workbook}. Save only the columns you need as CSV or "
                "Parquet, or a random sample of the rows."
            )
        if workbook:
            return open_workbook(start + file.read(), sheet)
    if sheet is not None:
        raise ValueError(f"sheet={sheet!r} was given, but this is not a workbook. Leave it out.")
    return open_parquet(opener) if start == b"PAR1" else open_delimited(opener, encoding)
