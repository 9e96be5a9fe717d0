"""Measure how often the 95% intervals hold the truth, for book/promises-intervals.md.

`python -m scripts.simulate_intervals [TABLE …]` prints that page's tables.
"""

import argparse
import math
import multiprocessing
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

import metrics_lib as ml
from scripts import chapters
from scripts.worlds import SHAPES, Array, Model, TestSets, many_classes, sample_of

RESAMPLES = 500
OF_SCORES: dict[str, Callable[..., Any]] = {
    "AUC": ml.roc_auc_score,
    "AP": ml.average_precision_score,
    "Brier": ml.brier_score_loss,
    "log loss": ml.log_loss,
}
OF_FLAGS: dict[str, Callable[..., Any]] = {
    "recall": ml.recall_score,
    "precision": ml.precision_score,
    "F1": ml.f1_score,
    "MCC": ml.matthews_corrcoef,
    "accuracy": ml.accuracy_score,
}
METRICS = OF_SCORES | OF_FLAGS


def _output(name: str, scores: Array) -> Array:
    return scores >= 0.5 if name in OF_FLAGS else scores


def _truth(name: str, model: Model, prevalence: float) -> float:
    y, scores, weights = model.population(prevalence)
    return METRICS[name](y, _output(name, scores), sample_weight=weights)


def two_class(
    sets: TestSets, a: Model, b: Model, names: Iterable[str], samples: int, **options: Any
) -> Array:
    """By metric, then for A alone and for A minus B: (coverage, mean width).

    A test set on which a metric has no value has no interval, and is left out.
    """
    truths = {name: [_truth(name, model, sets.prevalence) for model in (a, b)] for name in names}
    worlds, draws = np.random.default_rng(0).spawn(2)  # every method meets the same test sets
    results = []
    for _ in range(samples):
        y, scores, unit = sets.draw(worlds, a, b)
        settings = {"n_resamples": RESAMPLES, "seed": draws, "unit": unit, **options}
        for name, (of_a, of_b) in truths.items():
            first, second = (_output(name, each) for each in scores)
            with warnings.catch_warnings(action="ignore"):
                alone = ml.bootstrap_interval(METRICS[name], y, first, **settings)
                gap = ml.bootstrap_difference(METRICS[name], y, first, second, **settings)
            results += [_scored(alone, of_a), _scored(gap, of_a - of_b)]
    return np.nanmean(np.reshape(results, (samples, len(truths), 2, 2)), axis=0)


def _scored(found: ml.Interval, truth: float) -> tuple[float, float]:
    return (
        (math.nan,) * 2 if math.isnan(found.estimate) else (truth in found, found.high - found.low)
    )


class Case(NamedTuple):
    """A metric, how to draw a test set for it, and its true value."""

    metric: Callable[..., Any]
    draw: Callable[[np.random.Generator], tuple]
    truth: float


def _errors(n: int, sigma: float | None) -> Callable[[np.random.Generator], tuple]:
    """A target with variance 25, and errors that are lognormal, or else standard normal."""

    def draw(rng: np.random.Generator) -> tuple:
        y, noise = rng.normal(0, 5, n), rng.standard_normal(n)
        return y, y + (np.exp(sigma * noise) if sigma else noise)

    return draw


def _forecasts(power: int) -> Callable[[np.random.Generator], tuple]:
    """1,000 forecasts p, of events whose chance is p ** power."""
    return lambda rng: (rng.random(1000) < (p := rng.random(1000)) ** power, p)


def _sampled(metric: Callable[..., Any], population: tuple, n: int, own: bool = False) -> Case:
    truth = metric(*population[:2], sample_weight=population[2])
    return Case((lambda y, p: metric(y, p)) if own else metric, sample_of(population, n), truth)


def cases() -> dict[str, Case]:
    mse, ece = ml.mean_squared_error, ml.expected_calibration_error
    macro, fading = partial(ml.f1_score, average="macro"), 0.6 ** np.arange(10)
    y, score, weight = Model("hard", 0.985).population(0.1)
    return {
        "AUC 0.99, 10 positives": _sampled(
            ml.roc_auc_score, Model("bell", 0.99).population(0.01), 1000
        ),
        "AUC 0.99, 100 positives, 2% of them like negatives": _sampled(
            ml.roc_auc_score, Model("hard", 0.99).population(0.1), 1000
        ),
        "recall 0.97, 50 positives": _sampled(ml.recall_score, (y, score > 0.5, weight), 500),
        "MSE, 30 normal errors": Case(mse, _errors(30, None), 1),
        "MSE, 200 lognormal errors (σ = 1)": Case(mse, _errors(200, 1), math.exp(2)),
        "MSE, 50 of them": Case(mse, _errors(50, 1), math.exp(2)),
        "MSE, 200 with σ = 2": Case(mse, _errors(200, 2), math.exp(8)),
        "MAE, 200 with σ = 1": Case(ml.mean_absolute_error, _errors(200, 1), math.exp(0.5)),
        "R², 200 with σ = 1": Case(ml.r2_score, _errors(200, 1), 1 - math.exp(2) / 25),
        "ECE, calibrated": Case(ece, _forecasts(1), 0),
        "ECE, not calibrated": Case(ece, _forecasts(2), 1 / 6),
        "macro F1, 10 classes, the rarest with 4 rows": _sampled(
            macro, many_classes(fading, 0.6), 1000
        ),
        "macro F1, 50 classes of 5 rows": _sampled(macro, many_classes(np.ones(50), 0.6), 250),
        "balanced accuracy, 20 of 21 classes with 2 rows": _sampled(
            ml.balanced_accuracy_score, many_classes([250, *[1] * 20], 0.5), 540
        ),
        "your own MSE, 200 with σ = 1": Case(
            lambda y, p: np.mean((y - p) ** 2), _errors(200, 1), math.exp(2)
        ),
        "your own median error, the same": Case(
            lambda y, p: np.median(abs(y - p)), _errors(200, 1), 1
        ),
        "your own AUC 0.99, 10 positives": _sampled(
            ml.roc_auc_score, Model("bell", 0.99).population(0.01), 1000, own=True
        ),
        "your own ECE, calibrated": Case(lambda y, p: ece(y, p), _forecasts(1), 0),
    }


