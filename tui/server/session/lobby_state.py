"""A member's lobby, kept up with the club. Every open lobby polls it, so a move in another's game must cost little."""

from contextlib import suppress
from pathlib import Path

from maproom.core.club.clock import MINUTE
from maproom.core.engine.errors import MaproomError
from maproom.saves.club.game_index import GameEntry
from maproom.saves.club.presence import who_is_on
from maproom.saves.storage.listing import KeptListing, LibraryEntry
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.server.session import damaged_files, lobby_rows
from maproom.tui.server.session.lobby_rows import LobbyRow
from maproom.tui.server.session.member import ClubUser

_LONGEST_UNREAD_SECONDS = 20
"""This keeps up with what changes no stamp: waiting times, dropped connections, and the score in others' games."""


class LobbyState:
    def __init__(self, user: ClubUser) -> None:
        self.rows: list[LobbyRow] = []
        self.online: list[str] = []
        self.fault: MaproomError | None = None
        """Why the rows may be out of date."""
        self.is_complete = True
        """False while an upgrade has yet to list all of the club's older games."""
        self._user = user
        self._club_folder = user.club_folder
        self._events_folder = user.club_folder.folder / "events"
        self._tournament_listing = KeptListing(TournamentFile, self._events_folder)
        self._tournaments: list[LibraryEntry] = []
        self._stamps: dict[str, object] = {}
        self._database_stamp: object = None
        self._listing_stamp: object = None
        self._due_at = 0
        """When to read everything again, though no stamp has changed."""

    def catch_up(self, now: int) -> bool:
        """Reads what may have changed, and returns whether any of it looks different."""
        is_due = now >= self._due_at
        changed = self._changed_parts()
        if not (changed or is_due):
            return False
        old_look = self._look()
        if is_due or "online" in changed:
            self.online = sorted(set(who_is_on(self._club_folder.online)))
        if is_due or "events" in changed:
            self._tournaments = self._tournament_listing.entries()
        if is_due or changed != {"online"}:
            self._read_rows(now)
        if is_due:
            self._due_at = now + _LONGEST_UNREAD_SECONDS
        self._due_at = self._sooner_if_a_clock_is_low(now)
        return self._look() != old_look

    def _changed_parts(self) -> set[str]:
        stamps: dict[str, object] = {"online": _stamp(self._club_folder.online), "events": _stamp(self._events_folder)}
        with suppress(MaproomError):  # reading the rows says what is wrong
            stamps["games"] = self._games_stamp()
        changed = {part for part, stamp in stamps.items() if stamp != self._stamps.get(part)}
        self._stamps = stamps
        return changed

    def _games_stamp(self) -> object:
        database_stamp = self._club_folder.database.stamp()
        if database_stamp != self._database_stamp:
            self._listing_stamp = self._club_folder.games.index.listing_stamp(self._user.login)
            self._database_stamp = database_stamp
        return self._listing_stamp

    def _read_rows(self, now: int) -> None:
        try:
            self.rows = lobby_rows.rows_for(self._user, now, self._tournaments)
            self.is_complete = self._club_folder.games.index.is_complete
            if any(row.is_damaged for row in self.rows):
                damaged_files.log_listed_faults(self._club_folder)
        except MaproomError as error:
            self.fault = error
        else:
            self.fault = None

    def _sooner_if_a_clock_is_low(self, now: int) -> int:
        """The last minute of a clock in one of the member's games is counted down."""
        moments = [self._due_at]
        for row in self.rows:
            if isinstance(row.target, GameEntry) and row.has_seat_of(self._user.login):
                deadline = row.target.summary.deadline
                if deadline and deadline > now:
                    moments.append(max(deadline - MINUTE, now + 1))
        return min(moments)

    def _look(self) -> object:
        rows = [(row.target.path, row.group, row.cells, row.notes, row.unread) for row in self.rows]
        return (rows, self.online, self.is_complete, str(self.fault))


def _stamp(folder: Path) -> int | None:
    """A file that is written is put in place by a rename, which changes its folder's time."""
    with suppress(OSError):  # a folder that has gone is soon made again
        return folder.stat().st_mtime_ns
    return None
