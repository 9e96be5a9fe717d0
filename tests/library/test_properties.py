"""Laws that the counts, sweeps and areas obey."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import metrics_lib as ml
from metrics_lib.datasets import Population

AREAS = [ml.roc_auc_score, ml.average_precision_score, ml.interpolated_pr_auc]


@st.composite
def scored(draw):
    score = st.integers(-3, 3).map(float) | st.floats(-1e9, 1e9)
    rows = draw(st.lists(st.tuples(st.booleans(), score), max_size=30))
    rows += [(True, draw(score)), (False, draw(score))]
    return tuple(map(np.array, zip(*rows)))


@given(scored(), st.floats(-4, 4))
def test_a_sweep_is_the_counts_at_each_threshold(rows, extra):
    y, score = rows
    swept = ml.sweep(y, score)
    assert swept.thresholds.tolist() == sorted(set(score), reverse=True)
    for i, threshold in enumerate(swept.thresholds):
        assert swept.counts[i] == ml.binary_counts(y, score >= threshold)
    for threshold in (extra, np.inf, -np.inf):
        assert swept.at(threshold) == ml.binary_counts(y, score >= threshold)


@pytest.mark.parametrize("centre", [-1.0, 0.0, 1e300])
def test_weighted_sweeps_tell_neighbouring_floats_apart(centre):
    rng = np.random.default_rng(0)
    y, score = rng.random(500) < 0.5, centre + np.spacing(centre) * rng.integers(-200, 200, 500)
    plain, weighted = ml.sweep(y, score), ml.sweep(y, score, sample_weight=np.ones(500))
    assert plain.counts == weighted.counts
    assert np.array_equal(weighted.thresholds, np.unique(score)[::-1])


@given(scored())
def test_auc_is_the_share_of_pairs_in_order(rows):
    y, score = rows
    wins = (np.sign(score[y, None] - score[~y]) + 1) / 2
    assert ml.roc_auc_score(y, score) == pytest.approx(wins.mean())
    assert ml.roc_auc_score(y, -score) == pytest.approx(1 - wins.mean())


@pytest.mark.parametrize("area", AREAS)
@given(scored(), st.randoms())
def test_areas_ignore_row_order_and_treat_weights_as_copies(area, rows, random):
    y, score = rows
    order = random.sample(range(len(y)), len(y))
    assert area(y[order], score[order]) == area(y, score)
    copies = [random.randint(1, 3) for _ in y]
    repeated = area(y.repeat(copies), score.repeat(copies))
    assert area(y, score, sample_weight=copies) == pytest.approx(repeated)


@given(scored())
def test_interpolated_area_is_the_integral_of_the_bent_curve(rows):
    counts = ml.sweep(*rows).counts
    flagged = np.linspace(1e-9, counts.flagged[-1], 20_001)
    tp = np.interp(flagged, [0, *counts.flagged], [0, *counts.tp])
    integral = np.trapezoid(tp / flagged, tp / tp[-1])
    assert ml.interpolated_pr_auc(*rows) == pytest.approx(integral, abs=2e-3)


@given(scored(), st.data())
def test_chunks_add_up(rows, data):
    y, flagged = rows[0], rows[1] > 0
    cut = data.draw(st.integers(1, len(y) - 1))
    parts = [ml.binary_counts(y[part], flagged[part]) for part in (slice(cut), slice(cut, None))]
    assert parts[0] + parts[1] == sum(parts) == ml.binary_counts(y, flagged)


@given(st.tuples(*[st.integers(1, 40)] * 4))
def test_counts_agree_with_the_functions(cells):
    counts = ml.Counts(**dict(zip(("tp", "fp", "fn", "tn"), cells)))
    rows = np.repeat([1, 0, 1, 0], cells), np.repeat([1, 1, 0, 0], cells)
    assert counts.mcc == pytest.approx(ml.matthews_corrcoef(*rows))
    assert counts.mcc == pytest.approx(np.corrcoef(*rows)[0, 1])
    assert counts.accuracy == pytest.approx(ml.accuracy_score(*rows))
    assert counts.balanced_accuracy == pytest.approx(ml.balanced_accuracy_score(*rows))
    assert counts.specificity == pytest.approx(ml.recall_score(*rows, pos_label=0))
    assert counts.npv == pytest.approx(ml.precision_score(*rows, pos_label=0))
    assert (counts.fpr, counts.fnr) == pytest.approx((1 - counts.specificity, 1 - counts.recall))
    assert counts.cost(fp=2, fn=5) == 2 * cells[1] + 5 * cells[2]


@pytest.mark.parametrize("spread", [0.6, 1, 2])
def test_a_large_sample_looks_like_its_population(spread):
    world = Population(auc=0.85, prevalence=0.2, spread=spread)
    y, score = world.sample(300_000, seed=0)
    assert ml.roc_auc_score(y, score) == pytest.approx(0.85, abs=0.005)
    assert ml.average_precision_score(y, score) == pytest.approx(world.average_precision, abs=0.01)
    assert ml.binary_counts(y, score >= 0.6).f1 == pytest.approx(world.at(0.6).f1, abs=0.01)


@pytest.mark.parametrize("spread", [0.5, 1, 2])
def test_a_calibrated_sample_is_calibrated(spread):
    y, chance = Population(auc=0.85, prevalence=0.3, spread=spread).calibrated_sample(200_000, 0)
    assert ml.expected_calibration_error(y, chance) < 0.004
    assert ml.roc_auc_score(y, chance) > 0.845
