"""A position in No Retreat!"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from maproom.core.engine import agenda
from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.components import TableName

Box = Literal["reserve", "destroyed", "surrendered", "evacuated"]
"""The holding boxes, for units that are off the map."""

Target = Literal["target", "brown", "initiative", "shock", "counterblow", "shock-counterblow"]
"""The markers that let a hex be attacked. A brown Target is a minor ally's, and the Initiative an extra Allied one."""

COUNTERBLOWS = ("counterblow", "shock-counterblow")

NO_TURN = 0
"""The turn of a position that was written without one. Setups start on different turns, so it is refused."""

NOBODY = "nobody"
"""The holder of a city that the Soviets have taken for neither side."""


class Battle(Struct, frozen=True):
    """The battle that is being put together or fought. Its side and units are the attacker's."""

    side: Side
    hexes: tuple[str, ...]
    units: tuple[str, ...]
    kind: Literal["attack", "counterattack", "blitzkrieg"] = "attack"
    table: TableName | None = None
    """None until the attacker chooses one."""
    shifts: tuple[tuple[str, int], ...] = ()
    """Each card or marker that has been committed, with the columns that it is worth to the attacker."""
    used: frozenset[str] = frozenset()
    """What may count only once: a side's marker of each kind, and "double" and "ignore-terrain"."""


class Position(agenda.Position):
    """All that changes in a game, in the form that the rules may alter while a move is being made."""

    turn: int = NO_TURN
    phase: str = "Setup"
    active: Side | None = None
    """The side whose player turn it is."""
    bad_weather: bool = False
    decided: Side | None = None
    """The side that has won before the last turn."""

    # Units. One that is neither on the map nor in a box has yet to arrive.
    at: Mapping[str, str] = {}
    """The hex of each unit on the map."""
    boxes: Mapping[str, Box] = {}
    reduced: frozenset[str] = frozenset()
    no_actions: frozenset[str] = frozenset()
    blitzing: frozenset[str] = frozenset()
    """Those under a Blitzkrieg marker."""
    unsupplied: frozenset[str] = frozenset()
    limited: frozenset[str] = frozenset()
    """Those with only limited supply."""
    acted: frozenset[str] = frozenset()
    """Those that have moved or attacked in this phase."""
    lost_at: Mapping[str, str] = {}
    """The port to which a unit that was lost on limited supply must return."""
    airborne: int = 0
    """How many Airborne markers Germany has left."""
    neutrals: frozenset[str] = frozenset()
    """The nations that are still at peace."""

    # The map
    cities: Mapping[str, str] = {}
    """Each city hex's side, or NOBODY."""
    surrender: frozenset[str] = frozenset()
    """The city hexes under a Surrender! marker."""
    targets: Mapping[str, Target] = {}
    owed: Mapping[str, Side] = {}
    """The Counterblows that battles have left, and who must attack each."""
    freed: int = 0
    """Target markers whose battles are over. Without `unplaced_targets_flip`, a CB result needs one."""
    battle: Battle | None = None

    # Secrets
    hands: Mapping[Side, tuple[str, ...]] = {}
    markers: Mapping[Side, tuple[str, ...]] = {}
    """The kind of each Initiative Marker that a side holds."""
    plans: Mapping[Side, tuple[str, ...]] = {}

    # Tracks
    discards: frozenset[str] = frozenset()
    credit: int = 0
    """Discards paid and not yet spent, by a card that counts for more than one."""
    open_plan: str | None = None
    """The plan that Germany drew face up."""
    perks: frozenset[str] = frozenset()
    """Advantages that plans give, for the whole game."""
    effects: frozenset[str] = frozenset()
    """Effects of cards, for this turn. A nation's id means that it has lost Weak Attack."""
    goals: tuple[frozenset[str], ...] = ()
    """The cities that Germany held on each goal turn so far."""
    replaced: frozenset[Side] = frozenset()
    """The sides that are under their second leader."""
    failing: frozenset[Side] = frozenset()
    """The sides that have failed this turn's sudden-death check."""
    stance: int = 0
    """The stance marker's box, counted from 0."""
    stance_up: bool = True
    stance_reached: int = 0
    """The furthest box that it has been in."""
    event_vp: int = 0
    """The part of the VP total that can't be read from the map or the boxes."""


class State(Position, frozen=True):  # type: ignore[misc]
    """A position between moves, which can't be altered."""
