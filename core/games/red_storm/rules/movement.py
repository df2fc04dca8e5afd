"""The movement step: normal and fast movement, reordering a stack, and bridges."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move, Side
from maproom.core.games.red_storm.index import Box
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
def paths(box: Box, start: str, going: Going, engineer: bool) -> dict[str, list[Path]]:
    """Every way to each area."""
    found: dict[str, list[Path]] = {}
    frontier: list[tuple[Path, int]] = [] if start in going.closed else [((start,), going.points)]
    for path, left in frontier:
        for area in box.borders[path[-1]]:
            link = path[-1], area
            cost = 1 + (link in box.rivers and not engineer and link not in going.bridged)
            if cost <= left and area not in going.closed and area not in path:
                found.setdefault(area, []).append((*path[1:], area))
                if cost < left and area not in going.stops:
                    frontier.append(((*path, area), left - cost))
    return found


class Ways:
    """What bears on the movement of all of a side's units."""

    def __init__(self, box: Box, now: Position, side: Side) -> None:
        self._box, self._now, self._side = box, now, side
        self.enemy = frozenset(units.held_by(box, now, ENEMY[side]))
        self.contact = units.beside_enemy(box, now, side)
        bridged = frozenset(link for b in now.bridges if b.side == side for link in (b.areas, b.areas[::-1]))
        self.normal = Going(POINTS, self.enemy, self.contact, bridged)
        self.refugees = "refugees" in box.rules and side == NATO and now.turn == REFUGEE_TURN
        cities = frozenset(a for a in box.cities if now.control[a] != side and "fast-movement" in box.rules)
        closed = self.enemy | self.contact | (box.homeland if self.refugees else frozenset())
        self.fast = Going(0 if now.declarer else FAST_POINTS, closed, cities, bridged)
        # House rule 4: a unit may stop in a nuked area only to attack from it.
        may_attack_from = self.contact if "nuked-areas" in box.rules and now.moving_first else frozenset()
        full = (area for area in now.stacks if not units.has_room(box, now, side, area))
        self.no_stop = (now.marked - may_attack_from).union(full)

    def paths(self, unit: str, start: str, *, fast: bool) -> dict[str, list[Path]]:
        now = self._now
        if unit in now.moved or (fast and (unit in now.isolated or unit in now.attacked)):
            return {}
        return paths(self._box, start, self.fast if fast else self.normal, now.assets.get(unit) == "engineer")

    def reach(self, unit: str, start: str) -> list[str]:
        found = self.paths(unit, start, fast=False) | self.paths(unit, start, fast=True)
        return [area for area in found if area not in self.no_stop]

    def route(self, unit: str, start: str, end: str) -> Route:
        """Normal if that will do. Of several paths, the one that takes most: cities, then other areas."""
        box, now = self._box, self._now
        fast = end not in self.paths(unit, start, fast=False)

        def gain(path: Path) -> tuple[int, int, int]:
            taken = [area for area in path if now.control[area] != self._side]
            return sum(area in box.cities for area in taken), len(taken), -len(path)

        return Route(max(self.paths(unit, start, fast=fast)[end], key=gain), fast)


def bridge_sites(box: Box, now: Position, unit: str, start: str) -> Iterator[str]:
    if "engineers" in box.rules and now.assets.get(unit) == "engineer":
        enemy = units.held_by(box, now, ENEMY[box.side[unit]])
        for area in box.borders[start]:
            built = any({start, area} == {*each.areas} for each in now.bridges)
            if box.is_major(start, area) and area not in enemy and not built:
                yield area


class Movement(Decision, id="movement"):
    """A rear unit that moves to its own area comes to the front."""

    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        ways, found = Ways(box, now, step.side), list[Move]()
        for start, stack in units.held_by(box, now, step.side).items():
            for unit in stack:
                reorder = [start] * (unit != stack[0] and unit not in now.fronted)
                found += (f"move {unit} {area}" for area in (*ways.reach(unit, start), *reorder))
                found += (f"bridge {unit} {area}" for area in bridge_sites(box, now, unit, start))
        return found

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        (unit, area), now = nouns, play.now
        start = units.area_of(now, unit)
        assert start
        play.again(step)
        if verb == "bridge":
            del now.assets[unit]
            now.bridges += (Bridge(step.side, (start, area)),)
            play.tell("bridges", step.side, unit, f"{start} {area}")
        elif area == start:
            now.stacks[area], now.fronted = now.stacks[area][::-1], now.fronted | {unit}
            play.tell("fronts", step.side, unit, area)
        else:
            path, fast = Ways(play.box, now, step.side).route(unit, start, area)
            now.moved, now.hurried = now.moved | {unit}, now.hurried.union([unit] * fast)
            now.fronted -= {unit}  # it arrives at the rear, and may come forward there too
            play.tell("hurries" if fast else "moves", step.side, unit, area)
            units.go(play, unit, *path)
