"""Measure the promise of `threshold_for_precision` and `threshold_for_recall`.

`python -m scripts.simulate_thresholds` prints the tables of book/promises-thresholds.md.
"""

import argparse
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from metrics_lib import OperatingPoint, threshold_for_precision, threshold_for_recall
from metrics_lib.datasets import Population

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
    rng, thresholds = np.random.default_rng(0), []
    for _ in range(samples):
        rows = population.sample(round(positives / population.prevalence), rng)
        try:
            thresholds.append(CHOOSERS[rate](*rows, target, confidence=confidence).threshold)
        except ValueError as error:
            if "best reachable" not in str(error):
                raise
    truth = population.at(thresholds)
    kept = getattr(truth, TRADED[rate]).mean() if thresholds else np.nan
    short = np.sum(getattr(truth, rate) < target) / samples
    return Outcome(short, 1 - len(thresholds) / samples, kept)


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


if __name__ == "__main__":
    main()
