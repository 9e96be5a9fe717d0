"""Scores for a clustering with no true labels: are the clusters tight, and far apart?

`X` has a row per point and a column per feature, and `labels` names each point's cluster. Distance
is a straight line in the units of `X`, so rescaling one column changes every score. Each label is a
cluster, the -1 that some algorithms give to noise included. With one cluster, or a cluster for
every point, there is nothing to compare and the scores are NaN.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from ._checks.inputs import EPSILON, Array, aligned, as_floats, require_finite
from ._checks.labels import encode
from ._checks.undefined import explained, ratio
from ._fast.distances import around_centres, own_and_nearest, squared_lengths

_NOTHING_TO_COMPARE = "there must be at least two clusters, and fewer clusters than points"


def silhouette_samples(X: ArrayLike, labels: ArrayLike) -> Array:
    """Each point's (b - a) / max(a, b): 1 deep in its cluster, 0 on a border, -1 in the wrong one.

    a is its mean distance to the rest of its cluster, and b its mean distance to the nearest other
    cluster. By convention a point alone in its cluster gets 0, as does one with a = b = 0.
    Time grows with the square of the number of points, and memory only in proportion to it.

    >>> a, b = abs(0 - 2), (abs(0 - 7) + abs(0 - 9)) / 2  # for the point at 0
    >>> (b - a) / max(a, b), float(silhouette_samples([0, 2, 7, 9], [0, 0, 1, 1])[0])
    (0.75, 0.75)
    """
    points, cluster, sizes = _clustered(X, labels)
    if not 1 < len(sizes) < len(points):
        return explained(np.full(len(points), np.nan), "The silhouette", _NOTHING_TO_COMPARE)
    order = np.argsort(cluster, kind="stable")
    a, b = np.empty((2, len(points)))
    a[order], b[order] = own_and_nearest(points[order], sizes)
    return np.where((sizes[cluster] == 1) | (a == b), 0, ratio(b - a, np.maximum(a, b)))


def silhouette_score(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean of `silhouette_samples`, from -1 to 1. Higher is better.

    It favours round clusters, and one large tight cluster can hide several poor ones.
    """
    return float(silhouette_samples(X, labels).mean())


def davies_bouldin_score(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean, over clusters, of the worst (spread + other's spread) / distance between centres.

    A cluster's spread is its points' mean distance to its centre. Lower is better and 0 is best,
    so clusters of one point flatter it. It is NaN if two clusters have the same centre.
    """
    points, cluster, sizes = _clustered(X, labels)
    if not 1 < len(sizes) < len(points):
        return explained(math.nan, "Davies-Bouldin", _NOTHING_TO_COMPARE)
    centres, squared = around_centres(points, cluster, sizes)
    spreads = np.bincount(cluster, np.sqrt(squared)) / sizes
    worst = np.empty(len(sizes))
    for c, centre in enumerate(centres):
        gaps = np.sqrt(squared_lengths(centres - centre))
        # In floats, 0.1 + 0.5 is not quite 0.2 + 0.4.
        rounding = 2 * EPSILON * (abs(points[0]) + abs(centre)) + 1e-9 * spreads[c]
        gaps[(abs(centres - centre) <= rounding).all(axis=1)] = 0
        worst[c] = np.delete(ratio(spreads[c] + spreads, gaps), c).max()
    return explained(worst.mean(), "Davies-Bouldin", "two clusters have the same centre")


def calinski_harabasz_score(X: ArrayLike, labels: ArrayLike) -> float:
    """(between / (k - 1)) / (within / (n - k)), for n points in k clusters. Higher is better.

    Within sums the squared distance from each point to its cluster's centre, and between from that
    centre to the centre of all the points. The score grows with n, so compare it only on the same
    rows. It is NaN if within is 0.
    """
    points, cluster, sizes = _clustered(X, labels)
    n, k = len(points), len(sizes)
    if not 1 < k < n:
        return explained(math.nan, "Calinski-Harabasz", _NOTHING_TO_COMPARE)
    centres, squared = around_centres(points, cluster, sizes)
    within = squared.sum()
    between = sizes @ squared_lengths(centres - sizes @ centres / n)
    score = ratio(between / (k - 1), within / (n - k))
    return explained(score, "Calinski-Harabasz", "every point is at its cluster's centre")


def _clustered(X: ArrayLike, labels: ArrayLike) -> tuple[Array, Array, Array]:
    """Check the input: the points as a table, each one's cluster number, and the cluster sizes."""
    aligned(X=X, labels=labels)
    _, (cluster,) = encode(labels=labels)
    points = as_floats("X", X, table=True).reshape(len(cluster), -1)
    if not 1e-200 < np.vdot(points, points) < 1e200:  # no score depends on the scale
        require_finite("X", points)
        points = points / (abs(points).max() or 1)
    return points, cluster, np.bincount(cluster)
