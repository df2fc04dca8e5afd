"""The console with 256 players, on a real pseudo-terminal, in the last round."""

import statistics
import time
from pathlib import Path
from typing import NamedTuple

from maproom.core.tournament import seating
from maproom.core.tournament.entrant import Entrant
from maproom.saves.storage.tournament_file import TournamentFile
from support.events import entrants, played_round, tournament
from support.terminal import MAPROOM, Terminal

SMALL_ROSTER = 32
LARGE_ROSTER = 256
LAST_ROUND = 5
CLUBS = 12
MOST_RESULTS_ENTERED = 20
PAIRING_TARGET_SECONDS = 2
ENTRY_TARGET_MS = 100


class Timings(NamedTuple):
    """In seconds."""

    pairing: float
    entry: float


def rows(folder):
    small = _measure(Path(folder), SMALL_ROSTER)
    large = _measure(Path(folder), LARGE_ROSTER)
    yield (
        f"Pairing round {LAST_ROUND}, {LARGE_ROSTER} players (under {PAIRING_TARGET_SECONDS} s)",
        f"{large.pairing:.2f} s, {large.pairing / small.pairing:.1f}× {SMALL_ROSTER} players",
        large.pairing < PAIRING_TARGET_SECONDS,
    )
    entry_ms = large.entry * 1000
    yield (
        f"Entering a result, {LARGE_ROSTER} players (under {ENTRY_TARGET_MS} ms)",
        f"{entry_ms:.0f} ms, {large.entry / small.entry:.1f}× {SMALL_ROSTER} players",
        entry_ms < ENTRY_TARGET_MS,
    )


def _measure(folder, player_count):
    path = folder / f"{player_count}.json"
    TournamentFile(path).write(_before_last_round(player_count))
    table_count = player_count // 2
    with Terminal(MAPROOM, "organise", str(path), MAPROOM_HOME=str(folder)) as terminal:
        terminal.wait_for("n pairs")
        terminal.send("n")
        pairing = _time_key(terminal, "\r", after="tables for each battle", until=f"{table_count} results to come")
        entries = []
        for table in range(1, min(MOST_RESULTS_ENTERED, table_count)):
            terminal.send(f"{table}\rg")
            entries.append(_time_key(terminal, "1", after="How many units", until=f"table {table}: Player"))
    return Timings(pairing, statistics.median(entries))


def _before_last_round(player_count):
    """The sides are uneven and the players are in clubs, which both make pairing harder."""
    roster = entrants(german=player_count // 2 + 2, allied=player_count // 2 - 6, either=4)
    in_clubs = [Entrant(entrant.name, entrant.side, f"Club {number % CLUBS}") for number, entrant in enumerate(roster)]
    played = tournament(in_clubs)
    while played.round_number < LAST_ROUND:
        played = played_round(played)
    assert seating.battles_to_seat(played)
    return played


def _time_key(terminal, key, *, after, until):
    """Presses a key once the screen shows `after`, and returns the seconds until it shows `until`."""
    terminal.wait_for(after)
    terminal.settle()
    started = time.perf_counter()
    terminal.send(key)
    terminal.wait_for(until)
    return time.perf_counter() - started
