"""What can happen in the General's Wargame."""

from typing import Literal

from msgspec import Struct

from maproom.core.engine.game import Event, Side

Outcome = Literal["taken", "breached", "held"]


class Force(Struct, frozen=True):
    """What one side adds to its die in a battle."""

    side: Side
    troop: str | None
    cv: int
    schwerpunkt: int
    supply: int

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
    troop: str


class SchwerpunktPlaced(Event, frozen=True):
    area: str


class Committed(Event, frozen=True):
    troop: str
    area: str


class BattleFought(Event, frozen=True):
    area: str
    number: int
    of: int
    attack: Force
    defence: Force
    dice: tuple[int, int]
    outcome: Outcome


class BattleReported(Event, frozen=True):
    """Fought with miniatures."""

    area: str
    winner: Side
    outcome: Outcome


class ControlChanged(Event, frozen=True):
    side: Side
    areas: tuple[str, ...]


class Withdrawn(Event, frozen=True):
    troop: str


class WentBack(Event, frozen=True):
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
