"""Seas that are covered or blocked, and lines of communications."""

from collections.abc import Collection, Iterable

from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, territory
from maproom.core.games.cataclysm.scenario import SU, US
from maproom.core.games.cataclysm.state import Position, power_of
from maproom.core.maps import paths

LIMITED, OUT_OF_SUPPLY = -1, -2


def covered(index: Index, position: Position, powers: Collection[str]) -> set[str]:
    """The seas that these powers' fleets cover."""
    return {
        sea
        for place, stack in (position.forces.items() if powers else ())
        if any(unit.endswith(("fleet", "carrier")) and power_of(unit) in powers for unit in stack)
        for sea in index.waters[place]
    }


class Ways:
    """Where a power's lines and deployments can run."""

    def __init__(self, index: Index, position: Position, power: str) -> None:
        self._index, marks, allied = index, index.landmarks, territory.friends(position, power)
        self.friendly = territory.friendly_places(position, power)
        blocked = covered(index, position, position.cards[power].enemies)
        self.seas = set(index.seas) - (blocked and blocked - covered(index, position, allied))
        canals = [*[marks.suez] * (marks.egypt in self.friendly), *[marks.panama] * (US in allied)]
        self._canals = dict(link for ends in canals for link in (ends, ends[::-1]))
        self.delay = "railroad" not in position.markers

    def reach(self, starts: Iterable[str], through: Collection[str], *, over_urals: bool = False) -> set[str]:
        """Every friendly place and open sea that can be entered from a start, or from one of `through`."""
        index = self._index
        first = frozenset(starts)
        barred = index.urals_crossing if self.delay and not over_urals else set()

        def beside(places: frozenset[str]) -> frozenset[str]:
            found: set[str] = set()
            for here in places:
                if here in first or here in through:
                    onward = (*index.borders[here], self._canals.get(here, here))
                    found.update(set(onward) - barred if here in barred else onward)
            return frozenset(found)

        return set(paths.reach(first, first.union(self.friendly, self.seas), beside))


def lines(index: Index, position: Position, power: str) -> set[str]:
    """The places to which it has a line of communications."""
    ways = Ways(index, position, power)
    homes = [a for friend in territory.friends(position, power) for a in index.homes[friend] if a in ways.friendly]
    sources = [a for a in homes if index.lands[a].capital or territory.printed_industry(index, position, a)]
    land = {a for a in ways.friendly if a in index.lands and not forces.is_restricted(index, position, a, power)}
    starts = sources or [a for a in index.homes[power] if position.control.get(a) == power]
    found = ways.reach(starts, land if power == SU else land | ways.seas) & ways.friendly
    return found.difference(index.landmarks.siberia) if power == SU and ways.delay else found


class Supply:
    """For a position that is not changing: it traces each power's lines once."""

    def __init__(self, index: Index, position: Position) -> None:
        self._index, self._position, self._lines = index, position, dict[str, set[str]]()

    def reaches(self, power: str, place: str) -> bool:
        if power not in self._lines:
            self._lines[power] = lines(self._index, self._position, power)
        return place in self._lines[power]

    def penalty(self, power: str, place: str) -> int:
        if not self.reaches(power, place):
            return OUT_OF_SUPPLY
        return LIMITED * forces.is_restricted(self._index, self._position, place, power)
