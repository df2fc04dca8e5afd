"""The end of a game, on the screen and in line mode: how the result came about, and the next game."""

import re
import threading
from dataclasses import replace
from functools import cache

import pytest

from maproom.core.ai.advisor import Advisor
from maproom.core.analysis.performance import JudgedDice, JudgedPlan, Performance, judge
from maproom.core.engine.match import Match, Origin
from maproom.core.registry import game_for
from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader
from maproom.tui.session import background_judge, thinking
from maproom.tui.session.allowance import Allowance
from maproom.tui.session.background_judge import BackgroundJudge
from maproom.tui.session.game_code import code_of
from maproom.tui.session.performance_text import PerformanceText
from maproom.tui.session.rematch import rematches
from support.driver import running
from support.games import TO_TURN_2, played, random_game

SOLO = {"german": "human", "allied": "random"}
LEDGER_ROW = re.compile(r"(Par|The dice|Allied mistakes|Your mistakes|Unexplained|Result):? +([-+]?\d+)%")


class Counting(Advisor):
    """Takes the chances from the areas held, which is quick."""

    knows_chances = True

    def plan(self, view, moves, random, is_time_up):
        return moves[:1]

    def winning_chance(self, state, side, random, is_time_up=None):
        germans = len(state.german_areas) / 30 + len(state.came_from) / 50
        return germans if side == "german" else 1 - germans


@pytest.fixture(autouse=True)
def quick_advisor(monkeypatch):
    def advisor_for(game):
        kind = Counting if game.scenario.game == "blitzkrieg" else Advisor
        return kind(game, None, None)

    monkeypatch.setattr("maproom.core.analysis.performance.advisor_for", advisor_for)


@cache
def course(name="blitzkrieg-france", **options):
    return list(random_game(game_for(loader.load_builtin(name), options), 3))


def finished(**changes):
    return replace(course(grade=5, deployment=7)[-1], **{"seats": SOLO, **changes})


def assert_adds_up(text, match):
    figures = {label: int(figure) for label, figure in LEDGER_ROW.findall(text)}
    result = figures.pop("Result")
    assert len(figures) == 5 and sum(figures.values()) == result
    assert result == {"german": 100, None: 50, "allied": 0}[match.result.winner]
    performance = judge(match)
    assert figures["Your mistakes"] == -round(100 * performance.given_up("german")) < 0
    assert figures["The dice"] == round(100 * performance.luck("german"))


def test_the_ending_adds_up_and_outlasts_any_number_of_enters(library):
    match = finished()
    with running(library, match) as player:
        player.press("enter")
        player.wait(lambda: "Turning point" in player.text)
        assert_adds_up(player.text, match)
        player.sees(f"maproom play {code_of(match)}", "Play again", "Swap sides", "The same dice", "Review")
        ending = player.app.screen
        player.press("enter", "enter", "s", "d", "u", "v", "q")
        assert player.app.screen is ending and player.match is match
        player.press("x")
        assert player.match.seats == {"german": "random", "allied": "human"} and not player.match.result
        assert player.match.game.options == match.game.options and player.match.seed != match.seed


@pytest.mark.parametrize(
    ("favoured", "cause"),
    [("german", "because of the play and in spite of the dice"), ("allied", "more by the play than by the dice")],
)
def test_the_summary_and_the_turning_point_tell_one_story(favoured, cause):
    match = played(TO_TURN_2)
    idle = JudgedPlan("german", match.length, 0, "2", match.state, ("done",), ("attack XIX F3", "done"), 0.6, 0.1)
    performance = Performance("german", {0: 0.6, 1: 0.0}, (idle,), (JudgedDice(favoured, 0, 1, "1", 0.1),))
    text = PerformanceText(match, performance, ["german"])
    assert text.summary() == f"You missed par by 60%, {cause}."
    assert text.turning_point().endswith("gave up 60%. Better was attack XIX F3: takes F3 Arras 72% of the time.")


