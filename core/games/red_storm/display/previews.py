"""What a move would do: its card, its badge on the map, and any caution before it is played."""

from collections import Counter
from collections.abc import Iterator, Sequence

from maproom.core.display.scene import Block, Card, Figure, Gauge, Note
from maproom.core.engine.dice import chance_of_at_least
from maproom.core.engine.english import counted, percent, series
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.engine.notation import verbs_of
from maproom.core.games.red_storm.display import attacks, forecast, move_previews
from maproom.core.games.red_storm.display.names import area_name, unit_name
from maproom.core.games.red_storm.game import RedStorm
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import air, chemicals, combat, nuclear, units
from maproom.core.games.red_storm.rules.odds import D10_FACES
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.scenario import ENEMY
from maproom.core.games.red_storm.state import Position

_FAST_MOVEMENT_BADGE = "»"
_KEPT_FOR_GOOD = Note("It can't be passed to another unit.", "quiet")


def preview(index: Index, position: Position, move: Move) -> Card:
    """What a legal move would do."""
    step = position.agenda[0]
    match move.split():
        case ["fighters", number]:
            return _allotment_card(position, step.side, int(number))
        case ["attach", unit, asset]:
            note = Note(_asset_text(index, asset, is_for_armour=units.is_armour(position.faces[unit])))
            in_stock = Figure("You have", (str(position.stock[step.side].count(units.asset_named(asset))),), "quiet")
            return Card(f"{asset.capitalize()} for {unit_name(index, unit)}", (note, _KEPT_FOR_GOOD, in_stock))
        case ["take", asset]:
            return Card(asset.capitalize(), (Note(_asset_text(index, asset)),))
        case ["declare", warfare]:
            return Card(f"Declare {warfare} war", tuple(_declaration_blocks(index, position, step.side, warfare)))
        case ["begin", first_step]:
            return _first_step_card(index, position, step.side, first_step)
        case ["move" | "retreat" | "place" | "advance" as verb, unit, area]:
            return move_previews.card(index, position, verb, unit, area)
        case ["bridge", _, area]:
            note = Note("The unit gives up its engineer. The bridge stays, and helps every friend across.")
            return Card(f"A bridge to {area_name(index, area)}", (note,))
        case ["launch", area, warhead_yield]:
            return _launch_card(index, position, step.side, area, nuclear.BONUS_BY_YIELD[warhead_yield])
        case ["strike", area]:
            return _strike_card(index, area_name(index, area), _effect_of_a_hit(position, area))
        case ["bomb", area, _]:
            return _strike_card(index, f"the bridge at {area_name(index, area)}", "A hit destroys it.")
        case ["attack", unit, area]:
            return _attack_card(index, position, unit, area, combat.NO_AID)
        case ["commit", aid]:
            unit, area = step.subject
            return _attack_card(index, position, unit, area, combat.AIDS[aid])
        case ["hit", unit]:
            return _convoy_hit_card(index, position, unit)
    text = "Finish this step." if move == FINISH else "Enter the die that you rolled."
    return Card(move.capitalize(), (Note(text),))


def badge(index: Index, position: Position, move: Move) -> str:
    """A few cells to show on the area that a move names, or ""."""
    match move.split():
        case ["attack", unit, area]:
            return percent(forecast.chance_of_effect(index, position, unit, area))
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
    match move.split():
        case ["declare", warfare]:
            return _cost_of_declaring(game.index, position, step.side, warfare)
        case ["move" | "advance" | "retreat" as verb, unit, area]:
            return move_previews.caution(game.index, position, verb, unit, area)
    if move != FINISH:
        return None
    moves = game.moves(position)
    verbs = verbs_of(moves)
    if "move" in verbs and not position.moved:
        return "No unit has moved."
    if "strike" in verbs or "bomb" in verbs:
        return "Strikers that don't fly now are idle this turn."
    if any(_is_attack_with_a_chance(game.index, position, other) for other in moves):
        return "An attack risks nothing, and you have more to make."
    return None


def _is_attack_with_a_chance(index: Index, position: Position, move: Move) -> bool:
    match move.split():
        case ["attack", unit, area]:
            return forecast.chance_of_effect(index, position, unit, area) > 0
    return False


def _allotment_card(position: Position, side: Side, fighters: int) -> Card:
    strikers = position.air[side] - fighters
    return Card(
        counted(fighters, "fighter"),
        (
            Figure("Strikes", (str(strikers),)),
            Figure("if outfought", (str(air.strikes_if_outfought(strikers)),), "quiet"),
            Note(
                "You are outfought if you end with fewer fighters than the enemy, who has "
                f"{counted(position.air[ENEMY[side]], 'air unit')}.",
                "quiet",
            ),
        ),
    )


