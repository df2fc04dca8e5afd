"""The cards that describe an area or a unit."""

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import capitalised
from maproom.core.games.red_storm.display import marks
from maproom.core.games.red_storm.display.names import area_name, side_name, unit_kind, unit_name
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.state import Position


def area_card(index: Index, position: Position, area: str) -> Card:
    """An area's holder and terrain, and all else about it that matters to the rules."""
    blocks: list[Block] = [holder_and_terrain(index, position, area)]
    if area in position.marked:
        blocks.append(Note("Nuked: no unit may stay.", "warning"))
    for bridge in position.bridges:
        if area in bridge.areas:
            blocks.append(Note(f"A {side_name(index, bridge.side)} bridge.", side=bridge.side))
    for side, army in index.armies.items():
        if area in army.entries:
            blocks.append(Note(f"{side_name(index, side)} entry area.", "quiet"))
        if area in army.sources:
            blocks.append(Note(f"{side_name(index, side)} supply source.", "quiet"))
    for river, size in _river_sizes(index, area).items():
        blocks.append(Note(f"On the {river}, a {size} river.", "quiet"))
    return Card(f"{area_name(index, area)} ({area})", tuple(blocks))


def holder_and_terrain(index: Index, position: Position, area: str) -> Figure:
    """The first line of an area's card."""
    if area in index.cities:
        terrain = "city"
    elif area in index.rough:
        terrain = "rough"
    else:
        terrain = "clear"
    holder = position.control[area]
    return Figure(f"{side_name(index, holder)}-held", (terrain,), side=holder)


def _river_sizes(index: Index, area: str) -> dict[str, str]:
    """The name of each river on an area's borders, with "major" or "minor"."""
    sizes = {}
    for neighbour in index.borders[area]:
        river = index.rivers.get((area, neighbour))
        if river:
            sizes[river.name] = "major" if river.major else "minor"
    return sizes


def unit_card(index: Index, position: Position, unit: str) -> Card:
    """What the viewer knows of a unit."""
    blocks: list[Block] = [Figure(unit_kind(index, position, unit), (), side=index.side[unit])]
    face = position.faces.get(unit)
    if face:
        blocks.append(Figure("Rating", (str(units.current_rating(position, unit)),)))
        blocks.append(Figure("Hits", (f"{position.hits.get(unit, 0)} of {units.hits_to_destroy(face)}",)))
    summary = "; ".join(_unit_facts(index, position, unit)) or "not on the map"
    blocks.append(Note(f"{capitalised(summary)}.", "quiet"))
    blocks.append(Figure("Typed as", (unit,), "quiet"))
    return Card(unit_name(index, unit), tuple(blocks))


def _unit_facts(index: Index, position: Position, unit: str) -> list[str]:
    facts = []
    area = units.area_of(position, unit)
    if area:
        rank = "front" if units.front_unit(position, area) == unit else "rear"
        facts.append(f"{rank} of {area_name(index, area)}")
    for mark in marks.unit_marks(position, unit):
        has_own_line = unit in position.faces and mark in marks.HITS.values()
        if not has_own_line:
            facts.append(mark.name)
    if unit in position.revealed and unit not in position.destroyed:
        facts.append("revealed")
    return facts
