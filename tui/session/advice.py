"""The computer's moves and hints, within its time. Both are slow, so a screen asks for them in a thread."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from maproom.core.computer import advisor_for, choose_move, hint_plan
from maproom.core.display.prospects import CLOSE_CALL
from maproom.core.display.scene import Card
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import FINISH, Move
from maproom.core.engine.match import Match
from maproom.tui.session.session import Session
from maproom.tui.session.thinking import search_deadline, think

_LONGEST_PLAIN_HINT = 2  # moves; more than this are called a plan
_MOST_RIVALS_TRIED = 6


class Hint(NamedTuple):
    plan: Sequence[Move]
    card: Card
    """Its reasons."""

    @property
    def is_whole_plan(self) -> bool:
        """Whether the computer has thought beyond the first move, and so has reasons for the plan as a whole."""
        return len(self.plan) > 1


def computer_move(match: Match, level: str) -> Move:
    """The move that a computer level chooses. It is not played."""
    return think(lambda: choose_move(match, level, search_deadline()))


def hint(session: Session, earlier: Match | None = None) -> Sequence[Move]:
    """The strongest level's plan for the mover, next move first, now or in an `earlier` position.

    Raises if there may be no hint here.
    """
    if session.advice_refusal:
        raise MaproomError(session.advice_refusal)
    if session.wait_reason and not session.computer_to_move:
        raise MaproomError(session.wait_reason)
    return think(lambda: hint_plan(earlier or session.match, search_deadline()))


def explained_hint(session: Session) -> Hint:
    """The `hint`, with the reasons for it."""
    first, *later = hint(session)
    view = session.view()
    plan = [session.presenter.questions.offered_as(view, first), *later]
    title = "Suggested plan" if len(plan) > _LONGEST_PLAIN_HINT else f"Hint: {plan[0]}"
    reasons = session.presenter.reasons(view, plan, _alternative(session, view, plan))
    return Hint(plan, Card(title, tuple(reasons)))


def _alternative(session: Session, view: Any, plan: Sequence[Move]) -> Sequence[Move]:
    """What to explain a hint against: doing nothing, or else the next best move that differs in any figure."""
    presenter = session.presenter
    if presenter.prospects(view, plan) is None:
        return ()
    rivals = [move for move in presenter.ordered(view, session.match.moves) if move not in plan]
    if plan[0] != FINISH and FINISH in session.match.moves:
        return [FINISH]
    if plan[0] != FINISH:  # moves that a plan may go on from are too many to value, so those keep the cursor's order
        values = advisor_for(session.match.game).move_values(view, rivals, Random("rivals"))
        rivals = [move for _, move in sorted(zip(values, rivals, strict=True), reverse=True)]
    for rival in rivals[:_MOST_RIVALS_TRIED]:
        if presenter.reason(view, plan, [rival]) != CLOSE_CALL:
            return [rival]
    return rivals[:1]
