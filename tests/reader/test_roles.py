"""A column is taken for a role only when nothing else could fill it."""

import numpy as np
import pytest

import metrics_lib as ml
from metrics_lib.datasets import Population

Y, SCORE = Population(auc=0.93, prevalence=0.3).sample(400, 0)
WORDS = np.array(["ham", "spam"])


@pytest.mark.parametrize(
    ("table", "role", "both"),
    [
        ({"is_spam": Y, "label": SCORE >= 0.5, "score": SCORE}, "label", "'is_spam', 'label'"),
        (
            {"kind": WORDS[Y], "label": WORDS[1 * (SCORE >= 0.5)], "score": SCORE},
            "label",
            "'kind', 'label'",
        ),
        ({"label": Y, "score": 900 * SCORE**2, "p_spam": SCORE}, "score", "'score', 'p_spam'"),
    ],
)
def test_a_usual_name_does_not_beat_a_column_that_fits_too(table, role, both):
    with pytest.raises(ValueError, match=f"any of {both}. Name it with {role}="):
        ml.read_predictions(table)
    positive = "spam" if "kind" in table else None
    assert len(ml.read_predictions(table, **{role: role}, pos_label=positive)) == 400


def test_columns_with_another_job_are_no_rivals():
    table = {"label": Y, "score": SCORE, "predicted": SCORE > 0.5, "sex": 1 - Y, "b": SCORE / 2}
    table |= {"region": np.where(Y, "North", "South"), "remark": ["checked"] * 400}
    data = ml.read_predictions(table, group="sex", second_score="b")
    assert (data.columns["label"], data.columns["score"]) == ("label", "score")


@pytest.mark.parametrize("cut", [0.5, np.sort(SCORE[:250])[-1] + 1e-9], ids=["common", "late"])
def test_confidence_in_the_predicted_class_is_named_and_its_cure_works(cut):
    score = SCORE / (2 * cut) if cut > 0.5 else SCORE.copy()
    score[-1] = 0.7
    predicted = np.where(score >= 0.5, "yes", "no")
    table = {
        "target": Y,
        "prediction_label": predicted,
        "prediction_score": np.maximum(score, 1 - score),
    }
    with pytest.raises(ValueError, match="confidence in the predicted class"):
        ml.read_predictions(table)
    table["p"] = np.where(
        predicted == "yes", table["prediction_score"], 1 - table["prediction_score"]
    )
    assert ml.read_predictions(table, score="p").y_score == pytest.approx(score)


def test_high_scores_with_a_threshold_on_them_are_read_as_they_are():
    high = 0.5 + SCORE / 2
    data = ml.read_predictions({"label": Y, "flagged": high > 0.8, "score": high})
    assert np.array_equal(data.y_score, high)
