"""A player's files: an autosave for each game, the checkpoints that they have named, and their tournaments."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.engine.user_text import clean_line, folded
from maproom.saves.storage import disk, links
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.listing import LibraryEntry, entries, entries_with_backups
from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.settings import SettingsFile
from maproom.scenarios.textfile import error_clause

if TYPE_CHECKING:
    from maproom.core.tournament.tournament import Tournament
    from maproom.saves.storage.puzzle_file import PuzzleFile
    from maproom.saves.storage.record_keeper import RecordKeeper
    from maproom.saves.storage.tournament_file import TournamentFile

NAME_LIMIT = 40
"""The most characters in a checkpoint's name."""

_RANDOM_SUFFIX_BYTES = 4  # to tell apart files that are begun in the same second
_HASH_SUFFIX_LENGTH = 8


def default_home() -> Path:
    """Returns the library's folder: $MAPROOM_HOME, or else the system's usual place for a user's data."""
    home = os.environ.get("MAPROOM_HOME")
    if home:
        return Path(os.path.expanduser(home))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    from platformdirs import user_data_path  # imported here to keep start-up quick

    return user_data_path("maproom", appauthor=False)


class Library:
    """The files under one home folder. A method that can't read or write a file raises SaveError."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.settings = SettingsFile(home / "settings.toml")
        self._autosaves = home / "games"
        self._checkpoints = home / "named"
        self._tournaments = home / "events"

    @property
    def is_new(self) -> bool:
        """Whether no game or tournament has been started here."""
        folders = (self._autosaves, self._checkpoints, self._tournaments)
        return not any(_has_saves(folder) for folder in folders)

    def start(self, match: Match) -> SaveFile:
        """Gives a match an autosave of its own, and returns that file."""
        file = SaveFile(_new_path(self._autosaves, match.game.scenario.id))
        file.create(match)
        return file

    def open(self, path: Path) -> tuple[Match, SaveFile]:
        """Returns the match in a file, and the file in which to go on saving it.

        That is the same file, except that a checkpoint, a backup or a file in a read-only folder is played in a copy.
        """
        file = SaveFile(path)
        match = file.read()
        if _is_in(path, self._checkpoints) or _must_play_in_copy(path):
            return match, self.start(match)
        _list_first(path, self._autosaves)
        return match, file

    def checkpoint_path(self, name: str) -> Path:
        """Returns where the checkpoint of this name is, or would be. Case doesn't matter."""
        name = clean_name(name)
        return self._checkpoints / _safe_file_name(name, identity=name.casefold())

    def save_as(self, match: Match, name: str) -> None:
        """Saves a checkpoint, over any other of that name."""
        path = self.checkpoint_path(name)
        _make_folder(path.parent)
        SaveFile(path).write(match, name=clean_name(name), overwrite=True)

    def games(self) -> Iterator[LibraryEntry]:
        """Yields the autosaves and checkpoints, newest first. A damaged one is followed by its backup."""
        return entries_with_backups(SaveFile, self._autosaves, self._checkpoints)

    def to_continue(self) -> LibraryEntry | None:
        """Returns the latest unfinished game that is no what-if.

        If the very latest file is damaged, returns that, so that it is seen.
        """
        for index, entry in enumerate(entries(SaveFile, self._autosaves)):
            if entry.summary is None:
                if index == 0:
                    return entry
            elif not entry.summary.finished and "what-if" not in entry.summary.marks:
                return entry
        return None

    def unfinished(self, scenario: str) -> LibraryEntry | None:
        """Returns the latest unfinished game of the scenario with that name (not id).

        A damaged one is known by its backup, and is returned too, so that it is seen.
        """
        for entry in entries(SaveFile, self._autosaves):
            readable = entry if entry.summary else entry.backup()
            listing = readable.summary if readable else None
            if listing and not listing.finished and listing.scenario.name == scenario:
                return entry
        return None

    def record_keeper(self) -> "RecordKeeper":
        """Returns a new keeper of the record of finished games."""
        from maproom.saves.storage.record_keeper import RecordKeeper  # imported here to keep start-up quick

        return RecordKeeper(self.home / "record.json", self._autosaves, self._checkpoints)

    def puzzle_file(self) -> "PuzzleFile":
        """Returns a new object for the file of progress with the puzzles."""
        from maproom.saves.storage.puzzle_file import PuzzleFile  # imported here to keep start-up quick

        return PuzzleFile(self.home / "puzzles.json")

    def daily_solvers(self, day: int) -> list[str]:
        """Returns the members of the player's club who have solved a day's puzzle. At home there are none."""
        return []

    def start_tournament(self, tournament: "Tournament", path: Path | None = None) -> "TournamentFile":
        """Saves a new tournament at `path`, or else in the library, and returns its file."""
        # Imported here, and in the next two methods, to keep start-up quick.
        from maproom.saves.storage.tournament_file import TournamentFile, sign_audit_log

        file = TournamentFile(path or _new_path(self._tournaments, _slug(tournament.book.settings.name)))
        file.write(sign_audit_log(tournament))
        _list_first(file.path, self._tournaments)
        return file

    def open_tournament(self, path: Path) -> "TournamentFile":
        """Returns the file in which to go on with a tournament: a copy, for a backup or one in a read-only folder."""
        from maproom.saves.storage.tournament_file import TournamentFile

        file = TournamentFile(path)
        tournament = file.read()
        if _must_play_in_copy(path):
            return self.start_tournament(tournament)
        _list_first(path, self._tournaments)
        return file

    def tournaments(self) -> Iterator[LibraryEntry]:
        """Yields the tournaments, newest first. A damaged one is followed by its backup."""
        from maproom.saves.storage.tournament_file import TournamentFile

        return entries_with_backups(TournamentFile, self._tournaments)

    def delete(self, entry: LibraryEntry) -> None:
        """Deletes a file and its backup. Of one kept elsewhere, only the link goes.

        A file that won't open is set aside instead, and its backup takes its place if that is good. A finished
        game goes only once it is in the record.
        """
        file = entry.file
        if isinstance(file, SaveFile) and entry.summary and entry.summary.finished:
            self.record_keeper().enter_saves()
        try:
            if entry.is_kept_elsewhere:
                disk.remove(entry.link or entry.path)
            elif file.fault() is None:
                disk.remove(entry.path)
            elif file.has_good_backup():
                file.restore_backup()
            else:
                file.set_aside()
        except OSError as error:
            raise SaveError("delete", entry.path, error_clause(error)) from None


