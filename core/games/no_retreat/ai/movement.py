"""The cadet's Movement Phase: first empty cities, then the units that its best attacks need, then the rest."""

from collections.abc import Sequence
from functools import reduce
from itertools import islice
from operator import or_

from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.games.no_retreat.ai.attack_plans import Orders, plan_attacks
from maproom.core.games.no_retreat.ai.hex_values import HexValues
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.rules.mobility import Mobility
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN
from maproom.core.games.no_retreat.state import Position

_LEAST_GAIN = 0.05  # in VP, for a move to be worth making
_MOVES_SEARCHED_FOR_CARDS = 10  # cards come last among what may be thousands of moves


def next_move(index: Index, position: Position, moves: Sequence[Move]) -> Move:
    """The next move of the Movement Phase, or "done" when no unit would gain by one."""
    side = position.agenda[0].side
    own = Mobility(index, position, side)
    destinations = {unit: own.destinations(unit) for unit in own.movers()}
    making_room = _move_to_make_room(index, position, side, destinations)
    if making_room:
        return making_room
    first_choice = _free_evacuation(moves) if side == ALLIED else _city_capture(index, position, destinations)
    if first_choice:
        return first_choice
    orders = plan_attacks(index, position, side, own, destinations)
    for unit, place in orders.items():
        if place != position.at[unit] and destinations[unit] & index.board.bit[place]:
            return f"move {unit} {place}"
    return _positional_move(index, position, side, destinations, orders) or FINISH


def _move_to_make_room(index: Index, position: Position, side: Side, destinations: dict[str, Hexes]) -> Move | None:
    """The best move out of an overstacked hex. The cadet leaves none itself, but may take over from a player."""
    crowded = [unit for stack in units.overstacked(index, position, side).values() for unit in stack]
    options = [(unit, place) for unit in crowded for place in index.board.hexes(destinations.get(unit, 0))]
    if not options:
        return None
    values = HexValues(index, position, side)
    unit, place = max(options, key=lambda option: values.of(*option))
    return f"move {unit} {place}"


def _free_evacuation(moves: Sequence[Move]) -> Move | None:
    """A move that plays a card. The only ones that the Allies can play in this phase are free evacuations."""
    for move in islice(reversed(moves), _MOVES_SEARCHED_FOR_CARDS):
        if move.startswith("play"):
            return move
    return None


def _city_capture(index: Index, position: Position, destinations: dict[str, Hexes]) -> Move | None:
    """Germany's move into an empty city, by the weakest unit that can. It beats most battles, and needs no die."""
    in_reach = reduce(or_, destinations.values(), 0)
    for place in sorted(place for place, holder in position.cities.items() if holder != GERMAN):
        if index.board.bit[place] & in_reach:
            able = [unit for unit, hexes in destinations.items() if hexes & index.board.bit[place]]
            weakest = min(able, key=lambda unit: (index.units[unit].sp, unit))
            return f"move {weakest} {place}"
    return None


def _positional_move(
    index: Index, position: Position, side: Side, destinations: dict[str, Hexes], orders: Orders
) -> Move | None:
    """The move of the next unit that has no part in an attack, and has a better hex to go to."""
    values = HexValues(index, position, side)
    for unit in _from_last_moved(index.army[side], position.acted.difference(orders)):
        if destinations.get(unit) and unit not in orders:
            best_value, best_hex = max(
                (values.of(unit, place), place) for place in index.board.hexes(destinations[unit])
            )
            if best_value > values.of(unit, position.at[unit]) + _LEAST_GAIN:
                return f"move {unit} {best_hex}"
    return None


def _from_last_moved(army: tuple[str, ...], moved: frozenset[str]) -> tuple[str, ...]:
    """The army, starting after the last unit that has moved. That puts off a second look at those that stayed."""
    start = max((army.index(unit) + 1 for unit in moved), default=0)
    return army[start:] + army[:start]
