"""One saved game on disk, which several processes may share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from maproom.core.errors import MaproomError
from maproom.core.match import Match
from maproom.core.words import printable
from maproom.saves import disk
from maproom.saves.format import SIZE_LIMIT, Listing, Save, Summary, encode, parse, restore
from maproom.scenarios.textfile import UnreadableFile, read_text, reason

_CAUSE_LIMIT = 200


class SaveError(MaproomError):
    def __init__(self, doing: str, path: Path, cause: str) -> None:
        self.cause = printable(cause[:_CAUSE_LIMIT])
        super().__init__(f"can't {doing} {printable(str(path))}: {self.cause}")


class StaleSave(MaproomError):
    """Another process has saved the game since this one read it."""


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._revision = 0

    def read(self) -> Match:
        with self._explained("open"):
            save = parse(read_text(self.path, SIZE_LIMIT), Save)
            match = restore(save)
        self._revision = save.revision
        return match

    def listing(self) -> Listing:
        with self._explained("open"):
            return parse(read_text(self.path, SIZE_LIMIT), Listing)

    def write(self, match: Match, *, name: str | None = None, overwrite: bool = False) -> None:
        """Saves the next revision; with `overwrite`, over any readable save. Nothing else is replaced."""
        with self._explained("save"):
            path = self.path.resolve()
            if path.exists() and not path.is_file():
                raise UnreadableFile("it is not an ordinary file")
            if not path.parent.is_dir():
                raise UnreadableFile("there is no such folder")
            with disk.locked(path):
                revision = self._revision
                if path.exists() and path.stat().st_size:
                    revision = parse(read_text(path, SIZE_LIMIT), Summary).revision
                if revision != self._revision and not overwrite:
                    raise StaleSave("this game has moved on in another window")
                data = encode(match, revision + 1, name)
                if len(data) > SIZE_LIMIT:
                    raise UnreadableFile(f"it would pass the limit of {SIZE_LIMIT // 2**20} MiB")
                disk.write(path, data)
        self._revision = revision + 1

    @contextmanager
    def _explained(self, doing: str) -> Iterator[None]:
        try:
            yield
        except UnreadableFile as error:
            raise SaveError(doing, self.path, str(error)) from None
        except (OSError, ValueError, RuntimeError) as error:  # a bad name, or a loop of links
            raise SaveError(doing, self.path, reason(error)) from None
