"""The movement step: moving units, reordering a stack, and building bridges."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.rules.steps import Decision, Play
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Bridge, Position


class Movement(Decision, id="movement"):
    """A side moves its units, one at a time. A rear unit that moves to its own area comes to the front."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        finder = RouteFinder(index, position, step.side)
        moves = []
        for start, stack in units.stacks_of(index, position, step.side).items():
            for unit in stack:
                moves += [f"move {unit} {area}" for area in finder.destinations(unit, start)]
                is_at_rear = unit != stack[0]
                if is_at_rear and unit not in position.fronted:
                    moves.append(f"move {unit} {start}")
                if "engineers" in index.house_rules and units.has_engineer(position, unit):
                    moves += [f"bridge {unit} {area}" for area in _far_banks(index, position, unit, start)]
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


def _far_banks(index: Index, position: Position, unit: str, start: str) -> list[str]:
    """The areas to which a unit's engineer could build a bridge under house rule 8."""
    enemy_stacks = units.stacks_of(index, position, ENEMY[index.side[unit]])
    banks = []
    for area in index.borders[start]:
        is_bridged = any(bridge.joins(start, area) for bridge in position.bridges)
        if index.has_major_river(start, area) and area not in enemy_stacks and not is_bridged:
            banks.append(area)
    return banks


def _build_bridge(play: Play, unit: str, near_bank: str, far_bank: str) -> None:
    side = play.index.side[unit]
    del play.position.assets[unit]
    play.position.bridges += (Bridge(side, (near_bank, far_bank)),)
    play.tell("bridges", side, unit, f"{near_bank} {far_bank}")


def _come_to_front(play: Play, unit: str, area: str) -> None:
    position = play.position
    position.stacks[area] = tuple(reversed(position.stacks[area]))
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
