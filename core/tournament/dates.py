"""When the games of open play were begun, are to be played, and were finished.

The core has no clock, so a game gets its dates from the audit log when it is saved.
"""

import calendar
import re
from typing import NamedTuple

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament.book import DAY_PATTERN, Challenge, Day, Table
from maproom.core.tournament.tournament import Tournament

HEADINGS = ("Begun", "Day fixed", "Result in")
"""What to call each of a game's dates."""


class GameDates(NamedTuple):
    """Each is None if it has not come, or is not known."""

    begun: Day | None
    fixed: Day | None
    finished: Day | None


def of_game(game: Table | Challenge) -> GameDates:
    finished = game.finished_on if isinstance(game, Table) else None
    return GameDates(game.begun_on, game.day, finished)


def time_of(tournament: Tournament, entry: int | None) -> int:
    """Returns the Unix time of an entry in the audit log, by its index; 0 if it has none."""
    audit = tournament.book.audit
    if entry is None or entry >= len(audit):
        return 0
    return max(audit[entry].time, 0)


def describe(game: Table | Challenge) -> str:
    """Returns the dates that are known, as in "Begun 3 Mar 2031. Fixed for 14 Mar 2031."; else ""."""
    labelled = zip(("Begun", "Fixed for", "Result in"), of_game(game), strict=True)
    return " ".join(f"{label} {in_words(day)}." for label, day in labelled if day)


def latest(game: Table | Challenge) -> str:
    """Returns the date that matters now, in short: "14 Mar", "on 14 Mar" if it is fixed, or "since 3 Mar"."""
    dates = of_game(game)
    for word, day in (("", dates.finished), ("on ", dates.fixed), ("since ", dates.begun)):
        if day:
            return f"{word}{_day_and_month(day)}"
    return ""


def in_words(day: Day) -> str:
    year, _, _ = _numbers(day)
    return f"{_day_and_month(day)} {year}"


def parse_day(text: str) -> Day | None:
    """Returns None for a blank. Raises MaproomError unless the text is a day."""
    day = text.strip()
    if not day:
        return None
    if not re.fullmatch(DAY_PATTERN, day):
        raise MaproomError("a day is written as year-month-day, such as 2031-03-14")
    year, month, day_of_month = _numbers(day)
    _, days_in_month = calendar.monthrange(year, month)
    if day_of_month > days_in_month:
        raise MaproomError(f"{calendar.month_name[month]} {year} has only {days_in_month} days")
    return day


def _day_and_month(day: Day) -> str:
    _, month, day_of_month = _numbers(day)
    return f"{day_of_month} {calendar.month_abbr[month]}"


def _numbers(day: Day) -> list[int]:
    return [int(part) for part in day.split("-")]
