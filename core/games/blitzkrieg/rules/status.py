"""Whether a troop is on the map and, if it isn't, why."""

from typing import Literal

from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.scenario import GERMAN
from maproom.core.games.blitzkrieg.state import State

Status = Literal["on-map", "to-come", "captured", "evacuated", "withdrawn"]


def troop_status(index: Index, state: State, troop: str) -> Status:
    """A troop that had no place to arrive counts as withdrawn, as does a special troop after its turn."""
    if troop in state.at:
        return "on-map"
    if troop in state.captured:
        return "captured"
    if state.evacuated and troop == index.dunkirk_troop:
        return "evacuated"
    if _is_still_to_arrive(index, state, troop):
        return "to-come"
    return "withdrawn"


def _is_still_to_arrive(index: Index, state: State, troop: str) -> bool:
    if state.turn == 0:
        return True
    arrival_turn = index.arrival_turn.get(troop, 0)
    if arrival_turn == state.turn:
        return state.step == "arrival" or (state.step == "arrows" and state.mover == GERMAN)
    return arrival_turn > state.turn
