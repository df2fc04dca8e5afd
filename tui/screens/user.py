"""The person at this terminal: their files, their settings, and what they may do."""

from pathlib import Path

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.library import Library
from maproom.saves.storage.links import is_same_file
from maproom.saves.storage.settings import Settings, SettingsFile
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.render.keymap import Keymap
from maproom.tui.session.saved import SavedSession


class User:
    """Someone on their own machine. The club server has a subclass for its members."""

    login = ""
    """Their name on a club server; empty anywhere else."""

    def __init__(self, library: Library, terminal: DisplayOptions, settings_file: SettingsFile | None = None) -> None:
        """`terminal` is the most that their terminal can show."""
        self.library = library
        self.session: SavedSession | None = None
        """The saved game that they have open."""
        self._terminal = terminal
        self._settings_file = settings_file or library.settings
        self.read_settings()

    def read_settings(self) -> None:
        """Takes their settings from their file or, if that is faulty, the usual ones."""
        self.settings_fault: MaproomError | None = None
        """Why the usual settings apply in place of their own."""
        try:
            self.settings = self._settings_file.read()
        except MaproomError as error:
            self.settings = Settings()
            self.settings_fault = error
        self.display_options = self._display_options_for(self.settings)

    @property
    def club_logins(self) -> list[str]:
        """The members of their club server."""
        return []

    @property
    def is_organiser(self) -> bool:
        return True

    def is_playing(self, path: Path) -> bool:
        return self.session is not None and is_same_file(self.session.file.path, path)

    def change_settings(self, settings: Settings) -> None:
        """Stores them, for the screens that are opened from now on. Raises if they can't be stored."""
        self._settings_file.write(settings)
        self.settings = settings
        self.display_options = self._display_options_for(settings)

    def _display_options_for(self, settings: Settings) -> DisplayOptions:
        """A setting can take colour or characters away, but can't give a terminal what it lacks."""
        return DisplayOptions(
            colour=self._terminal.colour and settings.theme != "monochrome",
            basic_colours=self._terminal.basic_colours and settings.theme != "monochrome",
            ascii=self._terminal.ascii or settings.ascii,
            pace=settings.pace,
            keys=Keymap.of(settings.keys),
        )
