"""Plays moves one after another, and keeps what came of each."""

from collections.abc import Sequence
from typing import Any, Final

from msgspec import Struct

from maproom.core.engine.game import CHANCE, AnyGame, Event, Move, Side
from maproom.core.engine.rulings import is_ruling


class Manner(Struct, frozen=True):
    """How a player came to make a move. The rules take no notice of it, but undo does."""

    question: str = ""
    """The id of the recurring question, if a standing order answered it."""
    joined: bool = False
    """Whether it was made together with the player's last move, and is undone with it."""


BY_HAND: Final = Manner()


class Ply(Struct, frozen=True):
    """One move, and what came of it."""

    mover: Side
    move: Move
    forced: bool
    events: tuple[Event, ...]
    state: Any
    manner: Manner = BY_HAND

    @property
    def decision(self) -> bool:
        """Whether a player chose it."""
        return self.mover != CHANCE and not self.forced

    @property
    def by_order(self) -> bool:
        return bool(self.manner.question)

    @property
    def by_hand(self) -> bool:
        """Whether a player chose it there and then, and not by a standing order."""
        return self.decision and not self.by_order


class Extension:
    """The plies that are being added to a match. They are gathered in a list, so that each costs the same."""

    def __init__(self, game: AnyGame, state: Any, moves: Sequence[Move], last_chooser: Side | None) -> None:
        """`moves` are those that are legal in `state`, and `last_chooser` made the last decision before it."""
        self._game = game
        self._last_chooser = last_chooser
        self.state = state
        self.moves = moves
        self.plies: list[Ply] = []
        self.last_answer: int | None = None
        """The index of the last of these plies in which one player decided after another."""

    def add(self, move: Move, manner: Manner = BY_HAND) -> None:
        """Plays a legal move, or a ruling that the game takes. That counts as forced, since no player chose it."""
        mover = CHANCE if is_ruling(move) else self._game.to_move(self.state)
        is_forced = is_ruling(move) or len(self.moves) == 1
        assert mover is not None
        events: list[Event] = []
        self.state = self._game.apply(self.state, move, events.append)
        ply = Ply(mover, move, is_forced, tuple(events), self.state, manner)
        if ply.by_hand:
            if self._last_chooser not in (None, mover):
                self.last_answer = len(self.plies)
            self._last_chooser = mover
        self.plies.append(ply)
        self.moves = self._game.moves(self.state)
