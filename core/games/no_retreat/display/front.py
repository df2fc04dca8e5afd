"""Where the front runs. The rules know no such line, so it is only a guide for the eye.

A country is its own side's until an enemy stands in it. Then the ground that is nearer to the invader's units and
cities than to the defender's is the invader's.
"""

from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.engine.scenario import Colour
from maproom.core.games.no_retreat.board import Board, Hexes
from maproom.core.games.no_retreat.components import Nation
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import stance, units
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN, SIDES
from maproom.core.games.no_retreat.state import Position


class Front(NamedTuple):
    hexsides: tuple[tuple[str, str], ...]
    overrun: dict[str, Colour]
    """Each hex that an invader holds, with the colour of the invader's country."""


def front_of(index: Index, position: Position) -> Front:
    board = index.board
    homes = {side: _lands_at_war(index, position, side) for side in SIDES}
    forces = {side: _forces(index, position, side) for side in SIDES}
    taken = {}
    for side in SIDES:
        enemy = ENEMY[side]
        nearer = _nearer(board, forces[side], forces[enemy], homes[side] | homes[enemy])
        taken[side] = board.reach(forces[side] & homes[enemy], nearer & homes[enemy])

    held = {side: (homes[side] & ~taken[ENEMY[side]]) | taken[side] for side in SIDES}
    hexsides = []
    for place in board.hexes(held[GERMAN] & board.beside(held[ALLIED])):
        hexsides += [(place, other) for other in board.hexes(board.adjacent[place] & held[ALLIED])]

    overrun: dict[str, Colour] = {}
    for side in SIDES:
        overrun |= dict.fromkeys(board.hexes(taken[side]), _colour_of_land(index, index.main_nation[side]))
    for nation in index.nations.values():
        if nation.role == "soviet":
            army = units.hexes_of(index, position, [unit for unit in index.units if index.nation_of[unit] == nation])
            share = _nearer(board, army, forces[nation.side] & ~army, held[nation.side]) & taken[nation.side]
            overrun |= dict.fromkeys(board.hexes(share), _colour_of_land(index, nation))
    return Front(tuple(hexsides), overrun)


def _lands_at_war(index: Index, position: Position, side: Side) -> Hexes:
    lands = 0
    for nation in index.nations.values():
        is_waiting = nation.role == "soviet" and not stance.has_brought(index, position, "soviets")
        if nation.side == side and nation.id not in position.neutrals and not is_waiting:
            lands |= index.board.lands(nation.lands)
    return lands


def _forces(index: Index, position: Position, side: Side) -> Hexes:
    """The hexes of a side's units at war, and of its cities."""
    return units.hexes_of(index, position, units.at_war(index, position, side)) | units.cities_held(
        index, position, side
    )


def _nearer(board: Board, own: Hexes, other: Hexes, through: Hexes) -> Hexes:
    """The hexes that are nearer to one set than to another. A tie goes to the other."""
    other &= ~own
    while True:
        grown_other = other | (board.beside(other) & through & ~own)
        grown_own = own | (board.beside(own) & through & ~grown_other)
        if (grown_own, grown_other) == (own, other):
            return own
        own, other = grown_own, grown_other


def _colour_of_land(index: Index, nation: Nation) -> Colour:
    colours = (land.colour for land in index.scenario.map.lands if land.id in nation.lands and land.colour)
    return next(colours, nation.colour)
