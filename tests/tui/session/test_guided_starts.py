"""Every guided start, found from its data, and when lessons are shown."""

import pytest
from msgspec.structs import replace

from maproom.core.computer import choose_move
from maproom.core.engine.scenario import Lesson
from maproom.scenarios import guided, loader
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.game.panels.layout import GameLayout
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session import catalogue
from maproom.tui.session.new_match import new_guided_game, new_match
from maproom.tui.session.orders import PlayerOrders
from maproom.tui.session.rematch import rematches
from maproom.tui.session.setup_text import Outlook
from maproom.tui.session.unsaved import UnsavedSession
from support.driver import club_app, driving

STARTS = [start.id for start in guided.starts()]
WAYS = [("cadet", None), ("random", None), ("cadet", 1), ("random", 2)]
"""How the learner plays, and with which seed in place of the guide's own, as on a server."""


def lesson_pages(session, level, last_turn):
    """Plays until that turn's first choice, and yields the title of each lesson while it is on the screen."""
    titles = {lesson.title for lesson in session.match.game.scenario.lessons}
    while True:
        session.finish_needless_steps()
        while session.report:
            if session.report.card.title in titles and not session.report.stories:
                yield session.report.card.title
            session.finish_report()
        if session.match.result:
            return
        if session.computer_to_move:
            session.play_for_computer(choose_move(session.match, "random"))
        elif session.presenter.progress(session.view()).turn + 1 >= last_turn:
            return
        else:
            session.play(choose_move(session.match, level))


@pytest.mark.parametrize("start", STARTS)
def test_each_lesson_is_reached_once_and_fits_the_smallest_screen(start):
    scenario = loader.load_aid(start)
    titles = [lesson.title for lesson in scenario.lessons]
    assert len(set(titles)) == len(titles)
    closing = scenario.lessons[-1]
    last_turn = closing.turn + 1 if closing.verb else closing.turn
    reached = set()
    for number, (level, seed) in enumerate(WAYS):
        if number >= 2 and reached == set(titles):
            break
        session = UnsavedSession(new_match(scenario, seed=seed))
        layout = GameLayout(session, DisplayOptions())
        shown = []
        for title in lesson_pages(session, level, last_turn):
            shown.append(title)
            if title not in reached:
                layout.draw(Selection(session), None, [], 80, 24)
                assert layout.report_lines_shown == 0, f"{title} is too long for one page"
        assert len(set(shown)) == len(shown) and closing.title in shown
        reached.update(shown)
    assert reached == set(titles)


@pytest.mark.parametrize("start", STARTS)
def test_it_is_played_by_name_is_not_listed_and_leads_to_its_game(start, library):
    scenario = catalogue.load(start)
    assert start not in catalogue.Catalogue().scenarios
    match = new_guided_game(start)
    assert (match.seed, match.seats[scenario.guide.side]) == (scenario.guide.seed, "human")
    assert new_match(scenario, seed=0, opponent="random").seed == 0
    (again,) = rematches(match, library)
    next_scenario = again.begin().game.scenario
    assert next_scenario.game == scenario.game and not next_scenario.lessons


def session_with(scenario_id, *lessons):
    scenario = replace(loader.load_builtin(scenario_id), lessons=lessons)
    return UnsavedSession(new_match(scenario, opponent="cadet", seed=7))


def test_a_lesson_without_a_turn_waits_for_its_choice_and_comes_back_only_if_reopened_there():
    attack = Lesson(verb="attack", title="Attack", text="How.", task="attack.")
    closing = Lesson(turn=3, title="Closing", text="Go on.")
    session = session_with("blitzkrieg-france", closing, attack, Lesson(title="Opening", text="Hello."))
    assert list(lesson_pages(session, "cadet", 2)) == ["Opening", "Attack"]
    assert session.lessons == [attack]
    assert list(lesson_pages(UnsavedSession(session.match), "cadet", 2)) == ["Attack"]
    session.play(choose_move(session.match, "cadet"))
    assert session.lessons == [] and session.match.moves[0].startswith("attack")
    for reader in (UnsavedSession(session.match), session):
        assert list(lesson_pages(reader, "cadet", 5)) == ["Closing"]


def test_a_lesson_waits_while_a_standing_order_answers_its_question():
    session = session_with("red-thunder", Lesson(verb="take", title="Extra", text="How."))
    PlayerOrders(session).give({"extra": "richest"})
    assert list(lesson_pages(session, "cadet", 5)) == [] and any(ply.by_order for ply in session.match.plies)
    reopened = UnsavedSession(session.match)
    PlayerOrders(reopened).give({"extra": "ask"})
    assert list(lesson_pages(reopened, "cadet", 15)) == ["Extra"]


def test_a_lesson_for_a_step_waits_for_that_step():
    plain = session_with("red-storm")
    steps = []
    while len(set(steps)) < 2:
        if not plain.computer_to_move:
            steps.append(plain.match.state.agenda[0].name)
        plain.play_for_computer(choose_move(plain.match, "random"))
    session = session_with("red-storm", Lesson(step=steps[-1], title="Second", text="How."))
    assert next(lesson_pages(session, "random", 2)) == "Second"
    assert session.match.state.agenda[0].name == steps[-1]


def test_only_someone_who_has_never_played_a_game_is_told_of_its_guide(library):
    match = new_match(loader.load_builtin("red-thunder"))

    def outlook():
        return Outlook(library).of(match.game, match.seats, "pact")

    library.start(new_guided_game())
    assert outlook().startswith("New to Red Thunder?")
    library.start(match)
    assert outlook() == ""


def test_line_mode_offers_each(maproom):
    _, out, _ = maproom("--plain", lines=["first", "red th"])
    assert f"{len(STARTS)}. " in out.partition("Learn which game?")[2] and "The arrow" in out


def test_play_names_the_guide_the_first_time_only(maproom):
    first, second = (maproom("play", "red-thunder", "--plain")[1] for _ in range(2))
    assert "maproom play first-red-thunder" in first and "first-red-thunder" not in second


def test_a_lessons_areas_are_lit():
    session = UnsavedSession(new_guided_game("first-red-thunder"))
    next(lesson_pages(session, "cadet", 2))
    assert "RUH" in Selection(session).highlights().lit


def test_the_lobby_starts_a_newcomer_at_once_and_then_offers_each(home):
    with driving(club_app(home)) as player:
        player.press("f")
        player.sees("First game", "Briefing")
        player.press("q", "h", "f", "down", "enter", "enter")
        player.sees("First Red Thunder", "The map")


def test_every_start_but_the_first_is_found_by_the_name_of_its_game():
    found = {start.id: guided.start_named_for(start.game) for start in guided.starts()}
    assert found.pop(guided.FIRST) is None
    assert len(found) == 4 and all(start_id == name for start_id, name in found.items())
