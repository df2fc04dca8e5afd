"""A position in No Retreat!"""

from typing import Literal

from msgspec import Struct

from maproom.core.engine import agenda
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.scenario import TableName

Place = Literal["reserve", "destroyed", "surrendered", "evacuated"]
Target = Literal["target", "brown", "initiative", "shock", "counterblow", "shock-counterblow"]
COUNTERBLOWS = ("counterblow", "shock-counterblow")
NOBODY = "nobody"


class Battle(Struct, frozen=True):
    side: Side
    hexes: tuple[str, ...]
    units: tuple[str, ...]
    kind: Literal["attack", "counterattack", "blitzkrieg"] = "attack"
    table: TableName | None = None
    shifts: tuple[tuple[str, int], ...] = ()
    """From cards and markers."""
    used: frozenset[str] = frozenset()
    """What may count only once: a side's marker of each kind, and "double" and "ignore-terrain"."""


class Position(agenda.Position, kw_only=True):
    turn: int
    phase: str = "Setup"
    active: Side | None = None
    bad_weather: bool = False
    decided: Side | None = None
    """The side that has won before the last turn."""

    # Units. One that is neither on the map nor in a box has yet to arrive.
    at: dict[str, str] = {}
    boxes: dict[str, Place] = {}
    reduced: frozenset[str] = frozenset()
    no_actions: frozenset[str] = frozenset()
    blitzing: frozenset[str] = frozenset()
    unsupplied: frozenset[str] = frozenset()
    limited: frozenset[str] = frozenset()
    acted: frozenset[str] = frozenset()
    """Those that have moved or attacked in this phase."""
    lost_at: dict[str, str] = {}
    """The port to which a unit that was lost on limited supply must return."""
    airborne: int = 0
    neutrals: frozenset[str] = frozenset()

    # The map
    cities: dict[str, str] = {}
    """Each city hex's side, or NOBODY."""
    surrender: frozenset[str] = frozenset()
    targets: dict[str, Target] = {}
    owed: dict[str, Side] = {}
    """The Counterblows that battles have left, and who must attack each."""
    freed: int = 0
    """Target markers whose battles are over."""
    battle: Battle | None = None

    # Secrets
    hands: dict[Side, tuple[str, ...]] = {}
    markers: dict[Side, tuple[str, ...]] = {}
    plans: dict[Side, tuple[str, ...]] = {}

    # Tracks
    discards: frozenset[str] = frozenset()
    credit: int = 0
    """Discards paid and not yet spent, by a card that counts for more than one."""
    open_plan: str | None = None
    perks: frozenset[str] = frozenset()
    """From the plans, for the whole game."""
    effects: frozenset[str] = frozenset()
    """From cards, for this turn."""
    goals: tuple[frozenset[str], ...] = ()
    """The cities that Germany held on each goal turn so far."""
    replaced: frozenset[Side] = frozenset()
    failing: frozenset[Side] = frozenset()
    stance: int = 0
    stance_up: bool = True
    stance_reached: int = 0
    event_vp: int = 0


class State(Position, frozen=True, kw_only=True):  # type: ignore[misc]
    pass
