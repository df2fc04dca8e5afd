"""The events that the rules send to the log."""

from typing import Literal

from msgspec import Struct

from maproom.core.engine.game import Event, Side

Outcome = Literal["taken", "breached", "held"]
"""What a battle does to its area."""


class Force(Struct, frozen=True):
    """What one side adds to its die in a battle."""

    side: Side
    troop: str | None
    cv: int
    schwerpunkt: int
    supply: int
    """The penalty for being out of supply, or 0."""

    @property
    def total(self) -> int:
        return self.cv + self.schwerpunkt + self.supply


class TurnBegan(Event, frozen=True):
    turn: int


class Attacked(Event, frozen=True):
    troop: str
    origin: str
    area: str


class HeldBack(Event, frozen=True):
    """A side placed no arrow."""

    side: Side


class Arrived(Event, frozen=True):
    troop: str
    area: str
    attacks: bool


class NeverArrived(Event, frozen=True):
    """A troop was due, but had no place to arrive."""

    troop: str


class SchwerpunktPlaced(Event, frozen=True):
    area: str


class Committed(Event, frozen=True):
    troop: str
    area: str


class BattleFought(Event, frozen=True):
    area: str
    number: int
    """Its place among this turn's battles, from 1."""
    total_battles: int
    attack: Force
    defence: Force
    dice: tuple[int, int]
    outcome: Outcome


class BattleReported(Event, frozen=True):
    """The result of a battle that was fought with miniatures."""

    area: str
    winner: Side
    outcome: Outcome


class ControlChanged(Event, frozen=True):
    side: Side
    areas: tuple[str, ...]


class Withdrawn(Event, frozen=True):
    """A special troop left the map after its one turn."""

    troop: str


class WentBack(Event, frozen=True):
    """A beaten attacker returned to the area that it came from."""

    troop: str
    area: str


class Retreated(Event, frozen=True):
    troop: str
    origin: str
    area: str


class Captured(Event, frozen=True):
    troop: str
    area: str


class SupplyChanged(Event, frozen=True):
    troop: str
    area: str
    supplied: bool


class Marched(Event, frozen=True):
    troop: str
    origin: str
    area: str


class LeftFortification(Event, frozen=True):
    troop: str


class Evacuated(Event, frozen=True):
    troop: str


class MansteinLifted(Event, frozen=True):
    pass


class TurnEnded(Event, frozen=True):
    turn: int
    score: dict[Side, int]
