"""A ruling: an organiser's change to an event's map, kept in the match's record like any move.

No list of legal moves holds one, so no player can make one. It is written "overrule F4=allied XIX=B5", or
"overrule end". A game takes rulings only if it overrides `Game.ruling_refusal`.
"""

from collections.abc import Mapping
from typing import Final

from maproom.core.engine.game import Event, Move, verb_of

Placings = Mapping[str, str]
"""By id: the side that each area is given to, and the area that each troop is put in, or RESERVE or CAPTURED.

A marker on an area, named as in "F5/line", is given one of its values.
"""

VERB: Final = "overrule"
END: Final = f"{VERB} end"
"""The ruling that ends the game with the map as it stands."""
RESERVE: Final = "(reserve)"
"""Off the map, and worth nothing to the enemy. The brackets keep it apart from any area's id."""
CAPTURED: Final = "(captured)"
MARKER_SEPARATOR: Final = "/"


class Overruled(Event, frozen=True):
    """The organiser has changed the map or, with no placings, ended the game."""

    placings: Placings


def is_ruling(move: Move) -> bool:
    return verb_of(move) == VERB


def ruling_for(placings: Placings) -> Move:
    return " ".join([VERB, *(f"{name}={place}" for name, place in placings.items())])


def placings_of(ruling: Move) -> dict[str, str]:
    """Returns what a ruling changes; nothing for END. The names and places may be ones that the game doesn't have."""
    if ruling == END:
        return {}
    placings = {}
    for word in ruling.split()[1:]:
        name, _, place = word.partition("=")
        placings[name] = place
    return placings
