"""Victory points, and who wins by them."""

from maproom.core.engine.game import Result, Side
from maproom.core.games.red_storm.index import Box
from maproom.core.games.red_storm.scenario import ENEMY, NATO, PACT
from maproom.core.games.red_storm.state import Position


def conquests(box: Box, now: Position, side: Side) -> list[str]:
    return [city for city in box.scenario.cities if now.control[city] == side != box.territory[city]]


def score(box: Box, now: Position) -> dict[Side, int]:
    return {side: len(conquests(box, now, side)) - now.penalties[side] for side in ENEMY}


def lead(box: Box, now: Position) -> int:
    """The Pact's."""
    points = score(box, now)
    return points[PACT] - points[NATO]


def result(box: Box, now: Position) -> Result:
    needed, ahead = box.scenario.victory, lead(box, now)
    winner = PACT if ahead >= needed.pact else NATO if ahead <= needed.nato else None
    return Result(winner, "victory" if winner else "draw", score(box, now))
