"""What the players at this keyboard have been shown of a match, and what they have still to read."""

from copy import copy
from typing import Any, Self

from maproom.core.display import last_turn
from maproom.core.display.journal import JournalEntry, Pace, Report
from maproom.core.display.scene import Note
from maproom.core.display.traces import Trace
from maproom.core.display.turn_report import brief_news
from maproom.core.engine.game import CHANCE, Side
from maproom.core.engine.match import Match
from maproom.core.engine.scenario import Lesson
from maproom.core.registry import presenter_for
from maproom.tui.session.hot_seat import HotSeat
from maproom.tui.session.lessons import LessonReader
from maproom.tui.session.reports import Awaited, ReportReader
from maproom.tui.session.seating import Seating


class Reading(Seating):
    """Keeps the reports, the log and the lessons in step with the match, and with whoever is reading them."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.presenter = presenter_for(match.game)
        self.places = {area.id: area.name for area in self.presenter.map.areas}
        self.report: Report | None = None
        """The page that must be read before play goes on: a briefing, a report or a lesson."""
        self.news: list[str] = []
        """What a report had to say, if it was too short to stop for. It lasts until the next move."""
        self._reports = ReportReader(self.presenter)
        self._lessons = LessonReader(self.presenter)
        self._load(match)

    def take_keyboard(self) -> None:
        """The next player sits down, and reads on from where they left off."""
        if self.next_player is None:
            return
        bookmark = self._hot_seat.sit_down(self.next_player)
        self._reports.open(self.match, self.viewer, self._readers)
        if bookmark is not None:
            self._reports.resume_at(bookmark)
        self._find_report()

    @property
    def journal(self) -> list[JournalEntry]:
        return self._reports.journal

    def view(self) -> Any:
        """The position that goes with what is being read, which may be behind the match."""
        return self.match.view(self.viewer, self.plies_shown)

    @property
    def plies_shown(self) -> int:
        """How many plies lead to the position that is shown."""
        if self.report:
            return self.report.plies
        return len(self.match.plies) if self._reports.held_at is None else self._reports.held_at

    def log(self) -> list[JournalEntry]:
        """The journal as far as it has been read, so that it gives no report away."""
        return self._reports.log_before(self.report.end if self.report else (self.plies_shown, 0))

    def replay_steps(self) -> list[Report]:
        """The last turn, a step at a time. There are none while the keyboard is being passed."""
        return [] if self.next_player else last_turn.steps(self.journal, self._last_turn())

    def snapshot(self) -> Self:
        """A copy to draw from, which stays as it is while this session goes on."""
        snapshot = copy(self)
        snapshot._reports = copy(self._reports)
        snapshot._reports.tracer = last_turn.Tracer(self.presenter, self.match, self.viewer)
        return snapshot

    def _last_turn(self) -> range:
        return last_turn.plies_of(self.match, self.presenter, self.journal, self._own_sides, self.plies_shown)

    def trace(self) -> Trace:
        """What is marked on the map: the report's own plies or, until the player moves, the others' last turn."""
        if self.report and self.report.first_ply is not None:
            return self._reports.tracer.trace(range(self.report.first_ply, self.report.plies))
        turn = self._last_turn()
        if turn.stop < self.plies_shown:
            return Trace()
        return self._reports.tracer.trace(turn).without(self._own_sides)

    @property
    def _own_sides(self) -> list[Side]:
        """Those whose moves need no showing. Where players share the keyboard, that is only the one to move."""
        return [self.viewer] if self.viewer else self.humans

    @property
    def lessons(self) -> list[Lesson]:
        """The lessons that go with the choice to be made here."""
        if self.computer_to_move or self.wait_reason:
            return []
        return self._lessons.due(self.match)

    def open_briefing_with(self, text: str) -> None:
        self._reports.foreword = (Note(text, "quiet"),)
        self._find_report()

    def set_pace(self, pace: Pace) -> None:
        self._reports.pace = pace
        if pace != "steady":
            self._find_report()

    def finish_report(self) -> None:
        """Marks the page on the screen as read, and goes on to the next."""
        if self.report:
            self._reports.resume_at(self.report.end)
            self._lessons.finish()
            self._find_report()

    def pass_brief_report(self) -> None:
        """Finishes a page that has only a line or two before the player's own move, and keeps those as `news`."""
        is_players_move = self.match.to_move in self.humans and not self.wait_reason
        if self.report and is_players_move and self.presenter.has_long_turns:
            news = brief_news(self.report)
            if news:
                self.finish_report()
                self.news = news

    def skip_reports(self) -> None:
        """Finishes this page and those after it, but stops at a lesson."""
        self.finish_report()
        while self.report and not self._lessons.current:
            self.finish_report()

    @property
    def _readers(self) -> list[Side]:
        """The sides that the reports are addressed to."""
        if self.is_hot_seat:
            return [side for side in self.humans if side == self._hot_seat.seated]
        return self.humans

    @property
    def _awaited(self) -> Awaited:
        if self.computer_to_move:
            return "computer"
        return "another player" if self.wait_reason and self.match.to_move != CHANCE else "reader"

    def _find_report(self) -> None:
        self._lessons.close()
        if not self._readers:
            self.report = None  # a spectator sees each move as it happens
            return
        self.report = self._reports.next_report(self.match, self.viewer, self._readers, self._awaited)
        if self.report is None:
            self.report = self._lessons.open_next(self.lessons, len(self.match.plies), self.places)

    # Changing the match

    def _load(self, match: Match) -> None:
        """Starts afresh with a match, as when it is opened."""
        self.match = match
        self.delegation = None
        self._hot_seat = HotSeat()
        self._lessons.open(match, self.humans)
        self._reports.open(match, self.viewer, self._readers)
        self._find_report()

    def _adopt(self, match: Match) -> None:
        """Goes on to a match that moves or an undo have led to, keeping the reader's place."""
        old_viewer = self.viewer
        shared_plies = _shared_plies(self.match, match)
        is_undone = shared_plies < len(self.match.plies)
        if is_undone:
            self._reports.bookmark = (shared_plies, 0)
        if is_undone or shared_plies < len(match.plies):
            self.news = []
        if self.delegation and (is_undone or not self.delegation.lasts(match, self.presenter)):
            self.delegation = None
        self.match = match
        if self.next_player:
            self._hot_seat.stand_up(self._reports.bookmark)
        # Another viewer knows other secrets, so their journal differs from its start.
        first_changed = shared_plies if self.viewer == old_viewer else 0
        self._reports.rewrite_from(first_changed, match, self.viewer, self._readers)
        is_reading_turn = self.report is not None and self.report.first_ply is not None
        if is_undone or self.viewer != old_viewer or not is_reading_turn:
            self._find_report()


def _shared_plies(one: Match, other: Match) -> int:
    """How many plies two matches have in common, from the start."""
    for number, (ply, other_ply) in enumerate(zip(one.plies, other.plies, strict=False)):
        if ply.move != other_ply.move:
            return number
    return min(len(one.plies), len(other.plies))
