"""Numbers at the ends of what a float holds, and labels of unusual types."""

import datetime
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import metrics_lib as ml
from metrics_lib.datasets import Population

Y, SCORE = Population(auc=0.8).sample(60, 0)
FLAG, RANK = SCORE > 0.5, SCORE.argsort().argsort()
WEIGHTS = np.random.default_rng(0).uniform(0.1, 1, 60)
OF_LABELS = [
    *(ml.accuracy_score, ml.balanced_accuracy_score, ml.matthews_corrcoef, ml.cohen_kappa_score),
    *(partial(ml.f1_score, average=average) for average in ("weighted", "macro", "micro")),
    ml.hamming_loss,
]
AREAS = [ml.roc_auc_score, ml.average_precision_score, ml.interpolated_pr_auc]
REGRESSION = [ml.mean_absolute_error, ml.mean_squared_error, ml.r2_score]


def counts_mcc(*rows, **options):
    return ml.binary_counts(*rows, **options).mcc


@pytest.mark.parametrize("metric", [*OF_LABELS, counts_mcc, *AREAS, *REGRESSION, ml.log_loss])
@pytest.mark.parametrize("scale", [1e-170, 1e170])
def test_the_scale_of_the_weights_changes_nothing(metric, scale):
    rows = Y, FLAG if metric in [*OF_LABELS, counts_mcc] else SCORE
    usual = metric(*rows, sample_weight=WEIGHTS)
    assert metric(*rows, sample_weight=scale * WEIGHTS) == pytest.approx(usual)


@pytest.mark.parametrize("scale", [1e-320, 1e308])
def test_weights_at_the_very_limit_are_refused(scale):
    with pytest.raises(ValueError, match="Divide it by its largest"):
        ml.f1_score(Y, FLAG, sample_weight=scale * WEIGHTS)


@pytest.mark.parametrize("metric", [*OF_LABELS[:-1], *AREAS])
def test_weights_never_round_a_perfect_score_above_1(metric):
    weights = np.random.default_rng(0).lognormal(0, 2, (100, 60))
    values = [metric(Y, Y, sample_weight=each) for each in weights]
    assert 1 - 1e-12 < min(values) <= max(values) <= 1


@pytest.mark.parametrize(
    "huge",
    [RANK + 2**60, RANK - 2**60, RANK.astype(np.uint64) + 2**63, [2**70 + int(r) for r in RANK]],
)
@pytest.mark.filterwarnings("ignore::metrics_lib.IntervalWarning")
def test_huge_whole_scores_keep_their_order(huge):
    for area in AREAS:
        for weights in None, WEIGHTS:
            assert area(Y, huge, sample_weight=weights) == area(Y, RANK, sample_weight=weights)
    assert ml.sweep(Y, huge).counts == ml.sweep(Y, RANK).counts
    assert ml.delong_test(Y, huge, RANK).z == 0
    assert ml.ndcg_score([Y, Y[:9]], [huge, huge[:9]]) == ml.ndcg_score(
        [Y, Y[:9]], [RANK, RANK[:9]]
    )
    run = partial(ml.bootstrap_interval, ml.roc_auc_score, Y, seed=0)
    assert run(huge) == run(RANK)
    for choose in (
        partial(ml.threshold_for_recall, target=0.5),
        partial(ml.threshold_for_fbeta, beta=1),
        partial(ml.threshold_for_cost, fp=1, fn=2),
        partial(ml.threshold_for_capacity, n_flagged=9),
    ):
        point = choose(Y, huge)
        assert point.counts == choose(Y, RANK).counts == ml.sweep(Y, huge).at(point.threshold)
        assert point.counts == ml.binary_counts(Y, np.asarray(huge) >= point.threshold)


@pytest.mark.parametrize("metric", REGRESSION)
def test_huge_whole_targets_keep_their_errors(metric):
    assert metric(RANK + 2**60, RANK + Y + 2**60) == pytest.approx(metric(RANK, RANK + Y))


def test_a_spread_that_is_only_rounding_is_no_spread():
    with pytest.warns(ml.UndefinedMetricWarning, match="constant"):
        assert np.isnan(ml.r2_score([0.3, 0.1 + 0.2], [0, 1]))
    with pytest.warns(ml.UndefinedMetricWarning, match="at its cluster's centre"):
        assert np.isnan(ml.calinski_harabasz_score([0.3, 0.1 + 0.2, 5, 5], [0, 0, 1, 1]))
    with pytest.raises(ValueError, match="smaller units"):
        ml.r2_score(1e-170 * SCORE, 1e-170 * Y)


@pytest.mark.parametrize("offset", [0, -0.3, 7, 1e6, 1e12])
def test_centres_that_differ_only_by_rounding_are_the_same(offset):
    with pytest.warns(ml.UndefinedMetricWarning, match="same centre"):
        assert np.isnan(
            ml.davies_bouldin_score(offset + np.array([0.1, 0.5, 0.2, 0.4]), [0, 0, 1, 1])
        )
    apart = ml.davies_bouldin_score(offset + np.array([0.1, 0.5, 0.21, 0.41]), [0, 0, 1, 1])
    assert apart == pytest.approx(30, rel=0.02)


@pytest.mark.parametrize(
    "metric", [ml.silhouette_score, ml.davies_bouldin_score, ml.calinski_harabasz_score]
)
@pytest.mark.parametrize("scale", [1e-170, 1e170])
def test_the_scale_of_the_points_changes_nothing(metric, scale):
    assert metric(scale * SCORE, Y) == pytest.approx(metric(SCORE, Y))


@pytest.mark.parametrize(
    "pair",
    [
        np.array(["no", "yes"], dtype=np.dtypes.StringDType()),
        np.array([b"no", b"yes"]),
        np.array(["2024-01", "2024-02"], dtype="M8[ns]"),
        np.array([datetime.date(2024, 1, 1), datetime.date(2024, 2, 1)]),
    ],
    ids=lambda pair: str(pair.dtype),
)
def test_labels_of_any_type(pair):
    truth, guess = pair[Y], pair[1 * FLAG]
    for metric in OF_LABELS:
        assert metric(truth, guess) == metric(Y, FLAG)
    assert ml.roc_auc_score(truth, SCORE, pos_label=pair[1]) == ml.roc_auc_score(Y, SCORE)
    assert (
        ml.group_counts(Y, FLAG, sensitive_features=guess)[1]
        == ml.group_counts(Y, FLAG, sensitive_features=FLAG)[1]
    )


@pytest.mark.parametrize(
    ("y_true", "message"),
    [
        (np.array(["a", None], dtype=np.dtypes.StringDType(na_object=None)), "1 missing"),
        (pd.Series([[1], [0, 1]]), "one label per row"),
        ([datetime.date(2024, 1, 1), 1], "mix types"),
        ([b"a", 1], "mix types"),
        (sparse.eye_array(2), "dense array"),
        (np.array(1), "y_true is a ndarray"),
    ],
)
def test_what_cannot_be_labels_is_named(y_true, message):
    with pytest.raises(ValueError, match=message):
        ml.accuracy_score(y_true, y_true)


def test_a_column_may_be_called_filled():
    table = pd.DataFrame({"filled": [0, 1], "mask": [1, 1]})
    assert ml.hamming_loss(table, table) == 0


def test_counts_and_the_function_agree_on_one_class():
    with pytest.warns(ml.UndefinedMetricWarning, match="leaves out 1 of 2 classes"):
        score = ml.balanced_accuracy_score([1, 1, 1, 1], [1, 1, 1, 0])
    assert score == ml.Counts(tp=3, fn=1, fp=0, tn=0).balanced_accuracy == 0.75
