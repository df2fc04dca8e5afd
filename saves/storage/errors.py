"""The errors of reading and writing Maproom's files."""

from pathlib import Path
from typing import ClassVar

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable

_CAUSE_LENGTH_LIMIT = 200


class SaveError(MaproomError):
    """Something couldn't be done to a file. The message reads "can't ACTION PATH: CAUSE", and then any advice."""

    hides_paths: ClassVar[bool] = False
    """Set in a process that serves a remote user, who is to learn nothing of the server's files."""

    def __init__(self, action: str, path: Path, cause: str, advice: str = "") -> None:
        self.cause = printable(cause[:_CAUSE_LENGTH_LIMIT])
        shown_path = "it" if self.hides_paths else printable(str(path))
        self.problem = f"can't {action} {shown_path}: {self.cause}"
        ending = f". {advice}" if advice else ""
        self.cause_and_advice = self.cause + ending
        super().__init__(self.problem + ending)


class StaleSave(MaproomError):
    """Another process has saved the file since this one read it."""
