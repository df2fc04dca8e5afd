"""What is said when a game ends, on the screen and in line mode alike."""

import math
from collections.abc import Sequence
from contextlib import suppress

from maproom.core.analysis.course import Course
from maproom.core.analysis.performance import Performance, can_judge
from maproom.core.analysis.review import Milestone, Review, every_nth_to_last, strategy_of
from maproom.core.display.scene import Block, Figure, Note
from maproom.core.engine.english import percent
from maproom.core.engine.match import Match
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.library import Library
from maproom.tui.session.course_text import ONLY_AN_ESTIMATE, CourseText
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
    """A table with a row for each side that scores, and a column for as many turns as fit."""
    review = Review(session.match, viewer=None, mine=())
    columns = _columns(review)
    rows = [_headings("Score", review, columns)]
    for side in review.scoring_sides:
        scores = tuple(str(milestone.score[side.id]) for milestone in columns)
        rows.append(Figure(side.people, scores, side=side.id))
    return rows


def chances_by_turn(session: Session) -> list[Block]:
    """How the chances went in a long game, and where it turned. It takes no search. Empty for any other game."""
    match = session.match
    strategy = None if session.advice_refusal or not match.plies else strategy_of(match.game)
    if strategy is None:
        return []
    review = Review(match, session.viewer, session.humans)
    course = Course(review, strategy, review.milestones)
    columns = _columns(review)
    rows = [_headings("Chances", review, columns)]
    for side in match.game.scenario.sides:
        chances = zip(review.milestones, course.of(side.id), strict=True)
        figures = tuple(percent(chance) for milestone, chance in chances if milestone in columns)
        rows.append(Figure(side.people, figures, side=side.id))
    return [Note(CourseText(review, course).turning_point(), "strong"), *rows, Note(ONLY_AN_ESTIMATE, "quiet")]


def _columns(review: Review) -> list[Milestone]:
    start, *turn_ends = review.milestones
    one_for_each_label = {milestone.label: milestone for milestone in turn_ends}
    milestones = list(one_for_each_label.values()) or [start._replace(label="")]
    return every_nth_to_last(milestones, math.ceil(len(milestones) / _MOST_COLUMNS))


def _headings(title: str, review: Review, columns: Sequence[Milestone]) -> Figure:
    turn_word = review.progress(0).turn_word.lower()
    return Figure(f"{title} after {turn_word}", tuple(milestone.label for milestone in columns), "quiet")
