"""The scene: the map with its counters and marks, and the panels beside it."""

from collections import Counter as Tally
from collections.abc import Iterator

from maproom.core.display.scene import Arrow, Block, Card, Counter, Figure, Mark, Note, Overlay, Scene, Space
from maproom.core.engine.english import series
from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Box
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


def scene(box: Box, view: View) -> Scene:
    now, scenario = view.seen, box.scenario
    battle = next((step.subject for step in now.agenda[:1] if step.name in _BATTLE_STEPS), None)
    on_map = {unit: area for area, stack in now.stacks.items() for unit in stack}
    return Scene(
        turns=tuple(map(str, range(1, scenario.turns + 1))),
        turn=now.turn - 1,
        phase=f"{scenario.side(now.active).name} {now.phase.lower()}" if now.active else now.phase,
        score=victory.score(box, now),
        tally=f"Pact {victory.lead(box, now):+d} VP; needs {scenario.victory.pact}",
        spaces=tuple(
            Space(area, now.control[area], bool(battle and area == battle[1]), tuple(area_marks(box, now, area)))
            for area in box.areas
        ),
        counters=tuple(_counter(box, now, unit, on_map.get(unit)) for unit in {**on_map, **box.units}),
        arrows=(Arrow(on_map[battle[0]], battle[1], scenario.side(box.side[battle[0]]).colour),) if battle else (),
        spotlight=battle[1] if battle else None,
        bridges=tuple(bridge.areas for bridge in now.bridges),
        hand=Card("Forces", tuple(_forces(box, view))),
        warnings=tuple(_warnings(box, view)),
        panels=(Card("Assets", tuple(_assets(view))), Card("To come", tuple(_arrivals(box, view))))
        if view.side
        else (),
    )


def area_marks(box: Box, now: Position, area: str) -> Iterator[Mark]:
    aimed = {launch.area for launch in now.launches}
    marked = ((CITY, box.cities), (ROUGH, box.rough), (NUKED, now.marked), (AIMED, aimed))
    return (mark for mark, where in marked if area in where)


def unit_marks(now: Position, unit: str) -> tuple[Mark, ...]:
    hits = HITS[now.hits[unit] - 1 :][:1] if unit in now.hits else ()
    asset = [ASSETS[now.assets[unit]]] if unit in now.assets else []
    return (*hits, *asset, *[ISOLATED] * (unit in now.isolated))


def unit_name(box: Box, now: Position, unit: str) -> str:
    face, side = now.faces.get(unit), box.scenario.side(box.side[unit]).name
    if face is None:
        return f"Hidden {side}"
    nation = "East German" if face.endswith("g") else "US" if box.units[unit].us else side
    return f"{nation} {'armour' if units.is_armour(face) else 'infantry'}"


def _counter(box: Box, now: Position, unit: str, area: str | None) -> Counter:
    face, side = now.faces.get(unit), box.side[unit]
    if area:
        status = "rear" * (now.stacks[area][0] != unit)
    else:
        status = "destroyed" if unit in now.destroyed else "waiting" if unit in now.waiting else ""
    return Counter(
        id=unit,
        name=unit_name(box, now, unit),
        side=side,
        colour="brown" if face and face.endswith("g") else box.scenario.side(side).colour,
        kind="tank" if face and units.is_armour(face) else "infantry",
        value=units.rating(face) if face else 0,
        face=face[:2] if face else HIDDEN,
        space=area,
        status=status or ("" if area else f"turn {reinforcements.due(box, unit)}"),
        marks=unit_marks(now, unit),
    )


def _forces(box: Box, view: View) -> Iterator[Block]:
    now = view.seen

    def row(label: str, values: dict[Side, int]) -> Figure:
        return Figure(label, tuple(str(values[side]) for side in ENEMY))

    yield Figure("", tuple(box.scenario.side(side).name for side in ENEMY), "quiet")
    yield row("Support", now.support)
    yield row("Air units", now.air)
    if now.declarer:
        yield row("Nuclear NDP", {side: nuclear.points_left(now, side) for side in ENEMY})
    if now.fighters:
        yield row("Strikers", {side: air.sorties(now, side) for side in ENEMY})
    if now.chemical:
        yield Figure("Chemicals", tuple("yes" if side in now.chemical else "no" for side in ENEMY))


def _assets(view: View) -> Iterator[Block]:
    stock = Tally(view.seen.stock[view.side or PACT])
    yield Note(", ".join(f"{count} {asset}" for asset, count in stock.items()) or "None to attach.")


def _arrivals(box: Box, view: View) -> Iterator[Block]:
    now, due = view.seen, dict[str, list[str]]()
    for unit in (each for each in box.units if box.side[each] == view.side and each not in now.destroyed):
        turn = reinforcements.due(box, unit) or 0
        if unit in now.waiting or (turn >= now.turn and not units.area_of(now, unit)):
            due.setdefault("Waiting" if unit in now.waiting else f"Turn {turn}", []).append(now.faces[unit])
    yield from [Figure(when, (" ".join(faces),)) for when, faces in due.items()][:3]
    yield from [Note("Nothing.", "quiet")] * (not due)


def _warnings(box: Box, view: View) -> Iterator[Note]:
    now, side = view.seen, view.side
    if side and now.phase == "Movement" and now.active == side:
        contact = units.beside_enemy(box, now, side)
        bare = [
            box.areas[a].name
            for a in box.scenario.cities
            if a in contact and now.control[a] == side and a not in now.stacks
        ]
        stacks = units.held_by(box, now, side).items()
        if trapped := [box.areas[a].name for a, s in stacks if a in contact and _is_trapped(box, now, s[0], a)]:
            yield Note(f"No retreat from {series(trapped)}.", "warning")
        if bare:
            yield Note(f"Empty, beside the enemy: {series(bare)}.", "warning")


def _is_trapped(box: Box, now: Position, unit: str, area: str) -> bool:
    return not retreats.stands_fast(box, area) and not retreats.routes(box, now, unit, over_rivers=True)


def overlays(box: Box, view: View) -> list[Overlay]:
    now, mine = view.seen, view.side or NATO
    lines = (
        Overlay(f"{box.scenario.side(side).name} supply", units.supplied_areas(box, now, side), side)
        for side in (mine, ENEMY[mine])
    )
    return [Overlay("Beside the enemy: movement stops", units.beside_enemy(box, now, mine), ENEMY[mine]), *lines]
