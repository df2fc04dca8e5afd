"""The scene: the map with its counters and marks, and the panels beside it."""

from collections import Counter as Tally
from collections.abc import Iterator

from maproom.core.display.scene import Arrow, Block, Card, Counter, Figure, Mark, Note, Overlay, Progress, Scene, Space
from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import air, nuclear, reinforcements, retreats, units, victory
from maproom.core.games.red_storm.scenario import ENEMY, NATO, PACT
from maproom.core.games.red_storm.state import Position
from maproom.core.games.red_storm.view import View

HIDDEN = "??"

CITY = Mark("■", "$", "a major city", "1 VP to the side that takes it from the enemy")
ROUGH = Mark("♣", "^", "forest or rough", "harder to attack")
NUKED = Mark("☢", "@", "a nuclear marker", "units may pass through, but not stay")
AIMED = Mark("⊕", "T", "a nuclear target", "announced, and not yet rolled for")
HITS = (Mark("'", "'", "one hit", "1 off its rating"), Mark('"', '"', "two hits", "2 off its rating"))
ISOLATED = Mark("!", "!", "isolated", "attacks at -1, with no support and no fast movement")
ASSETS = {
    "armour": Mark("a", "a", "an armour asset", "helps it attack"),
    "helicopter": Mark("h", "h", "a helicopter", "may help an attack, and may be shot down"),
    "engineer": Mark("e", "e", "an engineer", "helps it over rivers"),
}
MARKS = (CITY, ROUGH, NUKED, AIMED, *HITS, ISOLATED, *ASSETS.values())
FACES = {
    "A5 I3": "armour and infantry, with their ratings. The left one is the front unit",
    HIDDEN: "an enemy that has not yet fought",
}

_BATTLE_STEPS = ("commit", "attack-roll", "second-attack")


def progress(index: Index, position: Position) -> Progress:
    scenario = index.scenario
    return Progress(
        turns=tuple(map(str, range(1, scenario.turns + 1))),
        turn=position.turn - 1,
        score=victory.score(index, position),
        tally=f"Pact {victory.lead(index, position):+d} VP; needs {scenario.victory.pact}",
    )


def scene(index: Index, view: View) -> Scene:
    position, scenario = view.seen, index.scenario
    battle = next((step.subject for step in position.agenda[:1] if step.name in _BATTLE_STEPS), None)
    on_map = {unit: area for area, stack in position.stacks.items() for unit in stack}
    return Scene(
        progress=progress(index, position),
        phase=f"{scenario.side(position.active).name} {position.phase.lower()}" if position.active else position.phase,
        spaces=tuple(
            Space(
                area,
                position.control[area],
                bool(battle and area == battle[1]),
                tuple(area_marks(index, position, area)),
            )
            for area in index.areas
        ),
        counters=tuple(_counter(index, position, unit, on_map.get(unit)) for unit in {**on_map, **index.units}),
        arrows=(Arrow(on_map[battle[0]], battle[1], scenario.side(index.side[battle[0]]).colour),) if battle else (),
        spotlight=battle[1] if battle else None,
        bridges=tuple(bridge.areas for bridge in position.bridges),
        hand=Card("Forces", tuple(_forces(index, view))),
        warnings=tuple(_warnings(index, view)),
        panels=(Card("Assets", tuple(_assets(view))), Card("To come", tuple(_arrivals(index, view))))
        if view.side
        else (),
    )


def area_marks(index: Index, position: Position, area: str) -> Iterator[Mark]:
    aimed = {launch.area for launch in position.launches}
    marked = ((CITY, index.cities), (ROUGH, index.rough), (NUKED, position.marked), (AIMED, aimed))
    return (mark for mark, where in marked if area in where)


def unit_marks(position: Position, unit: str) -> tuple[Mark, ...]:
    hits = HITS[position.hits[unit] - 1 :][:1] if unit in position.hits else ()
    asset = [ASSETS[position.assets[unit]]] if unit in position.assets else []
    return (*hits, *asset, *[ISOLATED] * (unit in position.isolated))


