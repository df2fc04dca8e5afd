"""A member at an event: the console for an organiser, and a page of their own for everyone else."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.display.scene import Block, Heading, Note
from maproom.core.engine.english import series
from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import briefings, listings, orders, results
from maproom.core.tournament.book import Outcome, Player, Table
from maproom.core.tournament.tournament import Event
from maproom.saves.storage.tournament_file import EventFile
from maproom.tui.organiser import controls, opening, scoring, status
from maproom.tui.organiser.map import EventMap
from maproom.tui.organiser.open_tournament import Office, now
from maproom.tui.organiser.wall import Wall
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, Sheet, clipped, spread
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.screens.game.panels import bars
from maproom.tui.server import limits
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import key_line
from maproom.tui.widgets.page import Page

if TYPE_CHECKING:
    from maproom.tui.server.app import ClubApp


async def begin(app: "ClubApp") -> None:
    if not app.is_organiser:
        raise MaproomError("only an organiser can begin an event. The server's owner grants that role")
    if sum(1 for _ in app.library.events()) >= limits.EVENTS:
        raise MaproomError(f"this server holds {limits.EVENTS} events, which is its limit")
    await opening.new_event(app)


async def attend(app: "ClubApp", path: Path) -> None:
    file = EventFile(path)
    await (opening.open_console(app, file) if app.is_organiser else app.show_only(Quarters(Office(app, file))))


def dossier(event: Event, player: Player | None) -> Iterator[Block]:
    """All that one member may read."""
    if player is None:
        yield Note("You are not on this event's roster. An organiser can link your login to your name.")
        return
    tables = _tables_of(event, player)
    seated = (side for table in tables for side, each in table.seats.items() if each == player.id)
    if not tables:
        bye = event.open_round and player.id in event.open_round.byes
        why = "you have dropped out" if player.dropped else "you have a bye" if bye else "you have no game just now"
        yield Note(f"{event.names[player.id]}: {why}.", "strong")
    yield from listings.honours(event) if event.stage == "over" else ()
    if side := player.commands or player.side or next(seated, None):
        given = orders.orders_of(event, side)
        yield Heading(f"{event.side_name(side)} High Command{': you' * bool(player.commands)}")
        yield from [Note(f"Priority: {series(given.priorities)}.")] * bool(given.priorities)
        yield from map(Note, given.plan.splitlines()) if given.plan else [Note("No battle plan yet.", "quiet")]
    for table in tables:
        card = briefings.briefing(event, table)
        yield Heading(card.title)
        if table.outcome:
            yield Note(f"Confirmed: {results.told(event, table, table.outcome)}.", "strong")
        elif table.claim:
            yield Note(f"For the organiser to confirm: {results.told(event, table, table.claim.outcome)}.", "warning")
        yield from card.blocks


def _tables_of(event: Event, player: Player) -> list[Table]:
    return [table for table in event.live_tables if player.id in table.seats.values()]


class Quarters(MaproomScreen):
    BINDINGS: ClassVar[list[BindingType]] = bind(
        [("r", "report"), ("m", "map"), ("o", "orders"), ("w", "wall"), ("q,escape,backspace", "leave")]
    )

    def __init__(self, office: Office) -> None:
        super().__init__()
        self._office, self._shown = office, office.event
        self._type = Typesetter(office.event.scenario)
        office.redraw = self._redraw

    def compose(self) -> ComposeResult:
        yield Canvas(self._header, id="tabs")
        yield Page(self._page)
        yield Canvas(self._footer, id="foot")

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Page))
        self.follow(
            lambda: self._office.file.may_have_changed() or self._shown is not self._office.event, self._catch_up
        )
        self.set_interval(1, self.query_one("#foot", Canvas).repaint)

    @property
    def _player(self) -> Player | None:
        return self._office.event.logged_in(self._office.by)

    def _open_tables(self, event: Event) -> list[Table]:
        player = event.logged_in(self._office.by)
        return [table for table in _tables_of(event, player) if table.outcome is None] if player else []

    async def _catch_up(self) -> None:
        before = {table.id for table in self._open_tables(self._shown)}
        self._office.follow()
        if any(table.id not in before for table in self._open_tables(self._office.event)):
            self.app.bell()
        self._redraw()

    def _redraw(self) -> None:
        self._shown = self._office.event
        self.query_one(Page).on_resize()
        for canvas in self.query(Canvas):
            canvas.repaint()

    def _page(self, width: int) -> list[Line]:
        return self._type.blocks(list(dossier(self._office.event, self._player)), width)

    def _header(self, width: int, height: int) -> Sheet:
        event = self._office.event
        return bars.header(event.scenario, event.scene, width, event.book.settings.name)

    def _footer(self, width: int, height: int) -> Sheet:
        event, player = self._office.event, self._player
        commands = player.commands if player else None
        calls = commands and event.stage == "map" and event.match.to_move == commands
        text, ink = self._office.notice or (
            "The map waits for your move." if calls else listings.heading(event),
            palette.TEXT,
        )
        clock = [(f"{status.clock(event, now())} ", palette.TITLE)]
        keys = [
            *[("r", "report the result")] * bool(self._open_tables(event)),
            ("m", "plan on the map" if commands else "map"),
            *[("o", "orders")] * bool(commands),
            ("w", "pairings, standings"),
            ("q", "lobby"),
        ]
        return Sheet.of(
            [spread([(clipped(f" {text}", width - 10), ink)], clock, width), key_line(keys, width)], width, height
        )

    async def action_report(self) -> None:
        office = self._office
        if tables := self._open_tables(office.event):
            table = min(tables, key=lambda each: each.claim is not None)

            async def claim(outcome: Outcome | None) -> None:
                await office.deed(lambda event: results.claim(event, table, outcome, office.by))()

            await scoring.ask_outcome(office, table, claim)

    async def action_map(self) -> None:
        self._office.notice = None
        await self.app.push_screen(EventMap(self._office, self._commands))

    async def action_orders(self) -> None:
        if sides := self._commands():
            await controls.give_orders(self._office, sides[0])

    def _commands(self) -> list[str]:
        return [player.commands] if (player := self._player) and player.commands else []

    async def action_wall(self) -> None:
        await self.app.push_screen(Wall(self._office, "back"))

    async def action_leave(self) -> None:
        await self.maproom.go_home()
