"""The console with 256 players, on a real pseudo-terminal, in the last round."""

import statistics
import time
from pathlib import Path

from maproom.core.tournament import seating
from maproom.core.tournament.entrant import Entrant
from maproom.saves.storage.tournament_file import TournamentFile
from support.events import entrants, played_round, tournament
from support.terminal import MAPROOM, Terminal

RESULTS = 20


def rows(folder):
    figures = {players: _measured(Path(folder) / f"{players}.json", players) for players in (32, 256)}
    (small_pairing, small_entry), (pairing, entry) = figures.values()
    yield (
        "Pairing round 5, 256 players (under 2 s)",
        f"{pairing:.2f} s, {pairing / small_pairing:.1f}× 32 players",
        pairing < 2,
    )
    figure = f"{entry * 1000:.0f} ms, {entry / small_entry:.1f}× 32 players"
    yield "Entering a result, 256 players (under 100 ms)", figure, entry < 0.1


def _measured(path, players):
    roster = entrants(players // 2 + 2, players // 2 - 6, either=4)
    event = tournament([Entrant(each.name, each.side, f"Club {index % 12}") for index, each in enumerate(roster)])
    while event.round_number < 5:
        event = played_round(event)
    assert seating.fixtures(event)
    TournamentFile(path).write(event)
    with Terminal(MAPROOM, "organise", str(path), MAPROOM_HOME=str(path.parent)) as terminal:
        terminal.wait_for("n pairs")
        pairing = _timed(terminal, "n", "tables for each battle", "\r", f"{players // 2} results to come")
        entries = [
            _timed(terminal, f"{table}\rg", "How many units", "1", f"table {table}: Player")
            for table in range(1, min(RESULTS, players // 2))
        ]
    return pairing, statistics.median(entries)


def _timed(terminal, lead_up, ready, key, done):
    terminal.send(lead_up)
    terminal.wait_for(ready)
    terminal.settle()
    started = time.perf_counter()
    terminal.send(key)
    terminal.wait_for(done)
    return time.perf_counter() - started
