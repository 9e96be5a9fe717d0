"""The report's figures: the curves on all rows, and an explorer of the choosing rows."""

from typing import Any

import numpy as np

from ...counts import CELLS
from .. import plots, style
from ..explorer import Explorer, Picture, Slider
from ..text import percent, rates
from .analysis import Analysis
from .scoring import Calibration
from .tradeoff import BINS

MAX_LABEL = 20


def overview(a: Analysis) -> Picture:
    picture = Picture("The curves, beside the dotted lines of a model that guesses")
    models = [(a.columns["score"], a.scores)]
    if a.comparison:
        models.append((a.columns["second_score"], a.comparison.scores))
    looks: list[dict[str, Any]] = [{"color": style.A}, {"color": style.B, "linestyle": "--"}]
    alt = f"Recall against false positive rate. The AUC is {a.scores.auc.estimate:.3f}."
    with plots.roc_panel(picture, alt) as ax:
        for (_, scores), look in zip(models, looks):
            plots.roc(ax, scores.curve, **look)
        if a.comparison:
            names = [name[:MAX_LABEL] + "…" * (len(name) > MAX_LABEL) for name, _ in models]
            corner: Any = "upper left" if a.scores.auc.estimate < 0.5 else "lower right"
            ax.legend(ax.lines[-2:], names, loc=corner)
    alt = f"Precision against recall. The AP is {a.scores.ap.estimate:.3f}."
    with plots.pr_panel(picture, alt) as ax:
        plots.baseline(ax, (a.choosing + a.checking).prevalence)
        for (_, scores), look in zip(models, looks):
            plots.pr(ax, scores.curve, linewidth=1.5, **look)
    if a.scores.calibration:
        _calibration_panel(picture, a.scores.calibration)
    return picture


def _calibration_panel(picture: Picture, calibration: Calibration) -> None:
    alt = f"The share of positives in each bin of scores. The ECE is {calibration.ece:.3f}."
    labels: dict[str, Any] = {"xlabel": "mean score in the bin", "ylabel": "share positive"}
    curve, intervals = calibration.curve, calibration.intervals()
    low, high = [each.low for each in intervals], [each.high for each in intervals]
    top = min(1, 1.1 * max(*high, *curve.predicted))  # rare positives need only a corner
    span = -0.03 * top, 1.03 * top
    with picture.panel("Calibration", alt=alt, xlim=span, ylim=span, **labels) as ax:
        ax.plot([0, top], [0, top], color=style.FAINT, linewidth=1.5)
        ax.text(
            0.85 * top, 0.97 * top, "calibrated", color=style.MUTED, size=9, ha="right", va="top"
        )
        ax.vlines(curve.predicted, low, high, color=style.A, linewidth=1)
        ax.plot(curve.predicted, curve.observed, "o", color=style.A, markersize=5)


def threshold_explorer(a: Analysis) -> Explorer | None:
    if a.trade_off is None:
        return None
    stops, swept, limits = a.trade_off.stops, a.trade_off.swept, a.trade_off.limits
    counts = swept.at(stops)
    chosen = np.flatnonzero(stops == a.decision.threshold).tolist() if a.decision else []
    opening = chosen[0] if chosen else len(stops) // 2
    explorer = Explorer(
        "The choosing rows at each threshold",
        stop=Slider(range(len(stops)), opening, label="Threshold", show=lambda i: str(stops[i])),
    )
    histogram = plots.score_panel(explorer, "Each class's scores, cut in two.", xlim=limits)
    if stops[opening] < np.mean(limits):  # keep the classes' names clear of the threshold
        for name in histogram.ax.texts:
            name.set(x=0.97, horizontalalignment="right")
    grid = plots.matrix_panel(explorer, "The four counts at this threshold.")
    alt = "Recall and precision at every threshold, with the present one marked."
    frame: dict[str, Any] = {"ylim": (-0.03, 1.25), "yticks": [0, 0.5, 1]}
    trade = explorer.panel("The trade-off", alt=alt, xlabel="threshold", **frame)
    with trade as ax:
        ax.plot(stops, counts.recall, color=style.INK, label="recall")
        ax.plot(stops, counts.precision, "--", color=style.C, label="precision")
        ax.legend(loc="upper center", ncols=2, borderaxespad=0)
    largest = max(getattr(counts, cell).max() for cell in CELLS)

    @histogram.layer
    def split(ax: Any, stop: int) -> None:
        plots.scores(ax, swept, stops[stop], BINS)

    @grid.layer
    def cells(ax: Any, stop: int) -> None:
        before = len(ax.texts)
        plots.matrix(ax, counts[stop])
        for text in ax.texts[before:] if largest >= 1_000_000 else ():
            text.set_fontsize(13)

    @trade.layer
    def marks(ax: Any, stop: int) -> None:
        plots.point(ax, stops[stop], counts.recall[stop])
        plots.point(ax, stops[stop], counts.precision[stop], style.C, "D")

    @explorer.readout
    def summary(stop: int) -> dict[str, str]:
        c = counts[stop]
        return {"flagged": percent(c.flagged / c.total)} | rates(c, "recall", "precision", "fpr")

    if chosen:
        explorer.preset("The report’s threshold", stop=opening)
    return explorer
