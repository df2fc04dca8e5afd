"""A player's files: an autosave for each game, the checkpoints that they have named, and their events."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.engine.user_text import clean_line, folded
from maproom.saves.storage import disk
from maproom.saves.storage.format import Listing
from maproom.saves.storage.save_file import SaveError, SaveFile, SharedFile
from maproom.saves.storage.settings import SettingsFile
from maproom.scenarios.textfile import reason

if TYPE_CHECKING:  # a game starts sooner without them
    from maproom.core.tournament.tournament import Tournament
    from maproom.saves.storage.tournament_file import TournamentFile

NAME_LIMIT = 40


def default_home() -> Path:
    if home := os.environ.get("MAPROOM_HOME"):
        return Path(os.path.expanduser(home))  # noqa: PTH111 (Path's raises)
    from platformdirs import user_data_path

    return user_data_path("maproom", appauthor=False)


@dataclass(frozen=True)
class LibraryEntry:
    """A file in the library: its listing, or why it can't be read."""

    path: Path
    modified: datetime
    listing: Listing | None
    fault: str = ""


class Library:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.settings = SettingsFile(home / "settings.toml")
        self._autosaves = home / "games"
        self._named = home / "named"
        self._events = home / "events"

    @property
    def is_new(self) -> bool:
        """Whether no game or event has been started here."""
        return not any(next(folder.glob("*.json"), None) for folder in (self._autosaves, self._named, self._events))

    def start(self, match: Match) -> SaveFile:
        """Gives a match an autosave of its own."""
        file = SaveFile(self._fresh(self._autosaves, match.game.scenario.id))
        file.write(match)
        return file

    def open(self, path: Path) -> tuple[Match, SaveFile]:
        """A game is played on in its own file. A checkpoint or a backup is kept, and played in a copy."""
        file = SaveFile(path)
        match = file.read()
        if path.parent.resolve() == self._named.resolve() or _read_only(path):
            return match, self.start(match)
        self._shelve(path, self._autosaves)
        return match, file

    def start_tournament(self, tournament: "Tournament", path: Path | None = None) -> "TournamentFile":
        from maproom.saves.storage.tournament_file import TournamentFile, stamped

        file = TournamentFile(path or self._fresh(self._events, _slug(tournament.book.settings.name)))
        file.write(stamped(tournament))
        self._shelve(file.path, self._events)
        return file

    def open_tournament(self, path: Path) -> "TournamentFile":
        from maproom.saves.storage.tournament_file import TournamentFile

        file = TournamentFile(path)
        tournament = file.read()
        if _read_only(path):
            return self.start_tournament(tournament)
        self._shelve(path, self._events)
        return file

    def events(self) -> Iterator[LibraryEntry]:
        from maproom.saves.storage.tournament_file import TournamentFile

        return _with_backups(TournamentFile, self._events)

    def named(self, name: str) -> Path:
        """Where the checkpoint of this name is, or would be."""
        name = clean_name(name)
        return self._named / _file_name(name, name.casefold())

    def save_as(self, match: Match, name: str) -> None:
        path = self.named(name)
        self._made(path.parent)
        SaveFile(path).write(match, name=clean_name(name), overwrite=True)

    def games(self) -> Iterator[LibraryEntry]:
        return _with_backups(SaveFile, self._autosaves, self._named)

    def to_continue(self) -> LibraryEntry | None:
        """The latest unfinished game. If the very latest is damaged, it is not passed over in silence."""
        for index, game in enumerate(_newest_first(SaveFile, self._autosaves)):
            if not game.listing.finished if game.listing else index == 0:
                return game
        return None

    def unfinished(self, scenario: str) -> LibraryEntry | None:
        """The latest game of the scenario of that name."""
        games = _newest_first(SaveFile, self._autosaves)
        return next(
            (g for g in games if g.listing and not g.listing.finished and g.listing.scenario.name == scenario), None
        )

    def delete(self, game: LibraryEntry) -> None:
        """Of a game kept elsewhere, only the link goes. A damaged file's backup takes its place."""
        backup = disk.backup_of(game.path)
        try:
            if game.listing is None and backup.exists():
                backup.replace(game.path)
            else:
                disk.remove(game.path)
        except OSError as error:
            raise SaveError("delete", game.path, reason(error)) from None

    def _fresh(self, folder: Path, label: str) -> Path:
        return self._made(folder) / f"{datetime.now():%Y%m%d-%H%M%S}-{label}-{secrets.token_hex(2)}.json"

    def _shelve(self, path: Path, folder: Path) -> None:
        """Puts a file first in a folder's list, and so within reach of Continue. One kept elsewhere gets a link."""
        if path.parent.resolve() != folder.resolve():
            with suppress(OSError, SaveError):
                (self._made(folder) / _file_name(path.stem, str(path.resolve()))).symlink_to(path.resolve())
        with suppress(OSError):
            os.utime(path)

    def _made(self, folder: Path) -> Path:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SaveError("save in", folder, reason(error)) from None
        return folder


def clean_name(name: str) -> str:
    if not (name := clean_line(name, "a save's name", NAME_LIMIT)):
        raise MaproomError("a save needs a name")
    return name


def _file_name(label: str, identity: str) -> str:
    """Safe on every system whatever the label, and different for different identities."""
    return f"{_slug(label)}-{sha256(os.fsencode(identity)).hexdigest()[:8]}.json"


def _slug(label: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", folded(label)))[:NAME_LIMIT] or "game"


def _read_only(path: Path) -> bool:
    return path.suffix == ".bak" or not os.access(path.parent, os.W_OK)


def _with_backups(kind: type[SharedFile[Any]], *folders: Path) -> Iterator[LibraryEntry]:
    """An unreadable file is followed by its backup, if that is good."""
    for game in _newest_first(kind, *folders):
        yield game
        if game.listing is None:
            backup = disk.backup_of(game.path.resolve())
            with suppress(SaveError):
                yield LibraryEntry(backup, game.modified, kind(backup).listing())


def _newest_first(kind: type[SharedFile[Any]], *folders: Path) -> Iterator[LibraryEntry]:
    dated = []
    for folder in folders:
        for path in folder.glob("*.json"):
            with suppress(OSError):  # a link to a file that has gone
                dated.append((path.stat().st_mtime, path))
    for time, path in sorted(dated, reverse=True):
        modified = datetime.fromtimestamp(time)
        try:
            yield LibraryEntry(path, modified, kind(path).listing())
        except SaveError as error:
            yield LibraryEntry(path, modified, None, error.cause)
