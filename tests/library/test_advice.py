"""Do what each error message says, in its own words where it gives code, and see that it works."""

import functools
import re
from inspect import signature

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import metrics as sk

import metrics_lib as ml

rng = np.random.default_rng(0)
TEN, PROBA = rng.permutation(np.arange(300) % 10), rng.dirichlet(np.ones(10), 300)
GUESS = np.where(rng.random(300) < 0.7, TEN, PROBA.argmax(axis=1))
FRAUD = TEN < 3
WORDS, RISK = np.where(FRAUD, "fraud", "legit").tolist(), (FRAUD + 2 * rng.random(300)) / 3
GROUPS = {"sensitive_features": np.arange(300) % 2}
AREAS = [ml.roc_auc_score, ml.average_precision_score]
OF_SCORES = [
    *(*AREAS, ml.interpolated_pr_auc, ml.roc_curve, ml.precision_recall_curve, ml.sweep),
    *(ml.log_loss, ml.brier_score_loss, ml.expected_calibration_error, ml.reliability_curve),
    ml.delong_interval,
    functools.partial(ml.threshold_for_fbeta, beta=1),
    functools.partial(ml.threshold_for_recall, target=0.5),
    functools.partial(ml.net_benefit, thresholds=0.1),
]
OF_LABELS = [
    *(ml.binary_counts, ml.f1_score, ml.precision_score, ml.recall_score, ml.jaccard_score),
    functools.partial(ml.group_counts, **GROUPS),
    functools.partial(ml.equalized_odds_difference, **GROUPS),
]


def refusal(call, *rows, **options):
    with pytest.raises(ValueError) as error:
        call(*rows, **options)
    return str(error.value)


def code(pattern, message, **names):
    return eval(re.search(pattern, message)[0], {"np": np, "functools": functools, **names})


@pytest.mark.filterwarnings("ignore::metrics_lib.IntervalWarning")
@pytest.mark.parametrize("metric", OF_SCORES + OF_LABELS)
@pytest.mark.parametrize("options", [{}, {"pos_label": 3}])
def test_ten_classes_where_two_are_needed(metric, options):
    output = PROBA[:, 3] if metric in OF_SCORES else GUESS.tolist()
    message = refusal(metric, TEN.tolist(), output, **options)
    for option in re.findall(r"(\w+)=[^=]", message):
        assert option in signature(metric).parameters
    chosen = options.get("pos_label", 0)
    truth = code(r"np.asarray\(y_true\) == \d", message, y_true=TEN.tolist())
    if metric in OF_LABELS:
        guess = code(r"np.asarray\(y_pred\) == \d", message, y_pred=output)
        assert metric(truth, guess) == metric(chosen == TEN, chosen == GUESS)
    else:
        assert repr(metric(truth, PROBA[:, chosen])) == repr(
            metric(chosen == TEN, PROBA[:, chosen])
        )
    if "a column per class" in message:
        assert metric(TEN, PROBA) > 0
    if "average=" in message:
        assert metric(TEN, GUESS, average=code(r'(?<=average=)"\w+"', message)) > 0.5


def test_ece_of_a_table_of_ten_classes():
    message = refusal(ml.expected_calibration_error, TEN, PROBA)
    assert "average" not in message and "that class's own scores" in message


def test_a_metrics_option_inside_the_bootstrap():
    message = refusal(ml.bootstrap_difference, ml.f1_score, TEN, GUESS, TEN)
    metric = code(r"functools.partial\(.*\)", message, metric=ml.f1_score)
    gap = ml.bootstrap_difference(metric, TEN, GUESS, TEN, seed=0)
    assert gap.estimate == pytest.approx(sk.f1_score(TEN, GUESS, average="macro") - 1)


