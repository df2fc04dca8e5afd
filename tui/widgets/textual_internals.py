"""All that Maproom needs of Textual's private parts. It is why pyproject.toml holds Textual to one minor version."""

import sys
from collections.abc import Callable, Iterator

from rich.console import COLOR_SYSTEMS, Console, RenderableType
from textual import events, messages
from textual._compositor import ChopsUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.screen import Screen

from maproom.tui.render.minimal_update import Run, escape_codes

# Not focus reports, which would take the focus from a field, nor sizes, which the system tells more reliably.
_WANTED_INPUT = (events.Key, events.MouseEvent, messages.TerminalSupportsSynchronizedOutput)
_LONGEST_SEQUENCE = 32  # Textual types out a longer one as keys


def parse_sequence(text: str) -> list[Message]:
    """The events for one escape sequence, or for text with none in it. An unknown or malformed sequence has none."""
    if not text or (text.startswith("\x1b") and len(text) > _LONGEST_SEQUENCE):
        return []
    try:
        return [message for message in XTermParser().feed(text) if isinstance(message, _WANTED_INPUT)]
    except (ValueError, OverflowError):
        return []


if sys.platform == "win32":

    def replace_windows_parser(make_parser: Callable[[], object]) -> None:
        """The thread that reads a Windows console makes its own parser, and has no hook for another."""
        from textual.drivers import win32

        vars(win32)["XTermParser"] = lambda debug: make_parser()


class _MinimalUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        return escape_codes(self._changed_runs(), COLOR_SYSTEMS[console.color_system or "256"])

    def _changed_runs(self) -> Iterator[Run]:
        """The part of each widget's row that lies in a changed span."""
        for y, start, stop in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                left = max(x, start)
                right = min(end, stop)
                if strip is not None and left < right:
                    yield Run(left, y, strip.crop(left - x, right - x))


class BaseApp(App[None], inherit_bindings=False):
    """An app that sends minimal updates, and leaves it to its caller to report a crash."""

    has_basic_colours = False
    """Whether what is drawn without colour is then tinted, for a terminal that has few."""

    @property
    def is_exiting(self) -> bool:
        return self._exit

    @property
    def failure(self) -> Exception | None:
        """What ended the app, if it crashed."""
        if self._exception is not None:
            return self._exception
        if self.return_code:
            return RuntimeError("the terminal's input broke")
        return None

    def panic(self, *renderables: RenderableType) -> None:
        self._return_code = 1
        super().panic(*renderables)

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback with every local."""

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = _MinimalUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)
