"""The score, and who wins."""

from maproom.core.engine.game import Result, Side
from maproom.core.games.blitzkrieg.index import Theatre
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State

DRAW = "draw"


def area_points(theatre: Theatre, state: State, side: Side) -> int:
    return sum(theatre.areas[area].vp for area in theatre.held(state.german_areas, side))


def prisoners(theatre: Theatre, state: State, side: Side) -> list[str]:
    """The enemy troops that a side has captured."""
    return [troop for troop in theatre.army[ENEMY[side]] if troop in state.captured]


def score(theatre: Theatre, state: State) -> dict[Side, int]:
    each = theatre.scenario.victory.capture_vp
    return {side: area_points(theatre, state, side) + each * len(prisoners(theatre, state, side)) for side in ENEMY}


def allied_losses(theatre: Theatre, state: State) -> list[str]:
    evacuated = [theatre.scenario.dunkirk.troop] if state.evacuated else []
    return prisoners(theatre, state, GERMAN) + evacuated


def is_complete(theatre: Theatre, state: State) -> bool:
    """Whether the Germans meet the terms of a Complete German Victory."""
    rules = theatre.scenario.victory
    broken = len(allied_losses(theatre, state)) >= rules.complete_losses
    return broken and not state.german_areas.isdisjoint(rules.complete_areas)


def standing(theatre: Theatre, state: State) -> Result:
    """The result, were the game to end now."""
    levels = theatre.scenario.victory.levels
    points = score(theatre, state)
    if is_complete(theatre, state):
        return Result(GERMAN, levels[0].name, points)
    lead = points[GERMAN] - points[ALLIED]
    for level in levels:
        if abs(lead) >= level.lead:
            return Result(GERMAN if lead > 0 else ALLIED, level.name, points)
    return Result(None, DRAW, points)
