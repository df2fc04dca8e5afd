"""What can happen in Red Storm Rising, besides the plain sentences of `Happened`."""

from typing import ClassVar

from maproom.core.engine.agenda import Happened
from maproom.core.engine.game import Event, Side
from maproom.core.games.red_storm.rules.odds import Odds


class Secret(Happened, frozen=True):
    def seen_by(self, viewer: Side | None) -> bool:
        return viewer == self.side


class Revealed(Happened, frozen=True):
    reveals: ClassVar[bool] = True


class Fought(Event, frozen=True):
    side: Side
    origin: str
    target: str
    attacker: str
    """Its id and face: "P5 A5"."""
    defender: str
    odds: Odds
    dice: tuple[int, ...]
    stands_fast: bool
    """Whether house rule 7 keeps the defender in its city."""


class Nuked(Event, frozen=True):
    side: Side
    area: str
    die: int
    bonus: int
    hits: int
    units: tuple[str, ...]
