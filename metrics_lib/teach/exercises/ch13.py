"""Checkers for chapter 13, clustering."""

from collections.abc import Callable

import numpy as np

from ..._checks.inputs import Array
from ...clustering import davies_bouldin_score, silhouette_samples, silhouette_score
from ..text import number
from .checker import BuildInput, Function, Rule, WriteFunction


def _labelled(*clusters: Array) -> tuple[Array, Array]:
    return np.concatenate(clusters), np.repeat(range(len(clusters)), list(map(len, clusters)))


def _silhouette(x: float, own: Array, rivals: list[Array]) -> float:
    return silhouette_samples(*_labelled(np.append(x, own), *rivals))[0]


def _from_a_and_b(formula: Function, pick: Function = min) -> Function:
    return lambda x, own, rivals: formula(
        np.mean(abs(own - x)), pick([np.mean(abs(rival - x)) for rival in rivals])
    )


silhouette = WriteFunction(
    reference=_silhouette,
    cases=[
        {"x": 3, "own": np.array([1, 2]), "rivals": [np.array([8, 10])]},
        {"x": 5, "own": np.array([4, 7]), "rivals": [np.array([20, 24, 25]), np.array([0, 2])]},
        {"x": 9, "own": np.array([1, 2]), "rivals": [np.array([8, 10]), np.array([30])]},
    ],
    mistakes={
        "The sign is the wrong way round. A row at home has b larger than a.": (
            lambda x, own, rivals: -_silhouette(x, own, rivals)
        ),
        "You pooled all the other clusters. b uses only the nearest one.": (
            lambda x, own, rivals: _silhouette(x, own, [np.concatenate(rivals)])
        ),
        "You took the first rival. b uses the nearest one.": (
            lambda x, own, rivals: _silhouette(x, own, rivals[:1])
        ),
        "You took the farthest rival. b uses the nearest one.": (
            _from_a_and_b(lambda a, b: (b - a) / max(a, b), max)
        ),
        "You averaged the rivals. b is the mean distance to the nearest one.": (
            _from_a_and_b(lambda a, b: (b - a) / max(a, b), np.mean)
        ),
        "You always divide by b, so a misplaced row can go below -1. Divide by max(a, b).": (
            _from_a_and_b(lambda a, b: (b - a) / b)
        ),
        "You counted the row's distance to itself. a is the mean over the others.": (
            lambda x, own, rivals: _silhouette(x, np.append(own, x), rivals)
        ),
    },
    praise="Only the nearest rival counts, so a far-off cluster cannot flatter this row.",
)


def _index(first: Array, second: Array) -> float:
    return davies_bouldin_score(*_labelled(first, second))


def _with_spread(spread: Callable[[Array], float]) -> Function:
    return lambda a, b: (spread(a) + spread(b)) / abs(a.mean() - b.mean())


davies_bouldin = WriteFunction(
    reference=_index,
    cases=[
        {"first": np.array([1, 2, 3]), "second": np.array([8, 10])},
        {"first": np.array([10, 11, 18]), "second": np.array([0, 1, 2, 9])},
    ],
    mistakes={
        "That is upside down. The spreads go on top, so that lower is better.": (
            lambda a, b: 1 / _index(a, b)
        ),
        "You averaged the two spreads. Add them.": lambda a, b: _index(a, b) / 2,
        "You used the standard deviation. The spread is the plain mean distance to the centre.": (
            _with_spread(np.std)
        ),
        "Your gap can be negative. Take its absolute value.": (
            lambda a, b: _index(a, b) * np.sign(b.mean() - a.mean())
        ),
        "Your gap can be negative. It is a distance, whichever cluster comes first.": (
            lambda a, b: _index(a, b) * np.sign(a.mean() - b.mean())
        ),
    },
    praise="At 1, the two spreads just cover the gap between the centres.",
)


def _worst_cluster(points: Array, labels: Array) -> float:
    values = silhouette_samples(points, labels)
    return min(values[np.asarray(labels) == label].mean() for label in set(labels))


hidden_bad_cluster = BuildInput(
    rules=[
        Rule(
            lambda x, labels: len(x) == len(labels) <= 20,
            "Give at most twenty numbers, and one label for each.",
            ([1, 2, 3], [0, 1]),
        ),
        Rule(
            lambda x, labels: 1 < len(set(labels)) < len(x),
            "The silhouette needs at least two clusters, and fewer clusters than rows.",
            ([1, 2, 3], [0, 0, 0]),
        ),
        Rule(
            lambda x, labels: _worst_cluster(x, labels) < 0,
            "No cluster is bad yet. Its members must be nearer to a rival than to each other.",
            ([1, 2, 8, 9], [0, 0, 1, 1]),
        ),
        Rule(
            lambda x, labels: silhouette_score(x, labels) > 0.6,
            "The bad cluster shows in the score. Outvote it with more rows in a tight cluster.",
            ([49, 51, 0, 100], [0, 0, 1, 1]),
        ),
    ],
    describe=lambda x, labels: (
        f"Your score is {number(silhouette_score(x, labels))}, "
        f"and your worst cluster has {number(_worst_cluster(x, labels))}."
    ),
    praise="The mean hides what a silhouette plot would show at a glance.",
)
