"""A position in the General's Wargame."""

from typing import Literal

from msgspec import Struct

from maproom.core.engine.game import Side

Step = Literal["arrows", "arrival", "schwerpunkt", "commit", "roll", "retreat", "march", "over"]


class State(Struct, frozen=True, kw_only=True):
    """Everything that changes in play. Troops and areas are named by their ids."""

    turn: int
    step: Step
    mover: Side | None
    german_areas: frozenset[str]
    """The areas that the Germans control. The Allies control the rest."""
    at: dict[str, str]
    """The area of each troop on the map. Copied to change, never changed in place."""

    # Cleared each turn
    came_from: dict[str, str] = {}
    """The arrows: where each attacking troop set out."""
    schwerpunkt: str | None = None
    """The area in whose battle the Germans have a bonus."""
    battles: tuple[str, ...] = ()
    """The areas with a battle, in the order of fighting."""
    committed: tuple[str | None, ...] = ()
    """The troops committed so far: the attacker's, then the defender's, for each battle. None for no troop."""
    rolls: tuple[int, ...] = ()
    """The dice rolled so far, in the same order."""
    winners: tuple[Side, ...] = ()
    """In place of rolls, with miniatures: the winner of each battle reported so far."""
    spent: frozenset[str] = frozenset()
    """Troops that may not march."""

    # Kept from turn to turn
    out_of_supply: frozenset[str] = frozenset()
    fortified: frozenset[str] = frozenset()
    """Fortifications that have never left their area."""
    breached: frozenset[str] = frozenset()
    """Areas in which the Maginot Line has been breached."""
    captured: frozenset[str] = frozenset()
    manstein_lifted: bool = False
    dunkirk_turns: int = 0
    """How many turns in a row have ended with the Dunkirk troop at its port."""
    evacuated: bool = False
