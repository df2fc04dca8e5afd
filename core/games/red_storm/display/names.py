"""What areas, sides and units are called."""

from collections.abc import Iterable

from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.scenario import ASSETS
from maproom.core.games.red_storm.state import Position


def area_name(index: Index, area: str) -> str:
    return index.areas[area].name


def area_names(index: Index, areas: Iterable[str]) -> str:
    """Such as "Fulda, Kassel and Hof"."""
    return series(area_name(index, area) for area in areas)


def side_name(index: Index, side: Side) -> str:
    return index.scenario.side(side).name


def unit_name(index: Index, unit: str) -> str:
    """Such as "12th Uman"; or "Pact Division 7", if the scenario gives it no name."""
    return index.given_names.get(unit) or f"{side_name(index, index.side[unit])} Division {_number_of(unit)}"


def short_unit_name(index: Index, unit: str) -> str:
    """Such as "Uman"; or "Div 7", if the scenario gives it no name."""
    if unit in index.given_names:
        return index.given_names[unit].rpartition(" ")[-1]
    return f"Div {_number_of(unit)}"


def _number_of(unit: str) -> str:
    """An id is its side's initial and a number."""
    return unit[1:]


def face_name(face: str) -> str:
    """Such as "armour 4", or "East German infantry 3"."""
    kind = "armour" if units.is_armour(face) else "infantry"
    nation = "East German " if units.is_east_german(face) else ""
    return f"{nation}{kind} {units.rating(face)}"


def subject_name(index: Index, subject: str, *, brief: bool = False) -> str:
    """The subject of an event in words. It may be a unit's id, with its face or its asset: "P5 A5"."""
    unit, _, detail = subject.partition(" ")
    if unit not in index.units:
        return subject
    if brief:
        return short_unit_name(index, unit)
    if not detail:
        return unit_name(index, unit)
    return f"{unit_name(index, unit)} ({detail if detail in ASSETS else face_name(detail)})"


def unit_kind(index: Index, position: Position, unit: str) -> str:
    """A unit's nation and type, as far as the viewer knows them: "US armour", or "Hidden NATO"."""
    face = position.faces.get(unit)
    side = side_name(index, index.side[unit])
    if face is None:
        return f"Hidden {side}"
    kind = "armour" if units.is_armour(face) else "infantry"
    if units.is_east_german(face):
        return f"East German {kind}"
    if index.units[unit].is_us:
        return f"US {kind}"
    return f"{side} {kind}"
