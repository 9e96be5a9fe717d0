"""What follows from the numbers, in plain sentences. The first finding is the verdict."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ...counts import Counts
from ...uncertainty.intervals import Interval
from ..text import NAMES, number, percent
from .analysis import Analysis, smaller_class
from .decision import Bill, Decision, rate
from .goals import Capacity, Costs, Floor, MinRecall
from .groups import MIN_CLASS, furthest_apart, size_for

FEW_ROWS = 30  # of a class, below which the check rows confirm nothing
GOOD, UNSURE, BAD = "good", "unsure", "bad"
MET, PROBABLY_MET = "The goal is met.", "The goal is probably met."
IN_DOUBT, MISSED = "The goal is in doubt.", "The goal is missed."


@dataclass(frozen=True)
class Finding:
    headline: str
    detail: str
    tone: str = UNSURE

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}"


def findings(a: Analysis) -> list[Finding]:
    parts = _verdict, _at_the_threshold, _ranking, _calibration, _drift, _groups, _second_model
    return [finding for part in parts for finding in part(a)]


def against_floor(measured: Interval, floor: float) -> str:
    """The verdict on a rate that must not fall below `floor`."""
    if measured.estimate >= floor:
        return MET if measured.low >= floor else PROBABLY_MET
    return MISSED if measured.high < floor else IN_DOUBT


def rule(column: str, decision: Decision) -> str:
    if decision.threshold == math.inf:
        return "Flag nothing."
    return f"Flag a row when “{column}” is at least {decision.threshold!r}."


def money(amount: Interval) -> str:
    """The format that gives an interval of costs three or four digits."""
    size = max(abs(amount.low), abs(amount.high)) or 1
    return f"z,.{max(0, 2 - math.floor(math.log10(size)))}f"


def _verdict(a: Analysis) -> Iterator[Finding]:
    if a.scores.auc.high < 0.5 and smaller_class(a.choosing + a.checking) >= 2 * MIN_CLASS:
        yield Finding(
            "These scores are inverted.",
            f"AUC is {a.scores.auc}, so negatives tend to outscore positives. Check that "
            f"“{a.pos_label}” is the class that a high “{a.columns['score']}” stands for, and "
            "that it is not the confidence in whichever class was predicted. "
            "Nothing was flipped for you, and no threshold is offered.",
            BAD,
        )
    elif a.refusal:
        detail = f"No threshold is offered. On the choosing rows: {a.refusal}"
        yield Finding("The goal is out of reach.", detail, BAD)
        if smaller_class(a.choosing) < FEW_ROWS:
            yield _too_few(a.choosing, "choosing", "More rows may bring the goal within reach.")
    elif a.decision is None:
        part, name = min((a.checking, "check"), (a.choosing, "choosing"), key=_scarcity)
        yield _too_few(part, name, "No threshold is offered. Label more rows.")
    elif smaller_class(a.checking) < FEW_ROWS:
        trial = f"The best guess, which they cannot confirm: {rule(a.columns['score'], a.decision)}"
        yield _too_few(a.checking, "check", trial)
    else:
        yield _on_the_goal(a, a.decision)


def _scarcity(part: tuple[Counts, str]) -> int:
    return smaller_class(part[0])


def _too_few(part: Counts, name: str, advice: str) -> Finding:
    few = smaller_class(part)
    kind = "positives" if few == part.positives else "negatives"
    return Finding(f"Too few {kind} to say.", f"The {name} rows hold only {few}. {advice}")


def _on_the_goal(a: Analysis, decision: Decision) -> Finding:
    if isinstance(a.goal, MinRecall) and decision.choosing.flagged == decision.choosing.total:
        found = Finding("Only flagging everything meets the goal.", "That needs no model.", BAD)
    elif isinstance(a.goal, Floor):
        found = _on_a_floor(a.goal, decision.counts)
    elif isinstance(a.goal, Capacity):
        found = _on_capacity(a.goal, decision.counts)
    else:
        assert decision.costs
        found = _on_costs(decision.costs)
    return Finding(
        found.headline, f"{rule(a.columns['score'], decision)} {found.detail}", found.tone
    )


def _on_a_floor(goal: Floor, counts: Counts) -> Finding:
    measured = rate(counts, goal.rate)
    verdict = against_floor(measured, goal.target)
    reading, tone = {
        MET: ("The whole interval clears the target of {}.", GOOD),
        PROBABLY_MET: ("That clears the target of {}, but the interval reaches below it.", UNSURE),
        IN_DOUBT: ("That does not clear the target of {}, though luck could explain it.", UNSURE),
        MISSED: ("The whole interval is below the target of {}.", BAD),
    }[verdict]
    detail = f"On the check rows, {goal.rate} is {measured}. {reading.format(f'{goal.target:g}')}"
    if tone == UNSURE:
        detail += (
            " The choosing rows cleared it at 95% confidence, and the check does not rule that out."
        )
    return Finding(verdict, detail, tone)


def _on_capacity(goal: Capacity, counts: Counts) -> Finding:
    share = rate(counts, "flagged")
    load = Interval(share.estimate * goal.per, share.low * goal.per, share.high * goal.per)
    detail = (
        f"On the check rows, that is {load:{money(load)}} flags per {goal.per:,} rows, with room "
        f"for {goal.flags:,}. If the limit is strict, review from the highest score down."
    )
    if load.low > goal.flags:
        return Finding("The queue overflows.", detail, BAD)
    if load.high < goal.flags:
        return Finding("The queue has room to spare.", detail, GOOD)
    return Finding("The queue is about full.", detail, GOOD)


def _on_costs(bill: Bill) -> Finding:
    name, saving = min(bill.savings.items(), key=lambda item: item[1].estimate)
    detail = (
        f"On the check rows, mistakes cost {bill.cost:{money(bill.cost)}} a row. The cheaper "
        f"baseline is {name}, and the saving on that is {saving:{money(saving)}} a row."
    )
    if all(each.low > 0 for each in bill.savings.values()):
        return Finding("The model lowers the cost.", detail, GOOD)
    if saving.high < 0:
        return Finding("The model raises the cost.", detail, BAD)
    return Finding("The model shows no clear saving.", detail)


def _at_the_threshold(a: Analysis) -> Iterator[Finding]:
    if a.decision and (c := a.decision.counts).flagged:
        detail = (
            f"Precision is {rate(c, 'precision')}, where flagging at random gives "
            f"{number(c.prevalence)}. It catches {c.tp:,} of {c.positives:,} positives"
        )
        if (caught := a.decision.amount_caught) is not None:
            detail += f", which carry {percent(caught)} of the positives’ “{a.columns['amount']}”"
        yield Finding(f"It flags {percent(c.flagged / c.total)} of the check rows.", f"{detail}.")


def _ranking(a: Analysis) -> Iterator[Finding]:
    auc, everyone = a.scores.auc, a.choosing + a.checking
    if smaller_class(everyone) < 2 * MIN_CLASS or auc.high < 0.5:
        return
    detail = (
        f"On all the rows, AUC is {auc}, where guessing gives 0.5. AP is {a.scores.ap}, where "
        f"guessing gives the prevalence, {number(everyone.prevalence)}."
    )
    if auc.low <= 0.5:
        yield Finding("The scores are not clearly better than guessing.", detail, BAD)
    elif auc.estimate > 0.999:
        leak = "Make sure that the model saw neither these rows nor a copy of the label."
        yield Finding("The scores are almost too good.", f"{detail} {leak}")
    else:
        yield Finding("The scores beat guessing.", detail, GOOD)


def _calibration(a: Analysis) -> Iterator[Finding]:
    if a.scores.two_valued:
        detail = "There are at most two, so there is little to choose. Export the model’s scores."
        yield Finding("The scores look like decisions already made.", detail)
    elif (calibration := a.scores.calibration) is None:
        yield Finding("The scores are not probabilities.", "Only their order is judged.")
    else:
        curve = calibration.curve
        # Each bin is a chance of a false alarm, so the 5% risk is shared among them.
        bins = zip(curve.predicted, calibration.intervals(1 - 0.05 / len(curve.rows)), curve.rows)
        off = [(n * abs(p - seen.estimate), p, seen.estimate, n) for p, seen, n in bins
               if p not in seen and n * max(p, seen.estimate) >= MIN_CLASS]  # fmt: skip
        if off:
            _, predicted, observed, n = max(off)
            yield Finding(
                "Do not read the scores as probabilities.",
                f"In one bin, {n:,} rows score {number(predicted)} on average, and the share of "
                f"them that is positive is {number(observed)}. The threshold does not rely on it.",
            )
        else:
            yield Finding(
                "No clear fault in calibration.",
                "No bin of scores strays from its share of positives by more than luck explains. "
                "Bins with few rows say little.",
            )


def _apart(named: list[tuple[str, Counts]], name: str) -> tuple[str, bool]:
    """The highest and lowest rate in words, and whether luck fails to explain their gap."""
    *ends, clear = furthest_apart([counts for _, counts in named], name)
    low, high = (f"{number(getattr(named[i][1], name))} for {named[i][0]}" for i in ends)
    return f"{NAMES.get(name, name.capitalize())} runs from {low} to {high}.", clear


def _drift(a: Analysis) -> Iterator[Finding]:
    if "time" in a.columns:
        parts = [("the earlier rows", a.choosing), ("the later rows", a.checking)]
        words, clear = _apart(parts, "prevalence")
        if clear:
            advice = "Precision moves with prevalence, so expect to revisit the threshold."
            yield Finding("The prevalence changes over time.", f"{words} {advice}")


def _groups(a: Analysis) -> Iterator[Finding]:
    if not (a.groups and a.decision):
        return
    sentences, differing, total = [], [], len(a.groups.named) + a.groups.n_others
    # Each rate needs only its own class: a group with no positives can still have a dreadful FPR.
    for name, kind in (("recall", "positives"), ("fpr", "negatives")):
        named = [
            (f"“{group}”", c) for group, c in a.groups.tested if size_for(name, c) >= MIN_CLASS
        ]
        if len(named) > 1:
            words, clear = _apart(named, name)
            left_out = f" Groups left out, for too few rows or {kind}: {total - len(named):,}."
            sentences.append(words + left_out * (len(named) < total))
            differing += [NAMES.get(name, name)] * clear
    detail = " ".join(sentences)
    if not sentences:
        detail = f"It takes two groups with {MIN_CLASS} check rows of one class."
        yield Finding("The groups cannot be compared.", detail)
    elif differing:
        yield Finding(f"The groups differ in {' and '.join(differing)}.", detail)
    else:
        yield Finding("No clear gap between the groups.", f"{detail} A real gap may yet be hidden.")


def _second_model(a: Analysis) -> Iterator[Finding]:
    if not a.comparison:
        return
    first, second = (f"“{a.columns[role]}”" for role in ("score", "second_score"))
    gap = a.comparison.differences["auc"]
    detail = f"The AUC of {first} minus that of {second} is {gap}."
    aim = {MinRecall: "precision", Costs: "cost"}.get(type(a.goal), "recall")
    if (at_work := a.comparison.differences.get(aim)) and not math.isnan(at_work.low):
        shown = format(at_work, money(at_work) if aim == "cost" else "")
        what = "cost per row, where lower is better," if aim == "cost" else aim
        detail += f" With each at its own threshold, the same difference in {what} is {shown}."
    if a.comparison.scores.auc.high < 0.5:
        detail += f" The scores in {second} are inverted."
    elif a.comparison.decision and not a.decision:
        detail += f" Only {second} has a threshold for the goal."
    elif a.decision and not a.comparison.decision:
        detail += f" Only {first} has a threshold for the goal."
    if 0 not in gap:
        yield Finding(f"{first if gap.low > 0 else second} ranks the rows better.", detail)
    else:
        yield Finding("Neither model clearly ranks better.", detail)
