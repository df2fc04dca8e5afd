"""The score, and who wins."""

from maproom.core.engine.game import Result, Side
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN, SIDES
from maproom.core.games.blitzkrieg.state import State

DRAW = "draw"


def area_points(index: Index, state: State, side: Side) -> int:
    """The VP of the areas that a side controls."""
    return sum(index.areas[area].vp for area in index.held_areas(state.german_areas, side))


def prisoners(index: Index, state: State, side: Side) -> list[str]:
    """The enemy troops that a side has captured."""
    return [troop for troop in index.army[ENEMY[side]] if troop in state.captured]


def prisoner_points(index: Index, state: State, side: Side) -> int:
    """The VP for the enemy troops that a side has captured."""
    return index.scenario.victory.capture_vp * len(prisoners(index, state, side))


def score(index: Index, state: State) -> dict[Side, int]:
    return {side: area_points(index, state, side) + prisoner_points(index, state, side) for side in SIDES}


def allied_losses(index: Index, state: State) -> list[str]:
    """The Allied troops that have been captured or evacuated."""
    losses = prisoners(index, state, GERMAN)
    if state.evacuated and index.dunkirk_troop:
        losses.append(index.dunkirk_troop)
    return losses


def is_complete_victory(index: Index, state: State) -> bool:
    """Whether the Germans meet the terms of a Complete German Victory."""
    terms = index.scenario.victory
    if len(allied_losses(index, state)) < terms.complete_losses:
        return False
    return any(area in state.german_areas for area in terms.complete_areas)


def current_result(index: Index, state: State) -> Result:
    """The result, were the game to end now."""
    levels = index.scenario.victory.levels
    points = score(index, state)
    if is_complete_victory(index, state):
        return Result(GERMAN, levels[0].name, points)
    german_lead = points[GERMAN] - points[ALLIED]
    leader = GERMAN if german_lead > 0 else ALLIED
    for level in levels:
        if abs(german_lead) >= level.lead:
            return Result(leader, level.name, points)
    return Result(None, DRAW, points)
