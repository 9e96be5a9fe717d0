"""The sorts that write into a score's bits, and the look-ups, against plain ones."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

import metrics_lib as ml
from metrics_lib._checks.labels import distinct
from metrics_lib._fast.ordering import highest_first

# Ties, neighbouring floats, both zeros, both signs and the ends of the range.
AWKWARD = [0.0, 5e-324, 1e-323, 0.5, np.nextafter(0.5, 1), np.nextafter(0.5, 0), 2.0, 1.7e308]
score = st.sampled_from(AWKWARD + [-x for x in AWKWARD]) | st.floats(-3, 3)
columns = st.lists(score, min_size=1, max_size=40).map(np.array)


@given(columns)
def test_highest_first_is_a_sort(scores):
    for values in (scores, abs(scores), scores[::-1]):
        order, ranked = highest_first(values)
        assert np.array_equal(ranked, np.sort(values)[::-1])
        assert np.array_equal(values[order], ranked)
        assert np.array_equal(np.sort(order), np.arange(len(values)))


@pytest.mark.parametrize("weighted", [False, True])
@given(scores=columns, seed=st.integers(0, 2**32))
def test_awkward_scores_give_what_scikit_learn_gives(weighted, scores, seed):
    rng = np.random.default_rng(seed)
    scores = np.append(scores.clip(-9, 9), [0.5, 0.1])
    y = np.append(rng.integers(2, size=len(scores) - 2), [0, 1])
    weights = np.append(rng.integers(3, size=len(y) - 2), [1, 2]) / 2 if weighted else None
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
