"""A member of the club, as the screens know them."""

from contextlib import suppress

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member, Members
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.user import User


class ClubUser(User):
    """Their library is in the club's folder, and their role is read afresh whenever it is asked for."""

    def __init__(self, club_folder: ClubFolder, login: str, terminal: DisplayOptions, key: str = "") -> None:
        super().__init__(club_folder.library_of(login), terminal)
        self.club_folder = club_folder
        self.login = login
        self.key = key
        """The public key that they logged in with, if it is known."""
        self.way_back: str | None = None
        """The command to connect with next time, on the visit on which a code let this computer in."""
        self.window_is_clamped = False
        """Whether their window is as wide or as tall as the server allows."""
        self._last_members: Members = {}
        self._has_been_organiser = False

    @property
    def club_logins(self) -> list[str]:
        return sorted(name for name, member in self._members.items() if member.may_log_in)

    @property
    def is_organiser(self) -> bool:
        is_organiser = self._members.get(self.login, Member()).organiser
        if is_organiser:
            self._has_been_organiser = True
        return is_organiser

    @property
    def is_admitted(self) -> bool:
        """Whether they may still log in. If the list of members is empty or has never been read, anyone may stay."""
        return self.login in self.club_logins or not self._members

    @property
    def was_demoted(self) -> bool:
        """Whether they have lost the organiser's role since a screen relied on it."""
        return not self.is_organiser and self._has_been_organiser

    @property
    def _members(self) -> Members:
        """The members as they are now or, while their file is damaged, as they last were."""
        with suppress(MaproomError):  # the gateway logs a damaged file
            self._last_members = self.club_folder.members.current()
        return self._last_members
