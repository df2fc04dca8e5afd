import re
from random import Random

from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.driver import running

MOST_STEPS = 3000
CHANCE_OF_FINISHING = 0.75  # at each offer; a lower one only moves more troops


def dunkirk(seats):
    return Match.begin(game_for(loader.load_builtin("no-retreat-dunkirk")), seed=1, seats=seats)


def turn_shown(player):
    found = re.search(r"\[(\d+)\]", player.lines[0])
    return found and found[1]


def press_offered_keys(player, until):
    random = Random(1940)
    for _ in range(MOST_STEPS):
        if until():
            return
        offered = player.lines[-1]
        if "enter go on" in offered:
            player.press("enter")
        elif "d accept" in offered or ("d done" in offered and random.random() < CHANCE_OF_FINISHING):
            player.press("d")
        else:
            if "pick" in offered:
                player.tap(random.choice(["up", "down", "left", "right", "tab"]))
            player.press("enter")
    raise AssertionError(player.text)


def test_dunkirk_is_played_to_its_end_with_the_keys_that_the_screen_offers(library):
    with running(library, dunkirk({"allied": "random"})) as player:
        press_offered_keys(player, until=lambda: player.match.result and "Back to the map" in player.text)


def test_two_players_get_through_a_turn_with_the_keys_that_the_screen_offers(library):
    with running(library, dunkirk({})) as player:
        first_turn = turn_shown(player)
        press_offered_keys(player, until=lambda: turn_shown(player) not in (None, first_turn))
        assert {ply.mover for ply in player.match.plies if ply.decision} == {"german", "allied"}
