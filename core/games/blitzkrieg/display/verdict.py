"""The end screen: who won, and why."""

from collections.abc import Iterator

from maproom.core.display.scene import Card, Figure, Note
from maproom.core.engine.english import series
from maproom.core.games.blitzkrieg.display import names
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import victory
from maproom.core.games.blitzkrieg.scenario import ALLIED, GERMAN, SIDES
from maproom.core.games.blitzkrieg.state import State


def verdict(index: Index, state: State) -> Card:
    return Card(headline(index, state), (*_score_table(index, state), *_explanation(index, state)))


def headline(index: Index, state: State) -> str:
    """The result in a few words, were the game to end now: "Allied tactical victory"."""
    if victory.is_complete_victory(index, state):
        return f"Complete {index.words.german} victory"
    result = victory.current_result(index, state)
    if result.winner is None:
        return "A draw"
    return f"{index.scenario.side(result.winner).name} {result.level} victory"


def _score_table(index: Index, state: State) -> Iterator[Figure]:
    score = victory.score(index, state)
    yield Figure("", tuple(index.scenario.side(side).name for side in SIDES), "quiet")
    yield Figure("Areas held", tuple(str(victory.area_points(index, state, side)) for side in SIDES))
    yield Figure("Troops captured", tuple(str(victory.prisoner_points(index, state, side)) for side in SIDES))
    yield Figure("Score", tuple(str(score[side]) for side in SIDES), "strong")


def _explanation(index: Index, state: State) -> Iterator[Note]:
    if victory.is_complete_victory(index, state):
        yield _complete_victory_note(index, state)
    else:
        yield _lead_note(index, state)
    for side in SIDES:
        prisoners = victory.prisoners(index, state, side)
        if prisoners:
            points = victory.prisoner_points(index, state, side)
            yield Note(f"The {names.people(index, side)} captured {series(prisoners)}, for {points} VP.", side=side)
    dunkirk = index.scenario.dunkirk
    if dunkirk and state.evacuated:
        port = index.areas[dunkirk.area].name
        yield Note(f"The {dunkirk.troop} got away from {port}: no VP, but a moral victory.", side=ALLIED)


def _complete_victory_note(index: Index, state: State) -> Note:
    terms = index.scenario.victory
    held = series(names.short_area_name(index, area) for area in terms.complete_areas if area in state.german_areas)
    lost = series(victory.allied_losses(index, state))
    return Note(
        f"The {index.words.allies} have lost {lost}, and the {index.words.germans} hold {held}. "
        f"That is a {terms.levels[0].name} victory, whatever the score."
    )


def _lead_note(index: Index, state: State) -> Note:
    levels = index.scenario.victory.levels
    score = victory.score(index, state)
    german_lead = score[GERMAN] - score[ALLIED]
    leaders = names.people(index, GERMAN if german_lead > 0 else ALLIED)
    standing = f"The {leaders} lead by {abs(german_lead)}." if german_lead else "The scores are level."
    scale = series(f"{level.lead} is {level.name}" for level in reversed(levels))
    return Note(f"{standing} A lead of {scale}; less than {levels[-1].lead} is a draw.")
