"""The reasons for a suggested plan, in the game's own figures."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from maproom.core.display.scene import Block, Figure, Note
from maproom.core.engine.english import percent, series
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.blitzkrieg.display import previews
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, planning, strategic, troop_risks
from maproom.core.games.blitzkrieg.rules.forecast import Odds
from maproom.core.games.blitzkrieg.scenario import ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

_MIN_CHANCE_MENTIONED = 0.1


class _Order(NamedTuple):
    """A troop, and the area that it attacks or marches to."""

    troop: str
    area: str


def reasons(index: Index, state: State, plan: Sequence[Move]) -> list[Block]:
    """Explains a plan: all of it for German arrows or for marches, and otherwise its first move."""
    if state.step == "march":
        return list(_march_reasons(index, state, _orders(plan)))
    if planning.is_german_planning(state):
        return list(_arrow_reasons(index, state, _orders(plan)))
    reason = "It leaves the best position." if state.step == "retreat" else "It does most for the whole campaign."
    return [Note(reason, "strong"), *previews.preview(index, state, plan[0]).blocks]


def _orders(plan: Sequence[Move]) -> list[_Order]:
    orders = []
    for move in plan:
        if move != FINISH:
            _, troop, area = move.split()
            orders.append(_Order(troop, area))
    return orders


def _arrow_reasons(index: Index, state: State, orders: list[_Order]) -> Iterator[Block]:
    for troop, area in orders:
        state = planning.attack(state, troop, area, None)
    battles = {odds.area: odds for odds in forecast.battles(index, state)}
    for troop, area in orders:
        yield Figure(f"{troop} attacks {area}", (percent(battles[area].chance),))

    net_vp = sum(_expected_german_vp(index, odds) for odds in battles.values())
    summary = f"It should net {net_vp:+.0f} VP."
    yield Note(summary if orders else f"No more arrows. {summary}", "strong")
    yield from _allied_risks(index, state)

    for troop in index.army[GERMAN]:
        if troop not in state.came_from and state.at.get(troop) in battles:
            yield Note(f"{troop} stays to hold {state.at[troop]}.")
    needed = planning.manstein_areas_needed(index, state)
    manstein_matters = not state.manstein_lifted and not index.is_last_turn(state)
    if manstein_matters and any(area in battles for area in needed):
        yield Note(f"The Manstein Plan still needs {series(needed)}.")


def _expected_german_vp(index: Index, odds: Odds) -> float:
    if odds.breach_only:
        return 0
    vp = odds.chance * index.areas[odds.area].vp
    return vp if odds.attack.side == GERMAN else -vp


def _allied_risks(index: Index, state: State) -> Iterator[Note]:
    captured = []
    cut_off = []
    for troop, risk in troop_risks.risks(index, state).items():
        if index.side_of[troop] == GERMAN:
            continue
        if risk.captured >= _MIN_CHANCE_MENTIONED:
            captured.append(troop)
        if risk.cut_off >= _MIN_CHANCE_MENTIONED and troop not in state.out_of_supply:
            cut_off.append(troop)
    if captured:
        yield Note(f"It may capture {series(captured)}.")
    if cut_off:
        yield Note(f"It may cut off {series(cut_off)}.")


def _march_reasons(index: Index, before: State, orders: list[_Order]) -> Iterator[Block]:
    if not orders:
        yield Note("No march improves on where the troops stand.")
    after = before
    for troop, area in orders:
        after = strategic.march(after, troop, area, None)
    for order in orders:
        yield Note(f"{order.troop} to {order.area}, {_march_purpose(index, before, after, order)}.")


def _march_purpose(index: Index, before: State, after: State, order: _Order) -> str:
    """The likeliest purpose of one march, given the states before and after all of them."""
    troop, area = order
    origin = before.at[troop]
    side = index.side_of[troop]
    dunkirk = index.scenario.dunkirk
    if troop == dunkirk.troop and origin == dunkirk.area:
        return "so as not to be evacuated"
    if troop in strategic.cut_off_troops(index, before) and troop not in strategic.cut_off_troops(index, after):
        return "back into supply"
    if side == GERMAN:
        targets = [odds.area for odds in forecast.threats(index, after, side) if odds.attack.troop == troop]
        if targets:
            return f"to threaten {series(targets, 'or')}"
    threatened = {odds.area for odds in forecast.threats(index, after, ENEMY[side])}
    if area in threatened:
        return "to defend it"
    if origin in threatened:
        return "out of harm's way"
    return "for the turns to come"
