"""A session whose match is stored in a save of its own."""

from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import Self

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.saves.storage.errors import SaveError, StaleSave
from maproom.saves.storage.library import Library
from maproom.saves.storage.save_file import SaveFile
from maproom.tui.session.session import Change, Session


class SavedSession(Session):
    may_be_tutored = True
    is_recorded = True

    def __init__(self, match: Match, file: SaveFile, library: Library | None = None) -> None:
        """The match enters the record of the `library` as it ends."""
        self.file = file
        self.library = library
        super().__init__(match)

    @classmethod
    def start(cls, library: Library, match: Match) -> Self:
        return cls(match, library.start(match), library)

    @classmethod
    def open(cls, library: Library, path: Path) -> Self:
        return cls(*library.open(path), library)

    def follow(self) -> bool:
        try:
            if not self.file.changed():
                return False
            match = self._reread()
        except MaproomError:
            return False  # the next move will say what is wrong
        if match is self.match:
            return False
        self._adopt(match)
        return True

    def note_assistance(self) -> None:
        unmarked = self.match
        super().note_assistance()
        if self.match is not unmarked:
            with suppress(MaproomError):  # the next move stores the mark, or says what is wrong
                self.file.write(self.match)

    def store(self, change: Change) -> None:
        match = change(self.match)
        try:
            self.file.write(match)
        except StaleSave as error:
            self._load(self._reread())
            raise MaproomError(f"{error}, so that move was not made. This is the position now") from None
        except SaveError as error:
            raise MaproomError(f"the move was not made, as it can't be saved: {error.cause_and_advice}") from None
        if match.result and self.library:
            with suppress(SaveError):  # it is entered from its save, once the record can be written
                self.library.record_keeper().enter(match)
        self._adopt(match)

    def _reread(self) -> Match:
        # Through a copy, so that a file which now holds another game still counts as changed.
        file = copy(self.file)
        match = file.read()
        if match.game.scenario != self.match.game.scenario:
            raise MaproomError("this game's file now holds another game. Save this one by name")
        self.file = file
        return match
