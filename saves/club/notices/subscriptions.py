"""Who has asked for notices, where they go, and how the last one fared."""

from typing import Final, NamedTuple

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.database import Database

MESSAGES_A_DAY: Final = 50
TESTS_A_DAY: Final = 5
"""Nobody proves that an address is theirs, so these two bound what one member can have sent to a stranger."""

_DAY = 24 * 3600
_FIRST_RETRY_SECONDS = 60
_LONGEST_RETRY_SECONDS = 4 * 3600


class Subscription(NamedTuple):
    member: str
    service: str
    address: str
    wants_test: bool
    tried_at: int | None
    """When the last message was sent, or failed."""
    failures: int
    """How many messages in a row have failed."""

    @property
    def retry_at(self) -> int:
        """The time before which nothing but a test is sent. Each failure doubles the wait."""
        if not self.failures or self.tried_at is None:
            return 0
        return self.tried_at + min(_FIRST_RETRY_SECONDS << (self.failures - 1), _LONGEST_RETRY_SECONDS)


class Subscriptions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, member: str) -> Subscription | None:
        return next(iter(self._select("member = ?", member)), None)

    def all(self) -> list[Subscription]:
        return self._select("TRUE")

    def with_something_due(self, now: int) -> list[Subscription]:
        """Whoever was tried longest ago comes first, so that one failing address holds up no other."""
        return self._select("wants_test OR member IN (SELECT member FROM notices WHERE NOT done AND due <= ?)", now)

    def _select(self, condition: str, *values: object) -> list[Subscription]:
        query = f"SELECT {', '.join(Subscription._fields)} FROM subscriptions WHERE {condition} ORDER BY tried_at"
        return [Subscription(*row) for row in self._database.rows(query, *values)]

    def add(self, member: str, service: str, address: str) -> None:
        self._database.run(
            "INSERT OR REPLACE INTO subscriptions VALUES (?, ?, ?, 0, NULL, 0)", member, service, address
        )

    def remove(self, member: str) -> None:
        self._database.run("DELETE FROM subscriptions WHERE member = ?", member)

    def ask_for_test(self, member: str, now: int) -> None:
        """Raises MaproomError if the member has had their share, whatever the addresses that those went to."""
        with self._database.transaction():
            if self._count(member, now, is_test=True) >= TESTS_A_DAY:
                raise MaproomError(f"you have had {TESTS_A_DAY} tests in a day, which is the limit")
            if self._database.run(
                "UPDATE subscriptions SET wants_test = 1 WHERE member = ? AND NOT wants_test", member
            ):
                self._tally(member, now, is_test=True)

    def has_had_days_share(self, member: str, now: int) -> bool:
        return self._count(member, now, is_test=False) >= MESSAGES_A_DAY

    def record_attempt(self, subscription: Subscription, now: int, *, succeeded: bool) -> None:
        """`subscription` is as it was when the message was made. If it wanted a test, the message was that."""
        with self._database.transaction():
            if succeeded and not subscription.wants_test:
                self._tally(subscription.member, now, is_test=False)
            self._database.run(
                "UPDATE subscriptions SET tried_at = ?, failures = ?, wants_test = wants_test AND NOT ? "
                "WHERE member = ? AND service = ? AND address = ?",
                now,
                0 if succeeded else subscription.failures + 1,
                subscription.wants_test,
                subscription.member,
                subscription.service,
                subscription.address,
            )

    def _count(self, member: str, now: int, *, is_test: bool) -> int:
        query = "SELECT count(*) FROM recent_messages WHERE member = ? AND is_test = ? AND sent_at > ?"
        return int(self._database.rows(query, member, is_test, now - _DAY)[0][0])

    def _tally(self, member: str, now: int, *, is_test: bool) -> None:
        self._database.run("DELETE FROM recent_messages WHERE member = ? AND sent_at <= ?", member, now - _DAY)
        self._database.run("INSERT INTO recent_messages VALUES (?, ?, ?)", member, is_test, now)
