"""Victory points, and who wins by them."""

from maproom.core.engine.game import Result, Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.scenario import ENEMY, NATO, PACT
from maproom.core.games.red_storm.state import Position


def conquests(index: Index, position: Position, side: Side) -> list[str]:
    return [city for city in index.scenario.cities if position.control[city] == side != index.territory[city]]


def score(index: Index, position: Position) -> dict[Side, int]:
    return {side: len(conquests(index, position, side)) - position.penalties[side] for side in ENEMY}


def lead(index: Index, position: Position) -> int:
    """The Pact's."""
    points = score(index, position)
    return points[PACT] - points[NATO]


def result(index: Index, position: Position) -> Result:
    needed, ahead = index.scenario.victory, lead(index, position)
    winner = PACT if ahead >= needed.pact else NATO if ahead <= needed.nato else None
    return Result(winner, "victory" if winner else "draw", score(index, position))
