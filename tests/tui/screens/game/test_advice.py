import re

import pytest

from maproom.core.analysis.estimate import Estimate
from maproom.core.computer import hint_plan
from maproom.core.engine.match import Match
from maproom.core.games.blitzkrieg.ai.levels import BlitzkriegAdvisor
from maproom.core.registry import game_for
from maproom.scenarios import loader
from maproom.tui.session import advice
from maproom.tui.session.thinking import deadline_in
from support.driver import running
from support.games import TO_TURN_2, played

PLANNING = played([*TO_TURN_2, "attack XV F3"], allied="cadet")


def test_a_hint_shows_its_plan_until_the_cursor_moves(library):
    with running(library, PLANNING) as player:
        player.press("h")
        player.sees("Suggested plan", "Enter plays it", "A hinted game is not rated")
        player.press("escape")
        assert "Suggested plan" not in player.text
        player.press("h")
        player.sees("h play and hint")
        hinted = player.app.screen.selection.hint.plan[0]
        player.press("h")
        assert player.match.record == (*PLANNING.record, hinted)
        player.sees("Enter plays it")


@pytest.mark.parametrize(
    ("setup", "moves", "reason"),
    [
        ("blitzkrieg-france", [], "Takes F4 Sedan 83% of the time, not 72%."),
        ("red-thunder", ["attack THU KAS", "stance static", "roll 6", "roll 1"], "Gains Ruhr (9 VP)"),
    ],
)
def test_a_hint_gives_its_reasons_under_a_heading(library, maproom, setup, moves, reason):
    match = Match.begin(game_for(loader.load_builtin(setup)), seed=1, dice="typed").continued(moves)
    library.save_as(match, "here")
    said = maproom("play", "here", "--plain", lines=["", "hint", "quit"])[1]
    _, first_line, *_ = said.partition("Hint: ")[2].partition("Why.")[2].splitlines()
    assert first_line.strip().startswith(reason)


def test_two_plans_are_estimated_side_by_side(library, monkeypatch):
    monkeypatch.setattr(BlitzkriegAdvisor, "trials", 150)
    with running(library, PLANNING, size=(80, 50)) as player:
        player.press("e", "k", "escape", "u", ":", *"xxvi b1", "enter", "e")
        player.sees("This plan: attack XXVI B1.", "Kept: attack XV F3.", "German victory", "Cut off 7A", "The outcome")
        assert re.search(r"Trials +150 +150", player.text)
        assert re.search(r"The Germans take F3 Arras +0% ±\d +[567]\d% ±\d", player.text)


def test_the_hint_in_an_estimate_is_a_whole_plan_of_the_computers_own(library, monkeypatch):
    monkeypatch.setattr(BlitzkriegAdvisor, "trials", 20)
    monkeypatch.setattr(advice, "hint_deadline", lambda match: None)
    unplanned = PLANNING.undo()
    own_plan = unplanned
    while own_plan.state.step == "arrows" and len(own_plan.moves) > 3:
        own_plan = own_plan.play(own_plan.moves[0])
    hinted = [move for move in hint_plan(unplanned) if move != "done"]
    with running(library, own_plan, size=(120, 50)) as player:
        player.press("e", "h")
        assert f"Hint: {', '.join(hinted)}." in " ".join(player.text.split())
        assert player.match.record == own_plan.record and list(own_plan.record[unplanned.length :]) != hinted


def test_keys_work_while_an_estimate_is_being_refined(library, monkeypatch):
    monkeypatch.setattr(BlitzkriegAdvisor, "trials", 10**9)
    with running(library, PLANNING) as player:
        player.tap("e")
        player.wait(lambda: "German victory" in player.text and "…" not in player.text)
        player.tap("escape")
        player.wait(lambda: "choose a troop" in player.text)


def test_the_margin_narrows_with_more_trials():
    estimate, errors = Estimate(PLANNING, "german"), []
    for trials in (1, BlitzkriegAdvisor.trials):
        while estimate.results.games < trials:
            estimate.refine(deadline_in(0.001))
        errors.append(estimate.results.wins("german").error)
    assert errors[1] < 0.6 * errors[0]
