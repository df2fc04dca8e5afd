"""What areas, sides and units are called."""

from collections.abc import Iterable

from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.state import Position


def area_name(index: Index, area: str) -> str:
    return index.areas[area].name


def area_names(index: Index, areas: Iterable[str]) -> str:
    """Such as "Fulda, Kassel and Hof"."""
    return series(area_name(index, area) for area in areas)


def side_name(index: Index, side: Side) -> str:
    return index.scenario.side(side).name


def unit_name(index: Index, position: Position, unit: str) -> str:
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
