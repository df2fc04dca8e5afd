"""Units: their faces, where they stand, and their hits."""

from collections.abc import Mapping
from functools import lru_cache

from maproom.core.engine.game import Side
from maproom.core.engine.mappings import keep_last, with_added, without_key
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules.steps import Play
from maproom.core.games.red_storm.scenario import ASSETS, ENEMY, NATO, PACT, STACKING_LIMIT, Asset
from maproom.core.games.red_storm.state import Position
from maproom.core.maps.paths import neighbours

_FRONTS_KEPT = 256
_MOST_HITS = 3  # destroy even the strongest unit


def rating(face: str) -> int:
    """The printed rating: 4 for "A4"."""
    return int(face[1])


def is_armour(face: str) -> bool:
    return face.startswith("A")


def is_east_german(face: str) -> bool:
    return face.endswith("g")


def hits_to_destroy(face: str) -> int:
    """One for a rating of 1 or 2, two for a 3, and three for a 4 or 5."""
    return max(1, min(_MOST_HITS, rating(face) - 1))


def current_rating(position: Position, unit: str) -> int:
    """A unit's printed rating, less its hits. Raises KeyError if its face is hidden."""
    return rating(position.faces[unit]) - position.hits.get(unit, 0)


def hits_left(position: Position, unit: str) -> int:
    """How many more hits would destroy a unit. Raises KeyError if its face is hidden."""
    return hits_to_destroy(position.faces[unit]) - position.hits.get(unit, 0)


def id_and_face(position: Position, unit: str) -> str:
    """A unit as the log names it once it is revealed: "P5 A5"."""
    return f"{unit} {position.faces[unit]}"


def asset_named(word: str) -> Asset:
    """The asset that a word of a legal move names."""
    return next(asset for asset in ASSETS if asset == word)


def is_on_map(position: Position, unit: str) -> bool:
    return any(unit in stack for stack in position.stacks.values())


def area_of(position: Position, unit: str) -> str:
    """The area that a unit is in, or "" if it is off the map."""
    for area, stack in position.stacks.items():
        if unit in stack:
            return area
    return ""


def front_unit(position: Position, area: str) -> str:
    """The unit that attacks from an area and defends it. Raises KeyError if the area is empty."""
    return position.stacks[area][0]


def stacks_of(index: Index, position: Position, side: Side) -> dict[str, tuple[str, ...]]:
    """A side's stacks by area, in map order."""
    stacks = position.stacks
    return {area: stacks[area] for area in _in_map_order(index, areas_held(index, position, side))}


@lru_cache(_FRONTS_KEPT)
def _in_map_order(index: Index, areas: frozenset[str]) -> tuple[str, ...]:
    return tuple(filter(areas.__contains__, index.areas))


def areas_held(index: Index, position: Position, side: Side) -> frozenset[str]:
    """The areas in which a side has units."""
    return _areas_by_side(index, position.stacks)[side]


@keep_last
def _areas_by_side(index: Index, stacks: Mapping[str, tuple[str, ...]]) -> dict[Side, frozenset[str]]:
    nato_units = index.units_of[NATO]
    nato_areas = frozenset([area for area, stack in stacks.items() if stack[0] in nato_units])
    return {NATO: nato_areas, PACT: frozenset(stacks) - nato_areas}


def surviving(index: Index, position: Position, side: Side) -> list[str]:
    """A side's units that have not been destroyed, whether or not they have arrived."""
    return [unit for unit in index.units if index.side[unit] == side and unit not in position.destroyed]


def areas_beside_enemy(index: Index, position: Position, side: Side) -> frozenset[str]:
    """Every area that borders a unit of this side's enemy."""
    return _areas_beside(index, areas_held(index, position, ENEMY[side]))


@lru_cache(_FRONTS_KEPT)
def _areas_beside(index: Index, areas: frozenset[str]) -> frozenset[str]:
    return neighbours(index.borders, areas)


def has_room(index: Index, position: Position, side: Side, area: str) -> bool:
    """Whether a unit of this side could stop in an area: it holds no enemy, and is not full."""
    stack = position.stacks.get(area)
    if not stack:
        return True
    return len(stack) < STACKING_LIMIT and index.side[stack[0]] == side


def has_engineer(position: Position, unit: str) -> bool:
    return position.assets.get(unit) == "engineer"


def engineers(index: Index, position: Position) -> frozenset[str]:
    """The units that have an engineer."""
    return _engineers(index, position.assets)


@keep_last
def _engineers(index: Index, assets: Mapping[str, Asset]) -> frozenset[str]:
    return frozenset([unit for unit, asset in assets.items() if asset == "engineer"])


def is_stopped_by_river(index: Index, position: Position, unit: str, area: str, neighbour: str) -> bool:
    """Whether a major river runs between two areas, and the unit has neither an engineer nor a friendly bridge."""
    if not index.has_major_river(area, neighbour) or has_engineer(position, unit):
        return False
    side = index.side[unit]
    return not any(bridge.side == side and bridge.joins(area, neighbour) for bridge in position.bridges)


def move(play: Play, unit: str, *path: str) -> None:
    """Moves a unit through some areas to the rear of the last. It takes each, and destroys enemy bridges there."""
    position = play.position
    _remove_from_map(position, unit)
    destination = path[-1]
    position.stacks = {**position.stacks, destination: (*position.stacks.get(destination, ()), unit)}
    for area in path:
        _enter(play, unit, area)


def _enter(play: Play, unit: str, area: str) -> None:
    position = play.position
    side = play.index.side[unit]
    if position.control[area] != side:
        position.control = {**position.control, area: side}
        play.tell("takes-city" if area in play.index.cities else "takes", side, unit, area)

    if not position.bridges:
        return
    bridges_left = []
    for bridge in position.bridges:
        if bridge.side != side and area in bridge.areas:
            play.tell("bridge-lost", bridge.side, place=" ".join(bridge.areas))
        else:
            bridges_left.append(bridge)
    position.bridges = tuple(bridges_left)


def hit(play: Play, unit: str, hits: int = 1) -> None:
    """Gives a unit hits, and destroys it if they are too many."""
    position = play.position
    position.hits = with_added(position.hits, unit, hits)
    if position.hits[unit] >= hits_to_destroy(position.faces[unit]):
        destroy(play, unit)


def destroy(play: Play, unit: str, sentence: str = "destroyed") -> None:
    """Takes a unit out of the game, and reveals it. `sentence` names the line of the log that says why."""
    position = play.position
    if unit not in position.revealed:
        play.read_secret(play.index.side[unit])
    play.tell(sentence, play.index.side[unit], id_and_face(position, unit), area_of(position, unit))
    _remove_from_map(position, unit)
    position.hits = without_key(position.hits, unit)
    position.assets = without_key(position.assets, unit)
    position.destroyed |= {unit}
    position.revealed |= {unit}
    position.isolated -= {unit}
    position.waiting -= {unit}


def _remove_from_map(position: Position, unit: str) -> None:
    area = area_of(position, unit)
    if not area:
        return
    others = tuple([other for other in position.stacks[area] if other != unit])
    if others:
        position.stacks = {**position.stacks, area: others}
    else:
        position.stacks = without_key(position.stacks, area)
