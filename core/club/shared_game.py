"""A game shared by the members of a club: who sits where, who is invited, and what they have said."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Final, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from maproom.core.computer import strongest
from maproom.core.engine.errors import IllegalMove, MaproomError
from maproom.core.engine.game import Side
from maproom.core.engine.match import HUMAN, Match
from maproom.core.engine.user_text import clean_line

CHAT_LIMIT: Final = 200
CHAT_KEPT: Final = 200


class Remark(Struct, frozen=True):
    by: str
    text: str
    at: Annotated[int, Meta(ge=0)]
    """How many moves had been made."""


class Participants(Struct, frozen=True, kw_only=True, omit_defaults=True):
    host: str
    players: dict[Side, str]
    invited: dict[Side, str] = {}
    """A human seat with no player is open to this member or, if it is not listed, to all."""
    resigned: Side | None = None
    """The side that ended the game by it."""
    gone: tuple[str, ...] = ()
    """Players who have taken the finished game off their list."""
    chat: tuple[Remark, ...] = ()

    def side_of(self, member: str) -> Side | None:
        return next((side for side, player in self.players.items() if player == member), None)

    def vacancies(self, seats: Mapping[Side, str]) -> list[Side]:
        return [side for side, player in seats.items() if player == HUMAN and side not in self.players]

    def seats_for(self, member: str, seats: Mapping[Side, str]) -> list[Side]:
        """Those that a member may take. Nobody has two, or they would see both sides' secrets."""
        if self.side_of(member):
            return []
        return [side for side in self.vacancies(seats) if self.invited.get(side, member) == member]


@dataclass(frozen=True)
class SharedGame:
    match: Match
    company: Participants

    @property
    def finished(self) -> bool:
        return self.match.to_move is None or self.company.resigned is not None

    def with_company(self, **changes: object) -> Self:
        return type(self)(self.match, replace(self.company, **changes))

    def with_match(self, match: Match) -> Self:
        if self.company.resigned:
            raise IllegalMove("the game has been resigned")
        return type(self)(match, self.company)

    def joined(self, member: str, side: Side) -> Self:
        if self.finished or side not in self.company.seats_for(member, self.match.seats):
            raise MaproomError("that seat is no longer free")
        invited = {each: name for each, name in self.company.invited.items() if each != side}
        return self.with_company(players=self.company.players | {side: member}, invited=invited)

    def declined(self, member: str) -> Self:
        """Their seat is then open to all, as the chat tells the host."""
        invited = {side: name for side, name in self.company.invited.items() if name != member}
        return self.with_company(invited=invited).said(member, "I decline, so my seat is open to anyone.")

    def resigned(self, member: str) -> Self:
        """Where two or more others are left to play on, the computer takes the seat."""
        side, company, match = self.company.side_of(member), self.company, self.match
        if side is None or self.finished:
            raise MaproomError("you have no seat to resign")
        others = {each: player for each, player in company.players.items() if each != side}
        if len(match.game.sides) == 2 or not others:
            return self.with_company(resigned=side)
        seats = {**match.seats, side: strongest(match.game.scenario.game)}
        return self.with_match(match.reseated(seats, match.dice)).with_company(players=others).said(member, "I resign.")

    def said(self, member: str, text: str) -> Self:
        if not (text := clean_line(text, "a remark", CHAT_LIMIT)):
            return self
        return self.with_company(chat=(*self.company.chat, Remark(member, text, self.match.length))[-CHAT_KEPT:])
