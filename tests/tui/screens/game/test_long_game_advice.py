"""Hints, estimates, reports and the computer's thinking, in a game that has a strategy."""

import io
import math
import threading
import time
from functools import cache

import pytest
from msgspec.structs import replace
from textual import events

from maproom.core.ai.plan_search import PlanSearch
from maproom.core.analysis.game_analysis import analysis_of
from maproom.core.analysis.recorded_game import recorded_game
from maproom.core.analysis.review import Review
from maproom.core.computer import choose_move
from maproom.core.display.questions import Chore
from maproom.core.engine.match import Match, Origin
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.linemode.game import LineGame
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.screens.game.selection import Selection
from maproom.tui.screens.review.report import battle_report, battle_report_html
from maproom.tui.session import advice, staff, thinking
from maproom.tui.session.allowance import Allowance
from maproom.tui.session.delegation import Delegation
from maproom.tui.session.new_match import new_match, seating
from maproom.tui.session.record_text import outcome
from maproom.tui.session.save_summary import describe
from maproom.tui.session.unsaved import UnsavedSession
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


def test_escape_cuts_a_hint_short(library, monkeypatch):
    searching = threading.Event()

    def waits_for_its_time(match, is_time_up):
        searching.set()
        while not is_time_up():
            time.sleep(0.01)
        return [match.moves[0]], advice.Rationale()

    monkeypatch.setattr(advice, "staffs_plan", waits_for_its_time)
    monkeypatch.setattr(staff, "hinted_run", lambda session, hint: None)
    monkeypatch.setattr(advice, "_SECONDS_FOR_A_PHASE", math.inf)
    with running(library, at_movement()) as player:
        player.press("s")
        player.tap("h")
        player.wait(lambda: searching.is_set() and "The staff is planning…" in player.text)
        player.press("escape")
        assert "planning" not in player.text and "hinted" in player.match.marks


def test_a_hint_names_its_move_in_words(library, monkeypatch):
    monkeypatch.setattr(advice, "staffs_plan", lambda match, is_time_up: (["fighters 2"], advice.Rationale()))
    with running(library, new_match(loader.load_builtin("red-storm"), seed=1)) as player:
        player.press("s", "h")
        assert player.prompt.startswith("Hint: 2 fighters.")


def test_the_enemys_thinking_is_not_laid_to_the_staff():
    session = UnsavedSession(new_match(loader.load_builtin("red-storm"), side="nato", seed=1))
    while session.report:
        session.finish_report()
    session.delegate(Delegation("nato", 0, Chore("attacks", "the attacks")))
    assert "the computer (colonel) is thinking" in Selection(session).prompt()[1]


@pytest.mark.parametrize(
    ("side", "typed", "said"),
    [("nato", "", "The computer (colonel) is thinking."), ("pact", "hint\n", "The staff is planning.")],
)
def test_line_mode_explains_a_long_silence_once(library, monkeypatch, side, typed, said):
    written = io.StringIO()

    def first_move_once_explained(match, *_):
        for _ in range(1000):
            if said not in written.getvalue():
                time.sleep(0.01)
        return match.moves[0]

    monkeypatch.setattr(advice, "computer_move", first_move_once_explained)
    monkeypatch.setattr(advice, "staffs_plan", lambda *args: ([first_move_once_explained(*args)], advice.Rationale()))
    monkeypatch.setattr("maproom.tui.linemode.line_io._SECONDS_BEFORE_EXPLAINING", 0)
    monkeypatch.setattr(LineIO, "is_terminal", True)
    session = UnsavedSession(new_match(loader.load_builtin("red-storm"), side=side, seed=1))
    LineGame(session, library, LineIO(io.StringIO(f"{typed}quit\n"), written)).run()
    assert written.getvalue().count(said) == 1


def test_the_record_writes_no_threshold_as_a_score():
    start = new_match(loader.load_builtin("no-retreat-dunkirk"), side="allied", seed=1)
    over = replace(start.state, agenda=(), decided="allied")
    match = Match.begin(start.game, seed=1, seats=start.seats, origin=Origin(over))
    assert outcome(recorded_game(match, 0, match.game.scenario)) == f"Won, Germans {match.result.score['german']} VP"


def test_a_list_of_saves_spells_a_side_as_its_scenario_does(library):
    library.start(new_match(loader.load_builtin("red-storm"), side="nato", seed=1))
    assert describe(next(library.games())).standing.endswith("NATO v colonel")
