"""Learners keep their copies, so what a release shipped must run on today's library."""

import io
import os
import subprocess
import zipfile

import nbformat
import pytest

from metrics_lib.teach.exercises.checker import CORRECT
from scripts import chapters
from tests.programs import pages

RELEASES = {"1.0.0": "c3671e82eedfe069c66ffac708344d7673d57312"}


def files_of(commit):
    command = ["git", "archive", "--format=zip", commit, "*.md", "notebooks"]
    archive = subprocess.run(command, cwd=chapters.ROOT, capture_output=True, check=True).stdout
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        names = [name for name in files.namelist() if name.endswith((".md", ".ipynb"))]
        return {name: files.read(name).decode() for name in names}


NOTEBOOKS, PAGES, UNREADABLE = {}, {}, {}
for version, commit in RELEASES.items():
    try:
        files = files_of(commit)
    except (FileNotFoundError, subprocess.CalledProcessError) as error:
        UNREADABLE[version] = getattr(error, "stderr", b"git is not installed").decode().strip()
        continue
    NOTEBOOKS |= {f"{version}/{n}": text for n, text in files.items() if n.endswith(".ipynb")}
    PAGES |= {f"{version}/{name}": program for name, program in pages.programs(files).items()}


@pytest.mark.parametrize("version", RELEASES)
def test_the_release_is_in_the_history(version):
    if version in UNREADABLE:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(
            f"Cannot read release {version} ({UNREADABLE[version]}). "
            "Use a full clone, or run: git fetch --unshallow"
        )
    assert f"{version}/README.md" in PAGES and f"{version}/notebooks/00-start.ipynb" in NOTEBOOKS


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_notebook_runs(name, run):
    run(nbformat.reads(NOTEBOOKS[name], as_version=4))


@pytest.mark.slow
@pytest.mark.parametrize("name", PAGES)
def test_the_page_runs(name, run):
    run(PAGES[name])


@pytest.mark.parametrize("name", [n for n, text in NOTEBOOKS.items() if '"exercise"' in text])
def test_the_solutions_pass(name):
    notebook = nbformat.reads(NOTEBOOKS[name], as_version=4)
    verdicts = chapters.verdicts(notebook)
    assert {verdict.status for verdict in verdicts.values()} == {CORRECT}, verdicts
