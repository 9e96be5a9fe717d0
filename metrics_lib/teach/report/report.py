"""The report as a script meets it: make one, read its findings, save it."""

import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import fill
from typing import Any

from ...reader import read_predictions
from .analysis import Analysis, analyse
from .findings import Finding, findings
from .goals import Goal
from .page import page


@dataclass(frozen=True, repr=False)
class Report:
    """The numbers (`analysis`), what follows from them (`findings`) and the page (`html`)."""

    analysis: Analysis

    @property
    def threshold(self) -> float | None:
        """Flag a row whose score is at least this. None if the report offers no threshold."""
        return self.analysis.decision.threshold if self.analysis.decision else None

    @cached_property
    def findings(self) -> list[Finding]:
        """The verdict, then the other findings."""
        return findings(self.analysis)

    @cached_property
    def html(self) -> str:
        """One page that needs no other file and no network."""
        return page(self.analysis, self.findings)

    def __repr__(self) -> str:
        return "\n".join(fill(str(found), 88, subsequent_indent="  ") for found in self.findings)


def make_report(
    source: Any, *, goal: Goal, seed: int = 0, probabilities: bool = True, **reading: Any
) -> Report:
    """Read `source`, choose a threshold for `goal` on half of its rows, and check it on the rest.

    `source` and the `reading` options (`label=`, `score=`, …) are those of `read_predictions`.
    `seed` fixes the split and the resampling. `probabilities=False` says that scores between 0
    and 1 are not meant as chances, and leaves calibration out.
    """
    if not isinstance(goal, Goal):
        raise ValueError(f"goal is {goal!r}. Pass MinRecall, MinPrecision, Costs or Capacity.")
    if not isinstance(seed, int) or seed < 0:
        raise ValueError(f"seed is {seed!r}. Pass a whole number that is not negative.")
    return Report(analyse(read_predictions(source, **reading), goal, seed, probabilities))


def write_report(
    source: Any, to: str | Path, *, goal: Goal, overwrite: bool = False, **options: Any
) -> Report:
    """Make a report as `make_report` does, and save it as the HTML file `to`.

    An existing file is replaced only with `overwrite=True`, and `source` never is.
    """
    to = Path(to).expanduser()
    if to.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"The report is a web page, and {to.name!r} is not. End it in .html.")
    if not to.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {to.parent}. Make it first.")
    taken = f"{to} exists. Choose another name, or pass overwrite=True."
    if to.exists():
        if isinstance(source, str | Path) and to.samefile(Path(source).expanduser()):
            raise ValueError(f"{to} is the file of predictions. Give the report another name.")
        if not overwrite:
            raise FileExistsError(taken)
    report = make_report(source, goal=goal, **options)
    with TemporaryDirectory(dir=to.resolve().parent, prefix=".draft-") as folder:
        draft = Path(folder, to.name)  # so that a full disk leaves the old report, or none
        draft.write_bytes(report.html.encode())
        if to.exists():
            if not overwrite:  # it appeared while the report was being made
                raise FileExistsError(taken)
            shutil.copymode(to, draft)
        draft.replace(to.resolve())
    return report
