"""Which of a scenario's lessons go with the choice that a player now has."""

from maproom.core.display.presenter import AnyPresenter
from maproom.core.engine.game import CHANCE, Side, verb_of
from maproom.core.engine.match import Match
from maproom.core.engine.notation import verbs_of
from maproom.core.engine.scenario import Lesson


def due(match: Match, presenter: AnyPresenter) -> list[Lesson]:
    lessons = match.game.scenario.lessons
    side = match.to_move
    if not lessons or side is None or side == CHANCE:
        return []
    turn = presenter.progress(match.view(side)).turn + 1
    verbs = verbs_of(match.moves)
    on_offer = [lesson for lesson in lessons if lesson.turn == turn and lesson.verb in verbs]
    return [lesson for lesson in on_offer if lesson.after == _times_running(match, side, lesson.verb)]


def _times_running(match: Match, side: Side, verb: str) -> int:
    """How many of a side's latest decisions, one after another, had this verb."""
    times = 0
    for ply in reversed(match.plies):
        if ply.decision and ply.mover == side:
            if verb_of(ply.move) != verb:
                break
            times += 1
    return times
