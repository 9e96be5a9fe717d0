"""Measure the promise of `threshold_for_precision` and `threshold_for_recall`.

`python -m scripts.simulate_thresholds` prints the tables of book/promises-thresholds.md.
"""

import argparse
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from metrics_lib import OperatingPoint, Sweep, sweep, threshold_for_precision, threshold_for_recall
from metrics_lib.datasets import Population
from scripts.worlds import Model, TestSets

CHOOSERS: dict[str, Callable[..., OperatingPoint]] = {
    "precision": threshold_for_precision,
    "recall": threshold_for_recall,
}
TRADED = {"precision": "recall", "recall": "precision"}

# AUC, prevalence, spread, target.
CASES = {
    "precision": [
        (0.98, 0.1, 1, 0.8),
        (0.95, 0.3, 1, 0.8),
        (0.92, 0.1, 1, 0.8),
        (0.92, 0.01, 2, 0.5),
        (0.85, 0.3, 2, 0.9),
        (0.75, 0.3, 1, 0.5),
        # Precision rises to a hump and falls again. One target is just under it, one just over.
        (0.85, 0.3, 0.5, 0.61),
        (0.85, 0.3, 0.5, 0.64),
        # Precision stays close to the target over a long stretch: the hardest case for a scan.
        (0.55, 0.45, 1, 0.5),
        (0.52, 0.78, 1, 0.8),
        (0.5, 0.499, 1, 0.5),
        (0.5, 0.799, 1, 0.8),
    ],
    "recall": [
        (0.98, 0.1, 1, 0.95),
        (0.92, 0.1, 1, 0.8),
        (0.92, 0.1, 2, 0.9),
        (0.75, 0.3, 0.5, 0.5),
        (0.92, 0.3, 1, 0.99),
    ],
}
# People, how unequal their numbers of rows are, and how alike one person's rows are.
PEOPLE = [(50, 1, 0.5), (50, 0.3, 0.95), (200, 0, 0.5), (200, 1, 0.5), (1000, 1, 0.5)]


class Outcome(NamedTuple):
    """What became of the thresholds chosen on many samples."""

    short: float  # the share of all samples whose threshold misses the target on the population
    refused: float  # the share of all samples that gave no threshold
    kept: float  # the other rate's mean on the population, over the thresholds given


def simulate(
    rate: str,
    population: Population,
    target: float,
    *,
    positives: int,
    samples: int,
    confidence: float | None = 0.95,
) -> Outcome:
    """Choose a threshold on each sample, and judge it by the population's true counts."""
    rng, size = np.random.default_rng(0), round(positives / population.prevalence)
    rows = ((*population.sample(size, rng), None) for _ in range(samples))
    return _judged(rate, population, target, rows, confidence)


def simulate_units(
    rate: str, sets: TestSets, model: Model, target: float, *, samples: int
) -> tuple[Outcome, Outcome]:
    """The same for people with many rows each: with `unit=`, and without it."""
    y, score, weight = model.population(sets.prevalence)
    truth = sweep(y, score, sample_weight=weight)

    def rows(named: bool) -> Iterator[tuple]:
        rng = np.random.default_rng(0)
        for _ in range(samples):
            y, (score,), unit = sets.draw(rng, model)
            yield y, score, unit if named else None

    return _judged(rate, truth, target, rows(True)), _judged(rate, truth, target, rows(False))


def _judged(
    rate: str,
    population: Population | Sweep,
    target: float,
    samples: Iterator[tuple],
    confidence: float | None = 0.95,
) -> Outcome:
    thresholds, refused = [], 0
    for y, score, unit in samples:
        try:
            point = CHOOSERS[rate](y, score, target, confidence=confidence, unit=unit)
            thresholds.append(point.threshold)
        except ValueError as error:
            if "best reachable" not in str(error):
                raise
            refused += 1
    truth, total = population.at(thresholds), len(thresholds) + refused
    kept = getattr(truth, TRADED[rate]).mean() if thresholds else np.nan
    return Outcome(np.sum(getattr(truth, rate) < target) / total, refused / total, kept)


def _units_line(people: int, unequal: float, alike: float, samples: int) -> str:
    sets, cells = TestSets(20 * people, 0.3, people, alike, unequal), []
    for rate, target in ("recall", 0.8), ("precision", 0.7):
        named, unnamed = simulate_units(rate, sets, Model("bell", 0.95), target, samples=samples)
        cells += [f"{named.short:.1%} ({unnamed.short:.0%})", f"{named.refused:.0%}"]
    return f"| {people:,}, {unequal:g}, {alike:g} | {' | '.join(cells)} |"


def _line(rate: str, case: tuple[float, ...], positives: int, samples: int) -> str:
    auc, prevalence, spread, target = case
    population = Population(auc=auc, prevalence=prevalence, spread=spread)
    plain, careful = (
        simulate(rate, population, target, positives=positives, samples=samples, confidence=level)
        for level in (None, 0.95)
    )
    truth = population.sweep(20_000).counts
    allowed = getattr(truth, rate) >= target
    ideal = np.nanmax(getattr(truth, TRADED[rate])[allowed]) if allowed.any() else np.nan

    def kept(value: float) -> str:
        return "none" if np.isnan(value) else f"{value:.2f}"

    cells = [
        f"{auc:g}, {prevalence:g}, {spread:g}",
        f"{target:g}",
        f"{careful.short:.1%} ({plain.short:.0%})",
        f"{careful.refused:.0%} ({plain.refused:.0%})",
        f"{kept(careful.kept)} ({kept(plain.kept)})",
        kept(ideal),
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    """Print a table for each rate and each number of positives."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=2000, help="per line of the table")
    samples = parser.parse_args().samples
    for rate, cases in CASES.items():
        for positives in (100, 500):
            title = f"A {rate} target, {positives} positives"
            lines = [_line(rate, case, positives, samples) for case in tqdm(cases, desc=title)]
            other = TRADED[rate].capitalize()
            print(f"### {title}\n")
            print(f"| AUC, prevalence, spread | Target | Fell short | Refused | {other} | Ideal |")
            print("|---" * 6 + "|", *lines, "", sep="\n", flush=True)
    print("| People, unequal, alike | Recall 0.8: fell short | Refused |", end=" ")
    print("Precision 0.7: fell short | Refused |\n" + "|---" * 5 + "|")
    print(*(_units_line(*case, samples) for case in PEOPLE), sep="\n")


if __name__ == "__main__":
    main()
