"""Units as a general sees them: by what they can do, with a guess at each that is hidden."""

from functools import lru_cache
from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import combat, units
from maproom.core.games.red_storm.rules.combat import NO_AID, Aid, Attacker
from maproom.core.games.red_storm.state import Position
from maproom.core.games.red_storm.view import faces_that_survive

_CACHED_GUESSES = 64
_CACHED_CHANCES = 16384


class Force(NamedTuple):
    """A unit without its name, so that units which are alike are valued only once."""

    attacker: Attacker
    rating: int
    """Less its hits."""
    hits_left: int
    is_hurried: bool = False
    """Whether fast movement bars it from attacks that are still to come."""


def force_of(index: Index, position: Position, unit: str) -> Force:
    """The position is a view's, so that it has no hidden face to give away."""
    hits = position.hits.get(unit, 0)
    face = position.faces.get(unit) or typical_face(index, index.side[unit], hits)
    is_hurried = position.moving_first and unit in position.hurried
    return _force(combat.as_attacker(index, position, unit, face), is_hurried)


@lru_cache(_CACHED_CHANCES)
def _force(attacker: Attacker, is_hurried: bool) -> Force:
    rating = units.rating(attacker.face) - attacker.hits
    return Force(attacker, rating, units.hits_to_destroy(attacker.face) - attacker.hits, is_hurried)


@lru_cache(_CACHED_GUESSES)
def typical_face(index: Index, side: Side, hits: int) -> str:
    """The middle one, by rating, of the faces in a side's army that could survive some hits."""
    possible = list(faces_that_survive(index, side, hits))
    possible.sort(key=lambda face: (units.rating(face), units.is_armour(face)))
    return possible[len(possible) // 2]


@lru_cache(_CACHED_CHANCES)
def hit_chance(index: Index, attacker: Attacker, origin: str, target: str, aid: Aid = NO_AID) -> float:
    """The chance that an attack hits or destroys its defender, whoever that is."""
    chances = combat.odds_between(index, attacker, origin, target, aid, defence=None).chances()
    return chances["destroyed"] + chances["hit and retreat"]
