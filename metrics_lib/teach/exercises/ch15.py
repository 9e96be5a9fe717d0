"""Checkers for chapter 15, in production."""

import math

import numpy as np

from ..._checks.inputs import as_amounts
from .checker import BuildInput, Rule, WriteFunction


def _servers(rate: float, latency_ms: float, workers: int, target: float) -> float:
    return rate * latency_ms / 1000 / (workers * target)


servers_needed = WriteFunction(
    reference=lambda *load: math.ceil(_servers(*load)),
    cases=[
        {"rate": 2000, "latency_ms": 120, "workers": 8, "target": 0.8},
        {"rate": 330, "latency_ms": 50, "workers": 4, "target": 0.5},
        {"rate": 900, "latency_ms": 250, "workers": 16, "target": 0.75},
    ],
    mistakes={
        "That includes part of a server. Round up.": _servers,
        "You rounded down, which leaves too few. Round up.": lambda *load: int(_servers(*load)),
        "You rounded to the nearest, which can leave too few. Round up.": (
            lambda *load: round(_servers(*load))
        ),
        "Those servers would be busy every moment. Use the target to keep a reserve.": (
            lambda rate, ms, workers, target: math.ceil(_servers(rate, ms, workers, 1))
        ),
        "You multiplied by the target. A lower target needs more servers, so divide.": (
            lambda rate, ms, workers, target: math.ceil(_servers(rate, ms, workers, 1 / target))
        ),
        "The rate is per second and the latency is in milliseconds. Divide it by 1,000.": (
            lambda rate, ms, workers, target: math.ceil(rate * ms / (workers * target))
        ),
    },
    praise="Halve the latency and you halve the fleet: a quicker model is also a cheaper one.",
)

hidden_tail = BuildInput(
    rules=[
        Rule(lambda ms: len(as_amounts("times", ms)) == 100, "Give 100 latencies.", ([50, 2000],)),
        Rule(
            lambda ms: np.percentile(ms, 99) > 1000,
            "p99 is too low. It passes over the single slowest call, so make a few slow.",
            ([50] * 99 + [4000],),
        ),
        Rule(
            lambda ms: np.mean(ms) < 100,
            "The mean gives the tail away. Use fewer slow calls, or quicken the rest.",
            ([50] * 90 + [1500] * 10,),
        ),
    ],
    describe=lambda ms: (
        f"Your mean is {np.mean(ms):,.1f} ms and your p99 is {np.percentile(ms, 99):,.0f} ms."
    ),
    praise="A dashboard of means would call this service healthy.",
)

customers_won = WriteFunction(
    reference=lambda n, stayed, held, anyway: stayed - n * anyway / held,
    cases=[
        {"offered": 1000, "stayed": 53, "held_back": 200, "stayed_anyway": 2},
        {"offered": 5000, "stayed": 630, "held_back": 500, "stayed_anyway": 70},
    ],
    mistakes={
        "That is every conversion. Take away those who would have stayed anyway.": (
            lambda n, stayed, held, anyway: stayed
        ),
        "You subtracted counts from groups of different sizes. Compare their rates.": (
            lambda n, stayed, held, anyway: stayed - anyway
        ),
        "That is the uplift, as a share. Multiply by the number offered to get people.": (
            lambda n, stayed, held, anyway: stayed / n - anyway / held
        ),
        "An offer can drive people away, so let the answer be negative.": (
            lambda n, stayed, held, anyway: max(0, stayed - n * anyway / held)
        ),
    },
    praise="It is an estimate: with a small control group, give it an interval, as in chapter 7.",
)