def test_a_win_with_fewer_points_is_pointed_out(library, monkeypatch):
    with running(library, finished()) as player:
        player.press("enter")
        player.sees("Final score")
        assert "Not won on points" not in player.text

    monkeypatch.setattr("maproom.core.games.blitzkrieg.rules.victory.is_complete_victory", lambda index, state: True)
    *_, match = random_game(game_for(loader.load_builtin("blitzkrieg-france"), {"grade": 10}), 3)
    assert match.result.score["german"] < match.result.score["allied"]
    with running(library, replace(match, seats=SOLO)) as player:
        player.press("enter")
        player.sees("Complete German victory", "Not won on points")
        player.press(*["down"] * 10)
        player.sees("whatever")


def test_a_long_games_ending_makes_up_no_figures(library):
    with running(library, course("no-retreat-dunkirk")[-1]) as player:
        player.press("enter")
        player.sees("Play again", "The same dice", "Chances after turn", "rough estimate")
        assert "Par " not in player.text and "Swap" not in player.text


def test_each_rematch_keeps_what_it_should(library):
    match = finished()
    again, _, same = (rematch.begin() for rematch in rematches(match, library))
    assert again.seats == SOLO and again.seed != match.seed and again.game.options["grade"] == 5
    assert again.game.options["deployment"] not in (0, 7)
    assert code_of(same) == code_of(match) and same.marks == {"same-dice"}
    assert rematches(course()[-1], library)[0].begin().game.options["deployment"] == 0
    assert "quick" in rematches(finished(marks=frozenset(["quick"])), library)[0].begin().marks


def test_only_the_rematches_that_apply_are_offered(library):
    def words(match):
        return [rematch.word for rematch in rematches(match, library)]

    assert words(replace(course()[-1], dice="typed")) == ["again"]
    what_if = Match.begin(course()[0].game, seed=1, origin=Origin(course()[5].state))
    assert words(what_if) == []


def test_line_mode_says_and_offers_the_same(library, maproom):
    match = finished()
    library.save_as(match, "over")
    _, said, _ = maproom("play", "over", "--plain", lines=["", "review", "same", "quit"])
    assert_adds_up(said, match)
    for phrase in ("Turning point", code_of(match), "Type again", "swap", "Better: "):
        assert phrase in said
    begun = [SaveFile(save.path).read() for save in library.games()]
    assert [code_of(game) for game in begun if not game.result] == [code_of(match)]


def test_a_script_with_moves_left_over_ends_with_the_game(library, maproom):
    library.save_as(finished(), "over")
    _, said, _ = maproom("play", "over", "--plain", lines=["done", "again"])
    assert said.count("Type again") == said.count("Type help") == 1


def test_a_game_is_judged_as_it_goes_and_no_thread_outlasts_the_work(monkeypatch):
    monkeypatch.setattr(background_judge, "QUIET_SECONDS", 0)
    threads = set(threading.enumerate())
    judging = BackgroundJudge(course()[0])
    for match in course()[::10]:
        judging.follow(match)
        judging.wait()
        assert judging.performance == judge(match) and set(threading.enumerate()) <= threads


def test_judging_waits_while_the_computer_thinks(monkeypatch):
    monkeypatch.setattr(background_judge, "QUIET_SECONDS", 0)
    judging = BackgroundJudge(course()[0])

    def long_move():
        judging.follow(course()[10])
        threading.Event().wait(0.15)
        return judging.performance

    assert thinking.think(long_move) is None
    judging.wait()
    assert judging.performance == judge(course()[10])


def test_a_server_spends_nothing_on_judging_until_the_game_is_over(monkeypatch):
    monkeypatch.setattr(thinking, "allowance", Allowance(1, 60))
    judging = BackgroundJudge(course()[0])
    for match, expected in [(course()[10], None), (course()[-1], judge(course()[-1]))]:
        judging.follow(match)
        judging.wait()
        assert judging.performance == expected
