"""Searches a player's finished games for their costliest decisions, and stores those as puzzles."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import islice

from maproom.core.analysis.performance import Judge, can_judge
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import HUMAN, Match
from maproom.core.puzzles.own_mistakes import puzzles_from
from maproom.core.puzzles.progress import PuzzleProgress
from maproom.core.puzzles.puzzle import Puzzle
from maproom.saves.storage.library import Library
from maproom.saves.storage.record_keeper import FoundSave, IsStopped
from maproom.scenarios import loader
from maproom.scenarios.puzzle_sets import today
from maproom.tui.session.thinking import think

_GAMES_WORTH_WAITING_FOR = 3


def search_games(library: Library, is_stopped: IsStopped = lambda: False) -> Iterator[None]:
    """Yields after each game that hadn't been searched, the latest first. It is slow, so a screen uses a thread.

    What can't be read or stored is left for another time.
    """
    file = library.puzzle_file()
    keeper = library.record_keeper()
    for game_id, save in reversed(keeper.finished_saves.items()):
        with suppress(MaproomError):
            if game_id in file.current().searched_games:
                continue
            match = keeper.read(save)
            found = think(partial(_puzzles_in, match, save, is_stopped))
            if is_stopped():
                return
            scenario = loader.to_data(match.game.scenario)
            file.update(partial(PuzzleProgress.with_own, game_id=game_id, scenario=scenario, found=found, day=today()))
            yield


def search_latest_games(library: Library) -> None:
    """Searches a few games, for a player who has to wait for it."""
    for _ in islice(search_games(library), _GAMES_WORTH_WAITING_FOR):
        pass


def _puzzles_in(match: Match, save: FoundSave, is_stopped: IsStopped) -> list[Puzzle]:
    """None from a game that several people played, since nothing says which side was this player's."""
    humans = [side for side, player in match.seats.items() if player == HUMAN]
    if len(humans) != 1 or not can_judge(match.game):
        return []
    for performance in Judge(match.game).work(match):  # noqa: B007 (the last one is of the whole game)
        if is_stopped():
            return []
    date = datetime.fromtimestamp(save.ended)
    return puzzles_from(match, performance, humans[0], f"{date.day} {date:%B %Y}")
