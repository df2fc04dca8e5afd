"""A member's session at a shared game: their seat or none, and the file that all its players write to."""

import secrets
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.display.journal import JournalEntry
from maproom.core.display.scene import Note, Story, Tone
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import FINISH, Move, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.saves.club.game_file import SharedGameFile
from maproom.tui.server.session import game_text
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
        self._arrive()

    @property
    def participants(self) -> Participants:
        return self.shared.participants

    @property
    def is_playing(self) -> bool:
        """Whether the member has a seat, and the game is still going on."""
        return self.side is not None and not self.shared.finished

    @property
    def is_members_move(self) -> bool:
        return self.side is not None and self.shared.to_move == self.side

    @property
    def humans(self) -> list[Side]:
        return [self.side] if self.side else []

    @property
    def computer_to_move(self) -> str | None:
        """Any player's process may move for the computer, but no spectator's."""
        return super().computer_to_move if self.is_playing else None

    @property
    def early_ending(self) -> str | None:
        return game_text.ending_clause(self.shared, self.member) if self.participants.ended_early else None

    @property
    def wait_reason(self) -> str | None:
        if self.early_ending:
            return self.early_ending
        mover = self.match.to_move
        if mover is None or mover == self.side or self.computer_to_move:
            return None
        if mover in self.participants.vacant_sides(self.match.seats):
            awaited = self.participants.invited.get(mover, "someone")
            return f"{awaited} has yet to take the {self.match.game.scenario.side(mover).name} seat"
        return f"it is the move of {game_text.describe_player(self.shared, mover, self.member)}"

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
        """Returns the game's log, with each remark and announcement at the point where it was made."""
        entries = list(super().log())
        for message in self.participants.chat:
            entries.append(self._log_entry(message.at, game_text.chat_line(message), "strong"))
        for announcement in self.participants.announcements:
            entries.append(self._log_entry(announcement.at, game_text.announcement_line(announcement), "plain"))
        return sorted(entries, key=lambda entry: entry.place)

    def _log_entry(self, moves_made: int, text: str, tone: Tone) -> JournalEntry:
        last_ply = moves_made - len(self.match.origin.moves) - 1
        return JournalEntry((last_ply, _AFTER_EVERY_EVENT), Story(Note(text, tone), text), True)

    # The file

    def follow(self) -> bool:
        with suppress(MaproomError):  # the next move will say what is wrong
            if self.file.changed():
                has_changed = self._adopt_shared(self.file.read())
                return self._arrive() or has_changed
        return False

    def _arrive(self) -> bool:
        """Starts a clock that was waiting for the member. Returns whether saving that has brought in a move."""
        clock = self.participants.clock
        if clock and self.is_playing and self.side in clock.absent:
            with suppress(MaproomError):  # the clock waits on, which costs the member nothing
                return self._adopt_shared(self.file.update(lambda game: game.arrive(self.member, int(time.time()))))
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
        self.enter(lambda game: self._changed(game, change))

    def store(self, change: Change) -> None:
        def change_unless_stale(game: SharedGame) -> SharedGame:
            if game.match.record != self.match.record:
                raise _MovedOnElsewhere("the game has moved on, so that was not done. This is the position now")
            return self._changed(game, lambda match: self._past_others_needless_steps(change(match)))

        self.enter(change_unless_stale)

    def _past_others_needless_steps(self, match: Match) -> Match:
        """Finishes steps in which another member could change nothing, so that they aren't called back for those."""
        others = set(self.participants.players) - {self.side}
        while match.to_move in others and FINISH in match.moves:
            if not self.presenter.is_needless(match.view(match.to_move)):
                break
            match = self.standing_orders.play(match, FINISH)
        return match

    def _changed(self, game: SharedGame, change: Change) -> SharedGame:
        if game.participants.side_of(self.member) != self.side:
            raise _MovedOnElsewhere("your seat has changed hands, so that was not done")
        # A new seed for each move: dice to come can't be worked out from those seen, nor from the file.
        reseeded = game.match.reseeded(secrets.randbits(SEED_BITS))
        return game.with_match(change(reseeded))

    def _adopt_shared(self, shared: SharedGame) -> bool:
        """Goes on to a newer copy of the game, and returns whether that changes what the member may see or play.

        A remark, an offer or a clock doesn't, so none of them disturbs a move that is half chosen.
        """
        old_wait_reason = self.wait_reason
        self.shared = shared
        side = shared.participants.side_of(self.member)
        if side != self.side:  # they see other secrets now, or none
            self.side = side
            self._load(shared.match)
            return True
        if shared.match.record != self.match.record or shared.match.seats != self.match.seats:
            self._adopt(shared.match)
            return True
        if self.side and shared.match.orders_of(self.side) != self.match.orders_of(self.side):
            self.match = replace(self.match, orders=shared.match.orders)
        return self.wait_reason != old_wait_reason
