"""Movement after combat: the defenders' retreat, and the attackers' advance."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, losses, mobility, supply, units
from maproom.core.games.no_retreat.rules.forces import Forces, forces_of
from maproom.core.games.no_retreat.rules.mobility import Mobility
from maproom.core.games.no_retreat.rules.odds import RETREATS
from maproom.core.games.no_retreat.rules.steps import Decision, Play, routine
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Battle, Position

_LONGEST_EXTENSION = 3  # the extra hexes that a retreat may go to find room
_RETREATS_KEPT = 256


class _WaysBack(NamedTuple):
    ends: Hexes
    """The nearest hexes with room that are a retreat's length away, or a little more."""
    passable: Hexes


def retreat_hexes(index: Index, position: Position, unit: str, length: int) -> Hexes:
    """Where a retreat may end: steadily away, further if there is no room, and as near to supply as can be."""
    hexes, passable = _ways_back(index, position, unit, length)
    if hexes.bit_count() <= 1:
        return hexes
    return _nearest_to_supply(index, position, unit, hexes, passable)


def _ways_back(index: Index, position: Position, unit: str, length: int) -> _WaysBack:
    side = index.side_of[unit]
    own = forces_of(index, position, side)
    enemy = forces_of(index, position, ENEMY[side])
    return _search(index, own, enemy, position.neutrals, unit, length)


@lru_cache(_RETREATS_KEPT)
def _search(index: Index, own: Forces, enemy: Forces, neutrals: frozenset[str], unit: str, length: int) -> _WaysBack:
    board = index.board
    passable = supply.passable_for(index, own, enemy) & ~units.closed_countries(index, neutrals, unit)
    start = own.at[unit]
    reached = board.bit[start]
    for distance in range(1, length + _LONGEST_EXTENSION + 1):
        reached = board.beside(reached) & passable & ~board.near(start, distance - 1)
        if distance >= length:
            with_room = reached & ~own.full_hexes[index.stacking_class[unit]]
            if with_room:
                return _WaysBack(with_room, passable)
    return _WaysBack(0, passable)


def _nearest_to_supply(index: Index, position: Position, unit: str, hexes: Hexes, passable: Hexes) -> Hexes:
    """Those of these hexes with the shortest supply path, or all of them if none has a path."""
    sources = supply.sources(index, position, index.nation_of[unit]).any
    for ring in index.board.rings(sources, passable):
        if hexes & ring:
            return hexes & ring
    return hexes


def can_retreat(index: Index, position: Position, unit: str, length: int = RETREATS["D"]) -> bool:
    return bool(_ways_back(index, position, unit, length).ends)


def eliminate_surrounded(play: Play, unit: str) -> None:
    """Eliminates a unit that has no retreat. It surrenders, unless it can be interned."""
    losses.eliminate(play, unit, trapped=not _can_be_interned(play.index, play.position, unit))


def _can_be_interned(index: Index, position: Position, unit: str) -> bool:
    """Whether it is a Pole on the border of a friendly Soviet Union."""
    if not index.special.comintern or index.nation_of[unit] is not index.main_nation[ALLIED]:
        return False
    return bool(index.board.adjacent[position.at[unit]] & index.ussr)


@routine("fall-back")
def fall_back(play: Play, step: Step) -> None:
    """Eliminates a unit that can't retreat, and otherwise asks where it goes. The step is as for `Retreat`."""
    unit = step.subject[0]
    if unit in play.index.forts:  # an edited Fortress table may order a retreat
        losses.eliminate(play, unit, trapped=False)
    elif can_retreat(play.index, play.position, unit, step.count):
        play.then(replace(step, name="retreat"))
    else:
        eliminate_surrounded(play, unit)


class Retreat(Decision, id="retreat"):
    """A unit retreats as many hexes as the count. The subject is the unit, then the combat result."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        unit = step.subject[0]
        return mobility.list_moves(index, "retreat", {unit: retreat_hexes(index, position, unit, step.count)})

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, place = nouns
        result = step.subject[1]
        play.tell("retreats", step.side, unit, place)
        units.put(play, unit, place)
        if result != "D":
            units.give_no_actions(play.position, place)


def advance_hexes(index: Index, position: Position, side: Side, battle: Battle) -> dict[str, Hexes]:
    """Where each attacker may advance: into a vacated hex and, if it is mobile and terrain allows, one further."""
    board = index.board
    own = Mobility(index, position, side)
    vacated = board.mask(battle.hexes) & ~own.enemies
    destinations = {}
    for unit in battle.units:
        if unit not in position.at:
            continue
        closed, full = own.obstacles(unit)
        reached = vacated & ~closed
        if unit in index.mobile:
            passed = [
                place for place in board.hexes(reached) if not _stops_advance(index, position, battle, unit, place)
            ]
            reached |= board.beside(board.mask(passed)) & ~closed & ~board.bit[position.at[unit]]
        destinations[unit] = reached & ~full
    return destinations


def _stops_advance(index: Index, position: Position, battle: Battle, unit: str, place: str) -> bool:
    """Whether the terrain of a hex, or of the hexside that this unit crosses into it, ends its advance."""
    crossed = battles.terrain_of(index, position, replace(battle, units=(unit,)), place)
    return any(terrain.stops for terrain in crossed)


def _cities_cleared(index: Index, position: Position, battle: Battle, unit: str, place: str) -> list[str]:
    """The German city, if there is one, that an advance of two hexes makes nobody's on its way."""
    if place in battle.hexes or not units.clears_cities_in_passing(index, unit):
        return []
    for vacated in battle.hexes:
        is_on_the_way = place in index.board.neighbours[vacated] and position.cities.get(vacated) == GERMAN
        if is_on_the_way and not _stops_advance(index, position, battle, unit, vacated):
            return [vacated]
    return []


class Advance(Decision, id="advance"):
    """Each attacker may advance, and leaves the battle when it does."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        destinations = advance_hexes(index, position, step.side, battles.current(position))
        return mobility.list_moves(index, "advance", destinations)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, place = nouns
        battle = battles.current(play.position)
        cities = _cities_cleared(play.index, play.position, battle, unit, place)
        play.position.battle = battles.without_unit(battle, unit)
        play.tell("advances", step.side, unit, place)
        units.put(play, unit, place)
        for city in cities:
            units.take_city(play, unit, city)
        play.again(step)

    def finish(self, play: Play, step: Step) -> None:
        """The phase goes on."""
