"""A game shared by the members of a club: who sits where, who is invited, its clock, and what has been said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, Final, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from maproom.core.club.clock import Clock, Seconds
from maproom.core.club.outcome import Ending, Outcome
from maproom.core.computer import strongest
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import Result, Side
from maproom.core.engine.match import HUMAN, Match
from maproom.core.engine.user_text import clean_line

CHAT_LIMIT: Final = 200
"""The most characters in a chat message."""
CHAT_KEPT: Final = 200
"""How many of its latest chat messages a game keeps, and how many announcements."""


class ChatMessage(Struct, frozen=True):
    """A line of a game's chat, and the member who wrote it."""

    by: str
    text: str
    at: Annotated[int, Meta(ge=0)]
    """How many moves had been made when it was written."""


class Announcement(Struct, frozen=True):
    """A line of the log about the players, such as an offer of a draw. No member chooses its words."""

    by: str
    """The member who did what it tells of."""
    text: str
    at: Annotated[int, Meta(ge=0)]
    """How many moves had been made by then."""


Departure = Literal["resigned", "time", "removed", "substituted"]


class Replacement(Struct, frozen=True):
    """A member's leaving a seat, in a game that went on."""

    side: Side
    member: str
    cause: Departure
    successor: str | None
    """The member who took the seat, or None if the computer did."""
    at: Annotated[int, Meta(ge=0)]
    """How many moves had been made by then."""


