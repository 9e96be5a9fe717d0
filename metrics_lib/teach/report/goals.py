"""What the threshold is for."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from numbers import Real
from typing import Any, ClassVar

from ... import (
    threshold_for_capacity,
    threshold_for_cost,
    threshold_for_precision,
    threshold_for_recall,
)
from .split import Rows


class Goal(ABC):
    """A rule for choosing a threshold. `method` says it in words, for the report."""

    method: ClassVar[str]

    @abstractmethod
    def choose(self, rows: Rows) -> float:
        """The threshold for these rows. A goal that is out of reach is a ValueError."""


@dataclass(frozen=True)
class Floor(Goal):
    """A rate that must not fall below `target`."""

    target: float
    rate: ClassVar[str]

    def __post_init__(self) -> None:
        if not (isinstance(self.target, Real) and 0 < self.target <= 1):
            raise ValueError(
                f"The {self.rate} target is {self.target!r}. Give a share above 0 and up to 1, "
                "such as 0.8."
            )

    def __str__(self) -> str:
        return f"{self.rate} of at least {self.target:g}"


class MinRecall(Floor):
    """Catch at least this share of the positives, with as few flags as can be."""

    rate = "recall"
    method = "the highest whose recall on the choosing rows clears the target at 95% confidence."

    def choose(self, rows: Rows) -> float:
        return threshold_for_recall(rows.actual, rows.scores, self.target).threshold


class MinPrecision(Floor):
    """Keep at least this share of the flags right, with as many catches as can be."""

    rate = "precision"
    method = (
        "the one with most recall whose precision on the choosing rows clears the target at 95% "
        "confidence."
    )

    def choose(self, rows: Rows) -> float:
        return threshold_for_precision(rows.actual, rows.scores, self.target).threshold


@dataclass(frozen=True, kw_only=True)
class Costs(Goal):
    """Lose least. A false alarm costs `fp + fp_per_amount × amount`, and a miss likewise."""

    fp: float = 0
    fn: float = 0
    fp_per_amount: float = 0
    fn_per_amount: float = 0
    method = "the one whose mistakes cost least on the choosing rows."

    def __post_init__(self) -> None:
        for price in vars(self).values():
            if not (isinstance(price, Real) and 0 <= float(price) < math.inf):
                raise ValueError(f"A cost is {price!r}. Give a number that is not negative.")
        if not ((self.fp or self.fp_per_amount) and (self.fn or self.fn_per_amount)):
            raise ValueError("Give both a false alarm (fp) and a miss (fn) a cost above 0.")

    @property
    def needs_amount(self) -> bool:
        return bool(self.fp_per_amount or self.fn_per_amount)

    def prices(self, rows: Rows) -> tuple[Any, Any]:
        """The price of a false alarm and of a miss: each a number, or one per row."""
        amount = rows.amount if self.needs_amount and rows.amount is not None else 0
        return self.fp + self.fp_per_amount * amount, self.fn + self.fn_per_amount * amount

    def choose(self, rows: Rows) -> float:
        fp, fn = self.prices(rows)
        return threshold_for_cost(rows.actual, rows.scores, fp=fp, fn=fn).threshold

    def __str__(self) -> str:
        def price(fixed: float, share: float) -> str:
            parts = {f"{fixed:,.10g}": fixed, f"{share:,.10g} × the amount": share}
            return " + ".join(text for text, part in parts.items() if part)

        alarm, miss = price(self.fp, self.fp_per_amount), price(self.fn, self.fn_per_amount)
        return f"the lowest cost, where a false alarm costs {alarm} and a miss costs {miss}"


@dataclass(frozen=True)
class Capacity(Goal):
    """Fill a queue that has room for `flags` of every `per` rows.

    It is a share and not a count, because the threshold is chosen on only part of the file.
    """

    flags: int
    per: int
    method = "the lowest that flags no more than that share of the choosing rows."

    def __post_init__(self) -> None:
        numbers = isinstance(self.flags, Real) and isinstance(self.per, Real)
        if not (numbers and 0 < self.flags <= self.per < math.inf):
            raise ValueError(
                f"The capacity is {self.flags!r} flags per {self.per!r} rows. Give more than 0 "
                "flags, and no more flags than rows."
            )

    def choose(self, rows: Rows) -> float:
        room = int(self.flags * len(rows) // self.per)
        threshold = threshold_for_capacity(rows.actual, rows.scores, n_flagged=room).threshold
        if threshold == math.inf:
            raise ValueError(
                f"There is room for {room:,} of the {len(rows):,} choosing rows, and the top score "
                f"alone flags {(rows.scores == rows.scores.max()).sum():,}. Raise the capacity, or "
                "use more rows or finer scores."
            )
        return threshold

    def __str__(self) -> str:
        return f"at most {self.flags:,} flags per {self.per:,} rows"
