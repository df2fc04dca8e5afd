"""What the frame around every page shows: the event's name, how far it has got, and the clock."""

import time
from typing import NamedTuple

from maproom.core.tournament import listings
from maproom.core.tournament.book import Clock
from maproom.tui.web import current

_SECONDS_A_MINUTE = 60


class ClockFace(NamedTuple):
    text: str
    """True for as long as the revision is, since a page is made only once. The script makes it tick."""
    ends_at: int | None
    """The Unix time when it runs out; None while it is paused."""


class Frame(NamedTuple):
    name: str
    progress: str
    revision: str
    clock: ClockFace | None
    in_rounds: bool


def frame() -> Frame:
    revision = current.revision()
    tournament = revision.tournament
    book = tournament.book
    clock = _clock_face(book.clock) if book.clock else None
    return Frame(book.settings.name, listings.progress_heading(tournament), revision.tag, clock, tournament.in_rounds)


def _clock_face(clock: Clock) -> ClockFace:
    if clock.since is None:
        minutes = round(abs(clock.left) / _SECONDS_A_MINUTE)
        left_or_over = "over" if clock.left < 0 else "left"
        return ClockFace(f"Paused, {minutes} min {left_or_over}", None)
    ends_at = max(clock.since + clock.left, 0)
    return ClockFace(time.strftime("Ends at %H:%M", time.localtime(ends_at)), ends_at)
