"""What a move would do: its card, its badge on the map, and any caution before it is played."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Gauge, Note
from maproom.core.engine.dice import chance_of_at_least
from maproom.core.engine.english import counted, percent, series
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.games.red_storm.display import attacks, cards
from maproom.core.games.red_storm.display.names import area_name, area_names, unit_name
from maproom.core.games.red_storm.game import RedStorm
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import air, chemicals, combat, nuclear, retreats, units
from maproom.core.games.red_storm.rules.odds import D10_FACES
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Position

_FIRST_STEP_CARDS = {
    "attack": Card(
        "Attack, then move", (Note("Attack from where you stand, then move into the areas that you have emptied."),)
    ),
    "movement": Card(
        "Move, then attack", (Note("Bring more units up to attack. Only a breakthrough takes what you empty."),)
    ),
}
_FAST_MOVEMENT_BADGE = "»"
_MOVES_WITHOUT_STRIKES = 2  # the strikes step may offer `done` and `declare nuclear`, even with nothing to fly


def preview(index: Index, position: Position, move: Move) -> Card:
    """What a legal move would do."""
    step = position.agenda[0]
    match move.split():
        case ["fighters", number]:
            return _allotment_card(position, step.side, int(number))
        case ["attach", _, asset] | ["take", asset]:
            return Card(asset.capitalize(), (Note(_asset_text(index, asset)),))
        case ["declare", warfare]:
            return Card(f"Declare {warfare} war", tuple(_declaration_blocks(index, position, step.side, warfare)))
        case ["begin", first_step]:
            return _FIRST_STEP_CARDS[first_step]
        case ["move", unit, area]:
            return _movement_card(index, position, unit, area)
        case ["bridge", _, area]:
            note = Note("The engineer stays there, and helps every friend across.")
            return Card(f"A bridge to {area_name(index, area)}", (note,))
        case ["launch", area, warhead_yield]:
            return _launch_card(index, position, step.side, area, nuclear.BONUS_BY_YIELD[warhead_yield])
        case ["strike", area]:
            return _strike_card(index, area_name(index, area))
        case ["bomb", area, _]:
            return _strike_card(index, f"the bridge at {area_name(index, area)}")
        case ["attack", unit, area]:
            return _attack_card(index, position, unit, area, combat.NO_AID)
        case ["commit", aid]:
            unit, area = step.subject
            return _attack_card(index, position, unit, area, combat.AIDS[aid])
        case ["retreat", unit, area] if area == units.area_of(position, unit):
            return _staying_card(index, position, unit)
        case ["retreat" | "place" | "advance" as verb, unit, area]:
            title = f"{verb.capitalize()} {unit_name(index, unit)}: {area_name(index, area)}"
            return Card(title, cards.area_card(index, position, area).blocks)
        case ["hit", unit]:
            return cards.unit_card(index, position, unit)
    text = "Finish this step." if move == FINISH else "Enter the die that you rolled."
    return Card(move.capitalize(), (Note(text),))


def badge(index: Index, position: Position, move: Move) -> str:
    """A few cells to show on the area that a move names, or ""."""
    match move.split():
        case ["attack", unit, area]:
            odds = combat.attack_odds(index, position, unit, area)
            chances = attacks.effect_chances(odds, stands_fast=retreats.stands_fast(index, area))
            return percent(1 - chances["nothing"])
        case ["retreat", unit, area] if area == units.area_of(position, unit):
            return "stay"
        case ["move", unit, area]:
            start = units.area_of(position, unit)
            if area == start:
                return "front"
            if RouteFinder(index, position, index.side[unit]).needs_fast_movement(unit, start, area):
                return _FAST_MOVEMENT_BADGE
    return ""


def caution(game: RedStorm, position: Position, move: Move) -> str | None:
    """What a player should be reminded of before playing a move, if anything."""
    step = position.agenda[0]
    if move.startswith("declare"):
        _, warfare = move.split()
        return _cost_of_declaring(game.index, position, step.side, warfare)
    if move != FINISH:
        return None
    if step.name == "movement" and not position.moved:
        return "No unit has moved."
    if step.name == "strikes" and len(game.moves(position)) > _MOVES_WITHOUT_STRIKES:
        return "Strikers that don't fly now are idle this turn."
    if step.name == "attacks":
        return "An attack risks nothing, and you have more to make."
    return None


def _allotment_card(position: Position, side: Side, fighters: int) -> Card:
    strikers = position.air[side] - fighters
    return Card(
        counted(fighters, "fighter"),
        (
            Figure("Strikes", (str(strikers),)),
            Figure("if outfought", (str(air.strikes_if_outfought(strikers)),), "quiet"),
            Note(f"The enemy divides {position.air[ENEMY[side]]}.", "quiet"),
        ),
    )


def _asset_text(index: Index, asset: str) -> str:
    if asset == "helicopter":
        risk = percent(chance_of_at_least(air.helicopter_loss_roll(index)))
        return f"{index.scenario.combat.helicopter:+d} on an attack, if you risk it: {risk}."
    if asset == "armour":
        if "armour" in index.house_rules:
            return "+1 attacking; +2 into a clear area, unless it is armour already."
        return "+1 attacking."
    if "engineers" in index.house_rules:
        return "Crosses rivers freely, and is +1 in defence. It can become a bridge."
    return "Crosses rivers freely, and is +1 attacking."


def _cost_of_declaring(index: Index, position: Position, side: Side, warfare: str) -> str:
    if warfare == "nuclear":
        return f"Nuclear war costs you {nuclear.DECLARATION_COST} VP and half your air units."
    costs = []
    vp_lost = chemicals.cost(index, position, side)
    if vp_lost:
        costs.append(f"{vp_lost} VP")
    deserters = chemicals.deserters(index, position, side)
    if deserters:
        costs.append(counted(len(deserters), "East German unit"))
    return f"Chemical war costs you {series(costs) or 'nothing'}."


def _declaration_blocks(index: Index, position: Position, side: Side, warfare: str) -> Iterator[Block]:
    yield Note(_cost_of_declaring(index, position, side, warfare), "warning")
    if warfare == "chemical":
        text = "Your ground attacks gain +1 for good."
        if not position.chemical:
            text += " The enemy may reply."
        yield Note(text)
    else:
        own_loss = nuclear.air_units_lost(position, side)
        enemy_loss = nuclear.air_units_lost(position, ENEMY[side])
        yield Figure("Your launches", (str(nuclear.DECLARERS_POINTS),))
        yield Figure("The enemy's launches", (str(nuclear.OPPONENTS_POINTS),))
        yield Figure("Air lost, each", (f"{own_loss} and {enemy_loss}",))
        yield Note("Each half of your launches costs 1 VP more. The enemy may reply. Fast movement ends.")


def _movement_card(index: Index, position: Position, unit: str, area: str) -> Card:
    start = units.area_of(position, unit)
    if area == start:
        return Card(f"{unit_name(index, unit)} to the front", (Note("The front unit attacks, and is attacked first."),))

    finder = RouteFinder(index, position, index.side[unit])
    route = finder.best_route(unit, start, area)
    passed_through = route.path[:-1]
    taken = finder.areas_taken(route.path)
    blocks: list[Block] = []
    if passed_through:
        blocks.append(Note(f"By {area_names(index, passed_through)}."))
    if taken:
        blocks.append(Note(f"It takes {area_names(index, taken)}."))
    if route.is_fast:
        blocks.append(Note("Fast movement: it can't attack this turn."))
    if area in position.stacks:
        blocks.append(Note("It joins at the rear."))
    if area in position.marked:
        blocks.append(Note("It must retreat when the attack step ends."))
    blocks.append(cards.holder_and_terrain(index, position, area))
    return Card(f"{unit_name(index, unit)} to {area_name(index, area)}", tuple(blocks))


def _launch_card(index: Index, position: Position, side: Side, area: str, bonus: int) -> Card:
    title = f"Nuke {area_name(index, area)}"
    if bonus:
        title += f", +{bonus}"
    two_hits = chance_of_at_least(nuclear.TWO_HITS_ROLL - bonus)
    vp_lost = nuclear.next_launch_cost(position, side)
    return Card(
        title,
        (
            Figure("Two hits on each", (percent(two_hits),)),
            Figure("One hit on each", (percent(1 - two_hits),)),
            Note(f"This launch costs {vp_lost} VP.", "warning") if vp_lost else Note("It costs no VP."),
            Note("Survivors retreat, and no unit may stay there again.", "quiet"),
        ),
    )


def _strike_card(index: Index, target: str) -> Card:
    hit = Gauge("Hit", index.scenario.combat.strike_hits / D10_FACES)
    lost = Gauge("Lost", chance_of_at_least(air.striker_loss_roll(index)))
    return Card(f"Strike {target}", (hit, lost))


def _attack_card(index: Index, position: Position, unit: str, area: str, aid: combat.Aid) -> Card:
    odds = combat.attack_odds(index, position, unit, area, aid)
    blocks = attacks.rating_blocks(odds)
    for effect, chance in attacks.effect_chances(odds, stands_fast=retreats.stands_fast(index, area)).items():
        if chance:
            blocks.append(Figure(effect.capitalize(), (percent(chance),)))
    if odds.defence is None:
        blocks.append(Note(f"A 1 destroys it only if its hidden defence is {odds.rating} or less.", "quiet"))
    if aid.helicopter:
        risk = chance_of_at_least(air.helicopter_loss_roll(index))
        blocks.append(Figure("Helicopter lost", (percent(risk),), "warning"))
    return Card(f"{unit_name(index, unit)} attacks {area_name(index, area)}", tuple(blocks))


def _staying_card(index: Index, position: Position, unit: str) -> Card:
    is_fatal = position.hits.get(unit, 0) + 1 >= units.hits_to_destroy(position.faces[unit])
    note = Note("The hit destroys it.", "warning") if is_fatal else Note("It takes a hit.")
    return Card(f"{unit_name(index, unit)} stays", (note,))
