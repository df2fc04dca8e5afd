"""The app as a member of a club has it: the lobby is its home, and it reaches no file by name."""

import time
from contextlib import suppress

from textual import events
from textual.geometry import Size

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member, Members
from maproom.saves.storage.settings import SettingsFile
from maproom.tui.app import MaproomApp
from maproom.tui.server import limits
from maproom.tui.server.spawn import Guest
from maproom.tui.widgets.menu import Choice


class ClubApp(MaproomApp):
    CSS_PATH = "../maproom.tcss"

    def __init__(self, club_folder: ClubFolder, guest: Guest, *, ascii_only: bool = False) -> None:
        self.club_folder, self.member = club_folder, guest.name
        super().__init__(club_folder.library, ascii_only=ascii_only)
        self.goodbye = "Goodbye. Your moves are saved."
        self.window_is_clamped = False
        self._idle_minutes, self._last_key = guest.idle_minutes, time.monotonic()
        self._last_members: Members = {}
        self._has_organised = False

    @property
    def settings_file(self) -> SettingsFile:
        return self.club_folder.settings_of(self.member)

    @property
    def _members(self) -> Members:
        with suppress(MaproomError):  # the gateway logs a damaged file
            self._last_members = self.club_folder.members.current()
        return self._last_members

    @property
    def logins(self) -> list[str]:
        return sorted(name for name, member in self._members.items() if member.keys or member.through_sshd)

    @property
    def is_organiser(self) -> bool:
        organiser = self._members.get(self.member, Member()).organiser
        self._has_organised |= organiser
        return organiser

    def on_ready(self) -> None:
        self._check_idle()
        self.set_interval(1, self._check_standing)

    def _check_standing(self) -> None:
        if not self.club_folder.members.changed():
            return
        admitted = self.member in self.logins or not self._members
        if not admitted or (not self.is_organiser and self._has_organised):
            self.goodbye = "The server's owner has changed your access." + " You may connect again." * admitted
            self.exit()

    def _check_idle(self) -> None:
        left = self._last_key + 60 * self._idle_minutes - time.monotonic()
        if left > 0:
            self.set_timer(left, self._check_idle)
        else:
            self.goodbye = f"No key was pressed for {counted(self._idle_minutes, 'minute')}. Your moves are saved."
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

    async def go_home(self) -> None:
        from maproom.tui.server.lobby import Lobby

        await self.show_only(Lobby(self))

    def ways_out(self) -> list[Choice]:
        return [Choice("h", "Lobby", self.go_home), Choice("q", "Quit", self.action_quit)]
