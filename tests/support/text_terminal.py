"""Terminals for tests that read only the text of the screen. They are several times quicker than those with colours."""

import re

from support.terminal import Display, Terminal

_STYLE_CODE = re.compile(rb"\x1b\[[0-9;]*m")
_COMMAND_ENDED_BY_BELL = re.compile(rb"\x1b\][^\a]*(\a|$)")  # as for the shape of the pointer; it rings nothing


class TextDisplay(Display):
    """Works out the screen only when its text is asked for, and without styles. `output` still has every byte."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self._bytes_drawn = 0
        self._text = super().text

    def show(self, data):
        self.output += data

    @property
    def text(self):
        if self._bytes_drawn < len(self.output):
            self._stream.feed(_STYLE_CODE.sub(b"", self.output[self._bytes_drawn :]))
            self._bytes_drawn = len(self.output)
            self._text = super().text
        return self._text

    @property
    def prompt(self):
        return self.text.split("\n")[-2]

    @property
    def bells(self):
        """How many times the bell has rung."""
        return _COMMAND_ENDED_BY_BELL.sub(b"", self.output).count(b"\a")

    def wait_until(self, condition, what="what was awaited"):
        def holds_once_all_is_read():
            self.settle(quiet=0)
            return condition()

        super().wait_until(holds_once_all_is_read, what)


class TextTerminal(TextDisplay, Terminal):
    """Runs a program on a real pseudo-terminal."""
