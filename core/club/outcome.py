"""How a shared game ended, whether on the map or away from it."""

from typing import Literal, NamedTuple

from msgspec import Struct

from maproom.core.engine.game import Side

Cause = Literal["played", "resigned", "time", "removed", "agreed", "called off"]
"""Played to its end; resigned; claimed on time, or from a removed member; drawn by agreement; or made void."""


class Ending(Struct, frozen=True, omit_defaults=True):
    """An end that the players made before the rules did, other than a resignation."""

    cause: Cause
    winners: tuple[Side, ...] = ()


class Outcome(NamedTuple):
    cause: Cause
    winners: tuple[Side, ...]
    """Empty for a draw, and for a game that was called off."""

    @property
    def counts(self) -> bool:
        """Whether it enters the players' records."""
        return self.cause != "called off"
