"""Populations whose true metrics are known, for measuring how often an interval holds them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit, ndtr, ndtri

Array = Any
SHAPES = ("bell", "wide", "hard")


@dataclass(frozen=True)
class Model:
    """A scorer with a true `auc`. The negatives' evidence is a standard bell curve.

    The positives' is another ("bell"), one twice as wide ("wide"), or one far above, but for a
    few that look like negatives ("hard").
    """

    shape: str
    auc: float

    @property
    def gap(self) -> float:
        spread = 2 if self.shape == "wide" else 1
        return 8.0 if self.shape == "hard" else ndtri(self.auc) * np.hypot(1, spread)

    def score(self, y: Array, noise: Array, hardness: Array) -> Array:
        """From two standard normal values per row. A flag is a score of 0.5 or more."""
        positive = self.gap + noise * (2 if self.shape == "wide" else 1)
        if self.shape == "hard":
            positive = np.where(ndtr(hardness) < 2 * (1 - self.auc), noise, positive)
        return expit(np.where(y, positive, noise) - self.gap / 2)

    def population(self, prevalence: float) -> tuple[Array, Array, Array]:
        """(y, score, weight) on a fine grid. A metric of these rows is the true value."""
        z = np.linspace(-7, 7, 40_001)
        chance, hard = np.exp(-(z**2) / 2), min(2 * (1 - self.auc), 1)
        shares = 1 - prevalence, prevalence * hard, prevalence * (1 - hard)
        y, hardness = np.repeat([0, 1, 1], len(z)), np.repeat([0, -9, 9], len(z))
        return y, self.score(y, np.tile(z, 3), hardness), np.outer(shares, chance).ravel()


@dataclass(frozen=True)
class TestSets:
    """`rows` rows or, if `units` is set, about as many from that many people.

    People's numbers of rows are lognormal (σ = `unequal`). A share `alike` of the variance in a
    row's label and noise belongs to its person.
    """

    __test__ = False

    rows: int
    prevalence: float
    units: int | None = None
    alike: float = 0.5
    unequal: float = 1.0

    def draw(self, rng: np.random.Generator, *models: Model) -> tuple[Array, list[Array], Array]:
        """(y, each model's scores, unit). Half of the models' noise is common to them."""
        unit = None
        if self.units:
            sizes = rng.lognormal(-(self.unequal**2) / 2, self.unequal, self.units)
            unit = np.repeat(
                np.arange(self.units), np.ceil(sizes * self.rows / self.units).astype(int)
            )

        def normal() -> Array:
            if unit is None:
                return rng.standard_normal(self.rows)
            person, row = rng.standard_normal(self.units)[unit], rng.standard_normal(len(unit))
            return self.alike**0.5 * person + (1 - self.alike) ** 0.5 * row

        y, common = ndtr(normal()) < self.prevalence, (normal(), normal())
        scores = [m.score(y, *((each + normal()) / 2**0.5 for each in common)) for m in models]
        return y, scores, unit


def many_classes(shares: Array, right: float) -> tuple[Array, Array, Array]:
    """(y, prediction, weight): a model that is `right`, or else guesses as the classes come."""
    shares, k = np.asarray(shares) / np.sum(shares), len(shares)
    table = shares[:, None] * (right * np.eye(k) + (1 - right) * shares)
    return *np.divmod(np.arange(k * k), k), table.ravel()


def sample_of(population: tuple[Array, ...], n: int) -> Callable[[np.random.Generator], tuple]:
    """A function that draws `n` of a population's weighted rows."""
    *columns, weights = population
    running = np.cumsum(weights) / np.sum(weights)

    def draw(rng: np.random.Generator) -> tuple:
        rows = running.searchsorted(rng.random(n) * running[-1])
        return tuple(column[rows] for column in columns)

    return draw
