"""The events that Red Storm Rising logs, besides the plain sentences of `Happened`."""

from typing import ClassVar

from maproom.core.engine.agenda import Happened
from maproom.core.engine.game import Event, Side
from maproom.core.games.red_storm.rules.odds import Odds


class Secret(Happened, frozen=True):
    """A sentence that only its own side sees."""

    def seen_by(self, viewer: Side | None) -> bool:
        return viewer == self.side


class Revealed(Happened, frozen=True):
    """A sentence that gives away a secret, so that the move which led to it can't be undone."""

    reveals: ClassVar[bool] = True


class Fought(Event, frozen=True):
    """A ground attack by `side` has been rolled."""

    side: Side
    origin: str
    target: str
    attacker: str
    """Its id and face: "P5 A5"."""
    defender: str
    """Its id and face."""
    odds: Odds
    dice: tuple[int, ...]
    stands_fast: bool
    """Whether house rule 7 keeps the defender in its city."""


class Nuked(Event, frozen=True):
    """A nuclear strike by `side` has been rolled."""

    side: Side
    area: str
    die: int
    bonus: int
    hits: int
    """How many each unit takes."""
    units: tuple[str, ...]
    """The id and face of each unit in the area."""
