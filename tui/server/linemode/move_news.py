"""Tells of the others' moves while a member waits: a few at a time, and none of them twice."""

import time

from maproom.core.display.journal import JournalEntry
from maproom.core.display.scene import Card, Heading
from maproom.core.engine.match import Match
from maproom.tui.render.plain_text import block_text
from maproom.tui.session.session import Session

GATHERING_SECONDS = 3.0
"""For how long moves are gathered, so that a screen reader can finish one batch before the next."""
_MOST_IN_A_BATCH = 4


class MoveNews:
    """It draws on the member's own log, and so tells no secret."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.start_afresh()

    def start_afresh(self) -> None:
        """Takes all that has happened as known."""
        self._first_ply = len(self._session.match.plies)
        self._match_told: Match = self._session.match
        self._passed: list[JournalEntry] = []
        """Those that have been told, or only counted."""
        self._told: list[JournalEntry] = []
        self._due_at: float | None = None

    def batch(self) -> list[str]:
        """Returns the lines to say now, if any are due."""
        if self._session.match is self._match_told:
            return []
        if self._due_at is None:
            self._due_at = time.monotonic() + GATHERING_SECONDS
        if time.monotonic() < self._due_at:
            return []
        self._due_at = None
        self._match_told = self._session.match
        self._first_ply = min(self._first_ply, len(self._match_told.plies))
        return self._lines()

    def _lines(self) -> list[str]:
        entries = [entry for entry in self._session.log() if entry.ply >= self._first_ply and entry.stops_play]
        lines = []
        if any(entry not in entries for entry in self._passed):
            lines.append("A move was taken back.")
        fresh = [entry for entry in entries if entry not in self._passed and not entry.is_heading]
        self._passed = entries
        self._told += fresh[:_MOST_IN_A_BATCH]
        lines += [block_text(entry.story.line) for entry in fresh[:_MOST_IN_A_BATCH]]
        if len(fresh) > _MOST_IN_A_BATCH:
            lines.append(f"And {len(fresh) - _MOST_IN_A_BATCH} more. Type log for them all.")
        return lines

    def untold_part(self, report: Card) -> Card | None:
        """Returns a report without what has been told, or None if that leaves nothing."""
        told = [entry.story.line for entry in self._told]
        blocks = tuple(block for block in report.blocks if block not in told)
        if told and all(isinstance(block, Heading) for block in blocks):
            return None
        return Card(report.title, blocks)
