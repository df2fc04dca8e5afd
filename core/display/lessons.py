"""Which of a scenario's lessons go with the choice that a player now has."""

from itertools import takewhile

from maproom.core.display.presenter import AnyPresenter
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Lesson


def due(match: Match, presenter: AnyPresenter) -> list[Lesson]:
    lessons, side = match.game.scenario.lessons, match.to_move
    if not lessons or side not in match.game.sides:
        return []
    turn, verbs = presenter.progress(match.view(side)).turn + 1, {move.split()[0] for move in match.moves}
    made = [ply.move.split()[0] for ply in reversed(match.plies) if ply.decision and ply.mover == side]
    return [
        lesson
        for lesson in lessons
        if lesson.turn == turn and lesson.verb in verbs and lesson.after == len([*takewhile(lesson.verb.__eq__, made)])
    ]
