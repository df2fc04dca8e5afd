"""The reader's place on the page of a turn: the battle that is picked or open, and how many have been revealed."""

from msgspec.structs import replace

from maproom.core.display.battles import summary_of
from maproom.core.display.journal import DIGEST_TITLE, Report
from maproom.core.display.scene import Card
from maproom.core.engine.game import Side
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render.cell_grid import Line
from maproom.tui.render.typeset import Typesetter
from maproom.tui.screens.game.prompt import Prompt
from maproom.tui.screens.game.selection import Selection
from maproom.tui.screens.game.turn.page import Page, PageLayout
from maproom.tui.session.session import Session
from maproom.tui.widgets.key_line import Keys


class TurnSelection(Selection):
    """The map shows where the turn ended or, for one battle, the position in which it was fought."""

    def __init__(self, session: Session, report: Report) -> None:
        super().__init__(session)
        self._turn = report
        self._battles = [summary_of(battle.stories[0], session.presenter) for battle in report.battles]
        self._picked: int | None = None
        """One of the page's `items`."""
        self._is_open = False
        self._has_seen_dispatches = False
        self._revealed: int | None = None
        """How many battles are shown, while they are being revealed one by one."""
        self._page = Page([], [])
        """As it was last drawn."""

    # Revealing

    @property
    def is_revealing(self) -> bool:
        return self._revealed is not None

    def start_revealing(self) -> None:
        """A lone battle is shown at once."""
        if len(self._battles) > 1:
            self._revealed = 1
            self._show_position()

    def reveal_next(self) -> None:
        if self._revealed is not None:
            self._revealed = self._revealed + 1 if self._revealed < len(self._battles) else None
            self._show_position()

    def reveal_all(self) -> None:
        self._revealed = None
        self._show_position()

    # Picking and opening

    def step(self, by: int) -> None:
        """Goes round the items. In the list, the way round passes through picking none."""
        stops: list[int | None] = [*self._page.items] if self._is_open else [None, *self._page.items]
        place = stops.index(self._picked) if self._picked in stops else 0
        self._picked = stops[(place + by) % len(stops)]
        self.read_lines = 0
        self._show_position()

    def choose(self) -> bool:
        """Opens or closes the picked item, for Enter. Returns False if it is time to go on instead."""
        if self._is_open:
            is_last_unread = self._has_news_to_read and self._battle_shown is None
            self.back()
            return not is_last_unread
        if self._picked is None and self._has_news_to_read:
            self._picked = len(self._battles)
        elif self._picked == len(self._battles):
            self._has_seen_dispatches = True
        self._is_open = self._picked is not None
        return self._is_open

    def back(self) -> None:
        """To the list, with nothing picked, so that Enter goes on."""
        self._picked = None
        self._is_open = False
        self.read_lines = 0
        self._show_position()

    @property
    def leads_to_hint(self) -> bool:
        """Whether the hint key goes on from this page. It does only for a player who has taken hints in this game."""
        return "hinted" in self.match.marks and not self.session.advice_refusal and self._picked is None

    @property
    def _has_news_to_read(self) -> bool:
        return self._page.lacks_news and not self._has_seen_dispatches

    @property
    def _battle_shown(self) -> Report | None:
        number = self._picked if self._revealed is None else self._revealed - 1
        if number is None or number == len(self._battles):
            return None
        return self._turn.battles[number]

    def _show_position(self) -> None:
        self.show_position((self._battle_shown or self._turn).plies)

    # What is drawn

    def page(self, typesetter: Typesetter, width: int, height: int) -> list[Line] | None:
        if self._is_open or self.browsing:
            return None
        headings = {battle.attacker: self._heading(battle.attacker) for battle in self._battles}
        layout = PageLayout(self._turn, self._battles, headings, typesetter, (width, height))
        self._page = layout.page(self._picked, self._revealed)
        return self._page.lines

    def _heading(self, attacker: Side | None) -> str:
        if attacker is None or self.session.humans == [attacker]:
            return "Your attack odds"
        people = self.match.game.scenario.side(attacker).people
        return f"{people}' attack odds" if people.endswith("s") else f"{people}'s attack odds"

    def card(self) -> Card:
        if self.browsing or not self._is_open:
            return super().card()
        if self._battle_shown:
            return self._battle_shown.card
        return Card(DIGEST_TITLE, tuple(story.line for story in self._turn.stories if not story.card))

    def highlights(self) -> Highlights:
        if self.browsing:
            return super().highlights()
        if self._battle_shown:
            return Highlights(cursor=next(iter(self._battle_shown.stories[0].spaces), None))
        if self._battles:
            return replace(
                super().highlights(), reported=frozenset(battle.space for battle in self._battles if battle.space)
            )
        return super().highlights()

    def prompt(self) -> Prompt:
        if self.browsing:
            return super().prompt()
        title = self.card().title
        if self._is_open and self._battle_shown:
            return Prompt(title, "press Enter to go back to the list.")
        if self._is_open:
            return Prompt(title, "press Enter to read on.")
        if self._picked is not None:
            return Prompt(title, "press Enter to see it in full.")
        if len(self._battles) > 1:
            return Prompt(title, "press Enter to go on, or pick one with the arrows.")
        return super().prompt()

    def leading_keys(self) -> Keys:
        """The first of the key line's hints."""
        if self._is_open:
            return [("enter", "the list" if self._battle_shown else "read on"), ("↑↓", "others")]
        if self._picked is not None:
            return [("enter", "open"), ("↑↓", "others"), ("esc", "back")]
        if len(self._battles) > 1:
            return [("enter", "go on"), ("↑↓", "battles")]
        return [("enter", "go on")]
