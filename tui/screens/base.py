"""What every screen shares."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, cast

from textual.binding import Binding, BindingType
from textual.screen import Screen

if TYPE_CHECKING:
    from maproom.tui.app import MaproomApp


LIST_KEYS = (("up", "step(-1)"), ("down", "step(1)"), ("pageup", "step(-15)"), ("pagedown", "step(15)"))


class MaproomScreen(Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False
    AUTO_FOCUS = ""  # it comes too late for keys typed ahead, so each screen sets focus as it mounts

    @property
    def maproom(self) -> "MaproomApp":
        return cast("MaproomApp", self.app)

    def follow(
        self, outdated: Callable[[], bool], catch_up: Callable[[], Awaitable[None]], seconds: float = 0.08
    ) -> None:
        """For as long as the screen lasts, catches up between keys whenever it is outdated.

        It polls on the bare event loop, as a tick of Textual's own timers costs twenty times as much.
        """

        async def if_still_here() -> None:
            if self.is_attached:
                await catch_up()
            loop.call_later(seconds, poll)

        def poll() -> None:
            if self.is_attached:
                if outdated():
                    self.app.call_later(if_still_here)
                else:
                    loop.call_later(seconds, poll)

        loop = asyncio.get_running_loop()
        loop.call_later(seconds, poll)

    async def action_close(self) -> None:
        await self.app.pop_screen()


def bind(actions: Iterable[tuple[str, str]]) -> list[BindingType]:
    """A screen's keys come before those of its widgets."""
    return [Binding(keys, action, priority=True) for keys, action in actions]
