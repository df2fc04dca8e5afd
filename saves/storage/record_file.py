"""A player's record on disk. docs/record.md describes the format."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from maproom.core.analysis.recorded_game import RecordedGame, Skill
from maproom.saves.storage.format import RECORD_FORMAT, VERSION, Count, Header, parse
from maproom.saves.storage.growing_file import GrowingFile
from maproom.saves.storage.shared_file import Revision

Games = tuple[RecordedGame, ...]


class StoredRecord(Header):
    """The fields of the record's file."""

    revision: Count
    games: Games


class RecordFile(GrowingFile[Games]):
    """The file of finished games. It is made when the first one is entered."""

    format = RECORD_FORMAT
    empty = ()

    def enter(self, games: Iterable[RecordedGame]) -> Games:
        """Adds those that it doesn't hold yet, and returns all that it then holds."""

        def with_new_games(held: Games) -> Games:
            held_ids = {game.id for game in held}
            new_games = {game.id: game for game in games if game.id not in held_ids}
            return (*held, *new_games.values()) if new_games else held

        return self.update(with_new_games)

    def note_skill(self, game_id: str, skill: Skill) -> Games:
        """Stores how a game was judged, unless it has been judged before, and returns all the games."""

        def with_skill(held: Games) -> Games:
            for index, game in enumerate(held):
                if game.id == game_id and game.skill is None:
                    return (*held[:index], replace(game, skill=skill), *held[index + 1 :])
            return held

        return self.update(with_skill)

    def _decode(self, text: str) -> Revision[Games]:
        stored = parse(text, StoredRecord, RECORD_FORMAT)
        return Revision(stored.games, stored.revision)

    def _encode(self, content: Games, revision: int, name: str | None) -> bytes:
        stored = StoredRecord(format=RECORD_FORMAT, version=VERSION, revision=revision, games=content)
        return msgspec.json.format(msgspec.json.encode(stored), indent=1) + b"\n"
