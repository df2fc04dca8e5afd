"""The round clock: how it reads, and the menu that sets it."""

import time

from maproom.core.engine.english import counted
from maproom.core.tournament import controls
from maproom.core.tournament.tournament import Tournament
from maproom.tui.organiser.open_tournament import OpenTournament
from maproom.tui.screens.dialogs.menus import Dialog
from maproom.tui.widgets.menu import Action, Choice

_STEP_MINUTES = 5


def now() -> int:
    """The time as a tournament stores it: whole seconds since 1970."""
    return int(time.time())


def reading(tournament: Tournament) -> str:
    """Returns the time left, such as "1:05:09" or "-0:02:00"; empty if the clock hasn't been started."""
    seconds_left = controls.seconds_left(tournament, now())
    if seconds_left is None:
        return ""
    sign = "-" if seconds_left < 0 else ""
    minutes, seconds = divmod(abs(seconds_left), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{sign}{hours}:{minutes:02}:{seconds:02}"


def is_overtime(clock_reading: str) -> bool:
    return clock_reading.startswith("-")


def is_paused(tournament: Tournament) -> bool:
    return tournament.book.clock is not None and tournament.book.clock.since is None


async def show_clock_menu(opened: OpenTournament) -> None:
    def set_clock(*, running: bool, add_minutes: int = 0) -> Action:
        return opened.action_for(
            lambda tournament: controls.set_clock(tournament, now(), running=running, add=60 * add_minutes)
        )

    book = opened.tournament.book
    is_running = book.clock is not None and not is_paused(opened.tournament)
    choices = [
        Choice("c", "Pause" if is_running else "Start", set_clock(running=not is_running)),
        Choice("m", f"{_STEP_MINUTES} minutes more", set_clock(running=is_running, add_minutes=_STEP_MINUTES)),
        Choice("l", f"{_STEP_MINUTES} minutes less", set_clock(running=is_running, add_minutes=-_STEP_MINUTES)),
        Choice("r", "Reset", opened.action_for(controls.reset_clock)),
    ]
    await opened.show(Dialog("Clock", choices, f"A round is {counted(book.settings.minutes, 'minute')}."))
