"""The bootstrap, against its definition and exact intervals. Its coverage has its own file."""

import itertools
import math
import warnings
from dataclasses import dataclass
from functools import partial, update_wrapper

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

import metrics_lib as ml
from metrics_lib import IntervalWarning
from metrics_lib._checks.inputs import Resamples
from metrics_lib.datasets import Population
from metrics_lib.uncertainty import classes, functions, losses

quietly = pytest.mark.filterwarnings("ignore::metrics_lib.IntervalWarning")

Y, A = Population(auc=0.8, prevalence=0.3).sample(300, 0)
B = (A + np.random.default_rng(1).normal(0, 0.15, 300)).round(1)
WORDS = np.where(Y, "fraud", "legit")
F2 = partial(ml.fbeta_score, beta=2)
RATES = [F2 if metric is ml.fbeta_score else metric for metric in classes.RATES]
AVERAGED = [
    *(partial(ml.f1_score, average=average) for average in ("micro", "macro", "weighted")),
    partial(ml.precision_score, average="macro", labels=[2, 0, 7], zero_division=0),
    *RATES[-3:],
]


def ends(interval):
    return [interval.estimate, interval.low, interval.high]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.bootstrap_interval(0.7, Y, A), "Pass a function"),
        (lambda: ml.bootstrap_interval(ml.roc_auc_score, Y, A, n_resamples=0), "n_resamples"),
        (lambda: ml.bootstrap_interval(ml.confusion_matrix, Y, Y), "one number"),
        (lambda: ml.bootstrap_interval(ml.f1_score, Y, A), "looks like a score"),
        (lambda: ml.bootstrap_interval(ml.roc_auc_score, WORDS, A), "pos_label"),
        (lambda: ml.bootstrap_difference(ml.roc_auc_score, Y, A, B[1:]), "score_b has 299"),
        (lambda: ml.bootstrap_interval(ml.roc_auc_score, Y, A, method="bca"), "method='bca'"),
        (lambda: ml.bootstrap_interval(ml.roc_auc_score, Y, A, unit=Y[1:]), "unit has 299"),
        (lambda: ml.bootstrap_interval(ml.f1_score, Y, Y, unit=[None, *Y[1:]]), "unit has 1 miss"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("metric", [*classes.AREAS, *RATES, *AVERAGED[:4]])
@pytest.mark.parametrize("one_class", [False, True])
def test_a_batch_of_weights_gives_what_each_gives_alone(metric, one_class):
    y, model = (Y, B) if metric in classes.AREAS else (Y, B > 0.5)
    if metric in AVERAGED:
        y, model = Y + (A > 0.8), np.digitize(B, [0.4, 0.7])
    y, weights = y**0 if one_class else y, np.random.default_rng(0).exponential(size=(300, 5))
    with warnings.catch_warnings(action="ignore"):
        alone = [metric(y, model, sample_weight=each) for each in weights.T]
        batch = metric(y, model, sample_weight=weights.view(Resamples))
    assert batch == pytest.approx(alone, nan_ok=True)


@quietly
@pytest.mark.parametrize("metric", [ml.roc_auc_score, ml.f1_score, ml.balanced_accuracy_score])
def test_percentiles_are_those_of_every_possible_resample(metric):
    y, a = np.array([[1, 1, 0, 0, 1], [4, 2, 2, 3, 1]])
    a = a if metric in classes.AREAS else a > 1
    resamples = [list(rows) for rows in itertools.combinations_with_replacement(range(5), 5)]
    chances = stats.multinomial(5, [0.2] * 5).pmf([np.bincount(r, minlength=5) for r in resamples])
    with warnings.catch_warnings(action="ignore"):
        exact = np.array([metric(y[r], a[r]) for r in resamples])
    got = ml.bootstrap_interval(metric, y, a, confidence=0.6, seed=0, method="percentile")
    assert got.n_undefined / 2000 == pytest.approx(chances @ np.isnan(exact), abs=0.02)
    chances /= chances @ ~np.isnan(exact)
    for end, share in (got.low, 0.2), (got.high, 0.8):
        assert (
            chances @ (exact < end - 1e-9) - 0.03 <= share <= chances @ (exact < end + 1e-9) + 0.03
        )


@pytest.mark.parametrize(("hits", "n"), [(50, 50), (0, 10), (8, 10), (970, 1000)])
@pytest.mark.parametrize("copies", [1, 7])
def test_a_share_gets_the_exact_binomial_interval_and_copies_add_nothing(hits, n, copies):
    exact = [hits / n, *stats.binomtest(hits, n).proportion_ci(0.9)]
    right, ones = np.repeat(np.arange(n) < hits, copies), np.ones(n * copies)
    unit = np.arange(n).repeat(copies) if copies > 1 else None
    options = {"unit": unit, "confidence": 0.9, "n_resamples": 40_000, "seed": 0}
    for found in (
        ml.bootstrap_interval(ml.recall_score, ones, right, **options),
        ml.bootstrap_interval(ml.precision_score, right, ones, **options),
        ml.bootstrap_interval(ml.accuracy_score, ones, right, **options),
        ml.mean_interval(right, **options),
    ):
        assert ends(found) == pytest.approx(exact, abs=0.04 * (exact[2] - exact[1]))
        assert not found.caution


@pytest.mark.parametrize("metric", classes.AREAS[:2])
@pytest.mark.parametrize("auc", [0.7, 0.9995])
def test_lumping_many_rows_leaves_the_interval_as_it_was(metric, auc, monkeypatch):
    y, a = Population(auc=auc, prevalence=0.4).sample(3000, 0)
    b = a * np.random.default_rng(0).uniform(0.8, 1, 3000)

    def both():
        return ml.bootstrap_interval(metric, y, a, seed=0), ml.bootstrap_difference(
            metric, y, a, b, seed=0
        )

    lumped = both()
    for name, value in (
        ("classes.LEVELS", 2000),
        ("classes.TOP", 4002),
        ("draws.MOST_WEIGHTS", 3000),
    ):
        monkeypatch.setattr(f"metrics_lib.uncertainty.{name}", value)
    for rough, exact in zip(lumped, both()):
        assert rough != exact
        assert ends(rough) == pytest.approx(ends(exact), abs=0.09 * (exact.high - exact.low))


def rows_for(metric, n, rng):
    """A truth and two models' output, of the kind that the metric takes."""
    if metric.__module__.endswith("ranking"):
        grades = np.column_stack([np.ones(n), rng.integers(2, size=(n, 4))])
        return grades, *rng.random((2, n, 5))
    y, a = Population(auc=0.8).sample(n, rng)
    b = a ** rng.uniform(0.5, 2, n)
    if metric.__module__.endswith("regression"):
        return y + 1.0, a + 1, b + 1
    return (y, a > 0.5, b > 0.5) if metric.__module__.endswith("agreement") else (y, a, b)


@pytest.mark.parametrize("metric", losses.TERMS, ids=lambda metric: metric.__name__)
def test_a_mean_is_the_mean_of_its_terms_and_a_little_wider_than_the_textbook(metric):
    y, a, b = rows_for(metric, 400, np.random.default_rng(0))
    metric = partial(metric, k=2) if a.ndim == 2 else partial(metric)
    terms, (least, most) = losses.TERMS[metric.func](y, a, **metric.keywords)
    power = 2 if metric.func is ml.root_mean_squared_error else 1
    assert terms.mean() == pytest.approx(metric(y, a) ** power)
    assert least <= terms.min() <= terms.max() <= most
    for run in (
        partial(ml.bootstrap_interval, metric, y, a),
        partial(ml.bootstrap_difference, metric, y, a, b),
    ):
        ours, plain = run(seed=0), run(seed=0, n_resamples=300, method="percentile")
        assert ours.estimate == plain.estimate and ours.estimate in ours
        assert ends(ours) == pytest.approx(ends(plain), abs=0.8 * (plain.high - plain.low))


@quietly
@pytest.mark.parametrize(
    "metric", [*classes.AREAS, ml.f1_score, ml.log_loss, ml.expected_calibration_error, np.dot]
)
def test_partial_does_not_change_the_method(metric):
    model = A > 0.5 if metric is ml.f1_score else A
    run = partial(ml.bootstrap_interval, y_true=Y, y_score=model, n_resamples=100, seed=0)
    assert run(metric) == run(partial(metric)) == run(update_wrapper(partial(metric), metric))
    if metric is not np.dot:
        assert run(metric) == run(
            partial(metric, pos_label="fraud"), y_true=WORDS, y_score=named(model)
        )


def named(model):
    return np.where(model, "fraud", "legit") if model.dtype == bool else model


def test_a_sum_is_its_mean_times_the_rows():
    run = partial(ml.bootstrap_interval, y_true=Y, y_score=A > 0.5, seed=0)
    total = run(partial(ml.accuracy_score, normalize=False))
    assert ends(total) == pytest.approx(300 * np.array(ends(run(ml.accuracy_score))))


@pytest.mark.parametrize("metric", [*classes.AREAS, *RATES, ml.accuracy_score, ml.brier_score_loss])
def test_a_perfect_sample_and_a_tie_still_leave_doubt(metric):
    with warnings.catch_warnings(action="error"):
        perfect = ml.bootstrap_interval(metric, Y, Y, seed=0)
        tie = ml.bootstrap_difference(metric, Y, Y, Y, seed=0)
    assert 0 <= perfect.low < perfect.high <= 1 and perfect.estimate in perfect
    assert -0.15 < tie.low < 0 == tie.estimate < tie.high < 0.15


@pytest.mark.parametrize(
    "names",
    [
        lambda ids: np.array([f"person {i:03}" for i in ids], dtype=np.dtypes.StringDType()),
        lambda ids: ids / 4,
        lambda ids: np.datetime64("2024-01-01", "ns") + ids.astype("m8[D]"),
        lambda ids: pd.Series(pd.period_range("2024", periods=60, freq="W")[ids]),
    ],
)
def test_anything_can_name_a_unit(names):
    ids = np.arange(300) % 60
    run = partial(ml.bootstrap_interval, ml.roc_auc_score, Y, A, n_resamples=100, seed=0)
    assert run(unit=names(ids)) == run(unit=ids) != run()


@pytest.mark.parametrize("method", ["padded", "percentile"])
def test_your_own_function_is_resampled_by_unit(method):
    run = partial(ml.bootstrap_interval, lambda y, p: np.mean(abs(y - p)), seed=0, method=method)
    alone, copies = run(A, B), run(A.repeat(5), B.repeat(5), unit=np.arange(300).repeat(5))
    assert ends(copies) == pytest.approx(ends(alone))


def test_your_own_share_stays_between_0_and_1_and_allows_for_a_miss():
    found = ml.bootstrap_interval(lambda y, flag: flag[y == 1].mean(), Y, Y, seed=0)
    exact = stats.binomtest(Y.sum(), Y.sum()).proportion_ci()
    assert ends(found) == pytest.approx([1, *exact], abs=0.006)


def test_a_perfect_sample_of_any_form_leaves_doubt():
    many, table = np.arange(100) % 25, np.eye(4)[np.arange(40) % 4]
    for metric, y in (sk.accuracy_score, many), (partial(ml.f1_score, average="macro"), table):
        assert 0.7 < ml.bootstrap_interval(metric, y, y, n_resamples=100, seed=0).low < 0.98


def test_classes_of_one_row_still_count_as_noise():
    y = np.append(np.zeros(500, int), np.arange(1, 21))
    found = ml.bootstrap_interval(
        ml.balanced_accuracy_score, y, y * (y <= 10), n_resamples=200, seed=0
    )
    assert found.low < 0.35 and found.high > 0.7


def test_one_confident_right_answer_does_not_decide_log_loss():
    y = np.arange(1000) % 2
    found = [
        ml.bootstrap_interval(ml.log_loss, y, np.append(first, 0.2 + 0.6 * y[1:]), seed=0)
        for first in (1e-30, 1e-300, 0)
    ]
    assert found[0] == found[1] == found[2] and found[0].high < 0.26


def test_ece_has_only_the_certain_lower_end():
    y, p = Population(auc=0.8).calibrated_sample(1000, 0)
    options = {"n_resamples": 200, "seed": 0}
    with pytest.warns(IntervalWarning, match="counts luck as error"):
        good, bad = (
            ml.bootstrap_interval(ml.expected_calibration_error, y, q, **options) for q in (p, p**2)
        )
        gap = ml.bootstrap_difference(ml.expected_calibration_error, y, p, p**2, **options)
    assert good.low == bad.low == 0 < good.estimate < good.high < bad.estimate < bad.high
    assert [gap.low, gap.high] == pytest.approx([-bad.high, good.high], abs=0.01)


def test_any_metric_matches_scipys_percentile_bootstrap():
    @dataclass
    class Error:
        power: int

        def __call__(self, y, guess):
            return np.mean(abs(y - guess) ** self.power)

    error = Error(power=1)
    ours = ml.bootstrap_interval(
        error, list(A), list(B), confidence=0.8, seed=0, method="percentile"
    )
    options = {"paired": True, "method": "percentile", "confidence_level": 0.8, "rng": 1}
    theirs = stats.bootstrap((A, B), error, n_resamples=2000, **options).confidence_interval
    assert not ours.caution
    assert ends(ours) == pytest.approx([error(A, B), *theirs], abs=0.05 * (ours.high - ours.low))


@quietly
def test_tables_of_scores_and_ragged_queries_are_resampled_by_row():
    rng = np.random.default_rng(0)
    classes, scores = rng.integers(3, size=90), rng.random((90, 3))
    grades = [[1, *rng.integers(2, size=n)] for n in rng.integers(1, 6, 40)]
    ranks = [rng.random(len(query)).tolist() for query in grades]
    for metric, *rows in (ml.roc_auc_score, classes, scores), (ml.ndcg_score, grades, ranks):
        interval = ml.bootstrap_interval(metric, *rows, n_resamples=60, seed=0)
        assert interval.low < interval.estimate == metric(*rows) < interval.high


@quietly
@pytest.mark.parametrize(
    "metric",
    [
        *(ml.roc_auc_score, ml.f1_score, ml.accuracy_score, ml.cohen_kappa_score),
        *(sk.roc_auc_score, sk.recall_score, lambda y, guess: np.mean(y & guess)),
    ],
)
def test_pos_label_gives_what_zeros_and_ones_give(metric):
    plain = named = A
    if "auc" not in metric.__name__:
        plain, named = A > 0.5, np.where(A > 0.5, "fraud", "legit")
    run = partial(ml.bootstrap_interval, metric, n_resamples=40, seed=0)
    assert run(WORDS, named, pos_label="fraud") == run(Y, plain)


def test_the_seed_decides_and_inputs_are_left_alone():
    y, a, b = Y.copy(), A.copy(), B.copy()
    run = partial(ml.bootstrap_difference, ml.roc_auc_score, y, a, b, n_resamples=200)
    assert run(seed=1) == run(seed=1) != run(seed=2)
    ml.delong_test(y, a, b)
    assert np.array_equal([y, a, b], [Y, A, B])


def _raises_without_positives(y, guess):
    return int(sum(y & guess)) / int(sum(y))


@pytest.mark.parametrize(
    "metric",
    [
        *(ml.recall_score, partial(ml.recall_score), ml.average_precision_score),
        *(sk.recall_score, sk.average_precision_score, _raises_without_positives),
    ],
)
def test_undefined_resamples_are_counted_and_never_zero(metric):
    y = np.arange(40) == 0
    with pytest.warns(IntervalWarning, match="undefined in") as caught:
        interval = ml.bootstrap_interval(metric, y, y, n_resamples=150, seed=0, method="percentile")
    assert interval.low == 1 and f"{interval.n_undefined} of 150" in interval.caution
    assert interval.n_undefined / 150 == pytest.approx((39 / 40) ** 40, abs=0.12)
    assert [warning.filename for warning in caught] == [__file__]


def test_an_undefined_estimate_has_no_interval_and_an_infinite_end_is_kept():
    with pytest.warns(ml.UndefinedMetricWarning, match="one class"):
        assert np.isnan(ends(ml.bootstrap_interval(ml.roc_auc_score, 0 * Y, A))).all()
    sure_and_wrong = np.append(1 - Y[0], A[1:])
    run = partial(ml.bootstrap_interval, ml.log_loss, Y, sure_and_wrong, n_resamples=50, seed=0)
    assert run(method="percentile").low < run(method="percentile").high == run().low == math.inf


def test_draws_that_show_nothing_say_so():
    with pytest.warns(IntervalWarning, match="all agree"):
        assert ends(ml.bootstrap_difference(ml.mean_squared_error, Y, A, A, seed=0)) == [0, 0, 0]
    with pytest.warns(IntervalWarning, match="too few resamples"):
        ml.bootstrap_interval(ml.roc_auc_score, Y, A, n_resamples=10)
    with pytest.warns(IntervalWarning, match="There is no interval"):
        assert ends(ml.bootstrap_interval(ml.accuracy_score, Y, Y, unit=0 * Y)) == [1, 0, 1]


def test_progress_shows_only_on_a_long_run(capsys, monkeypatch):
    run = partial(ml.bootstrap_interval, ml.r2_score, Y, A, n_resamples=100, seed=0)
    short = run()
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(functions, "QUIET_SECONDS", -1)
    assert run() == short and "Resampling" in capsys.readouterr().err


def test_weights_that_would_not_be_resampled_are_refused_or_told():
    y, score = Population(auc=0.9).sample(300, seed=0)
    weighted = partial(ml.average_precision_score, sample_weight=np.where(y, 1, 50))
    with pytest.raises(ValueError, match="sample_weight, which would not be resampled"):
        ml.bootstrap_interval(weighted, y, score)
    for method in "padded", "percentile":
        with pytest.warns(IntervalWarning, match="column.* that is not resampled"):
            ml.bootstrap_interval(
                lambda *rows: weighted(*rows), y, score, n_resamples=100, seed=0, method=method
            )
