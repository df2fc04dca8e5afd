"""The events that Red Thunder logs."""

from maproom.core.engine.game import Event, Side
from maproom.core.games.red_thunder.state import Battle, Ground


class PinTaken(Event, frozen=True):
    """A battle for this pin has begun."""

    pin: int


class InitiativeRolled(Event, frozen=True):
    """The die has given the arrow to `side`. `needed` is the roll on which it goes to the Pact."""

    die: int
    needed: int
    side: Side


class ArrowPassed(Event, frozen=True):
    """The side that won the arrow had nowhere to put it."""

    side: Side


class ArrowPlaced(Event, frozen=True):
    """The attacker has chosen the battle's origin and target."""

    battle: Battle


class StanceChosen(Event, frozen=True):
    """The defender has chosen the battle's stance."""

    battle: Battle


class BattleEnded(Event, frozen=True):
    """A battle has been won or, if `winner` is None, drawn."""

    battle: Battle
    winner: Side | None
    dice: tuple[int, int] | None
    """The attacker's die and then the defender's, or None if it was fought at a table."""
    ground: Ground = Ground()


class CounterattackRolled(Event, frozen=True):
    """A winning defender has rolled to take the area that the attack came from."""

    battle: Battle
    die: int
    needed: int


class AreaCaptured(Event, frozen=True):
    """An area has passed to `side`."""

    side: Side
    area: str
