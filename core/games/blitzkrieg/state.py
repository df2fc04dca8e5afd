"""A position in the General's Wargame."""

from typing import Literal

from msgspec import Struct

from maproom.core.engine.game import Side

Step = Literal["arrows", "arrival", "schwerpunkt", "commit", "roll", "retreat", "march", "over"]


class State(Struct, frozen=True, kw_only=True):
    turn: int
    step: Step
    mover: Side | None
    german_areas: frozenset[str]
    """The Allies control the rest."""
    at: dict[str, str]
    """The area of each troop on the map. Copied to change, never changed in place."""

    # Cleared each turn
    came_from: dict[str, str] = {}
    """The arrows: where each attacking troop set out."""
    schwerpunkt: str | None = None
    battles: tuple[str, ...] = ()
    committed: tuple[str | None, ...] = ()
    """So far: the attacker's troop, then the defender's, for each battle in turn."""
    rolls: tuple[int, ...] = ()
    """So far, in the same order."""
    winners: tuple[Side, ...] = ()
    """In place of rolls, with miniatures: the winner of each battle reported so far."""
    spent: frozenset[str] = frozenset()
    """Troops that may not march."""

    # Kept from turn to turn
    out_of_supply: frozenset[str] = frozenset()
    fortified: frozenset[str] = frozenset()
    """Fortifications that have never left their area."""
    breached: frozenset[str] = frozenset()
    captured: frozenset[str] = frozenset()
    manstein_lifted: bool = False
    dunkirk_turns: int = 0
    evacuated: bool = False
