"""The cards that say what an area or a unit is."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import counted
from maproom.core.games.cataclysm.display import names, scene
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import supply, territory
from maproom.core.games.cataclysm.state import Position


def area_card(index: Index, position: Position, area: str) -> Card:
    """An area's name, what is known of it, and its neighbours."""
    links = Note(f"Links: {names.short_names(index, index.borders[area])}.", "quiet")
    return Card(f"{index.names[area]} ({area})", (*area_blocks(index, position, area), links))


def area_blocks(index: Index, position: Position, area: str) -> list[Block]:
    """Who covers a sea; or who controls a place, and what is there."""
    if area in index.seas:
        covering = [power for power in position.cards if area in supply.covered_seas(index, position, [power])]
        return [Note(f"Covered by {names.short_names(index, covering)}." if covering else "No fleet covers it.")]

    controller = position.control.get(area)
    status = (_status(index, position, area),)
    blocks: list[Block] = []
    if controller:
        blocks.append(Figure(index.names[controller], status, side=index.ideology[controller]))
    else:
        blocks.append(Figure("Neutral", status))
    if area in index.lands:
        features = ", ".join(_features(index, position, area))
        if features:
            blocks.append(Note(f"{features.capitalize()}."))
    return blocks


def _status(index: Index, position: Position, place: str) -> str:
    if place in index.bases:
        return "naval base" if index.bases[place].naval else "air base"
    owner = territory.owner(index, position, place)
    if owner is None:
        return "country"
    if index.lands[place].capital:
        status = "capital"
    elif index.lands[place].home:
        status = "home"
    else:
        status = "colony"
    return status if owner == position.control[place] else f"{status} of {names.short_name(index, owner)}"


def _features(index: Index, position: Position, area: str) -> Iterator[str]:
    land = index.lands[area]
    cubes = territory.cubes(index, position, area)
    industry = territory.printed_industry(index, position.markers, area)
    if cubes:
        yield counted(cubes, "cube")
    if industry:
        yield f"industry {industry}"
    if land.natural:
        yield f"natural {land.natural}"
    if area in position.limited:
        yield "a limited resource"
    if area in position.damaged:
        yield f"{position.damaged[area]} damaged"
    if territory.resistance(index, position, area):
        yield f"resistance {land.resistance}"
    if land.adverse:
        yield "adverse"
    if land.restricted:
        yield "restricted"


def counter_card(index: Index, position: Position, counter_id: str) -> Card:
    """The steps and the supply of the counter that has this id in the scene, such as "GE3"."""
    counter = next(counter for counter in scene.map_counters(index, position) if counter.id == counter_id)
    warnings = [Note(f"{mark.name.capitalize()}: {mark.effect}.", "warning") for mark in counter.marks]
    return Card(counter.name, (Figure("Steps", (str(counter.value),)), *warnings))
