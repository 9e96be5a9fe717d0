"""The closing contest: choose a threshold on a bank's 2009 calls, and be scored on 2010's.

Nothing here displays a 2010 result until someone presses the scoreboard's button.
"""

import base64
import json
import os
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import datasets
from .._checks.inputs import Array
from .._checks.undefined import Rate
from ..curves import Sweep, sweep
from . import plots, style
from .explorer import markup
from .explorer.model import Model, new_id, placed
from .frontend import PUBLISHING, WIDGET_VIEW

CALL, SALE = 40, 100  # euros: what a call costs, and what a subscription brings in
THRESHOLDS = np.arange(101) / 100  # the scores have two decimals, so there are no others


@dataclass(frozen=True, eq=False)
class Period:
    """Some months of the campaign: each client's month, score, and answer if called."""

    month: Array
    score: Array
    subscribed: Array

    def months(self, first: int, last: int) -> "Period":
        """The clients of these months, where January is 1."""
        rows = (first <= self.month) & (self.month <= last)
        return Period(self.month[rows], self.score[rows], self.subscribed[rows])

    @cached_property
    def swept(self) -> Sweep:
        return sweep(self.subscribed, self.score)

    def profit(self, threshold: ArrayLike) -> Rate:
        """Euros made by calling every client whose score is at least the threshold."""
        counts = self.swept.at(threshold)
        return SALE * counts.tp - CALL * counts.flagged

    @property
    def best_threshold(self) -> float:
        return float(THRESHOLDS[np.argmax(self.profit(THRESHOLDS))])

    def __len__(self) -> int:
        return len(self.score)

    def __repr__(self) -> str:
        sales = self.subscribed.sum()
        return f"{len(self):,} clients, of whom {sales:,} said yes ({sales / len(self):.1%})"


def _year(year: int) -> Period:
    calls = datasets.load("bank_contest")
    rows = calls.year == year
    return Period(calls.month[rows], calls.score[rows], calls.subscribed[rows])


def last_year() -> Period:
    """2009, which the teams may study."""
    return _year(2009)


def pilot() -> Period:
    """January 2010. The briefing gives its prevalence, so it is not scored."""
    return _year(2010).months(1, 1)


def final() -> Period:
    """The rest of 2010, on which the teams are scored."""
    return _year(2010).months(2, 12)


def euros(amount: float) -> str:
    return f"{'−' * bool(amount < 0)}€{abs(amount):,.0f}"


def results(practice: Period, scored: Period) -> dict[str, Any]:
    """All that the scoreboard can show. Its script looks things up, and computes no metric."""
    counts, profits = scored.swept.at(THRESHOLDS), scored.profit(THRESHOLDS)
    benchmarks = {
        "Call nobody": 1.0,
        "Call everyone": 0.0,
        "Best on 2009": practice.best_threshold,
        "Hindsight": scored.best_threshold,
    }
    chart, dots = _chart(profits, benchmarks)
    outcomes = [
        {"profit": int(profit), "cells": [euros(profit), f"{calls:,}", f"{sales:,}"], "dot": dot}
        for profit, calls, sales, dot in zip(profits, counts.flagged, counts.tp, dots)
    ]
    return {
        "outcomes": {f"{t:.2f}": outcome for t, outcome in zip(THRESHOLDS, outcomes)},
        "benchmarks": [{"name": name, "threshold": f"{t:.2f}"} for name, t in benchmarks.items()],
        "chart": chart,
    }


def _chart(profits: Array, benchmarks: dict[str, float]) -> tuple[str, list[str]]:
    """The profit curve as SVG, and a team's dot at each threshold."""
    thousands, prefix = profits / 1000, new_id()
    panel = Model().panel(
        "Profit in 2010",
        alt="Profit at every threshold. Diamonds are the benchmarks and dots are the teams.",
        size=(4, 2.9),
        xlabel="threshold",
        ylabel="thousands of euros",
        xlim=(-0.04, 1.04),
        ylim=(min(0, thousands.min()) - 2, 1.15 * thousands.max()),
    )
    with panel as ax:
        ax.plot(THRESHOLDS, thousands, color=style.A)
        marked = list(benchmarks.values())
        heights = np.interp(marked, THRESHOLDS, thousands)
        ax.plot(marked, heights, "D", color=style.MUTED, ms=9, mfc="none", label="benchmarks")
        ax.plot([], [], "o", color=style.B, label="teams")
        ax.legend(loc="upper right")

    def dot(ax: Axes, place: int) -> None:
        plots.point(ax, THRESHOLDS[place], thousands[place], style.B)

    with style.book_style():
        dots = [panel.render(dot, {"place": place}) for place in range(len(THRESHOLDS))]
    chart = markup.svg(panel, placed(panel.frame, prefix), described=True)
    return chart, [placed(drawing, f"{prefix}d{i}") for i, drawing in enumerate(dots)]


class Scoreboard:
    """A form for the teams' names and thresholds, and a button that opens the results.

    An explorer cannot take typed names, so this is one piece of HTML with its own small script,
    the same in JupyterLab and on the site.
    """

    def __repr__(self) -> str:
        return "The scoreboard is sealed. In JupyterLab, run this cell to enter the teams."

    def html(self) -> str:
        # Encoded against an accidental glance at the page's source, not against a cheat.
        sealed = base64.b64encode(json.dumps(results(last_year(), final())).encode()).decode()
        page = files(__package__).joinpath("scoreboard.html").read_text(encoding="utf-8")
        return page.replace("{id}", new_id()).replace("{sealed}", sealed)

    def _ipython_display_(self) -> None:
        bundle: dict[str, Any] = {"text/plain": repr(self)}
        if os.environ.get(PUBLISHING):
            bundle["text/html"] = self.html()
        else:  # inside a widget, the results are not saved with the notebook
            html = f"<style>{markup.asset('explorer.css')}</style>{self.html()}"
            output = {"output_type": "display_data", "data": {"text/html": html}, "metadata": {}}
            bundle[WIDGET_VIEW] = widgets.Output(outputs=[output])._repr_mimebundle_()[WIDGET_VIEW]
        display(bundle, metadata={"explorer": True}, raw=True)