def unit_name(index: Index, position: Position, unit: str) -> str:
    face, side = position.faces.get(unit), index.scenario.side(index.side[unit]).name
    if face is None:
        return f"Hidden {side}"
    nation = "East German" if face.endswith("g") else "US" if index.units[unit].us else side
    return f"{nation} {'armour' if units.is_armour(face) else 'infantry'}"


def _counter(index: Index, position: Position, unit: str, area: str | None) -> Counter:
    face, side = position.faces.get(unit), index.side[unit]
    if area:
        status = "rear" * (position.stacks[area][0] != unit)
    else:
        status = "destroyed" if unit in position.destroyed else "waiting" if unit in position.waiting else ""
    return Counter(
        id=unit,
        name=unit_name(index, position, unit),
        side=side,
        colour="brown" if face and face.endswith("g") else index.scenario.side(side).colour,
        kind="tank" if face and units.is_armour(face) else "infantry",
        value=units.rating(face) if face else 0,
        face=face[:2] if face else HIDDEN,
        space=area,
        status=status or ("" if area else f"turn {reinforcements.due(index, unit)}"),
        marks=unit_marks(position, unit),
    )


def _forces(index: Index, view: View) -> Iterator[Block]:
    position = view.seen

    def row(label: str, values: dict[Side, int]) -> Figure:
        return Figure(label, tuple(str(values[side]) for side in ENEMY))

    yield Figure("", tuple(index.scenario.side(side).name for side in ENEMY), "quiet")
    yield row("Support", position.support)
    yield row("Air units", position.air)
    if position.declarer:
        yield row("Nuclear NDP", {side: nuclear.points_left(position, side) for side in ENEMY})
    if position.fighters:
        yield row("Strikers", {side: air.sorties(position, side) for side in ENEMY})
    if position.chemical:
        yield Figure("Chemicals", tuple("yes" if side in position.chemical else "no" for side in ENEMY))


def _assets(view: View) -> Iterator[Block]:
    stock = Tally(view.seen.stock[view.side or PACT])
    yield Note(", ".join(f"{count} {asset}" for asset, count in stock.items()) or "None to attach.")


def _arrivals(index: Index, view: View) -> Iterator[Block]:
    position, due = view.seen, dict[str, list[str]]()
    for unit in (each for each in index.units if index.side[each] == view.side and each not in position.destroyed):
        turn = reinforcements.due(index, unit) or 0
        if unit in position.waiting or (turn >= position.turn and not units.area_of(position, unit)):
            due.setdefault("Waiting" if unit in position.waiting else f"Turn {turn}", []).append(position.faces[unit])
    yield from [Figure(when, (" ".join(faces),)) for when, faces in due.items()][:3]
    yield from [Note("Nothing.", "quiet")] * (not due)


def _warnings(index: Index, view: View) -> Iterator[Note]:
    position, side = view.seen, view.side
    if side and position.phase == "Movement" and position.active == side:
        contact = units.beside_enemy(index, position, side)
        bare = [
            index.areas[a].name
            for a in index.scenario.cities
            if a in contact and position.control[a] == side and a not in position.stacks
        ]
        stacks = units.held_by(index, position, side).items()
        if trapped := [
            index.areas[a].name for a, s in stacks if a in contact and _is_trapped(index, position, s[0], a)
        ]:
            yield Note(f"No retreat from {series(trapped)}.", "warning")
        if bare:
            yield Note(f"Empty, beside the enemy: {series(bare)}.", "warning")


def _is_trapped(index: Index, position: Position, unit: str, area: str) -> bool:
    return not retreats.stands_fast(index, area) and not retreats.routes(index, position, unit, over_rivers=True)


def overlays(index: Index, view: View) -> list[Overlay]:
    position, mine = view.seen, view.side or NATO
    lines = (
        Overlay(f"{index.scenario.side(side).name} supply", units.supplied_areas(index, position, side), side)
        for side in (mine, ENEMY[mine])
    )
    return [Overlay("Beside the enemy: movement stops", units.beside_enemy(index, position, mine), ENEMY[mine]), *lines]
