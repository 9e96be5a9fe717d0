"""Drawing that several chapters share."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle
from numpy.typing import ArrayLike

from .._checks.inputs import Array
from ..counts import Counts
from ..curves import Sweep
from . import style
from .explorer.model import Model
from .explorer.panel import Panel
from .text import number

UNIT: dict[str, Any] = {
    "xlim": (-0.03, 1.03),
    "ylim": (-0.03, 1.05),
    "xticks": [0, 0.5, 1],
    "yticks": [0, 0.5, 1],
}

# The lower left corner of each cell, in scikit-learn's order: [[TN, FP], [FN, TP]].
CORNERS = {"tn": (0, 1), "fp": (1, 1), "fn": (0, 0), "tp": (1, 0)}


def roc_panel(explorer: Model, alt: str, title: str = "ROC curve", **settings: Any) -> Panel:
    """Axes for ROC curves, with the diagonal of a model that guesses."""
    labels: dict[str, Any] = {"xlabel": "false positive rate", "ylabel": "recall"}
    panel = explorer.panel(title, alt=alt, **UNIT | labels | settings)
    with panel as ax:
        ax.plot([0, 1], [0, 1], ":", color=style.MUTED, linewidth=1)
    return panel


def pr_panel(explorer: Model, alt: str, title: str = "PR curve", **settings: Any) -> Panel:
    """Axes for precision–recall curves."""
    labels: dict[str, Any] = {"xlabel": "recall", "ylabel": "precision"}
    return explorer.panel(title, alt=alt, **UNIT | labels | settings)


def roc(ax: Axes, swept: Sweep, **line: Any) -> None:
    """A ROC curve, from the origin."""
    ax.plot(np.append(0, swept.counts.fpr), np.append(0, swept.counts.recall), **line)


def pr(ax: Axes, swept: Sweep, **line: Any) -> None:
    """A PR curve, as the steps whose area is average precision."""
    recall, precision = swept.counts.recall, swept.counts.precision
    ax.plot(np.append(0, recall), np.append(precision[0], precision), drawstyle="steps-pre", **line)


def point(ax: Axes, x: ArrayLike, y: ArrayLike, color: str = style.INK, marker: str = "o") -> None:
    """The operating point. Nothing is drawn where a rate is undefined."""
    ax.plot(x, y, marker, color=color, markersize=9, markeredgecolor="white", zorder=5)


def baseline(ax: Axes, level: float) -> None:
    """The dotted level that a model must beat."""
    ax.plot(ax.get_xlim(), [level, level], ":", color=style.MUTED, linewidth=1)


def cut(ax: Axes, threshold: float, span: tuple[float, float] | None = None) -> None:
    """A threshold, as an upright line."""
    ax.plot([threshold, threshold], span or ax.get_ylim(), color=style.INK, linewidth=1.5)


def block(ax: Axes, x: float, y: float, width: float, height: float, cell: str) -> None:
    """A bar in a cell's colour. Mistakes are hatched."""
    _fill(ax, x + width * np.array([0, 1, 1, 0]), y + height * np.array([0, 0, 1, 1]), cell)


def dots(ax: Axes, x: ArrayLike, y: ArrayLike, cell: str, size: float = 6) -> None:
    """Rows of one cell of the matrix. Positives are round; a row that is flagged is filled."""
    colour = style.CELL[cell]
    fill = colour if cell in ("tp", "fp") else "white"
    ax.plot(x, y, style.MARKER[cell], markersize=size, color=colour, markerfacecolor=fill)


def matrix_panel(
    explorer: Model,
    alt: str,
    title: str = "Confusion matrix",
    classes: tuple[str, str] = ("negative", "positive"),
    **settings: Any,
) -> Panel:
    """The four labelled cells, each a unit square whose corner `CORNERS` gives."""
    frame: dict[str, Any] = {
        "xlim": (0, 2),
        "ylim": (0, 2),
        "xlabel": "predicted",
        "ylabel": "actual",
    }
    panel = explorer.panel(title, alt=alt, **frame | settings)
    with panel as ax:
        ax.set_xticks([0.5, 1.5], classes)
        ax.set_yticks([1.5, 0.5], classes, rotation=90, va="center")
        ax.tick_params(length=0, labelcolor=style.INK)
        ax.spines[:].set_visible(False)
        for cell, (x, y) in CORNERS.items():
            colour = style.CELL[cell]
            ax.add_patch(Rectangle((x, y), 1, 1, fc=style.tint(colour, 0.12), ec="white", lw=3))
            ax.text(x + 0.07, y + 0.93, cell.upper(), color=colour, weight="bold", va="top")
    return panel


def matrix(ax: Axes, counts: Counts) -> None:
    """The four counts, written into a `matrix_panel`."""
    for cell, (x, y) in CORNERS.items():
        text = number(getattr(counts, cell), 0)
        ax.text(x + 0.5, y + 0.35, text, color=style.CELL[cell], size=17, ha="center")


def score_panel(
    explorer: Model,
    alt: str,
    title: str = "Scores",
    classes: tuple[str, str] = ("negatives", "positives"),
    **settings: Any,
) -> Panel:
    """Axes for `scores`: positives above the line, negatives below."""
    frame: dict[str, Any] = {"xlim": (0, 1), "ylim": (-1.3, 1.3), "yticks": [], "xlabel": "score"}
    frame["ylabel"] = "share of the class"
    panel = explorer.panel(title, alt=alt, **frame | settings)
    with panel as ax:
        ax.axhline(0, color=style.MUTED, linewidth=0.8)
        ax.text(0.03, 0.92, classes[1], color=style.POSITIVE, transform=ax.transAxes)
        ax.text(0.03, 0.03, classes[0], color=style.NEGATIVE, transform=ax.transAxes)
    return panel


def scores(
    ax: Axes, swept: Sweep, threshold: float | None = None, bins: int = 25, tallest: float = 0
) -> None:
    """Each class's histogram. Given a threshold, its two sides take their cells' colours.

    A bar of height 1 is the largest share, or `tallest` for panels that must share a scale.
    """
    low, high = ax.get_xlim()
    edges = np.linspace(low, high, bins + 1).round(12)
    above = swept.at(np.concatenate([[-np.inf], edges[1:-1], [np.inf]]))
    positive, negative = -np.diff(above.recall), -np.diff(above.fpr)
    tallest = tallest or max(positive.max(), negative.max())
    x = np.repeat(edges, 2)
    for shares, left, right in ((positive, "fn", "tp"), (-negative, "tn", "fp")):
        y = np.concatenate([[0], np.repeat(shares / tallest, 2), [0]])
        if threshold is None:
            _fill(ax, x, y, "tp" if right == "tp" else "tn")
        else:
            _fill(ax, np.minimum(x, threshold), y, left)
            _fill(ax, np.maximum(x, threshold), y, right)
    if threshold is not None:
        cut(ax, threshold, (-1.05, ax.get_ylim()[1] - 0.25))  # short of the classes' names


def shape(ax: Axes, x: ArrayLike, y: ArrayLike, colour: str, **look: Any) -> None:
    """A pale polygon with a coloured edge. `ax.fill` spends most of its time on data limits."""
    look = {"fc": style.tint(colour, 0.35), "ec": colour} | look
    ax.add_artist(Polygon(np.column_stack([x, y]), **look))


def _fill(ax: Axes, x: Array, y: Array, cell: str) -> None:
    shape(ax, x, y, style.CELL[cell], lw=0, hatch={"fp": "/" * 5, "fn": "\\" * 5}.get(cell))
