"""The real tables that ship with the course. Each has a card beside it in `tables/`."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .._checks.inputs import Array

TABLES = Path(__file__).with_name("tables")


@dataclass(frozen=True, repr=False)
class Dataset:
    """Columns as NumPy arrays, reached as `data.score` or `data["score"]`, and their credits."""

    path: Path
    columns: dict[str, Array]

    @property
    def card(self) -> str:
        """Who made the data, on what terms, and what we changed."""
        return self.path.with_suffix(".md").read_text(encoding="utf-8")

    def __getitem__(self, column: str) -> Array:
        return self.columns[column]

    def __getattr__(self, column: str) -> Array:
        columns = self.__dict__.get("columns", {})
        if column not in columns:
            raise AttributeError(f"There is no column {column!r}. Choose from {list(columns)}.")
        return columns[column]

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __repr__(self) -> str:
        return f"{self.path.stem}: {len(self):,} rows with {', '.join(self.columns)}"


def names() -> list[str]:
    """The tables that `load` knows."""
    return sorted(path.stem for path in TABLES.glob("*.csv"))


def load(name: str) -> Dataset:
    """A bundled table, such as `load("spam")`. `print(load("spam").card)` gives its credits."""
    if name not in names():
        raise ValueError(f"There is no table {name!r}. Choose from {names()}.")
    path = TABLES / f"{name}.csv"
    cells = np.loadtxt(path, object, delimiter=",", quotechar='"', comments=None, encoding="utf-8")
    return Dataset(path, {column[0]: _typed(column[1:]) for column in cells.T})


def _typed(texts: Array) -> Array:
    """Whole numbers if every cell is one, or else decimals, or else the text itself."""
    for kind in (np.int64, np.float64):  # a plain int has 32 bits in a browser
        with suppress(ValueError):
            return texts.astype(kind)
    return texts.copy()  # a view would keep every other column's text alive
