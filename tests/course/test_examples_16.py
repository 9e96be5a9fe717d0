"""Chapter 16 hides its recomputations from nbval, so they are checked here."""

import re

import pytest

from metrics_lib.teach.claims import FAILS, HOLDS, UNDECIDED
from scripts import chapters

# Words from each claim: whether it holds, and the figures that its working must show.
TRUTHS = {
    "90% accurate": (False, "91% 90%"),
    "finds 80%": (True, "80%"),
    "Nearly half": (True, "46.7% 0.533"),
    "trust an all-clear": (False, "0.922 0.976"),
    "Accuracy is 0.75": (True, "0.75"),
    "Precision is 0.67": (False, "0.75 0.75 0.75"),
    "AUC is 0.85": (False, "0.9375 0.95"),
    "lower threshold": (True, "0.4 1.00"),
    "MAE is 9,600": (True, "9,600"),
    "MSE is 146,900,000": (False, "122,800,000 11,082 0.805"),
    "average miss": (False, "9,600 11,082"),
    "beats always quoting the mean": (True, "25,068 11,082"),
    "adjusts to 0.744": (False, "0.747"),
    "features are useless": (False, ""),
    "MAP is 0.79": (True, "0.79"),
    "DCG of 4.431": (True, "4.431"),
    "NDCG is 0.931": (False, "4.762 0.930"),
    "rank 1.92": (False, "0.521 1.92 2.5"),
    "92.14%": (True, "92.14"),
    "folds is 0.82": (False, "0.84 0.75"),
    "any query": (False, "76.5%"),
    "micro-F1 equals accuracy": (True, ""),
    "weighted by support": (False, "0.780 0.780 0.780 0.869 0.780 0.800"),
    "$130,000": (True, "130,000"),
    "within a year": (True, "220,000 110% 10%"),
    "convert best": (False, "0.6 4.3"),
    "funnel shows": (False, "0.98 0.54"),
    "between 0.5 and 1": (False, "0.0625"),
    "score is halved": (True, "0.9375"),
    "R² lies between": (False, "−3"),
    "F1 is never above": (True, ""),
    "equal FPR": (False, "0.8 0.1 0.889 0.471"),
}


@pytest.fixture(scope="module")
def notebook():
    return chapters.read(*chapters.select(["16"]))


@pytest.fixture(scope="module")
def claims(notebook):
    shown, names = [], {}
    for cell in notebook.cells:
        if cell.cell_type == "code" and "Explorer(" not in cell.source:
            exec(cell.source, names)
            names["display"] = lambda *cards: shown.extend(cards)
    return shown


def test_every_claim_is_listed_here(claims):
    assert len(claims) == len(TRUTHS)


@pytest.mark.parametrize("words", TRUTHS)
def test_the_verdict_and_the_working(claims, words):
    (claim,) = (claim for claim in claims if words in claim.title)
    holds, figures = TRUTHS[words]
    assert claim.holds == holds
    shown = iter(re.findall(r"−?\d+(?:[,.]\d+)*%?", claim.why))
    assert all(figure in shown for figure in figures.split()), claim.why  # in that order


def test_the_working_waits_for_a_verdict(claims, notebook):
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    saved = "\n".join(out.get("data", {}).get("text/plain", "") for out in outputs)
    for claim in claims:
        verdicts = claim.controls["verdict"].values
        reply = {verdict: claim.words({"verdict": i}) for i, verdict in enumerate(verdicts)}
        right, wrong = (HOLDS, FAILS) if claim.holds else (FAILS, HOLDS)
        assert claim.title in saved and claim.why not in saved
        assert claim.words(claim.opening) == reply[UNDECIDED] and "hold" not in reply[UNDECIDED]
        assert reply[right].startswith("Right") and reply[right].endswith(claim.why)
        assert reply[wrong].startswith("Not quite") and reply[wrong].endswith(claim.why)
