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
from maproom.saves.storage.listing import LibraryEntry
from maproom.tui.screens import navigation
from maproom.tui.screens.base import bind
from maproom.tui.screens.dialogs.menus import Dialog, MenuScreen, error_dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.session.save_summary import BACKUP_OFFER, RESTORE_LABEL, describe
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
        """A review may have led to a sandbox, which is a new save, and a backup may have been restored."""
        if self._entries != list(self._list_files()):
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
        label, consequence = _deletion_terms(entry)
        choices = [Choice("k", "Keep it"), Choice("d", label, partial(self._delete, entry))]
        if _can_be_restored(entry):
            choices.append(Choice("r", RESTORE_LABEL, partial(self._change_file, entry.file.restore_backup)))
        text = ": ".join(describe(entry))
        await self.navigator.show(Dialog("Delete this save?", choices, f"{text}\n\n{consequence}".strip()))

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
        if _can_be_restored(entry):
            await self._change_file(entry.file.set_aside)
        else:
            await self._change_file(partial(self.user.library.delete, entry))

    async def _change_file(self, change: Callable[[], object]) -> None:
        try:
            change()
        except MaproomError as error:
            await self.navigator.show(error_dialog(error))
        self._fill_menu()


def _can_be_restored(entry: LibraryEntry) -> bool:
    if entry.is_kept_elsewhere or entry.is_backup:
        return False
    return entry.file.fault() is not None and entry.file.has_good_backup()


def _deletion_terms(entry: LibraryEntry) -> tuple[str, str]:
    """Returns the label of the choice that takes it off the list, and what else the player should know of it."""
    if entry.is_kept_elsewhere:
        return "Delete it from this list", "The file itself stays where it is."
    if entry.is_backup:
        return "Delete it", "This is the only good copy of a file that won't open."
    file = entry.file
    if file.fault() is None:
        return "Delete it", ""
    if file.has_good_backup():
        if_set_aside = "If you set it aside, it and its backup leave this list, but stay in their folder."
        return "Set it aside", f"It won't open. {BACKUP_OFFER}\n\n{if_set_aside}"
    return "Set it aside", "It won't open, and has no good backup. It will leave this list, but stay in its folder."
