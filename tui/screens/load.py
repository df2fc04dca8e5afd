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
from maproom.tui.screens import navigation
from maproom.tui.screens.base import bind
from maproom.tui.screens.dialogs.menus import Dialog, MenuScreen, error_dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.save_summary import describe
from maproom.tui.widgets.key_line import KeyLine
from maproom.tui.widgets.menu import Choice, Menu

FileAction = Callable[[Path], Awaitable[None]]

_SCENARIO_NAME_SHOWN = 40  # characters


def saved_games(navigator: Navigator) -> "LoadScreen":
    async def open_save(path: Path) -> None:
        await navigator.go(navigation.OpenSave(path))

    async def review_save(path: Path) -> None:
        await navigator.go(navigation.ReviewSave(path))

    return LoadScreen("Load a game", navigator.user.library.games, open_save, review_file=review_save)


class LoadScreen(MenuScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [("escape,backspace,q", "close"), ("x,delete", "delete"), ("v", "review")]
    )

    def __init__(
        self,
        title: str,
        list_files: Callable[[], Iterable[LibraryEntry]],
        open_file: FileAction,
        other_choices: Sequence[Choice] = (),
        review_file: FileAction | None = None,
    ) -> None:
        super().__init__()
        self._heading = title
        self._list_files = list_files
        self._open_file = open_file
        self._other_choices = other_choices
        self._review_file = review_file
        self._entries: list[LibraryEntry] = []

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = self._heading
            yield Menu()
        keys = [("↑↓", "pick"), ("enter", "open")]
        keys += [(choice.key, choice.label.lower()) for choice in self._other_choices]
        if self._review_file:
            keys.append(("v", "review"))
        yield KeyLine([*keys, ("x", "delete"), ("esc", "back")])

    def on_mount(self) -> None:
        self._fill_menu()

    def on_screen_resume(self) -> None:
        """A review may have led to a sandbox, which is a new save."""
        if self._review_file and len(self._entries) != len(list(self._list_files())):
            self._fill_menu()

    async def action_review(self) -> None:
        if self._review_file and self._picked:
            await self._review_file(self._picked.path)

    async def action_delete(self) -> None:
        entry = self._picked
        if entry is None:
            return
        if self.user.is_playing(entry.path):
            await self.navigator.show(error_dialog(MaproomError("that is the game you are playing")))
            return
        choices = [Choice("k", "Keep it"), Choice("d", "Delete it", partial(self._delete, entry))]
        await self.navigator.show(Dialog("Delete this save?", choices, ": ".join(describe(entry))))

    @property
    def _picked(self) -> LibraryEntry | None:
        at = self.menu.highlighted or 0
        return self._entries[at] if at < len(self._entries) else None

    def _fill_menu(self) -> None:
        self._entries = list(self._list_files())
        choices = [*map(self._choice_for, self._entries), *self._other_choices]
        self.menu.offer(choices or [Choice("", "There are no saved games yet.")], self.menu.highlighted or 0)

    def _choice_for(self, entry: LibraryEntry) -> Choice:
        title, standing = describe(entry)
        listing = entry.summary
        if listing and listing.name and listing.format == FORMAT:
            title += f" (named save of {printable(listing.scenario.name[:_SCENARIO_NAME_SHOWN])})"
        return Choice("", title, partial(self._open_file, entry.path), f"  {entry.modified:%d %b %H:%M} · {standing}")

    async def _delete(self, entry: LibraryEntry) -> None:
        try:
            self.user.library.delete(entry)
        except MaproomError as error:
            await self.navigator.show(error_dialog(error))
        self._fill_menu()
