"""A member's session at a shared game: their seat or none, and the file that all its players write to."""

import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

from maproom.core.club.shared_game import ChatMessage, Participants, SharedGame
from maproom.core.display.journal import JournalEntry
from maproom.core.display.scene import Note, Story
from maproom.core.engine.english import series
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.saves.club.game_file import SharedGameFile
from maproom.tui.session.session import Change, Session

SEED_BITS = 63

_AFTER_EVERY_EVENT = 10**6  # so that the log has a message after all that came of the move before it


class _MovedOnElsewhere(MaproomError):
    """Another process changed the match first."""


class SharedSession(Session):
    """Each change is made under the file's lock, and `follow` reads those that others have made."""

    may_be_tutored = True  # `advice_refusal` keeps it out of games between people

    def __init__(self, file: SharedGameFile, member: str) -> None:
        self.file = file
        self.member = member
        self.shared = file.read()
        self.side = self.participants.side_of(member)
        """None for a spectator."""
        super().__init__(self.shared.match)

    @property
    def participants(self) -> Participants:
        return self.shared.participants

    @property
    def is_playing(self) -> bool:
        """Whether the member has a seat, and the game is still going on."""
        return self.side is not None and not self.shared.finished

    @property
    def is_members_move(self) -> bool:
        return self.side is not None and self.match.to_move == self.side

    @property
    def humans(self) -> list[Side]:
        return [self.side] if self.side else []

    @property
    def computer_to_move(self) -> str | None:
        """Any player's process may move for the computer, but no spectator's."""
        return super().computer_to_move if self.is_playing else None

    @property
    def wait_reason(self) -> str | None:
        resigned = self.participants.resigned
        if resigned:
            winners = series(self._describe_player(side) for side in self.match.game.sides if side != resigned)
            return f"{self._describe_player(resigned)} resigned, and the game goes to {winners}"
        mover = self.match.to_move
        if mover is None or mover == self.side or self.computer_to_move:
            return None
        if mover in self.participants.vacant_sides(self.match.seats):
            awaited = self.participants.invited.get(mover, "someone")
            return f"{awaited} has yet to take the {self.match.game.scenario.side(mover).name} seat"
        return f"it is the move of {self._describe_player(mover)}"

    def _describe_player(self, side: Side) -> str:
        if side == self.side:
            return "you"
        if side in self.participants.players:
            player = self.participants.players[side]
        elif self.match.seats[side] == HUMAN:
            player = "the empty seat"
        else:
            player = f"the {self.match.seats[side]}"
        return f"{player} ({self.match.game.scenario.side(side).name})"

    @property
    def can_undo(self) -> bool:
        return self.is_playing and self.match.undo_refusal(self.side) is None

    @property
    def advice_refusal(self) -> str | None:
        human_seats = sum(player == HUMAN for player in self.match.seats.values())
        if human_seats > 1 and not self.shared.finished:
            return "there are no hints or analysis until a game between people is over"
        return None

    def log(self) -> list[JournalEntry]:
        """Returns the game's log, with each message of the chat at the point where it was made."""
        messages = [self._log_entry_for(message) for message in self.participants.chat]
        return sorted(super().log() + messages, key=lambda entry: entry.place)

    def _log_entry_for(self, message: ChatMessage) -> JournalEntry:
        last_ply = message.at - len(self.match.origin.moves) - 1
        text = chat_line(message)
        return JournalEntry((last_ply, _AFTER_EVERY_EVENT), Story(Note(text, "strong"), text), True)

    # The file

    def follow(self) -> bool:
        with suppress(MaproomError):  # the next move will say what is wrong
            if self.file.changed():
                return self._adopt_shared(self.file.read())
        return False

    def enter(self, change: Callable[[SharedGame], SharedGame]) -> None:
        """Saves a change to the game. Raises MaproomError if it is refused, or can't be saved."""
        try:
            self._adopt_shared(self.file.update(change))
        except MaproomError:
            self.follow()
            raise

    def play_for_computer(self, move: Move) -> None:
        with suppress(_MovedOnElsewhere):  # another player's process was quicker
            super().play_for_computer(move)

    @property
    def _sides_with_orders(self) -> Collection[Side]:
        """Every seated member's, so that nobody waits for an absent player whose order has the answer."""
        return list(self.participants.players)

    def _store_undo(self) -> None:
        if self.side is None:
            raise IllegalMove("you are only watching")
        super()._store_undo()

    def store_orders(self, change: Change) -> None:
        self.enter(lambda game: _changed(game, change))

    def store(self, change: Change) -> None:
        def change_unless_stale(game: SharedGame) -> SharedGame:
            if game.match.record != self.match.record:
                raise _MovedOnElsewhere("the game has moved on, so that was not done. This is the position now")
            return _changed(game, lambda match: self._past_others_needless_steps(change(match)))

        self.enter(change_unless_stale)

    def _past_others_needless_steps(self, match: Match) -> Match:
        """Finishes steps in which another member could change nothing, so that they aren't called back for those."""
        others = set(self.participants.players) - {self.side}
        while match.to_move in others and FINISH in match.moves:
            if not self.presenter.is_needless(match.view(match.to_move)):
                break
            match = self.standing_orders.play(match, FINISH)
        return match

    def _adopt_shared(self, shared: SharedGame) -> bool:
        """Goes on to a newer copy of the game, and returns whether anything but its chat has changed."""
        old = self.shared
        self.shared = shared
        if shared.match.record != self.match.record or shared.match.seats != self.match.seats:
            self._adopt(shared.match)
            return True
        if self.side and shared.match.orders_of(self.side) != self.match.orders_of(self.side):
            self.match = replace(self.match, orders=shared.match.orders)
        return _participants_without_chat(shared) != _participants_without_chat(old)


def _changed(game: SharedGame, change: Change) -> SharedGame:
    # A new seed for each move: dice to come can't be worked out from those seen, nor from the file.
    reseeded = game.match.reseeded(secrets.randbits(SEED_BITS))
    return game.with_match(change(reseeded))


def _participants_without_chat(game: SharedGame) -> Participants:
    return game.with_participants(chat=()).participants


def chat_line(message: ChatMessage) -> str:
    return f"{message.by}: {message.text}"
