"""What an area or a unit is, and what a move would do."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Gauge, Note
from maproom.core.engine.dice import FACES
from maproom.core.engine.english import capitalised, counted, percent, series
from maproom.core.engine.game import Move
from maproom.core.games.red_storm.display import scene
from maproom.core.games.red_storm.index import Index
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


def area_card(index: Index, position: Position, area: str) -> Card:
    holder = index.scenario.side(position.control[area])
    rivers = {river.name: river.major for near in index.borders[area] if (river := index.rivers.get((area, near)))}
    ground = "city" if area in index.cities else "rough" if area in index.rough else "clear"
    roles = [
        f"{index.scenario.side(side).name} {role}."
        for side, army in index.armies.items()
        for role, areas in (("entry area", army.entries), ("supply source", army.sources))
        if area in areas
    ]
    blocks: list[Block] = [Figure(f"{holder.name}-held", (ground,), side=holder.id)]
    blocks += [Note("Nuked: no unit may stay.", "warning")] * (area in position.marked)
    blocks += (
        Note(f"A {index.scenario.side(b.side).name} bridge.", side=b.side) for b in position.bridges if area in b.areas
    )
    blocks += (Note(text, "quiet") for text in roles)
    blocks += (
        Note(f"On the {name}, a {'major' if major else 'minor'} river.", "quiet") for name, major in rivers.items()
    )
    return Card(f"{index.areas[area].name} ({area})", tuple(blocks))


def unit_card(index: Index, position: Position, unit: str) -> Card:
    area, face = units.area_of(position, unit), position.faces.get(unit)
    blocks: list[Block] = []
    if face:
        blocks.append(Figure("Rating", (str(units.rating(face) - position.hits.get(unit, 0)),)))
        blocks.append(Figure("Hits", (f"{position.hits.get(unit, 0)} of {units.endurance(face)}",)))
    marks = [mark.name for mark in scene.unit_marks(position, unit) if not (face and mark in scene.HITS)]
    if area:
        marks.insert(0, f"{'front' if position.stacks[area][0] == unit else 'rear'} of {index.areas[area].name}")
    marks += ["revealed"] * (unit in position.revealed and unit not in position.destroyed)
    text = "; ".join(marks or ["not on the map"])
    return Card(f"{unit} {scene.unit_name(index, position, unit)}", (*blocks, Note(f"{capitalised(text)}.", "quiet")))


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


def _attack(index: Index, position: Position, unit: str, area: str, aid: str) -> Card:
    odds = combat.odds_of(index, position, unit, area, aid)
    chances = results(odds, stands_fast=retreats.stands_fast(index, area))
    blocks = [*rating_blocks(odds), *(Figure(name.capitalize(), (percent(c),)) for name, c in chances.items() if c)]
    if odds.defence is None:
        blocks.append(Note(f"A 1 destroys it only if its hidden defence is {odds.rating} or less.", "quiet"))
    if combat.AIDS[aid][1]:
        blocks.append(Figure("Helicopter lost", (percent(_loss(index, helicopter=True)),), "warning"))
    return Card(f"{unit} attacks {index.areas[area].name}", tuple(blocks))


def _loss(index: Index, *, helicopter: bool) -> float:
    return sum(die >= air.loss_roll(index, helicopter=helicopter) for die in FACES) / len(FACES)


def _move(index: Index, position: Position, unit: str, area: str) -> Card:
    side, start, name = index.side[unit], units.area_of(position, unit) or "", index.areas[area].name
    if area == start:
        return Card(f"{unit} to the front", (Note("The front unit attacks, and is attacked first."),))
    path, fast = movement.Ways(index, position, side).route(unit, start, area)
    taken = [index.areas[each].name for each in path if position.control[each] != side]
    notes = {
        f"By {series(index.areas[each].name for each in path[:-1])}.": path[1:],
        f"It takes {series(taken)}.": taken,
        "Fast movement: it can't attack this turn.": fast,
        "It joins at the rear.": area in position.stacks,
        "It must retreat when the attack step ends.": area in position.marked,
    }
    return Card(
        f"{unit} to {name}",
        (*(Note(text) for text, holds in notes.items() if holds), *area_card(index, position, area).blocks[:1]),
    )


def cost_of_declaring(index: Index, position: Position, warfare: str) -> str:
    side = position.agenda[0].side
    if warfare == "nuclear":
        return f"Nuclear war costs you {nuclear.COST} VP and half your air units."
    leaving = chemicals.deserters(index, position, side)
    costs = [f"{vp} VP" for vp in [chemicals.cost(index, position, side)] if vp]
    costs += [counted(len(leaving), "East German unit")] * bool(leaving)
    return f"Chemical war costs you {series(costs) or 'nothing'}."


def _declaration(index: Index, position: Position, warfare: str) -> Iterator[Block]:
    side = position.agenda[0].side
    yield Note(cost_of_declaring(index, position, warfare), "warning")
    if warfare == "chemical":
        yield Note("Your ground attacks gain +1 for good." + " The enemy may reply." * (not position.chemical))
        return
    yield Figure("Your NDP", (str(nuclear.DECLARERS_POINTS),))
    yield Figure("The enemy's NDP", (str(nuclear.OPPONENTS_POINTS),))
    yield Figure("Air lost, each", (f"{position.air[side] // 2} and {position.air[ENEMY[side]] // 2}",))
    yield Note("Each half of your NDP costs 1 VP more. The enemy may reply. Fast movement ends.")


def _launch(position: Position, size: str) -> Iterator[Block]:
    side = position.agenda[0].side
    heavy = sum(die + (size == "boosted") >= nuclear.TWO_HITS for die in FACES) / len(FACES)
    yield Figure("Two hits on each", (percent(heavy),))
    yield Figure("One hit on each", (percent(1 - heavy),))
    yield Note("This launch costs 1 VP.", "warning") if nuclear.next_cost(position, side) else Note("It costs no VP.")
    yield Note("Survivors retreat, and no unit may stay there again.", "quiet")


def asset_text(index: Index, asset: str) -> str:
    return {
        "armour": "+1 attacking"
        + ("; +2 into a clear area, unless it is armour already." if "armour" in index.rules else "."),
        "helicopter": f"{index.scenario.combat.helicopter:+d} on an attack, if you risk it: "
        f"{percent(_loss(index, helicopter=True))}.",
        "engineer": "Crosses rivers freely, and "
        + ("is +1 in defence. It can become a bridge." if "engineers" in index.rules else "is +1 attacking."),
    }[asset]


def preview(index: Index, position: Position, move: Move) -> Card:
    step, name = position.agenda[0], {area.id: area.name for area in index.areas.values()}
    strike = (Gauge("Hit", index.scenario.combat.strike_hits / DIE), Gauge("Lost", _loss(index, helicopter=False)))
    match move.split():
        case ["attack", unit, area]:
            return _attack(index, position, unit, area, "nothing")
        case ["commit", aid]:
            return _attack(index, position, step.subject[0], step.subject[1], aid)
        case ["move", unit, area]:
            return _move(index, position, unit, area)
        case ["retreat", unit, area] if area == units.area_of(position, unit):
            fatal = position.hits.get(unit, 0) + 1 >= units.endurance(position.faces[unit])
            return Card(
                f"{unit} stays", (Note("The hit destroys it.", "warning") if fatal else Note("It takes a hit."),)
            )
        case ["retreat" | "place" | "advance" as verb, unit, area]:
            return Card(f"{verb.capitalize()} {unit}: {name[area]}", area_card(index, position, area).blocks)
        case ["bridge", _, area]:
            return Card(
                f"A bridge to {name[area]}", (Note("The engineer stays there, and helps every friend across."),)
            )
        case ["strike" | "bomb" as verb, area, *_]:
            return Card(f"Strike {'the bridge at ' * (verb == 'bomb')}{name[area]}", strike)
        case ["launch", area, size]:
            return Card(f"Nuke {name[area]}" + ", +1" * (size == "boosted"), tuple(_launch(position, size)))
        case ["declare", warfare]:
            return Card(f"Declare {warfare} war", tuple(_declaration(index, position, warfare)))
        case ["begin", half]:
            return Card(_STEPS[half][0], (Note(_STEPS[half][1]),))
        case ["attach", _, asset] | ["take", asset]:
            return Card(asset.capitalize(), (Note(asset_text(index, asset)),))
        case ["hit", unit]:
            return unit_card(index, position, unit)
        case ["fighters", number]:
            return _allotment(position, int(number))
    return Card(move.capitalize(), (Note("Finish this step." if move == "done" else "Enter the die that you rolled."),))


def _allotment(position: Position, fighters: int) -> Card:
    side = position.agenda[0].side
    strikers = position.air[side] - fighters
    return Card(
        counted(fighters, "fighter"),
        (
            Figure("Strikes", (str(strikers),)),
            Figure("if outfought", (str((strikers + 1) // 2),), "quiet"),
            Note(f"The enemy divides {position.air[ENEMY[side]]}.", "quiet"),
        ),
    )


def badge(index: Index, position: Position, move: Move) -> str:
    match move.split():
        case ["attack", unit, area]:
            odds = combat.odds_of(index, position, unit, area)
            return percent(1 - results(odds, stands_fast=retreats.stands_fast(index, area))["nothing"])
        case ["move" | "retreat" as verb, unit, area] if area == units.area_of(position, unit):
            return "front" if verb == "move" else "stay"
        case ["move", unit, area]:
            ways = movement.Ways(index, position, index.side[unit])
            return "" if area in ways.paths(unit, units.area_of(position, unit) or "", fast=False) else "»"
    return ""
