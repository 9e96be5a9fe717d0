"""Break the course on purpose, in a copy, and see that the checks notice."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from scripts import chapters

FIRST = chapters.CHAPTERS[0]


def edited(old, new):
    notebook = chapters.read(FIRST)
    cell = next(cell for cell in notebook.cells if old in cell.source)
    cell.source = cell.source.replace(old, new)
    return notebook


def test_a_wrong_formula_fails_nbval(tmp_path):
    shutil.copytree(chapters.ROOT / "metrics_lib", tmp_path / "metrics_lib")
    shutil.copy(FIRST, tmp_path)
    counts = tmp_path / "metrics_lib" / "counts.py"
    right = counts.read_text(encoding="utf-8")
    wrong = right.replace("ratio(self.tp, self.tp + self.fp)", "ratio(self.tp, self.tp + self.fn)")
    counts.write_text(wrong, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", FIRST.name]
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
    run = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
    )
    assert run.returncode == 1
    assert "mismatch 'text/plain'" in run.stdout
    assert "def patients_explorer" in run.stdout, "an explorer's readouts are checked too"


def test_a_layer_that_breaks_in_one_state_fails_the_site_build(tmp_path):
    pytest.importorskip("jupyter_book")
    for folder in ("scripts", "book/_ext", "book/_static"):
        shutil.copytree(chapters.ROOT / folder, tmp_path / folder)
    shutil.copy(chapters.ROOT / "_config.yml", tmp_path)
    (tmp_path / "notebooks").mkdir()
    broken = edited('seat(ax, "tp", tp)', 'seat(ax, "tp", tp + 0 // (tp - 3))')
    nbformat.write(broken, tmp_path / "notebooks" / FIRST.name)
    command = [sys.executable, "-m", "scripts.build_site", "--only", "01"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 1
    assert "Layer 'ill_patients' fails at {'tp': 3}" in run.stdout + run.stderr
