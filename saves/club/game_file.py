"""The file of one of the server's games: a save, with its participants beside it."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from maproom.core.club.outcome import Outcome
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.game import Side
from maproom.core.engine.match import HUMAN
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.format import (
    SHARED_FORMAT,
    FileSummary,
    Save,
    ScenarioName,
    parse,
    read_json_text,
    restore,
    result_of,
    to_json,
    to_save,
)
from maproom.saves.storage.shared_file import Revision, SharedFile
from maproom.scenarios.textfile import UnreadableFile


class StoredGame(Save, kw_only=True):
    """The fields of a shared game's file. `sides` and `to_move` are there so that the lobby needn't replay it."""

    sides: tuple[Side, ...]
    to_move: Side | None
    company: Participants


class OptionName(Struct, omit_defaults=True):
    """A stored option, without its prose."""

    id: str
    name: str
    default: bool | int
    suggested: bool | int | None = None

    @property
    def first_offered(self) -> int:
        return self.default if self.suggested is None else self.suggested


class ScenarioWithOptions(ScenarioName):
    options: tuple[OptionName, ...] = ()


class GameSummary(FileSummary, kw_only=True):
    """As much of a shared game's file as the lobby needs. It holds nothing of the position."""

    sides: tuple[Side, ...]
    to_move: Side | None
    company: Participants
    scenario: ScenarioWithOptions
    options: dict[str, bool | int] = {}

    @property
    def outcome(self) -> Outcome | None:
        return self.company.outcome(self.sides, self.result)

    @property
    def awaited(self) -> str | None:
        """The member whose move it is, if it is a member's."""
        return self.company.players.get(self.to_move) if self.to_move else None

    @property
    def deadline(self) -> int | None:
        """When the awaited member's time is out, if a clock is running."""
        return self.company.deadline

    @property
    def is_computers_move(self) -> bool:
        return self.to_move is not None and self.seats.get(self.to_move, HUMAN) != HUMAN

    @property
    def waiting_since(self) -> int:
        """When the move last changed hands or the game ended, in seconds from 1970."""
        return self.company.waiting_since or int(self.saved.timestamp())


class SharedGameFile(SharedFile[SharedGame]):
    """A file that holds one of the server's games. Once it is deleted, `update` never brings it back."""

    format = SHARED_FORMAT

    def game_summary(self) -> GameSummary:
        """Returns what the lobby shows, with the result of a game from release 0.1.0 worked out from its position."""
        summary = self.summary_as(GameSummary)
        if not summary.finished or summary.outcome:
            return summary
        with self._as_save_error("open"):
            stored = parse(read_json_text(self.path), StoredGame, SHARED_FORMAT)
        return replace(summary, result=result_of(stored))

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
        clock = stored.company.clock
        if clock and clock.running and clock.running not in stored.company.players:
            raise UnreadableFile("it is damaged (its clock runs for a side that has no player)")
        return Revision(SharedGame(match, stored.company), stored.revision)

    def _encode(self, content: SharedGame, revision: int, name: str | None) -> bytes:
        fields = asdict(to_save(content.match, revision, name=None))
        fields.update(
            format=SHARED_FORMAT,
            finished=content.finished,
            sides=content.match.game.sides,
            to_move=content.to_move,
            company=content.participants,
        )
        return to_json(StoredGame(**fields))


def _sides_named_by(participants: Participants) -> set[Side]:
    sides = set(participants.players) | set(participants.invited)
    if participants.resigned is not None:
        sides.add(participants.resigned)
    if participants.ending:
        sides.update(participants.ending.winners)
    return sides
