"""The selection panel's cards for an area and for a troop."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Gauge, Note
from maproom.core.engine.english import capitalised, series
from maproom.core.games.blitzkrieg.display import names, scene
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import forecast, strategic
from maproom.core.games.blitzkrieg.rules.forecast import Odds
from maproom.core.games.blitzkrieg.scenario import ENEMY
from maproom.core.games.blitzkrieg.state import State
from maproom.core.games.blitzkrieg.view import status


def odds_blocks(odds: Odds) -> Iterator[Block]:
    for role, force in (("Attack", odds.attack), ("Defence", odds.defence)):
        signs = scene.SCHWERPUNKT.symbol * bool(force.schwerpunkt) + "!" * bool(force.supply)
        yield Figure(role, (f"{force.troop or 'no troop'}{signs} {force.total:+d}",), side=force.side)
    yield Gauge(f"{'Breach' if odds.breach_only else 'Falls'} {odds.wins}/36", odds.chance)


def area_card(index: Index, state: State, area: str) -> Card:
    side = controller(state, area)
    holder = Figure(f"{index.scenario.side(side).name}-held", (f"{index.areas[area].vp} VP",), side=side)
    return Card(names.place(index, area), (holder, *_area_facts(index, state, area)))


def _area_facts(index: Index, state: State, area: str) -> Iterator[Block]:
    side = controller(state, area)
    for odds in forecast.battles(index, state):
        if odds.area == area:
            yield from odds_blocks(odds)
    for each in ENEMY:
        if troops := index.troops_in(state, area, each):
            yield Note(", ".join(f"{troop} (CV {index.cv(state, troop)})" for troop in troops), side=each)
    for mark in scene.area_marks(index, state, area):
        yield Note(f"{capitalised(mark.name)}.")
    if area not in index.supplied(state.german_areas, index.lead_nation[side]):
        yield Note("Cut off from supply.", "warning")
    if sourced := [nation.name for nation in index.nations.values() if area in nation.sources]:
        yield Note(f"{series(sourced)} supply source.")
    yield Note(f"Borders {' '.join(index.borders[area])}", "quiet")


def troop_card(index: Index, state: State, troop: str) -> Card:
    info = index.troops[troop]
    kind = {"fortification": "fort" if troop in state.fortified else "infantry"}.get(info.kind, info.kind)
    nation = index.nations[info.nation].name
    line = Figure(f"{nation} {kind}", (f"CV {index.cv(state, troop)}",), side=index.side_of[troop])
    return Card(names.unit(index, troop), (line, *_troop_facts(index, state, troop)))


def _troop_facts(index: Index, state: State, troop: str) -> Iterator[Note]:
    where = status(index, state, troop)
    if where == "to-come":
        yield Note(f"Arrives on turn {index.arrival_turn[troop]}.")
    elif where != "on-map":
        yield Note(f"{where.capitalize()}.")
    elif troop in state.came_from:
        yield Note(f"Attacks {state.at[troop]} from {state.came_from[troop]}.")
    else:
        yield Note(f"In {names.short_place(index, state.at[troop])}")
    if troop in index.specials:
        yield Note("Fights for one turn only.", "quiet")
    if troop in state.out_of_supply:
        yield Note(f"Out of supply: {index.scenario.battle.out_of_supply:+d}.", "warning")
    elif state.step == "march" and troop in strategic.cut_off(index, state):
        yield Note("Has no supply line here.", "warning")
    if troop == index.scenario.dunkirk.troop and state.dunkirk_turns:
        yield Note(f"Has ended {state.dunkirk_turns} of {index.scenario.dunkirk.turns} turns at the port.")