def one_case(name: str, samples: int, resamples: int = RESAMPLES) -> Array:
    """Coverage by the default, by percentiles and by SciPy's BCa; the share with an unknown end."""
    (metric, draw, truth), results = cases()[name], []
    worlds, rng = np.random.default_rng(0).spawn(2)
    for _ in range(samples):
        rows = draw(worlds)
        options: dict[str, Any] = {"n_resamples": resamples}
        with warnings.catch_warnings(action="ignore"):
            ours = ml.bootstrap_interval(metric, *rows, seed=rng, **options)
            options |= {"paired": True, "vectorized": False, "rng": rng}
            bca = stats.bootstrap(rows, metric, **options)
        low, high = np.nanpercentile(bca.bootstrap_distribution, [2.5, 97.5])
        held = [
            truth in ours,
            low <= truth <= high,
            truth in ml.Interval(0, *bca.confidence_interval),
        ]
        results.append([*held, math.isinf(ours.high - ours.low)])
    return np.mean(results, axis=0)


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _head(*cells: str) -> str:
    return _row(*cells) + "\n|---" + "|--:" * (len(cells) - 1) + "|"


def _worst(pool: ProcessPoolExecutor, worlds: list[tuple], samples: int) -> Array:
    """By metric, for A alone and for A minus B: the lowest coverage in any of the worlds."""
    runs = [pool.submit(two_class, sets, a, b, list(METRICS), samples) for sets, a, b in worlds]
    return np.min([run.result()[..., 0] for run in runs], axis=0)


def rows_table(pool: ProcessPoolExecutor, samples: int) -> Iterator[str]:
    yield _head("Positives", *METRICS)
    for positives, rows in (10, 2000), (20, 2000), (100, 2000), (1000, 4000):
        worlds = [
            (
                TestSets(rows, positives / rows),
                Model(shape, auc),
                Model("bell", 1 - 1.2 * (1 - auc)),
            )
            for shape, auc in product(SHAPES, (0.6, 0.92, 0.995))
        ]
        alone, gap = _worst(pool, worlds, samples).T
        yield _row(f"{positives:,}", *(f"{100 * each:.1f}" for each in alone))
        yield _row(f"{positives:,}, A − B", *(f"{100 * each:.1f}" for each in gap))


def units_table(pool: ProcessPoolExecutor, samples: int) -> Iterator[str]:
    yield _head("People, unequal, alike", *METRICS, "a winner")
    models = [Model("bell", 0.6), Model("bell", 0.92), Model("wide", 0.92), Model("hard", 0.99)]
    for people, unequal, alike in (50, 1, 0.5), (50, 0.3, 0.95), (200, 0, 0.5), (500, 1, 0.5):
        sets = TestSets(20 * people, 0.2, people, alike, unequal)
        alone, gap = _worst(pool, [(sets, model, model) for model in models], samples).T
        shares = (f"{100 * each:.1f}" for each in [*alone, 1 - gap.min()])
        yield _row(f"{people}, {unequal:g}, {alike:g}", *shares)


def widths_table(pool: ProcessPoolExecutor, samples: int) -> Iterator[str]:
    yield _head("Rows, true AUC", "AUC", "AP", "AUC, A − B", "AP, A − B")
    for rows, auc in product((2000, 10_000), (0.6, 0.75, 0.92)):
        job = partial(
            two_class, TestSets(rows, 100 / rows), names=["AUC", "AP"], samples=samples // 25
        )
        runs = [
            [
                pool.submit(job, Model(shape, auc), Model(shape, auc), method=m)
                for m in ("padded", "percentile")
            ]
            for shape in SHAPES
        ]
        ratios = np.array([ours.result()[..., 1] / plain.result()[..., 1] for ours, plain in runs])
        spans = zip(ratios.min(axis=0).T.ravel(), ratios.max(axis=0).T.ravel())
        yield _row(f"{rows:,}, {auc}", *(f"{low:.2f}–{high:.2f}" for low, high in spans))


def cases_table(pool: ProcessPoolExecutor, samples: int) -> Iterator[str]:
    yield _head("Case", "Default", "Percentile", "BCa", "An end unknown")
    for name, shares in zip(cases(), pool.map(partial(one_case, samples=samples // 2), cases())):
        yield _row(name, *(f"{share:.0%}" for share in shares))


def main() -> None:
    tables = {
        "cases": cases_table,
        "rows": rows_table,
        "units": units_table,
        "widths": widths_table,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(tables), help=", ".join(tables))
    parser.add_argument("--samples", type=int, default=1000, help="test sets from each population")
    options = parser.parse_args()
    os.environ.update(chapters.ONE_THREAD)
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for name in options.tables:
            print(f"\n{name}\n")
            for line in tables[name](pool, options.samples):
                print(line, flush=True)


if __name__ == "__main__":
    main()
