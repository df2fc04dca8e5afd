"""Time and memory at ten times the usual size, as ratios: of game length, of players and of saved games."""

import time
import timeit
import tracemalloc
from pathlib import Path

from maproom.core.analysis.review import Review
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.display.journal import write_journal
from maproom.core.registry import game_for, presenter_for
from maproom.core.tournament import seating
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.storage.library import Library
from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.scenarios import loader
from maproom.tui.screens.review.replay import Replay
from maproom.tui.session.new_match import new_companion
from support.events import entrants, played_round, tournament, won
from support.games import TO_TURN_2, played, random_game

TIMES, SLACK = 10, 1.2


def rows(folder):
    subjects = (
        (_game, 150, "plies"),
        (_long_record, 1000, "companion entries"),
        (_event, 30, "players"),
        (_library, 30, "saved games"),
    )
    for jobs, usual, things in subjects:
        small, large = (jobs(Path(folder) / f"{things}-{size}", size) for size in (usual, TIMES * usual))
        for name, (job, growth) in large.items():
            (seconds, memory), (usual_seconds, usual_memory) = _cost(job), _cost(small[name][0])
            ratios = seconds / usual_seconds, memory / usual_memory
            figure = f"time {ratios[0]:.1f}× ({seconds * 1000:.0f} ms), memory {ratios[1]:.1f}×"
            measure = f"{name}, {TIMES * usual:,} {things} v {usual} (the job is {growth}×)"
            yield measure, figure, max(ratios) <= growth * SLACK


def _cost(job):
    # timeit pauses the garbage collector, whose full passes fall on the larger job only.
    seconds = timeit.repeat(job, timer=time.process_time, repeat=5, number=1)
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return min(seconds), peak


def _game(path, plies):
    game = game_for(loader.load_builtin("cataclysm"))
    games = (random_game(game, seed) for seed in range(20))
    match = next(match for matches in games for match in matches if match.length >= plies and match.to_move)
    file = SaveFile(path)
    file.write(match)
    return {
        "A move and its autosave": (lambda: file.write(match.play(match.moves[0])), TIMES),
        "Opening a save": (lambda: SaveFile(path).read(), TIMES),
    }


def _long_record(path, entries):
    """Asking the companion for odds changes nothing, so its record can be made as long as one likes."""
    start = new_companion()
    match = start.continued([start.moves[-1]] * entries)
    file = SaveFile(path)
    file.write(match)
    shared_path = path.with_suffix(".shared")
    SharedGameFile(shared_path).write(SharedGame(match, Participants(host="ann", players={"table": "ann"})))
    presenter = presenter_for(match.game)
    return {
        "Opening a long save": (lambda: SaveFile(path).read(), TIMES),
        "Opening it as a shared game": (lambda: SharedGameFile(shared_path).read(), TIMES),
        "Writing its log": (lambda: write_journal(match, presenter, None), TIMES),
        "Opening its review": (lambda: Replay(Review.of_save(match)), TIMES),
        "An entry and its autosave": (lambda: file.write(match.play(match.moves[-1])), TIMES),
    }


def _event(path, players):
    unpaired = played_round(played_round(tournament(entrants(players // 2, players // 2))))
    event, file = seating.pair_round(unpaired), TournamentFile(path)
    file.write(event)
    return {
        "Pairing a round": (lambda: seating.pair_round(unpaired), TIMES**2),  # each may meet any of the other side
        "A result and its save": (lambda: file.write(won(event, event.live_tables[0], "german")), TIMES),
        "Opening an event": (lambda: TournamentFile(path).read(), TIMES),
    }


def _library(path, games):
    library, match = Library(path), played(TO_TURN_2)
    for _ in range(games):
        library.start(match)
    return {
        "Finding the game to continue": (lambda: Library(path).to_continue(), TIMES),
        "Listing them all": (lambda: list(Library(path).games()), TIMES),
    }
