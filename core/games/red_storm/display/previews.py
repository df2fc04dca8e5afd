"""What an area or a unit is, and what a move would do."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Gauge, Note
from maproom.core.engine.dice import FACES
from maproom.core.engine.english import capitalised, counted, percent, series
from maproom.core.engine.game import Move
from maproom.core.games.red_storm.display import scene
from maproom.core.games.red_storm.index import Box
from maproom.core.games.red_storm.rules import air, chemicals, combat, movement, nuclear, retreats, units
from maproom.core.games.red_storm.rules.odds import DIE, Odds, Outcome
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Position

IN_A_CITY: dict[Outcome, str] = {"hit and retreat": "one hit", "hit or retreat": "nothing"}
"""What house rule 7 makes of a result."""

_STEPS = {
    "attack": ("Attack, then move", "Attack from where you stand, then move into the areas that you have emptied."),
    "movement": ("Move, then attack", "Bring more units up to attack. Only a breakthrough takes what you empty."),
}


def area_card(box: Box, now: Position, area: str) -> Card:
    holder = box.scenario.side(now.control[area])
    rivers = {river.name: river.major for near in box.borders[area] if (river := box.rivers.get((area, near)))}
    ground = "city" if area in box.cities else "rough" if area in box.rough else "clear"
    roles = [
        f"{box.scenario.side(side).name} {role}."
        for side, army in box.armies.items()
        for role, areas in (("entry area", army.entries), ("supply source", army.sources))
        if area in areas
    ]
    blocks: list[Block] = [Figure(f"{holder.name}-held", (ground,), side=holder.id)]
    blocks += [Note("Nuked: no unit may stay.", "warning")] * (area in now.marked)
    blocks += (Note(f"A {box.scenario.side(b.side).name} bridge.", side=b.side) for b in now.bridges if area in b.areas)
    blocks += (Note(text, "quiet") for text in roles)
    blocks += (
        Note(f"On the {name}, a {'major' if major else 'minor'} river.", "quiet") for name, major in rivers.items()
    )
    return Card(f"{box.areas[area].name} ({area})", tuple(blocks))


def unit_card(box: Box, now: Position, unit: str) -> Card:
    area, face = units.area_of(now, unit), now.faces.get(unit)
    blocks: list[Block] = []
    if face:
        blocks.append(Figure("Rating", (str(units.rating(face) - now.hits.get(unit, 0)),)))
        blocks.append(Figure("Hits", (f"{now.hits.get(unit, 0)} of {units.endurance(face)}",)))
    marks = [mark.name for mark in scene.unit_marks(now, unit) if not (face and mark in scene.HITS)]
    if area:
        marks.insert(0, f"{'front' if now.stacks[area][0] == unit else 'rear'} of {box.areas[area].name}")
    marks += ["revealed"] * (unit in now.revealed and unit not in now.destroyed)
    text = "; ".join(marks or ["not on the map"])
    return Card(f"{unit} {scene.unit_name(box, now, unit)}", (*blocks, Note(f"{capitalised(text)}.", "quiet")))


def rating_blocks(odds: Odds) -> list[Block]:
    return [
        Figure("Printed rating", (str(odds.printed),)),
        *(Figure(label, (f"{amount:+d}",), "quiet") for label, amount in odds.modifiers),
        Figure("Attack rating" + ", 2 dice" * (odds.dice > 1), (str(odds.rating),), "strong"),
    ]


def results(odds: Odds, *, stands_fast: bool) -> dict[str, float]:
    found: dict[str, float] = {}
    for outcome, chance in odds.chances().items():
        name = IN_A_CITY.get(outcome, outcome) if stands_fast else outcome
        found[name] = found.get(name, 0) + chance
    return found


def _attack(box: Box, now: Position, unit: str, area: str, aid: str) -> Card:
    odds = combat.odds_of(box, now, unit, area, aid)
    chances = results(odds, stands_fast=retreats.stands_fast(box, area))
    blocks = [*rating_blocks(odds), *(Figure(name.capitalize(), (percent(c),)) for name, c in chances.items() if c)]
    if odds.defence is None:
        blocks.append(Note(f"A 1 destroys it only if its hidden defence is {odds.rating} or less.", "quiet"))
    if combat.AIDS[aid][1]:
        blocks.append(Figure("Helicopter lost", (percent(_loss(box, helicopter=True)),), "warning"))
    return Card(f"{unit} attacks {box.areas[area].name}", tuple(blocks))


def _loss(box: Box, *, helicopter: bool) -> float:
    return sum(die >= air.loss_roll(box, helicopter=helicopter) for die in FACES) / len(FACES)


def _move(box: Box, now: Position, unit: str, area: str) -> Card:
    side, start, name = box.side[unit], units.area_of(now, unit) or "", box.areas[area].name
    if area == start:
        return Card(f"{unit} to the front", (Note("The front unit attacks, and is attacked first."),))
    path, fast = movement.Ways(box, now, side).route(unit, start, area)
    taken = [box.areas[each].name for each in path if now.control[each] != side]
    notes = {
        f"By {series(box.areas[each].name for each in path[:-1])}.": path[1:],
        f"It takes {series(taken)}.": taken,
        "Fast movement: it can't attack this turn.": fast,
        "It joins at the rear.": area in now.stacks,
        "It must retreat when the attack step ends.": area in now.marked,
    }
    return Card(
        f"{unit} to {name}",
        (*(Note(text) for text, holds in notes.items() if holds), *area_card(box, now, area).blocks[:1]),
    )


def cost_of_declaring(box: Box, now: Position, warfare: str) -> str:
    side = now.agenda[0].side
    if warfare == "nuclear":
        return f"Nuclear war costs you {nuclear.COST} VP and half your air units."
    leaving = chemicals.deserters(box, now, side)
    costs = [f"{vp} VP" for vp in [chemicals.cost(box, now, side)] if vp]
    costs += [counted(len(leaving), "East German unit")] * bool(leaving)
    return f"Chemical war costs you {series(costs) or 'nothing'}."


def _declaration(box: Box, now: Position, warfare: str) -> Iterator[Block]:
    side = now.agenda[0].side
    yield Note(cost_of_declaring(box, now, warfare), "warning")
    if warfare == "chemical":
        yield Note("Your ground attacks gain +1 for good." + " The enemy may reply." * (not now.chemical))
        return
    yield Figure("Your NDP", (str(nuclear.DECLARERS_POINTS),))
    yield Figure("The enemy's NDP", (str(nuclear.OPPONENTS_POINTS),))
    yield Figure("Air lost, each", (f"{now.air[side] // 2} and {now.air[ENEMY[side]] // 2}",))
    yield Note("Each half of your NDP costs 1 VP more. The enemy may reply. Fast movement ends.")


def _launch(now: Position, size: str) -> Iterator[Block]:
    side = now.agenda[0].side
    heavy = sum(die + (size == "boosted") >= nuclear.TWO_HITS for die in FACES) / len(FACES)
    yield Figure("Two hits on each", (percent(heavy),))
    yield Figure("One hit on each", (percent(1 - heavy),))
    yield Note("This launch costs 1 VP.", "warning") if nuclear.next_cost(now, side) else Note("It costs no VP.")
    yield Note("Survivors retreat, and no unit may stay there again.", "quiet")


def asset_text(box: Box, asset: str) -> str:
    return {
        "armour": "+1 attacking"
        + ("; +2 into a clear area, unless it is armour already." if "armour" in box.rules else "."),
        "helicopter": f"{box.scenario.combat.helicopter:+d} on an attack, if you risk it: "
        f"{percent(_loss(box, helicopter=True))}.",
        "engineer": "Crosses rivers freely, and "
        + ("is +1 in defence. It can become a bridge." if "engineers" in box.rules else "is +1 attacking."),
    }[asset]


def preview(box: Box, now: Position, move: Move) -> Card:
    step, name = now.agenda[0], {area.id: area.name for area in box.areas.values()}
    strike = (Gauge("Hit", box.scenario.combat.strike_hits / DIE), Gauge("Lost", _loss(box, helicopter=False)))
    match move.split():
        case ["attack", unit, area]:
            return _attack(box, now, unit, area, "nothing")
        case ["commit", aid]:
            return _attack(box, now, step.subject[0], step.subject[1], aid)
        case ["move", unit, area]:
            return _move(box, now, unit, area)
        case ["retreat", unit, area] if area == units.area_of(now, unit):
            fatal = now.hits.get(unit, 0) + 1 >= units.endurance(now.faces[unit])
            return Card(
                f"{unit} stays", (Note("The hit destroys it.", "warning") if fatal else Note("It takes a hit."),)
            )
        case ["retreat" | "place" | "advance" as verb, unit, area]:
            return Card(f"{verb.capitalize()} {unit}: {name[area]}", area_card(box, now, area).blocks)
        case ["bridge", _, area]:
            return Card(
                f"A bridge to {name[area]}", (Note("The engineer stays there, and helps every friend across."),)
            )
        case ["strike" | "bomb" as verb, area, *_]:
            return Card(f"Strike {'the bridge at ' * (verb == 'bomb')}{name[area]}", strike)
        case ["launch", area, size]:
            return Card(f"Nuke {name[area]}" + ", +1" * (size == "boosted"), tuple(_launch(now, size)))
        case ["declare", warfare]:
            return Card(f"Declare {warfare} war", tuple(_declaration(box, now, warfare)))
        case ["begin", half]:
            return Card(_STEPS[half][0], (Note(_STEPS[half][1]),))
        case ["attach", _, asset] | ["take", asset]:
            return Card(asset.capitalize(), (Note(asset_text(box, asset)),))
        case ["hit", unit]:
            return unit_card(box, now, unit)
        case ["fighters", number]:
            return _allotment(now, int(number))
    return Card(move.capitalize(), (Note("Finish this step." if move == "done" else "Enter the die that you rolled."),))


def _allotment(now: Position, fighters: int) -> Card:
    side = now.agenda[0].side
    strikers = now.air[side] - fighters
    return Card(
        counted(fighters, "fighter"),
        (
            Figure("Strikes", (str(strikers),)),
            Figure("if outfought", (str((strikers + 1) // 2),), "quiet"),
            Note(f"The enemy divides {now.air[ENEMY[side]]}.", "quiet"),
        ),
    )


def badge(box: Box, now: Position, move: Move) -> str:
    match move.split():
        case ["attack", unit, area]:
            odds = combat.odds_of(box, now, unit, area)
            return percent(1 - results(odds, stands_fast=retreats.stands_fast(box, area))["nothing"])
        case ["move" | "retreat" as verb, unit, area] if area == units.area_of(now, unit):
            return "front" if verb == "move" else "stay"
        case ["move", unit, area]:
            ways = movement.Ways(box, now, box.side[unit])
            return "" if area in ways.paths(unit, units.area_of(now, unit) or "", fast=False) else "»"
    return ""