def clean_name(name: str) -> str:
    """Returns a checkpoint's name with its spaces tidied. Raises MaproomError if it is blank, long or unprintable."""
    cleaned = clean_line(name, "a save's name", NAME_LIMIT)
    if not cleaned:
        raise MaproomError("a save needs a name")
    return cleaned


def _new_path(folder: Path, label: str) -> Path:
    """Returns a path for a new file in the folder, which is made if need be."""
    _make_folder(folder)
    return folder / f"{datetime.now():%Y%m%d-%H%M%S}-{label}-{secrets.token_hex(_RANDOM_SUFFIX_BYTES)}.json"


def _safe_file_name(label: str, identity: str) -> str:
    """Returns a file name that is safe on every system whatever the label, and different for different identities."""
    digest = sha256(os.fsencode(identity)).hexdigest()
    return f"{_slug(label)}-{digest[:_HASH_SUFFIX_LENGTH]}.json"


def _slug(label: str) -> str:
    words = re.findall(r"[a-z0-9]+", folded(label))
    return "-".join(words)[:NAME_LIMIT] or "game"


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError("save in", folder, error_clause(error)) from None


def _list_first(path: Path, folder: Path) -> None:
    """Puts a file first in a folder's list, and so within reach of Continue. One kept elsewhere gets a link."""
    if not _is_in(path, folder):
        with suppress(OSError, SaveError):
            _make_folder(folder)
            links.add(folder / _safe_file_name(path.stem, identity=str(path.resolve())), path)
    with suppress(OSError):
        os.utime(path)


def _has_saves(folder: Path) -> bool:
    return any(links.files_in(folder))


def _is_in(path: Path, folder: Path) -> bool:
    return links.is_same_file(path.parent, folder)


def _must_play_in_copy(path: Path) -> bool:
    return path.suffix == disk.BACKUP_SUFFIX or not os.access(path.parent, os.W_OK) or disk.is_read_only(path)
