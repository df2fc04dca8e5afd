"""The tutor, on the screen and in line mode."""

import pytest

from maproom.core.ai.advisor import Advisor
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.settings import Settings
from maproom.scenarios import loader
from maproom.tui.session.read_only import ReadOnlySession
from maproom.tui.session.saved import SavedSession
from maproom.tui.session.tutor import Tutor
from support.driver import running
from support.games import TO_TURN_2, played

PLANNING = played(TO_TURN_2, allied="random")
BEST = ["attack XIX F3", "done"]
WARNING = "This plan gives up 30% in chances of winning."
REASON = "A better plan: takes F3 Arras 72% of the time"


class ArrasFirst(Advisor):
    """Thinks of nothing but XIX's attack on Arras."""

    knows_chances = True

    def plan(self, view, moves, random, is_time_up):
        return BEST if BEST[0] in moves else moves[-1:]

    def winning_chance(self, state, side, random, is_time_up=None):
        germans = 0.8 if state.at.get("XIX") == "F3" else 0.5
        return germans if side == "german" else 1 - germans


@pytest.fixture
def quick_advisor(monkeypatch):
    monkeypatch.setattr("maproom.core.analysis.performance.advisor_for", lambda game: ArrasFirst(game, None, None))


def stored(library):
    return SaveFile(next(library.games()).path).read()


def finish_planning(player):
    player.type(":done")
    player.press("enter")


def test_a_blunder_is_held_back_drawn_against_the_better_plan_and_may_be_played_all_the_same(library, quick_advisor):
    with running(library, PLANNING) as player:
        player.press("s", "q", "u")
        player.sees("The tutor is on")
        finish_planning(player)
        player.sees(WARNING, REASON)
        assert stored(library).record == PLANNING.record and stored(library).marks == {"hinted"}

        player.press("s")
        assert player.prompt == "Better plan: attack XIX F3."
        player.sees("[XIX³]")
        player.press("b")
        assert player.prompt == "Your plan: no orders."
        player.press("enter")
        finish_planning(player)
        assert player.match.record[PLANNING.length] == "done"
    assert library.settings.read().tutor


@pytest.mark.parametrize(("key", "is_played"), [("p", True), ("enter", False), ("escape", False)])
def test_only_playing_on_makes_the_move(library, quick_advisor, key, is_played):
    library.settings.write(Settings(tutor=True))
    with running(library, PLANNING) as player:
        player.press("s")
        finish_planning(player)
        player.sees(WARNING)
        player.press(key)
        assert (player.match.record != PLANNING.record) == is_played


@pytest.mark.parametrize(("setting", "moves"), [("on", BEST), ("off", ["done"])])
def test_a_game_is_not_marked_unless_the_tutor_speaks(library, maproom, quick_advisor, setting, moves):
    library.save_as(PLANNING, "two")
    said = maproom("play", "two", "--plain", lines=[f"tutor {setting}", *moves, "quit"])[1]
    assert "Tutor:" not in said and not stored(library).marks
    assert list(stored(library).record[PLANNING.length :][: len(moves)]) == moves


def test_line_mode_asks_the_same(library, maproom, quick_advisor):
    library.save_as(PLANNING, "two")
    said = maproom("play", "two", "--plain", lines=["tutor maybe", "tutor on", "done", "better", "back", "quit"])[1]
    for phrase in ("Type tutor on, or tutor off.", WARNING, REASON, "Better: attack XIX F3", "Not played: done."):
        assert phrase in said
    assert stored(library).record == PLANNING.record and stored(library).marks == {"hinted"}


def test_the_real_staff_warns_of_an_idle_turn_and_is_silent_in_a_replay_or_a_long_game(library):
    def tutor_of(match):
        return Tutor(SavedSession(match, library.start(match)))

    even = Match.begin(game_for(PLANNING.game.scenario, {"grade": 5, "deployment": 7}), seed=1)
    blunder = tutor_of(even).blunder("done")
    assert blunder.plan.cost > 0.1 and "% of the time" in blunder.reasons[0]
    assert Tutor(ReadOnlySession(even)).blunder("done") is None
    assert not tutor_of(Match.begin(game_for(loader.load_builtin("red-storm")), seed=1)).is_available
