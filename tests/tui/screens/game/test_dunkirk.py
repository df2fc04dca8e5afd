from random import Random

import pytest

from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.driver import running


@pytest.mark.parametrize("seats", [{"allied": "random"}, {}], ids=["solo", "two players"])
def test_dunkirk_is_played_to_its_end_with_the_keys_that_the_screen_offers(library, seats):
    random = Random(1940)
    with running(
        library, Match.begin(game_for(loader.load_builtin("no-retreat-dunkirk")), seed=1, seats=seats)
    ) as player:
        for _ in range(3000):
            if "Back to the map" in player.text:
                break
            offered = player.lines[-1]
            if "s skip" in offered:
                player.press("s")
            elif "d done" in offered and random.random() < 0.5:
                player.press("d")
            else:
                player.press(*[random.choice(["up", "down", "left", "right", "tab"])] * ("pick" in offered), "enter")
        assert player.match.result, player.text
