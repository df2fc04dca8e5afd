"""What a move would do, shown before the player makes it."""

from collections.abc import Iterator

from msgspec.structs import replace

from maproom.core.display.scene import Block, Card, Figure, Heading, Note
from maproom.core.engine.english import percent, series
from maproom.core.engine.game import Move, Side
from maproom.core.games.blitzkrieg.display import cards, panels
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import forecast, planning, strategic, troop_risks
from maproom.core.games.blitzkrieg.rules.forecast import StagedMove
from maproom.core.games.blitzkrieg.rules.troop_risks import Risk
from maproom.core.games.blitzkrieg.scenario import ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

_MIN_RISE_MENTIONED = 0.02
_NO_RISK = Risk(captured=0, cut_off=0)


def badge(index: Index, state: State, move: Move) -> str:
    """The attacker's chance after a move, "same" for an arrow that doesn't change it, or "" if there is no battle.

    A defender's is marked "foe".
    """
    staged = forecast.stage(state, move)
    if staged is None:
        return ""
    if move.startswith("attack") and _adds_nothing(index, state, staged):
        return "same"
    if staged.area in planning.battle_areas(index, staged.state):
        odds = forecast.odds(index, staged.state, staged.area)
        return f"foe {percent(odds.chance)}" if odds.defence.side == state.mover else percent(odds.chance)
    return ""


def preview(index: Index, state: State, move: Move, *, with_odds: bool = True) -> Card:
    """A card of the odds and risks that a legal move would bring. A march or a retreat can be shown without odds."""
    verb, *nouns = move.split()
    staged = forecast.stage(state, move)
    if staged:
        title = battle_move_title(index, verb, nouns[0], staged.area)
        return Card(title, (_area_figure(index, staged.area), *_battle_blocks(index, state, staged, verb)))
    if nouns:
        troop, area = nouns
        title = f"{troop} marches to {area}" if verb == "march" else f"{troop} retreats to {area}"
        return Card(title, (_area_figure(index, area), *_movement_blocks(index, state, troop, area, with_odds)))
    if state.step == "march":
        return Card("Finish marching", (Note("Troops that haven't moved stay where they are."),))
    chances: list[Block] = []
    for card in panels.battle_chances(index, state, state.mover):
        chances += [Heading(card.title), *card.blocks]
    return Card("Finish planning", tuple(chances) or (Note("No attack is planned."),))


def _area_figure(index: Index, area: str) -> Figure:
    return Figure(index.areas[area].name, (f"{index.areas[area].vp} VP",))


# Moves that affect a battle


def battle_move_title(index: Index, verb: str, first_noun: str, area: str) -> str:
    if verb == "attack":
        return f"{first_noun} attacks {area}"
    if verb == "place":
        return f"{first_noun} arrives in {area}"
    if verb == index.scenario.names.schwerpunkt_verb:
        return f"{index.words.schwerpunkt} on {area}"
    if verb == "commit":
        return f"Commit {first_noun} in {area}"
    return f"The die shows {first_noun}"


def _adds_nothing(index: Index, before: State, arrow: StagedMove) -> bool:
    """Whether an arrow joins an attack that is as strong already."""
    after, area = arrow
    if area not in planning.battle_areas(index, before):
        return False
    return forecast.odds(index, after, area).wins == forecast.odds(index, before, area).wins


def _battle_blocks(index: Index, before: State, staged: StagedMove, verb: str) -> Iterator[Block]:
    after, area = staged
    if area not in planning.battle_areas(index, after):
        yield Note("No battle here this turn.")
        return
    yield from cards.odds_blocks(index, forecast.odds(index, after, area))
    if verb == "attack" and before.mover == GERMAN and index.scenario.battle.has_schwerpunkt:
        with_schwerpunkt = forecast.odds(index, replace(after, schwerpunkt=area), area)
        yield Figure(f"With {index.words.schwerpunkt}", (percent(with_schwerpunkt.chance),), "quiet")
    elif before.step == "schwerpunkt":
        yield Figure("Without it", (percent(forecast.odds(index, before, area).chance),), "quiet")
    if verb == "attack" and _adds_nothing(index, before, staged):
        yield Note("No gain: only one troop fights.", "warning")
    # An arrival with only one place to go is in the odds already.
    arrival = forecast.coming_arrival(index, after)
    if arrival and len(arrival.areas) > 1 and area in arrival.areas:
        yield Note(f"{arrival.troop} may yet defend it.", "warning")
    if verb == "commit":
        yield Note("It then can't march.", "quiet")
    if before.mover in ENEMY:
        yield from _added_risks(index, before, after, before.mover)


