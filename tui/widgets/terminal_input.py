"""Turns what a terminal sends into events, whatever it sends.

Textual knows what each escape sequence means, and is asked about one at a time. Left to read the stream itself, it
raises at a malformed sequence, types an unknown one as keys, and waits for ever for the end of a paste.
"""

import re
import time
from collections.abc import Callable

from textual import events
from textual.message import Message

from maproom.tui.widgets.textual_internals import parse_sequence

_ESCAPE = "\x1b"
_PASTE_START = "\x1b[200~"
_PASTE_END = "\x1b[201~"
_STRING_ENDS = ("\x07", "\x1b\\")
_INVALID_BYTE = "\N{REPLACEMENT CHARACTER}"

_SEQUENCE = re.compile(
    r"""\x1b (?:
        \[M [^\x1b]{3}                          # a mouse report, in the oldest form
      | \[\[ [A-E]                              # a function key of the Linux console
      | \[ [0-9]+ \$ (?![py])                   # a shifted key of rxvt
      | \[ (?![M\[]) [ -?]* [@-~]               # most keys, and most reports
      | O [0-9;]* [@-~]                         # the keypad
      | [\]P_^X] [ -~]* (?: \x07 | \x1b\\ )     # a report that is a string
    )""",
    re.VERBOSE,
)
_UNFINISHED_SEQUENCE = re.compile(r"\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[ -?]*|O[0-9;]*|[\]P_^X][ -~]*\x1b?)?\Z")
_BROKEN_SEQUENCE = re.compile(r"\x1b(?:\[[ -?]*|[^\x00-\x1f])?")
_TEXT = re.compile(r"[^\x1b]+")

_SHORTEST_BURST = 3  # characters; a quick typist's keys can come in pairs
_LONG_BURST = 500

# How long a silence ends what is being received, in seconds.
_BURST_SILENCE = 0.03
_LONG_BURST_SILENCE = 0.3  # it comes in several packets
_SEQUENCE_SILENCE = 0.1
_PASTE_SILENCE = 1.0


class Burst(events.Event):
    """Text that came all at once: keys typed ahead over a slow link, or a paste that the terminal didn't mark."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text

    def as_keys(self) -> list[events.Key]:
        messages = parse_sequence(self.text.replace(_INVALID_BYTE, ""))
        return [message for message in messages if isinstance(message, events.Key)]


class InputParser:
    """Holds back whatever may not have all come yet. It has the methods of Textual's parser, to stand in for it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._held = ""
        self._last_fed_at = 0.0

    def feed(self, text: str) -> list[Message]:
        """Returns the events that this text completes."""
        self._held += text
        self._last_fed_at = self._clock()
        return self._take_events(is_complete=False)

    def tick(self) -> list[Message]:
        """Returns the events of what was held back, once it is clear that no more of it is coming."""
        if self._held and self._clock() - self._last_fed_at >= self._silence_needed():
            return self._take_events(is_complete=True)
        return []

    @property
    def is_waiting(self) -> bool:
        return bool(self._held)

    def _silence_needed(self) -> float:
        """In seconds, for what is held to count as complete; 0 if it does already."""
        held = self._held
        if held.startswith(_PASTE_START):
            return 0 if _PASTE_END in held else _PASTE_SILENCE
        if held.startswith(_ESCAPE):
            return _SEQUENCE_SILENCE if _UNFINISHED_SEQUENCE.match(held) else 0
        if _ESCAPE in held or len(held) < _SHORTEST_BURST:
            return 0
        return _LONG_BURST_SILENCE if len(held) >= _LONG_BURST else _BURST_SILENCE

    def _take_events(self, *, is_complete: bool) -> list[Message]:
        taken: list[Message] = []
        while self._held and (is_complete or not self._silence_needed()):
            if self._held.startswith(_PASTE_START):
                taken.append(self._take_paste())
            else:
                taken += self._take_piece()
        return taken

    def _take_paste(self) -> events.Paste:
        text, _, self._held = self._held.removeprefix(_PASTE_START).partition(_PASTE_END)
        return events.Paste(text.replace("\x00", ""))

    def _take_piece(self) -> list[Message]:
        """Takes one escape sequence, or the text up to the next."""
        match = _TEXT.match(self._held) or _SEQUENCE.match(self._held) or _BROKEN_SEQUENCE.match(self._held)
        assert match is not None
        piece = match[0]
        self._held = self._held[match.end() :]
        if piece == _ESCAPE:
            return [events.Key("escape", _ESCAPE)]
        if piece.endswith(_STRING_ENDS) and piece.startswith(_ESCAPE):
            return []
        if piece.startswith(_ESCAPE):
            return parse_sequence(piece)
        burst = Burst(piece)
        return [burst] if len(piece) >= _SHORTEST_BURST else [*burst.as_keys()]
