"""The Planning Phase: arrows, the Allied arrival and the Schwerpunkt."""

from msgspec.structs import replace

from maproom.core.engine.game import Move, Side, Tell
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules.events import Arrived, Attacked
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State


def has_arrows(index: Index, side: Side, turn: int) -> bool:
    return turn > 1 if side == GERMAN else turn in index.scenario.planning.allied_arrow_turns


def barred(index: Index, state: State, side: Side) -> tuple[str, ...]:
    """The areas that the Manstein Plan closes to a side's arrows."""
    return index.scenario.manstein.barred if side == GERMAN and not state.manstein_lifted else ()


def attacks(index: Index, state: State, side: Side) -> list[Move]:
    at, borders = state.at, index.borders
    hostile = index.held(state.german_areas, ENEMY[side])
    targets = hostile.difference(index.full(state, side), barred(index, state, side))
    return [
        f"attack {troop} {area}"
        for troop in index.army[side]
        if troop in at and at[troop] not in hostile and troop not in state.fortified
        for area in borders[at[troop]]
        if area in targets
    ]


def attack(state: State, troop: str, area: str, tell: Tell) -> State:
    origin = state.at[troop]
    if tell:
        tell(Attacked(troop, origin, area))
    return replace(state, at=state.at | {troop: area}, came_from=state.came_from | {troop: origin})


def arrival_places(index: Index, state: State) -> list[str]:
    """Where this turn's arrival may be placed."""
    arrival = index.arrivals[state.turn]
    german = state.german_areas
    full = () if arrival.troop in index.specials else index.full(state, ALLIED)
    places = [area for area in arrival.areas if area not in full]
    if arrival.only_if == "friendly":
        places = [area for area in places if area not in german]
    elif arrival.only_if == "enemy-present":
        places = [area for area in places if area in german or index.troops_in(state, area, GERMAN)]
    if not places and arrival.else_beside is not None and arrival.else_beside in state.at:
        beside = index.borders[state.at[arrival.else_beside]]
        places = [area for area in beside if area in german and area not in full]
    return places


def place(state: State, troop: str, area: str, tell: Tell) -> State:
    if tell:
        tell(Arrived(troop, area, attacks=area in state.german_areas))
    return replace(state, at=state.at | {troop: area})


def battle_areas(index: Index, state: State) -> tuple[str, ...]:
    """In map order, which is the order of battles."""
    attacked = {state.at[troop] for side in ENEMY for troop in index.intruders(state, side)}
    return tuple(area for area in index.areas if area in attacked)
