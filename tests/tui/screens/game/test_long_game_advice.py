"""Hints, estimates, reports and the computer's thinking, in a game that has a strategy."""

import threading
from functools import cache

from textual import events

from maproom.core.ai.plan_search import PlanSearch
from maproom.core.analysis.game_analysis import analysis_of
from maproom.core.analysis.review import Review
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.screens.review.report import battle_report, battle_report_html
from maproom.tui.session import advice, thinking
from maproom.tui.session.allowance import Allowance
from maproom.tui.session.new_match import new_match, seating
from support.driver import running


@cache
def at_movement():
    """Red Storm, at the Pact's first movement."""
    match = Match.begin(game_for(loader.load_builtin("red-storm")), seed=1, seats={"nato": "colonel"})
    while presenter_for(match.game).scene(match.view(None)).phase != "Pact movement":
        match = match.play(choose_move(match, "cadet"))
    return match


def test_a_hint_says_why_and_an_estimate_tells_of_this_turn(library, monkeypatch):
    monkeypatch.setattr("maproom.core.analysis.turn_estimate._TRIALS", 5)
    monkeypatch.setattr(advice, "hint_deadline", lambda match: lambda: True)  # so it takes its likeliest plan
    with running(library, at_movement()) as player:
        player.press("s", "h")
        player.sees("Aim: ", "Plan: ")
        player.press("escape", "e")
        player.sees("from the start of this turn to its end", "Pact units lost", "NATO units lost", "Places taken")


def test_leaving_stops_the_computers_search(library, monkeypatch):
    searches = []

    def endless(match, level, is_time_up):
        ended = threading.Event()
        searches.append(ended)
        while not is_time_up():
            ended.wait(0.01)
        ended.set()
        return match.moves[0]

    monkeypatch.setattr(advice, "choose_move", endless)
    monkeypatch.setattr("maproom.tui.screens.game.play_screen._SECONDS_BETWEEN_TICKS", 0.01)
    monkeypatch.setattr(thinking.Thought, "seconds", 3)
    monkeypatch.setattr("support.driver.Player.waits_for_work", False)
    match = Match.begin(at_movement().game, seed=1, seats={at_movement().plies[0].mover: "marshal"})
    with running(library, match) as player:
        player.app.post_message(events.Key("s", "s"))
        player.wait(lambda: "is thinking… 3 s" in player.text and not all(ended.is_set() for ended in searches))
    assert all(ended.wait(30) for ended in searches)


def test_past_its_share_of_a_server_the_computer_rests_and_then_moves(monkeypatch):
    allowance = Allowance(1, 0)
    monkeypatch.setattr(thinking, "allowance", allowance)
    monkeypatch.setattr(thinking.os, "setpriority", lambda *args: None)  # or this process would keep the lower one
    allowance.spend(0.1)
    assert thinking.Thought().run(lambda is_time_up: allowance.spend(0), 5) == 0


def test_a_routine_chore_runs_no_search(library, monkeypatch):
    monkeypatch.delattr(PlanSearch, "run")
    with running(library, new_match(loader.load_builtin("no-retreat-dunkirk"), opponent="human", seed=1)) as player:
        player.press("enter", "s", "a")
        player.sees("a plan for the set-up")


def test_the_colonel_is_the_usual_opponent():
    assert seating(at_movement().game, None, None)["nato"] == "colonel"


def test_a_report_draws_the_chances_and_no_threshold_as_a_score():
    match = Match.begin(game_for(loader.load_builtin("no-retreat-dunkirk")), seed=1, seats={"allied": "cadet"})
    analysis = analysis_of(Review.of_save(match))
    report = battle_report(analysis)
    assert "the staff's rough estimate" in report and "German score" in report and "Allied score" not in report
    assert battle_report_html(analysis).count('class="curve') == 2
