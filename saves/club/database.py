"""The club's SQLite database, which every process of a server shares. `schema.sql` has its tables."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, Final

from maproom.saves.storage.disk import LOCK_SECONDS
from maproom.saves.storage.errors import SaveError

VERSION: Final = 1

Row = tuple[Any, ...]


class Database:
    """It is opened, and made if need be, when it is first used. Any failure of it raises SaveError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._of_thread = threading.local()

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

    def stamp(self) -> tuple[int, int]:
        """Changes whenever anyone changes the database. It is cheap enough to poll, and compares within one thread."""
        ((others_changes,),) = self.rows("PRAGMA data_version")
        return (others_changes, self._connection.total_changes)

    def fact(self, name: str) -> str | None:
        found = self.rows("SELECT value FROM facts WHERE name = ?", name)
        return str(found[0][0]) if found else None

    def set_fact(self, name: str, value: str) -> None:
        self.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)

    @property
    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._of_thread, "connection", None)
        if connection is None:
            connection = self._connect()
            self._of_thread.connection = connection
        return connection

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=LOCK_SECONDS, isolation_level=None)
        connection.execute("PRAGMA synchronous = NORMAL")
        ((version,),) = connection.execute("PRAGMA user_version")
        if version > VERSION:
            raise SaveError("open", self.path, "it was made by a newer Maproom")
        if version < VERSION:
            connection.execute("PRAGMA journal_mode = WAL")  # so that readers never wait for a writer
            schema = files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")
            connection.executescript(f"BEGIN IMMEDIATE; {schema}\nPRAGMA user_version = {VERSION}; COMMIT")
        return connection

    @contextmanager
    def _as_save_error(self, action: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise SaveError(action, self.path, str(error)) from None
