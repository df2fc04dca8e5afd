"""Reads and writes whole lines, for line mode."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from maproom.core.engine import notation
from maproom.core.engine.user_text import printable_lines
from maproom.tui.render.asciify import asciify

PROMPT = "> "

_QUIT_WORDS = ("q", "quit", "exit")
_BYTE_ORDER_MARK = "\ufeff"
_KEPT_CHARACTERS = notation.LENGTH_LIMIT + 2  # enough to show that a move is too long
_DISCARDED_AT_ONCE = 2**16
_SECONDS_BEFORE_EXPLAINING = 0.5  # a silence


class LineIO:
    """A conversation with the player over two text streams."""

    def __init__(self, reader: TextIO, writer: TextIO, *, ascii_only: bool = False) -> None:
        self._reader = reader
        self._writer = writer
        self._ascii_only = ascii_only

    @property
    def is_terminal(self) -> bool:
        """Whether the lines are typed by a person, and not read from a file or a pipe."""
        return self._reader.isatty()

    def say(self, *lines: str, end: str = "\n") -> None:
        text = printable_lines("\n".join(lines))
        if self._ascii_only:
            text = asciify(text)
        print(text, end=end, file=self._writer, flush=True)

    @contextmanager
    def saying_if_slow(self, line: str) -> Iterator[threading.Event]:
        """Tells a person, but no script, why they are waiting, if the block takes long. The event is set if it does."""
        said = threading.Event()

        def explain() -> None:
            self.say(line)
            said.set()

        timer = threading.Timer(_SECONDS_BEFORE_EXPLAINING, explain)
        if self.is_terminal:
            timer.start()
        try:
            yield said
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()  # so that the line never lands in the midst of the answer

    def clear_screen(self) -> None:
        """Scrolls all that has been said off a terminal's screen."""
        if self._writer.isatty():
            self.say("\n" * shutil.get_terminal_size().lines)

    def ask(self) -> str:
        """Prompts for a line, and returns it without its ending. Raises EOFError at the end of the input."""
        self.say(PROMPT, end="")
        line = self._read_line()
        if not line or not self.is_terminal:
            self.say("")  # no Enter was echoed to end the prompt's line
        if not line:
            raise EOFError
        return line.strip(f"{_BYTE_ORDER_MARK}\r\n")

    def means_leave(self, answer: str) -> bool:
        """Whether an answer asks to leave the present question, menu or game."""
        return is_quit(answer)

    def confirms(self, question: str) -> bool:
        self.say(f"{question} Type yes or no.")
        return self.ask().strip().lower() in ("y", "yes")

    def _read_line(self) -> str:
        """Reads a line of any length, but keeps only its start."""
        line = self._reader.readline(_KEPT_CHARACTERS)
        last_read = line
        while last_read and not last_read.endswith("\n"):
            last_read = self._reader.readline(_DISCARDED_AT_ONCE)
        return line


def is_quit(answer: str) -> bool:
    return answer.strip().lower() in _QUIT_WORDS
