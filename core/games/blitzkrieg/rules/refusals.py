"""Why a move is not legal, in the rulebook's terms. `sequence.moves` alone decides that it isn't."""

from typing import NamedTuple

from maproom.core.engine.english import counted, series
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import battle, planning, strategic
from maproom.core.games.blitzkrieg.rules.status import troop_status
from maproom.core.games.blitzkrieg.state import State


class _Task(NamedTuple):
    """What the mover does in a step."""

    verbs: tuple[str, ...]
    description: str


_TASKS = {
    "arrows": _Task(("attack", FINISH), "are placing arrows"),
    "arrival": _Task(("place",), "must place the troop that has arrived"),
    "commit": _Task(("commit",), "must commit a troop"),
    "retreat": _Task(("retreat",), "must retreat"),
    "march": _Task(("march", FINISH), "are marching"),
}
_WHY_OFF_THE_MAP = {
    "to-come": "has not arrived yet",
    "captured": "has been captured",
    "evacuated": "has been evacuated",
    "withdrawn": "is out of the game",
}


def refusal(index: Index, state: State, move: Move) -> str:
    """The reason that an illegal move is illegal. `move` may be only the first words of one."""
    verb, *nouns = move.split()
    if state.step == "roll":
        return "the dice are being rolled: write 'roll' and a number from 1 to 6"
    assert state.mover is not None
    task = _task(index, state)
    people = index.scenario.side(state.mover).people
    if verb not in task.verbs:
        return f"'{verb}' is not a move now: the {people} {task.description}"
    if not nouns:
        return f"the {people} have no troop that can {verb}"
    if state.step == "schwerpunkt":
        return f"there is no battle in {nouns[0]}: the {index.words.schwerpunkt} goes on {series(state.battles, 'or')}"
    if verb == "place":
        troop = index.arrivals[state.turn].troop
        areas = series(planning.arrival_areas(index, state), "or")
        return f"{troop} arrives now, and must go to {areas}"

    troop = nouns[0]
    if index.side_of[troop] != state.mover:
        return f"{troop} does not belong to the {people}, whose move it is"
    reason = _troop_refusal(index, state, verb, troop)
    if reason:
        return reason
    if len(nouns) == 1:
        return f"{troop} has nowhere to {verb} from {state.at[troop]}"
    return _area_refusal(index, state, verb, troop, area=nouns[1])


def _task(index: Index, state: State) -> _Task:
    if state.step == "schwerpunkt":
        return _Task((index.scenario.names.schwerpunkt_verb,), f"must place the {index.words.schwerpunkt}")
    return _TASKS[state.step]


def _troop_refusal(index: Index, state: State, verb: str, troop: str) -> str | None:
    """Why one of the mover's troops can't do this at all, or None if it can."""
    if troop not in state.at:
        return f"{troop} {_WHY_OFF_THE_MAP[troop_status(index, state, troop)]}"
    origin = state.at[troop]
    in_friendly_area = controller(state, origin) == state.mover
    if verb == "commit":
        return f"{troop} is in {origin}, and this battle is in {battle.area_of(state, len(state.committed))}"
    if verb == "attack" and not in_friendly_area:
        return f"{troop} is already attacking {origin}"
    if verb == "attack" and troop in state.fortified:
        return f"{troop} is a fortification, and can't attack"
    if verb == "retreat" and in_friendly_area:
        return f"{troop} need not retreat: its side controls {origin}"
    if verb == "march" and troop in state.spent:
        return f"{troop} can't march: it has fought, fallen back or marched this turn"
    return None


def _area_refusal(index: Index, state: State, verb: str, troop: str, area: str) -> str:
    """Why a troop that is free to attack, retreat or march can't go to this area."""
    side = index.side_of[troop]
    origin = state.at[troop]
    holder = controller(state, area)
    holders = index.scenario.side(holder).people
    in_range = strategic.march_range(index, state, troop) if verb == "march" else index.borders[origin]
    if area == origin:
        return f"{troop} is in {origin} already"
    if area not in in_range:
        return f"{area} does not border {origin}, where {troop} is"
    if verb == "attack" and holder == side:
        return f"the {holders} control {area} already"
    if verb != "attack" and holder != side:
        return f"{troop} can't {verb} to {area}: the {holders} control it"
    if verb == "attack" and area in planning.barred_areas(index, state, side):
        until = series(planning.manstein_areas(index))
        words = index.words
        return f"the {words.manstein} bars {area} until a turn ends with {until} taken from the {words.allies}"
    occupants = counted(index.scenario.planning.room, f"{index.scenario.side(side).name} troop")
    return f"{area} has no room: it holds {occupants} already"
