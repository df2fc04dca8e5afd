"""What a hex or a unit is, for a player who points at it."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import capitalised, counted
from maproom.core.games.no_retreat.display import markers, names
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import units, victory
from maproom.core.games.no_retreat.scenario import SIDES
from maproom.core.games.no_retreat.state import Position


def hex_card(index: Index, position: Position, place: str) -> Card:
    """A hex's terrain, city, units and markers."""
    terrain = index.board.terrain[place]
    shift = f"odds {terrain.shift:+d}" if terrain.shift else ""
    land = next(land.name for land in index.scenario.map.lands if land.id == index.board.land_of[place])
    blocks: list[Block] = [Figure(f"{terrain.name}, {land}", (shift,), "quiet")]
    if place in position.cities:
        blocks.append(_city_figure(index, place, position.cities[place]))
    for unit in units.units_in(position, place):
        summary = f"{names.rating(index, position, unit)} {markers.unit_status(index, position, unit)}"
        blocks.append(Figure(names.short_unit_name(index, unit), (summary.strip(),), side=index.side_of[unit]))
    for mark in markers.on_hex(position, place):
        blocks.append(Note(f"{mark.name.capitalize()}."))
    return Card(names.hexes(index, place), tuple(blocks))


def _city_figure(index: Index, place: str, holder: str) -> Figure:
    value = f"{victory.city_value(index, place)} VP"
    if holder in SIDES:
        return Figure(f"{names.adjective(index, holder)} city", (value,), side=holder)
    return Figure("Neutral city", (value,))


def unit_card(index: Index, position: Position, unit: str) -> Card:
    """A unit's kind, rating, whereabouts, traits and markers."""
    details = index.units[unit]
    kind = f"{index.nation_of[unit].name} {details.kind.replace('-', ' ')}"
    if unit in position.at:
        where = f"In {names.hexes(index, position.at[unit])}"
    else:
        where = markers.unit_status(index, position, unit).capitalize()
    blocks: list[Block] = [
        Figure(kind, (), side=index.side_of[unit]),
        Note(f"Strength {units.strength(index, position, unit)}, movement {details.mp}."),
        Note(f"{where}; {', '.join(_traits(index, position, unit))}.", "quiet"),
    ]
    for mark in markers.on_unit(position, unit):
        blocks.append(Note(f"{capitalised(mark.name)}.", "warning"))
    blocks.append(Figure("Typed as", (unit,), "quiet"))
    return Card(details.name, tuple(blocks))


def _traits(index: Index, position: Position, unit: str) -> Iterator[str]:
    if unit in position.reduced:
        yield "reduced"
    else:
        yield counted(units.steps_left(index, position, unit), "step")
    for trait in index.units[unit].traits:
        if trait not in ("rommel", "dynamo"):  # these only say which unit it is
            yield trait.replace("-", " ")
    if unit in position.limited:
        yield "limited supply"
