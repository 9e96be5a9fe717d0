"""Which column is which."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from typing import TYPE_CHECKING

from .source import PADDING

if TYPE_CHECKING:
    import polars as pl

USUAL = {
    "label": {
        *("label", "labels", "truelabel", "ytrue", "ytest", "y", "target", "actual"),
        *("truth", "groundtruth", "class", "trueclass", "outcome"),
    },
    "score": {
        *("score", "scores", "yscore", "modelscore", "probability", "predictedprobability"),
        *("prob", "proba", "yprob", "yproba", "predprob", "predproba", "ypredproba"),
    },
}


def folded(text: str) -> str:
    """Text without the differences that nobody means: case, spacing, how accents are stored."""
    return " ".join(unicodedata.normalize("NFKC", text.strip(PADDING)).casefold().split())


def key(name: str) -> str:
    """What "y_true", "Y True" and "y.true" have in common."""
    return re.sub(r"(?<=[^\W_])[ _.-](?=[^\W_])", "", folded(name))


def usual_names(row: list[str]) -> int:
    """For how many of the roles a row holds a usual name."""
    return sum(not names.isdisjoint(map(key, row)) for names in USUAL.values())


def distinct_names(header: list[str]) -> list[str]:
    """A name for each column. One with none, or with a twin, is told apart by its position."""
    counts = Counter(header)
    return [
        name if name and counts[name] == 1 else f"{name} (column {j})".strip()
        for j, name in enumerate(header, 1)
    ]


def could_be(role: str, name: str, sample: pl.Series) -> bool:
    """Whether a column's first values look like two classes, or like probabilities.

    Two classes are a "decision" if the name speaks of the model's output, and a "label" if not.
    """
    if sample.dtype.is_nested() or sample.dtype.is_object() or not name:
        return False
    values = {folded(str(value)) for value in sample.drop_nulls()}
    if role == "score":
        return 2 * fractions(values) >= max(1, len(values - {"0", "1", "0.0", "1.0"}))
    decided = bool(re.search("pred|flag|decision|guess|hat$", key(name)))
    return 0 < len(values) <= 2 and decided == (role == "decision") and not fractions(values)


def fractions(values: set[str]) -> int:
    """How many of the values are numbers between 0 and 1, or percentages."""
    pattern = r"0?[.,]\d*[1-9]\d*|[\d.,]+(e-\d+| ?%)"
    return sum(bool(re.fullmatch(pattern, value)) for value in values)
