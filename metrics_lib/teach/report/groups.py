"""Counts for each group. The table shows the largest and the worst, and pools the rest."""

import math
from dataclasses import dataclass

import numpy as np

from ..._checks.inputs import Array
from ...counts import Counts
from ...fairness import group_counts
from ...uncertainty.intervals import exact_interval, rate_interval

MAX_GROUPS = 12
MIN_CLASS = 5  # rows of a class, below which its rates show nothing
MIN_ROWS = 10  # a smaller group's line would come close to showing its rows
MAX_NAME = 60


@dataclass(frozen=True)
class Groups:
    """The groups that the table names, largest first, and the others' number and pooled counts.

    `tested` holds every group with enough rows, named or not.
    """

    tested: list[tuple[str, Counts]]
    named: list[tuple[str, Counts]]
    n_others: int
    others: Counts


def count_groups(actual: Array, flagged: Array, codes: Array, names: list[str]) -> Groups:
    """`codes` gives each row's position in `names`."""
    present, counts = group_counts(actual, flagged, sensitive_features=codes)
    order = np.argsort(-counts.total, kind="stable")
    order = order[: np.count_nonzero(counts.total >= MIN_ROWS)]
    tested = {i: (_short(names[present[i]]), counts[i]) for i in order}
    shown = set(order[:MAX_GROUPS])
    for name in ("recall", "fpr"):
        if len(fit := [i for i in order if size_for(name, tested[i][1]) >= MIN_CLASS]) > 1:
            low, high, clear = furthest_apart([tested[i][1] for i in fit], name)
            shown |= {fit[low], fit[high]} if clear else set()
    pooled = ~np.isin(np.arange(len(present)), list(shown))
    named = [tested[i] for i in order if i in shown]
    return Groups(list(tested.values()), named, int(pooled.sum()), counts[pooled].sum())


def size_for(name: str, counts: Counts) -> int:
    """The rows that recall or the FPR rests on. Each needs only its own class."""
    return counts.positives if name == "recall" else counts.fp + counts.tn


def furthest_apart(groups: list[Counts], name: str) -> tuple[int, int, bool]:
    """Which groups are lowest and highest in a rate, and whether luck fails to explain their gap.

    If it does fail, they are the pair that shows it, and not two tiny groups with wild rates.
    """
    confidence = 1 - 0.05 / math.comb(len(groups), 2)  # any pair could differ by luck
    rates = [rate_interval(counts, name, confidence, exact_interval) for counts in groups]
    low, high = np.argmin([r.high for r in rates]), np.argmax([r.low for r in rates])
    a, b = rates[low], rates[high]
    margin = math.hypot(a.high - a.estimate, b.estimate - b.low)
    if not (clear := b.estimate - a.estimate > margin):
        low, *_, high = np.argsort([r.estimate for r in rates], kind="stable")
    return int(low), int(high), clear


def _short(name: str) -> str:
    return name if len(name) <= MAX_NAME else f"{name[:MAX_NAME]}…"
