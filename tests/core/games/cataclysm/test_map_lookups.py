"""Answers that are kept from one position to the next are those that a fresh look would give."""

from itertools import islice
from random import Random

from maproom.core.games.cataclysm.rules import forces, map_lookups, territory
from maproom.core.games.cataclysm.scenario import POWERS
from support.games import random_game
from support.great_powers import cataclysm


def test_units_and_room_follow_positions_in_any_order():
    game = cataclysm()
    index = game.index
    states = [match.state for match in islice(random_game(game, 1), 0, 400, 20)]
    assert states[0].forces != states[-1].forces
    Random(0).shuffle(states)
    for state in states:
        placed = [(place, unit) for place in index.places for unit in state.forces.get(place, ())]
        for power in POWERS:
            assert forces.on_map(index, state, power) == [(place, unit) for place, unit in placed if unit[:2] == power]
            friendly = territory.friendly_places(index, state, power)
            for kind, room in forces.room_by_kind(index, state, friendly, power).items():
                one_by_one = forces.places_with_room(index, state, index.in_order(friendly), f"{power}-{kind}")
                assert list(index.places_in(room)) == one_by_one


def test_holdings_still_answer_once_another_thread_has_replaced_them():
    game = cataclysm()
    held_by = map_lookups.holdings(game.index, {"BER": "GE"}).held_by
    map_lookups.holdings(game.index, {})
    assert held_by("GE") == {"BER"}
