"""When each key last logged in, so that a member can tell their computers apart."""

from maproom.saves.club.database import Database
from maproom.saves.club.members import fingerprint

_PRECISION_SECONDS = 60 * 60  # most logins then write nothing


class KeyUses:
    def __init__(self, database: Database) -> None:
        self._database = database

    def last(self, member: str, key: str) -> int | None:
        found = self._database.rows("SELECT at FROM key_uses WHERE member = ? AND key = ?", member, fingerprint(key))
        return int(found[0][0]) if found else None

    def record(self, member: str, key: str, now: int) -> None:
        last = self.last(member, key)
        if last is None or now - last >= _PRECISION_SECONDS:
            self._database.run("INSERT OR REPLACE INTO key_uses VALUES (?, ?, ?)", member, fingerprint(key), now)
