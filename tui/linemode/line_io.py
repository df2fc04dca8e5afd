"""Lines in and out, for line mode."""

import shutil
from typing import TextIO

from maproom.core.engine import notation
from maproom.tui.render.asciify import asciify


class LineIO:
    """Lines in and out. The end of input raises EOFError."""

    def __init__(self, reader: TextIO, writer: TextIO, *, ascii_only: bool = False) -> None:
        self._reader, self._writer, self._ascii_only = reader, writer, ascii_only

    def say(self, *lines: str, end: str = "\n") -> None:
        text = "\n".join(lines)
        print(asciify(text) if self._ascii_only else text, end=end, file=self._writer, flush=True)

    def blank(self) -> None:
        """Scrolls all that has been said off a terminal's screen."""
        if self._writer.isatty():
            self.say("\n" * shutil.get_terminal_size().lines)

    def ask(self) -> str:
        self.say("> ", end="")
        line = rest = self._reader.readline(notation.LENGTH_LIMIT + 2)
        while rest and not rest.endswith("\n"):
            rest = self._reader.readline(2**16)
        if not line or not self._reader.isatty():
            self.say("")
        if not line:
            raise EOFError
        return line.strip("\ufeff\r\n")
