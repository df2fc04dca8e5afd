"""Why a move is not legal, and what holds in every position that legal play reaches."""

from maproom.core.engine.game import Move
from maproom.core.games.red_thunder.index import Index, controller, free_pin
from maproom.core.games.red_thunder.state import State

_WAITING_FOR = {
    "tables": (("start", "result"), "a game to start or end"),
    "arrow": (("attack",), "an arrow"),
    "stance": (("stance",), "the defender's stance"),
    "bonus": (("take",), "the Pact to take one more area, or be done"),
}


def refusal(index: Index, state: State, move: Move) -> str:
    verb, *nouns = move.split()
    verbs, awaited = _WAITING_FOR.get(state.step, ((), "a die"))
    if verb not in verbs:
        return f"'{verb}' is not a move now: the campaign is waiting for {awaited}"
    if verb == "start":
        return "neither side has a legal arrow" if free_pin(state) else "every pin is won or being played for"
    if verb == "result":
        return "no game is open for that pin"
    if verb == "take" and state.current:
        return f"the extra area must be an enemy one that borders {state.current.target}"
    origin, people = nouns[0], index.scenario.side(state.mover or "").people
    if controller(state, origin) != state.mover:
        return f"an arrow starts from a friendly area, and {origin} is not held by the {people}"
    if index.surrounded(state, origin):
        return f"{origin} is surrounded, and can't attack until it is relieved"
    if len(nouns) == 1:
        return f"{origin} has nothing to attack"
    if nouns[1] not in index.borders[origin]:
        return f"{nouns[1]} does not border {origin}"
    if controller(state, nouns[1]) == state.mover:
        return f"the {people} hold {nouns[1]} already"
    return f"there is an open arrow between {origin} and {nouns[1]} already"
