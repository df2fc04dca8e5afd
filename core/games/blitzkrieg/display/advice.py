"""A hint of several arrows or marches: the moves, and then the reasons for them."""

from collections.abc import Iterator, Sequence

from maproom.core.display.prospects import WHY, advantages
from maproom.core.display.scene import Block, Figure, Note
from maproom.core.engine.english import percent, series
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.blitzkrieg.display.prospects.battles import BREACHES, TAKES
from maproom.core.games.blitzkrieg.display.prospects.plan import position_after, prospects
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, planning
from maproom.core.games.blitzkrieg.rules.forecast import Odds
from maproom.core.games.blitzkrieg.scenario import GERMAN
from maproom.core.games.blitzkrieg.state import State

_FURTHER_REASONS = 2


def is_made_of_orders(state: State) -> bool:
    """Whether the mover may send any number of troops somewhere."""
    return state.step == "march" or planning.is_german_planning(state)


def reasons(index: Index, state: State, plan: Sequence[Move]) -> Iterator[Block]:
    """Explains German arrows or either side's marches, against making no more of them."""
    orders = [move for move in plan if move != FINISH]
    if state.step == "march":
        return _march_reasons(index, state, orders)
    return _arrow_reasons(index, state, orders)


def _arrow_reasons(index: Index, state: State, orders: list[Move]) -> Iterator[Block]:
    planned = prospects(index, state, orders)
    unplanned = prospects(index, state, [])
    leading = advantages(planned, unplanned)[:1]
    after = position_after(index, state, orders)
    battles = {odds.area: odds for odds in forecast.battles(index, after)}
    for order in orders:
        _, troop, area = order.split()
        yield Figure(f"{troop} attacks {area}", (percent(battles[area].chance),), "strong")
    yield WHY
    yield from map(Note, leading)

    # The figures have just given each battle's own odds.
    consequences = [prospect for prospect in planned if prospect.wording not in (TAKES, BREACHES)]
    further = [reason for reason in advantages(consequences, unplanned) if reason not in leading]
    yield from map(Note, further[:_FURTHER_REASONS])
    net_vp = sum(_expected_german_vp(index, odds) for odds in battles.values())
    yield Note(f"It should net {net_vp:+.0f} VP.")
    for troop in index.army[GERMAN]:
        if troop not in after.came_from and after.at.get(troop) in battles:
            yield Note(f"{troop} stays to hold {after.at[troop]}.")
    needed = planning.manstein_areas_needed(index, after)
    manstein_matters = not after.manstein_lifted and not index.is_last_turn(after)
    if manstein_matters and any(area in battles for area in needed):
        yield Note(f"The {index.words.manstein} still needs {series(needed)}.")


def _expected_german_vp(index: Index, odds: Odds) -> float:
    if odds.breach_only:
        return 0
    vp = odds.chance * index.areas[odds.area].vp
    return vp if odds.attack.side == GERMAN else -vp


def _march_reasons(index: Index, state: State, orders: list[Move]) -> Iterator[Block]:
    """A march's own reason is what the plan would lose without it."""
    planned = prospects(index, state, orders)
    told = advantages(planned, prospects(index, state, []))[:1]
    for order in orders:
        _, troop, area = order.split()
        yield Note(f"{troop} marches to {area}", "strong")
    reasons = list(told)
    for order in orders:
        _, troop, _ = order.split()
        others = [other for other in orders if other != order]
        purpose = ""
        if len(position_after(index, state, others).spent - state.spent) < len(others):
            purpose = "Makes room for another troop."
        else:
            untold = [reason for reason in advantages(planned, prospects(index, state, others)) if reason not in told]
            if untold:
                purpose = untold[0]
                told.append(purpose)
        if purpose:
            reasons.append(f"{troop}: {purpose}")
    if reasons:
        yield WHY
        yield from map(Note, reasons)
