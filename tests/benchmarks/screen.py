"""The app on a real pseudo-terminal: start-up, memory, idling and cursor moves."""

import statistics
import sys
import time
from pathlib import Path

import psutil

from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.saves.storage.save_file import SaveFile
from support.games import france
from support.terminal import MAPROOM, PATIENCE, Terminal

BARE = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("Paris")
Bare().run()
"""
STARTS = 21
IDLE_SECONDS = 10
SIZES = [(80, 24), (120, 40), (160, 50)]
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


def rows(folder):
    """Each row is a measure, its figure, and whether it meets its target (None if it has none)."""
    save = Path(folder) / "mid-game.json"
    SaveFile(save).write(mid_game())
    env = {"MAPROOM_HOME": folder}
    commands = {
        "bare": [sys.executable, "-c", BARE],
        "home": [MAPROOM],
        "new game": [MAPROOM, "play"],
        "saved game": [MAPROOM, "play", str(save)],
    }
    times = {name: [] for name in commands}
    for _ in range(STARTS):  # in turn, so that a slow spell of the machine slows them all
        for name, command in commands.items():
            times[name].append(_first_frame(command, env))
    bare = times.pop("bare")
    for name, seconds in times.items():
        ratio = statistics.median(ours / theirs for ours, theirs in zip(seconds, bare, strict=True))
        yield (
            f"First frame, {name} (at most 1.5× bare)",
            f"{ratio:.2f}× of {statistics.median(bare):.2f} s",
            ratio <= 1.5,
        )

    bare_idle, idle = (_idle(commands[name], env) for name in ("bare", "saved game"))
    yield "CPU when idle (none beyond bare)", f"{idle:.1%}, bare {bare_idle:.1%}", idle <= bare_idle + 0.002
    for size in SIZES:
        sent, cpu, memory = _cursor_moves(commands["saved game"], env, size)
        where = f"{size[0]}×{size[1]}"
        figure = f"mean {statistics.mean(sent):.0f} B, worst {max(sent)} B"
        yield f"Cursor move, output at {where} (under 2 KB)", figure, max(sent) < 2000
        yield f"Cursor move, CPU at {where} (under 20 ms)", f"mean {cpu * 1000:.1f} ms", cpu < 0.020
        yield f"Memory at {where} (under 70 MiB)", f"{memory / 2**20:.0f} MiB", memory < 70 * 2**20


def mid_game():
    """Turn 3 with arrows already placed, so that each preview has several battles to weigh."""
    match = Match.begin(france(), seed=8, seats={"allied": "cadet"})
    while match.state.turn < 3 or len(match.state.came_from) < 3:
        match = match.play(choose_move(match, "cadet"))
    return match


def _first_frame(command, env):
    started, output = time.perf_counter(), b""
    with Terminal(*command, **env) as terminal:
        while b"Paris" not in output:
            assert time.perf_counter() - started < PATIENCE, output
            output += terminal.read(0.1)
        return time.perf_counter() - started


def _cpu(terminal):
    return sum(psutil.Process(terminal.process.pid).cpu_times()[:2])


def _idle(command, env):
    with Terminal(*command, **env) as terminal:
        terminal.wait_for("Paris")
        terminal.settle(1)
        before = _cpu(terminal)
        assert terminal.settle(IDLE_SECONDS) == 0, "the idle screen was redrawn"
        return (_cpu(terminal) - before) / IDLE_SECONDS


def _cursor_moves(command, env, size):
    """Over the troops, then each troop's targets, then the whole map."""
    look = [*[DOWN] * 5, *[RIGHT] * 4, *[UP] * 6, *[LEFT] * 3, *[DOWN] * 3, *[RIGHT] * 2]
    tours = [("", ["\t"] * 12), ("\r", ["\t"] * 8), *[("\x7f\t\r", ["\t"] * 8)] * 3, ("i", look)]
    sent, cpu = [], 0
    with Terminal(*command, size=size, **env) as terminal:
        terminal.wait_for("choose a troop")
        for opening, keys in tours:
            terminal.send(opening)
            terminal.settle()
            before = _cpu(terminal)
            for key in keys:
                terminal.send(key)
                if count := terminal.settle(0.12):
                    sent.append(count)
            cpu += _cpu(terminal) - before
        return sent, cpu / len(sent), psutil.Process(terminal.process.pid).memory_info().rss
