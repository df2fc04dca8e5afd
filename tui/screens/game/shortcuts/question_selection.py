"""The cursor at a recurring question, which the rules ask of several parts of a side in turn."""

from collections.abc import Sequence

from maproom.core.display.scene import Card, Note
from maproom.core.display.standing_orders import Pending
from maproom.core.engine.game import Move
from maproom.tui.screens.game.selection import Selection
from maproom.tui.session.session import Session

_SUBJECT_SIGN = "@"  # no move begins with it
_WHAT_CHOOSING_DOES = "Played as its turn comes. If another power acts first, you are asked again."


class QuestionSelection(Selection):
    """Beside the moves, it lists the side's other parts that will be asked the same."""

    def __init__(self, session: Session, pending: Pending) -> None:
        self.later = {_SUBJECT_SIGN + subject.id: subject for subject in pending.later}
        """By their options in the picker."""
        super().__init__(session)

    def _offered_moves(self) -> Sequence[Move]:
        return [*super()._offered_moves(), *self.later]

    def label(self, option: str) -> str:
        return self.later[option].label if option in self.later else super().label(option)

    def preview(self, move: Move) -> Card:
        if move in self.later:
            return Card(self.later[move].label, (Note(_WHAT_CHOOSING_DOES),))
        return super().preview(move)

    def caution(self, move: Move) -> str | None:
        return None if move in self.later else super().caution(move)
