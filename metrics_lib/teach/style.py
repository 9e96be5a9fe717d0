"""The book's colours and figure settings.

The hues are Okabe and Ito's colour-blind-safe set, darkened until they can be read as text.
Actual positives are round, actual negatives are square; right calls are cool, mistakes are warm.
The checkers use the colours where there is no matplotlib, so only the functions import it.
"""

from contextlib import AbstractContextManager
from typing import Any

TP, FN, FP, TN = "#0067a5", "#b8407e", "#b85400", "#5f6b76"
CELL = {"tp": TP, "fn": FN, "fp": FP, "tn": TN}
MARKER = {"tp": "o", "fn": "o", "fp": "s", "tn": "s"}
POSITIVE, NEGATIVE = TP, TN

# Models, groups and metrics: hues that no cell of the confusion matrix uses.
A, B, C = "#00785a", "#6a3fb5", "#8a6d00"
INK, MUTED, FAINT = "#1b1f24", "#646b73", "#d9dde1"

SETTINGS: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans"],
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # a dollar sign is money, or a user's column name
    "axes.titlesize": 10.5,
    "axes.titleweight": "bold",
    "axes.labelcolor": INK,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": f"cycler(color={[A, B, C, INK]})",
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "hatch.linewidth": 0.6,
    "path.simplify_threshold": 0.2,
    "svg.fonttype": "none",
    "svg.hashsalt": "metrics-course",
}


def book_style() -> AbstractContextManager[None]:
    """Draw in the book's style inside this block, and leave the learner's own settings alone."""
    from matplotlib import rc_context

    return rc_context(SETTINGS)


def tint(colour: str, strength: float = 0.18) -> tuple[float, float, float]:
    """A pale, opaque version of a colour, for fills that text sits on."""
    from matplotlib.colors import to_rgb

    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return red, green, blue
