"""A member at an event: the console for an organiser, and a page of their own for everyone else."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.display.scene import Block, Heading, Note
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import briefings, listings, orders, results
from maproom.core.tournament.book import Outcome, Player, Table
from maproom.core.tournament.tournament import Tournament
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.organiser import controls, opening, scoring, status
from maproom.tui.organiser.map import TournamentMapScreen
from maproom.tui.organiser.open_tournament import OpenTournament, now
from maproom.tui.organiser.wall import Wall
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, clipped, spread
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens import navigation
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.game.panels import bars
from maproom.tui.screens.navigation import Navigator
from maproom.tui.server import limits
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.page import Page


async def begin(navigator: Navigator) -> None:
    if not navigator.user.is_organiser:
        raise MaproomError("only an organiser can begin an event. The server's owner grants that role")
    if sum(1 for _ in navigator.user.library.events()) >= limits.EVENTS:
        raise MaproomError(f"this server holds {limits.EVENTS} events, which is its limit")
    await opening.new_tournament(navigator)


async def attend(navigator: Navigator, path: Path) -> None:
    file = TournamentFile(path)
    await (
        opening.open_console(navigator, file)
        if navigator.user.is_organiser
        else navigator.show_only(Quarters(OpenTournament(navigator, file)))
    )


def dossier(tournament: Tournament, player: Player | None) -> Iterator[Block]:
    """All that one member may read."""
    if player is None:
        yield Note("You are not on this event's roster. An organiser can link your login to your name.")
        return
    tables = _tables_of(tournament, player)
    seated = (side for table in tables for side, each in table.seats.items() if each == player.id)
    if not tables:
        bye = tournament.open_round and player.id in tournament.open_round.byes
        why = "you have dropped out" if player.dropped else "you have a bye" if bye else "you have no game just now"
        yield Note(f"{tournament.names[player.id]}: {why}.", "strong")
    yield from listings.honours(tournament) if tournament.stage == "over" else ()
    if side := player.commands or player.side or next(seated, None):
        given = orders.orders_of(tournament, side)
        yield Heading(f"{tournament.side_name(side)} High Command{': you' * bool(player.commands)}")
        yield from [Note(f"Priority: {series(given.priorities)}.")] * bool(given.priorities)
        yield from map(Note, given.plan.splitlines()) if given.plan else [Note("No battle plan yet.", "quiet")]
    for table in tables:
        card = briefings.briefing(tournament, table)
        yield Heading(card.title)
        if table.outcome:
            yield Note(f"Confirmed: {results.told(tournament, table, table.outcome)}.", "strong")
        elif table.claim:
            yield Note(
                f"For the organiser to confirm: {results.told(tournament, table, table.claim.outcome)}.", "warning"
            )
        yield from card.blocks


def _tables_of(tournament: Tournament, player: Player) -> list[Table]:
    return [table for table in tournament.live_tables if player.id in table.seats.values()]


class Quarters(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [("r", "report"), ("m", "map"), ("o", "orders"), ("w", "wall"), ("q,escape,backspace", "leave")]
    )

    def __init__(self, opened: OpenTournament) -> None:
        super().__init__()
        self._opened, self._shown = opened, opened.tournament
        self._type = Typesetter(opened.tournament.scenario)
        opened.redraw = self._redraw

    def compose(self) -> ComposeResult:
        yield Canvas(self._header, id="tabs")
        yield Page(self._page)
        yield Canvas(self._footer, id="foot")

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Page))
        self.follow(
            lambda: self._opened.file.may_have_changed() or self._shown is not self._opened.tournament, self._catch_up
        )
        self.set_interval(1, self.query_one("#foot", Canvas).repaint)

    @property
    def _player(self) -> Player | None:
        return self._opened.tournament.logged_in(self._opened.by)

    def _open_tables(self, tournament: Tournament) -> list[Table]:
        player = tournament.logged_in(self._opened.by)
        return [table for table in _tables_of(tournament, player) if table.outcome is None] if player else []

    async def _catch_up(self) -> None:
        before = {table.id for table in self._open_tables(self._shown)}
        self._opened.follow()
        if any(table.id not in before for table in self._open_tables(self._opened.tournament)):
            self.app.bell()
        self._redraw()

    def _redraw(self) -> None:
        self._shown = self._opened.tournament
        self.query_one(Page).on_resize()
        for canvas in self.query(Canvas):
            canvas.repaint()

    def _page(self, width: int) -> list[Line]:
        return self._type.blocks(list(dossier(self._opened.tournament, self._player)), width)

    def _header(self, width: int, height: int) -> CellGrid:
        tournament = self._opened.tournament
        return bars.header(tournament.scenario, tournament.scene, width, tournament.book.settings.name)

    def _footer(self, width: int, height: int) -> CellGrid:
        tournament, player = self._opened.tournament, self._player
        commands = player.commands if player else None
        calls = commands and tournament.stage == "map" and tournament.match.to_move == commands
        text, ink = self._opened.notice or (
            "The map waits for your move." if calls else listings.heading(tournament),
            palette.TEXT,
        )
        clock = [(f"{status.clock(tournament, now())} ", palette.TITLE)]
        keys = [
            *[("r", "report the result")] * bool(self._open_tables(tournament)),
            ("m", "plan on the map" if commands else "map"),
            *[("o", "orders")] * bool(commands),
            ("w", "pairings, standings"),
            ("q", "lobby"),
        ]
        return CellGrid.of(
            [spread([(clipped(f" {text}", width - 10), ink)], clock, width), key_line(keys, width)], width, height
        )

    async def action_report(self) -> None:
        opened = self._opened
        if tables := self._open_tables(opened.tournament):
            table = min(tables, key=lambda each: each.claim is not None)

            async def claim(outcome: Outcome | None) -> None:
                await opened.action(lambda tournament: results.claim(tournament, table, outcome, opened.by))()

            await scoring.ask_outcome(opened, table, claim)

    async def action_map(self) -> None:
        self._opened.notice = None
        await self.navigator.show(TournamentMapScreen(self._opened, self._commands))

    async def action_orders(self) -> None:
        if sides := self._commands():
            await controls.give_orders(self._opened, sides[0])

    def _commands(self) -> list[str]:
        return [player.commands] if (player := self._player) and player.commands else []

    async def action_wall(self) -> None:
        await self.navigator.show(Wall(self._opened, "back"))

    async def action_leave(self) -> None:
        await self.navigator.go(navigation.Home())
