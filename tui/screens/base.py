"""What every screen shares."""

from collections.abc import Iterable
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

    async def action_close(self) -> None:
        await self.app.pop_screen()


def bind(actions: Iterable[tuple[str, str]]) -> list[BindingType]:
    """A screen's keys come before those of its widgets."""
    return [Binding(keys, action, priority=True) for keys, action in actions]
