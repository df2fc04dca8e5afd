"""A match being played at this keyboard. The screen and line mode both drive one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import ClassVar

from maproom.core.display.drafts import Draft
from maproom.core.display.questions import Questions
from maproom.core.display.standing_orders import StandingOrders
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import CHANCE, FINISH, Move, Side
from maproom.core.engine.match import Match
from maproom.tui.session.delegation import Delegation
from maproom.tui.session.reading import Reading

REPORTS_FIRST = "there are reports to read first"

Change = Callable[[Match], Match]


class Session(Reading, ABC):
    """Makes and takes back the moves that may be made from this keyboard.

    A subclass says where the match is stored. `match` changes only once the change has been stored.
    """

    may_be_tutored: ClassVar[bool] = False
    """Whether this is a game of the kind in which a tutor may warn: not a puzzle, a replay or an event's map."""
    is_recorded: ClassVar[bool] = False
    """Whether the game enters the player's record as it ends."""
    has_shortcuts: ClassVar[bool] = True
    """Whether standing orders apply, and several moves can be made at once."""

    def __init__(self, match: Match) -> None:
        self.has_default_orders = True
        self.undone: tuple[Move, ...] = ()
        """The moves that the last undo took back."""
        self._undone_to: Match | None = None
        super().__init__(match)

    # Storing

    def store(self, change: Change) -> None:
        """Stores the changed match, then passes it to `_adopt`. Raises if it can't be stored."""
        raise IllegalMove("that can't be done here")

    def store_orders(self, change: Change) -> None:
        """As `store`, for a change of standing orders, which holds whatever has been played elsewhere meanwhile."""
        self.store(change)

    def _store_move(self, move: Move) -> None:
        self.store(lambda match: self.standing_orders.play(match, move))

    def _store_undo(self) -> None:
        self.store(lambda match: match.undo(self.undoing_side))

    @abstractmethod
    def follow(self) -> bool:
        """Catches up with moves made elsewhere, and says whether there were any."""

    def note_assistance(self) -> None:
        """Marks the game as hinted, for the player's record. Call it as a hint, an estimate or a warning is shown."""
        marked = self.match.marked("hinted")
        if self.match is self._undone_to:
            self._undone_to = marked
        self.match = marked

    # Moving

    def check(self, text: str) -> Move:
        """The move that the text means. Raises a MoveError unless it may be made from this keyboard now."""
        self._check_may_move()
        return self.match.check(text)

    def _check_may_move(self) -> None:
        if self.computer_to_move:
            raise IllegalMove("it is the computer's move")
        if self.wait_reason:
            raise IllegalMove(self.wait_reason)
        if self.report:
            raise IllegalMove(REPORTS_FIRST)

    def play(self, text: str) -> Move:
        """Checks, stores and makes a player's move, and returns it."""
        move = self.check(text)
        self._store_move(move)
        return move

    def play_draft(self, draft: Draft) -> None:
        """Makes the moves of a draft, with one save. One undo takes them all back."""
        self._check_may_move()
        self.store(lambda match: draft.played_on(match, self.standing_orders))

    def play_for_computer(self, move: Move) -> None:
        if self.delegation and self.delegation.side == self.match.to_move:
            move = self.presenter.questions.offered_as(self.match.view(self.delegation.side), move)
        self._store_move(move)

    def finish_needless_steps(self) -> None:
        """Finishes any step in which the player could change nothing, unless they have undone their way to it."""
        with suppress(MaproomError):  # then the step is asked, and the player's own move says what is wrong
            self._carry_out_first_orders()
            while self._is_step_needless():
                self._store_move(FINISH)

    def _carry_out_first_orders(self) -> None:
        """Orders follow each move, so only a game's first questions can be left waiting for them."""
        if self.match is self._undone_to or any(ply.decision for ply in self.match.plies):
            return
        if self.standing_orders.carry_out(self.match) is not self.match:
            self.store(self.standing_orders.carry_out)

    def _is_step_needless(self) -> bool:
        if self.report or self.computer_to_move or self.wait_reason or self.match is self._undone_to:
            return False
        return FINISH in self.match.moves and self.presenter.is_needless(self.view())

    def would_be_final(self, move: Move) -> bool:
        """Whether a legal move would be past undoing: dice or a secret follow it, or a player elsewhere answers it."""
        try:
            after = self.draft().orders.play(self.match, move) if self.can_draft else self.match.play(move)
        except MaproomError:
            return False  # playing it says what is wrong
        if after.undo_refusal(self.undoing_side):
            return True
        keeps_keyboard = [self.viewer] if self.is_hot_seat else self.humans
        return after.to_move not in (*keeps_keyboard, CHANCE, None)

    @property
    def undoing_side(self) -> Side | None:
        """The only side whose moves may be undone here; None if any side's may."""
        return self.viewer if len(self.humans) == 1 or self.is_hot_seat else None

    @property
    def can_undo(self) -> bool:
        return not self.next_player and self.match.undo_refusal(self.undoing_side) is None

    def undo(self) -> Move:
        """Takes back the last decision, and returns its move."""
        if self.is_hot_seat and self._hot_seat.seated is None:
            raise IllegalMove("undo stops where the keyboard is passed on")
        before = self.match
        self._store_undo()
        self._undone_to = self.match
        self.undone = tuple(ply.move for ply in before.plies[len(self.match.plies) :] if ply.by_hand)
        return before.plies[len(self.match.plies)].move

    # Shortcuts

    @property
    def standing_orders(self) -> StandingOrders:
        questions = self.presenter.questions if self.has_shortcuts else Questions()
        left_to_staff = (self.delegation.side, self.delegation.chore) if self.delegation else None
        return StandingOrders(questions, self._sides_with_orders, self.has_default_orders, left_to_staff)

    @property
    def _sides_with_orders(self) -> Collection[Side]:
        return self.humans

    @property
    def can_draft(self) -> bool:
        is_players_move = self.match.to_move in self.humans and not (self.computer_to_move or self.wait_reason)
        return self.has_shortcuts and is_players_move and not self.report

    def draft(self) -> Draft:
        """An empty draft of the mover's. Raises a MoveError unless they may make several moves at once now."""
        if not self.can_draft:
            self._check_may_move()
            raise IllegalMove("moves are made one at a time here")
        return Draft.begin(self.match, self.standing_orders)

    def delegate(self, delegation: Delegation | None) -> None:
        """Leaves a chore to the staff or, with None, stops them from playing on."""
        self.delegation = delegation
        self._find_report()
