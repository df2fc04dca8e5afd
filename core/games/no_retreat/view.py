"""What one side may see, and states that would look the same to it."""

from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import hands, setup
from maproom.core.games.no_retreat.scenario import ENEMY, GERMAN, SIDES
from maproom.core.games.no_retreat.state import Position, State

# Listed, so that a field which is added to the state is hidden until it is named here.
_PUBLIC_FIELDS = (
    "turn", "phase", "active", "agenda", "bad_weather", "decided",
    "at", "boxes", "reduced", "no_actions", "blitzing", "unsupplied", "limited", "acted", "lost_at",
    "airborne", "neutrals", "cities", "surrender", "targets", "owed", "freed", "battle",
    "discards", "credit", "open_plan", "perks", "effects", "goals", "replaced", "failing",
    "stance", "stance_up", "stance_reached", "event_vp",
)  # fmt: skip


class HandSize(Struct, frozen=True):
    """How many secrets of each kind a side holds."""

    cards: int
    markers: int
    plans: int


class View(Struct, frozen=True):
    """What one side, or with no side a spectator, knows of a game."""

    side: Side | None
    seen: State
    """With nothing in the hands, markers and plans of any other side; but all plans are shown at the end."""
    held: dict[Side, HandSize]


def view_of(state: Position, viewer: Side | None) -> View:
    """The state without the secrets that are not the viewer's."""
    is_over = not state.agenda
    public: dict[str, Any] = {name: getattr(state, name) for name in _PUBLIC_FIELDS}
    seen = State(
        **public,
        hands={side: state.hands[side] if side == viewer else () for side in SIDES},
        markers={side: state.markers[side] if side == viewer else () for side in SIDES},
        plans={side: state.plans[side] if side == viewer or is_over else () for side in SIDES},
    )
    held = {side: HandSize(len(state.hands[side]), len(state.markers[side]), len(state.plans[side])) for side in SIDES}
    return View(viewer, seen, held)


def resample(index: Index, view: View, random: Random) -> State:
    """A state that would give this view, with the secrets that it hides dealt at random."""
    state = view.seen
    for side in SIDES:
        if side != view.side:
            state = _deal_secrets(index, state, side, view.held[side], random)
    return state


def _deal_secrets(index: Index, state: State, side: Side, size: HandSize, random: Random) -> State:
    cards = random.sample(hands.deck(index, state), size.cards)
    markers = random.sample(sorted(hands.cup(index, state, side).elements()), size.markers)
    plans = state.plans[side] or _deal_plans(index, state, side, size.plans, random)
    return replace(
        state,
        hands={**state.hands, side: tuple(sorted(cards, key=int))},
        markers={**state.markers, side: tuple(sorted(markers))},
        plans={**state.plans, side: plans},
    )


def _deal_plans(index: Index, state: Position, side: Side, count: int, random: Random) -> tuple[str, ...]:
    """Plans that agree with what is public: Germany's open draw, and the perks once they are shown."""
    plans = setup.plans_for(index, side)
    waiting = {(step.name, step.side) for step in state.agenda}
    if side == GERMAN and state.open_plan and ("keep-plan", side) in waiting:
        others = [plan for plan in plans if plan != state.open_plan]
        return (state.open_plan, *random.sample(others, count - 1))
    if ("show-perks", "") not in waiting:
        perks = {plan: setup.announced_perks(index, plan) for plan in plans}
        shown = state.perks & set().union(*perks.values())
        plans = [plan for plan in plans if perks[plan] == shown] or plans
    return tuple(random.sample(plans, count))


def extremes(index: Index, view: View) -> tuple[State, State]:
    """The state in which the other side holds nothing that it can play, and that in which it holds all it might."""
    assert view.side is not None
    seen = view.seen
    enemy = ENEMY[view.side]
    held = view.held[enemy]
    unseen_cards = tuple(hands.deck(index, seen))

    # Whatever its cards are, it can discard them. Credit stands in for that.
    least_discards = min((index.halves[enemy][card].discards for card in unseen_cards), default=0)
    fewest = replace(seen, credit=seen.credit + held.cards * least_discards)

    cards = unseen_cards if held.cards else ()
    markers = tuple(hands.cup(index, seen, enemy).elements()) if held.markers else ()
    plans = tuple(setup.plans_for(index, enemy)) if held.plans else ()
    most = replace(
        seen,
        hands={**seen.hands, enemy: cards},
        markers={**seen.markers, enemy: markers},
        plans={**seen.plans, enemy: plans},
    )
    return fewest, most
