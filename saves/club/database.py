"""The club's SQLite database, which every process of a server shares. `schema.sql` has its tables."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, Final

from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.scenarios.textfile import error_clause

VERSION: Final = 1

JOURNAL_SUFFIXES: Final = ("-wal", "-shm")
"""Of the files that SQLite keeps beside a database while it is open."""

_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PRIMARY_CODE_MASK = 0xFF
_PLAIN_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has the club's database locked",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the club's database is read-only",
    sqlite3.SQLITE_CANTOPEN: "the club's database can't be opened",
}

Row = tuple[Any, ...]


class DamagedDatabase(SaveError):
    """The database was damaged, and has been set aside. Its next use begins an empty one."""


class _Link(threading.local):
    """One thread's connection."""

    connection: sqlite3.Connection | None = None
    inode: int | None = None
    """Of the file that it was opened on."""


class Database:
    """It is opened, and made if need be, when it is first used. Any failure of it raises SaveError.

    If its file is deleted or replaced, every process goes over to the new one.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._link = _Link()

    def rows(self, query: str, *values: object) -> list[Row]:
        with self._as_save_error("read"):
            return self._connection.execute(query, values).fetchall()

    def run(self, statement: str, *values: object) -> int:
        """Runs one statement, as part of the `transaction` if there is one. Returns how many rows it changed."""
        with self._as_save_error("write"):
            return self._connection.execute(statement, values).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keeps all of the block's changes or none. Other writers wait, so keep it short. It may be nested."""
        with self._as_save_error("write"):
            connection = self._connection
            if connection.in_transaction:
                yield
                return
            connection.execute("BEGIN IMMEDIATE")
            with connection:
                yield

    def stamp(self) -> tuple[int, ...]:
        """Changes whenever anyone changes the database. It is cheap enough to poll, and compares within one thread."""
        ((others_changes,),) = self.rows("PRAGMA data_version")
        with self._as_save_error("read"):
            return (others_changes, self._connection.total_changes, self._link.inode or 0)

    def fact(self, name: str) -> str | None:
        found = self.rows("SELECT value FROM facts WHERE name = ?", name)
        return str(found[0][0]) if found else None

    def set_fact(self, name: str, value: str) -> None:
        self.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)

    def check(self) -> None:
        """Reads the whole database. Raises DamagedDatabase if it is damaged."""
        if self.rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise self._set_aside()

    def copy_to(self, path: Path) -> None:
        """Writes the database as it stands at one moment to a new file. Nobody has to wait for it."""
        self.run("VACUUM INTO ?", str(path))

    def close(self) -> None:
        """Closes this thread's connection. The next use opens another."""
        if self._link.connection:
            self._link.connection.close()
        self._link.connection = None

    @property
    def _connection(self) -> sqlite3.Connection:
        connection = self._link.connection
        if connection and (connection.in_transaction or not self._has_been_replaced()):
            return connection
        self.close()
        self._link.connection = self._connect()
        return self._link.connection

    def _has_been_replaced(self) -> bool:
        """While the whole folder is missing, the open file is better than none."""
        return _inode_of(self.path) != self._link.inode and self.path.parent.is_dir()

    def _connect(self) -> sqlite3.Connection:
        if not self.path.parent.is_dir():
            raise SaveError("open", self.path, "there is no such folder")
        if not self.path.exists():
            self._begin_file()
        self._link.inode = _inode_of(self.path)
        connection = sqlite3.connect(self.path, timeout=disk.LOCK_SECONDS, isolation_level=None)
        try:
            connection.execute("PRAGMA synchronous = NORMAL")
            self._make_tables(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _begin_file(self) -> None:
        with disk.locked(self.path):
            if self.path.exists():
                return
            for suffix in JOURNAL_SUFFIXES:  # those of a deleted database may still be in use
                Path(f"{self.path}{suffix}").unlink(missing_ok=True)
            self.path.touch()

    def _make_tables(self, connection: sqlite3.Connection) -> None:
        ((version,),) = connection.execute("PRAGMA user_version")
        if version > VERSION:
            raise SaveError("open", self.path, "the club's database was made by a newer Maproom")
        if version == VERSION:
            return
        schema = files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")
        with disk.locked(self.path):  # SQLite doesn't wait its turn to change the journal's mode
            connection.execute("PRAGMA journal_mode = WAL")  # so that readers never wait for a writer
            connection.executescript(f"BEGIN IMMEDIATE; {schema}\nPRAGMA user_version = {VERSION}; COMMIT")

    def _set_aside(self) -> DamagedDatabase:
        """Renames the damaged file and its journal, unless another process has, and returns the error to raise."""
        with suppress(OSError), disk.locked(self.path):  # if it can't be, the next use tries again
            if _inode_of(self.path) == self._link.inode:
                new_path = disk.set_aside(self.path)
                Path(f"{self.path}-wal").rename(f"{new_path}-wal")
        return DamagedDatabase("use", self.path, "the club's database was damaged, and is set aside. No game is lost")

    @contextmanager
    def _as_save_error(self, action: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE_MASK
            if code in _DAMAGE_CODES:
                raise self._set_aside() from None
            raise SaveError(action, self.path, _PLAIN_CAUSES.get(code, str(error))) from None
        except OSError as error:
            raise SaveError(action, self.path, error_clause(error)) from None


def _inode_of(path: Path) -> int | None:
    try:
        return os.stat(path).st_ino  # noqa: PTH116 (it is on the way of every query)
    except OSError:
        return None
