"""Measure how often the 95% intervals hold the truth, for book/promises-intervals.md.

Run it as `python -m scripts.simulate_intervals`.
"""

import argparse
import warnings

import numpy as np
from tqdm import tqdm

from metrics_lib import average_precision_score, f1_score, roc_auc_score
from metrics_lib.datasets import Population
from metrics_lib.uncertainty.bootstrap import bootstrap_interval
from metrics_lib.uncertainty.delong import delong_interval
from metrics_lib.uncertainty.intervals import Interval, IntervalWarning

PREVALENCE = 0.01
METHODS = ("AUC, bootstrap", "AUC, DeLong", "AP, bootstrap", "F1, bootstrap")
# (expected positives, true AUC)
PROMISED = [(100, 0.75), (100, 0.85), (100, 0.92)]
BEYOND = [(100, 0.95), (100, 0.98), (100, 0.99), (40, 0.85), (20, 0.85), (10, 0.85)]


def coverage(
    positives: int, auc: float, n_samples: int, n_resamples: int = 2000, progress: bool = False
) -> dict[str, tuple[float, float]]:
    """For each method, the share of test sets where it held the truth, and where it cautioned."""
    world = Population(auc=auc, prevalence=PREVALENCE)
    swept = world.sweep()
    best = np.nanargmax(swept.counts.f1)  # fixed before any test set is seen
    truths = auc, auc, world.average_precision, swept.counts.f1[best]
    rng = np.random.default_rng([positives, round(1000 * auc)])

    def intervals() -> list[Interval]:
        y, score = world.sample(round(positives / PREVALENCE), rng)
        flagged = score >= swept.thresholds[best]
        return [
            bootstrap_interval(roc_auc_score, y, score, n_resamples=n_resamples, seed=rng),
            delong_interval(y, score),
            bootstrap_interval(
                average_precision_score, y, score, n_resamples=n_resamples, seed=rng
            ),
            bootstrap_interval(f1_score, y, flagged, n_resamples=n_resamples, seed=rng),
        ]

    name = f"{positives} positives, AUC {auc}"
    with warnings.catch_warnings(action="ignore", category=IntervalWarning):
        outcomes = [
            [(truth in each, bool(each.caution)) for truth, each in zip(truths, intervals())]
            for _ in tqdm(range(n_samples), name, leave=False, disable=not progress)
        ]
    return dict(zip(METHODS, map(tuple, np.mean(outcomes, axis=0))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=2000, help="test sets for a promised line")
    n_samples = parser.parse_args().samples
    print(f"| positives | true AUC | {' | '.join(METHODS)} |\n{'|---' * (2 + len(METHODS))}|")
    for positives, auc in PROMISED + BEYOND:
        repeats = n_samples if (positives, auc) in PROMISED else n_samples // 2
        shares = coverage(positives, auc, repeats, progress=True).values()
        cells = (f"{held:.1%} ({cautioned:.0%})" for held, cautioned in shares)
        print(f"| {positives} | {auc} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
