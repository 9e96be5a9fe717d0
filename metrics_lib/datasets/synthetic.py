"""A synthetic population whose true metrics are known, for isolating one effect at a time."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from .._checks.inputs import Array
from ..counts import Counts
from ..curves import Sweep
from .special import expit, logit, normal_tails


@dataclass(frozen=True, kw_only=True)
class Population:
    """Two bell curves of evidence, squeezed into scores between 0 and 1.

    The curves stand just far enough apart to give the ROC-AUC `auc`. `spread` is the width of the
    positives' curve beside the negatives'. The scores do not depend on `prevalence`: it is the same
    scorer meeting another mix of rows, so a score is not a probability.
    """

    auc: float
    prevalence: float = 0.5
    spread: float = 1.0

    def __post_init__(self) -> None:
        if not (0 < self.auc < 1 and 0 < self.prevalence < 1 and self.spread > 0):
            raise ValueError(f"{self} needs auc and prevalence inside (0, 1) and a spread above 0.")

    @property
    def gap(self) -> float:
        """The distance between the two curves' centres."""
        return float(NormalDist().inv_cdf(self.auc) * np.hypot(1, self.spread))

    def sample(self, n: int, seed: int | np.random.Generator) -> tuple[Array, Array]:
        """(y_true, y_score) for `n` rows drawn at random, so the number of positives varies."""
        rng = np.random.default_rng(seed)
        actual, noise = rng.random(n) < self.prevalence, rng.standard_normal(n)
        evidence = np.where(actual, self.gap / 2 + self.spread * noise, noise - self.gap / 2)
        return actual.astype(int), expit(evidence)

    def calibrated_sample(self, n: int, seed: int | np.random.Generator) -> tuple[Array, Array]:
        """Like `sample`, with each row's true chance of being positive in place of its score."""
        y_true, y_score = self.sample(n, seed)
        a, b = self._from_centres(logit(y_score))
        return y_true, expit(logit(self.prevalence) + (b**2 - a**2) / 2 - np.log(self.spread))

    def at(self, threshold: ArrayLike, n: float = 1) -> Counts:
        """The counts to expect among `n` rows: the truth that a sample estimates."""
        positives, negatives = n * self.prevalence, n * (1 - self.prevalence)
        a, b = self._from_centres(logit(np.clip(threshold, 0, 1)))
        (fnr, recall), (specificity, fpr) = normal_tails(a), normal_tails(b)
        return Counts(
            tp=positives * recall,
            fn=positives * fnr,
            fp=negatives * fpr,
            tn=negatives * specificity,
        )

    def _from_centres(self, evidence: Array) -> tuple[Array, Array]:
        """How far above the positives' centre and the negatives', each in its own curve's SDs."""
        return (evidence - self.gap / 2) / self.spread, evidence + self.gap / 2

    def sweep(self, points: int = 300) -> Sweep:
        """The true counts along a fine grid of thresholds."""
        reach = abs(self.gap) / 2 + 5 * max(1, self.spread)
        thresholds = np.append(expit(np.linspace(reach, -reach, points)), 0)
        return Sweep(thresholds, self.at(thresholds))

    @property
    def average_precision(self) -> float:
        """The true AP, to three decimals."""
        counts = self.sweep(50_000).counts
        gains = np.diff(counts.recall, prepend=0)
        # Where nothing is flagged, precision is undefined and there is no gain to weigh.
        return float(np.sum(gains * counts.precision, where=gains > 0))
