"""Seas that are covered or blocked, and lines of communications."""

from collections.abc import Collection, Iterable

from maproom.core.games.cataclysm.index import Box
from maproom.core.games.cataclysm.rules import forces, territory
from maproom.core.games.cataclysm.scenario import SU, US
from maproom.core.games.cataclysm.state import Position, power_of
from maproom.core.maps.paths import steps_from

LIMITED, OUT_OF_SUPPLY = -1, -2


def covered(box: Box, now: Position, powers: Collection[str]) -> set[str]:
    """The seas that these powers' fleets cover."""
    return {
        sea
        for place, stack in (now.forces.items() if powers else ())
        if any(unit.endswith(("fleet", "carrier")) and power_of(unit) in powers for unit in stack)
        for sea in box.waters[place]
    }


class Ways:
    """Where a power's lines and deployments can run."""

    def __init__(self, box: Box, now: Position, power: str) -> None:
        self._box, marks, allied = box, box.landmarks, territory.friends(now, power)
        self.friendly = territory.friendly_places(now, power)
        blocked = covered(box, now, now.cards[power].enemies)
        self.seas = set(box.seas) - (blocked and blocked - covered(box, now, allied))
        canals = [*[marks.suez] * (marks.egypt in self.friendly), *[marks.panama] * (US in allied)]
        self._canals = dict(link for ends in canals for link in (ends, ends[::-1]))
        self.delay = "railroad" not in now.markers

    def reach(self, starts: Iterable[str], through: Collection[str], *, over_urals: bool = False) -> set[str]:
        """Every friendly place and open sea that can be entered from a start, or from one of `through`."""
        box, first = self._box, set(starts)
        barred = box.urals_crossing if self.delay and not over_urals else ()

        def onward(here: str) -> list[str]:
            ways = (*box.borders[here], self._canals.get(here, here)) if here in first or here in through else ()
            return [
                there
                for there in ways
                if (there in self.friendly or there in self.seas) and not (here in barred and there in barred)
            ]

        return set(steps_from(first, onward))


def lines(box: Box, now: Position, power: str) -> set[str]:
    """The places to which it has a line of communications."""
    ways = Ways(box, now, power)
    homes = [a for friend in territory.friends(now, power) for a in box.homes[friend] if a in ways.friendly]
    sources = [a for a in homes if box.lands[a].capital or territory.printed_industry(box, now, a)]
    land = {a for a in ways.friendly if a in box.lands and not forces.is_restricted(box, now, a, power)}
    starts = sources or [a for a in box.homes[power] if now.control.get(a) == power]
    found = ways.reach(starts, land if power == SU else land | ways.seas) & ways.friendly
    return found.difference(box.landmarks.siberia) if power == SU and ways.delay else found


class Supply:
    """For a position that is not changing: it traces each power's lines once."""

    def __init__(self, box: Box, now: Position) -> None:
        self._box, self._now, self._lines = box, now, dict[str, set[str]]()

    def reaches(self, power: str, place: str) -> bool:
        if power not in self._lines:
            self._lines[power] = lines(self._box, self._now, power)
        return place in self._lines[power]

    def penalty(self, power: str, place: str) -> int:
        if not self.reaches(power, place):
            return OUT_OF_SUPPLY
        return LIMITED * forces.is_restricted(self._box, self._now, place, power)
