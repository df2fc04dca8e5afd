"""The conversation with a member. It tells them news while they think, and ends when their visit must."""

import textwrap
import time
from collections.abc import Callable
from typing import TextIO

from maproom.core.club.clock import MINUTE
from maproom.tui.linemode.line_io import PROMPT, LineIO
from maproom.tui.server.linemode.keyboard import Keyboard
from maproom.tui.server.session import goodbyes
from maproom.tui.server.session.member import ClubUser

_POLL_SECONDS = 0.25
_UPKEEP_SECONDS = 1
_BACK_WORDS = ("back", "lobby")
_NARROW_COLUMNS = 80
_FEWEST_COLUMNS = 16
_BELL = "\a"


class VisitEnded(Exception):
    """Its message is the goodbye. It is no EOFError, which only goes back from a question to the lobby."""


class MemberIO(LineIO):
    """Any of its methods may raise VisitEnded."""

    def __init__(
        self, user: ClubUser, keyboard: Keyboard, writer: TextIO, idle_minutes: float, upkeep: Callable[[], None]
    ) -> None:
        super().__init__(keyboard.reader, writer, ascii_only=user.display_options.ascii)
        self._user = user
        self._keyboard = keyboard
        self._idle_minutes = idle_minutes
        self._upkeep = upkeep
        self._upkeep_due = 0.0
        self._is_at_prompt = False

    @property
    def is_terminal(self) -> bool:
        """Under `ssh -T` a person can't be told from a script, so both are asked what a person is."""
        return True

    def say(self, *lines: str, end: str = "\n") -> None:
        """In a narrow window, such as a phone's, lines are broken between words."""
        columns = self._keyboard.columns
        if columns and columns < _NARROW_COLUMNS:
            lines = tuple(_wrapped(line, columns) for line in "\n".join(lines).split("\n"))
        self.say_unbroken(*lines, end=end)

    def say_unbroken(self, *lines: str, end: str = "\n") -> None:
        self._ascii_only = self._user.display_options.ascii
        if self._is_at_prompt:
            self._is_at_prompt = False
            lines = ("", *lines)
        try:
            super().say(*lines, end=end)
        except OSError:
            raise VisitEnded(goodbyes.GOODBYE) from None

    def means_leave(self, answer: str) -> bool:
        return super().means_leave(answer) or answer.strip().lower() in _BACK_WORDS

    def ring(self) -> None:
        """Rings the terminal's bell, as the next line is said."""
        self._writer.write(_BELL)

    def ask(self) -> str:
        while True:
            line = self.ask_briefly()
            if line is not None:
                return line

    def ask_briefly(self) -> str | None:
        """Returns the next line or, after a moment without one, None. The prompt stays until something is said."""
        if not self._is_at_prompt:
            self.say_unbroken(PROMPT + self._keyboard.echoed, end="")
            self._is_at_prompt = True
        try:
            line = self._keyboard.read_line(_POLL_SECONDS)
        except (EOFError, OSError):
            raise VisitEnded(goodbyes.GOODBYE) from None
        if line is not None:
            self._is_at_prompt = False
        elif time.monotonic() > self._keyboard.last_key_at + MINUTE * self._idle_minutes:
            raise VisitEnded(goodbyes.idle_goodbye(self._idle_minutes))
        self.check_access()
        return line

    def check_access(self) -> None:
        if time.monotonic() >= self._upkeep_due:
            self._upkeep_due = time.monotonic() + _UPKEEP_SECONDS
            self._upkeep()
        goodbye = goodbyes.access_goodbye(self._user)
        if goodbye:
            raise VisitEnded(goodbye)

    def end_prompt(self) -> None:
        """Goes to a new line, if the prompt is the last thing shown."""
        if self._is_at_prompt:
            self.say()


def _wrapped(line: str, columns: int) -> str:
    """What runs on is indented, so that no remark can pass for a line of its own."""
    indent = " " * (len(line) - len(line.lstrip()) + 2)
    return textwrap.fill(line, max(columns - 1, _FEWEST_COLUMNS), subsequent_indent=indent, break_on_hyphens=False)
