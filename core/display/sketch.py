"""A plan as marks on the map, worked out from the pieces and spaces that its moves name."""

from collections.abc import Sequence
from typing import NamedTuple

from maproom.core.display.scene import Scene
from maproom.core.engine.game import Move
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.hex_map import HexMap


class Sketch(NamedTuple):
    arrows: tuple[tuple[str, str], ...] = ()
    """Each from one space to another."""
    counters: frozenset[str] = frozenset()
    """Those that the plan uses."""
    targets: tuple[str, ...] = ()
    """The spaces that it is about."""


def sketch_of(plan: Sequence[Move], scene: Scene, game_map: AreaMap | HexMap) -> Sketch:
    """`scene` is of the position before the plan."""
    spaces = {area.id for area in game_map.areas}
    space_of = {counter.id: counter.space for counter in scene.counters if counter.space}
    arrows = []
    counters = set()
    targets = []
    for move in plan:
        _, *nouns = move.split()
        counters.update(space_of.keys() & nouns)
        path = [space_of.get(noun, noun) for noun in nouns if noun in space_of or noun in spaces]
        if not path:
            continue
        targets.append(path[-1])
        if path[0] != path[-1]:
            arrows.append((path[0], path[-1]))
    return Sketch(tuple(dict.fromkeys(arrows)), frozenset(counters), tuple(dict.fromkeys(targets)))
