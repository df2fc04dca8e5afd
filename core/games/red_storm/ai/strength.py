"""How strong the cadet takes a unit to be. It sees only its own side's view, so it guesses at hidden units."""

from maproom.core.games.red_storm.rules import units
from maproom.core.games.red_storm.state import Position

_GUESSED_FACE = "I3"


def likely_face(position: Position, unit: str) -> str:
    return position.faces.get(unit, _GUESSED_FACE)


def strength(position: Position, unit: str) -> int:
    """A unit's rating, less its hits."""
    return units.rating(likely_face(position, unit)) - position.hits.get(unit, 0)


def hits_left(position: Position, unit: str) -> int:
    """How many more hits would destroy a unit. At least 1, even if it has outlasted the guess."""
    return max(1, units.hits_to_destroy(likely_face(position, unit)) - position.hits.get(unit, 0))
