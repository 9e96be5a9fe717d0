"""95% means 95%, where the textbook's interval falls short. These are short runs of the script."""

import numpy as np
import pytest

import metrics_lib as ml
from scripts.simulate_intervals import METRICS, one_case, two_class
from scripts.worlds import Model, TestSets

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("sets", "model"),
    [
        (TestSets(1000, 0.01), Model("wide", 0.99)),
        (TestSets(1000, 0.02), Model("bell", 0.6)),
        (TestSets(1000, 0.1), Model("hard", 0.99)),
        (TestSets(1000, 0.2, units=50), Model("bell", 0.92)),
    ],
    ids=repr,
)
def test_two_class_metrics(sets, model):
    held = two_class(sets, model, Model("bell", model.auc), METRICS, 200, n_resamples=250)[..., 0]
    assert held.mean() >= 0.95 and held.min() >= 0.91  # one of 200 has a standard error of 0.015


def test_people_with_many_rows_need_their_unit():
    job = TestSets(4000, 0.2, units=200, unequal=0), *[Model("bell", 0.85)] * 2, ["AUC"], 150
    assert two_class(*job, n_resamples=250)[..., 0].min() >= 0.93
    assert two_class(*job, n_resamples=250, unit=None)[..., 0].max() < 0.85


def test_the_price_in_width():
    job = TestSets(2000, 0.05), *[Model("bell", 0.92)] * 2, ["AUC", "AP"], 25
    ours, textbook = (
        two_class(*job, n_resamples=400, method=m)[:, 0, 1] for m in ("padded", "percentile")
    )
    assert (ours / textbook).min() > 1 and (ours / textbook <= [1.2, 1.35]).all()


@pytest.mark.parametrize(
    ("case", "samples"),
    [
        ("MSE, 200 lognormal errors (σ = 1)", 250),
        ("your own MSE, 200 with σ = 1", 250),
        ("macro F1, 50 classes of 5 rows", 60),
        ("ECE, calibrated", 10),
    ],
)
def test_other_metrics(case, samples):
    ours, textbook, _, unknown = one_case(case, samples, resamples=200)
    assert ours >= 0.89 and textbook < ours - 0.05 and unknown < 0.1


@pytest.mark.parametrize("disagreements", [1, 3, 6, 30])
def test_equal_models_rarely_get_a_winner_from_paired_differences(disagreements):
    rng = np.random.default_rng(0)
    gaps = rng.choice([-1, 1], (400, 200)) * (rng.random((400, 200)) < disagreements / 200)
    assert (
        np.mean([0 not in ml.mean_interval(each, n_resamples=500, seed=rng) for each in gaps])
        <= 0.07
    )
