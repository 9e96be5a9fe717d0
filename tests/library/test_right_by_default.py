"""The ways in which a metrics library can quietly give a wrong answer, one test each."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest

import metrics_lib as ml

undefined = ml.UndefinedMetricWarning
OF_LABELS = [
    ml.binary_counts,
    ml.confusion_matrix,
    ml.accuracy_score,
    ml.hamming_loss,
    ml.balanced_accuracy_score,
    ml.precision_score,
    ml.matthews_corrcoef,
    ml.classification_report,
    lambda *rows, **options: ml.f1_score(*rows, average="macro", **options),
]
OF_SCORES = [
    ml.sweep,
    ml.roc_curve,
    ml.precision_recall_curve,
    ml.roc_auc_score,
    ml.average_precision_score,
    ml.interpolated_pr_auc,
]


@pytest.mark.parametrize(
    ("metric", "y_true", "output", "cause"),
    [
        (ml.precision_score, [1, 0], [0, 0], "no predicted positives"),
        (ml.recall_score, [0, 0], [1, 0], "no actual positives"),
        (ml.f1_score, [0, 0], [0, 0], "no positives"),
        (ml.matthews_corrcoef, [1, 0], [1, 1], "only one class"),
        (ml.cohen_kappa_score, [1, 1], [1, 1], "same class"),
        (ml.roc_auc_score, [1, 1], [0.2, 0.3], "only one class"),
        (ml.roc_auc_score, [0, 0], [0.2, 0.3], "only one class"),
        (ml.average_precision_score, [0, 0], [0.2, 0.3], "no actual positives"),
        (ml.interpolated_pr_auc, [0, 0], [0.2, 0.3], "no actual positives"),
    ],
)
@pytest.mark.parametrize("weights", [None, [0.1, 0.7]])
def test_undefined_is_nan_with_its_cause(metric, y_true, output, cause, weights):
    with pytest.warns(undefined, match=cause) as caught:
        assert np.isnan(metric(y_true, output, sample_weight=weights))
    assert caught[0].filename == __file__


def test_zero_division_sets_a_number_and_f1_is_zero_when_something_was_missed():
    assert ml.precision_score([1, 0], [0, 0], zero_division=1) == 1
    assert ml.precision_score([0, 1, 2], [0, 0, 0], average="macro", zero_division=0) == 1 / 9
    assert ml.f1_score([1, 0], [0, 0]) == 0


def test_a_mean_leaves_out_what_the_data_leaves_undefined():
    with pytest.warns(undefined, match="leaves out 1 of 3 classes"):
        assert ml.f1_score([0, 1], [0, 1], labels=[0, 1, 2], average="macro") == 1
    with pytest.warns(undefined, match="leaves out 1 of 3 classes"):
        assert ml.recall_score([0, 1, 1], [0, 1, 2], average="macro") == 0.75
    with pytest.warns(undefined, match="leaves out 1 of 2 rows"):
        assert ml.f1_score([[1, 0], [0, 0]], [[1, 0], [0, 0]], average="samples") == 1
    with pytest.warns(undefined, match="leaves out 1 of 3 classes"):
        assert ml.roc_auc_score([0, 1], np.eye(3)[:2], labels=[0, 1, 2]) == 1


def test_a_row_of_weight_0_is_not_called_undefined():
    rows = [[1, 0], [1, 0]], [[1, 1], [1, 0]]
    assert ml.precision_score(*rows, average="samples", sample_weight=[2, 0]) == 0.5


@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_a_mean_is_nan_when_the_model_leaves_a_term_undefined(average):
    with pytest.warns(undefined, match="no predicted positives for 1 of 3 classes"):
        assert np.isnan(ml.precision_score([0, 1, 2], [0, 1, 1], average=average))


def test_the_report_says_why_a_cell_is_undefined():
    with pytest.warns(undefined):
        assert "undefined: no predicted positives" in ml.classification_report([0, 1], [0, 0])


@pytest.mark.parametrize("metric", [ml.f1_score, ml.binary_counts, *OF_SCORES])
@pytest.mark.parametrize("labels", [[1, 2], ["fraud", "legit"], ["0", "1"]])
def test_the_positive_class_is_never_guessed(metric, labels):
    output = [0.1, 0.9] if metric in OF_SCORES else labels
    with pytest.raises(ValueError, match=f"{labels[0]!r}, {labels[1]!r}.*pos_label"):
        metric(labels, output)
    with pytest.raises(ValueError, match="pos_label"):
        metric(labels, output, pos_label="Fraud")


@pytest.mark.parametrize("no", [0, -1, False, 0.0])
def test_one_is_positive_where_everybody_agrees(no):
    assert ml.binary_counts([1, 1, no], [1, no, no]) == ml.Counts(tp=1, fp=0, fn=1, tn=1)


def test_the_binary_matrix_is_always_two_by_two():
    assert ml.confusion_matrix([1, 1], [1, 1]).tolist() == [[0, 0], [0, 2]]
    assert ml.confusion_matrix([False], [False]).tolist() == [[1, 0], [0, 0]]
    assert ml.confusion_matrix(["a", "a"], ["a", "b"], pos_label="a").tolist() == [[0, 0], [1, 1]]


def test_scores_are_used_as_given():
    assert ml.roc_auc_score([1, 0], [0.1, 0.9]) == 0
    assert ml.roc_auc_score([0, 1], [40, 41]) == 1
    assert ml.roc_auc_score([0, 1], [1e9, 1e9 + 1e-6]) == 1
    assert ml.roc_auc_score(["a", "b", "c"], np.eye(3)[::-1], labels=["c", "b", "a"]) == 1


def test_arithmetic_neither_wraps_nor_overflows():
    small = np.array([200], dtype=np.uint8)
    assert ml.Counts(tp=small, fp=small, fn=small, tn=small).total == 800
    big = np.array([4_000_000_000])
    assert ml.Counts(tp=3 * big, fp=big, fn=big, tn=3 * big).mcc == pytest.approx(0.5)
    labels = np.arange(256, dtype=np.uint8)
    assert np.array_equal(ml.confusion_matrix(labels, labels), np.eye(256))


def test_many_classes_need_no_square_table():
    labels = np.arange(200_000)
    assert ml.f1_score(labels, labels, average="macro") == 1


@pytest.mark.parametrize(
    "column",
    [
        list,
        tuple,
        pd.Series,
        pl.Series,
        lambda values: pd.Series(values).convert_dtypes(),
        lambda values: pd.Series(values, dtype="category"),
        lambda values: pd.DataFrame({"only": values}),
        lambda values: np.array(values)[:, None],
        np.ma.array,
    ],
)
@pytest.mark.parametrize(("no", "yes"), [(0, 1), (False, True), ("legit", "fraud")])
def test_every_kind_of_column(column, no, yes):
    truth = column([yes, no, yes, no])
    assert ml.recall_score(truth, column([yes, no, no, no]), pos_label=yes) == 0.5
    assert ml.recall_score(truth, column([yes, no, no, no]), average="macro") == 0.75
    assert ml.roc_auc_score(truth, column([0.9, 0.5, 0.4, 0.1]), pos_label=yes) == 0.75


@pytest.mark.parametrize("metric", OF_LABELS + OF_SCORES)
def test_inputs_are_never_modified(metric):
    columns = np.array([True, False, True]), np.array([1.0, 0.0, 0.0]), np.array([3.0, 1.0, 2.0])
    for column in columns:
        column.flags.writeable = False  # so that writing raises
    for weights in (None, columns[2]):
        assert metric(*columns[:2], sample_weight=weights) is not None


@pytest.mark.parametrize("metric", OF_LABELS + OF_SCORES)
@pytest.mark.parametrize(
    ("y_true", "message"),
    [
        ([1, 0], "y_true has 2"),
        ([], "y_true is empty"),
        (1, "y_true is a int"),
        ([1, 0, np.nan], "y_true has 1 missing.*position 2"),
        ([1, None, 0], "y_true has 1 missing.*position 1"),
        (["a", np.nan, "b"], "y_true has 1 missing"),
        (pd.array([True, pd.NA, False]), "y_true has 1 missing"),
        (pl.Series(["a", None, "b"]), "y_true has 1 missing"),
        (np.ma.array([1, 0, 1], mask=[0, 0, 1]), "y_true has 1 missing"),
        ([1, "1", 0], "y_true.* mix types"),
        ([0.9, 0.2, 0.4], "y_true.*looks like a score"),
        ([[1], [0, 1], [1]], "y_true has rows of different lengths"),
    ],
)
def test_bad_truth_is_named(metric, y_true, message):
    with pytest.raises(ValueError, match=message):
        metric(y_true, [1, 0, 1])


@pytest.mark.parametrize("metric", OF_LABELS)
def test_bad_predictions_are_named(metric):
    with pytest.raises(ValueError, match=r"y_pred.*looks like a score"):
        metric([1, 0], [0.8, 0.1])
    with pytest.raises(ValueError, match="mix types"):
        metric([1, 0], ["1", "0"])


@pytest.mark.parametrize("metric", OF_SCORES)
@pytest.mark.parametrize("bad", [np.nan, None, pd.NA, np.inf, -np.inf, "0.5"])
@pytest.mark.parametrize("y_true", [[1, 0, 0], [0, 1, 0]])
def test_bad_scores_are_named(metric, bad, y_true):
    with pytest.raises(ValueError, match="y_score"):
        metric(y_true, [0.3, bad, 0.1])


@pytest.mark.parametrize("metric", OF_LABELS + OF_SCORES)
def test_bad_weights_indexes_and_keywords_are_refused(metric):
    for weights in ([1, -1], [0, 0], [1, np.nan], [1]):
        with pytest.raises(ValueError, match="sample_weight"):
            metric([1, 0], [1, 0], sample_weight=weights)
    with pytest.raises(ValueError, match="different pandas indexes"):
        metric(pd.Series([1, 0]), pd.Series([0, 1], index=[1, 0]))
    with pytest.raises(TypeError):
        metric([1, 0], [1, 0], max_fpr=0.1)


def test_options_that_would_be_ignored_are_refused():
    with pytest.raises(ValueError, match="multi_class"):
        ml.roc_auc_score([0, 1, 2], np.eye(3), multi_class="ovo")
    with pytest.raises(ValueError, match="drop_intermediate"):
        ml.roc_curve([0, 1], [0, 1], drop_intermediate=True)
    with pytest.raises(ValueError, match="average="):
        ml.f1_score([0, 1, 2], [0, 1, 2])


def test_counts_are_keyword_only_checked_and_labelled():
    with pytest.raises(TypeError):
        ml.Counts(1, 2, 3, 4)
    with pytest.raises(ValueError, match="fp is -1"):
        ml.Counts(tp=1, fp=-1, fn=0, tn=0)
    last_row = repr(ml.Counts(tp=8, fp=7, fn=2, tn=83)).splitlines()[-1]
    assert last_row.split() == ["actual", "positive", "FN", "2", "TP", "8"]


def test_importing_loads_nothing_heavier_than_numpy():
    code = "import sys, metrics_lib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "polars", "pandas", "matplotlib", "sklearn", "tqdm"} & set(loaded)


@pytest.mark.parametrize("area", [ml.roc_auc_score, ml.average_precision_score])
@pytest.mark.parametrize("options", [{}, {"pos_label": 1}])
def test_both_columns_of_predict_proba_are_not_quietly_averaged(area, options):
    with pytest.raises(ValueError, match=r"y_score\)\[:, 1\]"):
        area([0, 1, 0], [[0.8, 0.2], [0.3, 0.7], [0.6, 0.4]], **options)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_named_columns_in_another_order_are_refused(frame):
    table = frame({"b": [0, 1, 0], "a": [1, 0, 0], "c": [0, 0, 1]})
    with pytest.raises(ValueError, match="different orders"):
        ml.f1_score(table, table[["a", "b", "c"]], average="macro")
    for metric, perfect in ((ml.roc_auc_score, 1), (ml.log_loss, 0)):
        with pytest.raises(ValueError, match="named 'b', 'a', 'c'"):
            metric(["a", "b", "c"], table)
        assert metric(["a", "b", "c"], table, labels=["b", "a", "c"]) == perfect


def test_a_misspelt_label_does_not_drop_rows():
    with pytest.raises(ValueError, match="'B', which the data lacks"):
        ml.confusion_matrix(["a", "b"], ["a", "b"], labels=["a", "B"])
    assert ml.confusion_matrix(["a"], ["a"], labels=["a", "b"]).tolist() == [[1, 0], [0, 0]]


def test_huge_whole_numbers_stay_apart_as_labels():
    y = np.array([2**60, 2**60 + 1], dtype=np.uint64)
    assert ml.confusion_matrix(y, y[::-1]).tolist() == [[0, 1], [1, 0]]
    assert ml.f1_score(y.astype(np.int64), y[::-1], average="micro") == 0


def test_rounding_does_not_push_a_weighted_area_below_zero():
    assert ml.roc_auc_score([0, 0, 1, 1], [4, 3, 2, 1], sample_weight=[0.1, 0.7, 0.1, 0.2]) == 0
