"""Which tables of the hall a round's battles are fought on."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, islice

from maproom.core.extensions.campaign import Fixture
from maproom.core.tournament import armies
from maproom.core.tournament.book import Table
from maproom.core.tournament.tournament import Tournament


def number_battles(tournament: Tournament, battles: Sequence[Fixture]) -> dict[int, Fixture]:
    """Returns a free table for each of `battles`, in order of number. A battle is listed once for each that it needs.

    The lowest numbers are used, and a battle keeps the tables that it had last, since its terrain is on them.
    A fortified battle chooses first, and keeps its table even if that leaves a gap.
    """
    taken = {table.number for table in tournament.live_tables}
    lowest = list(islice((number for number in count(1) if number not in taken), len(battles)))
    grounds = armies.grounds(tournament)
    by_area = {fixture.area: fixture for fixture in battles}
    fortified = {fixture.area for fixture in battles if grounds[fixture.key].is_fortified}
    lacking = Counter(fixture.area for fixture in battles)
    numbered: dict[int, Fixture] = {}

    def give(number: int, area: str) -> None:
        if lacking[area] and number not in taken and number not in numbered:
            numbered[number] = by_area[area]
            lacking[area] -= 1

    earlier = _earlier_tables(tournament)
    with_bunkers = [table for table in earlier if armies.was_fortified(tournament, table)]
    for table in with_bunkers:
        if table.fixture.area in fortified:
            give(table.number, table.fixture.area)
    for table in with_bunkers:
        for area in sorted(fortified):
            give(table.number, area)
    for table in earlier:
        if table.number in lowest:
            give(table.number, table.fixture.area)
    for number in lowest:
        for area in by_area:
            give(number, area)
    return dict(sorted(numbered.items()))


def _earlier_tables(tournament: Tournament) -> list[Table]:
    """Returns the tables of the rounds before this one, the latest first."""
    earlier = [table for table in tournament.book.tables if table.round < tournament.round_number]
    return sorted(earlier, key=lambda table: (-table.round, table.number))
