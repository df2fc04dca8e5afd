"""What one side may see, and states that would look the same to it."""

from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import hands, setup
from maproom.core.games.no_retreat.scenario import ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Position, State

# Listed, so that a field which is added to the state is hidden until it is named here.
_PUBLIC = (
    *(
        "turn",
        "phase",
        "active",
        "agenda",
        "bad_weather",
        "decided",
        "at",
        "boxes",
        "reduced",
        "no_actions",
        "blitzing",
    ),
    *("unsupplied", "limited", "acted", "lost_at", "airborne", "neutrals", "cities", "surrender", "targets", "owed"),
    *("freed", "battle", "discards", "credit", "open_plan", "perks", "effects", "goals", "replaced", "failing"),
    *("stance", "stance_up", "stance_reached", "event_vp"),
)


class Held(Struct, frozen=True):
    """How many a side holds."""

    cards: int
    markers: int
    plans: int


class View(Struct, frozen=True):
    side: Side | None
    seen: State
    """With nothing in the hands, markers and plans of any other side; but all plans are shown at the end."""
    held: dict[Side, Held]


def view_of(state: Position, viewer: Side | None) -> View:
    fields: dict[str, Any] = {name: getattr(state, name) for name in _PUBLIC}
    seen = State(
        **fields,
        hands={side: state.hands[side] if side == viewer else () for side in ENEMY},
        markers={side: state.markers[side] if side == viewer else () for side in ENEMY},
        plans={side: state.plans[side] if side == viewer or not state.agenda else () for side in ENEMY},
    )
    held = {side: Held(len(state.hands[side]), len(state.markers[side]), len(state.plans[side])) for side in ENEMY}
    return View(viewer, seen, held)


def resample(index: Index, view: View, random: Random) -> State:
    state = view.seen
    for side in (each for each in ENEMY if each != view.side):
        held, left = view.held[side], hands.deck(index, state)
        cards = tuple(sorted(random.sample(left, held.cards), key=int))
        markers = tuple(sorted(random.sample(sorted(hands.cup(index, state, side).elements()), held.markers)))
        plans = state.plans[side] or _plans(index, state, side, held.plans, random)
        state = replace(
            state,
            hands=state.hands | {side: cards},
            markers=state.markers | {side: markers},
            plans=state.plans | {side: plans},
        )
    return state


def _plans(index: Index, state: Position, side: Side, count: int, random: Random) -> tuple[str, ...]:
    plans, waiting = setup.plans_for(index, side), {(step.name, step.side) for step in state.agenda}
    if side == GERMAN and state.open_plan and ("keep-plan", side) in waiting:
        return (state.open_plan, *random.sample([plan for plan in plans if plan != state.open_plan], count - 1))
    if ("show-perks", "") not in waiting:
        shown = {index.plans[plan].perk for plan in plans} & state.perks - {"initiative"}
        plans = [plan for plan in plans if {index.plans[plan].perk} - {None, "initiative"} == shown] or plans
    return tuple(random.sample(plans, count))
