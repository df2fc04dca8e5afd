"""The score, and who wins."""

from maproom.core.engine.game import Result, Side
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

DRAW = "draw"


def area_points(index: Index, state: State, side: Side) -> int:
    return sum(index.areas[area].vp for area in index.held(state.german_areas, side))


def prisoners(index: Index, state: State, side: Side) -> list[str]:
    """The enemy troops that a side has captured."""
    return [troop for troop in index.army[ENEMY[side]] if troop in state.captured]


def score(index: Index, state: State) -> dict[Side, int]:
    each = index.scenario.victory.capture_vp
    return {side: area_points(index, state, side) + each * len(prisoners(index, state, side)) for side in ENEMY}


def allied_losses(index: Index, state: State) -> list[str]:
    evacuated = [index.scenario.dunkirk.troop] if state.evacuated else []
    return prisoners(index, state, GERMAN) + evacuated


def is_complete(index: Index, state: State) -> bool:
    """Whether the Germans meet the terms of a Complete German Victory."""
    rules = index.scenario.victory
    broken = len(allied_losses(index, state)) >= rules.complete_losses
    return broken and not state.german_areas.isdisjoint(rules.complete_areas)


def standing(index: Index, state: State) -> Result:
    """The result, were the game to end now."""
    levels = index.scenario.victory.levels
    points = score(index, state)
    if is_complete(index, state):
        return Result(GERMAN, levels[0].name, points)
    lead = points[GERMAN] - points[ALLIED]
    for level in levels:
        if abs(lead) >= level.lead:
            return Result(GERMAN if lead > 0 else ALLIED, level.name, points)
    return Result(None, DRAW, points)
