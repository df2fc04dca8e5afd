"""What areas and sides are called."""

from maproom.core.engine.game import Side
from maproom.core.games.red_thunder.index import Index


def area_title(index: Index, area: str) -> str:
    """An area's id and name: "KAS Kassel"."""
    return f"{area} {index.areas[area].name}"


def area_vp(index: Index, area: str) -> str:
    """An area's value: "3 VP"."""
    return f"{index.areas[area].vp} VP"


def side_name(index: Index, side: Side) -> str:
    return index.scenario.side(side).name
