"""The movement step: normal and fast movement, reordering a stack, and bridges."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.steps import Decision, Play
from maproom.core.games.red_storm.scenario import ENEMY, NATO
from maproom.core.games.red_storm.state import Bridge, Position

POINTS, FAST_POINTS = 2, 4
REFUGEE_TURN = 2

Path = tuple[str, ...]
"""The areas entered, in order."""


class Going(NamedTuple):
    """One way of moving."""

    points: int
    closed: frozenset[str]
    stops: frozenset[str]
    bridged: frozenset[tuple[str, str]]


class Route(NamedTuple):
    path: Path
    fast: bool


@lru_cache(2048)
def paths(index: Index, start: str, going: Going, engineer: bool) -> dict[str, list[Path]]:
    """Every way to each area."""
    found: dict[str, list[Path]] = {}
    frontier: list[tuple[Path, int]] = [] if start in going.closed else [((start,), going.points)]
    for path, left in frontier:
        for area in index.borders[path[-1]]:
            link = path[-1], area
            cost = 1 + (link in index.rivers and not engineer and link not in going.bridged)
            if cost <= left and area not in going.closed and area not in path:
                found.setdefault(area, []).append((*path[1:], area))
                if cost < left and area not in going.stops:
                    frontier.append(((*path, area), left - cost))
    return found


class Ways:
    """What bears on the movement of all of a side's units."""

    def __init__(self, index: Index, position: Position, side: Side) -> None:
        self._index, self._position, self._side = index, position, side
        self.enemy = frozenset(units.held_by(index, position, ENEMY[side]))
        self.contact = units.beside_enemy(index, position, side)
        bridged = frozenset(link for b in position.bridges if b.side == side for link in (b.areas, b.areas[::-1]))
        self.normal = Going(POINTS, self.enemy, self.contact, bridged)
        self.refugees = "refugees" in index.rules and side == NATO and position.turn == REFUGEE_TURN
        cities = frozenset(a for a in index.cities if position.control[a] != side and "fast-movement" in index.rules)
        closed = self.enemy | self.contact | (index.homeland if self.refugees else frozenset())
        self.fast = Going(0 if position.declarer else FAST_POINTS, closed, cities, bridged)
        # House rule 4: a unit may stop in a nuked area only to attack from it.
        may_attack_from = self.contact if "nuked-areas" in index.rules and position.moving_first else frozenset()
        full = (area for area in position.stacks if not units.has_room(index, position, side, area))
        self.no_stop = (position.marked - may_attack_from).union(full)

    def paths(self, unit: str, start: str, *, fast: bool) -> dict[str, list[Path]]:
        position = self._position
        if unit in position.moved or (fast and (unit in position.isolated or unit in position.attacked)):
            return {}
        return paths(self._index, start, self.fast if fast else self.normal, position.assets.get(unit) == "engineer")

    def reach(self, unit: str, start: str) -> list[str]:
        found = self.paths(unit, start, fast=False) | self.paths(unit, start, fast=True)
        return [area for area in found if area not in self.no_stop]

    def route(self, unit: str, start: str, end: str) -> Route:
        """Normal if that will do. Of several paths, the one that takes most: cities, then other areas."""
        index, position = self._index, self._position
        fast = end not in self.paths(unit, start, fast=False)

        def gain(path: Path) -> tuple[int, int, int]:
            taken = [area for area in path if position.control[area] != self._side]
            return sum(area in index.cities for area in taken), len(taken), -len(path)

        return Route(max(self.paths(unit, start, fast=fast)[end], key=gain), fast)


def bridge_sites(index: Index, position: Position, unit: str, start: str) -> Iterator[str]:
    if "engineers" in index.rules and position.assets.get(unit) == "engineer":
        enemy = units.held_by(index, position, ENEMY[index.side[unit]])
        for area in index.borders[start]:
            built = any({start, area} == {*each.areas} for each in position.bridges)
            if index.is_major(start, area) and area not in enemy and not built:
                yield area


class Movement(Decision, id="movement"):
    """A rear unit that moves to its own area comes to the front."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        ways, found = Ways(index, position, step.side), list[Move]()
        for start, stack in units.held_by(index, position, step.side).items():
            for unit in stack:
                reorder = [start] * (unit != stack[0] and unit not in position.fronted)
                found += (f"move {unit} {area}" for area in (*ways.reach(unit, start), *reorder))
                found += (f"bridge {unit} {area}" for area in bridge_sites(index, position, unit, start))
        return found

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (unit, area), position = nouns, play.position
        start = units.area_of(position, unit)
        assert start
        play.again(step)
        if verb == "bridge":
            del position.assets[unit]
            position.bridges += (Bridge(step.side, (start, area)),)
            play.tell("bridges", step.side, unit, f"{start} {area}")
        elif area == start:
            position.stacks[area], position.fronted = position.stacks[area][::-1], position.fronted | {unit}
            play.tell("fronts", step.side, unit, area)
        else:
            path, fast = Ways(play.index, position, step.side).route(unit, start, area)
            position.moved, position.hurried = position.moved | {unit}, position.hurried.union([unit] * fast)
            position.fronted -= {unit}  # it arrives at the rear, and may come forward there too
            play.tell("hurries" if fast else "moves", step.side, unit, area)
            units.go(play, unit, *path)
