"""What the lobby lists for one member, and in what order."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from maproom.core.club.shared_game import ChatMessage
from maproom.core.display.scene import Note
from maproom.core.engine.user_text import printable
from maproom.saves.club.game_file import GameSummary
from maproom.saves.club.game_index import DamagedGame, GameEntry
from maproom.saves.storage.listing import LibraryEntry
from maproom.tui.server.session import game_actions, lobby_text
from maproom.tui.server.session.member import ClubUser

_YOUR_MOVE = "Your move"
_INVITATIONS = "Invitations"
_YOUR_OTHER_GAMES = "Your other games"
_TOURNAMENTS = "Events"
_OPEN_SEATS = "Open seats"
_TO_WATCH = "To watch"
_FINISHED = "Finished"
_DAMAGED = "Can't be opened"
_GROUP_ORDER = (_YOUR_MOVE, _INVITATIONS, _DAMAGED, _YOUR_OTHER_GAMES, _TOURNAMENTS, _OPEN_SEATS, _FINISHED, _TO_WATCH)

_NEVER = float("inf")

OpenVerb = Literal["play", "look", "join", "watch"]


class LobbyRow(NamedTuple):
    group: str
    name: str
    players: str
    progress: str
    notes: tuple[Note, ...]
    """How it stands for the member, with the most pressing first."""
    target: GameEntry | DamagedGame | LibraryEntry
    """The game or the tournament that it opens."""
    unread: tuple[ChatMessage, ...] = ()

    @property
    def cells(self) -> tuple[str, str, str, str]:
        """All of its text."""
        return (self.name, self.players, self.progress, ", ".join(note.text for note in self.notes))

    @property
    def awaits_member(self) -> bool:
        return self.group in (_YOUR_MOVE, _INVITATIONS)

    @property
    def is_damaged(self) -> bool:
        return self.group == _DAMAGED

    def has_seat_of(self, member: str) -> bool:
        return isinstance(self.target, GameEntry) and bool(self.target.summary.company.side_of(member))


def rows_for(user: ClubUser, now: int, tournaments: Sequence[LibraryEntry] | None = None) -> list[LobbyRow]:
    """Returns the member's rows, group by group. The tournaments are read from their files unless they are given."""
    found = []
    for game in user.club_folder.games.index.listing_for(user.login):
        row = _game_row(user, game, now) if isinstance(game, GameEntry) else _damaged_game_row(user, game, now)
        if row:
            found.append(row)
    if tournaments is None:
        tournaments = list(user.library.tournaments())
    found += [_tournament_row(entry, user.login) for entry in tournaments if not entry.is_backup]
    return sorted(found, key=_place)


def open_verb(member: str, summary: GameSummary) -> OpenVerb:
    """Returns what Enter does with a game."""
    if summary.company.side_of(member):
        return "look" if summary.finished else "play"
    return "join" if summary.company.seats_open_to(member, summary.seats) else "watch"


def _place(row: LobbyRow) -> tuple[int, float, int]:
    """The member's moves go by their deadlines, and then by who has waited longest. Other rows keep their order."""
    group = _GROUP_ORDER.index(row.group)
    if row.group != _YOUR_MOVE or not isinstance(row.target, GameEntry):
        return (group, 0, 0)
    summary = row.target.summary
    return (group, summary.deadline or _NEVER, summary.waiting_since)


def _game_row(user: ClubUser, game: GameEntry, now: int) -> LobbyRow | None:
    """Returns None if the game isn't listed for this member."""
    summary = game.summary
    has_seat = summary.company.side_of(user.login) is not None
    if summary.finished and (not has_seat or user.login in summary.company.gone):
        return None
    unread = []
    if has_seat or user.login in summary.company.invited.values():
        unread = user.club_folder.read_marks.unread(user.login, game.id, summary.company.chat)
    group, notes = _group_and_notes(user, game, now)
    if unread:
        notes.insert(1, Note(f"{len(unread)} unread", "strong"))
    players = lobby_text.players(summary)
    return LobbyRow(group, summary.scenario.name, players, summary.progress, tuple(notes), game, tuple(unread))


def _group_and_notes(user: ClubUser, game: GameEntry, now: int) -> tuple[str, list[Note]]:
    member = user.login
    summary = game.summary
    company = summary.company
    if summary.finished:
        return _FINISHED, lobby_text.ending(member, summary)
    if company.side_of(member):
        decision = game_actions.call_to_act(user, game, now)
        if decision:
            return _YOUR_MOVE, [Note(decision, "warning")]
        if summary.awaited == member:
            return _YOUR_MOVE, lobby_text.own_move(member, summary, now)
        return _YOUR_OTHER_GAMES, lobby_text.others_move(member, summary, now)
    lost_seat = company.seat_lost_by(member)
    if lost_seat:
        return _YOUR_OTHER_GAMES, [Note(f"{lost_seat.successor or 'the computer'} has your seat", "warning")]
    if not company.seats_open_to(member, summary.seats):
        return _TO_WATCH, []
    terms = [Note(term) for term in lobby_text.terms(summary)]
    if member in company.invited.values():
        rematch = [Note("rematch", "strong")] if company.rematch_of else []
        return _INVITATIONS, [*rematch, *terms, Note(f"from {company.host}")]
    return _OPEN_SEATS, terms


def _damaged_game_row(user: ClubUser, game: DamagedGame, now: int) -> LobbyRow | None:
    """A damaged game is listed as its backup would be. Without one its players are unknown, so everyone sees it."""
    if game.backup is None:
        return _nameless_row(game)
    backup_row = _game_row(user, GameEntry(game.path, game.backup), now)
    return _as_damaged(backup_row, game) if backup_row else None


def _tournament_row(entry: LibraryEntry, member: str) -> LobbyRow:
    listing = entry.summary
    if listing:
        waits = [wait for wait in listing.awaited_members if wait.login == member]
        calls = tuple(Note(printable(wait.call), "warning") for wait in waits)
        group = _YOUR_MOVE if calls else _TOURNAMENTS
        return LobbyRow(group, listing.name or "", listing.scenario.name, listing.progress, calls, entry)
    backup = entry.backup()
    return _as_damaged(_tournament_row(backup, member), entry) if backup else _nameless_row(entry)


def _as_damaged(backup_row: LobbyRow, target: DamagedGame | LibraryEntry) -> LobbyRow:
    return backup_row._replace(group=_DAMAGED, notes=(Note("has a backup", "warning"),), target=target, unread=())


def _nameless_row(target: DamagedGame | LibraryEntry) -> LobbyRow:
    return LobbyRow(_DAMAGED, printable(target.path.stem), "", "", (Note("no backup", "warning"),), target)
