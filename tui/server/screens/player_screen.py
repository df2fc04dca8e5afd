"""A tournament as a member has it who is not an organiser."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.engine.game import Side
from maproom.core.tournament import claims, listings, prompts, results
from maproom.core.tournament.book import Outcome, Player, Table
from maproom.core.tournament.tournament import Tournament
from maproom.saves.storage.site_address import site_address
from maproom.tui.organiser import clock, own_games
from maproom.tui.organiser.layout import draw_fault, draw_header
from maproom.tui.organiser.map import TournamentMapScreen
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.organiser.orders import give_orders
from maproom.tui.organiser.private_link import show_private_link
from maproom.tui.organiser.results import ask_outcome
from maproom.tui.organiser.wall import Wall
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import NARROW_WIDTH, CellGrid, Line, Span, clipped, justified
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens import navigation
from maproom.tui.screens.base import MaproomScreen, bind
from maproom.tui.server.session.player_page import page_for, table_to_report, unfinished_tables_of, waits_for
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import Keys, key_line
from maproom.tui.widgets.page import Page

_CLOCK_TICK_SECONDS = 1
_CLOCK_WIDTH = 10
_SHORT_LABELS = {"r": "result", "m": "map", "w": "lists", "q": "back"}


class PlayerScreen(MaproomScreen):
    """Shows the member's own page. From it they send in results and, in a High Command, move and give orders."""

    BINDINGS: ClassVar[list[BindingType]] = bind(
        [
            ("enter", "answer"),
            ("c", "challenge"),
            ("g", "games"),
            ("r", "report_result"),
            ("m", "map"),
            ("o", "orders"),
            ("w", "wall"),
            ("l", "private_link"),
            ("q,escape,backspace", "leave"),
        ]
    )

    def __init__(self, opened: OpenTournament) -> None:
        super().__init__()
        self._opened = opened
        self._drawn_tournament = opened.tournament
        self._typesetter = Typesetter(opened.tournament.scenario)
        opened.redraw = self._redraw

    def compose(self) -> ComposeResult:
        yield Canvas(self._paint_header, id="tabs")
        yield Page(self._page_lines)
        yield Canvas(self._paint_footer, id="foot")

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Page))
        self.follow(self._is_outdated, self._catch_up)
        self.set_interval(_CLOCK_TICK_SECONDS, self.query_one("#foot", Canvas).repaint)

    # The member's part, which an organiser may change at any time

    def _player_in(self, tournament: Tournament) -> Player | None:
        return tournament.player_with_login(self._opened.user.login)

    def _commanded_side(self) -> Side | None:
        player = self._player_in(self._opened.tournament)
        return player.high_command if player else None

    def _unfinished_tables(self, tournament: Tournament) -> list[Table]:
        return unfinished_tables_of(tournament, self._opened.user.login)

    def _disputed_ids(self, tournament: Tournament) -> set[int]:
        return {table.id for table in self._unfinished_tables(tournament) if claims.is_disputed(table)}

    # Drawing

    def _is_outdated(self) -> bool:
        return self._opened.may_have_changed() or self._drawn_tournament is not self._opened.tournament

    async def _catch_up(self) -> None:
        """Rings if the member has a new game or is newly awaited, or a result of theirs has come into dispute."""
        games = {table.id for table in self._unfinished_tables(self._drawn_tournament)}
        disputes = self._disputed_ids(self._drawn_tournament)
        waits = waits_for(self._drawn_tournament, self._opened.user.login)
        self._opened.reload()
        is_newly_awaited = any(
            wait not in waits for wait in waits_for(self._opened.tournament, self._opened.user.login)
        )
        has_new_game = any(table.id not in games for table in self._unfinished_tables(self._opened.tournament))
        if self._disputed_ids(self._opened.tournament) - disputes or is_newly_awaited:
            self._opened.notice = None  # or "sent in" would hide the news
            self.app.bell()
        elif has_new_game:
            self.app.bell()
        self._redraw()

    def _redraw(self) -> None:
        self._drawn_tournament = self._opened.tournament
        self.query_one(Page).on_resize()  # which lays its text out afresh
        for canvas in self.query(Canvas):
            canvas.repaint()

    def _page_lines(self, width: int) -> list[Line]:
        tournament = self._opened.tournament
        return self._typesetter.blocks(page_for(tournament, self._player_in(tournament)), width)

    def _paint_header(self, width: int, height: int) -> CellGrid:
        grid = draw_header(self._opened.tournament, width)
        draw_fault(grid, self._opened.fault)
        return grid

    def _paint_footer(self, width: int, height: int) -> CellGrid:
        text, style = self._status()
        left = [(clipped(f" {text}", width - _CLOCK_WIDTH), style)]
        right = [(f"{clock.reading(self._opened.tournament)} ", palette.TITLE)]
        return CellGrid.of([justified(left, right, width), key_line(self._key_labels(width), width)], width, height)

    def _status(self) -> Span:
        if self._opened.notice:
            return self._opened.notice
        tournament = self._opened.tournament
        if self._disputed_ids(tournament):
            return ("Your result is disputed.", palette.TONES["warning"])
        waits = waits_for(tournament, self._opened.user.login)
        if waits:
            return (
                f"{tournament.names[waits[0].opponent]} waits for you to {waits[0].call}.",
                palette.TONES["warning"],
            )
        if tournament.stage == "map" and tournament.match.to_move == self._commanded_side():
            return ("The map waits for your move.", palette.TEXT)
        return (listings.progress_heading(tournament), palette.TEXT)

    def _key_labels(self, width: int) -> Keys:
        keys = self._keys_in_full()
        is_crowded = width < NARROW_WIDTH or self._opened.tournament.book.settings.runs_itself
        return [(key, _SHORT_LABELS.get(key, label)) for key, label in keys] if is_crowded else keys

    def _keys_in_full(self) -> Keys:
        keys = []
        own_prompts = own_games.own_prompts(self._opened)
        if any(prompt.call for prompt in own_prompts):
            keys.append(("enter", "answer"))
        if any(prompt.key == prompts.NEW_CHALLENGE for prompt in own_prompts):
            keys.append(("c", "challenge"))
        if any(prompt.key != prompts.NEW_CHALLENGE for prompt in own_prompts):
            keys.append(("g", "games"))
        if self._unfinished_tables(self._opened.tournament):
            keys.append(("r", "report the result"))
        if self._commanded_side():
            keys += [("m", "plan on the map"), ("o", "orders")]
        else:
            keys.append(("m", "map"))
        if self._player_in(self._opened.tournament) and site_address(self._opened.file.path):
            keys.append(("l", "link"))
        return [*keys, ("w", "pairings, standings"), ("q", "lobby")]

    # Keys

    async def action_answer(self) -> None:
        awaiting = [prompt for prompt in own_games.own_prompts(self._opened) if prompt.call]
        if awaiting:
            await own_games.show_prompt(self._opened, awaiting[0])

    async def action_challenge(self) -> None:
        for prompt in own_games.own_prompts(self._opened):
            if prompt.key == prompts.NEW_CHALLENGE:
                await own_games.show_prompt(self._opened, prompt)

    async def action_games(self) -> None:
        await own_games.show_own_games(self._opened)

    async def action_report_result(self) -> None:
        opened = self._opened
        table = table_to_report(opened.tournament, opened.user.login)
        if table is None:
            return

        async def send_in(outcome: Outcome | None) -> None:
            claim = opened.action_for(
                lambda tournament: results.send_in_result(tournament, table, outcome, opened.user.login)
            )
            await claim()

        await ask_outcome(opened, table, send_in)

    async def action_map(self) -> None:
        self._opened.notice = None
        await self.navigator.show(TournamentMapScreen(self._opened, self._commanded_side))

    async def action_orders(self) -> None:
        side = self._commanded_side()
        if side:
            await give_orders(self._opened, side)

    async def action_private_link(self) -> None:
        player = self._player_in(self._opened.tournament)
        if player:
            show = self._opened.showing_errors(partial(show_private_link, self._opened, player.id, may_revoke=False))
            await show()

    async def action_wall(self) -> None:
        await self.navigator.show(Wall(self._opened, back_label="back"))

    async def action_leave(self) -> None:
        await self.navigator.go(navigation.Home())
