"""Scores that are the confidence in the predicted class, as PyCaret and Weka write them."""

import numpy as np

from .._checks.inputs import Array
from .categories import Labels
from .table import RawTable


def refuse_confidence(table: RawTable, column: str, scores: Array, used: list[str]) -> None:
    """Read as the positive class's score, such a column makes a good model look inverted.

    It is never below 0.5, and the two predicted classes overlap in it, which no threshold on a
    true score could make them do.
    """
    if not 0.5 <= scores.min() < scores.max() <= 1:
        return
    for name in table.decisions():
        if name not in used and len(table.labels(name)) == 2:
            labels = Labels()
            try:
                for block in table.blocks([name, *used], []):
                    labels.add(block[name])
            except ValueError:  # it has gaps, so it is not a model's predictions
                continue
            first = np.concatenate(labels.parts) == 0
            a, b = scores[first], scores[~first]
            if a.min() < b.max() and b.min() < a.max():
                raise ValueError(
                    f"Column {column!r} is never below 0.5, whichever class {name!r} predicts, so "
                    "it is the confidence in the predicted class. A score must rise with the "
                    f"positive class. Make a column that is {column!r} where {name!r} is the "
                    "positive class and 1 minus it elsewhere, and name that as the score."
                )
