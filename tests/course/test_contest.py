"""The contest's sums, its secrecy, and the claims of its debrief."""

import json
import re

import numpy as np

import metrics_lib as ml
from metrics_lib.teach import contest
from metrics_lib.teach.frontend import PUBLISHING, WIDGET_VIEW
from scripts import chapters

NOTEBOOK = chapters.read(chapters.select(["18"])[0])
(DEBRIEF,) = (cell for cell in NOTEBOOK.cells if "Open this after" in cell.source)
PRACTICE, PILOT, FINAL = contest.last_year(), contest.pilot(), contest.final()


def test_profit_is_the_sum_over_the_clients_called():
    earned = np.where(FINAL.subscribed, contest.SALE, 0) - contest.CALL
    by_hand = [earned[FINAL.score >= float(f"{t:.2f}")].sum() for t in contest.THRESHOLDS]
    assert FINAL.profit(contest.THRESHOLDS).tolist() == by_hand


def test_the_benchmarks_are_what_their_names_say():
    results = contest.results(PRACTICE, FINAL)
    chosen = {line["name"]: line["threshold"] for line in results["benchmarks"]}
    outcome = {name: results["outcomes"][threshold] for name, threshold in chosen.items()}
    assert outcome["Call nobody"]["cells"] == ["€0", "0", "0"]
    assert outcome["Call everyone"]["cells"][1] == f"{len(FINAL):,}"
    assert outcome["Hindsight"]["profit"] == FINAL.profit(FINAL.score).max()
    assert PRACTICE.profit(float(chosen["Best on 2009"])) == PRACTICE.profit(PRACTICE.score).max()


def test_the_clients_of_the_clue_are_not_scored():
    assert not set(PILOT.month) & set(FINAL.month)


def test_the_debrief_is_true_and_thinking_pays():
    def odds(period):
        return period.subscribed.mean() / (1 - period.subscribed.mean())

    shifted = contest.CALL / (contest.SALE - contest.CALL) * odds(PRACTICE) / odds(PILOT)
    thresholds = [
        1,
        PRACTICE.best_threshold,
        contest.CALL / contest.SALE,
        0,
        round(shifted / (1 + shifted), 2),
        PRACTICE.months(10, 12).best_threshold,
        FINAL.best_threshold,
    ]
    profits = FINAL.profit(thresholds)
    assert (np.diff(profits) > 0).all()
    lines = re.findall(r"\| ([\d.]+) \| (€[\d,]+) \|", DEBRIEF.source)
    assert [(float(t), text) for t, text in lines] == [
        *zip(thresholds, map(contest.euros, profits))
    ]
    areas = [ml.roc_auc_score(period.subscribed, period.score) for period in (PRACTICE, FINAL)]
    for figure in (*areas, odds(PRACTICE), odds(PILOT), shifted):
        assert f"{figure:.3f}" in DEBRIEF.source
    for share in (FINAL.subscribed.mean(), FINAL.score.mean()):
        assert f"{share:.1%}" in DEBRIEF.source
    everywhere = FINAL.profit(contest.THRESHOLDS)
    assert everywhere[16:21].min() >= everywhere.max() - 400
    assert everywhere[10:28].min() > FINAL.profit(0)


def test_the_saved_notebook_gives_nothing_away():
    assert re.fullmatch(r"<details><summary>.*</details>", DEBRIEF.source.strip(), re.DOTALL)
    assert DEBRIEF.source.count("</details>") == 1
    rest = [cell for cell in NOTEBOOK.cells if cell is not DEBRIEF]
    outputs = [output for cell in rest for output in cell.get("outputs", [])]
    assert not any("text/html" in output.get("data", {}) for output in outputs)
    in_view = json.dumps(rest, ensure_ascii=False)
    for secret in ("final(", contest.euros(FINAL.profit(0)), f"{FINAL.subscribed.mean():.1%}"):
        assert secret not in in_view


def test_a_learners_saved_copy_holds_no_results_either(monkeypatch):
    shown = []
    monkeypatch.delenv(PUBLISHING, raising=False)
    monkeypatch.setattr(contest, "display", lambda bundle, **_: shown.append(bundle))
    contest.Scoreboard()._ipython_display_()
    assert [set(bundle) for bundle in shown] == [{"text/plain", WIDGET_VIEW}]
