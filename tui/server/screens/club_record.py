"""The club's ladders, a member's page, and the list of finished games."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from maproom.core.club.game_result import GameResult
from maproom.core.engine.errors import MaproomError
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import CellGrid, Line
from maproom.tui.render.palette import CellStyle
from maproom.tui.render.typeset import wrap
from maproom.tui.screens import navigation
from maproom.tui.screens.base import LIST_KEYS, MaproomScreen, bind
from maproom.tui.screens.dialogs.finder import Finder
from maproom.tui.screens.dialogs.menus import error_dialog
from maproom.tui.screens.navigation import Navigator
from maproom.tui.server.session import club_record, result_text
from maproom.tui.server.session.member import ClubUser
from maproom.tui.widgets.canvas import Canvas
from maproom.tui.widgets.key_line import Keys, key_line
from maproom.tui.widgets.listing import Item, Listing, tabulated
from maproom.tui.widgets.tab_bar import tab_bar

_BACK_KEYS = ("escape,backspace,q", "close")
_PROVISIONAL_NOTE = f"{club_record.PROVISIONAL_MARK} marks a provisional rating."
_NARROWEST_FOR_ALL_COLUMNS = 72
_NARROW_COLUMNS = ("Date", "Players", "Winner")  # the text under the list has the rest
_DETAIL_CELLS = 280  # enough for most games' descriptions
_FEWEST_LIST_ROWS = 4


async def show_ladder(navigator: Navigator, user: ClubUser) -> None:
    await navigator.show(LadderScreen(user))


async def show_own_page(navigator: Navigator, user: ClubUser) -> None:
    await navigator.show(GamesScreen(user, user.login))


async def show_finished_games(navigator: Navigator, user: ClubUser) -> None:
    await navigator.show(GamesScreen(user))


async def show_solo_record(navigator: Navigator, user: ClubUser) -> None:
    await navigator.go(navigation.ShowRecord())


async def show_puzzles(navigator: Navigator, user: ClubUser) -> None:
    await navigator.go(navigation.ChoosePuzzle())


class _ListScreen(MaproomScreen):
    """What the ladder and the games share: a list, and the way to any member's page."""

    BINDINGS: ClassVar[list[BindingType]] = bind(
        [*LIST_KEYS, ("tab,right", "turn(1)"), ("shift+tab,left", "turn(-1)"), ("f", "find_member"), _BACK_KEYS]
    )

    def __init__(self, user: ClubUser) -> None:
        super().__init__()
        self._member = user
        self._listing = Listing()
        self._canvas = Canvas(self._paint)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def _paint(self, width: int, height: int) -> CellGrid:
        raise NotImplementedError

    def action_step(self, by: int) -> None:
        self._listing.step(by)
        self._canvas.repaint()

    async def action_find_member(self) -> None:
        logins = self._member.club_logins

        async def show(number: int) -> None:
            await self._show_page_of(logins[number])

        items = [Item([login], number) for number, login in enumerate(logins)]
        await self.navigator.show(Finder("Whose page?", ["Member"], items, show))

    async def _show_page_of(self, member: str) -> None:
        try:
            await self.navigator.show(GamesScreen(self._member, member))
        except MaproomError as error:
            await self.navigator.show(error_dialog(error))


class LadderScreen(_ListScreen):
    """It has a tab for each game. Raises SaveError if the club's database can't be read."""

    BINDINGS: ClassVar[list[BindingType]] = bind([("enter", "open")])

    def __init__(self, user: ClubUser) -> None:
        super().__init__(user)
        self._ladders = club_record.ladders(user)
        self._open_tab = 0
        if self._ladders:
            self._fill_listing()

    def _fill_listing(self) -> None:
        """The cursor starts on the member's own row."""
        rows = self._ladders[self._open_tab].rows
        login = self._member.login
        items = []
        for row in rows:
            items.append(Item(row.cells, row.place, palette.TONES["strong"] if row.member == login else palette.TEXT))
        self._listing.fill(club_record.LADDER_HEADINGS, items)
        self._listing.at = next((number for number, row in enumerate(rows) if row.member == login), 0)

    def action_turn(self, by: int) -> None:
        if self._ladders:
            self._open_tab = (self._open_tab + by) % len(self._ladders)
            self._fill_listing()
            self._canvas.repaint()

    async def action_open(self) -> None:
        if self._ladders:
            await self._show_page_of(self._ladders[self._open_tab].rows[self._listing.at].member)

    def _paint(self, width: int, height: int) -> CellGrid:
        grid = CellGrid(width, height)
        names = [ladder.name for ladder in self._ladders]
        grid.paste(0, 0, tab_bar("Ladder", names, names[self._open_tab] if names else "", width))
        list_rows = max(height - 4, 1)  # less the title, a gap, the note and the keys
        if self._ladders:
            lines = self._listing.lines(width, list_rows)
            if any(row.standing.rating.is_provisional for row in self._ladders[self._open_tab].rows):
                grid.write(1, height - 2, [(_PROVISIONAL_NOTE, palette.QUIET)])
        else:
            lines = _paragraphs([club_record.NO_LADDER], width, palette.TEXT)
        grid.paste(0, 2, CellGrid.of(lines, width, list_rows))
        grid.write(0, height - 1, key_line(self._key_labels(), width))
        return grid

    def _key_labels(self) -> Keys:
        keys = [("enter", "page")] if self._ladders else []
        if len(self._ladders) > 1:
            keys.append(("←→", "game"))
        return [*keys, ("f", "find"), ("esc", "back")]


