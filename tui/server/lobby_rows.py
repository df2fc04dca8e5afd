"""What the lobby lists for one member, and in what order."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from maproom.core.engine.game import Side
from maproom.core.engine.match import HUMAN
from maproom.saves.club.games import Posted, Posting
from maproom.saves.storage.library import LibraryEntry

HEADINGS = ("Game", "Players", "Stands at", "")

_YOUR_MOVE = "Your move"
_INVITATIONS = "Invitations"
_YOUR_OTHER_GAMES = "Your other games"
_TOURNAMENTS = "Events"
_OPEN_SEATS = "Open seats"
_TO_WATCH = "To watch"
_FINISHED = "Finished"
_GROUP_ORDER = (_YOUR_MOVE, _INVITATIONS, _YOUR_OTHER_GAMES, _TOURNAMENTS, _OPEN_SEATS, _TO_WATCH, _FINISHED)

OpenVerb = Literal["play", "look", "join", "watch"]
LeaveVerb = Literal["resign", "decline", "delete"]


class LobbyRow(NamedTuple):
    group: str
    cells: tuple[str, str, str, str]
    """One for each of HEADINGS."""
    target: Posted | LibraryEntry
    """The game or the tournament that it opens."""

    @property
    def awaits_member(self) -> bool:
        return self.group in (_YOUR_MOVE, _INVITATIONS)


class _Placement(NamedTuple):
    group: str
    note: str = ""
    """For the last column."""


def rows(member: str, games: Sequence[Posted], tournaments: Sequence[LibraryEntry]) -> list[LobbyRow]:
    """Returns the member's rows, group by group. Within a group they keep the order that they are given in."""
    found = []
    for game in games:
        posting = game.posting
        placement = _placement(member, posting)
        if placement:
            players = " v ".join(_player_name(posting, side) for side in posting.sides)
            cells = (posting.scenario.name, players, posting.progress, placement.note)
            found.append(LobbyRow(placement.group, cells, game))
    for entry in tournaments:
        listing = entry.listing
        if listing and entry.path.suffix != ".bak":
            cells = (listing.name or "", listing.scenario.name, listing.progress, "")
            found.append(LobbyRow(_TOURNAMENTS, cells, entry))
    return sorted(found, key=lambda row: _GROUP_ORDER.index(row.group))


def open_verb(member: str, posting: Posting) -> OpenVerb:
    """Returns what Enter does with a game."""
    if posting.company.side_of(member):
        return "look" if posting.finished else "play"
    return "join" if posting.company.seats_for(member, posting.seats) else "watch"


def leave_verb(member: str, posting: Posting) -> LeaveVerb | None:
    """Returns what x does with a game, if anything."""
    participants = posting.company
    if participants.side_of(member):
        return "delete" if posting.finished or len(participants.players) == 1 else "resign"
    if participants.seats_for(member, posting.seats) and member in participants.invited.values():
        return "decline"
    return None


def _player_name(posting: Posting, side: Side) -> str:
    """Returns a member or a computer level or, in brackets, whom an empty seat is for."""
    member = posting.company.players.get(side)
    if member:
        return member
    player = posting.seats.get(side, HUMAN)
    if player == HUMAN:
        return f"({posting.company.invited.get(side, 'open')})"
    return player


def _placement(member: str, posting: Posting) -> _Placement | None:
    """Returns where a game goes in the member's lobby, or None if it isn't listed there."""
    participants = posting.company
    side = participants.side_of(member)
    if posting.finished:
        if side is None or member in participants.gone:
            return None
        if participants.resigned:
            return _Placement(_FINISHED, f"{participants.players.get(participants.resigned)} resigned")
        return _Placement(_FINISHED)
    if side:
        mover = posting.to_move or ""
        # The computer moves only while a player has the game open.
        if mover == side or posting.seats.get(mover) != HUMAN:
            return _Placement(_YOUR_MOVE)
        awaited = participants.players.get(mover) or participants.invited.get(mover) or "a player"
        return _Placement(_YOUR_OTHER_GAMES, f"for {awaited}")
    if not participants.seats_for(member, posting.seats):
        return _Placement(_TO_WATCH)
    if member in participants.invited.values():
        return _Placement(_INVITATIONS, f"from {participants.host}")
    return _Placement(_OPEN_SEATS)
