"""What can be said of one model's scores without a threshold."""

from dataclasses import dataclass

import numpy as np

from ... import (
    Interval,
    Sweep,
    average_precision_score,
    bootstrap_interval,
    brier_score_loss,
    expected_calibration_error,
    reliability_curve,
    roc_auc_score,
    sweep,
)
from ...calibration import Reliability
from ...uncertainty.intervals import exact_interval
from .split import Rows
from .thinning import rounded_down, spaced

CURVE_STEPS = 400


@dataclass(frozen=True)
class Calibration:
    curve: Reliability
    brier: float
    ece: float

    def intervals(self, confidence: float = 0.95) -> list[Interval]:
        """The share of positives in each bin."""
        bins = zip(self.curve.observed, self.curve.rows)
        return [exact_interval(round(share * n), n, confidence=confidence) for share, n in bins]


@dataclass(frozen=True)
class Scores:
    """`calibration` is None unless the scores can be read as probabilities."""

    auc: Interval
    ap: Interval
    curve: Sweep
    two_valued: bool
    calibration: Calibration | None


def judge_scores(rows: Rows, seed: int, probabilities: bool) -> Scores:
    actual, scores = rows.actual, rows.scores
    # Recall rises only at the positives' scores, so the curves need those and the gaps above them.
    levels = spaced(scores[actual], CURVE_STEPS)
    curve = sweep(actual, rounded_down(scores, np.append(levels, np.nextafter(levels, np.inf))))
    auc = bootstrap_interval(roc_auc_score, actual, scores, seed=seed)
    ap = bootstrap_interval(average_precision_score, actual, scores, seed=seed)

    lowest, highest = scores.min(), scores.max()
    two_valued = bool(((scores == lowest) | (scores == highest)).all())
    calibration = None
    if probabilities and 0 <= lowest <= highest <= 1 and not two_valued:
        # Bins of equal width can hold every row in one, and bins of equal count hide the top few.
        tenths = np.arange(1, 10) / 10
        calibration = Calibration(
            reliability_curve(actual, scores, edges=np.append(tenths, np.quantile(scores, tenths))),
            brier_score_loss(actual, scores),
            expected_calibration_error(actual, scores),
        )
    return Scores(auc, ap, curve, two_valued, calibration)
