"""A player's games: an autosave for each, and the checkpoints that they have named."""

import os
import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from maproom.core.errors import MaproomError
from maproom.core.match import Match
from maproom.core.words import folded, printable
from maproom.saves import disk
from maproom.saves.format import Listing
from maproom.saves.savefile import SaveError, SaveFile
from maproom.scenarios.textfile import reason

NAME_LIMIT = 40


def default_home() -> Path:
    if home := os.environ.get("MAPROOM_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("maproom", appauthor=False)


@dataclass(frozen=True)
class Shelved:
    """A file in the library: its listing, or why it can't be read."""

    path: Path
    modified: datetime
    listing: Listing | None
    fault: str = ""


class Library:
    def __init__(self, home: Path) -> None:
        self.home = home
        self._autosaves = home / "games"
        self._named = home / "named"

    def start(self, match: Match) -> SaveFile:
        """Gives a match an autosave of its own."""
        name = f"{datetime.now():%Y%m%d-%H%M%S}-{match.game.scenario.id}-{secrets.token_hex(2)}.json"
        file = SaveFile(self._made(self._autosaves) / name)
        file.write(match)
        return file

    def open(self, path: Path) -> tuple[Match, SaveFile]:
        """A game is played on in its own file. A checkpoint or a backup is kept, and played in a copy."""
        file = SaveFile(path)
        match = file.read()
        folder = path.parent.resolve()
        if folder == self._named.resolve() or path.suffix == ".bak" or not os.access(folder, os.W_OK):
            return match, self.start(match)
        if folder != self._autosaves.resolve():
            # A link puts a game kept elsewhere in the list, and within reach of Continue.
            with suppress(OSError, SaveError):
                link = self._made(self._autosaves) / _file_name(path.stem, str(path.resolve()))
                link.symlink_to(path.resolve())
        with suppress(OSError):
            os.utime(path)  # so that Continue comes back to it, even if no move is made
        return match, file

    def named(self, name: str) -> Path:
        """Where the checkpoint of this name is, or would be."""
        name = clean_name(name)
        return self._named / _file_name(name, name.casefold())

    def save_as(self, match: Match, name: str) -> None:
        path = self.named(name)
        self._made(path.parent)
        SaveFile(path).write(match, name=clean_name(name), overwrite=True)

    def games(self) -> Iterator[Shelved]:
        """The newest first. An unreadable file is followed by its backup, if that is good."""
        for game in _shelve(self._autosaves, self._named):
            yield game
            if game.listing is None:
                backup = disk.backup_of(game.path.resolve())
                with suppress(SaveError):
                    yield Shelved(backup, game.modified, SaveFile(backup).listing())

    def to_continue(self) -> Shelved | None:
        """The latest unfinished game. If the very latest is damaged, it is not passed over in silence."""
        for index, game in enumerate(_shelve(self._autosaves)):
            if not game.listing.finished if game.listing else index == 0:
                return game
        return None

    def delete(self, game: Shelved) -> None:
        """Of a game kept elsewhere, only the link goes. A damaged file's backup takes its place."""
        backup = disk.backup_of(game.path)
        try:
            if game.listing is None and backup.exists():
                backup.replace(game.path)
            else:
                disk.remove(game.path)
        except OSError as error:
            raise SaveError("delete", game.path, reason(error)) from None

    def _made(self, folder: Path) -> Path:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SaveError("save in", folder, reason(error)) from None
        return folder


def clean_name(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name:
        raise MaproomError("a save needs a name")
    if len(name) > NAME_LIMIT:
        raise MaproomError(f"a save's name is at most {NAME_LIMIT} characters long")
    if printable(name) != name:
        raise MaproomError("a save's name can't hold control characters")
    return name


def _file_name(label: str, identity: str) -> str:
    """Safe on every system whatever the label, and different for different identities."""
    slug = "-".join(re.findall(r"[a-z0-9]+", folded(label)))[:NAME_LIMIT] or "game"
    return f"{slug}-{sha256(os.fsencode(identity)).hexdigest()[:8]}.json"


def _shelve(*folders: Path) -> Iterator[Shelved]:
    dated = []
    for folder in folders:
        for path in folder.glob("*.json"):
            with suppress(OSError):  # a link to a file that has gone
                dated.append((path.stat().st_mtime, path))
    for time, path in sorted(dated, reverse=True):
        modified = datetime.fromtimestamp(time)
        try:
            yield Shelved(path, modified, SaveFile(path).listing())
        except SaveError as error:
            yield Shelved(path, modified, None, error.cause)
