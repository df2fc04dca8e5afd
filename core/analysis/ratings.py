"""Who is expected to win, from the `Ratings` that a scenario was measured to have. All figures are Elo points."""

import math
from collections.abc import Iterator, Mapping

from maproom.core.engine.game import Options, Side
from maproom.core.engine.match import HUMAN
from maproom.core.engine.scenario import Ratings, Scenario

POINTS_FOR_TENFOLD_ODDS = 400

MOST_POINTS = 10_000
"""Of a rating or a lead. A file's figures may add up to more, but this is a certain win already."""


def level_rating(scenario: Scenario, options: Options, level: str) -> float | None:
    """A computer level's rating. None if that level, the scenario or one of the options is unmeasured."""
    ratings = _ratings_for(scenario, options)
    return ratings.levels.get(level) if ratings else None


def side_advantage(scenario: Scenario, options: Options, side: Side) -> float | None:
    """What having this side adds to a player's rating, with these options. None if they are unmeasured."""
    ratings = _ratings_for(scenario, options)
    if ratings is None:
        return None
    advantage = ratings.advantage
    for option, value in _options_on(scenario, options):
        advantage += _shift(ratings, option, value) or 0
    return advantage if side == scenario.sides[0].id else -advantage


def expected_share(
    scenario: Scenario, options: Options, seats: Mapping[Side, str], side: Side, human_rating: float
) -> float | None:
    """A side's winning chances, from 0 to 1 with a draw counting half. None if anything is unmeasured.

    `seats` has each side's level, or HUMAN. Every human is taken to have `human_rating`.
    """
    ratings = _ratings_for(scenario, options)
    lead = side_advantage(scenario, options, side)
    if ratings is None or lead is None:
        return None
    for seat, player in seats.items():
        rating = human_rating if player == HUMAN else ratings.levels.get(player)
        if rating is None:
            return None
        lead += rating if seat == side else -rating
    for option, _ in _options_on(scenario, options):
        lead *= ratings.stretches.get(option, 1)
    return share_for(lead)


def share_for(lead: float) -> float:
    """The winning chances, from 0 to 1, of a player who leads by so many points."""
    return 1 / (1 + math.pow(10, -bounded(lead) / POINTS_FOR_TENFOLD_ODDS))


def bounded(points: float) -> float:
    """The nearest figure that is within MOST_POINTS of 0."""
    return min(max(points, -MOST_POINTS), MOST_POINTS)


def _ratings_for(scenario: Scenario, options: Options) -> Ratings | None:
    """The scenario's ratings, if they cover a game from its opening with these options."""
    ratings = scenario.ratings
    if ratings is None or ratings.measured_on != scenario.id or scenario.position is not None:
        return None
    for option, value in _options_on(scenario, options):
        if _shift(ratings, option, value) is None and option not in ratings.stretches:
            return None
    return ratings


def _options_on(scenario: Scenario, options: Options) -> Iterator[tuple[str, int]]:
    """The id and value of each option that is not off or 0."""
    for option in scenario.options:
        value = options.get(option.id, option.default)
        if value:
            yield option.id, value


def _shift(ratings: Ratings, option: str, value: int) -> int | None:
    shifts = ratings.shifts.get(option, ())
    if len(shifts) == 1:
        return shifts[0]
    return shifts[value - 1] if value <= len(shifts) else None
