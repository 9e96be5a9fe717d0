"""What the benchmark times: each calculation, on which input, against whom."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import fairlearn.metrics
import numpy as np
import polars as pl
import ranx
import rapidstats
import scors
from scipy import stats
from sklearn import calibration
from sklearn import metrics as sk

import metrics_lib as ml

from . import workloads as w

SIZES = (100, 10**4, 10**6, 10**7)

# Given the rows, a contender does its untimed set-up and returns the call to time.
Contender = Callable[..., Callable[[], Any]]


@dataclass(frozen=True)
class Job:
    name: str
    workload: Callable[[int], w.Rows]
    ours: Contender
    sklearn: Contender | None = None
    peers: dict[str, Contender] = field(default_factory=dict)
    sizes: tuple[int, ...] = SIZES


def call(function: Callable[..., Any], third: str = "", **options: Any) -> Contender:
    """Pass the rows in order or, if `third` names a keyword, the third column by that name."""
    if third:
        return lambda a, b, c: partial(function, a, b, **{third: c}, **options)
    return lambda *rows: partial(function, *rows, **options)


def shared(
    name: str,
    workload: Callable[[int], w.Rows],
    peers: dict[str, Contender] | None = None,
    sizes: tuple[int, ...] = SIZES,
    **options: Any,
) -> Job:
    """A function that has scikit-learn's name, called the same way in both."""
    third = "sample_weight" if "weighted" in workload.__name__ else ""
    ours, theirs = (call(getattr(library, name), third, **options) for library in (ml, sk))
    title = name + (f", {options['average']}" if "average" in options else "")
    return Job(title, workload, ours, theirs, peers or {}, sizes)


def polars_counts(*columns: Any) -> Callable[[], Any]:
    frame = pl.DataFrame(list(columns), orient="col")
    return lambda: frame.group_by(frame.columns).len()


def with_scors(function: Callable[..., Any]) -> Contender:
    def prepare(y: Any, score: Any, weights: Any = None) -> Callable[[], Any]:
        return partial(function, np.asarray(y, np.uint8), np.asarray(score), weights=weights)

    return prepare


def with_ranx(metric: str) -> Contender:
    def prepare(grades: Any, scores: Any) -> Callable[[], Any]:
        truth = {
            f"{q}": {f"{d}": int(g) for d, g in enumerate(row) if g} for q, row in enumerate(grades)
        }
        run = {
            f"{q}": {f"{d}": s for d, s in enumerate(row.tolist())} for q, row in enumerate(scores)
        }
        evaluate = partial(ranx.evaluate, ranx.Qrels(truth), ranx.Run(run), metric)
        evaluate()  # compiles it
        return evaluate

    return prepare


def rapid_bootstrap(name: str) -> Contender:
    """2,000 resamples as 20 calls of 100. In one call it is far slower for AP, and can crash."""
    resample = getattr(rapidstats.Bootstrap(100, seed=0), name)
    return lambda *rows: lambda: [resample(*rows) for _ in range(20)]


def two_aucs(y: Any, *models: Any) -> Callable[[], Any]:
    return lambda: [sk.roc_auc_score(y, scores) for scores in models]


def fairlearn_gap(name: str) -> dict[str, Contender]:
    theirs = getattr(fairlearn.metrics, name, None)
    return {"fairlearn": call(theirs, "sensitive_features")} if theirs else {}


def scipy_mean(y: Any, _: Any) -> Callable[[], Any]:
    return partial(stats.bootstrap, (y,), np.mean, n_resamples=2000, batch=50, method="percentile")


def scipy_wilson(y: Any, _: Any) -> Callable[[], Any]:
    hits = int(y.sum())
    return lambda: stats.binomtest(hits, len(y)).proportion_ci(method="wilson")


RAPID = rapidstats.metrics
COUNTERS = {"polars": polars_counts}
BINARY_COUNTERS = COUNTERS | {"rapidstats": call(RAPID.confusion_matrix)}
UP_TO_A_MILLION = SIZES[:3]
RATES = ("precision_score", "recall_score", "f1_score")
AREAS = {"roc_auc_score": "roc_auc", "average_precision_score": "average_precision"}
RANKING = {
    "mean_average_precision": (None, "map"),
    "mean_reciprocal_rank": (None, "mrr"),
    "precision_at_k": (10, "precision@10"),
    "recall_at_k": (10, "recall@10"),
    "hit_rate": (10, "hit_rate@10"),
}
GAPS = ("demographic_parity", "equal_opportunity", "equalized_odds", "predictive_parity")
THRESHOLDS: dict[str, dict[str, Any]] = {
    "threshold_for_precision": {"target": 0.6},
    "threshold_for_recall": {"target": 0.6},
    "threshold_for_fbeta": {"beta": 2},
    "threshold_for_cost": {"fp": 1, "fn": 5},
    "threshold_for_capacity": {"n_flagged": 20},
}

