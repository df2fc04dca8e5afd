"""A position in Red Thunder, and what can happen to it."""

from typing import Literal

from msgspec import Struct

from maproom.core.game import Event, Side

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


class View(Struct, frozen=True):
    """There are no secrets. Outside programs read this, so its fields are kept even when State changes."""

    side: Side | None
    step: Step
    to_move: Side | None
    score: dict[Side, int]
    control: dict[str, Side]
    pins: tuple[Side | None, ...]
    open: tuple[Battle, ...]
    current: Battle | None
    attack_die: int | None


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
