"""Log loss, the Brier score and the reliability curve."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.calibration import calibration_curve

import metrics_lib as ml

LOSSES = [ml.log_loss, ml.brier_score_loss]
ALL = [*LOSSES, ml.expected_calibration_error]
seeds = st.integers(0, 10_000)


@pytest.mark.parametrize("loss", LOSSES)
@given(seeds, st.integers(1, 4), st.booleans())
def test_losses_match_scikit_learn(loss, seed, columns, weighted):
    rng, classes = np.random.default_rng(seed), max(2, columns)
    y, proba = rng.permutation(20) % classes, rng.dirichlet(np.ones(classes), 20)
    proba = proba[:, 1] if columns == 1 else proba
    options = {"sample_weight": rng.integers(0, 4, 20) if weighted else None}
    if loss is ml.log_loss:
        options["normalize"] = bool(seed % 2)
    expected = getattr(metrics, loss.__name__)(y, proba, **options)
    assert loss(y, proba, **options) == pytest.approx(expected, abs=1e-9)


@given(seeds, st.sampled_from([1, 3, 10, 20, 100]))
def test_reliability_matches_scikit_learn_on_bin_edges_too(seed, n_bins):
    rng = np.random.default_rng(seed)
    y, proba = rng.permutation(60) % 2, rng.integers(0, 101, 60) / 100
    curve = ml.reliability_curve(y, proba, n_bins=n_bins)
    np.testing.assert_allclose(curve[:2], calibration_curve(y, proba, n_bins=n_bins), atol=1e-9)
    bins = np.searchsorted(np.arange(1, n_bins) / n_bins, proba)
    gaps = sum(abs(np.sum((y - proba)[bins == b])) for b in set(bins))
    assert ml.expected_calibration_error(y, proba, n_bins=n_bins) == pytest.approx(gaps / 60)


def test_zero_and_one_fall_in_the_end_bins():
    curve = ml.reliability_curve([1, 0, 0, 1], [0, 0.05, 0.95, 1])
    assert curve.rows.tolist() == [2, 2]


def test_certainty_is_not_clipped():
    assert ml.log_loss([1, 0], [0, 0]) == ml.log_loss([1, 0], [1, 1]) == np.inf
    assert ml.log_loss([0, 1], [[0, 1], [0, 1]]) == np.inf
    assert str(ml.log_loss([1, 0], [1, 0])) == "0.0"
    assert ml.log_loss([1, 0], [0, 0.5], sample_weight=[0, 1]) == pytest.approx(np.log(2))
    assert ml.log_loss([1, 0], [1e-300, 0], normalize=False) == pytest.approx(300 * np.log(10))


@pytest.mark.parametrize("loss", LOSSES)
def test_columns_follow_labels_in_the_order_given(loss):
    y, proba = ["b", "a", "c"], np.array([[0.1, 0.7, 0.2], [0.5, 0.3, 0.2], [0.3, 0.1, 0.6]])
    assert loss(y, proba[:, ::-1], labels=["c", "b", "a"]) == pytest.approx(loss(y, proba))
    assert loss([1, 1], [0.2, 0.9], labels=[0, 1]) == loss([1, 1], [0.2, 0.9])
    with pytest.raises(ValueError, match=r"Row 0 of y_proba sums to 0\.9"):
        loss(y, proba * 0.9)
    with pytest.raises(ValueError, match="labels="):
        loss(y[:2], proba[:2])
    with pytest.raises(ValueError, match="drop pos_label"):
        loss(y, proba, pos_label="a")
    with pytest.raises(ValueError, match="drop labels"):
        loss([0, 1], [0.2, 0.9], labels=[1, 0])


@pytest.mark.parametrize("metric", ALL)
def test_the_positive_class_is_never_guessed_and_input_is_left_alone(metric):
    proba = np.array([0.8, 0.3, 0.4])
    proba.flags.writeable = False
    assert metric([1, 2, 1], proba, pos_label=1) == metric([1, 0, 1], proba)
    with pytest.raises(ValueError, match="pos_label"):
        metric([1, 2, 1], proba)


@pytest.mark.parametrize("metric", ALL)
@pytest.mark.parametrize(
    ("proba", "message"),
    [
        ([0.5, 1.5], "y_proba holds 1.5"),
        ([-0.1, 0.5], "y_proba holds -0.1"),
        ([np.nan, 0.5], "y_proba has 1 missing"),
        ([0.5], "lengths differ"),
    ],
)
def test_bad_probabilities_are_named(metric, proba, message):
    with pytest.raises(ValueError, match=message):
        metric([0, 1], proba)


@pytest.mark.parametrize("n_bins", [0, 2.5, None])
def test_bad_bins_are_named(n_bins):
    with pytest.raises(ValueError, match="n_bins is"):
        ml.reliability_curve([0, 1], [0.2, 0.9], n_bins=n_bins)


def test_edges_at_the_deciles_give_scikit_learns_bins_of_equal_count():
    rng = np.random.default_rng(0)
    y, proba = rng.integers(2, size=500), rng.random(500) ** 3
    curve = ml.reliability_curve(y, proba, edges=np.quantile(proba, np.arange(1, 10) / 10))
    theirs = calibration_curve(y, proba, n_bins=10, strategy="quantile")
    assert np.array(curve[:2]) == pytest.approx(np.array(theirs)) and set(curve.rows) == {50}