def _added_risks(index: Index, before: State, after: State, mover: Side) -> Iterator[Figure]:
    """The risks that a move adds: to the mover's troops as warnings, then to the enemy's."""
    new_risks = troop_risks.risks(index, after)
    if not new_risks:
        return
    old_risks = troop_risks.risks(index, before)
    for side in (mover, ENEMY[mover]):
        troops_by_risk: dict[tuple[str, str], list[str]] = {}
        for troop in index.army[side]:
            old = old_risks.get(troop, _NO_RISK)
            new = new_risks.get(troop, _NO_RISK)
            if new.captured - old.captured > _MIN_RISE_MENTIONED:
                troops_by_risk.setdefault(("captured", panels.risk_percent(new, new.captured)), []).append(troop)
            elif new.cut_off - old.cut_off > _MIN_RISE_MENTIONED and not index.is_last_turn(before):
                troops_by_risk.setdefault(("cut off", panels.risk_percent(new, new.cut_off)), []).append(troop)
        for (fate, chance), troops in troops_by_risk.items():
            listed = " ".join(troops)
            if side == mover:
                yield Figure(f"{listed} {fate}", (chance,), "warning")
            elif fate == "captured":
                yield Figure(f"Captures {listed}", (chance,))
            else:
                yield Figure(f"Cuts off {listed}", (chance,))


# Marches and retreats


def _movement_blocks(index: Index, before: State, troop: str, area: str, with_odds: bool) -> Iterator[Block]:
    scenario = index.scenario
    after = forecast.after_retreats(index, strategic.march(before, troop, area, None))
    newly_captured = after.captured - before.captured
    trapped = [friend for friend in index.army[index.side_of[troop]] if friend in newly_captured]
    if trapped:
        yield Note(f"Leaves no way out for {series(trapped)}.", "warning")
    if troop in before.fortified:
        weaker = f": CV {scenario.field_cv(index.troops[troop])}" if with_odds else ""
        yield Note(f"Leaves the {index.words.maginot} for good{weaker}.", "warning")
    if scenario.dunkirk and troop == scenario.dunkirk.troop and area == scenario.dunkirk.area:
        evacuation_turn = before.turn + scenario.dunkirk.turns - 1
        if evacuation_turn <= scenario.turns:
            yield Note(f"Evacuated after turn {evacuation_turn}, and counts as lost.")
    if index.is_last_turn(before):
        yield Note("No battles remain.", "quiet")
    else:
        yield from _next_turn_blocks(index, after, troop, area, with_odds)


def _next_turn_blocks(index: Index, state: State, troop: str, area: str, with_odds: bool) -> Iterator[Block]:
    """What a troop that has moved to an area would face there next turn, and what it could do."""
    side = index.side_of[troop]
    if troop in strategic.cut_off_troops(index, state):
        yield Note("No supply line there.", "warning")
    chokepoints = forecast.supply_chokepoints(index, state, side)
    depends_on = [chokepoint for chokepoint, troops in chokepoints.items() if troop in troops]
    if depends_on:
        yield Note(f"Cut off if {series(depends_on, 'or')} falls.", "warning")
    threats = [odds for odds in forecast.threats(index, state, ENEMY[side]) if odds.area == area]
    if threats:
        worst = max(threats, key=lambda odds: odds.wins)
        chance = f": their chance is {percent(worst.chance)}" if with_odds else ""
        yield Note(f"{worst.attack.troop} could attack{chance}.", side=ENEMY[side])
    attacks = [odds for odds in forecast.threats(index, state, side) if odds.attack.troop == troop]
    if attacks:
        targets = [f"{odds.area} {percent(odds.chance)}" if with_odds else odds.area for odds in attacks]
        yield Note(f"Can attack {', '.join(targets)}")
    if all(controller(state, neighbour) == side for neighbour in index.borders[area]):
        yield Note("Behind the front.", "quiet")
