"""Deployment: moving units along friendly land and open seas."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, specials, supply
from maproom.core.games.cataclysm.rules.steps import Decision, Play
from maproom.core.games.cataclysm.scenario import SU, US
from maproom.core.games.cataclysm.state import Position, kind_of, without


def permitted(index: Index, position: Position, unit: str, places: Iterable[str]) -> set[str]:
    """Those that neither the naval treaty nor Isolationism closes to a unit."""
    found = set(places).difference(index.landmarks.treaty_zone * ("naval-treaty" in position.markers))
    if unit.startswith(US) and "isolationism" in position.markers and forces.arm_of(unit) in ("land", "logistics"):
        found &= {*index.homes[US], *(base for base in index.bases if position.control.get(base) == US)}
    return found


class Routes:
    def __init__(self, index: Index, position: Position, power: str) -> None:
        self._index, self._position, self._power = index, position, power
        self._ways, self._supplied = supply.Ways(index, position, power), supply.lines(index, position, power)
        self._regions: dict[bool, list[set[str]]] = {False: [], True: []}
        self._open: dict[str, list[str]] = {}

    def _region(self, start: str, *, over_urals: bool) -> set[str]:
        regions, ways = self._regions[over_urals], self._ways
        if not any(start in region for region in regions):
            # Like their lines, Soviet troops use no sea; or they could sail round the delay at the Urals.
            through = ways.friendly if self._power == SU else ways.friendly | ways.seas
            regions.append(ways.reach([start], through, over_urals=over_urals))
        return next(region for region in regions if start in region)

    def _with_room(self, unit: str) -> list[str]:
        index, position = self._index, self._position
        if unit not in self._open:
            places = permitted(index, position, unit, self._ways.friendly)
            self._open[unit] = [p for p in index.places if p in places and forces.has_room(index, position, p, unit)]
        return self._open[unit]

    def ends(self, start: str, unit: str) -> list[str]:
        index, position, naval = self._index, self._position, forces.arm_of(unit) == "naval"
        needed = not forces.is_within_limits(index, position, start, without(position.forces[start], unit))
        if unit.endswith("fortress") or needed:
            return []
        if start not in self._supplied:
            reached = set(() if naval else index.overland[start])
        elif naval:
            reached = self._ways.reach(self._ways.seas.intersection(index.waters[start]), self._ways.seas)
        else:
            reached = self._region(start, over_urals=True)
        return [place for place in self._with_room(unit) if place in reached and place != start]

    def is_delayed(self, start: str, end: str) -> bool:
        if start not in self._supplied:
            return self._ways.delay and {start, end} == self._index.urals_crossing
        return end not in self._region(start, over_urals=False)

    def moves(self) -> Iterator[tuple[str, str, str]]:
        """Each unit moves once in a deployment."""
        for start, unit in Counter(forces.on_map(self._index, self._position, self._power)) - Counter(
            self._position.deployed
        ):
            yield from ((start, kind_of(unit), end) for end in self.ends(start, unit))


class Deploy(Decision, id="deploy"):
    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        found = [f"move {' '.join(each)}" for each in Routes(index, position, step.side).moves()]
        return found + specials.renunciation(position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == specials.RENOUNCE:
            specials.enact(play, verb)
            return
        position, (start, kind, end) = play.position, nouns
        unit, delayed = f"{step.side}-{kind}", Routes(play.index, position, step.side).is_delayed(start, end)
        forces.lift(position, start, unit)
        if delayed:
            position.crossing += ((unit, end),)
        else:
            forces.put(position, end, unit)
            position.deployed += ((end, unit),)
        play.tell("sets-out" if delayed else "deploys", step.side, kind, end)

    def finish(self, play: Play, step: Step) -> None:
        play.position.deployed = ()
