"""The lobby: who is online, and the games and tournaments to go to."""

import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.saves.club.game_index import DamagedGame, GameEntry
from maproom.saves.storage.listing import LibraryEntry
from maproom.saves.storage.stored_file import UnopenableFile
from maproom.scenarios import guided
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import NARROW_WIDTH, CellGrid, Line, Span, clipped
from maproom.tui.render.plain_text import sentence
from maproom.tui.screens.base import LIST_KEYS, MaproomScreen, bind
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.dialogs.recovery import recovery_dialog
from maproom.tui.server.limits import LARGEST_WINDOW
from maproom.tui.server.screens import club_menu, new_game, tournaments
from maproom.tui.server.screens.action_dialogs import action_choices, ask
from maproom.tui.server.screens.game_screen import SharedGameScreen
from maproom.tui.server.screens.lobby_drawing import RowPainter, help_page
from maproom.tui.server.session import damaged_files, lobby_rows
from maproom.tui.server.session.game_actions import GameAction, actions_for, call_to_act
from maproom.tui.server.session.lobby_rows import LobbyRow
from maproom.tui.server.session.lobby_state import LobbyState
from maproom.tui.server.session.member import ClubUser
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import Keys, key_line
from maproom.tui.widgets.listing import Item, Listing
from maproom.tui.widgets.menu import Action, Choice
from maproom.tui.widgets.tab_bar import tab_bar

_POLL_SECONDS = 0.5
_ROWS_AROUND_LIST = 4  # the title, who is online, the keys, and a gap or else more keys
_REMATCH = "rematch"
_DETAIL_ROWS = 4
_FEWEST_ROWS_FOR_LIST = 8
"""The details and the welcome give way, rather than leave the list fewer."""


