"""The lobby: who is online, and the games and tournaments to go to."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import Side
from maproom.saves.club.game_index import DamagedGame, GameEntry
from maproom.saves.club.presence import who_is_on
from maproom.saves.storage.listing import LibraryEntry
from maproom.saves.storage.stored_file import UnopenableFile
from maproom.scenarios import guided
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, clipped
from maproom.tui.render.typeset import wrap
from maproom.tui.screens.base import LIST_KEYS, MaproomScreen, bind
from maproom.tui.screens.dialogs.menus import Dialog, error_dialog
from maproom.tui.screens.dialogs.recovery import recovery_dialog
from maproom.tui.server.limits import LARGEST_WINDOW
from maproom.tui.server.screens import club_menu, new_game, tournaments
from maproom.tui.server.screens.game_screen import SharedGameScreen
from maproom.tui.server.session import damaged_files, lobby_rows
from maproom.tui.server.session.lobby_rows import LeaveVerb, LobbyRow
from maproom.tui.server.session.member import ClubUser
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import Keys, key_line
from maproom.tui.widgets.listing import Item, Listing
from maproom.tui.widgets.menu import Action, Choice
from maproom.tui.widgets.tab_bar import tab_bar

_POLL_SECONDS = 0.5
_WATCHED_FOLDERS = ("online", "events")
_ROWS_AROUND_LIST = 4  # the title, a gap, who is online, and the keys

_WELCOME = (
    "There are no games yet. Press n to set one up with a friend, g for a quick game against the computer, "
    "or f for a first game, with a lesson at each step. a lists the guided starts of all the games."
)
_HELP = """\
Enter plays one of your games, joins one with a free seat, or watches any other. w only watches.

n sets up a game: against the computer, against a member whom you invite, or with a seat open to anyone. f starts a \
guided game, a lists them all, and s has your settings.

