"""Counts for the largest groups. The rest are pooled, however many there are."""

from dataclasses import dataclass

import numpy as np

from ..._checks.inputs import Array
from ...counts import Counts
from ...fairness import group_counts

MAX_GROUPS = 12
MIN_ROWS = 10  # a smaller group's line would come close to showing its rows
MAX_NAME = 60


@dataclass(frozen=True)
class Groups:
    """The named groups, largest first, and the others' number and pooled counts."""

    named: list[tuple[str, Counts]]
    n_others: int
    others: Counts


def count_groups(actual: Array, flagged: Array, codes: Array, names: list[str]) -> Groups:
    """`codes` gives each row's position in `names`."""
    present, counts = group_counts(actual, flagged, sensitive_features=codes)
    order = np.argsort(-counts.total, kind="stable")
    shown = min(MAX_GROUPS, int(np.count_nonzero(counts.total >= MIN_ROWS)))
    named = [(_short(names[present[i]]), counts[i]) for i in order[:shown]]
    return Groups(named, len(present) - shown, counts[order[shown:]].sum())


def _short(name: str) -> str:
    return name if len(name) <= MAX_NAME else f"{name[:MAX_NAME]}…"
