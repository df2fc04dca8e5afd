"""The map and the legal moves as sentences, for line mode. Both stay short, however large the game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Counter, Scene
from maproom.core.engine.english import series
from maproom.core.engine.game import Move
from maproom.core.engine.scenario import Scenario
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.hex_map import HexMap

_MOST_MOVES = 120  # beyond this, only their pieces are listed


def pieces(moves: Sequence[Move]) -> list[str]:
    return list(dict.fromkeys(word for move in moves for word in move.split()[1:2]))


def moves_told(presenter: AnyPresenter, view: Any, moves: Sequence[Move], *, in_full: bool) -> list[str]:
    """Moves that differ only in their last word share a line."""
    brief = not in_full and len(moves) > (_MOST_MOVES if isinstance(presenter.map, AreaMap) else _MOST_MOVES // 4)
    groups: dict[Move, dict[str, str]] = {}
    cut: list[str] = []
    for words in map(str.split, moves):
        if brief and words[2:]:
            cut.append(words[1])
            groups.setdefault(words[0], {})[words[1]] = ""
            continue
        groups.setdefault(" ".join(words[:-1]), {})[words[-1]] = _gloss(presenter, view, words)
    lines = [f"  {f'{start} '.lstrip()}{_glossed(ends)}" for start, ends in groups.items()]
    lines += ["  (Each figure is the attacker's chance.)"] * any("%" in line for line in lines)
    return lines + [f"  (For the rest of a move, name its piece: moves {piece}.)" for piece in cut[:1]]


def _gloss(presenter: AnyPresenter, view: Any, words: Sequence[str]) -> str:
    """Whatever the screen would add to a move's own words."""
    move, label = " ".join(words), presenter.label(view, words)
    if label.lower().startswith(move.lower()):
        label = label[len(move) :].strip(" ()")
    return presenter.badge(view, move) or label * (label.lower() != words[-1].lower())


def _glossed(ends: Mapping[str, str]) -> str:
    first, *others = ends.values()
    if first and others and {*others} == {first} and "%" not in first:
        return f"{series(ends, 'or')} ({first})"
    return series((f"{word} ({gloss})" if gloss else word for word, gloss in ends.items()), "or")


def map_told(chart: AreaMap | HexMap, scenario: Scenario, scene: Scene) -> Iterator[str]:
    return _areas(chart, scenario, scene) if isinstance(chart, AreaMap) else _hexes(chart, scenario, scene)


def troop_told(scenario: Scenario, counter: Counter) -> str:
    where = f"in {counter.space}" if counter.space else ""
    where = f"attacking {counter.space} from {counter.came_from}" if counter.came_from else where
    speed = "" if counter.speed is None else f"speed {counter.speed}"
    told = [f"{scenario.side(counter.side).name} {counter.kind}", f"value {counter.value}", speed]
    facts = [*([counter.face, *(mark.name for mark in counter.marks)] if counter.face else told), where]
    return f"{counter.id}, {counter.name}: {', '.join(filter(None, [*facts, counter.status]))}."


def _areas(chart: AreaMap, scenario: Scenario, scene: Scene) -> Iterator[str]:
    for area, space in zip(chart.areas, scene.spaces, strict=True):
        holder = scenario.side(space.owner).name if space.owner else "sea" if area.sea else "nobody's"
        here = series(f"{c.id} {c.face or ''}".strip() for c in scene.counters if c.space == area.id)
        points = f"{area.vp} VP" * (not chart.named)
        facts = [holder, points, here, *space.lines, "battle" * space.contested, *(mark.name for mark in space.marks)]
        yield f"{area.id} {area.name}: {', '.join(filter(None, facts))}."


def _hexes(chart: HexMap, scenario: Scenario, scene: Scene) -> Iterator[str]:
    yield "A hex is named by its column from the west, then its row from the north. Odd rows lie half a hex east."
    owners = {space.id: space.owner for space in scene.spaces}
    for side in scenario.sides:
        held = ((city.name, [each for each in city.hexes if owners.get(each) == side.id]) for city in chart.cities)
        cities = (f"{name} {' '.join(hexes)}" for name, hexes in held if hexes)
        yield f"{side.name} cities: {', '.join(cities) or 'none'}."
        troops = (f"{each.id} {each.space}" for each in scene.counters if each.side == side.id and each.space)
        yield f"{side.name} troops: {', '.join(troops) or 'none'}."
    for space in scene.spaces:
        if facts := [*["battle"] * space.contested, *(mark.name for mark in space.marks)]:
            yield f"{space.id}: {', '.join(facts)}."