Leave whenever you like. Every move is saved, and a game can go on for days. A bell rings when it is your move, and c \
in a game chats."""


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
            ("x,delete", "leave_game"),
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
        self._folder_times_when_read: list[int] = []
        self._online: list[str] = []
        self._awaiting_count = 0
        self._canvas = Canvas(self._paint)
        self._read_folder()

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.follow(self._is_outdated, self._catch_up, _POLL_SECONDS)

    # Following the club's folder

    def _folder_times(self) -> list[int]:
        times: list[int] = []
        with suppress(MaproomError):  # reading the list says what is wrong
            times += self._member.club_folder.database.stamp()
        for name in _WATCHED_FOLDERS:
            with suppress(OSError):  # one that has gone is soon made again
                times.append((self._member.club_folder.folder / name).stat().st_mtime_ns)
        return times

    def _is_outdated(self) -> bool:
        return self._folder_times() != self._folder_times_when_read

    async def _catch_up(self) -> None:
        old_awaiting_count = self._awaiting_count
        self._read_folder()
        if self._awaiting_count > old_awaiting_count:
            self.app.bell()
        self._canvas.repaint()

    def _read_folder(self) -> None:
        member = self._member
        self._folder_times_when_read = self._folder_times()
        self._online = sorted(set(who_is_on(member.club_folder.online)))
        rows = lobby_rows.rows(
            member.login, member.club_folder.games.index.listing_for(member.login), list(member.library.tournaments())
        )
        if any(row.is_damaged for row in rows):
            damaged_files.log_listed_faults(member.club_folder)

        self._rows_by_key = {}
        items = []
        for row in rows:
            key = self._item_keys.setdefault(row.target.path, len(self._item_keys))
            self._rows_by_key[key] = row
            style = palette.TONES["strong"] if row.awaits_member else palette.TEXT
            items.append(Item(row.cells, key, style, row.group))
        self._listing.fill(lobby_rows.HEADINGS, items)

        awaiting_count = sum(row.awaits_member for row in rows)
        if awaiting_count and not self._awaiting_count:
            self._listing.step(-len(items))  # to the top, where those rows are
        self._awaiting_count = awaiting_count

    @property
    def _picked_row(self) -> LobbyRow | None:
        item = self._listing.picked
        return self._rows_by_key[item.key] if item else None

    # Drawing

    def _paint(self, width: int, height: int) -> CellGrid:
        grid = CellGrid(width, height)
        login = self._member.login
        who = f"{login}, organiser " if self._member.is_organiser else f"{login} "
        grid.paste(0, 0, tab_bar("Maproom club", (), "", width, [(who, palette.TEXT.on(palette.BAR))]))
        grid.write(1, height - 2, [(clipped(self._status_text(), width - 2), palette.QUIET)])
        list_height = max(height - _ROWS_AROUND_LIST, 1)
        grid.paste(0, 1, CellGrid.of(self._list_lines(width, list_height), width, list_height))
        grid.write(0, height - 1, key_line(self._key_labels(), width))
        return grid

    def _list_lines(self, width: int, height: int) -> list[Line]:
        if self._listing.items:
            return self._listing.lines(width, height)
        welcome: list[Line] = [[(f" {line}", palette.TEXT)] for line in wrap(_WELCOME, width - 2)]
        return [[], *welcome]

    def _status_text(self) -> str:
        online = f"On now ({len(self._online)}): {', '.join(self._online)}"
        if self._member.window_is_clamped:
            return f"The window is limited to {LARGEST_WINDOW.columns} by {LARGEST_WINDOW.rows}. {online}"
        return online

    def _key_labels(self) -> Keys:
        keys: list[tuple[str, str]] = []
        leave_verb = None
        row = self._picked_row
        if row and isinstance(row.target, GameEntry):
            open_verb = lobby_rows.open_verb(self._member.login, row.target.summary)
            leave_verb = lobby_rows.leave_verb(self._member.login, row.target.summary)
            keys.append(("enter", open_verb))
            if open_verb == "join":
                keys.append(("w", "watch"))
        elif row:
            keys.append(("enter", "open"))
        keys += [("n", "new game"), ("g", "quick game")]
        if leave_verb:
            keys.append(("x", leave_verb))
        if self._member.is_organiser:
            keys.append(("e", "new event"))
        return [*keys, ("m", "menu"), ("f", "guided game"), ("?", "help"), ("q", "quit")]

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

    async def _offer_backup(self, error: UnopenableFile, retry: Action) -> None:
        """An organiser may restore any backup, and a player that of their own game. Others are only told why."""
        damaged_files.log_unopenable(error)
        member = self._member
        if member.is_organiser or damaged_files.is_player_in_backup(member.login, error):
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
        choices = []
        for side in free_sides:
            join = partial(self._open_game, game.path, side)
            choices.append(Choice("", f"Play {side.capitalize()}", partial(self._attempt, join)))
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
        if any(row.has_seat_of(self._member.login) for row in self._rows_by_key.values()):
            await self.action_menu_entry("guided")
        else:
            await self._attempt(partial(new_game.start_guided_game, self.navigator, self._member, guided.FIRST))

    async def action_menu(self) -> None:
        await club_menu.show_club_menu(self.navigator, self._member)

    async def action_menu_entry(self, entry_id: str) -> None:
        await club_menu.show_entry(self.navigator, self._member, entry_id)

    async def action_leave_game(self) -> None:
        row = self._picked_row
        if row is None or not isinstance(row.target, GameEntry):
            return
        verb = lobby_rows.leave_verb(self._member.login, row.target.summary)
        if verb is None:
            return
        leave = partial(self._leave_game, row.target.path, verb)
        choices = [Choice("k", "Keep it"), Choice("y", f"Yes, {verb} it", partial(self._attempt, leave))]
        scenario_name, players, *_ = row.cells
        await self.navigator.show(Dialog(f"{verb.capitalize()} this game?", choices, f"{scenario_name}: {players}"))

    async def _leave_game(self, path: Path, verb: LeaveVerb) -> None:
        login = self._member.login
        if verb == "delete":
            self._member.club_folder.games.leave(path, login)
        elif verb == "resign":
            self._member.club_folder.games.file(path).update(lambda game: game.resign(login))
        else:
            self._member.club_folder.games.file(path).update(lambda game: game.decline(login))

    async def action_help(self) -> None:
        await self.navigator.show(Dialog("The lobby", [Choice("b", "Back")], _HELP, classes="wide"))
