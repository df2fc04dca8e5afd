"""The app as a member of a club has it: the lobby is its home, and it reaches no file by name."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from textual import events
from textual.geometry import Size

from maproom.core.errors import MaproomError
from maproom.core.match import HUMAN
from maproom.core.study import Study
from maproom.saves.club.house import Clubhouse
from maproom.saves.club.members import Member
from maproom.tui.app import MaproomApp
from maproom.tui.server import limits
from maproom.tui.server.nursery import Guest
from maproom.tui.server.table import Seat
from maproom.tui.session import Sitting
from maproom.tui.widgets.menu import Choice

T = TypeVar("T")


class ClubApp(MaproomApp):
    CSS_PATH = "../maproom.tcss"

    def __init__(self, house: Clubhouse, guest: Guest, *, ascii_only: bool = False) -> None:
        super().__init__(house.library, ascii_only=ascii_only)
        self.house, self.member = house, guest.name
        self.goodbye = "Goodbye. Your moves are saved."
        self.window_is_clamped = False
        self.thinking = limits.Allowance(limits.THINK_RATE, limits.THINK_BURST)
        self._idle_minutes, self._last_key = guest.idle_minutes, time.monotonic()

    @property
    def logins(self) -> list[str]:
        return sorted(
            name for name, member in self.house.members.current().items() if member.keys or member.through_sshd
        )

    @property
    def is_organiser(self) -> bool:
        return self.house.members.current().get(self.member, Member()).organiser

    def on_ready(self) -> None:
        self._check_idle()

    def _check_idle(self) -> None:
        left = self._last_key + 60 * self._idle_minutes - time.monotonic()
        if left > 0:
            self.set_timer(left, self._check_idle)
        else:
            self.goodbye = f"No key was pressed for {self._idle_minutes:g} minutes. Your moves are saved."
            self.exit()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._last_key = time.monotonic()
        elif isinstance(event, events.Resize):
            # The gateway clamps the window too, but a terminal can also report its size among the keys.
            size = Size(*limits.clamped(*event.size))
            self.window_is_clamped = size.width == limits.WIDEST or size.height == limits.TALLEST
            event.size = event.virtual_size = event.container_size = size
        await super().on_event(event)

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """It would open on the server."""

    def think(self, work: Callable[[], T]) -> T:
        if wait := self.thinking.spend(0):
            raise MaproomError(f"the computer has had its share of the server, and rests for {wait + 1:.0f} seconds")
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)  # others' keys come first
        started = time.thread_time()
        try:
            return work()
        finally:
            self.thinking.spend(time.thread_time() - started)

    def study_of(self, session: Sitting) -> Study:
        study = super().study_of(session)
        if isinstance(session, Seat) and not session.shared.finished and [*study.match.seats.values()].count(HUMAN) > 1:
            return replace(study, refusal="analysis and what-if must wait until a game between people is over")
        return study

    async def go_home(self) -> None:
        from maproom.tui.server.lobby import Lobby

        await self.show_only(Lobby(self))

    def ways_out(self) -> list[Choice]:
        return [Choice("h", "Lobby", self.go_home), Choice("q", "Quit", self.action_quit)]
