"""A game shared by the members of a club: who sits where, who is invited, and what they have said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Final, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from maproom.core.club.outcome import Ending, Outcome
from maproom.core.computer import strongest
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import Result, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.core.engine.user_text import clean_line

CHAT_LIMIT: Final = 200
"""The most characters in a chat message."""
CHAT_KEPT: Final = 200
"""How many of its latest chat messages a game keeps."""


class ChatMessage(Struct, frozen=True):
    """A line of a game's chat, and the member who wrote it."""

    by: str
    text: str
    at: Annotated[int, Meta(ge=0)]
    """How many moves had been made when it was written."""


class Participants(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The members who take part in a game, and their chat. It is stored in the game's file as it is."""

    host: str
    """The member who set the game up."""
    players: dict[Side, str]
    invited: dict[Side, str] = {}
    """The member for whom each vacant seat is reserved. A vacant seat that is not listed is open to all."""
    resigned: Side | None = None
    """The side whose resignation ended the game."""
    gone: tuple[str, ...] = ()
    """Players who have taken the finished game off their list."""
    chat: tuple[ChatMessage, ...] = ()
    ending: Ending | None = None
    waiting_since: int | None = None
    """When the move last changed hands or the game ended, in seconds from 1970. Older games lack it."""
    rematch_of: str | None = None
    """The id of the game with which this one is scored as a pair."""

    @property
    def ended_early(self) -> bool:
        return self.resigned is not None or self.ending is not None

    def outcome(self, sides: Sequence[Side], result: Result | None) -> Outcome | None:
        """Returns how the game ended, or None if it hasn't. `result` is the match's."""
        if self.ending:
            return Outcome(self.ending.cause, self.ending.winners)
        if self.resigned:
            return Outcome("resigned", tuple(side for side in sides if side != self.resigned))
        if result is None:
            return None
        return Outcome("played", (result.winner,) if result.winner else ())

    def side_of(self, member: str) -> Side | None:
        """Returns the side that a member plays, or None if they have no seat."""
        for side, player in self.players.items():
            if player == member:
                return side
        return None

    def vacant_sides(self, seats: Mapping[Side, str]) -> list[Side]:
        """Returns the human sides that no member has taken. `seats` is the match's."""
        return [side for side, player in seats.items() if player == HUMAN and side not in self.players]

    def seats_open_to(self, member: str, seats: Mapping[Side, str]) -> list[Side]:
        """Returns the sides that a member may take. Nobody may have two, or they would see both sides' secrets."""
        if self.side_of(member):
            return []
        return [side for side in self.vacant_sides(seats) if side not in self.invited or self.invited[side] == member]


@dataclass(frozen=True)
class SharedGame:
    """A match and its participants. It is immutable: each change returns a new game."""

    match: Match
    participants: Participants

    @property
    def finished(self) -> bool:
        """Whether the game has been played to its end, or ended early."""
        return self.match.to_move is None or self.participants.ended_early

    @property
    def outcome(self) -> Outcome | None:
        return self.participants.outcome(self.match.game.sides, self.match.result)

    @property
    def to_move(self) -> Side | None:
        return None if self.finished else self.match.to_move

    def timed(self, before: "SharedGame | None", now: int) -> Self:
        """Returns the game with its times brought up to `now`. It has just been made, or changed from `before`."""
        if before is not None and before.to_move == self.to_move:
            return self
        return self.with_participants(waiting_since=now)

    def with_participants(self, **changes: object) -> Self:
        """Returns the game with these fields of its participants replaced."""
        return type(self)(self.match, replace(self.participants, **changes))

    def with_match(self, match: Match) -> Self:
        """Returns the game with its match replaced. Raises IllegalMove if the game has been ended early."""
        if self.participants.resigned:
            raise IllegalMove("the game has been resigned")
        if self.participants.ending:
            raise IllegalMove("the game is over")
        return type(self)(match, self.participants)

    def join(self, member: str, side: Side) -> Self:
        """Seats a member. Raises MaproomError if that seat is not open to them."""
        if self.finished or side not in self.participants.seats_open_to(member, self.match.seats):
            raise MaproomError("that seat is no longer free")
        players = self.participants.players | {side: member}
        return self.with_participants(players=players, invited=_without_side(self.participants.invited, side))

    def decline(self, member: str) -> Self:
        """Opens to all the seat that was reserved for a member, and says so in the chat."""
        invited = {side: name for side, name in self.participants.invited.items() if name != member}
        return self.with_participants(invited=invited).add_chat(member, "I decline, so my seat is open to anyone.")

    def resign(self, member: str) -> Self:
        """Resigns a member's seat. Raises MaproomError if they have none, or the game is finished.

        This ends the game, unless it has more than two sides and another member is left to play on.
        Then the computer takes the seat.
        """
        side = self.participants.side_of(member)
        if side is None or self.finished:
            raise MaproomError("you have no seat to resign")

        match = self.match
        other_players = _without_side(self.participants.players, side)
        if len(match.game.sides) == 2 or not other_players:
            return self.with_participants(resigned=side)

        seats = {**match.seats, side: strongest(match.game.scenario.game)}
        game = self.with_match(match.reseated(seats, match.dice))
        return game.with_participants(players=other_players).add_chat(member, "I resign.")

    def add_chat(self, member: str, text: str) -> Self:
        """Adds a message to the chat, unless it is blank. Raises MaproomError if it is too long or unprintable."""
        text = clean_line(text, "a remark", CHAT_LIMIT)
        if not text:
            return self
        chat = (*self.participants.chat, ChatMessage(member, text, self.match.length))
        return self.with_participants(chat=chat[-CHAT_KEPT:])


def _without_side(members: Mapping[Side, str], removed: Side) -> dict[Side, str]:
    return {side: member for side, member in members.items() if side != removed}
