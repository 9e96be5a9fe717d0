"""Each sentence appears when it is true, and only then."""

import re

import numpy as np
import pytest

from metrics_lib import Counts
from metrics_lib.teach.report import Capacity, Costs, MinPrecision, MinRecall, make_report
from metrics_lib.teach.report.decision import extra_cost
from metrics_lib.teach.report.groups import furthest_apart
from metrics_lib.teach.report.split import Rows

RECALL = MinRecall(0.7)


def said(table, goal=RECALL, **options):
    return " ".join(found.headline for found in make_report(table, goal=goal, **options).findings)


def test_a_sound_model_draws_no_warning(rows):
    table = rows(20_000) | {"time": np.arange(20_000), "group": np.arange(20_000) % 5}
    text = said(table, time="time", group="group")
    for expected in ("beat guessing", "No clear fault in calibration", "No clear gap"):
        assert expected in text
    assert "prevalence changes" not in text and "missed" not in text


def test_inverted_scores_get_no_threshold(rows):
    report = make_report(rows(), goal=RECALL, pos_label=0)
    assert report.findings[0].headline == "These scores are inverted."
    assert report.threshold is None


def test_noise_is_neither_inverted_nor_useful(rows):
    text = said(rows() | {"score": rows(seed=2)["score"]}, Costs(fp=1, fn=1))
    assert "not clearly better than guessing" in text and "no clear saving" in text


@pytest.mark.parametrize("positives", [1, 4, 30])
def test_too_few_positives(positives):
    table = {"label": np.arange(500) < positives, "score": np.linspace(1, 0, 500)}
    assert said(table, MinRecall(0.5)).startswith("Too few positives to say.")


def test_a_refused_target_says_what_is_reachable_and_that_is_true(rows):
    table = rows()
    report = make_report(table, goal=MinPrecision(0.99))
    assert report.threshold is None and "out of reach" in report.findings[0].headline
    assert "confidence=" not in report.findings[0].detail
    reachable = float(report.findings[0].detail.split("best reachable is ")[1][:5])
    assert make_report(table, goal=MinPrecision(reachable)).threshold is not None


def test_a_queue_smaller_than_the_top_tie_is_refused(rows):
    table = rows()
    text = said(table | {"score": 1.0 * (table["score"] > 0.3)}, Capacity(1, per=100))
    assert "out of reach" in text and "decisions already made" in text


def test_a_model_that_decays_misses_its_goal_on_the_later_rows(rows):
    early, late = rows(), rows(seed=2, shift=-4)
    table = {name: np.append(early[name], late[name]) for name in early}
    table["time"] = np.arange(8000)
    text = said(table, time="time")
    assert "The goal is missed." in text and "prevalence changes" in text
    table["time"] = -table["time"]
    assert "overflows" in said(table, Capacity(1, per=20), time="time")


def test_calibration_is_judged_only_for_probabilities(rows):
    table = rows()
    assert "Do not read the scores as" in said(table | {"score": table["score"] ** 0.5})
    assert "not probabilities" in said(table | {"score": np.log(table["score"])})
    assert "not probabilities" in said(table, probabilities=False)


def test_a_gap_between_groups_and_the_better_model_are_named(rows):
    table = rows() | {"group": np.arange(4000) % 2}
    table |= {"good": table["score"], "score": table["score"] / (1 + 9 * table["group"])}
    text = said(table, group="group", second_score="good")
    assert "groups differ in recall" in text and "“good” ranks the rows better" in text
    assert "Neither model" in said(
        table | {"good": table["score"] / 2}, label="label", second_score="good"
    )


def test_a_group_with_few_positives_still_has_its_false_alarms_compared():
    group = np.repeat(list("ABC"), 1000)
    y = np.append(np.arange(2000) % 4 == 0, np.arange(1000) < 4)
    score = np.random.default_rng(0).normal(size=3000) + 2 * y + 3 * (group == "C")
    found = make_report({"label": y, "score": score, "g": group}, goal=RECALL, group="g").findings
    assert found[-1].headline == "The groups differ in FPR." and "“C”" in found[-1].detail


def test_a_failing_group_is_named_though_it_is_not_among_the_largest():
    rng, sizes = np.random.default_rng(0), [4000] * 12 + [3500] + [12] * 40
    group = np.repeat([f"g{i}" for i in range(len(sizes))], sizes)
    y = rng.random(len(group)) < np.where(np.arange(len(group)) < 51_500, 0.2, 0.9)
    score = rng.normal(size=len(y)) + np.where(group == "g12", 0.3, 2.5) * y
    report = make_report({"label": y, "score": score, "g": group}, goal=MinRecall(0.8), group="g")
    assert report.findings[-1].headline == "The groups differ in recall."
    assert re.search(r"Recall runs from 0\.[01]\d\d for “g12”", report.findings[-1].detail)
    assert '<th scope="row">g12</th>' in report.html


def test_luck_in_tiny_groups_is_rarely_called_a_gap():
    rng, sizes = np.random.default_rng(0), np.append(20_000, np.full(100, 20))
    worlds = [
        Counts(tp=0, fn=0, fp=fp, tn=sizes - fp) for fp in rng.binomial(sizes, 0.01, (60, 101))
    ]
    assert np.mean([furthest_apart([c[i] for i in range(101)], "fpr")[2] for c in worlds]) <= 0.05


def test_many_equal_groups_show_no_gap(rows):
    assert "No clear gap" in said(rows(60_000) | {"g": np.arange(60_000) % 300}, group="g")


@pytest.mark.parametrize("fault", ["among low scores", "among the few high ones"])
def test_a_fault_in_calibration_is_found_wherever_it_lies(fault):
    rng = np.random.default_rng(0)
    if fault == "among low scores":  # right on average, and all in the first bin of equal width
        score = 0.05 * rng.random(200_000) ** 4
        chance = 0.0087 + 0.13 * score
    else:  # too few to show in a bin of equal count
        score = np.append(0.3 * rng.random(200_000), np.full(100, 0.95))
        chance = np.minimum(score, 0.5)
    assert "Do not read the scores as" in said(
        {"label": rng.random(len(score)) < chance, "score": score}
    )


@pytest.mark.slow
def test_a_few_huge_amounts_do_not_fool_the_saving():
    """Flagging at random catches half the money, at a price that makes it a slight loss."""
    rng, goal, results = np.random.default_rng(0), Costs(fp=0.45, fn_per_amount=1), []
    truth = 0.5 * (0.05 * np.exp(2) - 0.95 * 0.45)
    for seed in range(300):
        rows = Rows(rng.random(2000) < 0.05, np.zeros(2000), rng.lognormal(0, 2, 2000))
        saving = extra_cost(rows, np.asarray(False), rng.random(2000) < 0.5, goal, seed)
        results.append([truth in saving, saving.low > 0])
    covered, wrongly_praised = np.mean(results, axis=0)
    assert truth < 0 and covered >= 0.9 and wrongly_praised < 0.05


def test_flagging_everything_is_not_called_a_success():
    report = make_report({"label": np.arange(400) % 2, "score": np.full(400, 0.5)}, goal=RECALL)
    assert report.findings[0].headline == "Only flagging everything meets the goal."
