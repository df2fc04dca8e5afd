"""The end screen: who won, and why."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import series
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.index import Theatre
from maproom.core.games.blitzkrieg.rules import victory
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State


def verdict(theatre: Theatre, state: State) -> Card:
    return Card(headline(theatre, state), (*_score_sheet(theatre, state), *_reasons(theatre, state)))


def headline(theatre: Theatre, state: State) -> str:
    if victory.is_complete(theatre, state):
        return "Complete German victory"
    result = victory.standing(theatre, state)
    return f"{theatre.scenario.side(result.winner).name} {result.level} victory" if result.winner else "A draw"


def _score_sheet(theatre: Theatre, state: State) -> Iterator[Figure]:
    score = victory.score(theatre, state)
    areas = {side: victory.area_points(theatre, state, side) for side in ENEMY}
    yield Figure("", tuple(theatre.scenario.side(side).name for side in ENEMY), "quiet")
    yield Figure("Areas held", tuple(str(areas[side]) for side in ENEMY))
    yield Figure("Troops captured", tuple(str(score[side] - areas[side]) for side in ENEMY))
    yield Figure("Score", tuple(str(score[side]) for side in ENEMY), "strong")


def _reasons(theatre: Theatre, state: State) -> Iterator[Block]:
    rules = theatre.scenario.victory
    if victory.is_complete(theatre, state):
        held = series(names.short_place(theatre, a) for a in rules.complete_areas if a in state.german_areas)
        lost = series(victory.allied_losses(theatre, state))
        yield Note(
            f"The Allies have lost {lost}, and the Germans hold {held}. "
            f"That is a {rules.levels[0].name} victory, whatever the score."
        )
    else:
        score = victory.score(theatre, state)
        lead = score[GERMAN] - score[ALLIED]
        leader = names.people(theatre, GERMAN if lead > 0 else ALLIED)
        scale = series(f"{level.lead} is {level.name}" for level in reversed(rules.levels))
        opening = f"The {leader} lead by {abs(lead)}." if lead else "The scores are level."
        yield Note(f"{opening} A lead of {scale}; less than {rules.levels[-1].lead} is a draw.")
    for side in ENEMY:
        if prisoners := victory.prisoners(theatre, state, side):
            points = rules.capture_vp * len(prisoners)
            yield Note(f"The {names.people(theatre, side)} captured {series(prisoners)}, for {points} VP.", side=side)
    if state.evacuated:
        dunkirk = theatre.scenario.dunkirk
        port = theatre.areas[dunkirk.area].name
        yield Note(f"The {dunkirk.troop} got away from {port}: no VP, but a moral victory.", side=ALLIED)
