"""The folder of the server's games. Whatever is saved through it reaches the index too."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Final

from maproom.core.club.outcome import Ending
from maproom.core.club.shared_game import SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.saves.club import write_gate
from maproom.saves.club.game_file import GameSummary, SharedGameFile
from maproom.saves.club.game_index import GameIndex
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import error_clause

HOST_GAME_LIMIT: Final = 30
"""How many of the games that a member has begun may be unfinished."""
SERVER_GAME_LIMIT: Final = 2000
"""How many games may be unfinished."""

_RANDOM_SUFFIX_BYTES = 6


class IndexedGameFile(SharedGameFile):
    """A game's file that keeps the game's times, and its row of the index, up to date."""

    def __init__(self, path: Path, index: GameIndex) -> None:
        super().__init__(path)
        self._index = index

    def update(self, change: Callable[[SharedGame], SharedGame]) -> SharedGame:
        def timed_change(game: SharedGame) -> SharedGame:
            changed = change(game)
            if changed is game:
                return game
            return self._dated(changed.timed(game, int(time.time())))

        return super().update(timed_change)

    def _dated(self, game: SharedGame) -> SharedGame:
        """A game from release 0.1.0 is dated by when it was last saved, which a later remark must not move."""
        if game.participants.waiting_since is not None or not self.path.exists():
            return game
        return game.with_participants(waiting_since=self.summary_as(GameSummary).waiting_since)

    def restore_backup(self) -> Path | None:
        with self._index.writing(self.path):
            return super().restore_backup()

    @contextmanager
    def _locked(self, action: str = "save") -> Iterator[Path]:
        gate = write_gate.holding(self.path.parent, alone=False)
        with self._as_save_error(action), gate, super()._locked(action) as real_path:
            yield real_path

    def _check(self, path: Path) -> None:
        SharedGameFile(path)._check(path)

    def _store(self, real_path: Path, content: SharedGame, revision: int, name: str | None, *, is_new: bool) -> None:
        with self._index.writing(self.path):
            super()._store(real_path, content, revision, name, is_new=is_new)


class Games:
    def __init__(self, index: GameIndex) -> None:
        self.index = index
        self.folder = index.folder

    def file(self, path: Path) -> IndexedGameFile:
        return IndexedGameFile(path, self.index)

    def writes_held_up(self) -> AbstractContextManager[None]:
        """Waits for the games that are being written, and makes other writers wait for the block."""
        return write_gate.holding(self.folder, alone=True)

    def begin(self, game: SharedGame, game_id: str | None = None) -> IndexedGameFile:
        """Saves a new game and returns its file. By default its id is random.

        Raises StaleSave if the id is taken, and MaproomError if the game's host or the server has too many.
        """
        if self.index.unfinished_count(game.participants.host) >= HOST_GAME_LIMIT:
            raise MaproomError(f"you have begun {HOST_GAME_LIMIT} games, which is the limit: finish or delete one")
        if self.index.unfinished_count() >= SERVER_GAME_LIMIT:
            raise MaproomError(f"this server has {SERVER_GAME_LIMIT} games under way, which is its limit")
        game_id = game_id or f"{game.match.game.scenario.id}-{secrets.token_hex(_RANDOM_SUFFIX_BYTES)}"
        with suppress(OSError):  # the write names the cause
            self.folder.mkdir(exist_ok=True)
        file = self.file(self.index.path_of(game_id))
        file.write(game.timed(None, int(time.time())))
        return file

    def leave(self, path: Path, member: str) -> None:
        """Takes a game off a member's list. A finished game is kept, and an unfinished one is deleted.

        Raises MaproomError if the member isn't a player in it, or if it is unfinished and has another player.
        """
        game = self.file(path).update(lambda game: _after_leaving(game, member))
        if game.outcome and game.outcome.counts:
            return
        if all(player in game.participants.gone for player in game.participants.players.values()):
            try:
                with self.index.writing(path):
                    disk.remove(path)
            except OSError as error:
                raise SaveError("delete", path, error_clause(error)) from None


def _after_leaving(game: SharedGame, member: str) -> SharedGame:
    players = game.participants.players.values()
    if member not in players:
        raise MaproomError("you are not a player in this game")
    if len(players) > 1 and not game.finished:
        raise MaproomError("another player is in this game: resign it first")
    if not game.finished:
        game = game.with_participants(ending=Ending("called off"))  # so that nobody can join it before it is deleted
    return game.with_participants(gone=(*game.participants.gone, member))
