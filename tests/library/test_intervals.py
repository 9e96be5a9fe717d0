"""Wilson, bootstrap and DeLong intervals: against their definitions, their peers and the truth."""

import itertools
import math
import warnings
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as sk

import metrics_lib as ml
from metrics_lib._fast import draws
from metrics_lib.areas import Steps
from metrics_lib.datasets import Population
from metrics_lib.uncertainty import bootstrap, shortcuts
from metrics_lib.uncertainty.intervals import IntervalWarning
from scripts.simulate_intervals import coverage

quietly = pytest.mark.filterwarnings("ignore::metrics_lib.uncertainty.intervals.IntervalWarning")

Y, A = Population(auc=0.8, prevalence=0.3).sample(300, 0)
B = (A + np.random.default_rng(1).normal(0, 0.15, 300)).round(1)
WORDS = np.where(Y, "fraud", "legit")
AREAS = [(Steps.roc_auc, sk.roc_auc_score), (Steps.average_precision, sk.average_precision_score)]

# Few distinct scores, so that ties within and between the classes are common.
tied_rows = st.lists(
    st.tuples(st.booleans(), st.integers(0, 9), st.integers(0, 3)), max_size=25
).map(lambda rows: np.array([*rows, (1, 3, 1), (1, 8, 0), (0, 3, 2), (0, 1, 2)]).T)


def ends(interval):
    return [interval.estimate, interval.low, interval.high]


@given(st.integers(0, 500), st.integers(0, 500), st.sampled_from([0.5, 0.95, 0.999]))
def test_wilson_matches_scipy(hits, misses, confidence):
    n = max(1, hits + misses)
    theirs = stats.binomtest(hits, n).proportion_ci(confidence, method="wilson")
    ours = ml.wilson_interval(hits, n, confidence=confidence)
    assert ends(ours) == pytest.approx([hits / n, *theirs], abs=1e-9)
    assert 0 <= ours.low <= ours.estimate <= ours.high <= 1


