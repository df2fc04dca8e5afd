"""A member of the club, as the screens know them."""

from contextlib import suppress

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member, Members
from maproom.tui.render.look import Look
from maproom.tui.screens.user import User


class ClubUser(User):
    """Their library is the club's, and their role is read afresh whenever it is asked for."""

    def __init__(self, club_folder: ClubFolder, login: str, terminal: Look) -> None:
        super().__init__(club_folder.library, terminal, club_folder.settings_of(login))
        self.club_folder = club_folder
        self.login = login
        self.window_is_clamped = False
        self._last_members: Members = {}
        self._has_been_organiser = False

    @property
    def club_logins(self) -> list[str]:
        return sorted(name for name, member in self._members.items() if member.keys or member.through_sshd)

    @property
    def is_organiser(self) -> bool:
        is_organiser = self._members.get(self.login, Member()).organiser
        self._has_been_organiser |= is_organiser
        return is_organiser

    @property
    def is_admitted(self) -> bool:
        return self.login in self.club_logins or not self._members

    @property
    def was_demoted(self) -> bool:
        """Whether they have lost the organiser's role since a screen relied on it."""
        return not self.is_organiser and self._has_been_organiser

    @property
    def _members(self) -> Members:
        with suppress(MaproomError):  # the gateway logs a damaged file
            self._last_members = self.club_folder.members.current()
        return self._last_members
