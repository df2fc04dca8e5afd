"""A list of saved games, or of events."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.saves.storage.format import FORMAT
from maproom.saves.storage.library import LibraryEntry
from maproom.tui.screens.base import bind
from maproom.tui.screens.dialogs.menus import Dialog, MenuScreen
from maproom.tui.session.save_summary import describe
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.menu import Choice, Menu


class Load(MenuScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [("escape,backspace,q", "close"), ("x,delete", "delete"), ("v", "review")]
    )

    def __init__(
        self,
        title: str,
        files: Callable[[], Iterable[LibraryEntry]],
        open_file: Callable[[Path], Awaitable[None]],
        more: Sequence[Choice] = (),
        review: Callable[[Path], Awaitable[None]] | None = None,
    ) -> None:
        super().__init__()
        self._heading, self._files, self._open_file, self._more = title, files, open_file, more
        self._review = review

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = self._heading
            yield Menu()
        yield KeyLine(
            [
                ("↑↓", "pick"),
                ("enter", "open"),
                *((c.key, c.label.lower()) for c in self._more),
                *[("v", "review")] * bool(self._review),
                ("x", "delete"),
                ("esc", "back"),
            ]
        )

    def on_mount(self) -> None:
        self._list()

    def on_screen_resume(self) -> None:
        """A review may have led to a sandbox, which is a new save."""
        if self._review and len(self._games) != len(list(self._files())):
            self._list()

    def _list(self) -> None:
        self._games = list(self._files())
        choices = [*map(self._choice, self._games), *self._more]
        self.menu.offer(choices or [Choice("", "There are no saved games yet.")], self.menu.highlighted or 0)

    def _choice(self, game: LibraryEntry) -> Choice:
        title, standing = describe(game)
        named = game.listing and game.listing.name and game.listing.format == FORMAT
        detail = f"  {game.modified:%d %b %H:%M} · {standing}"
        title += f" (named save of {printable(game.listing.scenario.name[:40])})" if named and game.listing else ""
        return Choice("", title, partial(self._open_file, game.path), detail)

    async def action_review(self) -> None:
        if self._review and (at := self.menu.highlighted or 0) < len(self._games):
            await self._review(self._games[at].path)

    async def action_delete(self) -> None:
        if (self.menu.highlighted or 0) >= len(self._games):
            return
        game = self._games[self.menu.highlighted or 0]
        if self.maproom.is_playing(game.path):
            await self.maproom.complain(MaproomError("that is the game you are playing"))
            return
        choices = [Choice("k", "Keep it"), Choice("d", "Delete it", partial(self._delete, game))]
        await self.app.push_screen(Dialog("Delete this save?", choices, ": ".join(describe(game))))

    async def _delete(self, game: LibraryEntry) -> None:
        try:
            self.maproom.library.delete(game)
        except MaproomError as error:
            await self.maproom.complain(error)
        self._list()
