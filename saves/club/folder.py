"""A club server's folder."""

import secrets
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from maproom.saves.club.address import ClubAddress
from maproom.saves.club.database import Database
from maproom.saves.club.game_index import GameIndex
from maproom.saves.club.games import Games
from maproom.saves.club.invitations import Invitations
from maproom.saves.club.key_uses import KeyUses
from maproom.saves.club.member_library import MemberLibrary
from maproom.saves.club.members import MembersFile
from maproom.saves.club.notices.queue import NoticeQueue
from maproom.saves.club.notices.services import ServicesFile
from maproom.saves.club.read_marks import ReadMarks
from maproom.saves.club.results import Results
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.library import Library, default_home
from maproom.saves.storage.settings import SettingsFile
from maproom.scenarios.textfile import error_clause

_OWNER_ONLY = 0o700
_AS_UMASK_ALLOWS = 0o777


class ClubFolder:
    """Where each of a server's files is. By default, they are under `server` in the user's own library."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or default_home() / "server").absolute()
        self.online = self.folder / "online"
        """Holds a file for each connection: see `presence`."""
        self.database = Database(self.folder / "club.sqlite")
        self.games = Games(GameIndex(self.database, self.folder / "games"))
        self.results = Results(self.database)
        self.games.index.followers.append(self.results.follow)
        self.read_marks = ReadMarks(self.database)
        self.members = MembersFile(self.folder / "members.json")
        self.invitations = Invitations(self.database, self.members)
        self.key_uses = KeyUses(self.database)
        self.address = ClubAddress(self.database, self.members)
        self.notice_services = ServicesFile(self.folder / "notices.toml")
        self.notices = NoticeQueue(self.database, self.games.index, self.online)
        self.games.index.followers.append(self.notices.follow)
        self.library = Library(self.folder)
        """Holds the server's tournaments."""
        self.host_key = self.folder / "host_key"
        self.log = self.folder / "server.log"
        self._restore_mark = self.folder / ".restored"
        self._restore_seen = self._last_restore()

    def settings_of(self, member: str) -> SettingsFile:
        return SettingsFile(self.folder / "settings" / f"{member}.toml")

    def library_of(self, member: str) -> MemberLibrary:
        return MemberLibrary(self.folder, member, self.settings_of(member), self.results, self.games.index)

    def prepare(self) -> list[Path]:
        """Makes whichever folders are missing, and returns those. Raises SaveError if it can't."""
        if not self.folder.exists():
            with suppress(OSError):
                self.restored_folder.rename(self.folder.resolve())
        made = []
        for folder in (self.folder, self.online, self.games.folder, self.folder / "events"):
            # The outermost guards the host key and every game's secrets.
            mode = _OWNER_ONLY if folder == self.folder else _AS_UMASK_ALLOWS
            try:
                if not folder.is_dir():
                    folder.mkdir(mode, parents=True, exist_ok=True)
                    made.append(folder)
            except FileExistsError:
                raise SaveError("make", folder, f"a file is in the place of the folder {folder.name}") from None
            except OSError as error:
                raise SaveError("make", folder, error_clause(error)) from None
        return made

    # Restoring a backup

    @property
    def restored_folder(self) -> Path:
        """Where a restored club is for the instant in which the old one makes way. `prepare` moves it in if need be."""
        real_folder = self.folder.resolve()
        return real_folder.with_name(f".{real_folder.name}.restored")

    def locked_against_restoring(self) -> AbstractContextManager[None]:
        """The lock is beside the folder, which a restore replaces. Raises TimeoutError if it isn't soon free."""
        return disk.locked(self.folder.resolve())

    def mark_restored(self) -> None:
        self._restore_mark.write_text(secrets.token_hex(), encoding="ascii")

    def has_been_restored(self) -> bool:
        """Whether a backup has taken the folder's place since this was last asked. It is cheap enough to poll."""
        last_restore = self._last_restore()
        if last_restore is None or last_restore == self._restore_seen:
            return False
        self._restore_seen = last_restore
        return True

    def _last_restore(self) -> bytes | None:
        try:
            return self._restore_mark.read_bytes()
        except OSError:
            return None
