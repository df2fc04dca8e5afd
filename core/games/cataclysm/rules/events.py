"""The events that Cataclysm logs, besides the plain sentences of `Happened`."""

from maproom.core.engine.game import Event
from maproom.core.games.cataclysm.rules.dice import CombatPools, DicePool
from maproom.core.games.cataclysm.state import Domain, Mission


class Checked(Event, frozen=True):
    """A power has rolled a check. `purpose` is a political action, or one of `dice_checks.STABILITY_TESTS`."""

    power: str
    purpose: str
    target: str
    pool: DicePool
    dice: tuple[int, ...]


class Fought(Event, frozen=True):
    """A combat has been rolled. In each pair, the attacker's comes first."""

    mission: Mission
    domain: Domain
    target: str
    powers: tuple[str, str | None]
    units: tuple[tuple[str, ...], tuple[str, ...]]
    pools: CombatPools
    dice: tuple[tuple[int, ...], tuple[int, ...]]
