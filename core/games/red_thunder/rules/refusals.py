"""Why a move is not legal, in the rules' terms."""

from typing import NamedTuple

from maproom.core.engine.game import Move
from maproom.core.games.red_thunder.index import Index
from maproom.core.games.red_thunder.rules import control, pins
from maproom.core.games.red_thunder.state import State


class _Awaited(NamedTuple):
    """What a step waits for."""

    verbs: tuple[str, ...]
    description: str


_AWAITED = {
    "tables": _Awaited(("start", "result"), "a game to start or end"),
    "arrow": _Awaited(("attack",), "an arrow"),
    "stance": _Awaited(("stance",), "the defender's stance"),
    "bonus": _Awaited(("take",), "the Pact to take one more area, or be done"),
}
_A_DIE = _Awaited((), "a die")


def refusal(index: Index, state: State, move: Move) -> str:
    """Why a well-formed move, or its first words, is not legal."""
    verb, *nouns = move.split()
    awaited = _AWAITED.get(state.step, _A_DIE)
    if verb not in awaited.verbs:
        return f"'{verb}' is not a move now: the campaign is waiting for {awaited.description}"
    if verb == "start":
        return "neither side has a legal arrow" if pins.is_any_free(state) else "every pin is won or being played for"
    if verb == "result":
        return "no game is open for that pin"
    if verb == "take" and state.current:
        return f"the extra area must be an enemy one that borders {state.current.target}"
    return _arrow_refusal(index, state, *nouns)


def _arrow_refusal(index: Index, state: State, origin: str, target: str | None = None) -> str:
    people = index.scenario.side(state.mover or "").people
    if control.controller(state, origin) != state.mover:
        return f"an arrow starts from a friendly area, and {origin} is not held by the {people}"
    if control.is_surrounded(index, state, origin):
        return f"{origin} is surrounded, and can't attack until it is relieved"
    if target is None:
        return f"{origin} has nothing to attack"
    if target not in index.borders[origin]:
        return f"{target} does not border {origin}"
    if control.controller(state, target) == state.mover:
        return f"the {people} hold {target} already"
    return f"there is an open arrow between {origin} and {target} already"
