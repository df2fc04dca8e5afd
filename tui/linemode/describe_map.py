"""The map and its troops as sentences."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol

from maproom.core.display.scene import Counter, Scene, Space
from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import Area, AreaMap
from maproom.core.maps.hex_map import HexMap


class MapDescriber(Protocol):
    """How line mode treats one kind of map."""

    move_limit: int
    """With more legal moves than this, only their pieces are listed."""

    def describe(self, scene: Scene) -> Iterator[str]:
        """The whole map, a sentence to a line."""


class AreaMapDescriber:
    """Goes through the areas one by one."""

    move_limit = 120

    def __init__(self, area_map: AreaMap, scenario: Scenario) -> None:
        self._map = area_map
        self._scenario = scenario

    def describe(self, scene: Scene) -> Iterator[str]:
        for area, space in zip(self._map.areas, scene.spaces, strict=True):
            facts = [self._holder(area, space)]
            if not self._map.named:
                facts.append(f"{area.vp} VP")
            counters = [counter for counter in scene.counters if counter.space == area.id]
            facts.append(series(_name_and_summary(counter) for counter in counters))
            facts += space.lines
            facts += _markers(space)
            yield f"{area.id} {area.name}: {_join_facts(facts)}."

    def _holder(self, area: Area, space: Space) -> str:
        if space.owner:
            return self._scenario.side(space.owner).name
        return "sea" if area.sea else "nobody's"


class HexMapDescriber:
    """Gives each side's cities and troops, and then the marked hexes, since there are too many hexes to list."""

    move_limit = 30  # hex numbers make a list hard to follow sooner than names do

    def __init__(self, hex_map: HexMap, scenario: Scenario) -> None:
        self._map = hex_map
        self._scenario = scenario

    def describe(self, scene: Scene) -> Iterator[str]:
        yield "A hex is named by its column from the west, then its row from the north. Odd rows lie half a hex east."
        for side in self._scenario.sides:
            yield f"{side.name} cities: {self._cities(scene, side.id) or 'none'}."
            yield f"{side.name} troops: {self._troops(scene, side.id) or 'none'}."
        for space in scene.spaces:
            markers = _markers(space)
            if markers:
                yield f"{space.id}: {', '.join(markers)}."

    def _cities(self, scene: Scene, side: Side) -> str:
        held = {space.id for space in scene.spaces if space.owner == side}
        cities = []
        for city in self._map.cities:
            hexes = [hex_id for hex_id in city.hexes if hex_id in held]
            if hexes:
                cities.append(f"{city.name} {' '.join(hexes)}")
        return ", ".join(cities)

    def _troops(self, scene: Scene, side: Side) -> str:
        on_map = [counter for counter in scene.counters if counter.side == side and counter.space]
        return "; ".join(f"{counter.name} in {counter.space}" for counter in on_map)


_DESCRIBERS: dict[type, Callable[[Any, Scenario], MapDescriber]] = {
    AreaMap: AreaMapDescriber,
    HexMap: HexMapDescriber,
}


def describer_for(game_map: AreaMap | HexMap, scenario: Scenario) -> MapDescriber:
    return _DESCRIBERS[type(game_map)](game_map, scenario)


def describe_troop(scenario: Scenario, counter: Counter) -> str:
    """One sentence that says what a troop is, and where."""
    if counter.summary:
        facts = [counter.summary]
        facts += [mark.name for mark in counter.marks]
    else:
        facts = [f"{scenario.side(counter.side).name} {counter.kind}", f"value {counter.value}"]
        if counter.speed is not None:
            facts.append(f"speed {counter.speed}")
    if counter.came_from:
        facts.append(f"attacking {counter.space} from {counter.came_from}")
    elif counter.space:
        facts.append(f"in {counter.space_name or counter.space}")
    facts.append(counter.status)
    if counter.has_code_for_id:
        return f"{counter.name}: {_join_facts(facts)}. Typed as {counter.id}."
    return f"{counter.id}, {counter.name}: {_join_facts(facts)}."


def _name_and_summary(counter: Counter) -> str:
    return f"{counter.name} ({counter.summary})" if counter.summary else counter.id


def _markers(space: Space) -> list[str]:
    names = [mark.name for mark in space.marks]
    if space.contested:
        return ["battle", *names]
    return names


def _join_facts(facts: Iterable[str]) -> str:
    """Joins them with commas, leaving out the empty ones."""
    return ", ".join(fact for fact in facts if fact)
