"""The per-class report."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import Array
from ._checks.labels import predicted_rows
from ._checks.undefined import ZeroDivision
from .classification import averaged
from .counting import class_counts, row_counts
from .counts import CAUSES, Counts

RATES = ("precision", "recall", "f1")


def classification_report(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    target_names: Sequence[str] | None = None,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> str:
    """Precision, recall, F1 and support for each class, then their averages, as text to print."""
    truth, guess, weights = predicted_rows(y_true, y_pred, sample_weight)
    classes, counts = class_counts(truth, guess, weights, labels)
    names = [str(name) for name in (classes if target_names is None else target_names)]
    if len(names) != len(classes):
        raise ValueError(
            f"target_names has {len(names)} names for {len(classes)} classes. Name each class."
        )

    def rates(of: Counts, average: str | None) -> list[float]:
        return [averaged(getattr(of, r), r, of, average, zero_division) for r in RATES]

    micro, named = rates(counts.sum(), "micro"), (counts.positives + counts.flagged).sum()
    is_accuracy = truth.ndim == 1 and math.isclose(named, 2 * counts.total[0])  # no class left out
    means: dict = {"accuracy": ["", "", micro[0]]} if is_accuracy else {"micro avg": micro}
    means |= {f"{kind} avg": rates(counts, kind) for kind in ("macro", "weighted")}
    if truth.ndim == 2:
        means["samples avg"] = rates(row_counts(truth, guess, weights, labels), "samples")
    return _laid_out(names, np.column_stack(rates(counts, None)), counts.positives, means)


def _laid_out(names: list[str], per_class: Array, supports: Array, means: dict[str, list]) -> str:
    """scikit-learn's layout, and below it the cause of each undefined rate."""
    width = max(len(name) for name in [*names, *means])

    def line(name: str, cells: Sequence[float | str], last: object) -> str:
        texts = [c if isinstance(c, str) else f"{c:.2f}".replace("nan", "undefined") for c in cells]
        return f"{name:>{width}} " + "".join(f" {text!s:>9}" for text in [*texts, last])

    lines = [line("", ["precision", "recall", "f1-score"], "support"), ""]
    lines += [*map(line, names, per_class, supports), ""]
    lines += [line(name, cells, supports.sum()) for name, cells in means.items()]
    for row, column in np.argwhere(np.isnan(per_class)):
        lines.append(f"{RATES[column]} of {names[row]} is undefined: {CAUSES[RATES[column]]}")
    return "\n".join(lines) + "\n"
