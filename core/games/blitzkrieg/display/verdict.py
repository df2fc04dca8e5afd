"""The end screen: who won, and why."""

from collections.abc import Iterator

from maproom.core.display.scene import Block, Card, Figure, Note
from maproom.core.engine.english import series
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import victory
from maproom.core.games.blitzkrieg.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.blitzkrieg.state import State


def verdict(index: Index, state: State) -> Card:
    return Card(headline(index, state), (*_score_sheet(index, state), *_reasons(index, state)))


def headline(index: Index, state: State) -> str:
    if victory.is_complete(index, state):
        return "Complete German victory"
    result = victory.standing(index, state)
    return f"{index.scenario.side(result.winner).name} {result.level} victory" if result.winner else "A draw"


def _score_sheet(index: Index, state: State) -> Iterator[Figure]:
    score = victory.score(index, state)
    areas = {side: victory.area_points(index, state, side) for side in ENEMY}
    yield Figure("", tuple(index.scenario.side(side).name for side in ENEMY), "quiet")
    yield Figure("Areas held", tuple(str(areas[side]) for side in ENEMY))
    yield Figure("Troops captured", tuple(str(score[side] - areas[side]) for side in ENEMY))
    yield Figure("Score", tuple(str(score[side]) for side in ENEMY), "strong")


def _reasons(index: Index, state: State) -> Iterator[Block]:
    rules = index.scenario.victory
    if victory.is_complete(index, state):
        held = series(names.short_place(index, a) for a in rules.complete_areas if a in state.german_areas)
        lost = series(victory.allied_losses(index, state))
        yield Note(
            f"The Allies have lost {lost}, and the Germans hold {held}. "
            f"That is a {rules.levels[0].name} victory, whatever the score."
        )
    else:
        score = victory.score(index, state)
        lead = score[GERMAN] - score[ALLIED]
        leader = names.people(index, GERMAN if lead > 0 else ALLIED)
        scale = series(f"{level.lead} is {level.name}" for level in reversed(rules.levels))
        opening = f"The {leader} lead by {abs(lead)}." if lead else "The scores are level."
        yield Note(f"{opening} A lead of {scale}; less than {rules.levels[-1].lead} is a draw.")
    for side in ENEMY:
        if prisoners := victory.prisoners(index, state, side):
            points = rules.capture_vp * len(prisoners)
            yield Note(f"The {names.people(index, side)} captured {series(prisoners)}, for {points} VP.", side=side)
    if state.evacuated:
        dunkirk = index.scenario.dunkirk
        port = index.areas[dunkirk.area].name
        yield Note(f"The {dunkirk.troop} got away from {port}: no VP, but a moral victory.", side=ALLIED)
