"""Draws the console: a tab's rows, with the battles and, where there is room, the map beside them."""

from maproom.core.display.scene import Block, Heading, Note
from maproom.core.engine.english import counted
from maproom.core.tournament import listings
from maproom.core.tournament.tournament import Tournament
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.organiser import status
from maproom.tui.organiser.open_tournament import now
from maproom.tui.organiser.tabs import tabs_of
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line, Span, clipped, spread
from maproom.tui.render.look import Look
from maproom.tui.render.typeset import Typesetter, wrap
from maproom.tui.screens.game.panels import bars
from maproom.tui.widgets.key_line import Keys, key_line
from maproom.tui.widgets.listing import Listing
from maproom.tui.widgets.tab_bar import tab_bar

_SIDEBAR = 23
_WIDEST_PANEL = 26
_MAP = (55, 21)  # the least room in which it can be read
_LIST_BESIDE_MAP = 62
_EMPTY = {
    "Tables": "There are no games yet. The line below always says what comes next, and n does it.",
    "Players": "There are no players yet. Press a to type one in, i to import a sign-up sheet, or paste a list.",
    "Standings": "There are no players yet.",
}


class Layout:
    def __init__(self, tournament: Tournament, look: Look) -> None:
        self._type = Typesetter(tournament.scenario)
        self._viewport = viewport_for(tournament.presenter.map, tournament.scenario, look)
        self._panels: tuple[Tournament, dict[str, list[Block]]] | None = None

    def draw(
        self,
        tournament: Tournament,
        tab: str,
        listing: Listing,
        notice: Span | None,
        finding: str | None,
        keys: Keys,
        size: tuple[int, int],
    ) -> CellGrid:
        width, height = size
        sheet = CellGrid(width, height)
        sheet.paste(0, 0, bars.header(tournament.scenario, tournament.scene, width, tournament.book.settings.name))
        sheet.paste(0, 1, tab_bar("", list(tabs_of(tournament)), tab, width, self._summary(tournament)))
        told = [[(f" {line} ", notice[1])] for line in wrap(notice[0], width - 2)[:3]] if notice else []
        if finding is not None:
            told = [[(" Find: ", palette.KEY), (finding, palette.TONES["strong"]), (" ", palette.CURSOR)]]
        body = max(height - 5, 1)
        room = self._side(sheet, tournament, tab, listing, body)
        foot = self._foot(tournament, tab, listing, room - 1)
        lines = listing.lines(room, body - len(foot))
        if not listing.items:
            text = "Nothing matches." if finding else _EMPTY.get(tab, "")
            lines = [[], *([(f" {line}", palette.QUIET)] for line in wrap(text, room - 2))]
        sheet.paste(0, 2, CellGrid.of(lines, room, body))
        sheet.paste(1, 2 + body - len(foot), CellGrid.of(foot, room - 1, len(foot)))
        sheet.paste(0, height - 2 - len(told), CellGrid.of(told, width, len(told)))
        bar = palette.TONES["strong"].on(palette.BAR)
        sheet.write(
            0, height - 2, spread([(clipped(f" {status.next_step(tournament)[0]}", width), bar)], [], width, bar)
        )
        sheet.write(0, height - 1, key_line(keys, width))
        return sheet

    def _summary(self, tournament: Tournament) -> Line:
        present = sum(not player.dropped for player in tournament.book.players)
        parts = [*[listings.heading(tournament)] * tournament.in_rounds, counted(present, "player")]
        clock = status.clock(tournament, now()) + " paused" * status.is_paused(tournament)
        ink = palette.ALARM if clock.startswith("-") else palette.TITLE.on(palette.BAR)
        return [(" · ".join(parts) + " ", palette.TEXT.on(palette.BAR)), *[(f" {clock} ", ink)] * bool(clock)]

    def _side(self, sheet: CellGrid, tournament: Tournament, tab: str, listing: Listing, height: int) -> int:
        """Draws what stands beside the rows, and returns the width that is left to them."""
        table = tournament.table(listing.picked.key) if tab == "Tables" and listing.picked else None
        width, top = _SIDEBAR, 0
        if sheet.width >= _LIST_BESIDE_MAP + _MAP[0] + 1 and height >= _MAP[1] + 6 and tab != "Log":
            room = max(_MAP[0], (sheet.width - _LIST_BESIDE_MAP) * 4 // 5), max(_MAP[1], height * 2 // 3)
            board = self._viewport.draw(
                tournament.scene, Highlights(cursor=table.fixture.area if table else None), *room
            )
            width, top = board.width, board.height
            sheet.paste(sheet.width - width, 2, board)
        elif tab != "Tables":
            return sheet.width
        column = min(width - 1, _WIDEST_PANEL)
        lines = self._type.blocks(self._panel(tournament, "battles"), column)
        if table:
            facts = (table.fixture.title, table.mission or "Mission not set")
            about = self._type.blocks([Heading(tournament.table_name(table)), *map(Note, facts)], column)
            if width > 2 * column:
                sheet.paste(sheet.width - width + column + 2, 2 + top, CellGrid.of(about, column, height - top))
            else:
                lines += [[], *about]
        sheet.paste(sheet.width - width, 2 + top, CellGrid.of(lines, column, height - top))
        return sheet.width - width - 2

    def _foot(self, tournament: Tournament, tab: str, listing: Listing, width: int) -> list[Line]:
        blocks: list[Block] = []
        if tab == "Standings":
            blocks = self._panel(tournament, "honours")
        elif tab == "Players" and tournament.book.players:
            sides = [player.side for player in tournament.book.players if not player.dropped]
            counts = (
                f"{sides.count(side)} {tournament.side_name(side)}" for side in (*tournament.match.game.sides, None)
            )
            blocks = [Note(", ".join(counts), "quiet")]
        elif tab == "Log" and listing.picked:
            lines = self._type.blocks([Heading(""), Note(str(listing.picked.cells[1]))], width)[:4]
            return lines + [[]] * (4 - len(lines))
        elif tab == "Tables" and tournament.open_round and tournament.open_round.byes:
            blocks = [
                Note(f"Bye: {', '.join(tournament.names[player] for player in tournament.open_round.byes)}", "quiet")
            ]
        return self._type.blocks(blocks, width)

    def _panel(self, tournament: Tournament, name: str) -> list[Block]:
        """Worked out once for each event, and not for each key."""
        if self._panels is None or self._panels[0] is not tournament:
            self._panels = tournament, {}
        if name not in self._panels[1]:
            self._panels[1][name] = {"battles": status.battles, "honours": listings.honours}[name](tournament)
        return self._panels[1][name]
