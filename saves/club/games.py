"""The server's games: each is a save, with its participants beside it."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from msgspec.structs import asdict

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.format import (
    SHARED_FORMAT,
    FileSummary,
    Save,
    parse,
    restore,
    to_json,
    to_save,
)
from maproom.saves.storage.shared_file import Revision, SharedFile
from maproom.scenarios.textfile import UnreadableFile, error_clause

HOST_GAME_LIMIT: Final = 30
"""How many of the games that a member has begun may still be on their list."""
SERVER_GAME_LIMIT: Final = 2000

_RANDOM_SUFFIX_BYTES = 6


class StoredGame(Save, kw_only=True):
    """The fields of a shared game's file. `sides` and `to_move` are there so that the lobby needn't replay it."""

    sides: tuple[Side, ...]
    to_move: Side | None
    company: Participants


class GameSummary(FileSummary, kw_only=True):
    """As much of a shared game's file as the lobby needs. It holds nothing of the position."""

    sides: tuple[Side, ...]
    to_move: Side | None
    company: Participants


class GameEntry(NamedTuple):
    """A game in the lobby: where its file is, and what the lobby shows of it."""

    path: Path
    summary: GameSummary


class DamagedGame(NamedTuple):
    """A game in the lobby whose file can't be read."""

    path: Path
    fault: str
    backup: GameSummary | None
    """None unless its backup can be read."""


class _CachedPosting(NamedTuple):
    stamp: disk.FileStamp
    game: GameEntry | DamagedGame


class SharedGameFile(SharedFile[SharedGame]):
    """A file that holds one of the server's games. Once it is deleted, `update` never brings it back."""

    format = SHARED_FORMAT

    def backup_summary(self) -> GameSummary | None:
        """Returns what the lobby shows of the backup, or None if that can't be read."""
        try:
            return SharedGameFile(self.backup_path).summary_as(GameSummary)
        except SaveError:
            return None

    def _text_if_missing(self) -> str:
        if not disk.has_any_copy(self.path):
            disk.remove(self.path)  # clears away the lock that has just been made for it
        raise self._missing_error()

    def _decode(self, text: str) -> Revision[SharedGame]:
        stored = parse(text, StoredGame, SHARED_FORMAT)
        match = restore(stored, known=self._content.match if self._content else None)
        if not _sides_named_by(stored.company).issubset(match.game.sides):
            raise UnreadableFile("it is damaged (a player has a side that the game doesn't)")
        return Revision(SharedGame(match, stored.company), stored.revision)

    def _encode(self, content: SharedGame, revision: int, name: str | None) -> bytes:
        fields = asdict(to_save(content.match, revision, name=None))
        fields.update(
            format=SHARED_FORMAT,
            finished=content.finished,
            sides=content.match.game.sides,
            to_move=None if content.finished else content.match.to_move,
            company=content.participants,
        )
        return to_json(StoredGame(**fields))


class Games:
    """The folder of the server's games."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._cache: dict[Path, _CachedPosting] = {}

    def entries(self) -> list[GameEntry]:
        """Returns the games that can be read, latest first."""
        return [game for game in self.listing() if isinstance(game, GameEntry)]

    def damaged(self) -> list[DamagedGame]:
        """Returns the games that can't be read, latest first."""
        return [game for game in self.listing() if isinstance(game, DamagedGame)]

    def listing(self) -> list[GameEntry | DamagedGame]:
        """Returns all the games, latest first. Only files that have changed, or are damaged, are read again."""
        cache = {}
        for path in disk.json_files_in(self.folder):
            with suppress(OSError):  # it has just been deleted
                cache[path] = self._current_posting(path)
        self._cache = cache
        postings = sorted(cache.values(), key=lambda posting: posting.stamp, reverse=True)
        return [posting.game for posting in postings]

    def begin(self, game: SharedGame) -> SharedGameFile:
        """Saves a new game and returns its file. Raises MaproomError if its host or the server has too many."""
        host = game.participants.host
        existing = [posted.summary.company for posted in self.entries()]
        hosted_count = sum(participants.host == host and host not in participants.gone for participants in existing)
        if hosted_count >= HOST_GAME_LIMIT:
            raise MaproomError(f"you have begun {HOST_GAME_LIMIT} games, which is the limit: x resigns or deletes one")
        if len(existing) >= SERVER_GAME_LIMIT:
            raise MaproomError(f"this server holds {SERVER_GAME_LIMIT} games, which is its limit")
        file_name = f"{game.match.game.scenario.id}-{secrets.token_hex(_RANDOM_SUFFIX_BYTES)}.json"
        with suppress(OSError):  # the write names the cause
            self.folder.mkdir(exist_ok=True)
        file = SharedGameFile(self.folder / file_name)
        file.write(game)
        return file

    def leave(self, path: Path, member: str) -> None:
        """Takes a game off a member's list, and deletes it once it is on nobody's.

        Raises MaproomError if the member isn't a player in it, or if it is unfinished and has another player.
        """
        game = SharedGameFile(path).update(lambda game: _after_leaving(game, member))
        if all(player in game.participants.gone for player in game.participants.players.values()):
            try:
                disk.remove(path)
            except OSError as error:
                raise SaveError("delete", path, error_clause(error)) from None

    def _current_posting(self, path: Path) -> _CachedPosting:
        stamp = disk.stamp_of_any_copy(path)
        cached = self._cache.get(path)
        # A change of permissions can mend a file and leave its stamp as it was.
        if cached is not None and cached.stamp == stamp and isinstance(cached.game, GameEntry):
            return cached
        return _CachedPosting(stamp, _read_posting(path))


def _sides_named_by(participants: Participants) -> set[Side]:
    sides = set(participants.players) | set(participants.invited)
    if participants.resigned is not None:
        sides.add(participants.resigned)
    return sides


def _after_leaving(game: SharedGame, member: str) -> SharedGame:
    players = game.participants.players.values()
    if member not in players:
        raise MaproomError("you are not a player in this game")
    if len(players) > 1 and not game.finished:
        raise MaproomError("another player is in this game: resign it first")
    if not game.finished:
        game = game.resign(member)  # so that nobody can join it before it is deleted
    return game.with_participants(gone=(*game.participants.gone, member))


def _read_posting(path: Path) -> GameEntry | DamagedGame:
    """Raises FileNotFoundError if the game has just been deleted."""
    file = SharedGameFile(path)
    try:
        return GameEntry(path, file.summary_as(GameSummary))
    except SaveError as error:
        if not disk.has_any_copy(path):
            raise FileNotFoundError(path) from None
        return DamagedGame(path, error.cause, file.backup_summary())
