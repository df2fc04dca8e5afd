"""The installed app on a real pseudo-terminal: first frames against a bare app, and cursor moves against the release.

Words narrow it to the rows that have them all, and a number sets the rounds: `screen:frame:red-storm:5`,
`screen:cursor:80x24`, `screen:idle`.
"""

import statistics
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.installation import Installation
from support.terminal import PATIENCE

FLAGSHIP = "blitzkrieg-france"
FLAGSHIP_FRAME_TARGET = 1.3
FRAME_TARGET = 1.5
CURSOR_CPU_TARGET = 0.5
CURSOR_BYTES_TARGET = 2000
MEMORY_TARGET_MIB = 70
IDLE_MARGIN = 0.002

FRAME_ROUNDS = 21
CURSOR_ROUNDS = 3
IDLE_SECONDS = 10
SIZES = [(80, 24), (120, 40), (160, 50)]

BARE_APP = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self):
        yield Static("Paris")
Bare().run()
"""

# These two use only the scripting names, so that the release can run them too.
PRINT_OPENING = """
import sys
from maproom.tui.api import Game
scenario, least_moves, verb = sys.argv[1:]
game = Game.new(scenario, seed=8)
played = 0
while True:
    move = game.suggest("cadet")
    if played >= int(least_moves) and game.to_move == game.sides[0] and move.startswith(verb):
        break
    print(move)
    game = game.play(move)
    played += 1
"""
SAVE_OPENING = """
import sys
from maproom.tui.api import Game
scenario, path, *moves = sys.argv[1:]
game = Game.new(scenario, seed=8)
for move in moves:
    game = game.play(move)
game.save(path)
print(game.to_move)
"""
OPENINGS = {
    FLAGSHIP: ("24", "attack"),  # three arrows are placed, so each preview has several battles to weigh
    "red-thunder": ("15", ""),
    "no-retreat-france": ("30", "move"),
    "red-storm": ("40", ""),
    "cataclysm": ("40", ""),
}
"""For each saved game, the fewest moves that the cadet plays, and how the move begins that it stops before."""

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
TAB, ENTER, BACK = "\t", "\r", "\x7f"
ROUND_THE_MAP = [*[DOWN] * 5, *[RIGHT] * 4, *[UP] * 6, *[LEFT] * 3, *[DOWN] * 3, *[RIGHT] * 2]
TOURS = [
    (["s"], [TAB] * 12),
    ([ENTER], [TAB] * 8),
    *[([BACK, TAB, ENTER], [TAB] * 8)] * 3,
    (["i"], ROUND_THE_MAP),
]
"""The keys that lead to each tour, and its cursor moves: over the troops, four troops' targets, and the map."""
ANSWER_SECONDS = 0.3  # a key that draws nothing in this time has moved nothing
SILENCE_SECONDS = 0.04


class Start(NamedTuple):
    command: list
    last_word: bytes
    """Of the first frame."""
    target: float | None = None


class Timing(NamedTuple):
    seconds: float
    cpu: float


class Tour(NamedTuple):
    sent: list[int]
    """The bytes of each move that drew anything."""
    cpu_a_move: float
    memory: int


def rows(folder, *words):
    """Each row is a measure, its figure, and whether it meets its target (None if it has none)."""
    rounds = next((int(word) for word in words if word.isdigit()), None)

    def is_wanted(name):
        return all(word in name for word in words if not word.isdigit())

    today = Installation.of_today(Path(folder) / "today")
    yield from _frame_rows(today, is_wanted, rounds or FRAME_ROUNDS)
    if is_wanted("idle"):
        yield _idle_row(today)
    yield from _cursor_rows(today, Path(folder) / "release", is_wanted, rounds or CURSOR_ROUNDS)


def _resume_command(installation, scenario, moves=None):
    """Saves a game in progress, by default the installation's own opening, and returns the command that opens it."""
    moves = moves or installation.run_script(PRINT_OPENING, scenario, *OPENINGS[scenario])
    save = installation.home.with_name(f"{scenario}.json")
    [side] = installation.run_script(SAVE_OPENING, scenario, save, *moves)
    command = [installation.maproom, "play", save]
    with installation.start(*command, "--side", side, "--opponent", "cadet") as terminal:  # the seats are saved
        terminal.wait_for("menu")
    return command


def _cpu(terminal):
    """In seconds. This is Linux's clock for another process; psutil counts only in steps of 10 ms."""
    return time.clock_gettime(~terminal.process.pid << 3 | 2)


# The first frame


