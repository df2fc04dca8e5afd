"""The list of saved games."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from maproom.core.errors import MaproomError
from maproom.saves.library import Shelved
from maproom.tui.screens.base import bind
from maproom.tui.screens.menus import Dialog, MenuScreen
from maproom.tui.starting import describe
from maproom.tui.widgets.keyline import KeyLine
from maproom.tui.widgets.menu import Choice, Menu


class Load(MenuScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind([("escape,backspace,q", "close"), ("x,delete", "delete")])

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Load a game"
            yield Menu()
        yield KeyLine([("↑↓", "pick"), ("enter", "load"), ("x", "delete"), ("esc", "back")])

    def on_mount(self) -> None:
        self._list()

    def _list(self) -> None:
        self._games = list(self.maproom.library.games())
        choices = [self._choice(game) for game in self._games]
        self.menu.offer(choices or [Choice("", "There are no saved games yet.")], self.menu.highlighted or 0)

    def _choice(self, game: Shelved) -> Choice:
        title, standing = describe(game)
        kind = "named save" if game.listing and game.listing.name else "autosave"
        detail = f"  {game.modified:%d %b %H:%M} · {kind} · {standing}"
        return Choice("", title, partial(self.maproom.open_save, game.path), detail)

    async def action_delete(self) -> None:
        if not self._games:
            return
        game = self._games[self.menu.highlighted or 0]
        if self.maproom.is_playing(game.path):
            await self.maproom.complain(MaproomError("that is the game you are playing"))
            return
        choices = [Choice("k", "Keep it"), Choice("d", "Delete it", partial(self._delete, game))]
        await self.app.push_screen(Dialog("Delete this save?", choices, ": ".join(describe(game))))

    async def _delete(self, game: Shelved) -> None:
        try:
            self.maproom.library.delete(game)
        except MaproomError as error:
            await self.maproom.complain(error)
        self._list()