class Lobby(MaproomScreen):
    """A member's home screen. It follows the club's folder, and rings when something new awaits the member."""

    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            *LIST_KEYS,
            ("tab", "step(1)"),
            ("shift+tab", "step(-1)"),
            ("enter,space", "open"),
            ("w", "open(True)"),
            ("n", "new_game"),
            ("g", "quick_game"),
            ("f", "guided_game"),
            ("m", "menu"),
            ("a", "menu_entry('guided')"),
            ("e", "menu_entry('event')"),
            ("s", "menu_entry('settings')"),
            ("x,delete", "game_actions"),
            ("r", "rematch"),
            ("question_mark", "help"),
            ("q", "app.quit"),
        ]
    )

    def __init__(self, user: ClubUser) -> None:
        super().__init__()
        self._member = user
        self._listing = Listing()
        self._item_keys: dict[Path, int] = {}
        """A lasting key for each file, so that the cursor stays with its game when the order changes."""
        self._rows_by_key: dict[int, LobbyRow] = {}
        self._state = LobbyState(user)
        self._awaiting: set[Path] = set()
        self._canvas = Canvas(self._paint)
        self._state.catch_up(int(time.time()))
        self._fill_list()

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.follow(self._looks_different, self._redraw, _POLL_SECONDS)

    # Following the club

    def _looks_different(self) -> bool:
        return self._state.catch_up(int(time.time()))

    async def _redraw(self) -> None:
        already_awaiting = self._awaiting
        self._fill_list()
        if self._awaiting - already_awaiting:
            self.app.bell()
        self._canvas.repaint()

    def _fill_list(self) -> None:
        rows = self._state.rows
        self._rows_by_key = {self._item_keys.setdefault(row.target.path, len(self._item_keys)): row for row in rows}
        self._listing.fill((), [Item((), key, group=row.group) for key, row in self._rows_by_key.items()])
        awaiting = {row.target.path for row in rows if row.awaits_member}
        if awaiting and not self._awaiting:
            self._listing.step(-len(rows))  # to the top, where those rows are
        self._awaiting = awaiting

    @property
    def _picked_row(self) -> LobbyRow | None:
        item = self._listing.picked
        return self._rows_by_key[item.key] if item else None

    @property
    def _has_played(self) -> bool:
        return any(row.has_seat_of(self._member.login) for row in self._rows_by_key.values())

    def _picked_games_actions(self) -> list[GameAction]:
        row = self._picked_row
        if row and isinstance(row.target, GameEntry):
            with suppress(MaproomError):  # the status line says what is wrong
                return actions_for(self._member, row.target, int(time.time()))
        return []

    # Drawing

    def _paint(self, width: int, height: int) -> CellGrid:
        grid = CellGrid(width, height)
        login = self._member.login
        who = f"{login}, organiser " if self._member.is_organiser else f"{login} "
        grid.paste(0, 0, tab_bar("Maproom club", (), "", width, [(who, palette.TEXT.on(palette.BAR))]))
        status, style = self._status()
        footer = [[(f" {clipped(status, width - 2)}", style)], *self._key_lines(width)]
        footer_top = height - len(footer)
        body_height = max(height - _ROWS_AROUND_LIST, 1)
        grid.paste(0, max(footer_top - body_height, 1), self._body(width, body_height))
        grid.paste(0, max(footer_top, 0), CellGrid.of(footer, width, len(footer)))
        return grid

    def _body(self, width: int, height: int) -> CellGrid:
        """From the top: a welcome for a member with no game, the list, and the details of the row under the cursor."""
        painter = RowPainter.fitted(list(self._rows_by_key.values()), width)
        row = self._picked_row
        welcome = [] if self._has_played else painter.welcome(self._member.login, is_club_empty=row is None)
        if self._member.way_back:
            welcome += painter.way_back(self._member.way_back)
        if row is None:
            return CellGrid.of(welcome, width, height)
        if height - len(welcome) < _FEWEST_ROWS_FOR_LIST:
            welcome = []
        list_height = height - len(welcome)
        has_details = list_height - _DETAIL_ROWS >= _FEWEST_ROWS_FOR_LIST
        if has_details:
            list_height -= _DETAIL_ROWS

        def paint_item(item: Item, has_cursor: bool) -> list[Line]:
            return painter.lines(self._rows_by_key[item.key], has_cursor)

        rows = self._listing.painted_lines(list_height, paint_item, painter.group_heading)
        grid = CellGrid.of([*welcome, *rows], width, height)
        if has_details:
            grid.paste(0, height - _DETAIL_ROWS, CellGrid.of(painter.details(row, _DETAIL_ROWS), width, _DETAIL_ROWS))
        return grid

    def _status(self) -> Span:
        if self._state.fault:
            return sentence(str(self._state.fault)), palette.TONES["warning"]
        text = f"On now ({len(self._state.online)}): {', '.join(self._state.online)}"
        if not self._state.is_complete:
            text = f"Still listing older games. {text}"
        if self._member.window_is_clamped:
            text = f"The window is limited to {LARGEST_WINDOW.columns} by {LARGEST_WINDOW.rows}. {text}"
        return text, palette.QUIET

    def _key_lines(self, width: int) -> list[Line]:
        """A narrow window has one line for the row under the cursor, and one for the club."""
        first_keys = [("n", "new game"), ("m", "menu")]
        last_keys = [("?", "help"), ("q", "quit")]
        if width < NARROW_WIDTH:
            return [key_line(self._picked_rows_keys(), width), key_line([*first_keys, *last_keys], width)]
        keys = [*self._picked_rows_keys(), *first_keys, ("g", "quick game")]
        if self._member.is_organiser:
            keys.append(("e", "new event"))
        return [key_line([*keys, *last_keys], width)]

    def _picked_rows_keys(self) -> Keys:
        row = self._picked_row
        if row is None:
            return []
        if not isinstance(row.target, GameEntry):
            return [("enter", "open")]
        keys: list[tuple[str, str]] = [("enter", lobby_rows.open_verb(self._member.login, row.target.summary))]
        words = [action.word for action in self._picked_games_actions()]
        if _REMATCH in words:
            keys.append(("r", _REMATCH))
            words.remove(_REMATCH)
        if words:
            several = "decide" if call_to_act(self._member, row.target, int(time.time())) else "more"
            keys.append(("x", words[0] if len(words) == 1 else several))
        return keys

    # Keys

    async def _attempt(self, action: Action) -> None:
        """Runs an action, shows its refusal if it raises one, and brings the list up to date."""
        try:
            await action()
        except UnopenableFile as error:
            await self._offer_backup(error, retry=partial(self._attempt, action))
        except MaproomError as error:
            await self.navigator.show(error_dialog(error))
        await self._catch_up()

    async def _catch_up(self) -> None:
        self._state.catch_up(int(time.time()))
        await self._redraw()

    async def _offer_backup(self, error: UnopenableFile, retry: Action) -> None:
        damaged_files.log_unopenable(error)
        if damaged_files.may_restore(self._member, error):
            await self.navigator.show(recovery_dialog(self.navigator, error, retry))
        else:
            await self.navigator.show(error_dialog(error))

    def action_step(self, by: int) -> None:
        self._listing.step(by)
        self._canvas.repaint()

    async def action_open(self, only_watch: bool = False) -> None:
        row = self._picked_row
        if row is None:
            return
        if isinstance(row.target, LibraryEntry):
            await self._attempt(partial(tournaments.open_tournament, self.navigator, row.target.path))
        elif isinstance(row.target, DamagedGame) or only_watch or row.target.summary.finished:
            await self._attempt(partial(self._open_game, row.target.path))
        else:
            await self._join_or_open(row.target)

    async def _join_or_open(self, game: GameEntry) -> None:
        """Takes a seat if one is free to the member, and asks which if there are several."""
        free_sides = game.summary.company.seats_open_to(self._member.login, game.summary.seats)
        if len(free_sides) <= 1:
            side = free_sides[0] if free_sides else None
            await self._attempt(partial(self._open_game, game.path, side))
            return
        names = {side.id: side.name for side in game.summary.scenario.sides}
        choices = []
        for side in free_sides:
            join = partial(self._open_game, game.path, side)
            choices.append(Choice("", f"Play {names.get(side) or side.capitalize()}", partial(self._attempt, join)))
        await self.navigator.show(Dialog("Which seat?", choices))

    async def _open_game(self, path: Path, side_to_take: Side | None = None) -> None:
        file = self._member.club_folder.games.file(path)
        if side_to_take:
            file.update(lambda game: game.join(self._member.login, side_to_take))
        await self.navigator.show_only(SharedGameScreen(self._member, file))

    async def action_new_game(self) -> None:
        await self._attempt(partial(new_game.show_new_game_form, self.navigator, self._member))

    async def action_quick_game(self) -> None:
        await self._attempt(partial(new_game.start_quick_game, self.navigator, self._member))

    async def action_guided_game(self) -> None:
        """A newcomer goes straight to the first one."""
        if self._has_played:
            await self.action_menu_entry("guided")
        else:
            await self._attempt(partial(new_game.start_guided_game, self.navigator, self._member, guided.FIRST))

    async def action_menu(self) -> None:
        await club_menu.show_club_menu(self.navigator, self._member)

    async def action_menu_entry(self, entry_id: str) -> None:
        await club_menu.show_entry(self.navigator, self._member, entry_id)

    async def action_game_actions(self) -> None:
        row = self._picked_row
        actions = [action for action in self._picked_games_actions() if action.word != _REMATCH]  # it has its own key
        if row is None or not actions:
            return
        if len(actions) == 1 and actions[0].question:
            await ask(self.navigator, actions[0], self._after_action)
        else:
            choices = [Choice("b", "Back"), *action_choices(self.navigator, actions, self._after_action)]
            await self.navigator.show(Dialog(row.name, choices, f"{row.players}\n{row.cells[-1] or row.progress}"))

    async def action_rematch(self) -> None:
        for action in self._picked_games_actions():
            if action.word == _REMATCH:
                await ask(self.navigator, action, self._after_action)

    async def _after_action(self, game_to_open: Path | None) -> None:
        if game_to_open:
            await self._attempt(partial(self._open_game, game_to_open))
        else:
            await self._catch_up()

    async def action_help(self) -> None:
        await self.navigator.show(Dialog("The lobby", [Choice("b", "Back")], help_page, classes="wide"))
