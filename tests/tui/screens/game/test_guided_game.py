import pytest

from maproom.core.display import lessons
from maproom.core.registry import presenter_for
from maproom.tui.session import new_match
from support.driver import running
from support.games import random_game

LESSONS = new_match.new_guided_game().game.scenario.lessons


@pytest.mark.parametrize("on_reports", ["enter", "s"])
def test_it_is_offered_first_only_at_first_start_and_teaches_to_the_end(library, on_reports):
    with running(library) as player:
        player.sees("First game, guided", "Learn as you play")
        taught = set()
        for _ in range(300):
            player.press(on_reports if "enter go on" in player.lines[-1] else "enter")
            taught |= {lesson.title for lesson in LESSONS if f" {lesson.title} " in player.text}
            if "Back to the map" in player.text:
                break
        assert player.match.result and taught == {lesson.title for lesson in LESSONS}
    with running(library) as player:
        player.sees("Guided games")
        player.press("enter")
        assert player.match.game.scenario.id == "blitzkrieg-france"


def test_every_lesson_is_reached_and_only_on_its_turn():
    game, reached = new_match.new_guided_game().game, set()
    for seed in range(10):
        for match in random_game(game, seed):
            due = lessons.due(match, presenter_for(game))
            assert all(lesson.turn == match.state.turn for lesson in due)
            reached.update(due)
    assert reached == set(LESSONS)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_a_task_fits_the_narrowest_screen(lesson):
    assert len(f" German: {lesson.task}") <= 80