def _first_step_card(index: Index, position: Position, side: Side, first_step: str) -> Card:
    ready = Figure("Can attack now", (str(len(combat.legal_attacks(index, position, side))),), "quiet")
    if first_step == "attack":
        note = Note("Attack from where you stand, then move into the areas that you have emptied.")
        return Card("Attack, then move", (note, ready))
    note = Note("Bring more units up to attack. Only a breakthrough takes what you empty.")
    return Card("Move, then attack", (note, ready))


def _asset_text(index: Index, asset: str, *, is_for_armour: bool = False) -> str:
    if asset == "helicopter":
        risk = percent(chance_of_at_least(air.helicopter_loss_roll(index)))
        return f"{index.scenario.combat.helicopter:+d} on any attack that you add it to, with a {risk} risk of loss."
    if asset == "armour":
        if "armour" not in index.house_rules:
            return "+1 attacking."
        if is_for_armour:
            return "+1 attacking a city or rough ground. Nothing in the clear, where armour has +2 already."
        return "+1 attacking a city or rough ground. In the clear, infantry gains +2."
    if "engineers" in index.house_rules:
        return "Crosses rivers freely, and is +1 in defence against a roll of 1. It can become a bridge."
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
        lasting = "for good"
        if index.scenario.combat.chemical_turns:
            lasting = f"to the end of turn {chemicals.last_turn(index, position)}, and never again"
        text = f"Your ground attacks gain +1 {lasting}."
        if not position.chemical:
            text += " The enemy may reply."
        yield Note(text)
    else:
        own_loss = nuclear.air_units_lost(position, side)
        enemy_loss = nuclear.air_units_lost(position, ENEMY[side])
        yield Figure("Your launches", (str(nuclear.DECLARERS_POINTS),))
        yield Figure("The enemy's launches", (str(nuclear.OPPONENTS_POINTS),))
        yield Figure("Your air lost", (str(own_loss),))
        yield Figure("The enemy's air lost", (str(enemy_loss),))
        yield Note("Every third launch of yours costs 1 VP more. Fast movement ends.")


def _convoy_hit_card(index: Index, position: Position, unit: str) -> Card:
    note = Note(f"Its rating falls to {units.current_rating(position, unit) - 1}, for good.")
    return Card(f"A hit on {unit_name(index, unit)}", (note,))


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
            Note("Survivors retreat, and no unit may end its turn there again.", "quiet"),
        ),
    )


def _strike_card(index: Index, target: str, effect: str) -> Card:
    hit = Gauge("Hit", index.scenario.combat.strike_hits / D10_FACES)
    lost = Gauge("Shot down", chance_of_at_least(air.striker_loss_roll(index)))
    return Card(f"Strike {target}", (hit, lost, Note(effect, "quiet")))


def strikes_card(index: Index, picks: Sequence[Move]) -> Card:
    """For each target of some strikes, the chance that at least one of them hits it."""
    miss = 1 - index.scenario.combat.strike_hits / D10_FACES
    blocks: list[Block] = [Figure("Chance of a hit on", (), "quiet")]
    for move, strikers in Counter(picks).items():
        verb, area, *_ = move.split()
        target = f"{area_name(index, area)} bridge" if verb == "bomb" else area_name(index, area)
        label = f"{target} ×{strikers}" if strikers > 1 else target
        blocks.append(Figure(label, (percent(1 - miss**strikers),)))
    risk = percent(chance_of_at_least(air.striker_loss_roll(index)))
    blocks.append(Note(f"Each striker has a {risk} risk of loss.", "quiet"))
    return Card("Air strikes", tuple(blocks))


def _effect_of_a_hit(position: Position, area: str) -> str:
    unit = units.front_unit(position, area)
    if unit not in position.faces:
        return "Hit or miss, it shows you the front unit."
    if units.hits_left(position, unit) == 1:
        return "A hit destroys the front unit."
    return "A hit takes 1 from the front unit's rating."


def _attack_card(index: Index, position: Position, unit: str, area: str, aid: combat.Aid) -> Card:
    odds = combat.attack_odds(index, position, unit, area, aid)
    blocks = attacks.rating_blocks(odds)
    for fate, chance in forecast.fate_chances(index, position, unit, area, aid).items():
        if chance:
            blocks.append(Figure(fate.capitalize(), (percent(chance),)))
    if aid.support:
        blocks.append(Figure("Support left after", (str(position.support[index.side[unit]] - 1),), "quiet"))
    if aid.helicopter:
        risk = chance_of_at_least(air.helicopter_loss_roll(index))
        blocks.append(Figure("Helicopter lost", (percent(risk),), "warning"))
    if odds.defence is None:
        blocks.append(Note("If the hidden defender is weak, it fares worse.", "quiet"))
    return Card(f"{unit_name(index, unit)} attacks {area_name(index, area)}", tuple(blocks))
