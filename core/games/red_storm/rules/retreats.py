"""Retreats: from combat, from a nuclear strike, and out of a nuked area."""

from collections.abc import Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.rules.roads import Path
from maproom.core.games.red_storm.rules.steps import Decision, Play, routine
from maproom.core.games.red_storm.state import Position


def retreat_paths(index: Index, position: Position, unit: str, *, ignoring_rivers: bool = False) -> dict[str, Path]:
    """The path to each area in which a unit's retreat may end. With `ignoring_rivers`, as if house rule 7 were off."""
    rivers_stop = "retreats" in index.house_rules and not ignoring_rivers
    start = units.area_of(position, unit)
    assert start
    first_areas = _next_areas(index, position, unit, start, rivers_stop)
    paths: list[Path] = [(area,) for area in first_areas if area not in position.marked]

    # A retreat into a nuked area goes on for one area more.
    for nuked in first_areas:
        if nuked in position.marked:
            for area in _next_areas(index, position, unit, nuked, rivers_stop):
                if area != start and area not in position.marked:
                    paths.append((nuked, area))

    beside_enemy = units.areas_beside_enemy(index, position, index.side[unit])
    shortest: dict[str, Path] = {}
    for path in _safest(paths, beside_enemy):
        shortest.setdefault(path[-1], path)
    return shortest


def _next_areas(index: Index, position: Position, unit: str, here: str, rivers_stop: bool) -> list[str]:
    """Where a retreat may go from `here`: to a friend with room, or to an empty area no nearer the enemy's edge."""
    side = index.side[unit]
    depth = index.depth[side]
    areas = []
    for area in index.borders[here]:
        if not units.has_room(index, position, side, area):
            continue
        if area not in position.stacks and depth[area] < depth[here]:
            continue
        if rivers_stop and units.is_stopped_by_river(index, position, unit, here, area):
            continue
        areas.append(area)
    return areas


def _safest(paths: list[Path], beside_enemy: frozenset[str]) -> list[Path]:
    """The paths that keep away from the enemy all the way; failing that, those that end away from it; or else all."""
    always_away = [path for path in paths if beside_enemy.isdisjoint(path)]
    ending_away = [path for path in paths if path[-1] not in beside_enemy]
    return always_away or ending_away or paths


def stands_fast(index: Index, area: str) -> bool:
    """Whether house rule 7 spares an area's defenders any retreat from combat."""
    return "retreats" in index.house_rules and area in index.cities


@routine("driven-back")
def drive_back(play: Play, step: Step) -> None:
    """Makes a unit retreat, or suffer for having nowhere to go. The subject is the unit, and "combat" or "nuclear"."""
    index = play.index
    position = play.position
    unit, cause = step.subject
    if unit in position.destroyed:
        return
    if retreat_paths(index, position, unit):
        play.then(Step("retreat", step.side, subject=(unit,)))
    elif cause == "combat" and retreat_paths(index, position, unit, ignoring_rivers=True):
        play.tell("river-hit", step.side, unit, units.area_of(position, unit))
        units.hit(play, unit)
    else:
        units.destroy(play, unit, "trapped")


class Retreat(Decision, id="retreat"):
    """A unit's owner chooses where it retreats. The subject is the unit."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        (unit,) = step.subject
        return [f"retreat {unit} {area}" for area in sorted(retreat_paths(index, position, unit))]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, area = nouns
        path = retreat_paths(play.index, play.position, unit)[area]
        play.tell("retreats", step.side, unit, area)
        units.move(play, unit, *path)


class HitOrRetreat(Retreat, id="hit-or-retreat"):
    """A retreat that the owner may refuse, by naming the unit's own area. The unit then takes a hit."""

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        (unit,) = step.subject
        return [*super().moves(index, position, step), f"retreat {unit} {units.area_of(position, unit)}"]

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        unit, area = nouns
        if area == units.area_of(play.position, unit):
            play.tell("stands", step.side, unit, area)
            units.hit(play, unit)
        else:
            super().make(play, step, verb, *nouns)
