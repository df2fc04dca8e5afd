"""Clocks and waiting times, in words."""

from typing import Final

from maproom.core.club.clock import DAY, HOUR, MINUTE, Clock, TimeControl
from maproom.core.club.shared_game import Participants
from maproom.core.engine.english import counted
from maproom.core.engine.game import Side

_MOST_LOW_LIVE_SECONDS: Final = 2 * MINUTE
_MOST_DAYS_IN_HOURS: Final = 2


def duration(seconds: int) -> str:
    """In its largest unit, rounded down: "40 seconds", "5 minutes", "30 hours", "3 days"."""
    if seconds >= _MOST_DAYS_IN_HOURS * DAY:
        return counted(seconds // DAY, "day")
    if seconds >= HOUR:
        return counted(seconds // HOUR, "hour")
    if seconds >= MINUTE:
        return counted(seconds // MINUTE, "minute")
    return counted(max(seconds, 0), "second")


def short_duration(seconds: int) -> str:
    """As `duration`, for a narrow column: "40 s", "5 min", "30 h", "3 d"."""
    number, unit = duration(seconds).split()
    return f"{number} {'min' if unit.startswith('minute') else unit[0]}"


def waited(since: int, now: int, *, short: bool = False) -> str:
    """How long a game has waited. It changes once a minute at most."""
    seconds = now - since
    if seconds < MINUTE:
        return "<1 min" if short else "under a minute"
    return short_duration(seconds) if short else duration(seconds)


def control_name(control: TimeControl | None) -> str:
    """As in "Live: 15 min + 20 s a move", "3 days a move" or "No clock"."""
    if control is None:
        return "No clock"
    if not control.is_live:
        return f"{counted(control.seconds // DAY, 'day')} a move"
    return f"Live: {short_duration(control.seconds)} + {short_duration(control.increment)} a move"


def clock_name(participants: Participants) -> str:
    """The game's time control, for whoever is invited or may join. It is empty if there is no clock."""
    return control_name(participants.clock.control) if participants.clock else ""


def time_left(participants: Participants, now: int, *, short: bool = False) -> str:
    """For the player to move: "5 hours left" or "out of time". It is empty if no clock is running."""
    clock = participants.clock
    if clock is None or clock.running is None:
        return ""
    if clock.late_side(now):
        return "out of time"
    seconds = clock.time_left(clock.running, now)
    if seconds >= _MOST_DAYS_IN_HOURS * DAY:
        seconds += HOUR - 1  # so that a notice sent a minute into 7 days doesn't say 6
    return f"{short_duration(seconds) if short else duration(seconds)} left"


def reading(clock: Clock, side: Side, now: int) -> str:
    """What a side's clock shows: "14:05" or "1:30:00" if it is live, and otherwise "2 d 23 h" or "5 h"."""
    seconds = clock.time_left(side, now)
    if clock.control.is_live:
        hours, minutes = divmod(seconds // MINUTE, HOUR // MINUTE)
        start = f"{hours}:{minutes:02}" if hours else str(minutes)
        return f"{start}:{seconds % MINUTE:02}"
    days, hours = divmod(seconds // HOUR, DAY // HOUR)
    return f"{days} d {hours} h" if days else short_duration(seconds)


def is_low(clock: Clock, side: Side, now: int) -> bool:
    threshold = clock.control.low_seconds
    if clock.control.is_live:
        threshold = min(threshold, _MOST_LOW_LIVE_SECONDS)
    return clock.time_left(side, now) <= threshold
