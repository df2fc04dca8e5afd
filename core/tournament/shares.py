"""How many of a round's games each battle gets."""

from collections import Counter
from collections.abc import Mapping, Sequence

from maproom.core.extensions.campaign import Fixture


def share_out(
    fixtures: Sequence[Fixture], games: int, priorities: Sequence[str], kept: Mapping[str, int] | None = None
) -> dict[str, int]:
    """Adds `games` to those that are `kept`. An area is listed in `priorities` once for each side that marks it.

    Each battle gets one. The rest go two at a time, so that counts stay odd, to the priority areas
    in proportion to their VP.
    """
    marks, shares = Counter(priorities), Counter(kept)
    for fixture in sorted(fixtures, key=lambda each: (-marks[each.area], -each.vp)):
        if games and not shares[fixture.key]:
            shares[fixture.key], games = 1, games - 1
    favoured = [fixture for fixture in fixtures if marks[fixture.area]] or fixtures

    def claim(fixture: Fixture) -> float:
        return max(fixture.vp, 1) * max(marks[fixture.area], 1) / (shares[fixture.key] + 1)

    while games:
        even = [fixture for fixture in fixtures if shares[fixture.key] % 2 == 0]
        extra = 1 if even else min(games, 2)
        shares[max(even or favoured, key=claim).key] += extra
        games -= extra
    return {fixture.key: shares[fixture.key] for fixture in fixtures}
