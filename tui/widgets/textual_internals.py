"""All that Maproom needs of Textual's private parts. It is why pyproject.toml holds Textual to one minor version."""

import asyncio
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from rich.console import COLOR_SYSTEMS, Console, RenderableType
from rich.control import Control
from rich.style import Style
from textual import events, messages
from textual._compositor import ChopsUpdate, CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.binding import ActiveBinding
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from maproom.tui.render.minimal_update import Run, escape_codes

# Not focus reports, which would take the focus from a field, nor sizes, which the system tells more reliably.
_WANTED_INPUT = (events.Key, events.MouseEvent, messages.TerminalSupportsSynchronizedOutput)
_WRAP_ON = "\x1b[?7h"
_WRAP_OFF = "\x1b[?7l"
_LONGEST_SEQUENCE = 32  # Textual types out a longer one as keys

_keys_by_sequence: dict[str, tuple[str, str | None]] = {}
"""The name and character of each key that has come so far, as making a parser takes longer than a key should."""
_MOST_KEYS_KEPT = 500


def parse_sequence(text: str) -> list[Message]:
    """The events for one escape sequence, or for text with none in it. An unknown or malformed sequence has none."""
    if text in _keys_by_sequence:
        return [events.Key(*_keys_by_sequence[text])]
    parsed = _parse(text)
    match parsed:
        case [events.Key() as key] if len(_keys_by_sequence) < _MOST_KEYS_KEPT:
            _keys_by_sequence[text] = (key.key, key.character)
    return parsed


def _parse(text: str) -> list[Message]:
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


def active_binding(screen: Screen[None], key: str) -> ActiveBinding | None:
    """As `screen.active_bindings.get(key)`, but without checking the action of every other key."""
    found = None
    for node, bindings in screen._modal_binding_chain:
        for binding in bindings.key_to_bindings.get(key, ()):
            is_enabled = screen.app._check_action_state(binding.action, node)
            takes_precedence = found is None or (binding.priority and not found.binding.priority)
            if is_enabled is not False and takes_precedence:
                found = ActiveBinding(node, binding, bool(is_enabled))
    return found


class _MinimalUpdate(CompositorUpdate):
    def __init__(self, runs: Iterable[Run]) -> None:
        self._runs = runs

    def render_segments(self, console: Console) -> str:
        return escape_codes(self._runs, COLOR_SYSTEMS[console.color_system or "256"])


def _changed_runs(update: ChopsUpdate) -> Iterator[Run]:
    """The part of each widget's row that lies in a changed span."""
    for y, start, stop in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            left = max(x, start)
            right = min(end, stop)
            if strip is not None and left < right:
                yield Run(left, y, strip.crop(left - x, right - x))


class BaseApp(App[None], inherit_bindings=False):
    """An app that sends minimal updates, and leaves it to its caller to report a crash."""

    has_basic_colours = False
    """Whether what is drawn without colour is then tinted, for a terminal that has few."""

    def __init__(self) -> None:
        super().__init__(ansi_color=True)  # so that the palette's 256 colours are sent as they are
        # Maproom has neither, and each screen would mount a widget for each.
        self._disable_tooltips = True
        self._disable_notifications = True
        self.first_frame_drawn = asyncio.Event()

    def is_whole_display(self, widget: Widget) -> bool:
        """Whether the terminal shows this widget and nothing else, and Textual has no drawing of it still to do."""
        if self._batch_count or not self.screen_stack or widget.parent is not self.screen:
            return False
        screen = self.screen
        if screen._layout_required or screen._repaint_required or screen._dirty_widgets or widget._repaint_regions:
            return False
        return screen._compositor.visible_widgets.keys() == {screen, widget} and widget.content_region == screen.region

    def draw_directly(self, widget: Widget, runs: Sequence[Run]) -> None:
        """Sends the terminal parts of a widget that `is_whole_display`. Textual would render each row in full."""
        for line_filter in self.get_line_filters():
            _, background = widget.background_colors
            runs = [Run(x, y, line_filter.apply(list(segments), background)) for x, y, segments in runs]
        widget._styles_cache._dirty_lines.update(run.y for run in runs)  # for whenever Textual next draws these rows
        self._display(self.screen, _MinimalUpdate(runs))  # type: ignore[arg-type]

    def draw_wrapped(self, row: int, text: str, style: Style | None) -> None:
        """Has the terminal itself carry the text on to the next rows, so that it knows them for one line."""
        if self._driver is not None:
            styled = style.render(text, color_system=self.console._color_system) if style else text
            self._driver.write(f"{Control.move_to(0, row)}{_WRAP_ON}{styled}{_WRAP_OFF}")
            self._driver.flush()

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
            renderable = _MinimalUpdate(_changed_runs(renderable))  # type: ignore[assignment]
        super()._display(screen, renderable)
        if renderable is not None and not self._batch_count:  # Textual drops what is drawn while the app mounts
            self.first_frame_drawn.set()
