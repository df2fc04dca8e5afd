"""A player's progress with the puzzles, on disk. docs/saves.md describes the format."""

from collections.abc import Callable

import msgspec

from maproom.core.puzzles.progress import PuzzleProgress
from maproom.saves.storage.format import PUZZLES_FORMAT, VERSION, Count, Header, parse
from maproom.saves.storage.shared_file import Revision, SharedFile


class StoredProgress(Header):
    """The fields of the puzzles' file."""

    revision: Count
    progress: PuzzleProgress


class PuzzleFile(SharedFile[PuzzleProgress]):
    """It is made by the first `update`."""

    format = PUZZLES_FORMAT

    def current(self) -> PuzzleProgress:
        """Returns the progress: none, if there has never been a file."""
        if self.path.exists() or self.has_good_backup():
            return self.read()
        return PuzzleProgress()

    def update(self, change: Callable[[PuzzleProgress], PuzzleProgress]) -> PuzzleProgress:
        with self._as_save_error("save"):
            self.path.parent.mkdir(parents=True, exist_ok=True)  # a puzzle may be the first thing that is played
        return super().update(change)

    def _text_if_missing(self) -> str:
        if self.has_good_backup():
            raise self._missing_error()
        return self._encode(PuzzleProgress(), revision=0, name=None).decode()

    def _decode(self, text: str) -> Revision[PuzzleProgress]:
        stored = parse(text, StoredProgress, PUZZLES_FORMAT)
        return Revision(stored.progress, stored.revision)

    def _encode(self, content: PuzzleProgress, revision: int, name: str | None) -> bytes:
        stored = StoredProgress(format=PUZZLES_FORMAT, version=VERSION, revision=revision, progress=content)
        return msgspec.json.encode(stored) + b"\n"
