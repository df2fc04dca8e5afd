"""A position in Red Storm Rising."""

from collections.abc import Mapping

from msgspec import Struct

from maproom.core.engine import agenda
from maproom.core.engine.game import Side
from maproom.core.games.red_storm.scenario import Asset


class Bridge(Struct, frozen=True):
    """An engineer that house rule 8 has turned into a bridge over a major river."""

    side: Side
    areas: tuple[str, str]

    def joins(self, area: str, neighbour: str) -> bool:
        """Whether it is between these two areas, in either order."""
        return self.areas in ((area, neighbour), (neighbour, area))


class Launch(Struct, frozen=True):
    """One Nuclear Delivery Point that has been aimed at an area, and not yet rolled for."""

    area: str
    bonus: int
    """Added to its die."""


class Position(agenda.Position):
    """Everything about a game in progress. The rules change a copy in place, and then freeze it as a State."""

    turn: int = 1
    phase: str = "Air"
    active: Side | None = None
    """The side whose player turn it is."""
    moving_first: bool = False
    """Whether the active side chose to move and then attack."""

    # The map
    stacks: Mapping[str, tuple[str, ...]] = {}
    """The units in each area, the front one first. No stack is empty."""
    control: Mapping[str, Side] = {}
    bridges: tuple[Bridge, ...] = ()
    marked: frozenset[str] = frozenset()
    """The areas that have a nuclear marker."""

    # Units
    hits: Mapping[str, int] = {}
    revealed: frozenset[str] = frozenset()
    """Those whose faces and assets the enemy may see."""
    waiting: frozenset[str] = frozenset()
    """Reinforcements that are due, but not yet placed."""
    destroyed: frozenset[str] = frozenset()
    isolated: frozenset[str] = frozenset()

    # What units have done in this player turn
    moved: frozenset[str] = frozenset()
    hurried: frozenset[str] = frozenset()
    """Those that used fast movement."""
    fronted: frozenset[str] = frozenset()
    """Those that came to the front of the stack that they are in."""
    attacked: frozenset[str] = frozenset()

    # Secrets
    faces: Mapping[str, str] = {}
    assets: Mapping[str, Asset] = {}
    """The asset attached to each unit that has one."""
    stock: Mapping[Side, tuple[Asset, ...]] = {}
    """The assets that each side has yet to attach."""
    allotted: Mapping[Side, int] = {}
    """How many fighters a side has chosen, kept here until both have."""

    # Tracks
    support: Mapping[Side, int] = {}
    support_spent: int = 0
    """The support markers spent in this player turn."""
    air: Mapping[Side, int] = {}
    fighters: Mapping[Side, int] = {}
    """How many of a side's air units are fighters this turn. The rest are strikers."""
    outfought: Side | None = None
    """The side that was left with fewer fighters."""
    chemical: frozenset[Side] = frozenset()
    """The sides that have declared chemical war."""
    chemicals_until: Mapping[Side, int] = {}
    """The last turn of each declaration, if the scenario limits them."""
    penalties: Mapping[Side, int] = {}
    """The VP lost by chemical and nuclear war."""
    declarer: Side | None = None
    """The side that declared nuclear war, if one has."""
    launched: Mapping[Side, int] = {}
    """The Nuclear Delivery Points that each side has used."""
    bonuses_used: int = 0
    """How many of the declarer's launches have been boosted."""
    launches: tuple[Launch, ...] = ()


class State(Position, frozen=True):  # type: ignore[misc]
    """A position that can no longer change."""
