"""Deployment: moving units along friendly land and open seas."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Box
from maproom.core.games.cataclysm.rules import forces, specials, supply
from maproom.core.games.cataclysm.rules.steps import Decision, Play
from maproom.core.games.cataclysm.scenario import SU, US
from maproom.core.games.cataclysm.state import Position, kind_of, without


def permitted(box: Box, now: Position, unit: str, places: Iterable[str]) -> set[str]:
    """Those that neither the naval treaty nor Isolationism closes to a unit."""
    found = set(places).difference(box.landmarks.treaty_zone * ("naval-treaty" in now.markers))
    if unit.startswith(US) and "isolationism" in now.markers and forces.arm_of(unit) in ("land", "logistics"):
        found &= {*box.homes[US], *(base for base in box.bases if now.control.get(base) == US)}
    return found


class Routes:
    def __init__(self, box: Box, now: Position, power: str) -> None:
        self._box, self._now, self._power = box, now, power
        self._ways, self._supplied = supply.Ways(box, now, power), supply.lines(box, now, power)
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
        box, now = self._box, self._now
        if unit not in self._open:
            places = permitted(box, now, unit, self._ways.friendly)
            self._open[unit] = [p for p in box.places if p in places and forces.has_room(box, now, p, unit)]
        return self._open[unit]

    def ends(self, start: str, unit: str) -> list[str]:
        box, now, naval = self._box, self._now, forces.arm_of(unit) == "naval"
        needed = not forces.is_within_limits(box, now, start, without(now.forces[start], unit))
        if unit.endswith("fortress") or needed:
            return []
        if start not in self._supplied:
            reached = set(() if naval else box.overland[start])
        elif naval:
            reached = self._ways.reach(self._ways.seas.intersection(box.waters[start]), self._ways.seas)
        else:
            reached = self._region(start, over_urals=True)
        return [place for place in self._with_room(unit) if place in reached and place != start]

    def is_delayed(self, start: str, end: str) -> bool:
        if start not in self._supplied:
            return self._ways.delay and {start, end} == self._box.urals_crossing
        return end not in self._region(start, over_urals=False)

    def moves(self) -> Iterator[tuple[str, str, str]]:
        """Each unit moves once in a deployment."""
        for start, unit in Counter(forces.on_map(self._box, self._now, self._power)) - Counter(self._now.deployed):
            yield from ((start, kind_of(unit), end) for end in self.ends(start, unit))


class Deploy(Decision, id="deploy"):
    optional = True

    def moves(self, box: Box, now: Position, step: Step) -> Sequence[Move]:
        found = [f"move {' '.join(each)}" for each in Routes(box, now, step.side).moves()]
        return found + specials.renunciation(now, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == specials.RENOUNCE:
            specials.enact(play, verb)
            return
        now, (start, kind, end) = play.now, nouns
        unit, delayed = f"{step.side}-{kind}", Routes(play.box, now, step.side).is_delayed(start, end)
        forces.lift(now, start, unit)
        if delayed:
            now.crossing += ((unit, end),)
        else:
            forces.put(now, end, unit)
            now.deployed += ((end, unit),)
        play.tell("sets-out" if delayed else "deploys", step.side, kind, end)

    def finish(self, play: Play, step: Step) -> None:
        play.now.deployed = ()
