"""Reads a member's lines without blocking, so that news can be told while they think.

On a pseudo-terminal it also echoes and edits the line. The system's own editing knows only one of the two codes that
Backspace may send, and can't show a half-typed line again after news has cut into it.
"""

import codecs
import os
import re
import select
import termios
import time
import tty
import unicodedata
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from rich.cells import cell_len

from maproom.core.engine.user_text import printable

_LONGEST_LINE = 1000  # far more than a move or a remark may have, so that one which is too long is refused
_READ_BYTES = 4096

_BACKSPACES = "\x7f\b"
_CTRL_C = "\x03"
_CTRL_D = "\x04"
_CTRL_U = "\x15"
_ESCAPE = "\x1b"
_UNFINISHED_SEQUENCE = re.compile(r"\x1b(\[[0-?]{0,32}|O)?")
"""The start of what an arrow or a function key sends."""


class Keyboard:
    def __init__(self, reader: TextIO, writer: TextIO) -> None:
        self.reader = reader
        self.last_key_at = time.monotonic()
        self._writer = writer
        self._is_terminal = reader.isatty()
        self._has_ended = False
        self._decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
        self._unread: deque[str] = deque()
        self._line = ""
        self._sequence = ""
        self._previous = ""

    @property
    def echoed(self) -> str:
        """The part of a line that has been typed and shown so far."""
        return self._line if self._is_terminal else ""

    @property
    def columns(self) -> int | None:
        """The width of the member's window, if it is known."""
        with suppress(OSError):  # it is no terminal
            return os.get_terminal_size(self.reader.fileno()).columns or None
        return None

    @contextmanager
    def taking_each_key(self) -> Iterator[None]:
        """Has a terminal pass on each key as it is pressed, and begin a new line at each line feed."""
        if not self._is_terminal:
            yield
            return
        before = termios.tcgetattr(self.reader)
        tty.setraw(self.reader, termios.TCSANOW)
        modes = termios.tcgetattr(self.reader)
        modes[tty.OFLAG] |= termios.OPOST | termios.ONLCR
        termios.tcsetattr(self.reader, termios.TCSANOW, modes)
        try:
            yield
        finally:
            with suppress(termios.error):  # the member has hung up
                termios.tcsetattr(self.reader, termios.TCSANOW, before)

    def read_line(self, seconds: float) -> str | None:
        """Returns the next line, or None if it isn't whole after one wait of up to that long.

        Raises EOFError at the end of the input, and OSError if the connection has gone.
        """
        if not self._unread:
            self._receive(seconds)
        try:
            while self._unread:
                if self._take(self._unread.popleft()):
                    line, self._line = self._line, ""
                    return line
            return None
        finally:
            self._writer.flush()

    def _receive(self, seconds: float) -> None:
        if self._has_ended:
            raise EOFError
        is_ready, _, _ = select.select([self.reader], [], [], seconds)
        if not is_ready:
            return
        data = os.read(self.reader.fileno(), _READ_BYTES)
        self.last_key_at = time.monotonic()
        self._has_ended = not data
        if self._has_ended and self._line and not self._is_terminal:
            data = b"\n"  # a script's last line may lack its ending
        self._unread += self._decoder.decode(data)

    def _take(self, character: str) -> bool:
        """Returns whether the character ends the line."""
        previous, self._previous = self._previous, character
        if character == "\n" and previous == "\r":
            return False
        if character in "\r\n":
            self._sequence = ""
            self._echo("\n")
            return True
        if character == _CTRL_C or (character == _CTRL_D and not self._line):
            raise EOFError
        if not self._is_part_of_sequence(character):
            self._edit(character)
        return False

    def _is_part_of_sequence(self, character: str) -> bool:
        so_far = _ESCAPE if character == _ESCAPE else self._sequence + character
        is_last_of_sequence = len(self._sequence) > len(_ESCAPE)
        self._sequence = so_far if _UNFINISHED_SEQUENCE.fullmatch(so_far) else ""
        return bool(self._sequence) or is_last_of_sequence

    def _edit(self, character: str) -> None:
        if character in _BACKSPACES:
            self._erase(self._line[-1:])
        elif character == _CTRL_U:
            self._erase(self._line)
        elif character == "\t":
            self._edit(" ")
        elif unicodedata.category(character) != "Cc" and len(self._line) < _LONGEST_LINE:
            self._line += character
            self._echo(printable(character))

    def _erase(self, ending: str) -> None:
        self._line = self._line.removesuffix(ending)
        self._echo("\b \b" * cell_len(printable(ending)))

    def _echo(self, text: str) -> None:
        if self._is_terminal:
            self._writer.write(text)
