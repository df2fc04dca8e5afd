"""The searches that work on whole sets of hexes, and the answers that are kept, against the plain way to find each."""

from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.games.no_retreat.ai import cadet
from maproom.core.games.no_retreat.board import Board
from maproom.core.games.no_retreat.game import NoRetreat
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.rules.mobility import Mobility
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN
from maproom.core.maps.area_map import SEA
from maproom.core.maps.hex_map import around
from maproom.scenarios.loader import load_builtin


def reach_hex_by_hex(index, position, unit):
    board = index.board
    own = Mobility(index, position, GERMAN)
    crossings = board.crossings(unit in index.mobile, False)
    any_zoc = own.enemy_zoc | units.zoc(index, position, ALLIED, weak=True)
    start = position.at[unit]
    cheapest = {start: 0}
    waiting = [start]
    for origin in waiting:
        allowed = own.first_hexes(unit) if origin == start else ~own.obstacles(unit).closed
        for place, bit, cost in crossings[origin]:
            total = cheapest[origin] + cost + bool(bit & any_zoc)
            if bit & allowed and total < cheapest.get(place, index.units[unit].mp + 1):
                cheapest[place] = total
                if not bit & own.enemy_zoc:
                    waiting.append(place)
    return board.mask(cheapest.keys() - {start}) | own.first_hexes(unit)


@pytest.mark.parametrize("seed", range(4))
def test_a_unit_reaches_what_it_could_hex_by_hex_whatever_the_terrain_costs(seed):
    random = Random(seed)
    scenario = load_builtin("no-retreat-dunkirk")
    chart = tuple(replace(terrain, mp=(random.randrange(4), random.randrange(3))) for terrain in scenario.terrain)
    game = NoRetreat(replace(scenario, terrain=chart), {})
    index = game.index
    scattered = dict(zip(index.units, random.sample(sorted(index.board.bit), len(index.units)), strict=True))
    position = replace(game.start(), at=scattered, no_actions=frozenset(), unsupplied=frozenset(), perks=frozenset())
    own = Mobility(index, position, GERMAN)
    assert own.movers()
    for unit in own.movers():
        assert own.reach(unit) == reach_hex_by_hex(index, position, unit), unit


@pytest.mark.parametrize("name", ["no-retreat-france", "no-retreat-poland"])
def test_sets_of_hexes_agree_with_the_map(name):
    scenario = load_builtin(name)
    board = Board(scenario)
    cells = scenario.map.cells()
    assert board.adjacent == {place: board.mask(around(place)) for place in board.bit}
    assert board.coast == board.mask(place for place in board.bit if SEA in map(cells.get, around(place)))
    for count in (0, 1, 8, 9, 100):
        places = Random(count).sample(sorted(board.bit), count)
        assert list(board.hexes(board.mask(places))) == sorted(places, key=board.bit.get)


def test_what_is_kept_from_earlier_positions_changes_no_move():
    scenario = load_builtin("no-retreat-dunkirk")
    game = NoRetreat(scenario, {})
    random = Random(1)
    state = game.opening()
    for number in range(400):
        moves = game.moves(state)
        side = game.to_move(state)
        if side not in (GERMAN, ALLIED):
            state = game.apply(state, random.choice(moves))
            continue
        view = game.view(state, side)
        move = cadet.choose(game, view, moves, Random(number), None)
        if number % 10 == 0:
            afresh = NoRetreat(scenario, {})  # all that is kept is keyed by the index, or by its board
            assert afresh.moves(state) == moves
            assert cadet.choose(afresh, view, moves, Random(number), None) == move
        state = game.apply(state, move)
