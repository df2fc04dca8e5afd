"""What a game's combat calculator is asked, and what it answers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Attack:
    """A battle on somebody's own table, in figures. The game checks the names, and chooses for None."""

    attack: int
    defence: int
    table: str | None = None
    side: str | None = None
    terrain: tuple[str, ...] = ()
    armour: bool = False
    unsupplied: bool = False
    shift: int = 0


@dataclass(frozen=True)
class Outcome:
    result: str
    meaning: str
    dice: tuple[int, ...]
    chance: float


@dataclass(frozen=True)
class AttackOdds:
    table: str
    """Its id."""
    table_name: str
    base: str
    shifts: tuple[tuple[str, int], ...]
    column: str
    outcomes: tuple[Outcome, ...]
    notes: tuple[str, ...] = ()
