"""Keeps a player's record in step with their saves."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.analysis.performance import Judge, Performance, can_judge
from maproom.core.analysis.recorded_game import LAST_SECOND, RecordedGame, Skill, game_id, recorded_game
from maproom.core.engine.game import Move
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Scenario
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.format import FileSummary
from maproom.saves.storage.listing import newest_first
from maproom.saves.storage.record_file import Games, RecordFile
from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader

IsStopped = Callable[[], bool]

_JUDGING_SECONDS = 3


class SaveOutline(FileSummary, kw_only=True):
    """As much of a save as tells which game it is, with no replay."""

    options: dict[str, bool | int]
    seed: int
    moves: list[Move]


class FoundSave(NamedTuple):
    path: Path
    ended: int
    """When it was last saved, in seconds from 1970."""
    options: dict[str, bool | int]
    finished_id: str | None
    """The game's id, if it is finished."""


class RecordKeeper:
    """For one task on one thread, since it looks at the saves only once. A failure of the record raises SaveError."""

    def __init__(self, path: Path, *save_folders: Path) -> None:
        self.file = RecordFile(path)
        self._save_folders = save_folders

    @cached_property
    def saves(self) -> list[FoundSave]:
        """Those that can be listed, the oldest first."""
        found = []
        for path, _, _ in reversed(newest_first(*self._save_folders)):
            with suppress(SaveError):  # the list of games shows what is wrong with it
                found.append(_found_save(path))
        return sorted(found, key=attrgetter("ended"))

    @cached_property
    def finished_saves(self) -> dict[str, FoundSave]:
        """By the game's id. Of several copies, it has the oldest."""
        finished: dict[str, FoundSave] = {}
        for save in self.saves:
            if save.finished_id:
                finished.setdefault(save.finished_id, save)
        return finished

    def read(self, save: FoundSave) -> Match:
        return SaveFile(save.path).read()

    def match_of(self, saved_id: str) -> Match | None:
        """The game with that id; None if it has no save that opens."""
        if saved_id in self.finished_saves:
            with suppress(SaveError):
                return self.read(self.finished_saves[saved_id])
        return None

    def enter(self, match: Match) -> None:
        """Enters a match that has just ended, unless it is there already or is no game for a record."""
        game = _recorded(match, showable_time(time.time()))
        if game:
            self.file.enter([game])

    def catch_up(self, is_stopped: IsStopped = lambda: False) -> Games:
        """Enters the finished saves that the record lacks, and returns all its games.

        If they can't be written, as on a full disk, they are returned all the same.
        """
        held = self.file.current()
        missing = self._games_missing_from(held, is_stopped)
        if missing:
            with suppress(SaveError):
                return self.file.enter(missing)
        return (*held, *missing)

    def games_despite_damage(self, is_stopped: IsStopped = lambda: False) -> Games:
        """Like `catch_up`, but if the record won't open, returns the games that the saves still hold."""
        try:
            return self.catch_up(is_stopped)
        except SaveError:
            return self._games_missing_from((), is_stopped)

    def enter_saves(self) -> None:
        """Like `catch_up`, but raises unless every finished save is then safely in the record."""
        missing = self._games_missing_from(self.file.current(), lambda: False)
        if missing:
            self.file.enter(missing)

    def note_performance(self, match: Match, performance: Performance) -> None:
        """Stores the player's figures, if the whole of a recorded match has been judged."""
        game = _recorded(match, ended=0)
        if game and game.side and match.plies and performance.plies == len(match.plies):
            self.file.note_skill(game.id, Skill.of(performance, game.side))

    def judge_saves(self, is_stopped: IsStopped = lambda: False) -> Iterator[Games]:
        """Judges the games that await it and still have saves, the latest first. Yields all the games after each."""
        cannot_be_judged = set()
        oldest_first = sorted(self.file.current(), key=attrgetter("ended"))
        for game in reversed(oldest_first):
            if game.skill or game.side is None or game.game in cannot_be_judged:
                continue
            match = self.match_of(game.id)
            if match is None or match.origin.moves:  # the moves of an earlier version of the rules can't be replayed
                continue
            if not can_judge(match.game):
                cannot_be_judged.add(game.game)
                continue
            for performance in Judge(match.game).work(match):
                if is_stopped():
                    return
                skill = Skill.of(performance, game.side)
            yield self.file.note_skill(game.id, skill)

    def judged_games(self) -> Games:
        """Returns all the games, with every save entered, and as many judged as a few seconds allow."""
        games = self.catch_up()
        deadline = time.monotonic() + _JUDGING_SECONDS
        with suppress(SaveError):  # a record that can't be written can still be read
            for judged in self.judge_saves():
                games = judged
                if time.monotonic() > deadline:
                    break
        return games

    def _games_missing_from(self, held: Games, is_stopped: IsStopped) -> Games:
        held_ids = {game.id for game in held}
        missing: list[RecordedGame] = []
        for saved_id, save in self.finished_saves.items():
            if saved_id in held_ids or is_stopped():
                continue
            match = self.match_of(saved_id)
            game = _recorded(match, save.ended) if match else None
            if game:
                missing.append(game)
        return tuple(missing)


def showable_time(seconds: float) -> int:
    """The nearest time that has a date on every system, however wrong a clock was."""
    return min(max(int(seconds), 0), LAST_SECOND)


def measured(scenario: Scenario) -> Scenario:
    """A save from before its scenario was measured is rated by the scenario as it is now."""
    if scenario.ratings is None and scenario.id in loader.builtin_ids():
        return replace(scenario, ratings=loader.load_builtin(scenario.id).ratings)
    return scenario


def _found_save(path: Path) -> FoundSave:
    outline = SaveFile(path).summary_as(SaveOutline)
    finished_id = game_id(outline.seed, outline.moves) if outline.finished else None
    return FoundSave(path, showable_time(outline.saved.timestamp()), outline.options, finished_id)


def _recorded(match: Match, ended: int) -> RecordedGame | None:
    return recorded_game(match, ended, measured(match.game.scenario))
