"""What can be said of one model's scores without a threshold."""

from dataclasses import dataclass, replace

import numpy as np

from ...areas import average_precision_score
from ...calibration import (
    Reliability,
    brier_score_loss,
    expected_calibration_error,
    reliability_curve,
)
from ...curves import Sweep, sweep_rows
from ...uncertainty.bootstrap import bootstrap_interval
from ...uncertainty.delong import delong_interval
from ...uncertainty.intervals import Interval, wilson_interval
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
        return [wilson_interval(round(share * n), n, confidence=confidence) for share, n in bins]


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
    coarse = rounded_down(scores, np.append(levels, np.nextafter(levels, np.inf)))
    spread = bootstrap_interval(average_precision_score, actual, coarse, seed=seed)
    curve = sweep_rows(actual, coarse)
    del coarse
    # Coarse scores move AP a little and its spread hardly at all, so the interval moves with it.
    ap = average_precision_score(actual, scores)
    low, high = np.clip(np.add([spread.low, spread.high], ap - spread.estimate), 0, 1).tolist()

    lowest, highest = scores.min(), scores.max()
    two_valued = bool(((scores == lowest) | (scores == highest)).all())
    calibration = None
    if probabilities and 0 <= lowest <= highest <= 1 and not two_valued:
        calibration = Calibration(
            reliability_curve(actual, scores),
            brier_score_loss(actual, scores),
            expected_calibration_error(actual, scores),
        )
    ap_interval = replace(spread, estimate=ap, low=low, high=high)
    return Scores(delong_interval(actual, scores), ap_interval, curve, two_valued, calibration)
