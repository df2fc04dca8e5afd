"""Makes lines of what a newcomer types, before they have a process or a terminal of their own."""

import asyncio
import codecs
import re
from collections.abc import Callable

_ERASE_KEYS = "\x7f\b"
_ERASE_LINE_KEY = "\x15"
_STOP_KEYS = "\x03\x04"  # Ctrl+C and Ctrl+D
_RUB_OUT = "\b \b"
_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)")  # such as an arrow key
_KEY = re.compile(r"\r\n|.", re.DOTALL)


class TypedLines:
    """Keys that are typed ahead wait, and are echoed when their line is asked for."""

    def __init__(self, echo: Callable[[str], None]) -> None:
        self._echo = echo
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._waiting = ""
        self._has_ended = False
        self._has_news = asyncio.Event()

    def add(self, data: bytes) -> None:
        self._waiting += _ESCAPE_SEQUENCE.sub("", self._decoder.decode(data))
        self._has_news.set()

    def end(self) -> None:
        self._has_ended = True
        self._has_news.set()

    @property
    def unread(self) -> bytes:
        return self._waiting.encode()

    async def read(self) -> str:
        """Returns the next line. Raises EOFError if the input ends first, or the typist gives up."""
        line = ""
        while True:
            key = await self._next_key()
            if key is None and not line:
                raise EOFError
            if key is None or key.endswith(("\r", "\n")):
                self._echo("\n")
                return line
            if key in _STOP_KEYS:
                raise EOFError
            line = self._edited(line, key)

    def _edited(self, line: str, key: str) -> str:
        if key.isprintable():
            self._echo(key)
            return line + key
        if key in _ERASE_KEYS and line:
            self._echo(_RUB_OUT)
            return line[:-1]
        if key == _ERASE_LINE_KEY:
            self._echo(_RUB_OUT * len(line))
            return ""
        return line

    async def _next_key(self) -> str | None:
        while not self._waiting and not self._has_ended:
            self._has_news.clear()
            await self._has_news.wait()
        key = _KEY.match(self._waiting)
        if key is None:
            return None
        self._waiting = self._waiting[key.end() :]
        return key[0]
