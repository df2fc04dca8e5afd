"""A position in Red Thunder, and what can happen to it."""

from typing import Literal

from msgspec import Struct

from maproom.core.engine.game import Side

Step = Literal["tables", "initiative", "arrow", "stance", "battle", "bonus", "counterattack", "over"]


class Battle(Struct, frozen=True):
    """One game, for one pin."""

    pin: int
    attacker: Side
    origin: str
    target: str
    stance: str | None = None


class State(Struct, frozen=True, kw_only=True):
    step: Step
    mover: Side | None
    pact_areas: frozenset[str]
    """NATO holds the rest."""
    pins: tuple[Side | None, ...]
    """Who has won each."""
    open: tuple[Battle, ...] = ()
    """Games that have their arrow and stance, and no result."""
    current: Battle | None = None
    """The game that the present step is about, from its arrow on."""
    attack_die: int | None = None
