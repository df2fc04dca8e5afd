"""The review, sandboxes and the position editor, driven by keys."""

from argparse import Namespace
from contextlib import contextmanager
from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.ai.advisor import Advisor
from maproom.core.analysis.game_analysis import analysis_of
from maproom.core.analysis.review import Review
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.english import percent
from maproom.core.engine.match import Match
from maproom.core.registry import definition_for, game_for
from maproom.scenarios import loader
from maproom.tui.cli.report import run
from maproom.tui.screens.review.report import battle_report, battle_report_html
from maproom.tui.server.screens.game_screen import SharedGameScreen
from maproom.tui.session import thinking
from maproom.tui.session.allowance import Allowance
from support.driver import club_app, driving, organising, running
from support.events import club_night, started
from support.games import TO_TURN_2, altered, france, one_of_each_game, played, random_game
from support.monkey import pester_study

PLANNING = played(TO_TURN_2)
*_, FINISHED = random_game(france(), 3)


class Hasty(Advisor):
    trials = 3

    def plan(self, view, moves, random, is_time_up):
        return moves[:1]

    def move_values(self, view, moves, random):
        return [0, random.random()]


@pytest.fixture(autouse=True)
def hasty_advisor(monkeypatch):
    def any_move(game, view, moves, random, is_time_up):
        return random.choice(moves)

    for module in ("game_analysis", "performance"):
        monkeypatch.setattr(f"maproom.core.analysis.{module}.advisor_for", lambda game: Hasty(game, any_move, any_move))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_review_steps_by_move_and_by_turn(library):
    with running(library, PLANNING) as player:
        player.press("v")
        player.sees("The start", "step 1 of")
        player.press("right", "right")
        player.sees("Battle 1 of 5")
        player.press("down")
        player.sees("[2]", "The game stands here")
        player.press("up")
        player.sees("step 1 of")
        player.press("q")
        assert player.app.screen.session.match is PLANNING


def test_from_the_ending_to_a_costly_decision_and_on_from_there(library):
    with running(library, FINISHED) as player:
        player.press("enter", "v", "a")
        player.wait(lambda: "Chances are from 3 trials" in player.text)
        player.sees("Score", "Chance of winning", str(FINISHED.result.score["german"]))
        player.press("left")
        player.sees("Battle dice", "Contests", "3.50", " 6 ")
        player.press("left", "down", "enter")
        mistake, original = player.app.screen.analysis.mistakes[1], player.app.user.session
        player.sees("A costly decision", " played:", "Better:")
        before = original.file.path.read_bytes()
        player.press("w", "enter")
        assert player.match.origin.state == FINISHED.state_at(mistake.ply) and player.match.seed != FINISHED.seed
        player.type(f":{mistake.better[0]}")
        player.press("enter")
        assert player.app.user.session.file.read().record[0] == mistake.better[0]
        player.press("q", "x")
        player.sees("A costly decision")
        assert player.app.user.session is original and original.file.path.read_bytes() == before


def test_a_judged_game_is_reviewed_by_whole_plans_in_one_unit(library, monkeypatch):
    monkeypatch.undo()  # the game's own advisor
    monkeypatch.setenv("MAPROOM_HOME", str(library.home))
    match = altered(PLANNING).continued(["attack XIX F3", "attack XXX F12", "done"])
    with running(library, match) as player:
        player.press("v", "a")
        player.wait(lambda: "Every plan is judged" in player.text)
        [mistake] = player.app.screen._analysis.mistakes
        cost = percent(mistake.cost)
        player.sees("Chances of winning, a draw counting half", "German mistakes", f"-{cost}", "Unexplained")
        assert "VP" not in player.text and "Score ─" not in player.text
        player.press("right")
        player.sees("Played: attack XIX F3, XXX F12", "Better: attack", cost)
        reason = player.app.screen._analysis.reasons(mistake)[0]
        assert "%" in reason and f"►{reason[:40]}" in player.text
        player.press("right")
        player.sees("Par", "So far", "Turning point: the German plan in turn 2")
        player.press("left", "enter")
        player.sees("A costly decision", "A better plan:", "Germans played:")
        player.press("escape")
        assert player.prompt.startswith("Review: step")
        player.press("b")
        assert player.app.screen.replay.plies == 0
        assert player.prompt.startswith("Better plan: attack")
        better_arrows = set(player.app.screen.selection.highlights().plan_arrows)
        player.press("b")
        assert player.prompt == "Plan played: attack XIX F3, XXX F12."
        assert (
            set(player.app.screen.selection.highlights().plan_arrows) == {("F4", "F3"), ("G3", "F12")} != better_arrows
        )
        player.press("x")
    (path,) = (library.home / "reports").glob("*.md")
    text = path.read_text()
    assert f"| German mistakes | -{cost} |" in text and f"| {reason} | 2 | Germans |" in text
    played_map = text.partition("Played: attack XIX F3, XXX F12.")[2].partition("Better: ")[0]
    assert "North Sea" in played_map and played_map.count("@") == 2
    assert path.with_suffix(".html").read_text().count("<svg") == 3  # the last position, and both plans


def test_a_review_goes_through_the_costly_decisions_in_their_order(library):
    with running(library, FINISHED) as player:
        player.press("enter", "v")
        player.wait(lambda: player.app.screen.analysis.done)
        first, second, *_ = sorted(mistake.ply for mistake in player.app.screen.analysis.mistakes)
        player.press("b")
        assert player.app.screen.selection.plan.ply == first
        player.press("n")
        assert player.app.screen.selection.plan.ply == second
        player.press("right")
        assert "A costly decision" not in player.text


