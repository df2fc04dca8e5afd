"""The index of the server's games, so that a lobby reads no game's file.

A game's file is the truth, and its rows follow from it. A writer marks the game before it writes, and clears the mark
as it enters the new rows. So after a kill at any moment, the marks say which files to read again.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from maproom.saves.club.database import Database
from maproom.saves.club.game_file import GameSummary, SharedGameFile
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError

_FINISHED_LISTED = 10
_OTHERS_LISTED = 20


class GameEntry(NamedTuple):
    """A game in the lobby: where its file is, and what the lobby shows of it."""

    path: Path
    summary: GameSummary

    @property
    def id(self) -> str:
        return self.path.stem


class DamagedGame(NamedTuple):
    """A game in the lobby whose file can't be read."""

    path: Path
    fault: str
    backup: GameSummary | None
    """None unless its backup can be read."""


Follower = Callable[[GameEntry, GameSummary | None], None]
"""Is given a game as it is entered, and its summary until then if it had one, within the same transaction."""


class GameIndex:
    def __init__(self, database: Database, folder: Path) -> None:
        self.folder = folder
        self.followers: list[Follower] = []
        """Whatever else in the database follows from the games."""
        self._database = database

    # Reading

    def path_of(self, game_id: str) -> Path:
        return self.folder / f"{game_id}.json"

    def entry(self, game_id: str) -> GameEntry | None:
        return next(iter(self._entries("id = ?", game_id)), None)

    def unfinished_of(self, member: str) -> list[GameEntry]:
        """Returns the games that a member is playing or is invited to, latest first."""
        return self._entries("id IN (SELECT game FROM listed_games WHERE member = ? AND finished = 0)", member)

    def listing_for(self, member: str) -> list[GameEntry | DamagedGame]:
        """Returns a member's unfinished games, and the latest of: their finished ones, open seats, others to watch."""
        own_finished = "SELECT game FROM listed_games WHERE member = ? AND finished = 1"
        under_way = "SELECT id FROM games WHERE NOT finished AND has_open_seat = ?"
        latest = "id IN ({} ORDER BY waiting_since DESC LIMIT ?)"
        entries = [
            *self.unfinished_of(member),
            *self._entries(latest.format(own_finished), member, _FINISHED_LISTED),
            *self._entries(latest.format(under_way), True, _OTHERS_LISTED),
            *self._entries(latest.format(under_way), False, _OTHERS_LISTED),
        ]
        each_once = {entry.id: entry for entry in entries}
        return [*each_once.values(), *self.damaged()]

    def unfinished(self) -> list[GameEntry]:
        return self._entries("NOT finished")

    def awaiting_computer(self) -> list[GameEntry]:
        return self._entries("NOT finished AND is_computers_move")

    def damaged(self) -> list[DamagedGame]:
        rows = self._database.rows("SELECT id, fault, summary FROM games WHERE fault IS NOT NULL")
        return [DamagedGame(self.path_of(id_), fault, _decode(data) if data else None) for id_, fault, data in rows]

    def unfinished_count(self, host: str | None = None) -> int:
        query = "SELECT count(*) FROM games WHERE NOT finished AND (?1 IS NULL OR host = ?1)"
        return int(self._database.rows(query, host)[0][0])

    def _entries(self, condition: str, *values: object) -> list[GameEntry]:
        query = f"SELECT id, summary FROM games WHERE fault IS NULL AND {condition} ORDER BY waiting_since DESC"
        return [GameEntry(self.path_of(id_), _decode(data)) for id_, data in self._database.rows(query, *values)]

    # Keeping up with the files

    @contextmanager
    def writing(self, path: Path) -> Iterator[None]:
        """Surrounds any change to a game's file. Raises SaveError, before the change, if the game can't be marked."""
        self._database.run("INSERT OR IGNORE INTO unindexed_games VALUES (?)", path.stem)
        yield
        with suppress(SaveError):  # the change is saved, and the mark stays for `catch_up`
            self.enter(path)

    def catch_up(self) -> None:
        """Enters the games that a killed process left marked."""
        for (game_id,) in self._database.rows("SELECT game FROM unindexed_games"):
            self._enter_between_writes(self.path_of(game_id))

    def scan(self) -> None:
        """Enters every file that has come, gone or been changed by other means. Cut short, it loses nothing."""
        known: dict[str, str] = dict(self._database.rows("SELECT id, stamp FROM games"))
        for path in disk.json_files_in(self.folder) | {self.path_of(game_id) for game_id in known}:
            if _stamp_text(path) != known.get(path.stem):
                self._enter_between_writes(path)

    def _enter_between_writes(self, path: Path) -> None:
        with suppress(TimeoutError), disk.locked(path):  # whoever holds the lock will enter it
            self.enter(path)

    def enter(self, path: Path) -> None:
        """Makes a game's rows agree with its file, or deletes them if it has gone."""
        stamp = _stamp_text(path)
        game = _read(path) if stamp else None
        database = self._database
        with database.transaction():
            before = self.entry(path.stem)
            database.run("DELETE FROM games WHERE id = ?", path.stem)
            database.run("DELETE FROM listed_games WHERE game = ?", path.stem)
            database.run("DELETE FROM unindexed_games WHERE game = ?", path.stem)
            if isinstance(game, DamagedGame):
                backup = msgspec.json.encode(game.backup) if game.backup else None
                database.run(
                    "INSERT INTO games VALUES (?, ?, ?, ?, NULL, 1, 0, 0, 0)", path.stem, stamp, backup, game.fault
                )
            elif game:
                self._insert(game, stamp)
                for follower in self.followers:
                    follower(game, before.summary if before else None)

    def _insert(self, game: GameEntry, stamp: str | None) -> None:
        summary = game.summary
        company = summary.company
        has_open_seat = any(side not in company.invited for side in company.vacant_sides(summary.seats))
        self._database.run(
            "INSERT INTO games VALUES (?, ?, ?, NULL, ?, ?, ?, ?, ?)",
            game.id,
            stamp,
            msgspec.json.encode(summary),
            company.host,
            summary.finished,
            has_open_seat,
            summary.is_computers_move,
            summary.waiting_since,
        )
        for member in {*company.players.values(), *company.invited.values()} - set(company.gone):
            row = (member, game.id, summary.finished, summary.waiting_since)
            self._database.run("INSERT INTO listed_games VALUES (?, ?, ?, ?)", *row)


def _decode(data: bytes) -> GameSummary:
    return msgspec.json.decode(data, type=GameSummary)


def _stamp_text(path: Path) -> str | None:
    """Returns None if the game and its backup have both gone."""
    try:
        return " ".join(str(part) for part in disk.stamp_of_any_copy(path))
    except OSError:
        return None


def _read(path: Path) -> GameEntry | DamagedGame:
    file = SharedGameFile(path)
    try:
        return GameEntry(path, file.summary_as(GameSummary))
    except SaveError as error:
        return DamagedGame(path, error.cause, file.backup_summary())
