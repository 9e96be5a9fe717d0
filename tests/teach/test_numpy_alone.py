"""What is meant for a browser works where NumPy is the only third-party package."""

import ast
import subprocess
import sys

import pytest

from scripts import chapters
from scripts.chapters import ROOT

ONLY_NUMPY = """
import sys

refused = set()

class OnlyNumPy:
    def find_spec(name, path, target=None):
        ours = name in sys.stdlib_module_names or name.startswith("_sysconfigdata")
        if path is None and not ours and name not in ("numpy", "metrics_lib"):
            refused.add(name)
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

sys.meta_path.insert(0, OnlyNumPy)
"""

PACKAGE = ROOT / "metrics_lib"
FILES = [
    *(
        path
        for path in PACKAGE.rglob("*.py")
        if path.relative_to(PACKAGE).parts[0] not in ("launcher", "reader", "teach")
    ),
    *PACKAGE.glob("teach/exercises/*.py"),
]
MODULES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in FILES
)

CALLS = [
    "ml.classification_report(y, score > 0.5)",
    "ml.average_precision_score(y, score), ml.log_loss(y, score), ml.r2_score(y, score)",
    "ml.ndcg_score([y], [score])",
    "ml.equalized_odds_difference(y, score > 0.5, sensitive_features=np.arange(500) % 2)",
    "ml.bootstrap_interval(ml.roc_auc_score, y, score), ml.delong_interval(y, score)",
    "ml.bootstrap_difference(ml.r2_score, y, score, y / 2, unit=np.arange(500) % 9)",
    "ml.mean_interval(score)",
    "ml.threshold_for_precision(y, score, 0.7, confidence=0.9)",
    "ml.threshold_for_recall(y, score, 0.7, confidence=0.9)",
    "ml.silhouette_score(points, y)",
    "ml.davies_bouldin_score(points, y)",
    "ml.calinski_harabasz_score(points, y)",
    "[datasets.load(name) for name in datasets.names()]",
    "world.calibrated_sample(9, 0), world.at(0.5), world.sweep(), world.average_precision",
]


def run(*lines):
    command = [sys.executable, "-c", "\n".join(lines)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_other_packages_are_out_of_reach():
    with pytest.raises(AssertionError, match="No module named 'matplotlib'"):
        run(ONLY_NUMPY, "from metrics_lib.teach import plots")


def test_every_module_imports():
    run(ONLY_NUMPY, *(f"import {module}" for module in MODULES))


@pytest.mark.parametrize("call", CALLS)
def test_calculations_and_data_work(call):
    run(
        ONLY_NUMPY,
        "import numpy as np, metrics_lib as ml",
        "from metrics_lib import datasets",
        "world = datasets.Population(auc=0.9)",
        "y, score = world.sample(500, seed=0)",
        "points = np.column_stack([score, score**2])",
        call,
    )


@pytest.mark.parametrize(
    "path",
    [path for path in chapters.CHAPTERS if chapters.exercises(chapters.read(path))],
    ids=lambda path: path.stem,
)
def test_solutions_pass(path):
    notebook, lines = chapters.read(path), [ONLY_NUMPY, "from contextlib import suppress"]
    for statement in ast.parse(chapters.imports(notebook)).body:  # some are for the figures
        lines += [f"with suppress(ModuleNotFoundError): {ast.unparse(statement)}"]
    lines += ["refused.clear()"]
    for exercise in chapters.exercises(notebook):
        if "make_report(" not in exercise.solution:  # a report needs the reader
            lines += [exercise.solution, f"said = {exercise.check}"]
            lines += [f"assert said.status == 'Correct', ({exercise.title!r}, said)"]
    # A checker swallows errors, so its verdict alone could hide a failed import.
    run(*lines, "assert not refused, refused")


@pytest.mark.parametrize("command", ["start", "check"])
def test_the_launcher_starts(command):
    launch = "from metrics_lib.launcher.command import main"
    assert "usage:" in run(ONLY_NUMPY, launch, f"main([{command!r}, '--help'])")
