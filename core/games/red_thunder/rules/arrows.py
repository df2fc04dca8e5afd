"""Where a side may attack."""

from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control, pins
from maproom.core.games.red_thunder.scenario import ENEMY, SIDES
from maproom.core.games.red_thunder.state import State


class Arrow(NamedTuple):
    """An attack across one border."""

    origin: str
    target: str


def legal_arrows(index: Index, state: State, side: Side) -> list[Arrow]:
    """Every arrow that a side could place, in map order.

    None starts from a surrounded area, and two areas have at most one open arrow between them, in either direction.
    """
    in_use = [{battle.origin, battle.target} for battle in state.open]
    arrows = []
    for origin in index.areas:
        if control.controller(state, origin) != side:
            continue
        targets = control.neighbours(index, state, origin, ENEMY[side])
        if not targets or control.is_surrounded(index, state, origin):
            continue
        for target in targets:
            if {origin, target} not in in_use:
                arrows.append(Arrow(origin, target))
    return arrows


def can_start_battle(index: Index, state: State) -> bool:
    """Whether there is a free pin, and a side with an arrow to place."""
    return pins.is_any_free(state) and any(legal_arrows(index, state, side) for side in SIDES)
