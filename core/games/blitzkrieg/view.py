"""What a player sees. This game has no secrets, so a view holds the whole position.

Outside programs read it through the engine, so its fields are kept even when State changes.
"""

from msgspec import Struct

from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import battle, victory
from maproom.core.games.blitzkrieg.rules.status import Status, troop_status
from maproom.core.games.blitzkrieg.scenario import GERMAN
from maproom.core.games.blitzkrieg.state import State, Step


class TroopView(Struct, frozen=True):
    """One troop, on the map or off it."""

    side: Side
    status: Status
    area: str | None
    came_from: str | None
    cv: int
    fortified: bool
    out_of_supply: bool
    spent: bool


class BattleView(Struct, frozen=True):
    """One of this turn's battles, with the commits and rolls made so far: the attacker's, then the defender's."""

    area: str
    attacker: Side
    committed: tuple[str | None, ...]
    rolls: tuple[int, ...]
    winner: Side | None
    """The reported winner, in a game with miniatures."""


class View(Struct, frozen=True):
    """The position, arranged by area, troop and battle. `State` explains the fields that the two share."""

    side: Side | None
    """The viewer, or None for a spectator."""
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
    return View(
        side=side,
        turn=state.turn,
        step=state.step,
        to_move=state.mover,
        score=victory.score(index, state),
        control={area: controller(state, area) for area in index.areas},
        troops={troop: _troop_view(index, state, troop) for troop in index.troops},
        battles=tuple(_battle_view(state, number) for number in range(len(state.battles))),
        schwerpunkt=state.schwerpunkt,
        breached=tuple(area for area in index.areas if area in state.breached),
        manstein_lifted=state.manstein_lifted,
        dunkirk_turns=state.dunkirk_turns,
    )


def _troop_view(index: Index, state: State, troop: str) -> TroopView:
    return TroopView(
        side=index.side_of[troop],
        status=troop_status(index, state, troop),
        area=state.at.get(troop),
        came_from=state.came_from.get(troop),
        cv=index.cv(state, troop),
        fortified=troop in state.fortified,
        out_of_supply=troop in state.out_of_supply,
        spent=troop in state.spent,
    )


def _battle_view(state: State, number: int) -> BattleView:
    area = state.battles[number]
    return BattleView(
        area=area,
        attacker=battle.attacker(state, area),
        committed=battle.entries_for(state.committed, number),
        rolls=battle.entries_for(state.rolls, number),
        winner=state.winners[number] if number < len(state.winners) else None,
    )


def state_of(view: View) -> State:
    """The state that a view was made from."""
    committed: tuple[str | None, ...] = ()
    rolls: tuple[int, ...] = ()
    for battle_view in view.battles:
        committed += battle_view.committed
        rolls += battle_view.rolls
    troops = view.troops.items()
    return State(
        turn=view.turn,
        step=view.step,
        mover=view.to_move,
        german_areas=frozenset(area for area, side in view.control.items() if side == GERMAN),
        at={name: troop.area for name, troop in troops if troop.area},
        came_from={name: troop.came_from for name, troop in troops if troop.came_from},
        schwerpunkt=view.schwerpunkt,
        battles=tuple(battle_view.area for battle_view in view.battles),
        committed=committed,
        rolls=rolls,
        winners=tuple(battle_view.winner for battle_view in view.battles if battle_view.winner),
        spent=frozenset(name for name, troop in troops if troop.spent),
        out_of_supply=frozenset(name for name, troop in troops if troop.out_of_supply),
        fortified=frozenset(name for name, troop in troops if troop.fortified),
        breached=frozenset(view.breached),
        captured=frozenset(name for name, troop in troops if troop.status == "captured"),
        manstein_lifted=view.manstein_lifted,
        dunkirk_turns=view.dunkirk_turns,
        evacuated=any(troop.status == "evacuated" for troop in view.troops.values()),
    )
