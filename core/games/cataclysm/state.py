"""A position in Cataclysm.

A counter is written as its power and its kind: "GE-army", "IT-flag". A crisis marker is "crisis".
"""

from typing import Any, Final, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine import agenda
from maproom.core.engine.game import Side
from maproom.core.games.cataclysm.scenario import Commitment

CRISIS: Final = "crisis"
STABILITY: Final = ("Steady", "Wavering", "Unstable")
WAVERING: Final = 1

Marker = Literal[
    "status-quo", "stresa", "rhineland", "naval-treaty", "trade", "war-status", "lend-lease", "railroad",
    "IT-refit", "FR-refit", "abyssinia", "abyssinian-cube", "isolationism", "volga", "urals",
]  # fmt: skip
Posture = Literal["reforms", "purges", "security"]
POSTURES: Final[tuple[Posture, ...]] = get_args(Posture)
Domain = Literal["land", "naval", "air"]
Role = Literal["attacker", "defender"]
ROLES: Final[tuple[Role, Role]] = ("attacker", "defender")
Mission = Literal["attack", "invade", "raid", "capture", "strike", "bomb"]
DOMAINS: Final[dict[Mission, Domain]] = {
    "attack": "land", "invade": "land", "raid": "naval", "capture": "naval", "strike": "air", "bomb": "air",
}  # fmt: skip


class PowerCard(Struct, frozen=True, omit_defaults=True):
    bloc: str
    """Allies have the same."""
    commitment: Commitment = "civilian"
    stability: int = 0
    """An index into STABILITY."""
    enemies: tuple[str, ...] = ()
    reserve: str | None = None
    banked: bool = False
    """Whether a Civilian power has played the first of its two offensives."""
    failed: str = ""
    failures: int = 0
    """How often running that political action has failed."""
    collapsed: bool = False
    final_score: int | None = None
    """Set when it surrenders."""

    # For this turn
    weakened: int = 0
    escalated: bool = False
    waiting_for: str = ""
    """It is not asked to interrupt until this happens."""


class Fighter(Struct, frozen=True):
    """A unit in an operation. It stays in its place on the map until the aftermath."""

    role: Role
    place: str
    unit: str


class Operation(Struct, frozen=True, omit_defaults=True):
    mission: Mission
    power: str
    origin: str
    target: str
    """For a naval raid, the sea."""
    foe: str | None
    """None if the target is not an enemy's."""
    fighters: tuple[Fighter, ...] = ()
    augmentation: int = 0
    extended: bool = False
    atomic: bool = False
    superiority: Role | None = None
    militia: bool = False
    dice: tuple[int, ...] = ()
    consequences: tuple[agenda.Step, ...] = ()
    """Stability tests, which wait until it is over."""

    @property
    def domain(self) -> Domain:
        return DOMAINS[self.mission]


class Position(agenda.Position, kw_only=True):
    turn: int = 1
    phase: str = "Administration"
    cards: dict[str, PowerCard] = {}
    markers: frozenset[Marker] = frozenset()
    posture: Posture = "purges"
    posture_changed: bool = False
    bomb: Literal["unknown", "available", "built", "ready"] = "unknown"
    bomb_turn: int | None = None
    surrenders: tuple[Side, ...] = ()
    """The ideology that holds each Surrender marker that has been won."""

    # The map
    control: dict[str, str] = {}
    """A place that is not here is neutral. A land area has cubes if its controller is not its owner."""
    forces: dict[str, tuple[str, ...]] = {}
    damaged: dict[str, int] = {}
    limited: tuple[str, ...] = ()
    """Where the limited resources are."""
    subdued: frozenset[str] = frozenset()
    """Left without resistance by a surrender."""
    pliant: frozenset[str] = frozenset()
    """Without resistance for this turn."""

    # Counters off the map
    cup: tuple[str, ...] = ()
    fresh: tuple[str, ...] = ()
    """Gained in this administration phase, and not yet in the cup or a reserve."""
    track: tuple[str, ...] = ()
    crossing: tuple[tuple[str, str], ...] = ()
    """Units delayed at the Urals, and where each is bound."""

    # Under way
    transfers: dict[str, int] = {}
    """Resources given and received in this production."""
    deployed: tuple[tuple[str, str], ...] = ()
    operation: Operation | None = None

    def mark(self, power: str, **changes: Any) -> None:
        """Changes a power's card."""
        self.cards[power] = replace(self.cards[power], **changes)


class State(Position, frozen=True, kw_only=True):  # type: ignore[misc]
    pass


def power_of(counter: str) -> str:
    return counter[:2]


def kind_of(counter: str) -> str:
    return counter[3:]


def without(counters: tuple[Any, ...], one: Any) -> tuple[Any, ...]:
    index = counters.index(one)
    return counters[:index] + counters[index + 1 :]
