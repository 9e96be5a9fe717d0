"""The ranking metrics, against scikit-learn and against trying every tied order."""

import itertools
import math
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

import metrics_lib as ml


def hit_ranks(grades, k):
    return [rank for rank, grade in enumerate(grades[:k], 1) if grade]


def dcg(grades, k):
    return sum(grade / math.log2(rank + 1) for rank, grade in enumerate(grades[:k], 1))


# Each metric for one list of grades that is already in order.
PLAIN = {
    ml.precision_at_k: lambda g, k: len(hit_ranks(g, k)) / (k or len(g)),
    ml.recall_at_k: lambda g, k: len(hit_ranks(g, k)) / np.count_nonzero(g),
    ml.hit_rate: lambda g, k: any(g[:k]),
    ml.mean_reciprocal_rank: lambda g, k: 1 / min(hit_ranks(g, k), default=math.inf),
    ml.mean_average_precision: lambda g, k: (
        sum(n / rank for n, rank in enumerate(hit_ranks(g, k), 1)) / np.count_nonzero(g)
    ),
    ml.dcg_score: dcg,
    ml.ndcg_score: lambda g, k: dcg(g, k) / dcg(sorted(g, reverse=True), k),
}
every_metric = pytest.mark.parametrize("metric", PLAIN)

items = st.tuples(st.sampled_from([0, 0, 1, 3]), st.integers(0, 3))
queries = st.lists(items, min_size=1, max_size=6).filter(lambda q: any(g for g, _ in q))


def tied_orders(query):
    scores = sorted({score for _, score in query}, reverse=True)
    runs = (itertools.permutations([g for g, s in query if s == score]) for score in scores)
    return [sum(order, ()) for order in itertools.product(*runs)]


@every_metric
@given(st.lists(queries, min_size=1, max_size=6), st.sampled_from([None, 1, 2, 3, 4, 9]))
def test_ties_give_the_mean_over_their_orders(metric, lists, k):
    wanted = np.mean([np.mean([PLAIN[metric](g, k) for g in tied_orders(q)]) for q in lists])
    grades, scores = ([[item[part] for item in query] for query in lists] for part in (0, 1))
    assert metric(grades, scores, k=k) == pytest.approx(wanted, abs=1e-12)


@pytest.mark.parametrize("name", ["dcg_score", "ndcg_score"])
@given(st.integers(0, 2**32), st.sampled_from([None, 1, 5, 50]), st.booleans(), st.booleans())
def test_agrees_with_scikit_learn(name, seed, k, tied, weighted):
    rng = np.random.default_rng(seed)
    grades, scores = rng.random((8, 12)), rng.normal(size=(8, 12)).round(0 if tied else 12)
    options = {"k": k, "sample_weight": rng.random(8) if weighted else None}
    wanted = getattr(sk, name)(grades, scores, **options)
    assert getattr(ml, name)(grades, scores, **options) == pytest.approx(wanted, abs=1e-9)


@every_metric
def test_many_blocks_of_mixed_lengths(metric):
    rng = np.random.default_rng(0)
    grades = [rng.integers(0, 3, n) for n in rng.choice([300, 301], 250)]
    scores = [rng.random(len(row)) for row in grades]
    wanted = np.mean([PLAIN[metric](g[np.argsort(-s)], 7) for g, s in zip(grades, scores)])
    assert metric(grades, scores, k=7) == pytest.approx(wanted)


def test_weights_follow_their_queries():
    grades, scores = [[0, 1, 2], [1, 0], [2, 0, 1]], [[3, 2, 1], [1, 2], [3, 2, 1]]
    repeated = ml.ndcg_score([*grades, grades[1]], [*scores, scores[1]])
    assert ml.ndcg_score(grades, scores, sample_weight=[1, 2, 1]) == pytest.approx(repeated)


def test_one_long_query_does_not_pad_the_others():
    grades = [np.ones(2)] * 500 + [np.ones(50_000)]
    tracemalloc.start()
    ml.mean_average_precision(grades, grades)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 30 * sum(row.nbytes for row in grades)


@pytest.mark.parametrize("metric", [metric for metric in PLAIN if metric is not ml.dcg_score])
def test_queries_with_nothing_relevant_are_left_out_and_counted(metric):
    with pytest.warns(ml.UndefinedMetricWarning, match="leaves out 2 of 3 queries"):
        got = metric([[0, 0], [0, 1], [0]], [[1, 2], [2, 1], [1]], k=2)
    assert got == metric([[0, 1]], [[2, 1]], k=2)
    with pytest.warns(ml.UndefinedMetricWarning):
        assert math.isnan(metric([[0, 0]], [[1, 2]]))


def test_dcg_of_nothing_relevant_is_zero():
    assert ml.dcg_score([[0, 0], [4, 0]], [[2, 1], [2, 1]]) == 4 / 2


@every_metric
@pytest.mark.parametrize("kind", [np.array, np.uint8, pd.DataFrame, pd.Series, pl.Series])
@pytest.mark.parametrize(
    "rows", [([[0, 2, 1], [1, 0, 0]], [[3, 0, 1], [0, 2, 2]]), ([[1], [2]],) * 2]
)
def test_any_container(metric, kind, rows):
    assert metric(*map(kind, rows), k=2) == metric(*rows, k=2)


@every_metric
@pytest.mark.parametrize(
    ("grades", "scores", "k", "message"),
    [
        ([1, 0], [2, 1], None, "For one query"),
        ([[1, 0], [1]], [[2], [1, 0]], None, r"y_true\[0\] has 2 items"),
        ([[1], [1, -1]], [[1], [2, 1]], None, r"y_true\[1\] holds -1"),
        ([[1], [1, 0]], [[1], [2, np.nan]], None, r"y_score\[1\] has 1 missing"),
        ([[1, 0]], [np.ma.array([2, 1], mask=[0, 1])], None, "missing"),
        ([[1], []], [[1], []], None, r"y_true\[1\] is empty"),
        ([[1]], [[1], [1]], None, "lengths differ"),
        ([[1]], [[1]], 0, "k is 0"),
        ([[1]], [[1]], 2.5, "k is 2.5"),
    ],
)
def test_bad_input_is_named(metric, grades, scores, k, message):
    with pytest.raises(ValueError, match=message):
        metric(grades, scores, k=k)


def test_swapped_arguments_are_noticed():
    with pytest.raises(ValueError, match="like scores"):
        ml.mean_average_precision([[0.9, 0.2]], [[0, 1]])
