import numpy as np
import pytest
from scipy import integrate, special, stats

from metrics_lib.datasets import Population
from metrics_lib.datasets.special import expit, logit, normal_tails


@pytest.mark.parametrize("z", [0.0, -1.5, [[-np.inf, -800, -30, -1], [1e-9, 30, 800, np.inf]]])
def test_special_functions_agree_with_scipy_far_into_the_tails(z):
    z = np.array(z)
    np.testing.assert_allclose(normal_tails(z), [special.ndtr(z), special.ndtr(-z)], rtol=1e-12)
    np.testing.assert_allclose(expit(z), special.expit(z), rtol=1e-12)
    np.testing.assert_allclose(logit(expit(z)), special.logit(expit(z)), rtol=1e-12, atol=1e-15)


@pytest.mark.parametrize(
    ("auc", "prevalence", "spread"), [(0.5, 0.2, 1), (0.95, 0.003, 1), (0.85, 0.1, 0.6)]
)
def test_the_true_ap_is_the_mean_precision_at_a_positives_score(auc, prevalence, spread):
    positives, negatives = stats.norm(stats.norm.ppf(auc) * np.hypot(1, spread), spread), stats.norm

    def precision(recall):
        fpr = negatives.sf(positives.isf(recall))
        return prevalence * recall / (prevalence * recall + (1 - prevalence) * fpr)

    world = Population(auc=auc, prevalence=prevalence, spread=spread)
    assert world.average_precision == pytest.approx(integrate.quad(precision, 0, 1)[0], abs=5e-4)
