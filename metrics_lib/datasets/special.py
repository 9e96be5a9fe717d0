"""The functions that a population would take from `scipy.special`, which a browser lacks."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .._checks.inputs import Array


def expit(log_odds: Array) -> Array:
    """The chance that has these log-odds."""
    with np.errstate(over="ignore"):  # 1 / inf is the 0 that is wanted
        return 1 / (1 + np.exp(-log_odds))


def logit(chance: ArrayLike) -> Array:
    """The log-odds of a chance: -inf at 0, and inf at 1."""
    chance = np.asarray(chance, dtype=np.float64)
    with np.errstate(divide="ignore"):
        return np.log(chance / (1 - chance))


def normal_tails(z: Array) -> tuple[Array, Array]:
    """The shares of a standard bell curve that lie below `z` and above it."""
    # NumPy has no erfc, so each value costs a Python call. One serves both tails, and taking it
    # for the smaller keeps that tail's digits however far out it lies.
    distances = np.abs(z).ravel() / math.sqrt(2)
    smaller = np.fromiter(map(math.erfc, distances.tolist()), np.float64).reshape(np.shape(z)) / 2
    return np.where(z < 0, smaller, 1 - smaller), np.where(z < 0, 1 - smaller, smaller)