def test_wilson_does_not_wrap_and_is_undefined_for_no_rows():
    assert ml.wilson_interval(np.uint8(100), np.uint8(200)) == ml.wilson_interval(100, 200)
    with pytest.warns(ml.UndefinedMetricWarning, match="n is 0"):
        assert str(ml.wilson_interval(0, 0)) == "undefined"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.wilson_interval(10, 8), "more than n"),
        (lambda: ml.wilson_interval(0.8, 10), "successes is 0.8"),
        (lambda: ml.wilson_interval(1, math.inf), "n is inf"),
        (lambda: ml.wilson_interval(8, 10, confidence=95), "confidence is 95"),
        (lambda: ml.bootstrap_interval(0.7, Y, A), "Pass a function"),
        (lambda: ml.bootstrap_interval(ml.roc_auc_score, Y, A, n_resamples=0), "n_resamples"),
        (lambda: ml.bootstrap_interval(ml.confusion_matrix, Y, Y), "one number"),
        (lambda: ml.bootstrap_interval(ml.f1_score, Y, A), "looks like a score"),
        (lambda: ml.bootstrap_interval(ml.roc_auc_score, WORDS, A), "pos_label"),
        (lambda: ml.bootstrap_difference(ml.roc_auc_score, Y, A, B[1:]), "score_b has 299"),
        (lambda: ml.delong_interval(WORDS, A), "pos_label"),
        (lambda: ml.delong_test(Y, A, np.append(B[1:], np.nan)), "score_b has 1 missing"),
        (lambda: ml.delong_test(pd.Series(Y), pd.Series(A)[::-1], B), "indexes"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(("area", "reference"), AREAS)
@given(rows=tied_rows)
def test_counting_groups_gives_the_area_of_the_very_same_resample(area, reference, rows):
    actual, scores = rows[0] == 1, rows[1] * 1.0
    picked = np.append(np.random.default_rng(0).integers(len(actual), size=20), [-1, -3])
    ranking = shortcuts.Ranking(area, actual, scores)
    drawn = np.bincount(ranking.groups(actual, scores)[picked], minlength=len(ranking.sizes))
    assert ranking.areas(drawn[None]) == pytest.approx([reference(actual[picked], scores[picked])])


def test_group_draws_are_multinomial():
    sizes = np.array([0, 1, 1, 2, 7, 32, 33, 400])
    drawn = np.vstack(list(draws.draw_groups(sizes, 40_000, np.random.default_rng(0))))
    law = stats.multinomial(sizes.sum(), sizes / sizes.sum())
    assert len(drawn) == 40_000 and set(drawn.sum(axis=1)) == {sizes.sum()}
    assert drawn.mean(axis=0) == pytest.approx(sizes, rel=0.015)
    noise = np.sqrt(2 * np.outer(sizes, sizes) / len(drawn))
    assert (abs(np.cov(drawn.T) - law.cov()) <= 4 * noise).all()


@pytest.mark.parametrize(
    "metric", [*shortcuts.AREAS, *shortcuts.RATES, partial(ml.fbeta_score, beta=2)]
)
def test_shortcuts_have_the_distribution_of_every_possible_resample(metric):
    y, a, b = np.array([[1, 1, 0, 0, 1], [4, 2, 2, 3, 1], [1, 4, 0, 2, 3]])
    a, b = (a, b) if metric in shortcuts.AREAS else (a > 1, b > 2)
    resamples = [list(rows) for rows in itertools.combinations_with_replacement(range(5), 5)]
    chances = stats.multinomial(5, [0.2] * 5).pmf([np.bincount(r, minlength=5) for r in resamples])
    with warnings.catch_warnings(action="ignore"):
        exact = np.array([[metric(y[r], model[r]) for r in resamples] for model in (a, b)])
    if metric is ml.balanced_accuracy_score:  # the shortcut counts one class as undefined
        exact[:, [len(set(y[r])) == 1 for r in resamples]] = np.nan
    for models, wanted in (([a], exact[0]), ([a, b], exact[0] - exact[1])):
        batches = shortcuts.shortcut(metric, y == 1, y, models, 20_000, np.random.default_rng(0))
        got = bootstrap._contrast(np.hstack(list(batches)))
        assert np.isnan(got).mean() == pytest.approx(chances @ np.isnan(wanted), abs=0.012)
        for cut in np.unique(wanted) + 1e-9:
            assert np.mean(got < cut) == pytest.approx(chances @ (wanted < cut), abs=0.012)


def test_any_metric_matches_scipys_percentile_bootstrap():
    @dataclass
    class Error:
        power: int

        def __call__(self, y, guess):
            return np.mean(abs(y - guess) ** self.power)

    error = Error(power=1)
    ours = ml.bootstrap_interval(error, list(A), list(B), confidence=0.8, seed=0)
    options = {"paired": True, "method": "percentile", "confidence_level": 0.8, "rng": 1}
    theirs = stats.bootstrap((A, B), error, n_resamples=2000, **options).confidence_interval
    assert ours.caution is None
    assert ends(ours) == pytest.approx([error(A, B), *theirs], abs=0.05 * (ours.high - ours.low))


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
        interval = ml.bootstrap_interval(metric, y, y, n_resamples=150, seed=0)
    assert interval.low == 1 and f"{interval.n_undefined} of 150" in interval.caution
    assert interval.n_undefined / 150 == pytest.approx((39 / 40) ** 40, abs=0.12)
    assert [warning.filename for warning in caught] == [__file__]


def test_an_undefined_estimate_has_no_interval_and_an_infinite_end_is_kept():
    with pytest.warns(ml.UndefinedMetricWarning, match="one class"):
        assert np.isnan(ends(ml.bootstrap_interval(ml.roc_auc_score, 0 * Y, A))).all()
    sure_and_wrong = np.append(1 - Y[0], A[1:])
    interval = ml.bootstrap_interval(ml.log_loss, Y, sure_and_wrong, n_resamples=50, seed=0)
    assert interval.low < interval.high == math.inf


@pytest.mark.parametrize(
    "method", [ml.delong_interval, partial(ml.bootstrap_interval, ml.roc_auc_score, seed=0)]
)
@pytest.mark.parametrize(
    ("auc", "n", "cause"),
    [(0.99, 1000, "too near 1"), (0.01, 1000, "too near 0"), (0.8, 150, "few pos")],
)
def test_narrow_intervals_say_so(method, auc, n, cause):
    with pytest.warns(IntervalWarning, match=f"too narrow.*{cause}") as caught:
        interval = method(*Population(auc=auc, prevalence=0.1).sample(n, 0))
    assert interval.caution == str(caught[0].message) and caught[0].filename == __file__
    assert 0 <= interval.low <= interval.high <= 1


def test_a_rate_with_no_mistakes_and_a_metric_that_never_moves_say_so():
    with pytest.warns(IntervalWarning, match=r"too few mistakes \(0\)"):
        ml.bootstrap_interval(ml.recall_score, Y, Y | (A > 0.5), seed=0)
    with pytest.warns(IntervalWarning, match="same value"):
        assert ends(ml.bootstrap_difference(ml.roc_auc_score, Y, A, 2 * A, seed=0)) == [0, 0, 0]


def test_progress_shows_only_on_a_long_run(capsys, monkeypatch):
    run = partial(ml.bootstrap_interval, ml.roc_auc_score, Y, A, seed=0)
    short = run()
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(bootstrap, "QUIET_SECONDS", -1)
    assert run() == short and "Resampling" in capsys.readouterr().err


@quietly
@given(tied_rows)
def test_delong_matches_the_table_of_all_pairs(rows):
    y, a, b = rows
    first, second = ((np.sign(s[y == 1, None] - s[y == 0]) + 1) / 2 for s in (a, b))

    def error(pairs):
        return math.hypot(stats.sem(pairs.mean(axis=0)), stats.sem(pairs.mean(axis=1)))

    auc, margin = sk.roc_auc_score(y, a), stats.norm.ppf(0.95) * error(first)
    wanted = np.clip([auc, auc - margin, auc + margin], 0, 1)
    assert ends(ml.delong_interval(y, a, confidence=0.9)) == pytest.approx(wanted, abs=1e-9)
    z, test = np.mean(first - second) / error(first - second), ml.delong_test(y, a, b)
    assert [test.z, test.p_value] == pytest.approx([z, 2 * stats.norm.sf(abs(z))], abs=1e-9)


def test_delong_at_the_edges():
    same = ml.delong_test(WORDS, A, A**2, pos_label="fraud")
    assert (same.z, same.p_value) == (0, 1)
    with pytest.warns(ml.UndefinedMetricWarning, match="same difference"):
        assert math.isnan(ml.delong_test(Y, Y, 0 * Y).p_value)
    with pytest.warns(ml.UndefinedMetricWarning, match="two positives"):
        one = ml.delong_interval([1, 0, 0], [3, 2, 1])
    assert str(one) == "1.000 (undefined to undefined)"
    with pytest.warns(ml.UndefinedMetricWarning, match="two positives"):
        assert math.isnan(ml.delong_test([1, 0, 0], [3, 2, 1], [1, 2, 3]).z)


def test_intervals_hold_the_truth_with_100_positives_in_10_000_rows():
    """Pooled over the promised AUCs, so that a short run can tell 92% from 95%."""
    runs = [list(coverage(100, auc, 100, 400).values()) for auc in (0.75, 0.85, 0.92)]
    held, cautioned = np.mean(runs, axis=0).T
    assert 0.92 <= held.mean() <= 0.98 and held.min() > 0.9 and cautioned.max() < 0.05


def test_weights_that_would_not_be_resampled_are_refused_or_told():
    y, score = Population(auc=0.9).sample(300, seed=0)
    weighted = partial(ml.average_precision_score, sample_weight=np.where(y, 1, 50))
    with pytest.raises(ValueError, match="sample_weight, which would not be resampled"):
        ml.bootstrap_interval(weighted, y, score)
    with pytest.warns(ml.IntervalWarning, match="outside its interval"):
        ml.bootstrap_interval(lambda *rows: weighted(*rows), y, score, n_resamples=100, seed=0)
