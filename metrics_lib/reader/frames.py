"""Tables whose columns already have names and types: Parquet files, data frames and dicts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from .._checks.inputs import aligned, is_missing
from .layout import clean
from .source import SAMPLE_ROWS, Source, check_length, damaged, trimmed

if TYPE_CHECKING:
    import polars as pl

BLOCK = 1_000_000  # rows


def open_parquet(opener: Callable[[], BinaryIO]) -> Source:
    import polars as pl

    def read(query: Callable[[pl.LazyFrame], pl.LazyFrame]) -> pl.DataFrame:
        try:
            with opener() as file:
                return query(pl.scan_parquet(file)).collect()
        except (pl.exceptions.PolarsError, OSError) as error:
            raise damaged("a Parquet file", error) from None

    def columns(positions: list[int], start: int, size: int) -> list[pl.Series]:
        plain_names, chosen = {name: str(j) for j, name in enumerate(names)}, map(str, positions)
        block = read(lambda scan: scan.rename(plain_names).select(chosen).slice(start, size))
        return block.get_columns()

    names = read(lambda scan: scan.head(0)).columns
    return typed_source(names, read(lambda scan: scan.select(pl.len())).item(), columns)


def open_frame(frame: Any) -> Source:
    import polars as pl

    if isinstance(frame, pl.DataFrame):
        pairs = [(column.name, column) for column in frame]
    elif isinstance(frame, Mapping) or (hasattr(frame, "iloc") and hasattr(frame, "columns")):
        pairs = [(str(name), values) for name, values in frame.items()]
    else:
        raise ValueError(
            f"Cannot read a {type(frame).__name__}. "
            "Pass a file's path, a pandas or polars DataFrame, or a dict of columns."
        )
    if not pairs:
        raise ValueError("The table has no columns. It needs one of labels and one of scores.")
    for name, values in pairs:
        if values is None or isinstance(values, str | bytes | Mapping | set):
            raise ValueError(f"{name} is a {type(values).__name__}. Pass one value per row.")
    aligned(**dict(pairs))

    def columns(positions: list[int], start: int, size: int) -> list[pl.Series]:
        whole = (getattr(pairs[j][1], "iloc", pairs[j][1]) for j in positions)
        return [as_series(values[start : start + size]) for values in whole]

    return typed_source([name for name, _ in pairs], len(pairs[0][1]), columns)


def as_series(values: Any) -> pl.Series:
    """A column from any library, by way of NumPy so that pandas does not need pyarrow."""
    import polars as pl

    if isinstance(values, pl.Series):
        return values
    if getattr(getattr(values, "dtype", None), "tz", None):
        return as_series(
            values.astype("datetime64[us, UTC]").array.tz_convert(None)
        ).dt.replace_time_zone("UTC")
    if hasattr(values, "dtype") and not hasattr(values, "filled"):
        values = np.asarray(values)
        values = values[:, 0] if values.shape[1:] == (1,) else values
        if values.dtype.kind in "biufM":
            return pl.Series(values.astype("M8[us]") if values.dtype.kind == "M" else values)
    items = values.tolist() if hasattr(values, "tolist") else list(values)
    kinds = set(map(type, items))
    if kinds <= {int, float, np.float64} or kinds == {str}:
        return pl.Series(items, strict=False)
    return pl.Series(
        [None if is_missing(item) is True else str(item) for item in items], dtype=pl.String
    )


def typed_source(
    names: list[str], n_rows: int, columns: Callable[[list[int], int, int], list[pl.Series]]
) -> Source:
    import polars as pl

    check_length(n_rows)

    def block(positions: list[int], start: int, size: int) -> pl.DataFrame:
        series = map(plain, columns(positions, start, size))
        frame = pl.DataFrame(dict(zip(map(str, positions), series)))
        return trimmed(frame).with_row_index("row", start)

    def blocks(positions: list[int], notes: list[str]) -> Iterator[pl.DataFrame]:
        return (block(positions, start, BLOCK) for start in range(0, n_rows, BLOCK))

    sample = block(list(range(len(names))), 0, SAMPLE_ROWS)
    return Source(clean(names), sample, blocks, row_format="row {} (counting from 0)")


def plain(column: pl.Series) -> pl.Series:
    """Categories as text, and NaN as the missing value that pandas means by it."""
    import polars as pl

    if column.dtype in (pl.Categorical, pl.Enum, pl.Null):
        return column.cast(pl.String)
    return column.fill_nan(None) if column.dtype.is_float() else column