@pytest.mark.parametrize("area", AREAS)
@pytest.mark.parametrize("positive", ["fraud", "legit"])
@pytest.mark.parametrize(
    ("table", "options"),
    [
        (np.column_stack([RISK, 1 - RISK]), {}),
        (np.column_stack([1 - RISK, RISK]).tolist(), {"labels": ["legit", "fraud"]}),
        (pd.DataFrame({"legit": 1 - RISK, "fraud": RISK}), {}),
        (pl.DataFrame({"fraud": RISK, "legit": 1 - RISK}), {}),
    ],
)
def test_two_columns_name_the_positive_classs_own(area, positive, table, options):
    message = refusal(area, WORDS, table, pos_label=positive, **options)
    column = code(r"np.asarray\(y_score\)\[:, \d\]", message, y_score=table)
    each = {
        name: area(WORDS, s, pos_label=name) for name, s in [("fraud", RISK), ("legit", 1 - RISK)]
    }
    assert area(WORDS, column, pos_label=positive) == each[positive] > 0.6
    both = area(WORDS, table, labels=code(r"(?<=labels=)\[.*?\]", message))
    assert both == pytest.approx(np.mean(list(each.values())))


def test_scores_in_place_of_labels():
    scores = RISK.tolist()
    flags = code(r"np.asarray.*0\.5", refusal(ml.f1_score, FRAUD, scores), y_pred=scores)
    assert ml.f1_score(FRAUD, flags) == sk.f1_score(FRAUD, RISK >= 0.5)


def test_options_that_do_not_go_together():
    message = refusal(ml.f1_score, TEN, GUESS, average="macro", pos_label=3)
    labels = code(r"(?<=labels=)\[.*\]", message)
    assert ml.f1_score(TEN, GUESS, average="macro", labels=labels) == ml.f1_score(
        TEN == 3, GUESS == 3
    )
    tables = np.eye(10)[TEN], np.eye(10)[GUESS]
    for rows, options in (
        (tables, {}),
        ((TEN, GUESS), {"average": "samples"}),
        ((TEN, GUESS), {"labels": range(10)}),
    ):
        average = code(r'(?<=average=)"macro"', refusal(ml.f1_score, *rows, **options))
        assert ml.f1_score(*rows, **options | {"average": average}) == ml.f1_score(
            TEN, GUESS, average="macro"
        )


def test_columns_named_in_another_order():
    table = pd.DataFrame({"legit": 1 - RISK, "fraud": RISK})
    labels = code(r"(?<=labels=)\[.*\]", refusal(ml.log_loss, WORDS, table))
    assert ml.log_loss(WORDS, table, labels=labels) == pytest.approx(sk.log_loss(FRAUD, RISK))


def test_one_query():
    message = refusal(ml.ndcg_score, [0, 1], [2, 1])
    rows = code(r"\[y_true\], \[y_score\]", message, y_true=[0, 1], y_score=[2, 1])
    assert ml.ndcg_score(*rows) == pytest.approx(1 / np.log2(3))


@pytest.mark.parametrize(
    ("metric", "name"),
    [(ml.f1_score, "sample_weight"), (ml.equal_opportunity_difference, "sensitive_features")],
)
def test_a_third_column_inside_the_bootstrap(metric, name):
    third, a, b = {name: 1 + np.arange(300) % 2}, RISK > 0.5, RISK > 0.6
    message = refusal(ml.bootstrap_difference, functools.partial(metric, **third), FRAUD, a, b)
    mine = code(r"lambda .*", message, metric=metric, y_true=FRAUD, **third)
    gap = ml.bootstrap_difference(mine, np.arange(300), a, b, n_resamples=100, seed=0)
    assert (
        gap.low < gap.estimate == metric(FRAUD, a, **third) - metric(FRAUD, b, **third) < gap.high
    )


def test_a_metric_that_gives_several_numbers():
    message = refusal(ml.bootstrap_interval, ml.confusion_matrix, FRAUD, RISK > 0.5)
    first = code(r"lambda .*", message, metric=ml.confusion_matrix)
    found = ml.bootstrap_interval(first, FRAUD, RISK > 0.5, n_resamples=100, seed=0)
    assert found.low < ml.binary_counts(FRAUD, RISK > 0.5).tn < found.high
