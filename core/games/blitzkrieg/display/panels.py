"""What is shown beside the map: the odds, the state of the campaign, a side's warnings and what it has in hand."""

from collections.abc import Iterator

from maproom.core.display.as_it_stands import as_it_stands
from maproom.core.display.scene import Card, Figure, Gauge, Note
from maproom.core.engine.english import percent, series
from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.display import names, verdict
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, planning, troop_risks, victory
from maproom.core.games.blitzkrieg.rules.status import troop_status
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN, SIDES
from maproom.core.games.blitzkrieg.state import State


def battle_chances(index: Index, state: State, viewer: Side | None) -> Iterator[Card]:
    """The attacker's chance in each battle that is still to be settled: a card for each side that attacks."""
    battles = forecast.battles(index, state)
    for side in sorted(SIDES, key=lambda side: side != viewer):
        attacks = [odds for odds in battles if odds.attack.side == side]
        gauges = tuple(Gauge(names.short_area_name(index, odds.area), odds.chance) for odds in attacks)
        if gauges:
            yield Card(f"{_whose(index, side, viewer)} chances", gauges)


def _whose(index: Index, side: Side, viewer: Side | None) -> str:
    if viewer is None:
        return index.scenario.side(side).name
    return "Your" if side == viewer else "The enemy's"


def overview(index: Index, state: State, viewer: Side | None) -> Iterator[Card]:
    """The result as it stands, the odds of this turn's battles, and how near the Germans are to their aims."""
    if state.step == "over":
        return
    outcome = verdict.headline(index, state).replace("victory", "win")
    yield as_it_stands(outcome, victory.current_result(index, state).winner)
    yield from battle_chances(index, state, viewer)
    figures = tuple(_campaign_figures(index, state))
    if figures:
        yield Card("The campaign", figures)


def _campaign_figures(index: Index, state: State) -> Iterator[Figure]:
    if index.scenario.manstein and not state.manstein_lifted:
        needed = planning.manstein_areas_needed(index, state)
        yield Figure(index.words.manstein, (f"needs {' '.join(needed)}" if needed else "met",), side=GERMAN)
    if index.scenario.victory.complete_areas:
        losses = f"{len(victory.allied_losses(index, state))} of {index.scenario.victory.complete_losses}"
        yield Figure(f"{index.words.allied} troops lost", (losses,), side=ALLIED)


# Warnings


def warnings(index: Index, state: State, side: Side) -> Iterator[Note]:
    """What threatens a side's troops: this turn's battles or, once they are over, next turn's."""
    if state.step == "over":
        return
    if state.step in ("retreat", "march"):
        yield from _supply_warnings(index, state, side)
        return
    if side == GERMAN:
        yield from _arrival_warning(index, state)
    yield from _battle_warnings(index, state, side)


def _supply_warnings(index: Index, state: State, side: Side) -> Iterator[Note]:
    after_retreats = forecast.after_retreats(index, state)
    for area, troops in forecast.supply_chokepoints(index, after_retreats, side).items():
        verb = "is" if len(troops) == 1 else "are"
        yield Note(f"If {area} falls, {series(troops)} {verb} cut off.", "warning")


def _arrival_warning(index: Index, state: State) -> Iterator[Note]:
    """The attack that this turn's arrival is bound to make, if its only place is a German area."""
    arrival = forecast.coming_arrival(index, state)
    if arrival is None or len(arrival.areas) != 1:
        return
    area = arrival.areas[0]
    if area in state.german_areas:
        chance = percent(forecast.odds(index, state, area).chance)
        yield Note(f"{arrival.troop} will attack {area}: their chance is {chance}.", "warning")


def risk_percent(risk: troop_risks.Risk, chance: float) -> str:
    """One of a risk's chances: "42%", or "about 42%" if it comes from a sample."""
    return f"about {percent(chance)}" if risk.is_estimate else percent(chance)


def _battle_warnings(index: Index, state: State, side: Side) -> Iterator[Note]:
    """A side's troops that may be captured or cut off, the most endangered first, with equal risks on one line."""
    risks = troop_risks.risks(index, state)
    own_troops = [troop for troop in risks if index.side_of[troop] == side]
    own_troops.sort(key=lambda troop: risks[troop].captured + risks[troop].cut_off, reverse=True)
    troops_by_text: dict[str, list[str]] = {}
    for troop in own_troops:
        risk = risks[troop]
        fates = []
        if risk.captured:
            fates.append(f"{risk_percent(risk, risk.captured)} captured")
        if risk.cut_off and not index.is_last_turn(state):
            fates.append(f"{risk_percent(risk, risk.cut_off)} cut off")
        if fates:
            troops_by_text.setdefault(", ".join(fates), []).append(troop)
    for text, troops in troops_by_text.items():
        yield Note(f"{', '.join(troops)}: {text}", "warning")


# What a side has in hand


def hand(index: Index, state: State, viewer: Side | None) -> Card:
    """The arrows, the Schwerpunkt and the arrivals that are still to come, the viewer's own first."""
    if state.step == "over":
        return Card("In hand", ())
    sides = (viewer,) if viewer else SIDES
    arrows = [_arrows_figure(index, state, side) for side in sides]
    schwerpunkt = []
    if index.scenario.battle.has_schwerpunkt:
        schwerpunkt.append(Figure(index.words.schwerpunkt, (_schwerpunkt_status(index, state),), side=GERMAN))
    arrivals = []
    for troop, turn in index.arrival_turn.items():
        if troop_status(index, state, troop) == "to-come" and turn <= index.scenario.turns:
            arrivals.append(Figure(f"{troop} arrives", (f"turn {turn}",), side=ALLIED))
    if viewer == ALLIED:
        return Card("In hand", (*arrows, *arrivals, *schwerpunkt))
    return Card("In hand", (*arrows, *schwerpunkt, *arrivals))


def _arrows_figure(index: Index, state: State, side: Side) -> Figure:
    if state.step == "arrows" and state.mover == side:
        return Figure("Arrows left", (str(_arrows_left(index, state, side)),), side=side)
    turn = _next_arrow_turn(index, state, side)
    label = f"{index.words.german} arrows" if side == GERMAN else f"{index.words.allied} arrow"
    return Figure(label, (f"turn {turn}" if turn else "none left",), side=side)


def _arrows_left(index: Index, state: State, side: Side) -> int:
    able_troops = set()
    for move in planning.attacks(index, state, side):
        _, troop, _ = move.split()
        able_troops.add(troop)
    return len(able_troops) if side == GERMAN else min(len(able_troops), 1)


def _next_arrow_turn(index: Index, state: State, side: Side) -> int | None:
    is_still_to_place = side == ALLIED and state.step in ("arrows", "arrival")
    first_turn = state.turn if is_still_to_place else state.turn + 1
    for turn in range(first_turn, index.scenario.turns + 1):
        if planning.has_arrows(index, side, turn):
            return turn
    return None


def _schwerpunkt_status(index: Index, state: State) -> str:
    if state.schwerpunkt:
        return f"on {state.schwerpunkt}"
    if state.step in ("arrows", "arrival", "schwerpunkt"):
        return "to place"
    return "used" if index.is_last_turn(state) else f"turn {state.turn + 1}"
