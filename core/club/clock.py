"""A shared game's clock. Times are whole seconds from 1970, and the caller says what time it is."""

from collections.abc import Collection, Iterable
from typing import Annotated, Final, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from maproom.core.engine.game import Side

MINUTE: Final = 60
HOUR: Final = 60 * MINUTE
DAY: Final = 24 * HOUR

ARRIVAL_SECONDS: Final = DAY
"""For how long a live clock waits for a player who has yet to open the game."""
RECONNECT_SECONDS: Final = 2 * MINUTE
"""For how long a live clock waits after the server has been down."""

_LOW_SHARE: Final = 5
"""Time is low when no more than one part in this many is left."""

Seconds = Annotated[int, Meta(ge=0, le=2**40)]


class TimeControl(Struct, frozen=True, omit_defaults=True):
    """A move, to a clock, is all that a player does before the game passes to another."""

    kind: Literal["live", "days"]
    seconds: Seconds
    """Each player's bank for a live game, or else their time for each move."""
    increment: Seconds = 0
    """What each move adds to the bank."""

    @property
    def is_live(self) -> bool:
        return self.kind == "live"

    @property
    def low_seconds(self) -> int:
        """With this much time left, a player is warned."""
        return self.seconds // _LOW_SHARE


class Clock(Struct, frozen=True, omit_defaults=True):
    control: TimeControl
    left: dict[Side, Seconds] = {}
    """Each side's time, as it was at `since`. A side that is not listed has all of its time."""
    running: Side | None = None
    since: Seconds = 0
    """When the running side's time began to count. It is in the future while the clock waits for them."""
    absent: tuple[Side, ...] = ()
    """The sides of a live game whose players have not opened it since its seats were filled."""

    @property
    def deadline(self) -> int | None:
        """When the running side's time is out."""
        return None if self.running is None else self.since + self._stored(self.running)

    def time_left(self, side: Side, now: int) -> int:
        used = max(now - self.since, 0) if side == self.running else 0
        return max(self._stored(side) - used, 0)

    def late_side(self, now: int) -> Side | None:
        """Returns the side whose move it is, if its time is out."""
        deadline = self.deadline
        return self.running if deadline is not None and now >= deadline else None

    def stopped(self, now: int) -> Self:
        if self.running is None:
            return self
        charged = self._with_time(self.running, self.time_left(self.running, now))
        return replace(charged, running=None, since=0)

    def after_moves(self, movers: Iterable[Side], next_side: Side | None, now: int) -> Self:
        """Returns the clock once each of `movers` has finished a move, running for `next_side` if there is one."""
        clock = self.stopped(now)
        for side in movers:
            clock = clock._with_time(side, clock._stored(side) + self.control.increment)
        if next_side and not self.control.is_live:
            clock = clock._with_time(next_side, self.control.seconds)
        return clock._started(next_side, now)

    def after_undo(self, side: Side, now: int) -> Self:
        """Returns the clock once a side has taken back the end of its move.

        It goes on with the time that it had then. Whoever was thinking about the move is charged nothing.
        """
        time_then = max(self._stored(side) - self.control.increment, 0)
        return self._with_time(side, time_then)._started(side, now)

    def awaiting(self, sides: Collection[Side]) -> Self:
        """Returns the clock with these sides absent too. Days a move are counted whether or not a player looks in."""
        if not self.control.is_live:
            return self
        return replace(self, absent=tuple(sorted({*self.absent, *sides})))

    def after_arrival(self, side: Side, now: int) -> Self:
        since = min(self.since, now) if side == self.running else self.since
        return replace(self, since=since, absent=tuple(other for other in self.absent if other != side))

    def for_substitute(self, side: Side, now: int) -> Self:
        """Returns the clock for a side's new player, who has at least half a bank, or the whole time for a move."""
        least = self.control.seconds // 2 if self.control.is_live else self.control.seconds
        clock = self._with_time(side, max(self.time_left(side, now), least)).awaiting([side])
        return clock._started(side, now) if side == self.running else clock

    def after_outage(self, down_since: int, now: int) -> Self:
        """Returns the clock with the time given back for which nobody could connect, unless it was out by then."""
        if self.running is None or self.late_side(down_since):
            return self
        resumes_at = now + RECONNECT_SECONDS if self.control.is_live else now
        clock = self._with_time(self.running, self.time_left(self.running, down_since))
        return replace(clock, since=max(self.since, resumes_at))

    def _stored(self, side: Side) -> int:
        return self.left.get(side, self.control.seconds)

    def _with_time(self, side: Side, seconds: int) -> Self:
        return replace(self, left=self.left | {side: seconds})

    def _started(self, side: Side | None, now: int) -> Self:
        if side is None:
            return self
        wait = ARRIVAL_SECONDS if side in self.absent else 0
        return replace(self, running=side, since=now + wait)
