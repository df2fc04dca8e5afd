"""Why a move is not legal, in the rulebook's terms. `sequence.moves` alone decides that it isn't."""

from maproom.core.engine.english import counted, series
from maproom.core.engine.game import Move
from maproom.core.games.blitzkrieg.index import Index, controller
from maproom.core.games.blitzkrieg.rules import battle, planning, strategic
from maproom.core.games.blitzkrieg.scenario import ALLIED
from maproom.core.games.blitzkrieg.state import State
from maproom.core.games.blitzkrieg.view import status

_STEPS = {
    "arrows": (("attack", "done"), "are placing arrows"),
    "arrival": (("place",), "must place the troop that has arrived"),
    "schwerpunkt": (("schwerpunkt",), "must place the Schwerpunkt"),
    "commit": (("commit",), "must commit a troop"),
    "retreat": (("retreat",), "must retreat"),
    "march": (("march", "done"), "are marching"),
}
_AWAY = {
    "to-come": "has not arrived yet",
    "captured": "has been captured",
    "evacuated": "has been evacuated",
    "withdrawn": "is out of the game",
}


def refusal(index: Index, state: State, move: Move) -> str:
    verb, *nouns = move.split()
    if state.step == "roll":
        return "the dice are being rolled: write 'roll' and a number from 1 to 6"
    assert state.mover is not None
    verbs, doing = _STEPS[state.step]
    people = index.scenario.side(state.mover).people
    if verb not in verbs:
        return f"'{verb}' is not a move now: the {people} {doing}"
    if not nouns:
        return f"the {people} have no troop that can {verb}"
    if verb == "schwerpunkt":
        return f"there is no battle in {nouns[0]}: the Schwerpunkt goes on {series(state.battles, 'or')}"
    if verb == "place":
        troop = index.arrivals[state.turn].troop
        places = series(planning.arrival_places(index, state), "or")
        return f"{troop} arrives now, and must go to {places}"
    troop = nouns[0]
    if index.side_of[troop] != state.mover:
        return f"{troop} does not belong to the {people}, whose move it is"
    if reason := _troop_refusal(index, state, verb, troop):
        return reason
    if len(nouns) == 1:
        return f"{troop} has nowhere to {verb} from {state.at[troop]}"
    return _area_refusal(index, state, verb, troop, nouns[1])


def _troop_refusal(index: Index, state: State, verb: str, troop: str) -> str | None:
    if troop not in state.at:
        return f"{troop} {_AWAY[status(index, state, troop)]}"
    here = state.at[troop]
    at_home = controller(state, here) == state.mover
    if verb == "commit":
        return f"{troop} is in {here}, and this battle is in {battle.seat(state, len(state.committed))[0]}"
    if verb == "attack" and not at_home:
        return f"{troop} is already attacking {here}"
    if verb == "attack" and troop in state.fortified:
        return f"{troop} is a fortification, and can't attack"
    if verb == "retreat" and at_home:
        return f"{troop} need not retreat: its side controls {here}"
    if verb == "march" and troop in state.spent:
        return f"{troop} can't march: it has fought, fallen back or marched this turn"
    return None


def _area_refusal(index: Index, state: State, verb: str, troop: str, area: str) -> str:
    side, here = index.side_of[troop], state.at[troop]
    holders = index.scenario.side(controller(state, area)).people
    near = strategic.march_range(index, state, troop) if verb == "march" else index.borders[here]
    if area == here:
        return f"{troop} is in {here} already"
    if area not in near:
        return f"{area} does not border {here}, where {troop} is"
    if verb == "attack" and controller(state, area) == side:
        return f"the {holders} control {area} already"
    if verb != "attack" and controller(state, area) != side:
        return f"{troop} can't {verb} to {area}: the {holders} control it"
    if verb == "attack" and area in planning.barred(index, state, side):
        until = series(index.scenario.manstein.until)
        allies = index.scenario.side(ALLIED).people
        return f"the Manstein Plan bars {area} until a turn ends with {until} taken from the {allies}"
    held = counted(index.scenario.planning.room, f"{index.scenario.side(side).name} troop")
    return f"{area} has no room: it holds {held} already"
