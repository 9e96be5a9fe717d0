import json

import pytest

from metrics_lib.launcher import checkup
from metrics_lib.launcher.command import main
from metrics_lib.launcher.copies import RECORD, lay_out
from scripts import chapters


@pytest.fixture
def release(tmp_path):
    """Ship a version of one chapter, lay it out, and give what was said."""
    originals = tmp_path / "originals"
    originals.mkdir()

    def ship(text):
        (originals / "01.ipynb").write_text(text)
        return " ".join(lay_out(originals, tmp_path / "mine"))

    return ship


def mine(tmp_path):
    return {path.name: path.read_text() for path in (tmp_path / "mine").glob("*.ipynb")}


def test_an_untouched_chapter_is_upgraded_and_a_deleted_one_comes_back(release, tmp_path):
    release("v1")
    assert "Updated 01.ipynb" in release("v2")
    (tmp_path / "mine/01.ipynb").unlink()
    release("v2")
    assert mine(tmp_path) == {"01.ipynb": "v2"}


def test_work_survives_second_runs_and_upgrades(release, tmp_path):
    release("v1")
    (tmp_path / "mine/01.ipynb").write_text("my work")
    assert "Kept your changes" in release("v1")
    assert mine(tmp_path) == {"01.ipynb": "my work"}
    assert "its newer version is 01-new.ipynb" in release("v2")
    release("v2")
    release("v3")
    assert mine(tmp_path) == {"01.ipynb": "my work", "01-new.ipynb": "v3"}
    (tmp_path / "mine/01-new.ipynb").write_text("more work")
    release("v3")
    release("v4")
    assert mine(tmp_path) == {
        "01.ipynb": "my work",
        "01-new.ipynb": "more work",
        "01-new2.ipynb": "v4",
    }


@pytest.mark.parametrize("record", ["", "[1]", "{}"])
def test_work_survives_a_damaged_record(release, tmp_path, record):
    release("v1")
    (tmp_path / "mine/01.ipynb").write_text("my work")
    (tmp_path / "mine" / RECORD).write_text(record)
    release("v1")
    assert mine(tmp_path) == {"01.ipynb": "my work", "01-new.ipynb": "v1"}


def test_start_lays_out_every_notebook_and_the_start_page_links_them(tmp_path):
    assert main(["start", str(tmp_path / "a b"), "--no-launch"]) == 0
    assert sorted(p.name for p in (tmp_path / "a b").glob("*.ipynb")) == [
        p.name for p in chapters.NOTEBOOKS
    ]
    start = json.dumps(chapters.read(tmp_path / "a b" / "00-start.ipynb"))
    assert [path.name for path in chapters.CHAPTERS if f"({path.name})" not in start] == []


def test_a_folder_that_cannot_be_used_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    for folder in (tmp_path / "file", chapters.ROOT / "notebooks"):
        assert main(["start", str(folder), "--no-launch"]) == 1
        assert str(folder) in capsys.readouterr().err


def test_check_passes_here(capsys):
    assert main(["check"]) == 0
    assert capsys.readouterr().out.count("ok  ") == 3


def test_check_says_how_to_mend_what_is_broken(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(checkup, "IN_THE_KERNEL", "import a_missing_package")
    monkeypatch.setattr("jupyter_core.paths.jupyter_path", lambda *_: [str(tmp_path)])
    monkeypatch.setattr("metrics_lib.datasets.bundled.TABLES", tmp_path)
    assert main(["check"]) == 1
    said = capsys.readouterr().out
    assert said.count("FAILED") == 3
    assert "a_missing_package" in said and "jupyterlab_widgets" in said
