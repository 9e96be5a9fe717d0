"""Sums down the rows, whether each row has one weight or one per resample."""

import numpy as np

from .._checks.inputs import Array


def totals(codes: Array, weights: Array | None, size: int) -> Array:
    """For each code from 0 to `size` − 1, the number or the total weight of its rows."""
    if weights is None or weights.ndim == 1:
        return np.bincount(codes, weights, size)
    if size <= 32:  # a table that marks each row's code is small, and its product quick
        return np.eye(size).take(codes, axis=0).T @ weights
    width = weights.shape[1]
    cells = codes[:, None].astype(np.intp) * width + np.arange(width)
    return np.bincount(cells.ravel(), weights.ravel(), size * width).reshape(size, width)


def dot(a: Array, b: Array) -> Array:
    """The sum of the products."""
    return (a * b).sum(axis=0)
