"""A position in Red Thunder."""

from typing import Literal

from msgspec import Struct

from maproom.core.engine.game import Side

Step = Literal["tables", "initiative", "arrow", "stance", "battle", "bonus", "counterattack", "over"]
"""What the campaign is waiting for. `rules.sequence` describes each."""


class Battle(Struct, frozen=True):
    """An attack from one area into another, fought for one pin."""

    pin: int
    attacker: Side
    origin: str
    target: str
    stance: str | None = None
    """None until the defender has chosen."""


class Ground(Struct, frozen=True):
    """What there is about a battle's two areas for a defender to use. Without the option `ground`, nothing."""

    big_city: bool = False
    """Whether the target is one."""
    salient: bool = False
    """Whether the origin is one."""


class State(Struct, frozen=True, kw_only=True):
    """Who holds the areas and the pins, and the battles that are under way."""

    step: Step
    mover: Side | None
    pact_areas: frozenset[str]
    """NATO holds the rest."""
    pins: tuple[Side | None, ...]
    """Who has won each pin, from pin 1 on."""
    open: tuple[Battle, ...] = ()
    """Battles at real tables that have their arrow and stance, and no result yet."""
    current: Battle | None = None
    """The battle that the present step is about, once its arrow is placed."""
    attack_die: int | None = None
    """The attacker's roll, kept until the defender has rolled too."""

    @property
    def undecided_battles(self) -> tuple[Battle, ...]:
        """Every battle that has its arrow, and no result yet."""
        if self.current and self.step in ("stance", "battle"):
            return (*self.open, self.current)
        return self.open
