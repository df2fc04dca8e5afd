"""Why a move is not legal, and what holds in every position that legal play reaches."""

from collections.abc import Iterator

from maproom.core.dice import FACES
from maproom.core.game import CHANCE, Move
from maproom.core.games.red_thunder.front import Front, controller, free_pin
from maproom.core.games.red_thunder.scenario import ENEMY, PACT
from maproom.core.games.red_thunder.state import State

_WAITING_FOR = {
    "tables": (("start", "result"), "a game to start or end"),
    "arrow": (("attack",), "an arrow"),
    "stance": (("stance",), "the defender's stance"),
    "bonus": (("take",), "the Pact to take one more area, or be done"),
}


def refusal(front: Front, state: State, move: Move) -> str:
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
    origin, people = nouns[0], front.scenario.side(state.mover or "").people
    if controller(state, origin) != state.mover:
        return f"an arrow starts from a friendly area, and {origin} is not held by the {people}"
    if front.surrounded(state, origin):
        return f"{origin} is surrounded, and can't attack until it is relieved"
    if len(nouns) == 1:
        return f"{origin} has nothing to attack"
    if nouns[1] not in front.borders[origin]:
        return f"{nouns[1]} does not border {origin}"
    if controller(state, nouns[1]) == state.mover:
        return f"the {people} hold {nouns[1]} already"
    return f"there is an open arrow between {origin} and {nouns[1]} already"


def faults(front: Front, state: State, *, tables: bool) -> Iterator[str]:
    current = state.current
    battles = [*state.open, *filter(None, [current])]
    areas = state.pact_areas.union(*((battle.origin, battle.target) for battle in battles))
    if unknown := sorted(areas - front.areas.keys()):
        yield f"there is no area {unknown[0]}"
    elif len(state.pins) != len(front.blocks) or not {*state.pins} <= {*ENEMY, None}:
        yield "the pins are not those of the Battle Boards"
    elif any(b.pin not in front.blocks or b.attacker not in ENEMY for b in battles):
        yield "a game has no pin or no attacker"
    elif any(b.stance not in front.stances for b in battles if (b, state.step) != (current, "stance")):
        yield "a game has no stance"
    elif len({b.pin for b in battles}) != len(battles) or any(state.pins[b.pin - 1] for b in state.open):
        yield "a pin is in two hands"
    elif len({frozenset((b.origin, b.target)) for b in battles}) != len(battles):
        yield "two arrows join the same areas"
    elif (current is not None) != (state.step in ("stance", "battle", "bonus", "counterattack")):
        yield f"the {state.step} step has the wrong game"
    elif not tables and (state.open or state.step == "tables"):
        yield "a game is open without a table"
    elif state.attack_die not in (None, *FACES):
        yield "the die has no such face"
    elif not _mover_fits(front, state):
        yield f"{state.mover} has no move in the {state.step} step"


def _mover_fits(front: Front, state: State) -> bool:
    if state.step in ("initiative", "arrow") and not front.can_start(state):
        return False
    if state.step == "arrow":
        return state.mover in ENEMY and bool(front.arrows(state, state.mover or ""))
    if state.step == "stance" and state.current:
        return state.mover == ENEMY[state.current.attacker]
    return state.mover == {"bonus": PACT, "over": None}.get(state.step, CHANCE)
