"""A match: a game, its seats and dice, and the moves so far."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Final, Literal, Self

from msgspec import Struct

from maproom.core.engine import notation
from maproom.core.engine.dice import draw, lot_of
from maproom.core.engine.english import series
from maproom.core.engine.errors import AmbiguousMove, IllegalMove, MalformedMove, MaproomError, TooManyMoves
from maproom.core.engine.game import CHANCE, AnyGame, Event, Move, Result, Side
from maproom.core.engine.plies import BY_HAND, Extension, Manner, Ply
from maproom.core.engine.rulings import is_ruling
from maproom.core.engine.secrecy import could_tell_secret
from maproom.core.engine.side_orders import SideOrders
from maproom.core.engine.user_text import quoted

HUMAN: Final = "human"
SEED_LIMIT: Final = 2**63
MOVE_LIMIT: Final = 50_000
"""The most moves that a match may have, forced ones and dice included, since opening its save replays them all."""

_STOPS_AT_DICE = "undo stops at a roll of the dice"
_STOPS_AT_OTHER = "undo stops at another player's move"
_STOPS_AT_SECRET = "undo stops where what followed could depend on a secret"

Dice = Literal["seeded", "typed"]
Mark = Literal["quick", "hinted", "what-if", "guided", "hot-seat", "typed-dice", "reseated", "same-dice"]
"""Something about how a match was played that its moves don't show."""


class VisiblePly(Struct, frozen=True):
    """A ply as one viewer may know it."""

    mover: Side
    move: Move
    forced: bool
    events: tuple[Event, ...]


