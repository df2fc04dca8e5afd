"""Puzzles for tests: two from a real game, which no new set can change, and a clock that can be moved."""

from types import SimpleNamespace

from maproom.core.puzzles.judging import judge_for
from maproom.saves.storage.puzzle_file import PuzzleFile
from maproom.scenarios import loader, puzzle_sets
from support.games import DATA

KEPT_FILE = DATA / "puzzles-format-1.json"
KEPT = PuzzleFile(KEPT_FILE).read()
KEPT_DAY = 20816
"""The day on which the kept file was written."""

LAST_TURN, SECOND_TURN = KEPT.own_puzzles


def judge_of(puzzle):
    return judge_for(puzzle, loader.from_data(KEPT.own[0].scenario, "the kept puzzles"))


def set_day(monkeypatch, day, hour=12):
    monkeypatch.setattr(puzzle_sets, "time", SimpleNamespace(time=lambda: (day * 24 + hour) * 3600))
