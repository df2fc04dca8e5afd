"""A member's own files: their record against the computer, their puzzles and their settings."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from maproom.core.analysis.performance import Performance
from maproom.core.engine.match import Match
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.club.game_index import GameIndex
from maproom.saves.club.results import Results
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.library import Library
from maproom.saves.storage.puzzle_file import PuzzleFile
from maproom.saves.storage.record_keeper import FoundSave, RecordKeeper
from maproom.saves.storage.settings import SettingsFile


class SoloRecordKeeper(RecordKeeper):
    """Its saves are the club's games that the member played alone, and to their end."""

    def __init__(self, path: Path, member: str, results: Results, index: GameIndex) -> None:
        super().__init__(path)
        self._member = member
        self._results = results
        self._index = index

    @cached_property
    def saves(self) -> list[FoundSave]:
        found = []
        for result in reversed(self._results.latest(self._member)):
            if result.unrated == "solo" and result.cause == "played":
                found.append(FoundSave(self._index.path_of(result.id), result.ended, result.options, result.record_id))
        return found

    def read(self, save: FoundSave) -> Match:
        return SharedGameFile(save.path).read().match

    def note_performance(self, match: Match, performance: Performance) -> None:
        self.catch_up()  # a club's game is not entered as it ends, since another process may have ended it
        super().note_performance(match, performance)


class MemberLibrary(Library):
    """Its tournaments are the whole club's."""

    def __init__(self, home: Path, member: str, settings: SettingsFile, results: Results, index: GameIndex) -> None:
        super().__init__(home)
        self.settings = settings
        self._member = member
        self._results = results
        self._index = index

    def record_keeper(self) -> RecordKeeper:
        path = self.home / "records" / f"{self._member}.json"
        return SoloRecordKeeper(path, self._member, self._results, self._index)

    def puzzle_file(self) -> PuzzleFile:
        return PuzzleFile(self.home / "puzzles" / f"{self._member}.json")

    def daily_solvers(self, day: int) -> list[str]:
        solvers = []
        with suppress(OSError):  # nobody has tried a puzzle yet
            for path in sorted(disk.json_files_in(self.puzzle_file().path.parent)):
                with suppress(SaveError):  # its owner is told
                    if day in PuzzleFile(path).current().daily_days:
                        solvers.append(path.stem)
        return solvers
