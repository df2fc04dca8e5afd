"""What a unit's move would do to its side's supply and cities. Nothing here depends on a secret."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import supply, units
from maproom.core.games.red_storm.rules.roads import Path
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.rules.steps import PROCEDURE
from maproom.core.games.red_storm.scenario import ENEMY, NATO
from maproom.core.games.red_storm.state import Position


class Consequences(NamedTuple):
    """What is so once a unit has gone along a path."""

    is_unsupplied: bool
    """Whether the unit is out of supply."""
    relieved: list[str]
    """The areas whose units are back in supply."""
    exposed: list[str]
    """The areas whose units the enemy could now cut off with one move, and couldn't before."""
    opened_cities: list[str]
    """The side's cities that the enemy could now enter with one move, and couldn't before."""


def ends_unsupplied(index: Index, position: Position, unit: str, path: Path) -> bool:
    """Whether a unit would be out of supply at the end of a path."""
    after = _after_move(index, position, unit, path)
    return path[-1] not in supply.supplied_areas(index, after, index.side[unit])


def consequences(index: Index, position: Position, unit: str, path: Path) -> Consequences:
    side = index.side[unit]
    after = _after_move(index, position, unit, path)
    supplied_before = supply.supplied_areas(index, position, side)
    supplied_after = supply.supplied_areas(index, after, side)
    relieved = []
    for area, stack in units.stacks_of(index, after, side).items():
        if area in supplied_after and any(_was_cut_off(position, other, supplied_before) for other in stack):
            relieved.append(area)

    old_threats = _threats(index, position, side)
    threats = _threats(index, after, side)
    newly_exposed = threats.exposed_units - old_threats.exposed_units
    exposed = [area for area, stack in units.stacks_of(index, after, side).items() if newly_exposed.intersection(stack)]
    opened_cities = sorted(threats.open_cities - old_threats.open_cities)
    return Consequences(path[-1] not in supplied_after, relieved, exposed, opened_cities)


def _was_cut_off(position: Position, unit: str, supplied: frozenset[str]) -> bool:
    return units.is_on_map(position, unit) and units.area_of(position, unit) not in supplied


def _after_move(index: Index, position: Position, unit: str, path: Path) -> Position:
    play = PROCEDURE.play(index, position)
    units.move(play, unit, *path)
    return play.position


class _Threats(NamedTuple):
    exposed_units: set[str]
    open_cities: set[str]


def _threats(index: Index, position: Position, side: Side) -> _Threats:
    """The supplied units that one enemy move would cut off, and the cities that one would take."""
    threats = _Threats(set(), set())
    supplied = supply.supplied_areas(index, position, side)
    for taken in set(_enemy_captures(index, position, side)):
        threats.open_cities.update(index.cities & taken)
        overrun = replace(position, control={**position.control, **dict.fromkeys(taken, ENEMY[side])})
        for area in supplied - supply.supplied_areas(index, overrun, side):
            threats.exposed_units.update(position.stacks.get(area, ()))
    return threats


def _enemy_captures(index: Index, position: Position, side: Side) -> Iterator[frozenset[str]]:
    """For each move that the enemy could next make as things stand, the areas that it would take from this side."""
    enemy = ENEMY[side]
    if position.turn == index.scenario.turns and side == NATO:
        return  # the game ends first
    finder = RouteFinder(index, replace(position, moving_first=False), enemy)
    for start, stack in units.stacks_of(index, position, enemy).items():
        for unit in stack:
            for end in finder.destinations(unit, start):
                taken = finder.areas_taken(finder.best_route(unit, start, end).path)
                if taken:
                    yield frozenset(taken)
