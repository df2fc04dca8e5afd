"""The movement step: moving units, reordering a stack, and building bridges."""

from collections.abc import Sequence
from functools import lru_cache

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.engine.mappings import without_key
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.rules.steps import Decision, Play
from maproom.core.games.red_storm.state import Bridge, Position

_CACHED_UNITS = 512


class Movement(Decision, id="movement"):
    """A side moves its units, one at a time. A rear unit that moves to its own area comes to the front."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        finder = RouteFinder(index, position, step.side)
        no_stopping = finder.no_stopping
        moved = position.moved
        engineers = units.engineers(index, position) if "engineers" in index.house_rules else ()
        moves = []
        for start, stack in units.stacks_of(index, position, step.side).items():
            for unit in stack:
                if unit not in moved:
                    words = _move_words(index, unit)
                    moves += [words[area] for area in finder.reach(unit, start) if area not in no_stopping]
                is_at_rear = unit != stack[0]
                if is_at_rear and unit not in position.fronted:
                    moves.append(f"move {unit} {start}")
                if unit in engineers:
                    banks = far_banks(index, position, start, finder.enemy_areas)
                    moves += [f"bridge {unit} {area}" for area in banks]
        return moves

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, area = nouns
        start = units.area_of(play.position, unit)
        play.again(step)
        if verb == "bridge":
            _build_bridge(play, unit, start, area)
        elif area == start:
            _come_to_front(play, unit, area)
        else:
            _move(play, unit, start, area)


@lru_cache(_CACHED_UNITS)
def _move_words(index: Index, unit: str) -> dict[str, Move]:
    """A unit's move to each area. Spelling out hundreds of moves at every listing would take most of its time."""
    return {area: f"move {unit} {area}" for area in index.areas}


def far_banks(index: Index, position: Position, start: str, enemy_areas: frozenset[str]) -> list[str]:
    """The areas to which an engineer could build a bridge under house rule 8."""
    banks = []
    for area in index.borders[start]:
        if not index.has_major_river(start, area) or area in enemy_areas:
            continue
        if not any(bridge.joins(start, area) for bridge in position.bridges):
            banks.append(area)
    return banks


def _build_bridge(play: Play, unit: str, near_bank: str, far_bank: str) -> None:
    side = play.index.side[unit]
    play.position.assets = without_key(play.position.assets, unit)
    play.position.bridges += (Bridge(side, (near_bank, far_bank)),)
    play.tell("bridges", side, unit, f"{near_bank} {far_bank}")


def _come_to_front(play: Play, unit: str, area: str) -> None:
    position = play.position
    position.stacks = {**position.stacks, area: tuple(reversed(position.stacks[area]))}
    position.fronted |= {unit}
    play.tell("fronts", play.index.side[unit], unit, area)


def _move(play: Play, unit: str, start: str, end: str) -> None:
    position = play.position
    side = play.index.side[unit]
    route = RouteFinder(play.index, position, side).best_route(unit, start, end)
    position.moved |= {unit}
    if route.is_fast:
        position.hurried |= {unit}
    position.fronted -= {unit}  # it arrives at the rear, and may come to the front there too
    play.tell("hurries" if route.is_fast else "moves", side, unit, end)
    units.move(play, unit, *route.path)
