"""What a game's combat calculator is asked, and what it answers."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct


class Attack(Struct, frozen=True):
    """A battle on somebody's own table, in figures. The game checks the names, and chooses for None."""

    attack: int
    defence: int
    table: str | None = None
    side: str | None = None
    terrain: tuple[str, ...] = ()
    armour: bool = False
    unsupplied: bool = False
    shift: int = 0


class Outcome(Struct, frozen=True):
    result: str
    meaning: str
    dice: tuple[int, ...]
    chance: float


class AttackOdds(Struct, frozen=True):
    table: str
    """Its id."""
    table_name: str
    base: str
    shifts: tuple[tuple[str, int], ...]
    column: str
    outcomes: tuple[Outcome, ...]
    notes: tuple[str, ...] = ()


class Names(NamedTuple):
    """What an `Attack` may name, in one scenario."""

    tables: tuple[str, ...]
    terrain: tuple[str, ...]


class Calculator(NamedTuple):
    """Each function is given one of the game's scenarios."""

    odds: Callable[[Any, Attack], AttackOdds]
    names: Callable[[Any], Names]
