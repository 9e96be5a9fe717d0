"""Four counts, and every formula that is a function of them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._checks.inputs import is_masked
from ._checks.undefined import Rate, ratio

CELLS = ("tp", "fp", "fn", "tn")

# Why each rate can be undefined. Warnings and displays quote these.
CAUSES = {
    "precision": "no predicted positives",
    "recall": "no actual positives",
    "specificity": "no actual negatives",
    "fpr": "no actual negatives",
    "fnr": "no actual positives",
    "npv": "no predicted negatives",
    "accuracy": "no rows",
    "prevalence": "no rows",
    "balanced_accuracy": "no rows",
    "f1": "no positives, actual or predicted",
    "jaccard": "no positives, actual or predicted",
    "mcc": "only one class in the truth or in the predictions",
}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Counts:
    """True positives, false positives, false negatives and true negatives.

    Each is a number, or an array with an entry per threshold, class, group or resample; the rates
    then come as arrays too. A rate with nothing to divide by is NaN. Counts add, so the chunks of
    a large data set can be counted apart and summed.

    >>> Counts(tp=8, fp=7, fn=2, tn=83).recall
    0.8
    """

    tp: Rate
    fp: Rate
    fn: Rate
    tn: Rate

    def __post_init__(self) -> None:
        cells = [_as_count(name, getattr(self, name)) for name in CELLS]
        if len({getattr(cell, "shape", ()) for cell in cells}) > 1:
            try:
                cells = list(np.broadcast_arrays(*cells))
            except ValueError:
                raise ValueError("tp, fp, fn and tn differ in length. Make them equal.") from None
        self.__dict__.update(zip(CELLS, cells))

    @property
    def total(self) -> Rate:
        """How many rows there are."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def positives(self) -> Rate:
        """How many rows are actually positive; also called the support."""
        return self.tp + self.fn

    @property
    def flagged(self) -> Rate:
        """How many rows are predicted positive."""
        return self.tp + self.fp

    @property
    def prevalence(self) -> Rate:
        """Of all rows, the share that are actually positive."""
        return ratio(self.tp + self.fn, self.total)

    @property
    def accuracy(self) -> Rate:
        """Of all rows, the share that were called correctly."""
        return ratio(self.tp + self.tn, self.total)

    @property
    def precision(self) -> Rate:
        """Of the predicted positives, the share that are right."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Rate:
        """Of the actual positives, the share that were found."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def fnr(self) -> Rate:
        """Of the actual positives, the share that were missed."""
        return ratio(self.fn, self.tp + self.fn)

    @property
    def specificity(self) -> Rate:
        """Of the actual negatives, the share that were cleared."""
        return ratio(self.tn, self.tn + self.fp)

    @property
    def fpr(self) -> Rate:
        """Of the actual negatives, the share that were flagged by mistake."""
        return ratio(self.fp, self.tn + self.fp)

    @property
    def npv(self) -> Rate:
        """Of the predicted negatives, the share that are right."""
        return ratio(self.tn, self.tn + self.fn)

    @property
    def balanced_accuracy(self) -> Rate:
        """The mean of recall and specificity. A class with no members is left out."""
        recall, specificity = self.recall, self.specificity
        # With two rates, these are one each. With one, they are both that one.
        mean = (np.fmin(recall, specificity) + np.fmax(recall, specificity)) / 2
        return mean if np.ndim(mean) else float(mean)

    @property
    def jaccard(self) -> Rate:
        """Of the rows that are positive in the truth or the prediction, the share that are both."""
        return ratio(self.tp, self.tp + self.fp + self.fn)

    @property
    def f1(self) -> Rate:
        """The harmonic mean of precision and recall: 2TP / (2TP + FP + FN)."""
        return self.fbeta(1)

    def fbeta(self, beta: float) -> Rate:
        """Like F1, with a miss counted β² times as heavily as a false alarm."""
        weight = squared_beta(beta)
        return ratio((1 + weight) * self.tp, (1 + weight) * self.tp + weight * self.fn + self.fp)

    @property
    def mcc(self) -> Rate:
        """Matthews correlation between truth and prediction, from −1 to 1."""
        tp, fp, fn, tn = (ratio(cell, self.total) for cell in self._cells)  # so nothing overflows
        return ratio(tp * tn - fp * fn, ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5)

    def cost(self, *, fp: float, fn: float) -> Rate:
        """The total price of the mistakes, given the price of a false alarm and of a miss."""
        return 1.0 * _as_count("fp", fp) * self.fp + 1.0 * _as_count("fn", fn) * self.fn

    def sum(self, axis: int | None = None) -> "Counts":
        """Pool an array of counts into one."""
        return self._from(np.sum(cell, axis) for cell in self._cells)

    @property
    def _cells(self) -> tuple[Rate, Rate, Rate, Rate]:
        return self.tp, self.fp, self.fn, self.tn

    @staticmethod
    def _from(cells: Any) -> "Counts":
        return Counts(**dict(zip(CELLS, cells)))

    def __getitem__(self, index: Any) -> "Counts":
        return self._from(cell[index] for cell in self._cells)

    def __add__(self, other: "Counts") -> "Counts":
        if not isinstance(other, Counts):
            return NotImplemented
        return self._from(a + b for a, b in zip(self._cells, other._cells))

    def __radd__(self, other: int) -> "Counts":
        return self if other == 0 else NotImplemented  # the built-in sum starts from 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counts) and all(map(np.array_equal, self._cells, other._cells))

    def _table(self) -> list[list[str]]:
        tp, fp, fn, tn = (
            f"{name.upper()} {cell if np.ndim(cell) else format(cell, ',.12g')}"
            for name, cell in zip(CELLS, self._cells)
        )
        return [
            ["", "predicted negative", "predicted positive"],
            ["actual negative", tn, fp],
            ["actual positive", fn, tp],
        ]

    def __repr__(self) -> str:
        return "\n".join(f"{a:15}  {b:>18}  {c:>18}" for a, b, c in self._table())

    def _repr_html_(self) -> str:
        (_, left, right), *rows = self._table()
        body = "".join(f"<tr><th>{a}</th><td>{b}</td><td>{c}</td></tr>" for a, b, c in rows)
        head = f"<tr><td></td><th>{left}</th><th>{right}</th></tr>"
        return f'<table class="dataframe"><thead>{head}</thead><tbody>{body}</tbody></table>'


def squared_beta(beta: float) -> float:
    """β², the weight of a miss beside a false alarm."""
    if not 0 <= beta < math.inf:
        raise ValueError(f"beta is {beta}. Pass a finite number that is not negative.")
    return float(beta) ** 2


def _as_count(name: str, value: Any) -> Rate:
    """A Python number or a 64-bit array, so that no sum wraps round."""
    if type(value) in (int, float):
        valid = 0 <= value < math.inf
    else:
        array = np.asarray(value)
        valid = array.dtype.kind in "biuf" and not is_masked(value)
        if valid:
            whole = array.dtype.kind != "f"
            array = array.astype(np.int64 if whole else np.float64, copy=False)
            valid = array.min(initial=0) >= 0 and (whole or array.max(initial=0) < math.inf)
            value = array if array.ndim else array.item()
    if not valid:
        raise ValueError(f"{name} is {value!r}. Pass finite numbers that are not negative.")
    return value
