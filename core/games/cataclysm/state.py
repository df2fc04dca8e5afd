"""A position in Cataclysm.

A counter is written as its power and its kind: "GE-army", "IT-flag". A crisis marker is "crisis".
"""

from collections.abc import Mapping
from typing import Any, Final, Literal, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine import agenda
from maproom.core.engine.game import Side
from maproom.core.games.cataclysm.scenario import Commitment

T = TypeVar("T")

CRISIS: Final = "crisis"
STABILITY: Final = ("Steady", "Wavering", "Unstable")
STEADY: Final = 0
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
"""The domain of each mission's main combat."""


class PowerCard(Struct, frozen=True, omit_defaults=True):
    """Everything about one power that is not on the map."""

    bloc: str
    """Names its alliance: allies have the same."""
    commitment: Commitment = "civilian"
    stability: int = STEADY
    """An index into STABILITY, so higher is worse."""
    enemies: tuple[str, ...] = ()
    reserve: str | None = None
    """The counter that it holds, to interrupt with."""
    banked: bool = False
    """Whether a Civilian power has played the first of the two offensives that an action costs it."""
    failed: str = ""
    """Its last political action, if that failed."""
    failures: int = 0
    """How many times in a row that action has failed."""
    collapsed: bool = False
    """Whether it has ever collapsed."""
    final_score: int | None = None
    """Set when it surrenders."""

    # For this turn
    weakened: int = 0
    """The effectiveness that scandals have cost it."""
    escalated: bool = False
    waiting_for: str = ""
    """One of `cup.WAITS`. It is not asked to interrupt until that happens."""

    @property
    def has_surrendered(self) -> bool:
        return self.final_score is not None


class Fighter(Struct, frozen=True):
    """A unit in an operation. It stays in its place on the map until the aftermath."""

    role: Role
    place: str
    unit: str


class Operation(Struct, frozen=True, omit_defaults=True):
    """An attack of any kind, from its declaration to its aftermath."""

    mission: Mission
    power: str
    """The attacker."""
    origin: str
    target: str
    """For a naval raid, the sea."""
    foe: str | None
    """The defender, or None if the target is not an enemy's."""
    fighters: tuple[Fighter, ...] = ()
    augmentation: int = 0
    """The extra actions spent on it, each of which is +1."""
    extended: bool = False
    """Whether the attackers are at extended range."""
    atomic: bool = False
    superiority: Role | None = None
    """The side that has air superiority in the main combat."""
    militia: bool = False
    """Whether a target with no defending units still has its militia."""
    dice: tuple[int, ...] = ()
    """Those rolled so far in the current combat."""
    consequences: tuple[agenda.Step, ...] = ()
    """Stability tests, which wait until it is over."""

    @property
    def domain(self) -> Domain:
        return DOMAINS[self.mission]

    @property
    def takes_ground(self) -> bool:
        """Whether the attacker can conquer the target."""
        return self.mission in ("attack", "invade", "capture")

    def leader(self, role: Role) -> str | None:
        """The power that decides for one side. A country's defence has none."""
        return self.power if role == "attacker" else self.foe

    def joined_by(self, *fighters: Fighter) -> "Operation":
        """A copy with these fighters added."""
        return replace(self, fighters=(*self.fighters, *fighters))


class Position(agenda.Position):
    """The whole game at one moment, in the form that the rules change in place."""

    turn: int = 1
    phase: str = "Administration"
    cards: Mapping[str, PowerCard] = {}
    markers: frozenset[Marker] = frozenset()
    """The special rules that are in force."""
    posture: Posture = "purges"
    """The Soviet posture."""
    posture_changed: bool = False
    bomb: Literal["unknown", "available", "built", "ready"] = "unknown"
    """America's atomic bomb: not invented, able to be built, in the cup, or in Washington."""
    bomb_turn: int | None = None
    """The turn from which it can be built."""
    surrenders: tuple[Side, ...] = ()
    """The ideology that holds each Surrender marker that has been won."""

    # The map
    control: Mapping[str, str] = {}
    """Each place's controller; any other place is neutral. A land area has cubes if its controller is not its owner."""
    forces: Mapping[str, tuple[str, ...]] = {}
    """The units in each place that has any."""
    damaged: Mapping[str, int] = {}
    """How many of each bombed area's resources are damaged."""
    limited: tuple[str, ...] = ()
    """Where the limited resources are."""
    subdued: frozenset[str] = frozenset()
    """Places that a surrender has left without resistance."""
    pliant: frozenset[str] = frozenset()
    """Countries that turmoil has left without resistance for this turn."""

    # Counters off the map
    cup: tuple[str, ...] = ()
    fresh: tuple[str, ...] = ()
    """Gained in this administration phase, and not yet in the cup or a reserve."""
    track: tuple[str, ...] = ()
    """Fleets and fortresses that arrive next turn."""
    crossing: tuple[tuple[str, str], ...] = ()
    """Each unit that is delayed at the Urals, and where it is bound."""

    # Under way
    transfers: Mapping[str, int] = {}
    """The resources that each power has received in this production, less those that it has given."""
    deployed: tuple[tuple[str, str], ...] = ()
    """The place and the unit of each arrival in the current deployment."""
    operation: Operation | None = None

    def update_card(self, power: str, **changes: Any) -> None:
        self.cards = {**self.cards, power: replace(self.cards[power], **changes)}

    def cancel_steps(self, name: str) -> None:
        """Takes every step with this name off the agenda."""
        self.agenda = tuple(step for step in self.agenda if step.name != name)


class State(Position, frozen=True):  # type: ignore[misc]
    """A position that can no longer change."""


def power_of(counter: str) -> str:
    """The "GE" of "GE-army"."""
    return counter[:2]


def kind_of(counter: str) -> str:
    """The "army" of "GE-army"."""
    return counter[3:]


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The items, less one copy of this one. Raises ValueError if there is none."""
    at = items.index(item)
    return items[:at] + items[at + 1 :]
