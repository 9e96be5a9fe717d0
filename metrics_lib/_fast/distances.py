"""The distances behind the clustering scores, with no table of all the pairs in memory."""

import numpy as np

from .._checks.inputs import EPSILON, Array
from .sums import totals


def squared_lengths(rows: Array) -> Array:
    """The sum of the squares along each row."""
    return np.einsum("ij,ij->i", rows, rows)


def around_centres(points: Array, cluster: Array, sizes: Array) -> tuple[Array, Array]:
    """Each cluster's centre, from a common origin, and each point's squared distance to its own."""
    centres, squared = _measured(points, cluster, sizes)
    tight = np.bincount(cluster, squared) / sizes < 1e-8 * squared_lengths(centres)
    if tight[sizes > 1].any():  # rounding could pass for spread, so measure from a member
        members = points[np.unique(cluster, return_index=True)[1]]
        offsets = points - members[cluster]
        offsets[abs(offsets) <= EPSILON * abs(points)] = 0
        shifts, squared = _measured(offsets, cluster, sizes)
        centres = members - points[0] + shifts
    return centres, squared


def _measured(points: Array, cluster: Array, sizes: Array) -> tuple[Array, Array]:
    """The same, computed plainly on a few rows at a time, which stay in the processor's cache."""
    cuts = range(8192, len(points), 8192)
    blocks = list(zip(np.split(points, cuts), np.split(cluster, cuts)))
    centres = sum(totals(c, x, len(sizes)) for x, c in blocks) / sizes[:, None]
    return centres, np.concatenate([squared_lengths(x - centres.take(c, 0)) for x, c in blocks])


def own_and_nearest(points: Array, sizes: Array) -> tuple[Array, Array]:
    """The silhouette's a and b, for points sorted by cluster.

    A strip of rows is measured against itself and the later points only. Summed along its rows, it
    serves the strip's own points; summed down its columns, it serves the later ones.
    """
    n, starts = len(points), np.cumsum(sizes) - sizes
    distances, step = _Distances(points), max(16, points.shape[1], 2**16 // n)
    own, nearest = np.empty(n), np.full(n, np.inf)
    for c, (start, end) in enumerate(zip(starts.tolist(), np.cumsum(sizes).tolist())):
        to_cluster = np.zeros(n)  # each point's total distance to cluster c
        for top in range(start, end, step):
            bottom = min(top + step, end)
            strip = distances.strip(top, bottom)
            totals = np.add.reduceat(strip, np.maximum(starts[c:] - top, 0), axis=1)
            to_cluster[top:bottom] += totals[:, 0]
            to_cluster[bottom:] += np.ones(len(strip)) @ strip[:, len(strip) :]
            to_later = (totals[:, 1:] / sizes[c + 1 :]).min(axis=1, initial=np.inf)
            nearest[top:bottom] = np.minimum(nearest[top:bottom], to_later)
        own[start:end] = to_cluster[start:end] / max(1, sizes[c] - 1)
        nearest[end:] = np.minimum(nearest[end:], to_cluster[end:] / sizes[c])
    return own, nearest


class _Distances:
    """Distances from one matrix product, since |x - y|² = |x|² + |y|² - 2 x·y."""

    def __init__(self, points: Array) -> None:
        centred, ones = points - points.mean(axis=0), np.ones(len(points))
        self.points, self.lengths = points, squared_lengths(centred)
        self.left = np.column_stack([self.lengths, ones, -2 * centred])
        self.right = np.ascontiguousarray(np.vstack([ones, self.lengths, centred.T]))

    def strip(self, top: int, bottom: int) -> Array:
        """From each point in top:bottom to every point from top on."""
        squared = self.left[top:bottom] @ self.right[:, top:]
        np.fill_diagonal(squared, np.inf)
        # For points that nearly coincide, that subtraction leaves only rounding error: redo them.
        doubt = 1e-7 * self.lengths[top:bottom]
        for row in np.flatnonzero(squared.min(axis=1) < doubt):
            close = np.flatnonzero(squared[row] < doubt[row])
            steps = self.points.take(top + close, 0) - self.points[top + row]
            squared[row, close] = squared_lengths(steps)
        np.fill_diagonal(squared, 0)
        return np.sqrt(squared, out=squared)
