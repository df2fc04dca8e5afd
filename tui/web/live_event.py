"""An event as the site holds it: the latest revision of its file, and the pages that have been made from that."""

import secrets
import threading
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from maproom.core.tournament.tournament import Change, Tournament
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.tournament_file import TournamentFile

T = TypeVar("T")

_MOST_KEPT = 2000
_TAG_BYTES = 8


class EventUnavailable(Exception):
    """The event's file is damaged, deleted or can't be written. It has no message, as that could hold a path."""


class Revision:
    """The event at one moment."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.tag = secrets.token_hex(_TAG_BYTES)
        """Tells it from every other revision, and says nothing of what it holds."""
        self._kept: dict[Hashable, Any] = {}
        self._making = threading.RLock()

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Returns what `make` returns. It is called only once for each key, however many phones ask at a time."""
        with self._making:
            if key not in self._kept:
                if len(self._kept) >= _MOST_KEPT:
                    self._kept.clear()
                self._kept[key] = make()
            made: T = self._kept[key]
            return made


class LiveEvent:
    """Follows an event's file, for any number of threads."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._reader = TournamentFile(path)
        self._reading = threading.Lock()
        self._revision: Revision | None = None
        # A writer may have to wait for a console's lock, and readers should not wait with it.
        self._writer = TournamentFile(path)
        self._writing = threading.Lock()

    def latest(self) -> Revision:
        """Raises EventUnavailable. Unless the file has changed, it costs only a look at its time and size."""
        with self._reading:
            self._check_exists()
            if self._reader.changed():
                self._revision = self._read()
            if self._revision is None:
                raise EventUnavailable
            return self._revision

    def enter(self, change: Change, by: str) -> Tournament:
        """Saves a change. Raises MaproomError if the change refuses, or EventUnavailable."""
        with self._writing:
            self._check_exists()  # or the write would bring a deleted event back
            try:
                return self._writer.enter(change, by)
            except SaveError:
                raise EventUnavailable from None

    def _check_exists(self) -> None:
        try:
            self.path.stat()
        except OSError:
            raise EventUnavailable from None

    def _read(self) -> Revision | None:
        try:
            tournament = self._reader.read()
        except SaveError:
            return None
        if self._revision and self._revision.tournament is tournament:
            return self._revision
        return Revision(tournament)
