"""The report's tables: a dictionary per row. A cell is text, or a number and the note below it."""

import math

from ...counts import CAUSES, Counts
from ...uncertainty.intervals import Interval
from ..text import NAMES, number
from .analysis import Analysis
from .decision import Decision, rate
from .findings import money

Cell = str | tuple[str, str]
Table = list[dict[str, Cell]]


def _cell(value: Interval, spec: str = "z.3f") -> Cell:
    if math.isnan(value.low):
        return number(value.estimate)
    return f"{value.estimate:{spec}}", f"{value.low:{spec}} to {value.high:{spec}}"


def _rate(counts: Counts, name: str) -> Cell:
    value = rate(counts, name)
    return ("undefined", CAUSES[name]) if math.isnan(value.estimate) else _cell(value)


def _name(metric: str) -> str:
    return (NAMES | {"auc": "AUC", "flagged": "share flagged"}).get(metric, metric)


def _classes(c: Counts) -> dict[str, Cell]:
    sizes: dict[str, Cell] = {"rows": number(c.total), "positives": number(c.positives)}
    return sizes | {"prevalence": _rate(c, "prevalence")}


def parts(a: Analysis) -> Table:
    named = {"choosing": a.choosing, "check": a.checking, "all": a.choosing + a.checking}
    return [{"part": name, **_classes(counts)} for name, counts in named.items()]


def matrix(decision: Decision) -> Table:
    c = decision.counts
    return [
        {"actually": "negative", "not flagged": f"TN {c.tn:,}", "flagged": f"FP {c.fp:,}"},
        {"actually": "positive", "not flagged": f"FN {c.fn:,}", "flagged": f"TP {c.tp:,}"},
    ]


def rates(decision: Decision) -> Table:
    c = decision.counts
    at_random = number(c.flagged / c.total), "as many at random"
    everything = Counts(tp=c.positives, fp=c.total - c.positives, fn=0, tn=0)
    baselines: dict[str, Cell] = {
        "flagged": "",
        "recall": at_random,
        "precision": (number(c.prevalence), "as many at random"),
        "fpr": at_random,
        "f1": (number(everything.f1), "flag everything"),
        "accuracy": (number(max(c.prevalence, 1 - c.prevalence)), "the commoner class"),
    }
    return [
        {"metric": _name(name), "model": _rate(c, name), "baseline": baseline}
        for name, baseline in baselines.items()
    ]


def costs(decision: Decision) -> Table:
    bill = decision.costs
    assert bill
    spec = money(bill.cost)
    return [
        {"policy": "the model", "cost per row": _cell(bill.cost, spec), "the model saves": ""},
        *(
            {
                "policy": name,
                "cost per row": format(bill.cost.estimate + saving.estimate, spec),
                "the model saves": _cell(saving, spec),
            }
            for name, saving in bill.savings.items()
        ),
    ]


def scores(a: Analysis) -> Table:
    prevalence = (a.choosing + a.checking).prevalence
    models = {a.columns["score"]: a.scores}
    if a.comparison:
        models[a.columns["second_score"]] = a.comparison.scores
    lines: Table = []
    for name, s in models.items():
        brier, ece = (s.calibration.brier, s.calibration.ece) if s.calibration else ("", "")
        areas = {"model": name, "AUC": _cell(s.auc), "AP": _cell(s.ap)}
        lines.append(areas | {"Brier": number(brier, 4), "ECE": number(ece)})
    constant = {"model": "always the prevalence", "AUC": "0.500", "AP": number(prevalence)}
    lines.append({**constant, "Brier": number(prevalence * (1 - prevalence), 4), "ECE": "0.000"})
    shown = 5 if any(s.calibration for s in models.values()) else 3
    return [dict(list(line.items())[:shown]) for line in lines]


def groups(a: Analysis) -> Table:
    assert a.groups
    others = [(f"{a.groups.n_others:,} smaller, pooled", a.groups.others)] * (a.groups.n_others > 0)
    names = ("flagged", "recall", "precision", "fpr") if a.decision else ()
    return [
        {"group": group, **_classes(c), **{_name(name): _rate(c, name) for name in names}}
        for group, c in a.groups.named + others
    ]


def comparison(a: Analysis) -> Table:
    second = a.comparison
    assert second

    def own(metric: str, auc: Interval, decision: Decision | None) -> float:
        if decision is None or metric == "auc":
            return auc.estimate
        if decision.costs and metric == "cost":
            return decision.costs.cost.estimate
        return getattr(decision.counts, metric)

    lines: Table = []
    for metric, gap in second.differences.items():
        spec = money(gap) if metric == "cost" else "z.3f"
        both = (
            own(metric, a.scores.auc, a.decision),
            own(metric, second.scores.auc, second.decision),
        )
        one, two = ("undefined" if math.isnan(value) else format(value, spec) for value in both)
        lines.append(
            {"metric": _name(metric), "first": one, "second": two, "difference": _cell(gap, spec)}
        )
    return lines
