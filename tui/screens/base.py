"""What every screen shares: its way to other screens, and how it takes keys."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple, cast

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen

from maproom.tui.screens.navigation import Navigator
from maproom.tui.screens.user import User
from maproom.tui.widgets.textual_internals import BaseApp, active_binding

LIST_KEYS = (("up", "step(-1)"), ("down", "step(1)"), ("pageup", "step(-15)"), ("pagedown", "step(15)"))

_POLL_SECONDS = 0.08


class Key(NamedTuple):
    """A line of a screen's page of keys, and the bindings that it stands for."""

    shown: str
    does: str
    actions: dict[str, str]
    """Textual's name for a key, and the action that it runs."""


def bind(actions: Iterable[tuple[str, str]]) -> list[BindingType]:
    """Bindings for pairs of keys and actions. A screen's keys come before those of its widgets."""
    return [Binding(keys, action, priority=True) for keys, action in actions]


def bind_keys(keys: Iterable[Key]) -> list[BindingType]:
    bindings = []
    for key in keys:
        bindings += bind(key.actions.items())
    return bindings


class MaproomScreen(Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False
    AUTO_FOCUS = ""  # it comes too late for keys typed ahead, so each screen sets focus as it mounts

    @property
    def navigator(self) -> Navigator:
        return cast(Navigator, self.app)

    @property
    def user(self) -> User:
        return self.navigator.user

    async def wait_for_first_frame(self) -> None:
        """Returns once the app has drawn its first screen, whichever that was."""
        await cast(BaseApp, self.app).first_frame_drawn.wait()

    # Input. The app waits for each of these before it takes the next key.

    async def take_key(self, event: events.Key) -> None:
        """Types the key, if the screen is taking text; otherwise runs the action that is bound to it."""
        if self.takes_text and event.is_printable and event.character:
            self.take_text(event.character)
            return
        active = active_binding(self, self.bound_key(event))
        if active is not None:
            await self.app.run_action(active.binding.action, active.node)

    async def take_paste(self, text: str) -> None:
        if self.takes_text:
            self.take_text(text)

    def is_paste(self, burst: str, top_screen: "MaproomScreen") -> bool:
        """Whether text that came all at once, here or in a dialog above, is a paste and not keys typed ahead."""
        return False

    def run_between_keys(self, action: Callable[[], Awaitable[None]]) -> None:
        """Runs what a click asks for, unless an earlier click or key has by then closed or covered this screen."""

        async def run_if_on_top() -> None:
            if self.app.screen is self:
                await action()

        self.app.call_later(run_if_on_top)

    def get_focusable_widget_at(self, x: int, y: int) -> None:
        """A click never moves the focus, since the keys that follow it are meant for the same widget."""

    @property
    def takes_text(self) -> bool:
        """Whether printable keys are text for `take_text` just now, and not commands."""
        return False

    def take_text(self, text: str) -> None:
        raise NotImplementedError

    def bound_key(self, event: events.Key) -> str:
        """The key whose binding this press should run."""
        return event.key

    async def action_close(self) -> None:
        await self.app.pop_screen()

    def follow(
        self, is_outdated: Callable[[], bool], catch_up: Callable[[], Awaitable[None]], seconds: float = _POLL_SECONDS
    ) -> None:
        """For as long as the screen lasts, catches up between keys whenever it is outdated.

        It polls on the bare event loop, as a tick of Textual's own timers costs twenty times as much.
        """
        loop = asyncio.get_running_loop()

        async def catch_up_and_poll_again() -> None:
            if self.is_attached:
                await catch_up()
            loop.call_later(seconds, poll)

        def poll() -> None:
            if not self.is_attached:
                return
            if is_outdated():
                self.app.call_later(catch_up_and_poll_again)
            else:
                loop.call_later(seconds, poll)

        loop.call_later(seconds, poll)
