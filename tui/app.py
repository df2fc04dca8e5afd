"""The Textual app: it hands each key to the screen on top, and opens the screens that are asked for."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual import events
from textual.driver import Driver
from textual.filter import LineFilter, NoColor
from textual.message import Message
from textual.screen import Screen

from maproom.core.engine.errors import MaproomError
from maproom.tui import router
from maproom.tui.render.filters import Ascii, BasicColours, Recolour, ReversedCursor
from maproom.tui.render.palette import COLOUR_BLIND
from maproom.tui.screens import navigation
from maproom.tui.screens.base import MaproomScreen
from maproom.tui.screens.navigation import Destination, Navigator
from maproom.tui.screens.user import User
from maproom.tui.session import thinking
from maproom.tui.widgets.terminal_input import Burst
from maproom.tui.widgets.textual_internals import BaseApp

Opening = Callable[[Navigator], Awaitable[None]]
"""Puts up the first screen."""

_QUIT_KEYS = ("ctrl+c", "ctrl+q")


class MaproomApp(BaseApp, inherit_bindings=False):
    """Screens know it only as their Navigator."""

    TITLE = "Maproom"
    CSS_PATH = "maproom.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, user: User, opening: Opening | None = None) -> None:
        """With no `opening`, it starts at home."""
        super().__init__()
        self.animation_level = "none"
        self.user = user
        self._opening = opening
        self._apply_display_options()

    async def on_mount(self) -> None:
        await self._open_first_screen()

    async def _open_first_screen(self) -> None:
        if self._opening is None:
            await self.go(navigation.Home())
        else:
            await self._opening(self)
        if self.user.settings_fault:
            from maproom.tui.screens.dialogs.recovery import settings_dialog  # here, to keep start-up quick

            await self.show(settings_dialog(self, self.user.settings_fault, then=self._start_again))

    async def _start_again(self) -> None:
        """A screen takes its look as it is made, so the first one is made again once the settings are mended."""
        self.user.read_settings()
        self._apply_display_options()
        await self._open_first_screen()

    def post_message(self, message: Message) -> bool:
        """A key arrives here while earlier ones are still being answered, so one that leaves can cut a hint short."""
        if isinstance(message, events.Key) and message.key in ("escape", *_QUIT_KEYS):
            thinking.hurry_advice()
        return super().post_message(message)

    async def on_event(self, event: events.Event) -> None:
        """Finishes with each key before it takes the next.

        Textual queues keys at the focused widget, so those typed ahead over a slow link would go to
        the screen that the first of them has just closed.
        """
        if event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.Key):
            await self._take_key(event)
        elif isinstance(event, events.Paste):
            await self._take_paste(event.text)
        elif isinstance(event, Burst):
            await self._take_burst(event)
        elif isinstance(event, events.MouseEvent):
            await self._take_mouse(event)
        elif not isinstance(event, events.AppBlur):  # it would take the focus from a field, just as a file is dropped
            await super().on_event(event)

    async def _take_key(self, event: events.Key) -> None:
        if self.mouse_captured:
            self.capture_mouse(None)  # the key may close what is being dragged
        if event.key in _QUIT_KEYS:  # not bindings, which a dialog would hide
            self.exit()
        elif isinstance(self.screen, MaproomScreen):
            await self.screen.take_key(event)

    async def _take_paste(self, text: str) -> None:
        if isinstance(self.screen, MaproomScreen):
            await self.screen.take_paste(text)

    async def _take_burst(self, burst: Burst) -> None:
        screens = [screen for screen in self.screen_stack if isinstance(screen, MaproomScreen)]
        if any(screen.is_paste(burst.text, screens[-1]) for screen in screens):
            await self._take_paste(burst.text)
            return
        for key in burst.as_keys():
            if self.is_exiting:
                return
            await self.on_event(key)

    async def _take_mouse(self, event: events.MouseEvent) -> None:
        """Textual drops the focus when the pointer is over no widget, as it is when a drag leaves the window."""
        screen = self.screen
        focused = screen.focused
        await super().on_event(event)
        if screen.focused is not focused:
            screen.set_focus(focused)

    def get_driver_class(self) -> type[Driver]:
        # Imported here, so that the app's own module needs none of one system's.
        from maproom.tui.widgets.terminal_driver import driver_class

        return driver_class()

    # The Navigator

    async def go(self, destination: Destination) -> None:
        if isinstance(destination, navigation.Quit):
            self.exit()
            return
        try:
            await router.open_destination(self, destination)
        except MaproomError as error:
            from maproom.tui.screens.dialogs.recovery import recovery_dialog  # here, to keep start-up quick

            await self.show(recovery_dialog(self, error, then=partial(self.go, destination)))

    def show(self, screen: Screen[None]) -> Awaitable[None]:
        return self.push_screen(screen)

    async def show_only(self, screen: Screen[None]) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self.user.session = None
        self._apply_display_options()  # the settings may have changed
        await self.push_screen(screen)

    # The look

    def get_line_filters(self) -> list[LineFilter]:
        return [*self._display_filters, *super().get_line_filters()]

    def _apply_display_options(self) -> None:
        display_options = self.user.display_options
        self.no_color = not display_options.colour
        self._display_filters: list[LineFilter] = []
        self.has_basic_colours = display_options.basic_colours
        if not display_options.colour:
            self._display_filters.append(ReversedCursor())
        if display_options.basic_colours:
            self._display_filters.append(BasicColours())
        elif not display_options.colour:
            self._display_filters.append(NoColor())
        if self.user.settings.theme == "colour-blind":
            self._display_filters.append(Recolour(COLOUR_BLIND))
        if display_options.ascii:
            self._display_filters.append(Ascii())
