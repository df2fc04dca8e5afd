"""A position in Red Storm Rising."""

from msgspec import Struct

from maproom.core.engine import agenda
from maproom.core.engine.game import Side
from maproom.core.games.red_storm.scenario import Asset


class Bridge(Struct, frozen=True):
    side: Side
    areas: tuple[str, str]


class Launch(Struct, frozen=True):
    """One Nuclear Delivery Point, announced."""

    area: str
    bonus: int


class Position(agenda.Position, kw_only=True):
    turn: int = 1
    phase: str = "Air"
    active: Side | None = None
    moving_first: bool = False

    # The map
    stacks: dict[str, tuple[str, ...]] = {}
    """The front unit first. No stack is empty."""
    control: dict[str, Side] = {}
    bridges: tuple[Bridge, ...] = ()
    marked: frozenset[str] = frozenset()
    """By a nuclear strike."""

    # Units
    hits: dict[str, int] = {}
    revealed: frozenset[str] = frozenset()
    waiting: frozenset[str] = frozenset()
    """Reinforcements that are due, but not yet placed."""
    destroyed: frozenset[str] = frozenset()
    isolated: frozenset[str] = frozenset()
    moved: frozenset[str] = frozenset()
    hurried: frozenset[str] = frozenset()
    """Those that used fast movement in this player turn."""
    fronted: frozenset[str] = frozenset()
    attacked: frozenset[str] = frozenset()

    # Secrets
    faces: dict[str, str] = {}
    assets: dict[str, Asset] = {}
    stock: dict[Side, tuple[Asset, ...]] = {}
    allotted: dict[Side, int] = {}
    """Fighters, until both sides have chosen."""

    # Tracks
    support: dict[Side, int] = {}
    support_spent: int = 0
    air: dict[Side, int] = {}
    fighters: dict[Side, int] = {}
    """Of the air units. The rest are strikers."""
    outfought: Side | None = None
    chemical: frozenset[Side] = frozenset()
    penalties: dict[Side, int] = {}
    declarer: Side | None = None
    launched: dict[Side, int] = {}
    bonuses_used: int = 0
    launches: tuple[Launch, ...] = ()


class State(Position, frozen=True, kw_only=True):  # type: ignore[misc]
    pass