def _frame_rows(today, is_wanted, rounds):
    starts = {}
    if is_wanted(f"frame home {FLAGSHIP}"):
        starts["home"] = Start([today.maproom], b"quit", FLAGSHIP_FRAME_TARGET)
    for scenario in OPENINGS:
        target = FLAGSHIP_FRAME_TARGET if scenario == FLAGSHIP else FRAME_TARGET
        if is_wanted(f"frame new {scenario}"):
            starts[f"new {scenario}"] = Start([today.maproom, "play", scenario, "--seed", "1"], b"menu", target)
        if is_wanted(f"frame saved {scenario}"):
            starts[f"saved {scenario}"] = Start(_resume_command(today, scenario), b"menu", target)
    bare = Start([today.python, "-c", BARE_APP], b"Paris")
    for start in [bare, *starts.values()]:
        _first_frame(today, start)  # compiles the bytecode

    for name, start in starts.items():
        # In pairs, so that a slow spell of the machine slows both.
        pairs = [(_first_frame(today, start), _first_frame(today, bare)) for _ in range(rounds)]
        ratio = statistics.median(ours.seconds / theirs.seconds for ours, theirs in pairs)
        cpu_ratio = statistics.median(ours.cpu / theirs.cpu for ours, theirs in pairs)
        bare_seconds = statistics.median(theirs.seconds for _, theirs in pairs)
        figure = f"{ratio:.2f}× of {bare_seconds:.2f} s; in CPU, {cpu_ratio:.2f}×"
        yield f"First frame, {name} (at most {start.target}× bare)", figure, ratio <= start.target


def _first_frame(installation, start):
    started = time.perf_counter()
    output = b""
    with installation.start(*start.command) as terminal:
        while start.last_word not in output:
            assert time.perf_counter() - started < PATIENCE, output
            output += terminal.read(0.1)
        return Timing(time.perf_counter() - started, _cpu(terminal))


# Idling


def _idle_row(today):
    bare = _idle_share(today, [today.python, "-c", BARE_APP])
    ours = _idle_share(today, _resume_command(today, FLAGSHIP))
    return "CPU when idle (none beyond bare)", f"{ours:.1%}, bare {bare:.1%}", ours <= bare + IDLE_MARGIN


def _idle_share(installation, command):
    with installation.start(*command) as terminal:
        terminal.wait_for("Paris")
        terminal.settle(1)
        before = _cpu(terminal)
        assert terminal.settle(IDLE_SECONDS) == 0, "the idle screen was redrawn"
        return (_cpu(terminal) - before) / IDLE_SECONDS


# Cursor moves


def _cursor_rows(today, release_folder, is_wanted, rounds):
    release = None
    for scenario in OPENINGS:
        sizes = [(width, height) for width, height in SIZES if is_wanted(f"cursor {scenario} {width}x{height}")]
        if not sizes:
            continue
        release = release or Installation.of_release(release_folder)
        moves = release.run_script(PRINT_OPENING, scenario, *OPENINGS[scenario])
        commands = {each: _resume_command(each, scenario, moves) for each in (today, release)}
        for size in sizes:
            pairs = [_tour_side_by_side(commands, size) for _ in range(rounds)]
            yield from _tour_rows(f"{scenario} at {size[0]}×{size[1]}", pairs)


def _tour_rows(where, pairs):
    ratio = statistics.median(ours.cpu_a_move / theirs.cpu_a_move for ours, theirs in pairs)
    release_ms = statistics.median(theirs.cpu_a_move for _, theirs in pairs) * 1000
    figure = f"{ratio:.2f}× of {release_ms:.1f} ms"
    yield f"Cursor move, CPU, {where} (at most {CURSOR_CPU_TARGET}× the release)", figure, ratio <= CURSOR_CPU_TARGET

    ours, theirs = pairs[0]
    figure = f"{_output_figure(ours.sent)}; the release, {_output_figure(theirs.sent)}"
    yield f"Cursor move, output, {where} (under 2 KB)", figure, max(ours.sent) < CURSOR_BYTES_TARGET

    mib = ours.memory / 2**20
    yield f"Memory, {where} (under {MEMORY_TARGET_MIB} MiB)", f"{mib:.0f} MiB", mib < MEMORY_TARGET_MIB


def _output_figure(sent):
    large = sum(count >= CURSOR_BYTES_TARGET for count in sent)
    return f"mean {statistics.mean(sent):.0f} B, worst {max(sent)} B, {large} of {len(sent)} over 2 KB"


def _tour_side_by_side(commands, size):
    """Each key goes to each installation in turn, so that a slow spell of the machine slows both."""
    with ExitStack() as stack:
        terminals = [stack.enter_context(each.start(*command, size=size)) for each, command in commands.items()]
        sent = {terminal: [] for terminal in terminals}
        cpu = dict.fromkeys(terminals, 0.0)
        for terminal in terminals:
            terminal.wait_for("menu")
            terminal.settle(1)
        for lead_in, cursor_moves in TOURS:
            for terminal in terminals:
                for key in lead_in:
                    _press(terminal, key)
                terminal.settle()
            for key in cursor_moves:
                for terminal in terminals:
                    before = _cpu(terminal)
                    count = _press(terminal, key)
                    if count:
                        cpu[terminal] += _cpu(terminal) - before
                        sent[terminal].append(count)
        return [Tour(sent[each], cpu[each] / len(sent[each]), _memory(each)) for each in terminals]


def _press(terminal, key):
    """Returns how many bytes the key draws."""
    terminal.send(key)
    answer = terminal.read(ANSWER_SECONDS)
    terminal.show(answer)
    return len(answer) + terminal.settle(SILENCE_SECONDS)


def _memory(terminal):
    return psutil.Process(terminal.process.pid).memory_info().rss
