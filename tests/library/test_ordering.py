"""The sorts that write into a score's bits, against plain ones, and the seams between blocks."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

import metrics_lib as ml
from metrics_lib import areas
from metrics_lib._checks.labels import distinct
from metrics_lib._fast import blocks
from metrics_lib._fast.ordering import highest_first, ranked_rows

# Ties, neighbouring floats, both zeros, both signs and the ends of the range.
AWKWARD = [0.0, 5e-324, 1e-323, 0.5, np.nextafter(0.5, 1), np.nextafter(0.5, 0), 2.0, 1.7e308]
score = st.sampled_from(AWKWARD + [-x for x in AWKWARD]) | st.floats(-3, 3)
columns = st.lists(score, min_size=1, max_size=40).map(np.array)


@given(columns, st.integers(1, 4), st.booleans())
def test_highest_first_ranks_each_row_and_finds_exactly_the_ties(scores, n_rows, transposed):
    table = np.resize(scores, (n_rows, len(scores) // 2 + 1))
    table = table.T if transposed else table
    for values in (scores, abs(scores), table):
        order, is_new = highest_first(values)
        expected = np.sort(values)[..., ::-1]
        assert np.array_equal(values.take(order), expected)
        assert np.array_equal(np.sort(order).ravel(), np.arange(values.size))
        assert is_new[..., 0].all()
        assert np.array_equal(is_new[..., 1:], expected[..., 1:] != expected[..., :-1])


@given(columns, st.integers(0, 2**32))
def test_ranked_rows_keep_each_class_with_its_score(scores, seed):
    actual = np.random.default_rng(seed).random(len(scores)) < 0.5
    classes, ranked = ranked_rows(actual[::-1], scores[::-1])
    assert np.array_equal(ranked, np.sort(scores)[::-1])
    assert sorted(zip(ranked, classes)) == sorted(zip(scores, actual))


@pytest.mark.parametrize("weighted", [False, True])
@given(scores=columns, seed=st.integers(0, 2**32))
def test_the_size_of_a_block_changes_nothing(weighted, scores, seed):
    rng = np.random.default_rng(seed)
    scores = np.append(scores.clip(-9, 9), [0.5, 0.1])
    y = np.append(rng.integers(2, size=len(scores) - 2), [0, 1])
    weights = np.append(rng.integers(3, size=len(y) - 2), [1, 2]) / 2 if weighted else None
    whole = ml.interpolated_pr_auc(y, scores, sample_weight=weights)
    with pytest.MonkeyPatch.context() as patch:
        for module in (blocks, areas):
            patch.setattr(module, "BLOCK", 3)
        assert ml.interpolated_pr_auc(y, scores, sample_weight=weights) == pytest.approx(whole)
        for name, rows, options in [
            ("roc_auc_score", scores, {}),
            ("average_precision_score", scores, {}),
            ("roc_curve", scores, {"drop_intermediate": False}),
            ("precision_recall_curve", scores, {}),
            ("confusion_matrix", (scores > 0).astype(int), {}),
        ]:
            ours, theirs = (
                getattr(library, name)(y, rows, sample_weight=weights, **options)
                for library in (ml, sk)
            )
            for a, b in zip(ours, theirs) if "curve" in name else [(ours, theirs)]:
                assert a == pytest.approx(b)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">i4", "i8"])
@pytest.mark.parametrize("rare", [-128, -1, 2, 3, 127])
def test_a_label_that_the_sampled_rows_lack_is_found(dtype, rare):
    for usual in (1, 2, 128):
        column = (np.arange(5001) % usual).astype(dtype)
        column[1] = np.int8(rare).astype(dtype)
        assert distinct("y", column) == set(column.tolist())
