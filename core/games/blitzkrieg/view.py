"""What a player sees. This game has no secrets, so a view holds the whole position.

Outside programs read it through the engine, so its fields are kept even when State changes.
"""

from itertools import zip_longest
from typing import Literal

from msgspec import Struct

from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import battle, victory
from maproom.core.games.blitzkrieg.scenario import GERMAN
from maproom.core.games.blitzkrieg.state import State, Step

Status = Literal["on-map", "to-come", "captured", "evacuated", "withdrawn"]


class TroopView(Struct, frozen=True):
    side: Side
    status: Status
    area: str | None
    came_from: str | None
    cv: int
    fortified: bool
    out_of_supply: bool
    spent: bool


class BattleView(Struct, frozen=True):
    area: str
    attacker: Side
    committed: tuple[str | None, ...]
    rolls: tuple[int, ...]
    winner: Side | None
    """Only with miniatures."""


class View(Struct, frozen=True):
    side: Side | None
    turn: int
    step: Step
    to_move: Side | None
    score: dict[Side, int]
    control: dict[str, Side]
    troops: dict[str, TroopView]
    battles: tuple[BattleView, ...]
    schwerpunkt: str | None
    breached: tuple[str, ...]
    manstein_lifted: bool
    dunkirk_turns: int


def view_of(index: Index, state: State, side: Side | None) -> View:
    troops = {
        troop: TroopView(
            side=index.side_of[troop],
            status=status(index, state, troop),
            area=state.at.get(troop),
            came_from=state.came_from.get(troop),
            cv=index.cv(state, troop),
            fortified=troop in state.fortified,
            out_of_supply=troop in state.out_of_supply,
            spent=troop in state.spent,
        )
        for troop in index.troops
    }
    battles = tuple(
        BattleView(*battle.seat(state, first), state.committed[first:][:2], state.rolls[first:][:2], winner)
        for first, winner in zip_longest(range(0, 2 * len(state.battles), 2), state.winners)
    )
    return View(
        side=side,
        turn=state.turn,
        step=state.step,
        to_move=state.mover,
        score=victory.score(index, state),
        control={area: controller(state, area) for area in index.areas},
        troops=troops,
        battles=battles,
        schwerpunkt=state.schwerpunkt,
        breached=tuple(area for area in index.areas if area in state.breached),
        manstein_lifted=state.manstein_lifted,
        dunkirk_turns=state.dunkirk_turns,
    )


def state_of(view: View) -> State:
    troops = view.troops.items()
    return State(
        turn=view.turn,
        step=view.step,
        mover=view.to_move,
        german_areas=frozenset(area for area, side in view.control.items() if side == GERMAN),
        at={name: troop.area for name, troop in troops if troop.area},
        came_from={name: troop.came_from for name, troop in troops if troop.came_from},
        schwerpunkt=view.schwerpunkt,
        battles=tuple(each.area for each in view.battles),
        committed=tuple(troop for each in view.battles for troop in each.committed),
        rolls=tuple(roll for each in view.battles for roll in each.rolls),
        winners=tuple(each.winner for each in view.battles if each.winner),
        spent=frozenset(name for name, troop in troops if troop.spent),
        out_of_supply=frozenset(name for name, troop in troops if troop.out_of_supply),
        fortified=frozenset(name for name, troop in troops if troop.fortified),
        breached=frozenset(view.breached),
        captured=frozenset(name for name, troop in troops if troop.status == "captured"),
        manstein_lifted=view.manstein_lifted,
        dunkirk_turns=view.dunkirk_turns,
        evacuated=any(troop.status == "evacuated" for _, troop in troops),
    )


def status(index: Index, state: State, troop: str) -> Status:
    if troop in state.at:
        return "on-map"
    if troop in state.captured:
        return "captured"
    if state.evacuated and troop == index.scenario.dunkirk.troop:
        return "evacuated"
    due = index.arrival_turn.get(troop, 0)
    still_planning = state.step == "arrival" or (state.step == "arrows" and state.mover == GERMAN)
    return "to-come" if due > state.turn or (due == state.turn and still_planning) else "withdrawn"
