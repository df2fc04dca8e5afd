"""A chore that a player has left to the staff, and how long that lasts."""

from typing import NamedTuple, Self

from maproom.core.computer import strongest, thinking_seconds
from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.questions import Chore
from maproom.core.engine.game import CHANCE, Side
from maproom.core.engine.match import HUMAN, Match

_ROUTINE_LEVEL = "cadet"


def staff_level(game: str, chore: Chore | None) -> str:
    """The level that the staff plays at: the strongest, unless that would search for seconds over a routine chore."""
    if chore and chore.is_routine and thinking_seconds(game):
        return _ROUTINE_LEVEL
    return strongest(game)


class Delegation(NamedTuple):
    side: Side
    turn: int
    chore: Chore

    @classmethod
    def of(cls, match: Match, presenter: AnyPresenter) -> Self | None:
        """The chore of the side that is to move, if its step has one."""
        side = match.to_move
        assert side is not None
        view = match.view(side)
        chore = presenter.questions.chore(view)
        return cls(side, presenter.progress(view).turn, chore) if chore else None

    def lasts(self, match: Match, presenter: AnyPresenter) -> bool:
        """It goes on through dice and the computer's answers, but not through another person's."""
        mover = match.to_move
        if mover == self.side:
            return self == Delegation.of(match, presenter)
        return mover is not None and (mover == CHANCE or match.seats[mover] != HUMAN)
