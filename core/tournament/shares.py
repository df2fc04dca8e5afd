"""How many of a round's games each battle gets."""

from collections import Counter
from collections.abc import Mapping, Sequence

from maproom.core.extensions.campaign import Fixture


def share_out_games(
    fixtures: Sequence[Fixture],
    games: int,
    priorities: Sequence[str],
    seated: Mapping[str, int],
    weights: Mapping[str, int],
) -> dict[str, int]:
    """Returns the number of games for each fixture's key, once `games` more are added to those already `seated`.

    Each battle first gets one. The rest go to the priority areas in proportion to their `weights`, two at a time so
    that the counts stay odd and can't be split evenly. An area is in `priorities` once for each side that marks it.
    """
    marks = Counter(priorities)
    shares = Counter(seated)
    games_left = games

    most_important_first = sorted(fixtures, key=lambda fixture: (-marks[fixture.area], -weights[fixture.key]))
    for fixture in most_important_first:
        if games_left and shares[fixture.key] == 0:
            shares[fixture.key] = 1
            games_left -= 1

    def value_per_game(fixture: Fixture) -> float:
        """The battle's importance, divided by the games that it would have with one more."""
        return max(weights[fixture.key], 1) * max(marks[fixture.area], 1) / (shares[fixture.key] + 1)

    favoured = [fixture for fixture in fixtures if marks[fixture.area]] or fixtures
    while games_left:
        with_even_share = [fixture for fixture in fixtures if shares[fixture.key] % 2 == 0]
        if with_even_share:
            chosen = max(with_even_share, key=value_per_game)
            added = 1
        else:
            chosen = max(favoured, key=value_per_game)
            added = min(games_left, 2)
        shares[chosen.key] += added
        games_left -= added
    return {fixture.key: shares[fixture.key] for fixture in fixtures}
