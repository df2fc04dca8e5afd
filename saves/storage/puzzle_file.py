"""A player's progress with the puzzles, on disk. docs/formats.md describes the format."""

import msgspec

from maproom.core.puzzles.progress import PuzzleProgress
from maproom.saves.storage.format import PUZZLES_FORMAT, VERSION, Count, Header, parse
from maproom.saves.storage.growing_file import GrowingFile
from maproom.saves.storage.shared_file import Revision


class StoredProgress(Header):
    """The fields of the puzzles' file."""

    revision: Count
    progress: PuzzleProgress


class PuzzleFile(GrowingFile[PuzzleProgress]):
    """The file of a player's results with the puzzles, and of their own puzzles."""

    format = PUZZLES_FORMAT
    empty = PuzzleProgress()

    def _decode(self, text: str) -> Revision[PuzzleProgress]:
        stored = parse(text, StoredProgress, PUZZLES_FORMAT)
        return Revision(stored.progress, stored.revision)

    def _encode(self, content: PuzzleProgress, revision: int, name: str | None) -> bytes:
        stored = StoredProgress(format=PUZZLES_FORMAT, version=VERSION, revision=revision, progress=content)
        return msgspec.json.encode(stored) + b"\n"
