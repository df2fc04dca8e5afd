"""How a member stands in one game, and what a result does to that."""

from collections.abc import Mapping
from typing import NamedTuple

from maproom.core.analysis.player_rating import Rating
from maproom.core.analysis.recorded_game import DRAW, LOSS, WIN
from maproom.core.club.game_result import GameResult


class Tally(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0

    def after(self, score: float) -> "Tally":
        return Tally(self.won + int(score == WIN), self.drawn + int(score == DRAW), self.lost + int(score == LOSS))


class Standing(NamedTuple):
    """By default, a newcomer's."""

    rating: Rating = Rating()
    tally: Tally = Tally()
    change: int = 0
    """What the latest game did to the rating."""


def standings_after(result: GameResult, before: Mapping[str, Standing]) -> dict[str, Standing]:
    """Returns each member's standing after a rated game. Among three, it counts as a game against each other member."""
    after = {}
    for member, old in before.items():
        seat = result.seat_of(member)
        rating = old.rating
        for opponent in result.members:
            if opponent != member:
                theirs = before[opponent].rating
                opposition = Rating(theirs.points - seat.advantage, theirs.doubt)
                rating = rating.after(opposition, result.score_against(seat, result.seat_of(opponent)))
        change = round(rating.points) - round(old.rating.points)
        after[member] = Standing(rating, old.tally.after(result.score_of(member)), change)
    return after
