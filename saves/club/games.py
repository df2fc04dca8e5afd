"""The server's games: each is a save, with its company beside it."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from msgspec.structs import asdict

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.saves.storage import disk
from maproom.saves.storage.format import SHARED_FORMAT, SIZE_LIMIT, Listing, Save, parse, restore, store, to_json
from maproom.saves.storage.save_file import SaveError, SharedFile
from maproom.scenarios.textfile import UnreadableFile, read_text, reason

GAMES_EACH: Final = 30
GAMES_IN_ALL: Final = 2000


class StoredGame(Save, kw_only=True):
    sides: tuple[Side, ...]
    to_move: Side | None
    company: Participants


class Posting(Listing, kw_only=True):
    """Enough for the lobby. It holds no secret."""

    sides: tuple[Side, ...]
    to_move: Side | None
    company: Participants


class Posted(NamedTuple):
    path: Path
    posting: Posting


class SharedGameFile(SharedFile[SharedGame]):
    format = SHARED_FORMAT

    def _when_missing(self) -> str:
        disk.remove(self.path)  # the lock that has just been made for it
        raise UnreadableFile("it has been deleted")

    def _decode(self, text: str) -> tuple[SharedGame, int]:
        stored = parse(text, StoredGame, SHARED_FORMAT)
        match, company = restore(stored, known=self._content.match if self._content else None), stored.company
        if not {*company.players, *company.invited, company.resigned} <= {*match.game.sides, None}:
            raise UnreadableFile("it is damaged (a player has a side that the game doesn't)")
        return SharedGame(match, company), stored.revision

    def _encode(self, content: SharedGame, revision: int, name: str | None) -> bytes:
        fields = asdict(store(content.match, revision, None))
        fields.update(
            format=SHARED_FORMAT, company=content.company, finished=content.finished, sides=content.match.game.sides
        )
        return to_json(StoredGame(**fields, to_move=None if content.finished else content.match.to_move))


class Games:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._known: dict[Path, tuple[tuple[int, int], Posting | None]] = {}

    def postings(self) -> list[Posted]:
        """The latest first. Only files that have changed are read again, and a damaged one is left out."""
        known = {}
        for path in self.folder.glob("*.json"):
            with suppress(OSError):
                status = path.stat()
                stamp, was = (status.st_mtime_ns, status.st_ino), self._known.get(path)
                known[path] = was if was and was[0] == stamp else (stamp, _posting(path))
        self._known = known
        latest = sorted(known.items(), key=lambda item: item[1][0], reverse=True)
        return [Posted(path, posting) for path, (_, posting) in latest if posting]

    def begin(self, game: SharedGame) -> SharedGameFile:
        host = game.company.host
        companies = [each.posting.company for each in self.postings()]
        if sum(each.host == host and host not in each.gone for each in companies) >= GAMES_EACH:
            raise MaproomError(f"you have begun {GAMES_EACH} games, which is the limit: x resigns or deletes one")
        if len(companies) >= GAMES_IN_ALL:
            raise MaproomError(f"this server holds {GAMES_IN_ALL} games, which is its limit")
        file = SharedGameFile(self.folder / f"{game.match.game.scenario.id}-{secrets.token_hex(6)}.json")
        file.write(game)
        return file

    def leave(self, path: Path, member: str) -> None:
        """Takes a game off a member's list. It is deleted once it is on nobody's."""

        def left(game: SharedGame) -> SharedGame:
            players = game.company.players.values()
            if member not in players or not (game.finished or len(players) == 1):
                raise MaproomError("another player is in this game: resign it first")
            game = game if game.finished else game.resigned(member)  # so that nobody can join it meanwhile
            return game.with_company(gone=(*game.company.gone, member))

        company = SharedGameFile(path).update(left).company
        if set(company.gone) >= set(company.players.values()):
            try:
                disk.remove(path)
            except OSError as error:
                raise SaveError("delete", path, reason(error)) from None


def _posting(path: Path) -> Posting | None:
    try:
        return parse(read_text(path, SIZE_LIMIT), Posting, SHARED_FORMAT)
    except UnreadableFile:
        return None
