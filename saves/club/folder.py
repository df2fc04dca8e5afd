"""A club server's folder."""

from pathlib import Path

from maproom.saves.club.games import Games
from maproom.saves.club.members import MembersFile
from maproom.saves.storage.library import Library, default_home
from maproom.saves.storage.save_file import SaveError
from maproom.saves.storage.settings import SettingsFile
from maproom.scenarios.textfile import reason


class ClubFolder:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder = (folder or default_home() / "server").absolute()
        self.online = folder / "online"
        self.games = Games(folder / "games")
        self.members = MembersFile(folder / "members.json")
        self.library = Library(folder)
        """For its events."""
        self.host_key, self.log = folder / "host_key", folder / "server.log"

    def settings_of(self, member: str) -> SettingsFile:
        return SettingsFile(self.folder / "settings" / f"{member}.toml")

    def prepare(self) -> None:
        """The folder holds the host key and every game's secrets, so it is its owner's alone."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for folder in (self.online, self.games.folder, self.folder / "events"):
                folder.mkdir(exist_ok=True)
        except OSError as error:
            raise SaveError("make", self.folder, reason(error)) from None
