"""Which of a scenario's lessons go with the choice that a player now has."""

from collections.abc import Collection, Sequence

from maproom.core.display.presenter import AnyPresenter
from maproom.core.engine.agenda import Position
from maproom.core.engine.game import CHANCE, Side, verb_of
from maproom.core.engine.match import Match
from maproom.core.engine.notation import verbs_of
from maproom.core.engine.plies import Ply
from maproom.core.engine.scenario import Lesson


def due(match: Match, presenter: AnyPresenter) -> list[Lesson]:
    """Those that fit the choice now to be made, read or not."""
    lessons = match.game.scenario.lessons
    side = match.to_move
    if not lessons or side is None or side == CHANCE:
        return []
    turn = presenter.progress(match.view(side)).turn + 1
    verbs = verbs_of(match.moves)
    step = _waiting_step(match)
    return [
        lesson
        for lesson in lessons
        if lesson.is_for_turn(turn)
        and lesson.step in (None, step)
        and lesson.verb in (None, *verbs)
        and _has_waited(lesson, match.plies, side)
    ]


def first_met(match: Match, presenter: AnyPresenter, sides: Collection[Side]) -> dict[Lesson, int]:
    """For each lesson that is shown only once, how many plies led to the first choice of these sides' own that it fits.

    No save says which lessons were read, so this stands for that when a game is reopened.
    """
    unmet = {lesson for lesson in match.game.scenario.lessons if lesson.is_shown_once}
    met = {}
    for number, ply in enumerate(match.plies):
        if not unmet:
            break
        if ply.by_hand and ply.mover in sides:
            earlier = match.back_to(len(match.origin.moves) + number)
            for lesson in unmet.intersection(due(earlier, presenter)):
                met[lesson] = number
                unmet.remove(lesson)
    return met


def _waiting_step(match: Match) -> str | None:
    """The id of the step that waits for a move, in a game that has an agenda."""
    state = match.state
    return state.agenda[0].name if isinstance(state, Position) else None


def _has_waited(lesson: Lesson, plies: Sequence[Ply], side: Side) -> bool:
    """Whether the side has just made as many moves of the lesson's verb, one after another, as it waits for."""
    if lesson.verb is None:
        return True
    times = 0
    for ply in reversed(plies):
        if ply.decision and ply.mover == side:
            if verb_of(ply.move) != lesson.verb:
                break
            times += 1
    return times >= lesson.after if lesson.is_shown_once else times == lesson.after
