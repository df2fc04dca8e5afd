"""The app for a member of a club server. Its home is the lobby, and it opens no file by name."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual import events
from textual.geometry import Size
from textual.screen import Screen

from maproom.core.club.clock import MINUTE
from maproom.tui.app import MaproomApp, Opening
from maproom.tui.render.cell_grid import NARROW_WIDTH
from maproom.tui.screens import navigation
from maproom.tui.screens.navigation import Destination
from maproom.tui.server.limits import LARGEST_WINDOW, clamp_window
from maproom.tui.server.screens.game_screen import SharedGameScreen
from maproom.tui.server.screens.lobby import Lobby
from maproom.tui.server.screens.narrow_window import narrow_window_dialog
from maproom.tui.server.session import goodbyes
from maproom.tui.server.session.member import ClubUser

_CHECK_SECONDS = 1


class ClubApp(MaproomApp):
    """It ends by itself when the member has been idle too long, or loses their access or their role."""

    CSS_PATH = "../../maproom.tcss"
    user: ClubUser

    def __init__(
        self,
        user: ClubUser,
        idle_minutes: float,
        opening: Opening | None = None,
        *,
        upkeep: Callable[[], None] = lambda: None,
    ) -> None:
        """`upkeep` is called every second."""
        super().__init__(user, opening)
        self._upkeep = upkeep
        self.goodbye = goodbyes.GOODBYE
        """What the member is told once the app has ended."""
        self.game_in_lines: Path | None = None
        """The game that the member wants to go on with in line mode, once the app has ended."""
        self._accepts_narrow_map = False
        self._idle_minutes = idle_minutes
        self._last_key_at = time.monotonic()

    def on_ready(self) -> None:
        self._check_idle()
        self.set_interval(_CHECK_SECONDS, self._run_checks)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._last_key_at = time.monotonic()
        elif isinstance(event, events.Resize):
            self._clamp_window(event)
            self.set_class(event.size.width < NARROW_WIDTH, "narrow")
        await super().on_event(event)

    async def go(self, destination: Destination) -> None:
        if isinstance(destination, navigation.Home):
            await self.show_only(Lobby(self.user))
        else:
            await super().go(destination)

    async def show_only(self, screen: Screen[None]) -> None:
        """Before a game's map is shown in too narrow a window, the member is offered the game in lines."""
        is_too_narrow = self.size.width < NARROW_WIDTH and not self._accepts_narrow_map
        if is_too_narrow and isinstance(screen, SharedGameScreen):
            in_lines = partial(self._play_in_lines, screen.session.file.path)
            await self.show(narrow_window_dialog(self.size, in_lines, partial(self._show_map_anyway, screen)))
        else:
            await super().show_only(screen)

    async def _play_in_lines(self, game: Path) -> None:
        self.game_in_lines = game
        self.exit()

    async def _show_map_anyway(self, screen: SharedGameScreen) -> None:
        self._accepts_narrow_map = True
        await self.show_only(screen)

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Does nothing, as it would open a browser on the server."""

    def _clamp_window(self, event: events.Resize) -> None:
        """The gateway clamps the window too, but a terminal can also report its size among the keys."""
        columns, rows = clamp_window(event.size.width, event.size.height)
        self.user.window_is_clamped = columns == LARGEST_WINDOW.columns or rows == LARGEST_WINDOW.rows
        event.size = event.virtual_size = event.container_size = Size(columns, rows)

    def _run_checks(self) -> None:
        self._upkeep()
        self._check_access()

    def _check_access(self) -> None:
        goodbye = goodbyes.access_goodbye(self.user)
        if goodbye:
            self._leave(goodbye)

    def _check_idle(self) -> None:
        seconds_left = self._last_key_at + MINUTE * self._idle_minutes - time.monotonic()
        if seconds_left > 0:
            self.set_timer(seconds_left, self._check_idle)
        else:
            self._leave(goodbyes.idle_goodbye(self._idle_minutes))

    def _leave(self, goodbye: str) -> None:
        self.goodbye = goodbye
        self.exit()