def test_a_save_is_reviewed_from_the_load_list_in_ascii_and_exported(library):
    library.start(FINISHED)
    with running(library, ascii_only=True) as player:
        player.press("l", "v", "end", "w")
        player.sees("The game is over here")
        player.press("b", "a")
        player.wait(lambda: "Chances are from" in player.text)
        assert "##" in player.text and "::" in player.text and "░" not in player.text
        player.press("q", "x")
        (path,) = (library.home / "reports").glob("*.md")
        assert "## The costliest decisions\n\n| Why another plan was better | Turn |" in path.read_text()


def test_the_report_command_takes_a_name(library, capsys):
    library.save_as(FINISHED, "Friday")
    run(Namespace(game="Friday", html=False))
    text = capsys.readouterr().out
    assert text.startswith("# Blitzkrieg France: battle report") and "### Turn 5" in text


def test_a_report_keeps_an_authors_text_as_text():
    scenario = replace(france().scenario, name="<b>![x](http://a) | *y*\n# z")
    analysis = analysis_of(Review.of_save(Match.begin(game_for(scenario), seed=1)))
    text = battle_report(analysis)
    assert text.startswith(r"# \<b\>!\[x\](http\://a) \| \*y\* \# z: battle report")
    page = battle_report_html(analysis)
    assert "&lt;b&gt;![x]" in page and "<b>!" not in page


def test_an_event_forks_without_its_open_games(library):
    with organising(library, started(club_night())) as player:
        before = player.path.read_bytes()
        player.press("m", "v", "end", "q", "w", "enter")
        assert player.match.state.open == () and player.match.state.step == "arrow"
        assert player.path.read_bytes() == before


def test_a_position_is_set_up_and_played_from(library):
    with running(library, PLANNING) as player:
        player.press("p")
        draft = player.app.screen.draft
        player.press("tab", "down", "enter")
        area = draft.hand.cursor
        assert draft.state.at["XXVI"] == area != PLANNING.state.at["XXVI"]
        player.press("p")
        player.sees(f"In enemy areas: XXVI ({area})")
        player.press("x", "u", "u", "x", "m", "right", "down", "down", "right", "enter", "p", "enter")
        origin = player.match.origin.state
        assert (origin.turn, origin.manstein_lifted, len(origin.captured)) == (3, True, 1)
        assert player.match.seats == PLANNING.seats and "what-if" in player.match.marks


def test_red_thunders_pins_are_set_from_the_home_screen(library):
    with running(library) as player:
        player.press("p", "r", "enter", "space", "m", "left", "down", "right", "enter")
        player.sees("pins, and that makes")
        player.press("left", "enter", "q")
        player.sees("Leave the editor?")
        player.press("k", "p", "enter")
        origin, start = player.match.origin.state, player.match.game.start()
        assert origin.pins[0] == "pact" and len(origin.pact_areas ^ start.pact_areas) == 1


@pytest.fixture
def at_the_club(home):
    @contextmanager
    def sit(match, **players):
        app = club_app(home)
        file = app.user.club_folder.games.begin(SharedGame(match, Participants(host="ann", players=players)))
        app._opening = lambda app: app.show_only(SharedGameScreen(app.user, file))
        with driving(app) as player:
            if len(players) > 1:
                player.sees("Playing by turns?")
                player.press("n")
            yield player

    return sit


def test_a_remark_does_not_hide_whose_move_it_is(at_the_club):
    with at_the_club(PLANNING, german="bo", allied="ann") as player:
        player.press("s", "c", "h", "i", "enter")
        player.wait(lambda: "ann: hi" in player.lines[-3])
        player.sees("It is the move of bo")
        assert "it is the move of bo" in player.prompt


def test_a_server_refuses_advice_in_an_unfinished_game_between_people(at_the_club):
    with at_the_club(PLANNING, german="ann", allied="bo") as player:
        for keys in (["w"], ["p"], ["v", "w"]):
            player.press(*keys)
            player.sees("no hints or analysis")
            player.press("b")
        analysis = player.app.screen.analysis
        player.press("a")
        player.sees("Score", "no hints or analysis")
        assert (analysis.rounds, analysis.weighed) == (0, 0)


def test_a_servers_sandbox_writes_nothing_and_spends_its_share(at_the_club, home, monkeypatch):
    monkeypatch.setattr(thinking, "allowance", Allowance(0.5, 60))
    with at_the_club(played(TO_TURN_2, allied="random"), german="ann") as player:
        before = files(home)
        player.press("v", "end", "x", "w", "down", "c", "enter")
        player.type(":attack XIX F3")
        player.press("enter")
        assert player.app.screen.session.match.record == ("attack XIX F3",)
        thinking.allowance.spend(1000)
        player.press("h")
        player.sees("has had its share")
        player.press("q")
        assert "Save" not in player.text and files(home) == before


def has_editor(scenario):
    return definition_for(loader.load_builtin(scenario).game).editor is not None


@pytest.mark.parametrize("scenario", one_of_each_game())
def test_random_keys_and_resizes_never_break_the_review(library, scenario):
    pester_study(library, scenario, "review", Random(1), 20)


@pytest.mark.parametrize("scenario", one_of_each_game())
def test_random_keys_never_break_the_editor_or_a_game_says_that_it_has_none(library, scenario):
    if has_editor(scenario):
        pester_study(library, scenario, "editor", Random(1), 30)
        return
    game = game_for(loader.load_builtin(scenario))
    computers = dict.fromkeys(game.sides[1:], "random")  # two players with secrets would be refused for that
    with running(library, Match.begin(game, seed=1, seats=computers)) as player:
        player.press("p")
        assert "has no position editor" in " ".join(player.text.replace("│", "").split())
