"""What a sandbox does to the game that it branches from."""

import pytest

from support.driver import running
from support.games import TO_TURN_2, played

WAYS_TO_THE_FORM = {"key": ["w"], "menu": ["q", "w"], "review": ["v", "end", "w"], "editor": ["p", "p"]}


@pytest.mark.parametrize("keys", WAYS_TO_THE_FORM.values(), ids=WAYS_TO_THE_FORM)
def test_a_sandbox_marks_the_unfinished_game_as_hinted_and_says_so_first(library, keys):
    with running(library, played(TO_TURN_2, allied="cadet")) as player:
        save = next(library.games()).file
        player.press("s", *keys)
        player.sees("count as hinted")
        assert not save.read().marks
        player.press("enter")
        assert player.match.marks == {"what-if"}
        assert save.read().marks == {"hinted"}


def test_a_game_that_has_had_a_hint_has_nothing_more_to_lose(library):
    with running(library, played(TO_TURN_2, allied="cadet")) as player:
        player.press("s", "h", "w")
        player.sees("Nothing else")


def test_a_sandbox_from_a_save_under_review_marks_that_save(library):
    save = library.start(played(TO_TURN_2, allied="cadet"))
    with running(library) as player:
        player.press("l", "v", "end", "w")
        player.sees("count as hinted")
        player.press("enter")
    assert save.read().marks == {"hinted"}
