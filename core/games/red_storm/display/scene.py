"""The scene: the map with its counters and marks, and the overlays that can be laid on it."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.display.scene import Arrow, Counter, Mark, Overlay, Progress, Scene, Space
from maproom.core.games.red_storm.display import marks, panels
from maproom.core.games.red_storm.display.names import area_name, short_unit_name, side_name, unit_kind, unit_name
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import reinforcements, supply, units, victory
from maproom.core.games.red_storm.scenario import ENEMY, NATO, PACT
from maproom.core.games.red_storm.state import Position
from maproom.core.games.red_storm.view import View

_CACHED_COUNTERS = 512

_ATTACK_STEPS = ("commit", "attack-roll", "second-attack")
"""The steps whose subjects start with an attacking unit and its target."""


class _Attack(NamedTuple):
    unit: str
    target: str


def progress(index: Index, position: Position) -> Progress:
    """The turn track, and the Pact's lead."""
    scenario = index.scenario
    needs = "needs" if position.agenda else "needed"
    return Progress(
        turns=tuple(str(turn) for turn in range(1, scenario.turns + 1)),
        turn=position.turn - 1,
        score=victory.score(index, position),
        tally=f"Pact {victory.pact_lead(index, position):+d} VP; {needs} {scenario.victory.pact}",
    )


def scene(index: Index, view: View) -> Scene:
    """All that one viewer is shown of a position."""
    position = view.seen
    unit_areas = _unit_areas(position)
    attack = _attack_under_way(position)
    target = attack.target if attack else None
    spaces = [
        Space(area, position.control[area], contested=area == target, marks=marks.area_marks(index, position, area))
        for area in index.areas
    ]
    private_panels = panels.private_panels(index, position, view.side) if view.side else ()
    return Scene(
        progress=progress(index, position),
        phase=_phase_name(index, position),
        spaces=tuple(spaces),
        counters=_counters(index, position, unit_areas),
        arrows=(_arrow(index, attack, unit_areas),) if attack else (),
        spotlight=target,
        home=_middle_of_front(index, position),
        bridges=tuple(bridge.areas for bridge in position.bridges),
        hand=panels.forces(index, position),
        warnings=panels.warnings(index, position, view.side) if view.side else (),
        panels=(panels.standing(index, position), *private_panels),
    )


def overlays(index: Index, view: View) -> list[Overlay]:
    """Where the viewer's units must stop, and then each side's supply. A spectator gets NATO's."""
    position = view.seen
    own_side = view.side or NATO
    enemy = ENEMY[own_side]
    found = [Overlay("Beside the enemy: movement stops", units.areas_beside_enemy(index, position, own_side), enemy)]
    for side in (own_side, enemy):
        found.append(Overlay(f"{side_name(index, side)} supply", supply.supplied_areas(index, position, side), side))
    return found


def _middle_of_front(index: Index, position: Position) -> str | None:
    """Of the Pact's areas that face the enemy, the one halfway down the map."""
    beside_enemy = units.areas_beside_enemy(index, position, PACT)
    front = [area for area in units.stacks_of(index, position, PACT) if area in beside_enemy]
    return front[(len(front) - 1) // 2] if front else None


def _attack_under_way(position: Position) -> _Attack | None:
    if not position.agenda or position.agenda[0].name not in _ATTACK_STEPS:
        return None
    unit, target, *_ = position.agenda[0].subject
    return _Attack(unit, target)


def _arrow(index: Index, attack: _Attack, unit_areas: dict[str, str]) -> Arrow:
    origin = unit_areas[attack.unit]
    return Arrow(origin, attack.target, index.scenario.side(index.side[attack.unit]).colour)


def _phase_name(index: Index, position: Position) -> str:
    if position.active:
        return f"{side_name(index, position.active)} {position.phase.lower()}"
    return position.phase


def _unit_areas(position: Position) -> dict[str, str]:
    """The area of each unit on the map, with the front unit of each stack before its rear one."""
    unit_areas = {}
    for area, stack in position.stacks.items():
        for unit in stack:
            unit_areas[unit] = area
    return unit_areas


def _counters(index: Index, position: Position, unit_areas: dict[str, str]) -> tuple[Counter, ...]:
    """Every unit's counter. Those on the map come first, in the order in which they are drawn."""
    on_map = [_counter(index, position, unit, area) for unit, area in unit_areas.items()]
    off_map = [_counter(index, position, unit, None) for unit in index.units if unit not in unit_areas]
    return tuple(on_map + off_map)


@lru_cache(_CACHED_COUNTERS)
def _hidden_counter(index: Index, unit: str, area: str | None, status: str, unit_marks: tuple[Mark, ...]) -> Counter:
    """Opening a save draws a scene for each move, and in each nearly all counters are as they were."""
    side = index.side[unit]
    return Counter(
        id=unit,
        name=unit_name(index, unit),
        short=short_unit_name(index, unit),
        side=side,
        colour=index.scenario.side(side).colour,
        kind="hidden",
        value=0,
        summary="hidden",
        space=area,
        space_name=area_name(index, area) if area else "",
        status=status,
        marks=unit_marks,
    )


def _counter(index: Index, position: Position, unit: str, area: str | None) -> Counter:
    hidden = _hidden_counter(index, unit, area, _status(index, position, unit, area), marks.unit_marks(position, unit))
    face = position.faces.get(unit)
    if face is None:
        return hidden
    rating = units.current_rating(position, unit)
    known = replace(
        hidden,
        kind="tank" if units.is_armour(face) else "infantry",
        value=rating,
        summary=f"{unit_kind(index, position, unit)} {rating}",
    )
    if units.is_east_german(face):
        return replace(known, colour=marks.EAST_GERMAN.colour, nation_sign=marks.EAST_GERMAN.sign)
    return known


def _status(index: Index, position: Position, unit: str, area: str | None) -> str:
    if area:
        return "" if units.front_unit(position, area) == unit else "rear"
    if unit in position.destroyed:
        return "destroyed"
    if unit in position.waiting:
        return "waiting"
    return f"turn {reinforcements.turn_due(index, unit)}"