class Origin(Struct, frozen=True):
    """The state that a match's plies start from, and any moves before it that can't be replayed."""

    state: Any
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Match:
    """Immutable: playing gives a new match, so a move that can't be saved is simply dropped."""

    game: AnyGame
    seed: int
    dice: Dice
    seats: Mapping[Side, str]
    """For each side, HUMAN or a computer level."""
    origin: Origin
    plies: tuple[Ply, ...] = ()
    _sealed: int = 0  # how many plies undo can no longer reach
    marks: frozenset[Mark] = frozenset()
    orders: Mapping[Side, SideOrders] = field(default_factory=dict)
    """Each side's standing orders. `play` never carries them out, and undo leaves them as they are."""
    kept_lot: int | None = None
    """The `lot`, if it came from a seed that the match no longer has."""

    def __post_init__(self) -> None:
        if self.dice == "typed" and self.game.typed_dice_refusal:
            raise MaproomError(self.game.typed_dice_refusal)

    @classmethod
    def begin(
        cls,
        game: AnyGame,
        *,
        seed: int,
        dice: Dice = "seeded",
        seats: Mapping[Side, str] | None = None,
        origin: Origin | None = None,
        moves: Iterable[Move] = (),
        manners: Mapping[int, Manner] | None = None,
    ) -> Self:
        """A match waiting for its first choice; or for the next after `moves`, a complete record.

        A side that is not in `seats` is played by a human.
        """
        if type(seed) is not int or not -SEED_LIMIT <= seed < SEED_LIMIT:
            raise MaproomError("the seed must be a whole number, and must fit in 64 bits")
        given_seats = seats or {}
        all_seats = {side: given_seats.get(side, HUMAN) for side in game.sides}
        return cls(game, seed, dice, all_seats, origin or Origin(game.opening())).continued(moves, manners)

    def continued(self, moves: Iterable[Move], manners: Mapping[int, Manner] | None = None) -> Self:
        """The match after more of a record, which lists forced moves and dice too, and then any that need no player.

        `manners` has those of the moves that were not simply made by hand, by their numbers in the record, from 1.
        Raises IllegalMove at an illegal move. Raises TooManyMoves, before it plays any, if the record is too long.
        """
        record = list(moves)
        manners = manners or {}
        length = self.length + len(record)
        if length > MOVE_LIMIT:
            raise TooManyMoves(f"it has {length:,} moves, and a game can have at most {MOVE_LIMIT:,}")
        last = self._last_decision()
        extension = Extension(self.game, self.state, self.moves, None if last is None else self.plies[last].mover)
        for number, move in enumerate(record, self.length + 1):
            if move not in extension.moves and not self._takes_ruling(extension.state, move):
                raise IllegalMove(f"move {number}, {quoted(move)}, is not legal")
            extension.add(move, manners.get(number, BY_HAND))
        self._settle(extension)
        if not extension.plies:
            return self
        sealed = self._sealed if extension.last_answer is None else len(self.plies) + extension.last_answer
        match = replace(self, plies=(*self.plies, *extension.plies), _sealed=sealed)
        vars(match)["moves"] = extension.moves  # fills the cached property, as listing them again would be slow
        return match

    def _takes_ruling(self, state: Any, move: Move) -> bool:
        return is_ruling(move) and self.game.ruling_refusal(state, move) is None

    def _settle(self, extension: Extension) -> None:
        """Plays every move that nobody has to enter: forced ones, seeded dice and secret draws."""
        game = self.game
        while True:
            state = extension.state
            length = self.length + len(extension.plies)
            if len(extension.moves) == 1:
                outcome = 0
            elif game.to_move(state) == CHANCE and (self.dice == "seeded" or game.drawn_unseen(state)):
                outcome = draw(self.seed, game.draw_name(state) or length, game.weights(state))
            else:
                return
            if length >= MOVE_LIMIT:
                raise TooManyMoves(f"a game can have at most {MOVE_LIMIT:,} moves")
            extension.add(extension.moves[outcome])

    @property
    def state(self) -> Any:
        return self._state_after(len(self.plies))

    @property
    def to_move(self) -> Side | None:
        return self.game.to_move(self.state)

    @cached_property
    def moves(self) -> Sequence[Move]:
        return self.game.moves(self.state)

    @property
    def result(self) -> Result | None:
        return self.game.result(self.state)

    @cached_property
    def record(self) -> tuple[Move, ...]:
        """Every move made, forced ones and dice too. It holds secrets: show `log` instead."""
        return (*self.origin.moves, *(ply.move for ply in self.plies))

    @property
    def manners(self) -> dict[int, Manner]:
        """As `continued` takes them."""
        numbered = enumerate(self.plies, len(self.origin.moves) + 1)
        return {number: ply.manner for number, ply in numbered if ply.manner != BY_HAND}

    @property
    def length(self) -> int:
        """How many moves the record has."""
        return len(self.origin.moves) + len(self.plies)

    @property
    def lot(self) -> int:
        """A number that is drawn once for the match, by which computer players choose their aims."""
        return lot_of(self.seed) if self.kept_lot is None else self.kept_lot

    def reseeded(self, seed: int) -> Self:
        """The same match with other dice to come."""
        return replace(self, seed=seed, kept_lot=self.lot)

    def states_backwards(self) -> Iterator[Any]:
        """The present state, and then each before it."""
        for ply in reversed(self.plies):
            yield ply.state
        yield self.origin.state

    @property
    def is_what_if(self) -> bool:
        """Whether it was begun from a position other than its game's opening."""
        return not self.origin.moves and self.origin.state != self.game.opening()

    def view(self, viewer: Side | None, after: int | None = None) -> Any:
        """What a side may see now, or could see after that many plies."""
        if viewer is not None and viewer not in self.game.sides:
            raise MaproomError(f"there is no side {quoted(viewer)}: choose {series(self.game.sides, 'or')}")
        return self.game.view(self.state if after is None else self._state_after(after), viewer)

    def log(self, viewer: Side | None, start: int = 0) -> Iterator[VisiblePly]:
        """The plies from `start` on, less what the viewer may not know."""
        for index, ply in enumerate(self.plies[start:], start):
            move = self.game.shown(self._state_after(index), ply.move, viewer)
            events = tuple(event for event in ply.events if event.seen_by(viewer))
            yield VisiblePly(ply.mover, move, ply.forced, events)

    def check(self, text: str, by: Side | None = None) -> Move:
        """The legal move that the text means. Every move that is played passes here.

        Raises MalformedMove, AmbiguousMove or IllegalMove. With `by`, it must be that side's turn.
        """
        mover = self.to_move
        if mover is None:
            raise IllegalMove("the game is over")
        if by is not None and by != mover:
            waiting = "a die" if mover == CHANCE else f"the {self.game.scenario.side(mover).people}"
            raise IllegalMove(f"it is not your move: the game is waiting for {waiting}")
        if text in self.moves:
            return text
        move = notation.read(self.game.grammar, self.moves, text)
        if move in self.moves:
            return move
        longer = notation.continuations(self.moves, move)
        if len(longer) > 1:
            raise AmbiguousMove(notation.what_is_missing(self.game.grammar, longer, move))
        if longer:
            raise MalformedMove(f"'{move}' needs more: write '{longer[0]}'")
        raise IllegalMove(self.game.refusal(self.state, move))

    def play(self, text: str, by: Side | None = None, *, manner: Manner = BY_HAND) -> Self:
        """The match after a move, and after the forced moves and seeded dice that follow it.

        Raises as `check` does, or TooManyMoves.
        """
        move = self.check(text, by)
        try:
            return self.continued([move], {self.length + 1: manner})
        except TooManyMoves:
            raise TooManyMoves(f"this game can't go on: a game can have at most {MOVE_LIMIT:,} moves") from None

    def overruled(self, ruling: Move) -> Self:
        """The match after an organiser's ruling, which `play` never takes. Raises IllegalMove if the game won't."""
        refusal = self.game.ruling_refusal(self.state, ruling)
        if refusal:
            raise IllegalMove(refusal)
        return self.continued([ruling])

    def reseated(self, seats: Mapping[Side, str], dice: Dice) -> Self:
        """The same game, played on by other players or with other dice."""
        match = self
        if seats != self.seats:
            match = match.marked("reseated")
        if self.dice == "typed":
            match = match.marked("typed-dice")
        return replace(match, seats=seats, dice=dice).continued(())

    def marked(self, mark: Mark) -> Self:
        """The match with one more mark, which no undo takes away. A finished match takes no more."""
        if mark in self.marks or self.result:
            return self
        return replace(self, marks=self.marks | {mark})

    def orders_of(self, side: Side) -> SideOrders:
        return self.orders.get(side, SideOrders())

    def with_orders(self, side: Side, orders: SideOrders) -> Self:
        if orders == self.orders_of(side):
            return self
        return replace(self, orders={**self.orders, side: orders})

    def undo_refusal(self, by: Side | None = None) -> str | None:
        """Why the last decision can't be taken back; None if it can. The answer depends on no secret from its maker.

        Without `by`, the caller plays every side, and may take back whatever the decision's maker could.
        """
        last = self._last_decision()
        if last is None:
            has_rolled = any(ply.mover == CHANCE for ply in self.plies)
            return _STOPS_AT_DICE if has_rolled else "there is no move to undo"
        maker = self.plies[last].mover
        if by not in (None, maker) or self.is_answered:
            return _STOPS_AT_OTHER
        # The first obstacle is the one to name, as whether there are later ones may depend on the secret.
        for ply in self.plies[last:]:
            if ply.mover == CHANCE:
                return _STOPS_AT_DICE
            if ply.decision and by not in (None, ply.mover):  # made by their standing order
                return _STOPS_AT_OTHER
            if any(event.reveals_to(maker) for event in ply.events):
                return _STOPS_AT_SECRET
            if could_tell_secret(self.game, ply.state, maker):
                return _STOPS_AT_SECRET
        return None

    @property
    def is_answered(self) -> bool:
        """Whether another player has answered the last decision, and taken the answer back. No record shows that."""
        last = self._last_decision()
        return last is not None and last < self._sealed

    def answered(self) -> Self:
        """The match with `is_answered` true, as it was when it was saved."""
        return replace(self, _sealed=len(self.plies))

    def undo(self, by: Side | None = None) -> Self:
        """The match before the last decision. With `by`, the decision must be that side's."""
        refusal = self.undo_refusal(by)
        if refusal:
            raise IllegalMove(refusal)
        return replace(self, plies=self.plies[: self._last_decision()])

    def state_at(self, length: int) -> Any:
        """The state after that many moves of the record; None if they can't be replayed."""
        plies = length - len(self.origin.moves)
        return self._state_after(plies) if 0 <= plies <= len(self.plies) else None

    def back_to(self, length: int) -> Self:
        """The match as it was after that many moves. Unlike undo, this crosses rolls: it is for organisers."""
        if self.state_at(length) is None:
            raise IllegalMove("the game can't go back that far: it was played under an earlier version of the rules")
        plies = length - len(self.origin.moves)
        return replace(self, plies=self.plies[:plies], _sealed=min(self._sealed, plies))

    def back_keeping_rulings(self, length: int) -> Self:
        """Like `back_to`, but any rulings that came after the move it takes back first are made again."""
        match = self.back_to(length)
        for ruling in filter(is_ruling, self.record[length + 1 :]):
            match = match.overruled(ruling)
        return match

    def _state_after(self, plies: int) -> Any:
        return self.plies[plies - 1].state if plies else self.origin.state

    def _last_decision(self) -> int | None:
        """The index of the last ply that a player chose by hand, or of the first of those joined with it."""
        for index in reversed(range(len(self.plies))):
            ply = self.plies[index]
            if ply.by_hand and not ply.manner.joined:
                return index
        return None
