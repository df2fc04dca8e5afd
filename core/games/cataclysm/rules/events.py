"""What can happen in Cataclysm, besides the plain sentences of `Happened`."""

from maproom.core.engine.game import Event
from maproom.core.games.cataclysm.rules.dice import Hand
from maproom.core.games.cataclysm.state import Domain, Mission


class Checked(Event, frozen=True):
    power: str
    purpose: str
    target: str
    hand: Hand
    dice: tuple[int, ...]


class Fought(Event, frozen=True):
    mission: Mission
    domain: Domain
    target: str
    powers: tuple[str, str | None]
    """The attacker's first, as in the rest."""
    units: tuple[tuple[str, ...], tuple[str, ...]]
    hands: tuple[Hand, Hand]
    dice: tuple[tuple[int, ...], tuple[int, ...]]
