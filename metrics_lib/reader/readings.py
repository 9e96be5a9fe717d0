"""Some columns can be read in more than one way. Try each, and let the cells rule ways out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import numpy as np

from .._checks.inputs import Array
from .source import Cell, Cells

if TYPE_CHECKING:
    import polars as pl


class Readings:
    """A column under each way of reading it that every cell so far allows."""

    def __init__(self, ways: Iterable[str]) -> None:
        self.parts: dict[str, list[Array]] = {way: [] for way in ways}
        self.ruled_out: dict[str, Cell] = {}
        self.differences: dict[tuple[str, str], Cell] = {}

    def add(self, cells: Cells, parse: Callable[[str], pl.Series]) -> bool:
        """Read a block in each way; `parse` gives null where it fails. False if no way is left."""
        read: dict[str, Array] = {}
        for way in list(self.parts):
            values = parse(way)
            if values.has_nulls():
                self.ruled_out[way] = cells.first(values.is_null())
                del self.parts[way]
                continue
            array = values.to_numpy()
            for other, earlier in read.items():
                if (differs := array != earlier).any():
                    self.differences.setdefault((other, way), cells.at(int(differs.argmax())))
                else:
                    array = earlier  # ways that agree share their memory
            read[way] = array
            self.parts[way].append(array)
        return bool(read)

    def failures(self) -> tuple[Cell, Cell]:
        """The cells that ruled out the last two ways. The later one is the likelier mistake."""
        cells = sorted(self.ruled_out.values(), key=lambda cell: cell.row)
        return cells[-2:][0], cells[-1]

    def doubt(self) -> Cell | None:
        """A cell on which the remaining ways disagree."""
        pairs = self.differences.items()
        return next((cell for ways, cell in pairs if self.parts.keys() >= set(ways)), None)

    def take(self, way: str) -> Array:
        """The whole column, read in one way. The blocks are let go."""
        parts = self.parts[way]
        self.parts.clear()
        return np.concatenate(parts)
