"""The index of the server's games, so that a lobby reads no game's file.

A game's file is the truth, and its rows follow from it. Each row has the stamp of the file that it was read from. So
whatever came between a write and its rows, such as a kill or a full disk, a `scan` finds the files to read again.
"""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from maproom.saves.club.database import Database, Row
from maproom.saves.club.game_file import GameSummary, SharedGameFile
from maproom.saves.club.progress import Progress, unreported
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError

log = logging.getLogger(__name__)

_COMPLETE_FACT = "index is complete"
_FINISHED_LISTED = 10
_OTHERS_LISTED = 20
_NO_LIMIT = -1  # to SQLite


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
        """Returns the games that a member is playing, is invited to or has lost their seat in, latest first."""
        return self._entries("id IN (SELECT game FROM listed_games WHERE member = ? AND finished = 0)", member)

    def listing_for(self, member: str) -> list[GameEntry | DamagedGame]:
        """Returns a member's unfinished games, and the latest of: their finished ones, open seats, others to watch.

        Any of them whose file has been damaged, changed or deleted by other means is listed as it now is.
        """
        listing = self._listing_for(member)
        outdated = [game.path for game in listing if _stamp_text(game.path) != self._known_stamp(game.path)]
        if not outdated:
            return listing
        with suppress(SaveError):  # a list that is out of date is better than none
            for path in outdated:
                self.enter(path)
        return self._listing_for(member)

    def listing_stamp(self, member: str) -> list[Row]:
        """Changes with any of a member's listed games, and as others begin, fill or end, but not with others' moves."""
        own = """SELECT id, stamp FROM games WHERE id IN (
            SELECT game FROM listed_games WHERE member = ? AND finished = ? ORDER BY waiting_since DESC LIMIT ?)"""
        return [
            *self._database.rows(own, member, False, _NO_LIMIT),
            *self._database.rows(own, member, True, _FINISHED_LISTED),
            *self._database.rows("SELECT has_open_seat, count(*) FROM games WHERE NOT finished GROUP BY has_open_seat"),
        ]

    def _listing_for(self, member: str) -> list[GameEntry | DamagedGame]:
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

    @property
    def is_complete(self) -> bool:
        """False from when the database is begun beside older games until a `scan` has entered them all."""
        return self._database.fact(_COMPLETE_FACT) is not None

    @contextmanager
    def writing(self, path: Path) -> Iterator[None]:
        """Surrounds any change to a game's file. No failure of the database undoes the change, or is raised."""
        yield
        try:
            if not self.is_complete and self._ids_of_files() <= {path.stem}:
                self._database.set_fact(_COMPLETE_FACT, "yes")  # it is a new club's first game
            self.enter(path)
        except SaveError as error:
            log.error("%s is saved, but is not yet in the index: %s", path.name, error.cause)

    def scan(self, progress: Progress = unreported) -> int:
        """Enters every file that the index doesn't agree with, and returns how many. Cut short, it loses nothing.

        Games are entered in the order in which they ended, which ratings depend on.
        """
        known: dict[str, str] = dict(self._database.rows("SELECT id, stamp FROM games"))
        outdated = [
            self.path_of(game_id)
            for game_id in self._ids_of_files() | known.keys()
            if _stamp_text(f"{self.folder}/{game_id}.json") != known.get(game_id)
        ]
        outdated += self._mended_in_place()
        dated_paths = [(_date_of(path), path) for path in progress("Reading games", outdated)]
        for _, path in progress("Indexing games", sorted(dated_paths)):
            self._enter(path, may_be_finished=True)
        if not self.is_complete:
            self._database.set_fact(_COMPLETE_FACT, "yes")
        return len(outdated)

    def adopt_copies(self) -> None:
        """Spares a `scan` the files that are copies, with the same time and size, of those that were entered."""
        with self._database.transaction():
            for game_id, known in self._database.rows("SELECT id, stamp FROM games"):
                stamp = _stamp_text(self.path_of(game_id))
                if stamp and _without_inode(stamp) == _without_inode(known):
                    self._database.run("UPDATE games SET stamp = ? WHERE id = ?", stamp, game_id)

    def enter(self, path: Path) -> None:
        """Makes a game's rows agree with its file, or deletes them if it has gone.

        Until the index is complete, a finished game is left for the `scan`, to be entered after the older ones.
        """
        self._enter(path, may_be_finished=self.is_complete)

    def _enter(self, path: Path, *, may_be_finished: bool) -> None:
        stamp = _stamp_text(path)
        game = _read(path) if stamp else None
        if isinstance(game, GameEntry) and game.summary.finished and not may_be_finished:
            return
        database = self._database
        with database.transaction():
            if _stamp_text(path) != stamp:
                return  # it has been written since it was read, and its writer enters it
            before = self.entry(path.stem)
            database.run("DELETE FROM games WHERE id = ?", path.stem)
            database.run("DELETE FROM listed_games WHERE game = ?", path.stem)
            if isinstance(game, DamagedGame):
                self._insert_damaged(game, stamp)
            elif game:
                self._insert(game, stamp)
                for follower in self.followers:
                    follower(game, before.summary if before else None)

    def _ids_of_files(self) -> set[str]:
        return {name.removesuffix(".json") for name in disk.json_names_in(self.folder) if name.isprintable()}

    def _known_stamp(self, path: Path) -> str | None:
        found = self._database.rows("SELECT stamp FROM games WHERE id = ?", path.stem)
        return str(found[0][0]) if found else None

    def _mended_in_place(self) -> list[Path]:
        """Returns the damaged games whose fault has changed and whose stamp hasn't, as with a change of permissions."""
        unchanged = [game for game in self.damaged() if _stamp_text(game.path) == self._known_stamp(game.path)]
        return [game.path for game in unchanged if _read(game.path) != game]

    def _insert_damaged(self, game: DamagedGame, stamp: str | None) -> None:
        backup = msgspec.json.encode(game.backup) if game.backup else None
        self._database.run(
            "INSERT INTO games (id, stamp, summary, fault, finished, has_open_seat, is_computers_move, waiting_since) "
            "VALUES (?, ?, ?, ?, TRUE, FALSE, FALSE, 0)",
            game.path.stem,
            stamp,
            backup,
            game.fault,
        )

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
        members = {*company.players.values(), *company.invited.values()}
        if not summary.finished:
            members |= {former.member for former in company.replaced if company.seat_lost_by(former.member)}
        for member in members - set(company.gone):
            row = (member, game.id, summary.finished, summary.waiting_since)
            self._database.run("INSERT INTO listed_games VALUES (?, ?, ?, ?)", *row)


def _decode(data: bytes) -> GameSummary:
    return msgspec.json.decode(data, type=GameSummary)


def _stamp_text(path: Path | str) -> str | None:
    """Returns the stamp of a game's file or, if that has gone, of its backup. None if both have.

    It takes a string too, since making a Path for each game would be most of a scan's work.
    """
    for suffix in ("", disk.BACKUP_SUFFIX):
        with suppress(OSError):
            status = os.stat(f"{path}{suffix}")  # noqa: PTH116
            return f"{status.st_mtime_ns} {status.st_size}{suffix} {status.st_ino}"
    return None


def _without_inode(stamp: str) -> str:
    return stamp.rpartition(" ")[0]


def _date_of(path: Path) -> int:
    """Returns when a game ended or last changed hands, or 0 if its file can't be read."""
    try:
        return SharedGameFile(path).summary_as(GameSummary).waiting_since
    except SaveError:
        return 0


def _read(path: Path) -> GameEntry | DamagedGame:
    file = SharedGameFile(path)
    try:
        return GameEntry(path, file.game_summary())
    except SaveError as error:
        return DamagedGame(path, error.cause, file.backup_summary())
