"""What is said when a game ends, on the screen and in line mode alike."""

import math
from contextlib import suppress

from maproom.core.analysis.performance import Performance, can_judge
from maproom.core.analysis.review import Milestone, Review, every_nth_to_last
from maproom.core.display.scene import Figure
from maproom.core.engine.match import Match
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.library import Library
from maproom.tui.session.game_code import code_of
from maproom.tui.session.session import Session

_MOST_COLUMNS = 10


def is_judged(session: Session) -> bool:
    """Whether the ending has par, dice and mistakes to tell of. They need the moves from the first."""
    match = session.match
    has_all_moves = bool(match.plies) and not match.origin.moves
    return has_all_moves and session.advice_refusal is None and can_judge(match.game)


def code_sentence(match: Match) -> str | None:
    """How to pass the game on; None if no code can name it."""
    code = code_of(match)
    return f"For a friend, the same game: maproom play {code}" if code else None


def record_performance(library: Library, match: Match, performance: Performance) -> None:
    """Saves the record from judging the game again. If it can't be written, its own screen will say so."""
    with suppress(SaveError):
        library.record_keeper().note_performance(match, performance)


def score_by_turn(session: Session) -> list[Figure]:
    """A table with a row for each side, and a column for as many turns as fit."""
    progress = session.presenter.scene(session.view()).progress
    _start, *turn_ends = Review(session.match, viewer=None, mine=()).milestones
    one_for_each_label = {milestone.label: milestone for milestone in turn_ends}
    milestones = list(one_for_each_label.values()) or [Milestone("", 0, progress.score)]
    columns = every_nth_to_last(milestones, math.ceil(len(milestones) / _MOST_COLUMNS))

    sides = session.match.game.scenario.sides
    if progress.tally:  # one total stands for both sides
        sides = sides[:1]
    labels = tuple(milestone.label for milestone in columns)
    rows = [Figure(f"Score after {progress.turn_word.lower()}", labels, "quiet")]
    for side in sides:
        scores = tuple(str(milestone.score[side.id]) for milestone in columns)
        rows.append(Figure(side.people, scores, side=side.id))
    return rows
