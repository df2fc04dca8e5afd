from random import Random

import pytest

from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.driver import running

MOST_STEPS = 3000
CHANCE_OF_FINISHING = 0.75  # at each offer; a lower one only moves more troops


@pytest.mark.parametrize("seats", [{"allied": "random"}, {}], ids=["solo", "two players"])
def test_dunkirk_is_played_to_its_end_with_the_keys_that_the_screen_offers(library, seats):
    random = Random(1940)
    match = Match.begin(game_for(loader.load_builtin("no-retreat-dunkirk")), seed=1, seats=seats)
    with running(library, match) as player:
        for _ in range(MOST_STEPS):
            lines = player.lines
            if any("Back to the map" in line for line in lines):
                break
            offered = lines[-1]
            if "enter go on" in offered:
                player.press("enter")
            elif "d done" in offered and random.random() < CHANCE_OF_FINISHING:
                player.press("d")
            else:
                if "pick" in offered:
                    player.tap(random.choice(["up", "down", "left", "right", "tab"]))
                player.press("enter")
        assert player.match.result, player.text
