"""The selection panel's cards for an area and for a troop."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, CounterKind, Figure, Gauge, Note
from maproom.core.engine.english import capitalised, series
from maproom.core.games.blitzkrieg.display import marks, names
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import forecast, strategic
from maproom.core.games.blitzkrieg.rules.battle import THROWS
from maproom.core.games.blitzkrieg.rules.events import Force
from maproom.core.games.blitzkrieg.rules.forecast import Odds
from maproom.core.games.blitzkrieg.rules.status import troop_status
from maproom.core.games.blitzkrieg.scenario import SIDES
from maproom.core.games.blitzkrieg.state import State


def odds_blocks(index: Index, odds: Odds) -> Iterator[Block]:
    """The two forces in a battle, and the attacker's chance."""
    yield _force_figure("Attack", odds.attack)
    yield _force_figure("Defence", odds.defence)
    attacker = index.scenario.side(odds.attack.side).name
    result = "breach" if odds.breach_only else "win"
    yield Gauge(f"{attacker} {result} {odds.wins}/{THROWS}", odds.chance)


def _force_figure(role: str, force: Force) -> Figure:
    label = force.troop or "no troop"
    if force.schwerpunkt:
        label += marks.SCHWERPUNKT_SYMBOL
    if force.supply:
        label += marks.OUT_OF_SUPPLY.symbol
    return Figure(role, (f"{label} {force.total:+d}",), side=force.side)


def area_card(index: Index, state: State, area: str) -> Card:
    return Card(names.area_name(index, area), tuple(_area_blocks(index, state, area)))


def _area_blocks(index: Index, state: State, area: str) -> Iterator[Block]:
    holder = controller(state, area)
    yield Figure(f"{index.scenario.side(holder).name}-held", (f"{index.areas[area].vp} VP",), side=holder)
    for odds in forecast.battles(index, state):
        if odds.area == area:
            yield from odds_blocks(index, odds)
    for side in SIDES:
        troops = index.troops_in(state, area, side)
        if troops:
            yield Note(", ".join(f"{troop} (CV {index.cv(state, troop)})" for troop in troops), side=side)
    yield from area_notes(index, state, area)


def area_notes(index: Index, state: State, area: str) -> Iterator[Note]:
    """An area's marks, supply and borders."""
    holder = controller(state, area)
    for mark in marks.area_marks(index, state, area):
        yield Note(f"{capitalised(mark.name)}.")
    if area not in index.supplied_areas(state.german_areas, index.first_nation[holder]):
        yield Note("Cut off from supply.", "warning")
    nations_supplied = [nation.name for nation in index.nations.values() if area in nation.sources]
    if nations_supplied:
        yield Note(f"{series(nations_supplied)} supply source.")
    yield Note(f"Borders {' '.join(index.borders[area])}", "quiet")


def troop_kind(index: Index, state: State, troop: str) -> CounterKind:
    """What a troop is now. A fortification that has left its area is infantry."""
    return "infantry" if index.has_left_fortification(state, troop) else index.troops[troop].kind


def troop_card(index: Index, state: State, troop: str) -> Card:
    figure = troop_figure(index, state, troop, f"CV {index.cv(state, troop)}")
    notes = troop_notes(index, state, troop, out_of_supply=f"Out of supply: {index.scenario.battle.out_of_supply:+d}.")
    return Card(names.troop_name(index, troop), (figure, *notes))


def troop_figure(index: Index, state: State, troop: str, strength: str) -> Figure:
    nation = index.nations[index.troops[troop].nation]
    kind = troop_kind(index, state, troop)
    short_kind = "fort" if kind == "fortification" else kind
    return Figure(f"{nation.name} {short_kind}", (strength,), side=nation.side)


def troop_notes(index: Index, state: State, troop: str, *, out_of_supply: str) -> Iterator[Note]:
    """Where a troop is, and how it stands. `out_of_supply` is what to say if it is so."""
    yield Note(_whereabouts(index, state, troop))
    if troop in index.special_troops:
        yield Note("Fights for one turn only.", "quiet")
    if troop in state.out_of_supply:
        yield Note(out_of_supply, "warning")
    elif state.step == "march" and troop in strategic.cut_off_troops(index, state):
        yield Note("Has no supply line here.", "warning")
    dunkirk = index.scenario.dunkirk
    if dunkirk and troop == dunkirk.troop and state.dunkirk_turns:
        yield Note(f"Has ended {state.dunkirk_turns} of {dunkirk.turns} turns at the port.")


def _whereabouts(index: Index, state: State, troop: str) -> str:
    status = troop_status(index, state, troop)
    if status == "to-come":
        return f"Arrives on turn {index.turn_due(troop)}."
    if status != "on-map":
        return f"{status.capitalize()}."
    if troop in state.came_from:
        return f"Attacks {state.at[troop]} from {state.came_from[troop]}."
    return f"In {names.short_area_name(index, state.at[troop])}"