class DrawOffer(Struct, frozen=True):
    by: str
    at: Annotated[int, Meta(ge=0)]
    """How many moves had been made by then."""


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
    waiting_since: Seconds | None = None
    """When the move last changed hands or the game ended, in seconds from 1970. Older games lack it."""
    rematch_of: str | None = None
    """The id of the game with which this one is scored as a pair."""
    clock: Clock | None = None
    announcements: tuple[Announcement, ...] = ()
    replaced: tuple[Replacement, ...] = ()
    """In the order in which they left."""
    draw_offers: tuple[DrawOffer, ...] = ()
    """Every offer that has been made."""
    agreed_to_draw: tuple[str, ...] = ()
    """While an offer stands, the member who made it and then those who have accepted."""

    @property
    def deadline(self) -> int | None:
        """When the time of the player to move is out, if a clock is running."""
        return self.clock.deadline if self.clock else None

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

    def seat_lost_by(self, member: str) -> Replacement | None:
        """Returns how a member's seat was given to another, unless they resigned it or have it back."""
        departures = [replacement for replacement in self.replaced if replacement.member == member]
        if not departures or departures[-1].cause == "resigned" or self.side_of(member):
            return None
        return departures[-1]

    def sides_seen_by(self, member: str) -> set[Side]:
        """Returns the sides whose secrets a member knows, from playing them now or earlier."""
        sides = {side for side, player in self.players.items() if player == member}
        return sides | {replacement.side for replacement in self.replaced if replacement.member == member}

    def vacant_sides(self, seats: Mapping[Side, str]) -> list[Side]:
        """Returns the human sides that no member has taken. `seats` is the match's."""
        return [side for side, player in seats.items() if player == HUMAN and side not in self.players]

    def seats_open_to(self, member: str, seats: Mapping[Side, str]) -> list[Side]:
        """Returns the sides that a member may take. Nobody may have two, or they would see both sides' secrets."""
        if self.sides_seen_by(member):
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

    # Time

    def timed(self, before: "SharedGame | None", now: int) -> Self:
        """Returns the game with its times brought up to `now`. It has just been made, or changed from `before`."""
        game = self
        if before is None or before._awaited != self._awaited:
            game = game.with_participants(waiting_since=now)
        if self.participants.clock:
            game = game.with_participants(clock=self._clock_at(self.participants.clock, before or self, now))
        return game

    @property
    def _awaited(self) -> tuple[Side | None, str | None]:
        """The side to move, and its member."""
        return self.to_move, self.participants.players.get(self.to_move or "")

    @property
    def is_timed(self) -> bool:
        """Whether a clock would run: every seat is taken, and there are members to keep each other waiting."""
        return len(self.participants.players) > 1 and not self.participants.vacant_sides(self.match.seats)

    @property
    def _timed_side(self) -> Side | None:
        """The side whose clock should be running. The computer has none."""
        return self.to_move if self.is_timed and self.to_move in self.participants.players else None

    def _clock_at(self, clock: Clock, before: "SharedGame", now: int) -> Clock:
        side = self._timed_side
        if side and self.match.length < before.match.length:
            return clock if side == clock.running else clock.after_undo(side, now)
        movers = self._finished_movers(before) if before._timed_side else []
        if side == clock.running and not movers:
            return clock
        return clock.after_moves(movers, side, now)

    def _finished_movers(self, before: "SharedGame") -> list[Side]:
        """Returns each side that has passed the game on since `before`, in order.

        An answer by a standing order counts, so that orders cost neither side an increment. In a game with secrets it
        doesn't, or the clocks would tell that there had been a choice to make.
        """
        new_plies = self.match.plies[len(before.match.plies) :]
        deciders = [] if self.match.game.has_secrets else [ply.mover for ply in new_plies if ply.decision]
        holders = [side for side, _ in groupby([before.match.to_move, *deciders, self.match.to_move])]
        return [side for side in holders[:-1] if side]

    def arrive(self, member: str, now: int) -> Self:
        """Notes that a member has the game open, if its clock was waiting for that."""
        clock = self.participants.clock
        side = self.participants.side_of(member)
        if clock is None or side is None or side not in clock.absent:
            return self
        return self.with_participants(clock=clock.after_arrival(side, now))

    # Changes

    def with_participants(self, **changes: object) -> Self:
        """Returns the game with these fields of its participants replaced."""
        return type(self)(self.match, replace(self.participants, **changes))

    def with_match(self, match: Match) -> Self:
        """Returns the game with its match replaced. Raises IllegalMove if the game has been ended early."""
        if self.participants.resigned:
            raise IllegalMove("the game has been resigned")
        if self.participants.ending:
            raise IllegalMove("the game is over")
        game = type(self)(match, self.participants)
        mover = self.participants.players.get(self.match.to_move or "")
        has_played_on = match.length > self.match.length and match.to_move != self.match.to_move
        agreed = self.participants.agreed_to_draw
        if agreed and game.finished:
            return game.with_participants(agreed_to_draw=())
        if agreed and mover and mover not in agreed and has_played_on:
            return game.with_participants(agreed_to_draw=()).announce(mover, "plays on, so the offer of a draw lapses")
        return game

    def join(self, member: str, side: Side) -> Self:
        """Seats a member. Raises MaproomError if that seat is not open to them."""
        if self.finished or side not in self.participants.seats_open_to(member, self.match.seats):
            raise MaproomError("that seat is no longer free")
        players = self.participants.players | {side: member}
        game = self.with_participants(players=players, invited=_without_side(self.participants.invited, side))
        return game.awaiting_all_but(member)

    def awaiting_all_but(self, member: str) -> Self:
        """Has the clock wait for the other players, who may have left long before this member filled a seat."""
        clock = self.participants.clock
        if clock is None:
            return self
        others = [side for side, player in self.participants.players.items() if player != member]
        return self.with_participants(clock=clock.awaiting(others))

    def decline(self, member: str) -> Self:
        """Opens to all the seat that was reserved for a member, and says so in the log. A rematch ceases to be one.

        Raises MaproomError if no seat is reserved for them.
        """
        if self.finished or member not in self.participants.invited.values():
            raise MaproomError("that invitation no longer stands")
        invited = {side: name for side, name in self.participants.invited.items() if name != member}
        declined = self.with_participants(invited=invited, rematch_of=None)
        return declined.announce(member, "declines, so the seat is open to anyone")

    def resign(self, member: str) -> Self:
        """Resigns a member's seat. Raises MaproomError if they have none, or the game is finished.

        This ends the game, unless it has more than two sides and another member is left to play on.
        Then the computer takes the seat.
        """
        side = self.participants.side_of(member)
        if side is None or self.finished:
            raise MaproomError("you have no seat to resign")

        if len(self.match.game.sides) == 2 or len(self.participants.players) == 1:
            return self.with_participants(resigned=side, agreed_to_draw=()).announce(member, "resigns")
        return self.replace_player(side, "resigned", None).announce(member, "resigns, and the computer takes the seat")

    def replace_player(self, side: Side, cause: Departure, successor: str | None) -> Self:
        """Gives a member's seat to another or, with None, to the computer. Any offer of a draw lapses."""
        participants = self.participants
        replacement = Replacement(side, participants.players[side], cause, successor, self.match.length)
        game = self.with_participants(replaced=(*participants.replaced, replacement), agreed_to_draw=())
        if successor is None:
            return game.seat_computer(side)
        reseated = game.with_match(self.match.marked("reseated"))
        return reseated.with_participants(players=participants.players | {side: successor})

    def seat_computer(self, side: Side) -> Self:
        match = self.match
        seats = {**match.seats, side: strongest(match.game.scenario.game)}
        return self.with_match(match.reseated(seats, match.dice)).with_participants(
            players=_without_side(self.participants.players, side),
            invited=_without_side(self.participants.invited, side),
        )

    def announce(self, member: str, deed: str) -> Self:
        """Adds to the log that a member has done something. `deed` follows their name."""
        announcement = Announcement(member, f"{member} {deed}.", self.match.length)
        return self.with_participants(announcements=(*self.participants.announcements, announcement)[-CHAT_KEPT:])

    def add_chat(self, member: str, text: str) -> Self:
        """Adds a message to the chat, unless it is blank. Raises MaproomError if it is too long or unprintable."""
        text = clean_line(text, "a remark", CHAT_LIMIT)
        if not text:
            return self
        chat = (*self.participants.chat, ChatMessage(member, text, self.match.length))
        return self.with_participants(chat=chat[-CHAT_KEPT:])


def _without_side(members: Mapping[Side, str], removed: Side) -> dict[Side, str]:
    return {side: member for side, member in members.items() if side != removed}
