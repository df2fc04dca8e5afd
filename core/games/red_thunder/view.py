"""What a player sees."""

from msgspec import Struct

from maproom.core.engine.game import Side
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control, victory
from maproom.core.games.red_thunder.scenario import PACT
from maproom.core.games.red_thunder.state import Battle, State, Step


class View(Struct, frozen=True):
    """The whole state, as the game has no secrets.

    Outside programs read this, so its fields stay as they are even when those of State change.
    """

    side: Side | None
    step: Step
    to_move: Side | None
    score: dict[Side, int]
    control: dict[str, Side]
    pins: tuple[Side | None, ...]
    open: tuple[Battle, ...]
    current: Battle | None
    attack_die: int | None


def view_of(index: Index, state: State, viewer: Side | None) -> View:
    """The view of a side or, with None, of a spectator."""
    return View(
        side=viewer,
        step=state.step,
        to_move=state.mover,
        score=victory.score(index, state),
        control={area: control.controller(state, area) for area in index.areas},
        pins=state.pins,
        open=state.open,
        current=state.current,
        attack_die=state.attack_die,
    )


def state_of(view: View) -> State:
    """The state that a view was made from."""
    return State(
        step=view.step,
        mover=view.to_move,
        pact_areas=frozenset(area for area, side in view.control.items() if side == PACT),
        pins=view.pins,
        open=view.open,
        current=view.current,
        attack_die=view.attack_die,
    )
