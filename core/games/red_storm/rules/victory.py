"""Victory points, and who wins by them."""

from collections.abc import Iterator

from maproom.core.engine.agenda import Happened
from maproom.core.engine.game import Result, Side
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.scenario import NATO, PACT, SIDES
from maproom.core.games.red_storm.state import Position


def cities_taken(index: Index, position: Position, side: Side) -> list[str]:
    """The cities of the enemy's territory that a side controls."""
    return [city for city in index.scenario.cities if position.control[city] == side and index.territory[city] != side]


def score(index: Index, position: Position) -> dict[Side, int]:
    """Each side's VP: one for each city that it has taken, less its penalties."""
    return {side: len(cities_taken(index, position, side)) - position.penalties[side] for side in SIDES}


def city_changes(index: Index, before: Position, after: Position) -> Iterator[Happened]:
    """An event for each city that a move has won or lost for its captor. Penalties are logged as they are paid."""
    for city in index.scenario.cities:
        if before.control[city] == after.control[city]:
            continue
        if after.control[city] == index.territory[city]:
            yield Happened("vp-city-lost", before.control[city], place=city)
        else:
            yield Happened("vp-city", after.control[city], place=city)


def pact_lead(index: Index, position: Position) -> int:
    """The Pact's VP, less NATO's."""
    points = score(index, position)
    return points[PACT] - points[NATO]


def result(index: Index, position: Position) -> Result:
    """The result if the game were to end now."""
    points = score(index, position)
    lead = pact_lead(index, position)
    if lead >= index.scenario.victory.pact:
        return Result(PACT, "victory", points)
    if lead <= index.scenario.victory.nato:
        return Result(NATO, "victory", points)
    return Result(None, "draw", points)
