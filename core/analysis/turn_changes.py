"""What a turn has done, found by comparing one viewer's scenes before and after it. So it holds no secret."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Counter, Scene
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import SideInfo
from maproom.core.maps.hex_map import HexMap, around
from maproom.core.maps.paths import distances

BREAKTHROUGHS = "Breakthroughs and pockets"
PLACES = "Places taken"
LOSSES = "Losses and points, on average"

_BREAKTHROUGH_HEXES = 3
_BREAKTHROUGH_AREAS = 2


class Row(NamedTuple):
    """One thing that an estimate tells of."""

    heading: str
    label: str
    side: Side


class Changes(NamedTuple):
    facts: frozenset[Row]
    """What has come about."""
    amounts: dict[Row, int]


class TurnChanges:
    def __init__(self, presenter: AnyPresenter, before: Scene, sides: Sequence[SideInfo]) -> None:
        self._presenter = presenter
        self._before = before
        self._side_names = {side.id: side.name for side in sides}
        self._peoples = {side.id: side.people for side in sides}
        self._place_names = {area.id: area.name for area in presenter.map.areas}
        self._on_map_before = {counter.id: counter for counter in before.counters if counter.space}
        game_map = presenter.map
        if isinstance(game_map, HexMap):
            hexes = self._place_names
            borders = {place: tuple(other for other in around(place) if other in hexes) for place in hexes}
            self._breakthrough_depth = _BREAKTHROUGH_HEXES
            self._step_word = "hexes"
        else:
            borders = dict(game_map.borders())
            self._breakthrough_depth = _BREAKTHROUGH_AREAS
            self._step_word = "areas"
        self._steps_from_front = {side: distances(borders, _ground_of(side, before)) for side in self._side_names}
        """To each space, from the nearest that a side held or stood in before."""
        self._steps_from_held = {side: distances(borders, _held_by(side, before)) for side in self._side_names}

    def until(self, after: Scene) -> Changes:
        facts = {*self._places_taken(after), *self._pockets(after)}
        if self._presenter.counters_keep_ids:
            facts.update(self._breakthroughs(after))
            amounts = self._units_lost(after)
        else:
            amounts = self._changes_in_strength(after)
        for side, name in self._side_names.items():
            if side != after.progress.threshold_side:
                gained = after.progress.score[side] - self._before.progress.score[side]
                amounts[Row(LOSSES, f"{name} VP gained", side)] = gained
        return Changes(frozenset(facts), amounts)

    def _places_taken(self, after: Scene) -> Iterator[Row]:
        """A city of several hexes counts as soon as one has fallen."""
        old_owners = {space.id: space.owner for space in self._before.spaces}
        for space in after.spaces:
            if space.owner and space.owner != old_owners.get(space.id):
                label = f"{self._place_names[space.id]}, by the {self._peoples[space.owner]}"
                yield Row(PLACES, label, space.owner)

    def _pockets(self, after: Scene) -> Iterator[Row]:
        cut_off_before = self._cut_off(self._before)
        for side, cut_off in self._cut_off(after).items():
            if len(cut_off) > len(cut_off_before[side]):
                yield Row(BREAKTHROUGHS, f"More {self._side_names[side]} units cut off", side)

    def _cut_off(self, scene: Scene) -> dict[Side, list[Counter]]:
        by_side = defaultdict(list)
        for counter in scene.counters:
            if counter.space and self._presenter.cut_off_mark in counter.marks:
                by_side[counter.side].append(counter)
        return by_side

    def _breakthroughs(self, after: Scene) -> Iterator[Row]:
        """A unit has broken through if it ends well beyond its side's ground, and in the enemy's country."""
        for counter in after.counters:
            if not counter.space or counter.id not in self._on_map_before:
                continue
            depth = self._steps_from_front[counter.side].get(counter.space, 0)
            if depth >= self._breakthrough_depth and self._is_in_enemy_country(counter.side, counter.space):
                label = f"{self._side_names[counter.side]} advance of {self._breakthrough_depth}+ {self._step_word}"
                yield Row(BREAKTHROUGHS, label, counter.side)

    def _is_in_enemy_country(self, side: Side, space: str) -> bool:
        """Only a hex map's cities have owners, so any other hex goes with the nearest of them."""
        steps = {holder: found.get(space, inf) for holder, found in self._steps_from_held.items()}
        return steps[side] > min(steps.values())

    def _units_lost(self, after: Scene) -> dict[Row, int]:
        unharmed = {counter.id for counter in after.counters if counter.space or counter.is_withdrawn}
        lost = [counter.side for counter in self._on_map_before.values() if counter.id not in unharmed]
        return {Row(LOSSES, f"{name} units lost", side): lost.count(side) for side, name in self._side_names.items()}

    def _changes_in_strength(self, after: Scene) -> dict[Row, int]:
        """Counters that can't be followed give only the losses less what was built."""
        changes = {}
        for side, name in self._side_names.items():
            changes[Row(LOSSES, f"{name} steps lost, net", side)] = _steps(side, self._before) - _steps(side, after)
        return changes


def _held_by(side: Side, scene: Scene) -> list[str]:
    return [space.id for space in scene.spaces if space.owner == side]


def _ground_of(side: Side, scene: Scene) -> list[str]:
    occupied = [counter.space for counter in scene.counters if counter.space and counter.side == side]
    return _held_by(side, scene) + occupied


def _steps(side: Side, scene: Scene) -> int:
    return sum(counter.value for counter in scene.counters if counter.space and counter.side == side)
