"""When an interval is known to be too narrow, and how to say so."""

import warnings

import numpy as np

from .._checks.inputs import Array
from .._checks.labels import positive_rows
from ..counting import tally
from .intervals import IntervalWarning

# Below these, 95% intervals hold the truth clearly less often than they claim to.
# scripts/simulate_intervals.py measures it.
FEW_ROWS, FEW_EVENTS = 30, 5


def too_few(count: int, what: str) -> str | None:
    """The caution for an interval that rests on a handful of rows."""
    if count >= FEW_ROWS:
        return None
    return f"The interval is probably too narrow: too few {what} ({count})."


def too_rare(positives: int, negatives: int) -> str | None:
    """The caution for a class with a handful of rows."""
    return too_few(positives, "positives") or too_few(negatives, "negatives")


def too_perfect(metric: str, value: float, rows: int) -> str | None:
    """The caution for an area whose distance from 1 is the work of a handful of the `rows`."""
    end = 0 if metric == "AUC" and value < 0.5 else 1  # scores can be perfectly wrong, too
    if rows * abs(end - value) >= FEW_EVENTS:
        return None
    return f"The interval is probably too narrow: the {metric} is too near {end} for so few rows."


def told(*cautions: str | None, stacklevel: int = 3) -> str | None:
    """Join the cautions that apply, and give them as a warning too."""
    caution = " ".join(filter(None, cautions))
    if caution:
        warnings.warn(caution, IntervalWarning, stacklevel=stacklevel)
    return caution or None


def too_narrow(
    metric: object, actual: Array | None, truth: Array, model: Array, value: float
) -> str | None:
    """Why one model's bootstrap interval is likely to be too narrow."""
    if actual is None:
        return too_few(len(truth), "rows")
    # The metric is known by its name, so that scikit-learn's get the same cautions.
    name = getattr(getattr(metric, "func", metric), "__name__", "")
    found = int(np.count_nonzero(actual))
    sizes = found, len(actual) - found
    few = too_few(len(truth), "rows") if name == "accuracy_score" else too_rare(*sizes)
    if few:
        return few
    if name in ("roc_auc_score", "average_precision_score"):
        return too_perfect("AUC" if name == "roc_auc_score" else "AP", value, min(sizes))
    flagged = positive_rows(model)
    if flagged is None:
        return None
    c = tally(actual, flagged)
    right = c.tp + c.tn if name == "accuracy_score" else c.tp
    wrong = {"precision_score": c.fp, "recall_score": c.fn}.get(name, c.fp + c.fn)
    if min(right, wrong) >= FEW_EVENTS:
        return None
    what = f"mistakes ({wrong})" if wrong < right else f"right calls ({right})"
    return f"The interval is probably too narrow: too few {what}."
