"""Deployment: moving units along friendly land and open seas."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, specials, supply, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play
from maproom.core.games.cataclysm.scenario import SU, US
from maproom.core.games.cataclysm.state import Position, kind_of, power_of, without


class UnitMove(NamedTuple):
    """One unit's move in a deployment."""

    start: str
    kind: str
    end: str


def permitted_places(index: Index, position: Position, unit: str, places: Iterable[str]) -> set[str]:
    """Those of some places that neither the naval treaty nor Isolationism closes to a unit."""
    permitted = set(places).difference(territory.closed_by_treaty(index, position))
    if power_of(unit) == US and "isolationism" in position.markers and forces.arm_of(unit) in ("land", "logistics"):
        american_bases = [base for base in index.bases if position.control.get(base) == US]
        permitted &= {*index.homes[US], *american_bases}
    return permitted


class Routes:
    """Where one power's units can deploy. It keeps what it has worked out, so the position must not change."""

    def __init__(self, index: Index, position: Position, power: str) -> None:
        self._index = index
        self._position = position
        self._power = power
        self._network = supply.Network(index, position, power)
        self._supplied = supply.supplied_places(index, position, power)
        self._regions_over_urals: list[set[str]] = []
        self._regions_without_delay: list[set[str]] = []
        self._room_by_unit: dict[str, list[str]] = {}

    def moves(self) -> Iterator[UnitMove]:
        """Every move by a unit that has not yet moved in this deployment."""
        units = Counter(forces.on_map(self._index, self._position, self._power))
        for start, unit in units - Counter(self._position.deployed):
            kind = kind_of(unit)
            for end in self._destinations(start, unit):
                yield UnitMove(start, kind, end)

    def is_delayed(self, start: str, end: str) -> bool:
        """Whether a move crosses the Urals without the railroad, and so arrives next turn."""
        if start not in self._supplied:
            return territory.is_delayed_at_urals(self._index, self._position, start, end)
        return end not in self._region(start, over_urals=False)

    def _destinations(self, start: str, unit: str) -> list[str]:
        if kind_of(unit) == "fortress":
            return []
        left_behind = without(self._position.forces[start], unit)
        if not forces.is_within_limits(self._index, self._position, start, left_behind):
            return []  # the others need its logistics
        in_reach = self._reach(start, unit)
        return [place for place in self._places_with_room(unit) if place in in_reach and place != start]

    def _reach(self, start: str, unit: str) -> Collection[str]:
        is_fleet = forces.arm_of(unit) == "naval"
        if start not in self._supplied:
            return () if is_fleet else self._index.adjacent_land[start]
        if is_fleet:
            seas = self._network.open_seas
            return self._network.reach(seas.intersection(self._index.adjacent_seas[start]), seas)
        return self._region(start, over_urals=True)

    def _region(self, start: str, *, over_urals: bool) -> set[str]:
        """Everywhere that a supplied unit, other than a fleet, can reach from a place."""
        known = self._regions_over_urals if over_urals else self._regions_without_delay
        for region in known:
            if start in region:
                return region
        through = self._network.friendly_places
        # Like their lines, Soviet troops use no sea. Otherwise they could sail round the delay at the Urals.
        if self._power != SU:
            through = through | self._network.open_seas
        region = self._network.reach([start], through, over_urals=over_urals)
        known.append(region)
        return region

    def _places_with_room(self, unit: str) -> list[str]:
        if unit not in self._room_by_unit:
            index = self._index
            position = self._position
            permitted = permitted_places(index, position, unit, self._network.friendly_places)
            self._room_by_unit[unit] = [
                place for place in index.places if place in permitted and forces.has_room(index, position, place, unit)
            ]
        return self._room_by_unit[unit]


class Deploy(Decision, id="deploy"):
    """A power moves any number of its units, each once."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        moves = [f"move {start} {kind} {end}" for start, kind, end in Routes(index, position, step.side).moves()]
        return moves + specials.renounce_moves(position, step.side)

    def make(self, play: Play, step: Step, verb: str, *nouns: str) -> None:
        play.again(step)
        if verb == specials.RENOUNCE:
            specials.enact(play, verb)
            return

        position = play.position
        start, kind, end = nouns
        unit = f"{step.side}-{kind}"
        is_delayed = Routes(play.index, position, step.side).is_delayed(start, end)
        forces.remove_unit(position, start, unit)
        if is_delayed:
            position.crossing += ((unit, end),)
            play.tell("sets-out", step.side, kind, end)
        else:
            forces.add_unit(position, end, unit)
            position.deployed += ((end, unit),)
            play.tell("deploys", step.side, kind, end)

    def finish(self, play: Play, step: Step) -> None:
        play.position.deployed = ()
