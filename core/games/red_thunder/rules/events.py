"""What can happen in Red Thunder."""

from maproom.core.engine.game import Event, Side
from maproom.core.games.red_thunder.state import Battle


class PinTaken(Event, frozen=True):
    pin: int


class InitiativeRolled(Event, frozen=True):
    die: int
    needed: int
    side: Side


class ArrowPassed(Event, frozen=True):
    """The side that won the arrow had nowhere to put it."""

    side: Side


class ArrowPlaced(Event, frozen=True):
    battle: Battle


class StanceChosen(Event, frozen=True):
    battle: Battle


class BattleEnded(Event, frozen=True):
    battle: Battle
    winner: Side | None
    dice: tuple[int, int] | None


class CounterattackRolled(Event, frozen=True):
    battle: Battle
    die: int
    needed: int


class AreaCaptured(Event, frozen=True):
    side: Side
    area: str
