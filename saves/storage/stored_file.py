"""A stored file with a backup: what every kind of file does when it can't be opened. docs/saves.md describes it."""

import shlex
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from maproom.core.engine.user_text import printable
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import UnreadableFile, error_clause


class StoredFile(ABC):
    """A file that `disk.write` keeps a backup of, whatever its format.

    A subclass says in `_check` what a good copy is. It reads inside `_offering_backup`, and writes inside `_locked`.
    It never writes over a file that won't open, and calls `_set_aside_copies` before it starts one from nothing.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    @abstractmethod
    def _check(self, path: Path) -> None:
        """Reads the whole of a copy of this file, and remembers nothing. Raises UnreadableFile if it is not good."""

    @property
    def backup_path(self) -> Path:
        return disk.backup_of(disk.real_path(self.path))

    def fault(self) -> str | None:
        """Returns why the file can't be opened, or None if it can. It costs as much as opening it."""
        return self._fault_of(self.path)

    def backup_fault(self) -> str | None:
        """Returns why the backup can't be opened, or None if it can."""
        return self._fault_of(self.backup_path)

    def has_good_backup(self) -> bool:
        return disk.has_backup(self.path) and self.backup_fault() is None

    def restore_backup(self) -> Path | None:
        """Puts a copy of the backup in the file's place. Returns where the file was set aside, unless it was missing.

        Raises SaveError if the backup is not good, or if the file is: someone else may just have restored it.
        """
        with self._locked("restore") as real_path:
            if self.fault() is None:
                raise UnreadableFile("it opens as it is")
            backup_fault = self.backup_fault()
            if backup_fault is not None:
                raise UnreadableFile(f"its backup can't be opened ({backup_fault})")
            return disk.restore(real_path)

    def set_aside(self) -> None:
        """Renames the file and its backup, so that they are no longer listed or read. Raises SaveError."""
        with self._locked("set aside") as real_path:
            self._set_aside_copies(real_path)

    def _set_aside_copies(self, real_path: Path) -> None:
        """Keeps what is left of an earlier file, whose backup a new file's second write would replace."""
        disk.set_aside(real_path)
        disk.set_aside(disk.backup_of(real_path))

    def _fault_of(self, path: Path) -> str | None:
        try:
            self._check(path)
        except UnreadableFile as error:
            return str(error)
        return None

    @contextmanager
    def _locked(self, action: str = "save") -> Iterator[Path]:
        """Holds the file's lock. Yields its path with links resolved, so that writing doesn't replace a link."""
        with self._as_save_error(action):
            real_path = self.path.resolve()
            is_device_or_folder = real_path.exists() and not real_path.is_file()
            if is_device_or_folder and not disk.backup_of(real_path).exists():
                raise UnreadableFile("it is not an ordinary file")
            if not real_path.parent.is_dir():
                raise UnreadableFile("there is no such folder")
            with disk.locked(real_path):
                yield real_path

    @contextmanager
    def _offering_backup(self, action: str) -> Iterator[None]:
        """Turns a failure to read the file into an UnopenableFile."""
        try:
            yield
        except UnreadableFile as error:
            raise UnopenableFile(action, self, str(error)) from None

    @contextmanager
    def _as_save_error(self, action: str) -> Iterator[None]:
        """Turns a failure of the file into a SaveError that names it and the action."""
        try:
            yield
        except UnreadableFile as error:
            raise SaveError(action, self.path, str(error)) from None
        except (OSError, ValueError, RuntimeError) as error:  # the last two are a bad name, and a loop of links
            raise SaveError(action, self.path, error_clause(error)) from None


class UnopenableFile(SaveError):
    """A stored file can't be read. The message says why and, if its backup is good, how to restore that."""

    def __init__(self, action: str, file: StoredFile, cause: str) -> None:
        self.file = file
        self.has_good_backup = file.has_good_backup()
        super().__init__(action, file.path, cause, advice=self._advice())

    def _advice(self) -> str:
        if not self.has_good_backup:
            return ""
        if self.hides_paths:
            return "It has a good backup, which the server's owner can restore"
        return f"It has a good backup. To restore that: {restore_command(self.file.path)}"


def restore_command(path: Path) -> str:
    """Returns the command line that restores a file's backup, quoted for this system's shell."""
    name = printable(str(path.absolute()))
    quoted_name = f'"{name}"' if sys.platform == "win32" else shlex.quote(name)
    return f"maproom restore {quoted_name}"
