"""The Planning Phase: arrows, the Allied arrival and the Schwerpunkt.

An arrow is the rulebook's word for one troop's attack on a bordering area.
"""

from msgspec.structs import replace

from maproom.core.engine.game import Move, Side, Tell
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules.events import Arrived, Attacked
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN, SIDES
from maproom.core.games.blitzkrieg.state import State


def is_german_planning(state: State) -> bool:
    """Whether the Germans are placing their arrows, which is the first step of a turn."""
    return state.step == "arrows" and state.mover == GERMAN


def has_arrows(index: Index, side: Side, turn: int) -> bool:
    """Whether a side may place any arrow on a turn."""
    if turn == 0:
        return False
    if side == GERMAN:
        return turn > 1 or index.scenario.opening.schwerpunkt is None
    return turn in index.scenario.planning.allied_arrow_turns


def barred_areas(index: Index, state: State, side: Side) -> tuple[str, ...]:
    """The areas that the Manstein Plan closes to a side's arrows."""
    manstein = index.scenario.manstein
    if manstein and side == GERMAN and not state.manstein_lifted:
        return manstein.barred
    return ()


def manstein_areas(index: Index) -> tuple[str, ...]:
    """The areas that the Germans must hold to meet the Manstein Plan. There are none in a campaign without it."""
    manstein = index.scenario.manstein
    return manstein.until if manstein else ()


def manstein_areas_needed(index: Index, state: State) -> list[str]:
    """The areas that the Germans have yet to take to meet the Manstein Plan."""
    return [area for area in manstein_areas(index) if area not in state.german_areas]


def attacks(index: Index, state: State, side: Side) -> list[Move]:
    """Every arrow that a side's troops could place."""
    enemy_areas = index.held_areas(state.german_areas, ENEMY[side])
    targets = enemy_areas.difference(index.full_areas(state, side), barred_areas(index, state, side))
    moves = []
    for troop in index.army[side]:
        origin = state.at.get(troop)
        if origin is None or origin in enemy_areas or troop in state.fortified:
            continue
        for area in index.borders[origin]:
            if area in targets:
                moves.append(f"attack {troop} {area}")
    return moves


def attack(state: State, troop: str, area: str, tell: Tell) -> State:
    """Places an arrow, which moves the troop into the area at once."""
    origin = state.at[troop]
    if tell:
        tell(Attacked(troop, origin, area))
    return replace(state, at=state.at | {troop: area}, came_from=state.came_from | {troop: origin})


def arrival_areas(index: Index, state: State) -> list[str]:
    """Where this turn's arrival may be placed. Raises KeyError on a turn that has no arrival."""
    arrival = index.arrivals[state.turn]
    german_areas = state.german_areas
    full = () if arrival.troop in index.special_troops else index.full_areas(state, ALLIED)
    areas = [area for area in arrival.areas if area not in full]
    if arrival.only_if == "friendly":
        areas = [area for area in areas if area not in german_areas]
    elif arrival.only_if == "enemy-present":
        areas = [area for area in areas if area in german_areas or index.troops_in(state, area, GERMAN)]
    if not areas and arrival.else_beside is not None and arrival.else_beside in state.at:
        neighbours = index.borders[state.at[arrival.else_beside]]
        areas = [area for area in neighbours if area in german_areas and area not in full]
    return areas


def place(state: State, troop: str, area: str, tell: Tell) -> State:
    """Puts an arriving troop on the map."""
    if tell:
        tell(Arrived(troop, area, attacks=area in state.german_areas))
    return replace(state, at=state.at | {troop: area})


def battle_areas(index: Index, state: State) -> tuple[str, ...]:
    """The areas that are under attack, in map order, which is the order of battles."""
    attacked = set()
    for side in SIDES:
        for troop in index.intruders(state, side):
            attacked.add(state.at[troop])
    return tuple(area for area in index.areas if area in attacked)
