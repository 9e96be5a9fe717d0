"""The calls in the chapters' summaries run, given data under the names that they use."""

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression

from metrics_lib.teach.report import MinRecall, make_report
from scripts import chapters
from tests.programs.pages import blocks


def summary(path):
    cells = chapters.read(path).cells
    return [code for c in cells if c.source.startswith("## Summary") for code in blocks(c.source)]


SUMMARIES = {path.stem: code for path in chapters.CHAPTERS if (code := summary(path))}


def data_for(chapter):
    classes = 3 if "many-" in chapter else 2
    X, y = make_classification(120, n_informative=4, n_classes=classes, random_state=0)
    model = LogisticRegression().fit(X, y)
    chances, rows = model.predict_proba(X), np.arange(len(y))
    names = {
        "np": np,
        "LogisticRegression": LogisticRegression,
        "model": model,
        "X": X,
        "x": X,
        "y": y,
        "y_true": y,
        "y_pred": model.predict(X),
        "y_score": chances[:, 1],
        "y_proba": chances if classes > 2 else chances[:, 1],
        "labels": y,
        "group": rows % 2,
        "kept": rows[::2],
        "weights": np.ones(len(y))[::2],
        "past": rows[:90],
        "grades": np.array([3, 0, 2, 1, 0]),
        "ranks": rows + 1,
        "latency_ms": rows,
    }
    if "many-labels" in chapter:
        names |= {"y_true": np.eye(classes, dtype=int)[y], "y_pred": chances > 0.3}
    if "your-own-model" in chapter:
        names["report"] = make_report("predictions.csv", goal=MinRecall(0.8))
    return names


def test_the_summaries_are_found():
    assert len(SUMMARIES) >= 17


@pytest.mark.parametrize(
    "chapter",
    # SciPy's bootstrap calls scikit-learn's AUC 9,999 times.
    [pytest.param(c, marks=[pytest.mark.slow] if "how-sure" in c else []) for c in SUMMARIES],
)
def test_the_summary_runs(chapter, folder, monkeypatch):
    monkeypatch.chdir(folder)
    names = data_for(chapter)
    for code in SUMMARIES[chapter]:
        exec(code, names)
