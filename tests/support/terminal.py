"""Runs a program on a real pseudo-terminal, and reads its screen as a terminal would."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from functools import cache
from pathlib import Path

import pyte

MAPROOM = str(Path(sys.executable).with_name("maproom"))
PATIENCE = 30  # seconds; only a failure waits this long


_cell = cache(pyte.screens.Char)


@cache
def _is_narrow(char):
    return pyte.screens.wcwidth(char) == 1


class _Screen(pyte.Screen):
    """Draws a run of narrow characters in one step. pyte's way, a cell at a time, is most of a test's work."""

    def draw(self, data):
        cursor = self.cursor
        end = cursor.x + len(data)
        is_plain = not self.charset and self.g0_charset is pyte.charsets.LAT1_MAP and pyte.modes.IRM not in self.mode
        if not is_plain or end > self.columns or not all(map(_is_narrow, set(data))):
            super().draw(data)
            return
        _, *style = cursor.attrs
        cells = {char: _cell(char, *style) for char in set(data)}
        self.buffer[cursor.y].update(zip(range(cursor.x, end), map(cells.get, data), strict=True))
        cursor.x = end

    @property
    def display(self):
        """Where every character is narrow, a row's cells need only be joined."""
        rows = (self.buffer[y] for y in range(self.lines))
        lines = ["".join([row[x].data for x in range(self.columns)]) for row in rows]
        is_all_narrow = all(len(line) == self.columns and all(map(_is_narrow, set(line))) for line in lines)
        return lines if is_all_narrow else super().display


class Display:
    """A terminal's screen. A subclass says how to `send` keys, and how to `read` what comes back."""

    def __init__(self, size):
        self._screen = _Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self.output = b""

    @property
    def text(self):
        return "\n".join(self._screen.display)

    @property
    def prompt(self):
        """The line above the keys."""
        return self._screen.display[-2]

    @property
    def cells(self):
        """Every cell with its colours. A blank's foreground can't be seen, so it is left out."""
        rows = (self._screen.buffer[y] for y in range(self._screen.lines))
        cells = (row[x] for row in rows for x in range(self._screen.columns))
        return [cell._replace(fg="") if cell.data == " " else cell for cell in cells]

    def show(self, data):
        self.output += data
        self._stream.feed(data)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text, repr(text))

    def wait_until(self, condition, what="what was awaited"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"{what} never appeared:\n{self.text}"
            self.show(self.read(0.01))

    def settle(self, quiet=0.2):
        """Reads until the program falls silent, and returns how many bytes came."""
        before = len(self.output)
        while data := self.read(quiet):
            self.show(data)
        return len(self.output) - before


class Terminal(Display):
    def __init__(self, *command, size=(80, 24), controlling=True, **env):
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        super().__init__(size)
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={**inherited, "TERM": "xterm-256color", "COLORTERM": "", "LC_ALL": "C.UTF-8", **env},
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop()

    def drop(self):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def send(self, keys):
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, seconds):
        """Whatever comes first within this time, not yet shown on the screen."""
        try:
            return os.read(self._master, 2**16) if select.select([self._master], [], [], seconds)[0] else b""
        except OSError:  # the program has gone
            return b""

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None
