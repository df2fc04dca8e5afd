"""The lobby: who is on, and the games and events to go to."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.club.shared_game import SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.saves.club.games import Posted, SharedGameFile
from maproom.saves.club.presence import who_is_on
from maproom.saves.storage.library import LibraryEntry
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, clipped
from maproom.tui.render.typeset import wrap
from maproom.tui.screens import navigation
from maproom.tui.screens.base import LIST_KEYS, MaproomScreen, bind
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.server import limits, lobby_rows, tournament_screens
from maproom.tui.server.game_screen import SharedGameScreen
from maproom.tui.server.member import ClubUser
from maproom.tui.server.new_game import guided_game, new_table, quick_game
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.listing import Item, Listing
from maproom.tui.widgets.menu import Choice
from maproom.tui.widgets.tab_bar import tab_bar

_LOOK_SECONDS = 0.5
_WELCOME = (
    "There are no games yet. Press n to set one up with a friend, g for a quick game against the computer, "
    "or f for a first game, with a lesson at each step."
)


class Lobby(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            *LIST_KEYS,
            ("tab", "step(1)"),
            ("shift+tab", "step(-1)"),
            ("enter,space", "open"),
            ("w", "open(True)"),
            ("n", "new"),
            ("g", "quick"),
            ("f", "guided"),
            ("e", "new_event"),
            ("s", "settings"),
            ("x,delete", "leave"),
            ("question_mark", "help"),
            ("q", "app.quit"),
        ]
    )

    def __init__(self, user: ClubUser) -> None:
        super().__init__()
        self._member, self._listing = user, Listing()
        self._things: dict[int, Posted | LibraryEntry] = {}
        self._keys: dict[Path, int] = {}
        self._stamps: list[int] = []
        self._online: list[str] = []
        self._calls = 0
        self._canvas = Canvas(self._paint)
        self._read(ring=False)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.follow(lambda: self._stamps != self._folder_stamps(), self._refresh, _LOOK_SECONDS)

    def _folder_stamps(self) -> list[int]:
        club_folder = self._member.club_folder
        return [(club_folder.folder / name).stat().st_mtime_ns for name in ("games", "online", "events")]

    async def _refresh(self) -> None:
        self._read(ring=True)
        self._canvas.repaint()

    def _read(self, *, ring: bool) -> None:
        user = self._member
        self._stamps = self._folder_stamps()
        self._online = list(dict.fromkeys(who_is_on(user.club_folder.online)))
        rows = lobby_rows.rows(user.login, user.club_folder.games.postings(), list(user.library.events()))
        keys = [self._keys.setdefault(row.thing.path, len(self._keys)) for row in rows]
        self._things = {key: row.thing for key, row in zip(keys, rows, strict=True)}
        inks = (palette.TONES["strong"] if row.calls else palette.TEXT for row in rows)
        items = [Item(row.cells, key, ink, row.group) for row, key, ink in zip(rows, keys, inks, strict=True)]
        self._listing.fill(lobby_rows.HEADINGS, items)
        was, self._calls = self._calls, sum(row.calls for row in rows)
        if ring and self._calls > was:
            self.app.bell()
        if self._calls and not was:
            self._listing.step(-len(items))  # what calls is at the top

    @property
    def _picked(self) -> Posted | LibraryEntry | None:
        return self._things[self._listing.picked.key] if self._listing.picked else None

    def _paint(self, width: int, height: int) -> CellGrid:
        user, picked = self._member, self._picked
        grid = CellGrid(width, height)
        role = f"{user.login}{', organiser' * user.is_organiser} "
        grid.paste(0, 0, tab_bar("Maproom club", (), "", width, [(role, palette.TEXT.on(palette.BAR))]))
        on = f"On now ({len(self._online)}): {', '.join(self._online)}"
        clamp = f"The window is limited to {limits.WIDEST} by {limits.TALLEST}. " * user.window_is_clamped
        grid.write(1, height - 2, [(clipped(clamp + on, width - 2), palette.QUIET)])
        empty: list[Line] = [[], *([(f" {line}", palette.TEXT)] for line in wrap(_WELCOME, width - 2))]
        body = max(height - 4, 1)
        grid.paste(0, 1, CellGrid.of(self._listing.lines(width, body) if picked else empty, width, body))
        opens, leaves = lobby_rows.verbs(user.login, picked.posting) if isinstance(picked, Posted) else ("open", "")
        keys = [
            *[("enter", opens)] * bool(picked),
            *[("w", "watch")] * (opens == "join"),
            ("n", "new game"),
            ("g", "quick game"),
            *[("x", leaves)] * bool(leaves),
            *[("e", "new event")] * user.is_organiser,
            ("s", "settings"),
            ("f", "guided game"),
            ("?", "help"),
            ("q", "quit"),
        ]
        grid.write(0, height - 1, key_line(keys, width))
        return grid

    async def _guarded(self, action: Callable[[], Awaitable[None]]) -> None:
        try:
            await action()
        except MaproomError as error:
            await self.navigator.show(error_dialog(error))
        await self._refresh()

    def action_step(self, by: int) -> None:
        self._listing.step(by)
        self._canvas.repaint()

    async def action_open(self, watch: bool = False) -> None:
        picked = self._picked
        if isinstance(picked, LibraryEntry):
            await self._guarded(partial(tournament_screens.attend, self.navigator, picked.path))
        elif picked:
            seats = (
                []
                if watch or picked.posting.finished
                else picked.posting.company.seats_for(self._member.login, picked.posting.seats)
            )
            choices = [
                Choice("", f"Play {side.capitalize()}", partial(self._guarded, partial(self._sit, picked.path, side)))
                for side in seats
            ]
            if len(choices) > 1:
                await self.navigator.show(Dialog("Which seat?", choices))
            else:
                await self._guarded(partial(self._sit, picked.path, *seats))

    async def _sit(self, path: Path, side: str | None = None) -> None:
        file = SharedGameFile(path)
        if side:
            file.update(lambda game: game.joined(self._member.login, side))
        await self.navigator.show_only(SharedGameScreen(self._member, file))

    async def action_new(self) -> None:
        await self._guarded(partial(new_table, self.navigator, self._member))

    async def action_quick(self) -> None:
        await self._guarded(partial(quick_game, self.navigator, self._member))

    async def action_guided(self) -> None:
        await self._guarded(partial(guided_game, self.navigator, self._member))

    async def action_new_event(self) -> None:
        await self._guarded(partial(tournament_screens.begin, self.navigator))

    async def action_leave(self) -> None:
        picked, user = self._picked, self._member
        verb = lobby_rows.verbs(user.login, picked.posting)[1] if isinstance(picked, Posted) else ""
        if not (picked and verb):
            return

        async def leave() -> None:
            if verb == "delete":
                user.club_folder.games.leave(picked.path, user.login)
            else:
                change = SharedGame.resigned if verb == "resign" else SharedGame.declined
                SharedGameFile(picked.path).update(lambda game: change(game, user.login))

        choices = [Choice("k", "Keep it"), Choice("y", f"Yes, {verb} it", partial(self._guarded, leave))]
        about = ": ".join(map(str, self._listing.picked.cells[:2])) if self._listing.picked else ""
        await self.navigator.show(Dialog(f"{verb.capitalize()} this game?", choices, about))

    async def action_settings(self) -> None:
        await self.navigator.go(navigation.ChangeSettings())

    async def action_help(self) -> None:
        await self.navigator.show(Dialog("The lobby", [Choice("b", "Back")], lobby_rows.HELP, "wide"))