JOBS = [
    *(shared(name, w.binary, BINARY_COUNTERS) for name in RATES),
    *(shared(name, w.ten_classes, COUNTERS, average="macro") for name in RATES),
    shared("f1_score", w.thousand_classes, COUNTERS, average="macro"),
    shared("f1_score", w.binary_strings, sizes=UP_TO_A_MILLION, pos_label="fraud"),
    shared("f1_score", w.ten_strings, sizes=UP_TO_A_MILLION, average="macro"),
    shared("f1_score", w.pandas_strings, sizes=UP_TO_A_MILLION, average="macro"),
    shared("f1_score", w.weighted_binary),
    shared("f1_score", w.ten_labels, sizes=UP_TO_A_MILLION, average="samples"),
    shared("fbeta_score", w.binary, beta=2),
    shared("jaccard_score", w.ten_labels, sizes=UP_TO_A_MILLION, average="macro"),
    shared("hamming_loss", w.ten_labels, sizes=UP_TO_A_MILLION),
    Job(
        "binary_counts",
        w.binary,
        call(ml.binary_counts),
        call(sk.confusion_matrix),
        BINARY_COUNTERS,
    ),
    shared("confusion_matrix", w.ten_classes, COUNTERS),
    shared("accuracy_score", w.ten_classes),
    shared("balanced_accuracy_score", w.ten_classes),
    shared("matthews_corrcoef", w.ten_classes),
    shared("cohen_kappa_score", w.ten_classes),
    shared("classification_report", w.ten_classes, sizes=UP_TO_A_MILLION),
    *(
        shared(name, workload, {"scors": with_scors(getattr(scors, theirs))})
        for name, theirs in AREAS.items()
        for workload in (w.rare, w.balanced, w.tied, w.weighted, w.pandas_columns)
    ),
    shared("roc_auc_score", w.class_probabilities, sizes=UP_TO_A_MILLION, multi_class="ovr"),
    *(
        shared(name, workload, drop_intermediate=False)
        for name in ("roc_curve", "precision_recall_curve")
        for workload in (w.rare, w.balanced, w.weighted)
    ),
    # scikit-learn has none of the next seven, so it is timed on the curve they would start from.
    *(
        Job(name, w.balanced, call(getattr(ml, name), **options), call(sk.precision_recall_curve))
        for name, options in {"sweep": {}, "interpolated_pr_auc": {}, **THRESHOLDS}.items()
    ),
    Job(
        "net_benefit",
        w.balanced,
        call(ml.net_benefit, thresholds=np.linspace(0, 0.98, 50)),
        call(sk.precision_recall_curve),
    ),
    shared("log_loss", w.balanced),
    shared("log_loss", w.class_probabilities),
    shared("brier_score_loss", w.balanced, {"rapidstats": call(RAPID.brier_loss)}),
    *(
        Job(
            name,
            w.balanced,
            call(getattr(ml, name)),
            call(calibration.calibration_curve, n_bins=10),
        )
        for name in ("reliability_curve", "expected_calibration_error")
    ),
    *(
        Job(
            f"bootstrap_interval of {name}",
            workload,
            call(partial(ml.bootstrap_interval, getattr(ml, name)), seed=0),
            peers={"rapidstats": rapid_bootstrap(theirs)},
            sizes=(100, 10**4, 10**5),
        )
        for name, theirs in AREAS.items()
        for workload in (w.rare, w.balanced)
    ),
    Job(
        "bootstrap_difference of roc_auc_score",
        w.two_models,
        call(partial(ml.bootstrap_difference, ml.roc_auc_score), seed=0),
        sizes=(100, 10**4, 10**5),
    ),
    Job(
        "bootstrap_interval of roc_auc_score, by unit",
        w.people,
        call(partial(ml.bootstrap_interval, ml.roc_auc_score), "unit", seed=0),
        sizes=(100, 10**4, 10**5),
    ),
    Job(
        "mean_interval",
        w.numbers,
        lambda y, _: partial(ml.mean_interval, y, seed=0),
        peers={"SciPy": scipy_mean},
        sizes=(100, 10**4, 10**5),
    ),
    Job("delong_interval", w.balanced, call(ml.delong_interval), call(sk.roc_auc_score)),
    Job("delong_test", w.two_models, call(ml.delong_test), two_aucs),
    shared("mean_absolute_error", w.numbers),
    shared("mean_squared_error", w.numbers, {"rapidstats": call(RAPID.mean_squared_error)}),
    shared(
        "root_mean_squared_error", w.numbers, {"rapidstats": call(RAPID.root_mean_squared_error)}
    ),
    shared("mean_absolute_percentage_error", w.numbers),
    shared("r2_score", w.numbers, {"rapidstats": call(RAPID.r2)}),
    Job(
        "adjusted_r2", w.numbers, lambda y, _: partial(ml.adjusted_r2, 0.8, len(y), 5), sizes=(100,)
    ),
    shared("dcg_score", w.queries, sizes=UP_TO_A_MILLION, k=10),
    shared("ndcg_score", w.queries, {"ranx": with_ranx("ndcg@10")}, UP_TO_A_MILLION, k=10),
    *(
        Job(
            name,
            w.queries,
            call(getattr(ml, name), k=k),
            None,
            {"ranx": with_ranx(theirs)},
            UP_TO_A_MILLION,
        )
        for name, (k, theirs) in RANKING.items()
    ),
    shared("silhouette_score", w.points, sizes=SIZES[:2]),
    shared("silhouette_samples", w.points, sizes=SIZES[:2]),
    shared("davies_bouldin_score", w.points),
    shared("calinski_harabasz_score", w.points),
    *(
        Job(
            name,
            w.groups,
            call(getattr(ml, name), "sensitive_features"),
            None,
            fairlearn_gap(name),
            (100, 10**4, 10**5),
        )
        for name in (f"{gap}_difference" for gap in GAPS)
    ),
    Job(
        "group_counts",
        w.groups,
        call(ml.group_counts, "sensitive_features"),
        peers={"polars": polars_counts},
    ),
    Job(
        "wilson_interval",
        w.binary,
        lambda y, _: partial(ml.wilson_interval, int(y.sum()), len(y)),
        peers={"SciPy": scipy_wilson},
        sizes=(100,),
    ),
]
