"""What the lobby lists for one member, and in what order."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from maproom.core.engine.game import Side
from maproom.core.engine.match import HUMAN
from maproom.core.engine.user_text import printable
from maproom.saves.club.game_file import GameSummary
from maproom.saves.club.game_index import DamagedGame, GameEntry
from maproom.saves.storage.listing import LibraryEntry

HEADINGS = ("Game", "Players", "Stands at", "")

_YOUR_MOVE = "Your move"
_INVITATIONS = "Invitations"
_YOUR_OTHER_GAMES = "Your other games"
_TOURNAMENTS = "Events"
_OPEN_SEATS = "Open seats"
_TO_WATCH = "To watch"
_FINISHED = "Finished"
_DAMAGED = "Can't be opened"
_GROUP_ORDER = (_YOUR_MOVE, _INVITATIONS, _DAMAGED, _YOUR_OTHER_GAMES, _TOURNAMENTS, _OPEN_SEATS, _TO_WATCH, _FINISHED)

OpenVerb = Literal["play", "look", "join", "watch"]
LeaveVerb = Literal["resign", "decline", "delete"]


class LobbyRow(NamedTuple):
    group: str
    cells: tuple[str, str, str, str]
    """One for each of HEADINGS."""
    target: GameEntry | DamagedGame | LibraryEntry
    """The game or the tournament that it opens."""

    @property
    def awaits_member(self) -> bool:
        return self.group in (_YOUR_MOVE, _INVITATIONS)

    @property
    def is_damaged(self) -> bool:
        return self.group == _DAMAGED

    def has_seat_of(self, member: str) -> bool:
        return isinstance(self.target, GameEntry) and bool(self.target.summary.company.side_of(member))


class _Placement(NamedTuple):
    group: str
    note: str = ""
    """For the last column."""


def rows(member: str, games: Sequence[GameEntry | DamagedGame], tournaments: Sequence[LibraryEntry]) -> list[LobbyRow]:
    """Returns the member's rows, group by group. Within a group they keep the order that they are given in."""
    found = []
    for game in games:
        row = _game_row(member, game) if isinstance(game, GameEntry) else _damaged_game_row(member, game)
        if row:
            found.append(row)
    found += [_tournament_row(entry) for entry in tournaments if not entry.is_backup]
    return sorted(found, key=lambda row: _GROUP_ORDER.index(row.group))


def _game_row(member: str, game: GameEntry) -> LobbyRow | None:
    summary = game.summary
    placement = _placement(member, summary)
    if placement is None:
        return None
    players = " v ".join(_player_name(summary, side) for side in summary.sides)
    return LobbyRow(placement.group, (summary.scenario.name, players, summary.progress, placement.note), game)


def _damaged_game_row(member: str, game: DamagedGame) -> LobbyRow | None:
    """A damaged game is listed as its backup would be. Without one its players are unknown, so everyone sees it."""
    if game.backup is None:
        return _nameless_row(game)
    backup_row = _game_row(member, GameEntry(game.path, game.backup))
    return _as_damaged(backup_row, game) if backup_row else None


def _tournament_row(entry: LibraryEntry) -> LobbyRow:
    listing = entry.summary
    if listing:
        return LobbyRow(_TOURNAMENTS, (listing.name or "", listing.scenario.name, listing.progress, ""), entry)
    backup = entry.backup()
    return _as_damaged(_tournament_row(backup), entry) if backup else _nameless_row(entry)


def _as_damaged(backup_row: LobbyRow, target: DamagedGame | LibraryEntry) -> LobbyRow:
    name, players, progress, _ = backup_row.cells
    return LobbyRow(_DAMAGED, (name, players, progress, "has a backup"), target)


def _nameless_row(target: DamagedGame | LibraryEntry) -> LobbyRow:
    return LobbyRow(_DAMAGED, (printable(target.path.stem), "", "", "no backup"), target)


def open_verb(member: str, summary: GameSummary) -> OpenVerb:
    """Returns what Enter does with a game."""
    if summary.company.side_of(member):
        return "look" if summary.finished else "play"
    return "join" if summary.company.seats_open_to(member, summary.seats) else "watch"


def leave_verb(member: str, summary: GameSummary) -> LeaveVerb | None:
    """Returns what x does with a game, if anything."""
    participants = summary.company
    if participants.side_of(member):
        return "delete" if summary.finished or len(participants.players) == 1 else "resign"
    if participants.seats_open_to(member, summary.seats) and member in participants.invited.values():
        return "decline"
    return None


def _player_name(summary: GameSummary, side: Side) -> str:
    """Returns a member or a computer level or, in brackets, whom an empty seat is for."""
    member = summary.company.players.get(side)
    if member:
        return member
    player = summary.seats.get(side, HUMAN)
    if player == HUMAN:
        return f"({summary.company.invited.get(side, 'open')})"
    return player


def _placement(member: str, summary: GameSummary) -> _Placement | None:
    """Returns where a game goes in the member's lobby, or None if it isn't listed there."""
    participants = summary.company
    side = participants.side_of(member)
    if summary.finished:
        if side is None or member in participants.gone:
            return None
        if participants.resigned:
            return _Placement(_FINISHED, f"{participants.players.get(participants.resigned)} resigned")
        return _Placement(_FINISHED)
    if side:
        mover = summary.to_move or ""
        # The computer moves only while a player has the game open.
        if mover == side or summary.seats.get(mover) != HUMAN:
            return _Placement(_YOUR_MOVE)
        awaited = participants.players.get(mover) or participants.invited.get(mover) or "a player"
        return _Placement(_YOUR_OTHER_GAMES, f"for {awaited}")
    if not participants.seats_open_to(member, summary.seats):
        return _Placement(_TO_WATCH)
    if member in participants.invited.values():
        return _Placement(_INVITATIONS, f"from {participants.host}")
    return _Placement(_OPEN_SEATS)
