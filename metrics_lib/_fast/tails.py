"""The exact binomial test, with no table of factorials."""

from math import exp, lgamma, log, log1p


def beyond_luck(right: float, wrong: float, rate: float, risk: float) -> bool:
    """Whether a true `rate` gives a record this good with a chance of `risk` (≤ ½) or less.

    >>> beyond_luck(14, 0, 0.8, 0.05), 0.8**14 <= 0.05
    (True, True)
    """
    right, wrong = float(right), float(wrong)
    if rate == 1 or not right or right + 1 <= rate * (right + wrong + 1):
        return False
    # The record is at least this good if `right` or more successes come before failure number
    # `wrong` + 1. Add up those chances, which shrink ever faster, until the answer is settled.
    ways = lgamma(right + wrong + 1) - lgamma(right + 1) - lgamma(wrong + 1)
    total, term = 0.0, exp(ways + right * log(rate) + (wrong + 1) * log1p(-rate))
    while total <= risk:
        shrink = rate * (right + wrong + 1) / (right + 1)
        if total + term / (1 - shrink) <= risk * (1 + 1e-12):
            return True
        total, term, right = total + term, term * shrink, right + 1
    return False
