"""Seeded inputs for the benchmark. Each function takes the number of rows."""

from typing import Any

import numpy as np
import pandas as pd

from metrics_lib.datasets import Population

Rows = tuple[Any, ...]
WORDS = np.array(
    [
        "legit",
        "fraud",
        "refund",
        "dispute",
        "stolen",
        "expired",
        "blocked",
        "review",
        "travel",
        "other",
    ]
)


def rng() -> np.random.Generator:
    return np.random.default_rng(2027)


def _scored(n: int, prevalence: float) -> Rows:
    y, score = Population(auc=0.9, prevalence=prevalence).sample(n, rng())
    y[:3], y[3:6] = 1, 0  # both classes, even in 100 rows
    return y, score


def rare(n: int) -> Rows:
    return _scored(n, 0.01)


def balanced(n: int) -> Rows:
    return _scored(n, 0.5)


def tied(n: int) -> Rows:
    y, score = balanced(n)
    return y, score.round(2)


def weighted(n: int) -> Rows:
    return *balanced(n), np.random.default_rng(1).uniform(0.5, 2, n)


def pandas_columns(n: int) -> Rows:
    return tuple(map(pd.Series, rare(n)))


def two_models(n: int) -> Rows:
    y, score = _scored(n, 0.1)
    return y, score, score + np.random.default_rng(1).normal(0, 0.1, n)


def people(n: int) -> Rows:
    return *balanced(n), np.arange(n) // 20


def binary(n: int) -> Rows:
    y, score = balanced(n)
    return y, (score >= 0.5).astype(int)


def weighted_binary(n: int) -> Rows:
    return *binary(n), weighted(n)[2]


def binary_strings(n: int) -> Rows:
    return tuple(WORDS[column] for column in binary(n))


def groups(n: int) -> Rows:
    return *binary(n), np.random.default_rng(1).permutation(np.arange(n) % 4)


def ten_classes(n: int) -> Rows:
    draw = rng()
    y = draw.permutation(np.arange(n) % 10)
    return y, np.where(draw.random(n) < 0.7, y, draw.integers(10, size=n))


def thousand_classes(n: int) -> Rows:
    draw = rng()
    y = (1000 * draw.random(n) ** 3).astype(int)  # a few are common, and most are rare
    return y, np.where(draw.random(n) < 0.7, y, draw.permutation(y))


def ten_strings(n: int) -> Rows:
    return tuple(WORDS[column] for column in ten_classes(n))


def pandas_strings(n: int) -> Rows:
    return tuple(pd.Series(column, dtype=object) for column in ten_strings(n))


def class_probabilities(n: int) -> Rows:
    return np.arange(n) % 4, rng().dirichlet(np.ones(4), n)


def ten_labels(n: int) -> Rows:
    tables = (rng().random((2, n, 10)) < 0.3).astype(np.int8)
    tables[:, :, 0] = 1
    return tuple(tables)


def numbers(n: int) -> Rows:
    y = rng().uniform(50, 150, n)
    return y, y + np.random.default_rng(1).normal(0, 5, n)


def queries(n: int) -> Rows:
    draw, shape = rng(), (n // 100, 100)
    grades = draw.integers(1, 4, shape) * (draw.random(shape) < 0.1)
    grades[:, 0] = 1
    return grades, draw.normal(size=shape) + grades / 2


def points(n: int) -> Rows:
    cluster = np.arange(n) % 5
    return rng().normal(size=(n, 8)) + cluster[:, None], cluster
