"""Several of one side's moves, tried out before any is made: a stack's, the picks of a step, or the staff's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from maproom.core.display.questions import AnyQuestions, Chore, Several
from maproom.core.display.standing_orders import StandingOrders
from maproom.core.engine.errors import IllegalMove
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.engine.match import Match


@dataclass(frozen=True)
class Draft:
    """It ends at the first move that is past undoing, and keeps nothing of what that move would bring.

    So whatever is drawn from a draft gives away no die and no secret.
    """

    orders: StandingOrders
    """Only the side's own: another's are secret."""
    side: Side
    start: Match
    match: Match
    """After those of the moves that could be undone."""
    moves: tuple[Move, ...] = ()
    is_final: bool = False
    """Whether its last move leads to dice, a secret or another player."""
    queued: tuple[Move, ...] = ()
    """Picks to follow a final move, each if the side still has it to make once the dice have fallen."""

    @classmethod
    def begin(cls, match: Match, orders: StandingOrders) -> Self:
        side = match.to_move
        assert side is not None
        return cls(replace(orders, sides=[side]), side, match, match)

    @property
    def questions(self) -> AnyQuestions:
        return self.orders.questions

    @property
    def all_moves(self) -> tuple[Move, ...]:
        return (*self.moves, *self.queued)

    def view(self) -> Any:
        return self.match.view(self.side)

    def left_to_staff(self, chore: Chore) -> Self:
        """The draft, with no standing order answering within this chore."""
        return replace(self, orders=replace(self.orders, left_to_staff=(self.side, chore)))

    def played_on(self, match: Match, orders: StandingOrders) -> Match:
        """Makes the moves in earnest, final one and all, and then carries out every side's `orders`."""
        match = orders.carry_out(self.orders.play_together(match, self.moves))
        for move in self.queued:
            if match.to_move == self.side and move in match.moves:
                match = orders.play(match, move)
        return match

    def allows(self, move: Move) -> bool:
        return not self.is_final and move in self.match.moves

    def then(self, text: str) -> Self:
        """The draft with one more move. Raises a MoveError if it can't be added."""
        if self.is_final:
            raise IllegalMove(f"no move can be added after '{self.moves[-1]}', as there is no undo after it")
        move = self.match.check(text)
        after = self.orders.play(self.match, move, joined=bool(self.moves))
        moves = (*self.moves, move)
        if after.to_move != self.side or after.undo_refusal(self.side):
            return replace(self, moves=moves, is_final=True)
        return replace(self, moves=moves, match=after)

    def with_stack(self, move: Move) -> Self:
        """The draft with a legal move, and those that take the rest of its counter's stack along."""
        draft = self.then(move)
        for other in self.questions.stack(self.view(), self.match.moves, move):
            if draft.allows(other):
                draft = draft.then(other)
        return draft


class Picks:
    """What has been picked so far, in a step that is a choice of several. The rules allow all of it together."""

    def __init__(self, start: Draft, several: Several) -> None:
        self.several = several
        self.picked: list[Move] = []
        self._start = start
        self.draft = start
        self.start_from(several.suggested)

    @classmethod
    def at(cls, start: Draft) -> Self | None:
        """None unless the step has more than one thing to pick."""
        several = start.questions.several(start.view(), start.match.moves)
        if several is None or not several.moves or several.count == 1:
            return None
        return cls(start, several)

    def start_from(self, moves: Sequence[Move]) -> None:
        """Picks these, and no others. Any that the rules don't allow with the earlier ones is left out."""
        self.picked = []
        self.draft = self._start
        for move in moves:
            self._add(move)

    def toggle(self, move: Move) -> None:
        """Picks a move, or drops it once it can be picked no more. With a fixed count, the oldest pick makes way.

        Raises IllegalMove if it doesn't go with the other picks.
        """
        if self._add(move):
            return
        if move in self.picked:
            self.start_from([pick for pick in self.picked if pick != move])
        elif self.several.count is not None and self.picked:
            self.start_from(self.picked[1:])
            self.toggle(move)
        else:
            raise IllegalMove(f"'{move}' can't be added to these: drop one, or accept them first")

    def could_add(self, move: Move) -> bool:
        is_full = len(self.picked) == self.several.count
        if is_full or self.picked.count(move) >= self.several.moves.count(move):
            return False
        if self._is_queueing:
            return True
        return self._is_forced_by_others(move) or (self._is_step_open and self.draft.allows(move))

    def _add(self, move: Move) -> bool:
        if not self.could_add(move):
            return False
        if self._is_queueing:
            self.draft = replace(self.draft, queued=(*self.draft.queued, move))
        elif not self._is_forced_by_others(move):
            self.draft = self.draft.then(move)
        self.picked.append(move)
        return True

    @property
    def _is_queueing(self) -> bool:
        return self.several.has_dice_between and self.draft.is_final

    def _is_forced_by_others(self, move: Move) -> bool:
        return self._moves_made.count(move) > self.picked.count(move)

    @property
    def _moves_made(self) -> list[Move]:
        return [ply.move for ply in self.draft.match.plies[len(self._start.match.plies) :]]

    @property
    def _is_step_open(self) -> bool:
        """Whether the same step is still waiting, after the picks."""
        draft = self.draft
        if draft.is_final or FINISH in self._moves_made:
            return False
        if self.several.count is not None:
            return len(self.picked) < self.several.count and any(map(draft.allows, self.several.moves))
        several = draft.questions.several(draft.view(), draft.match.moves)
        return several is not None and several.noun == self.several.noun

    def accepted(self) -> Draft:
        """The moves to make. Raises IllegalMove if the rules need more to be picked."""
        draft = self.draft
        if not self._is_step_open:
            return draft
        if draft.allows(FINISH):
            return draft.then(FINISH) if self.several.finishes or not self.picked else draft
        raise IllegalMove(f"pick another {self.several.noun} first")
