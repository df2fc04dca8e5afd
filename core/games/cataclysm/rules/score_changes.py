"""The log's reasons for each change of score."""

from collections.abc import Iterator

from maproom.core.engine.agenda import Happened
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import territory
from maproom.core.games.cataclysm.scenario import IT, POWERS
from maproom.core.games.cataclysm.state import Position


def between(index: Index, before: Position, after: Position) -> Iterator[Happened]:
    """An event for each Surrender marker that a move has won, and for each power whose points it has changed."""
    for side in after.surrenders[len(before.surrenders) :]:
        yield Happened("vp-surrender", subject=side, number=index.scenario.surrender_points)
    if (before.control, before.markers, before.surrenders) == (after.control, after.markers, after.surrenders):
        return

    old_points = territory.points(index, before)
    new_points = territory.points(index, after)
    for power in POWERS:
        unexplained = new_points[power] - old_points[power]
        if after.cards[power].final_score is None:
            for change in _cube_changes(index, before, after, power):
                unexplained -= change.number
                yield change
        if unexplained:
            yield Happened("vp-frozen", power, number=unexplained)


def _cube_changes(index: Index, before: Position, after: Position, power: str) -> Iterator[Happened]:
    has_abyssinia = "abyssinian-cube" in after.markers
    if power == IT and has_abyssinia != ("abyssinian-cube" in before.markers):
        yield Happened("vp-abyssinia", power, number=1 if has_abyssinia else -1)
    for area in index.lands:
        if before.control.get(area) == after.control.get(area):
            continue
        change = _points_from(index, after, area, power) - _points_from(index, before, area, power)
        if change:
            yield Happened("vp-gains" if change > 0 else "vp-loses", power, place=area, number=change)


def _points_from(index: Index, position: Position, area: str, power: str) -> int:
    """A power's own cubes in an area count for it, and foreign cubes in its territory count against it."""
    cubes = territory.cubes(index, position, area)
    if position.control.get(area) == power:
        return cubes
    return -cubes if index.lands[area].owner == power else 0
