"""A reader's place in the reports of a match."""

from collections.abc import Sequence
from typing import Literal

from maproom.core.display import journal
from maproom.core.display.journal import Bookmark, JournalEntry, Pace, Report
from maproom.core.display.last_turn import Tracer
from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Card, Note
from maproom.core.display.turn_report import turn_report, worth_reporting
from maproom.core.engine.game import CHANCE, Side
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Scenario

Awaited = Literal["reader", "computer", "another player"]
"""Who must act before the match goes on."""


class ReportReader:
    """The journal as one viewer may know it, and how much of it has been read.

    `readers` are the sides that the reports are addressed to.
    """

    tracer: Tracer
    """For the same viewer as the journal."""

    def __init__(self, presenter: AnyPresenter) -> None:
        self._presenter = presenter
        self.journal: list[JournalEntry] = []
        self.bookmark: Bookmark = (0, 0)
        self.pace: Pace = "steady"
        self.held_at: int | None = None
        """The ply of the first battle whose page is being held back, so that nothing shows its result early."""
        self.foreword: tuple[Note, ...] = ()
        """What the briefing opens with."""
        self._needs_briefing = True
        self._latest_log: dict[Bookmark, list[JournalEntry]] = {}

    def open(self, match: Match, viewer: Side | None, readers: Sequence[Side]) -> None:
        """Starts at the readers' last decision, since they may not have seen what came of it."""
        self.rewrite_from(0, match, viewer, readers)
        last_choice = journal.last_choice(match, readers)
        is_under_way = last_choice is not None or bool(match.origin.moves)
        self._needs_briefing = not is_under_way and match.result is None
        if match.result or match.to_move == CHANCE:
            self.bookmark = (len(match.plies), 0)
        else:
            self.bookmark = (last_choice or 0, 0)

    def rewrite_from(self, ply: int, match: Match, viewer: Side | None, readers: Sequence[Side]) -> None:
        """Brings the journal up to date with a match that is the same as before until that ply."""
        unchanged = self.journal[: journal.place_in(self.journal, (ply, 0))]
        self.journal = unchanged + journal.write_journal(match, self._presenter, viewer, readers, ply)
        self.held_at = None
        self._latest_log = {}
        if ply == 0:
            self.tracer = Tracer(self._presenter, match, viewer)
        else:
            self.tracer.follow(match, ply)

    def skip_briefing(self) -> None:
        self._needs_briefing = False

    def resume_at(self, bookmark: Bookmark) -> None:
        """Takes all that comes before the bookmark as read, the briefing included."""
        self.bookmark = bookmark
        self.skip_briefing()

    def next_report(
        self, match: Match, viewer: Side | None, readers: Sequence[Side], awaited: Awaited
    ) -> Report | None:
        """The page of all that is unread, if play stops for it at the reader's pace. If not, it counts as read.

        It is held back while the computer may add to it. So it is for another player, who may take days, unless it
        has a battle to tell of.
        """
        self.held_at = None
        if self._needs_briefing:
            briefing = _briefing(self._presenter, match.game.scenario, readers)
            return Report((), Card(briefing.title, (*self.foreword, *briefing.blocks)), 0, self.bookmark)
        unread = self.journal[journal.place_in(self.journal, self.bookmark) :]
        first_battle = next((entry.ply for entry in unread if entry.story.card), None)
        end = (len(match.plies), 0)
        if self.pace == "fast":
            self.bookmark = end
            return None
        if awaited == "computer" or (awaited == "another player" and first_battle is None):
            self.held_at = first_battle
            return None
        if self.pace == "brisk" and first_battle is None:
            self.bookmark = end
            return None
        entries = worth_reporting(unread, self._has_movement)
        return turn_report(entries, end, match, self._presenter, viewer) if entries else None

    def _has_movement(self, ply: int) -> bool:
        return self.tracer.trace(range(ply, ply + 1)).has_movement

    def log_before(self, end: Bookmark) -> list[JournalEntry]:
        """The latest answer is kept, as every frame asks for it."""
        if end not in self._latest_log:
            told = self.journal[: journal.place_in(self.journal, end)]
            self._latest_log = {end: journal.without_empty_headings(told)}
        return self._latest_log[end]


def _briefing(presenter: AnyPresenter, scenario: Scenario, readers: Sequence[Side]) -> Card:
    if len(readers) != 1:
        return Card("Briefing", (Note(scenario.about), *presenter.briefing(None), Note("Take turns at the keyboard.")))
    side = scenario.side(readers[0])
    return Card("Briefing", (Note(f"You lead the {side.people}.", "strong", side.id), *presenter.briefing(side)))