class GamesScreen(_ListScreen):
    """A member's page or, with no `subject`, every finished game. Raises SaveError as LadderScreen does."""

    BINDINGS: ClassVar[list[BindingType]] = bind([("enter,v", "review"), ("h", "head_to_head")])

    def __init__(self, user: ClubUser, subject: str | None = None) -> None:
        super().__init__(user)
        self._subject = subject
        self._places = club_record.places_of(user, subject) if subject else []
        self._rivalry = club_record.rivalry_lines(user, subject) if subject else []
        self._is_narrow = False
        self._read_page([subject] if subject else [], 1)

    def _read_page(self, players: Sequence[str], number: int) -> None:
        page = club_record.games_page(self._member, players, number)
        results = self._member.club_folder.results
        self._descriptions = [result_text.description(results, result) for result in page.results]
        self._players = players
        self._page = page
        self._fill_listing()
        self._listing.at = 0

    def _fill_listing(self) -> None:
        headings = _NARROW_COLUMNS if self._is_narrow else club_record.GAME_HEADINGS
        items = []
        for number, result in enumerate(self._page.results):
            cells = dict(zip(club_record.GAME_HEADINGS, club_record.game_cells(result), strict=True))
            style = palette.QUIET if result.unrated else palette.TEXT
            items.append(Item([cells[heading] for heading in headings], number, style))
        self._listing.fill(headings, items)

    @property
    def _picked(self) -> GameResult | None:
        return self._page.results[self._listing.at] if self._page.results else None

    @property
    def _is_anothers_page(self) -> bool:
        return self._subject not in (None, self._member.login)

    async def action_turn(self, by: int) -> None:
        number = self._page.number + by
        if 1 <= number <= self._page.pages:
            await self._show_games(self._players, number)

    async def action_head_to_head(self) -> None:
        if self._subject and self._is_anothers_page:
            is_showing_all = len(self._players) == 1
            await self._show_games([self._subject, self._member.login] if is_showing_all else [self._subject], 1)

    async def _show_games(self, players: Sequence[str], number: int) -> None:
        try:
            self._read_page(players, number)
        except MaproomError as error:
            await self.navigator.show(error_dialog(error))
        self._canvas.repaint()

    async def action_review(self) -> None:
        if self._picked is None:
            return
        try:
            review = club_record.review_of(self._member, self._picked)
        except MaproomError as error:
            await self.navigator.show(error_dialog(error))
        else:
            await self.navigator.go(navigation.ReviewGame(review))

    def _paint(self, width: int, height: int) -> CellGrid:
        is_narrow = width < _NARROWEST_FOR_ALL_COLUMNS
        if is_narrow != self._is_narrow:
            self._is_narrow = is_narrow
            self._fill_listing()
        grid = CellGrid(width, height)
        page = self._page
        place = [(f"page {page.number} of {page.pages} ", palette.TEXT.on(palette.BAR))] if page.pages > 1 else []
        grid.paste(0, 0, tab_bar(" v ".join(self._players) or "Finished games", (), "", width, place))
        body_rows = max(height - 3, 1)  # less the title, a gap and the keys
        grid.paste(0, 2, CellGrid.of(self._body(width, body_rows), width, body_rows))
        grid.write(0, height - 1, key_line(self._key_labels(), width))
        return grid

    def _body(self, width: int, height: int) -> list[Line]:
        facts = self._facts(width)
        if not self._page.results:
            return [*facts, *_paragraphs([club_record.NO_GAMES], width, palette.QUIET)]
        detail = _paragraphs([self._descriptions[self._listing.at]], width, palette.QUIET)
        detail_rows = max(len(detail), _DETAIL_CELLS // max(width, 1))
        list_rows = max(height - len(facts) - detail_rows - 1, _FEWEST_LIST_ROWS)
        rows = self._listing.lines(width, list_rows)
        gap: list[Line] = [[] for _ in range(list_rows - len(rows) + 1)]
        return [*facts, *rows, *gap, *detail]

    def _facts(self, width: int) -> list[Line]:
        if self._subject is None:
            return []
        if self._places:
            table = tabulated(club_record.PLACE_HEADINGS, [Item(place.cells) for place in self._places], width - 1)
            ratings: list[Line] = [[(" ", palette.TEXT), *line] for line in table]
        else:
            ratings = _paragraphs([club_record.NO_RATING], width, palette.TEXT)
        return [*ratings, *_paragraphs(self._rivalry, width, palette.TEXT), []]

    def _key_labels(self) -> Keys:
        keys = [("enter", "review")] if self._page.results else []
        if self._is_anothers_page:
            keys.append(("h", "v you" if len(self._players) == 1 else "all"))
        if self._page.pages > 1:
            keys.append(("←→", "page"))
        return [*keys, ("f", "find"), ("esc", "back")]


def _paragraphs(texts: Sequence[str], width: int, style: CellStyle) -> list[Line]:
    lines: list[Line] = []
    for text in texts:
        lines += [[(f" {line}", style)] for line in wrap(text, max(width - 2, 1))]
    return lines
