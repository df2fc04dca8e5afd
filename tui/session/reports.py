"""A reader's place in the reports of a match."""

from collections.abc import Sequence

from maproom.core.display import journal
from maproom.core.display.journal import Bookmark, JournalEntry, Pace, Report
from maproom.core.display.last_turn import Tracer
from maproom.core.display.presenter import AnyPresenter
from maproom.core.display.scene import Card, Note
from maproom.core.engine.game import CHANCE, Side
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Scenario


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
        self._needs_briefing = True

    def open(self, match: Match, viewer: Side | None, readers: Sequence[Side]) -> None:
        """Starts at the readers' last decision, since they may not have seen what came of it."""
        self.journal = journal.write_journal(match, self._presenter, viewer, readers)
        self.tracer = Tracer(self._presenter, match, viewer)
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

    def next_report(self, scenario: Scenario, readers: Sequence[Side], *, more_to_come: bool) -> Report | None:
        """The first unread report that play stops for, at the reader's pace. Those before it count as read."""
        if self._needs_briefing:
            return Report((), _briefing(self._presenter, scenario, readers), 0, self.bookmark)
        while True:
            report = journal.next_report(self.journal, self.bookmark, more_to_come=more_to_come)
            if report is None or report.is_shown_at(self.pace):
                return report
            self.bookmark = report.end

    def journal_through(self, report: Report) -> list[JournalEntry]:
        return self.journal[: journal.place_in(self.journal, report.end)]


def _briefing(presenter: AnyPresenter, scenario: Scenario, readers: Sequence[Side]) -> Card:
    if len(readers) != 1:
        return Card("Briefing", (Note(scenario.about), *presenter.briefing(None), Note("Take turns at the keyboard.")))
    side = scenario.side(readers[0])
    return Card("Briefing", (Note(f"You lead the {side.people}.", "strong", side.id), *presenter.briefing(side)))
