"""Deployment: moving units along friendly land and open seas."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, specials, supply, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play
from maproom.core.games.cataclysm.scenario import US
from maproom.core.games.cataclysm.state import Position, kind_of, power_of, without

UnitChoice = tuple[str, str, list[str]]
"""A unit's place, its kind, and the places to which it can deploy."""


def permitted_places(index: Index, position: Position, unit: str, places: Iterable[str]) -> list[str]:
    """Those of some places that neither the naval treaty nor Isolationism closes to a unit."""
    closed = territory.closed_by_treaty(index, position)
    permitted = [place for place in places if place not in closed] if closed else list(places)
    if power_of(unit) == US and "isolationism" in position.markers and forces.arm_of(unit) in ("land", "logistics"):
        american_bases = [base for base in index.bases if position.control.get(base) == US]
        return [place for place in permitted if place in index.homes[US] or place in american_bases]
    return permitted


class Routes:
    """Where one power's units can deploy. It keeps what it has worked out, so the position must not change."""

    def __init__(self, index: Index, position: Position, power: str) -> None:
        self._index = index
        self._position = position
        self._power = power
        self._network = supply.network(index, position, power)
        self._room_by_unit: dict[str, list[str]] = {}

    def choices(self) -> Iterator[UnitChoice]:
        """Where each unit can go that has not yet moved in this deployment. Like units in a place come once."""
        placed = forces.on_map(self._index, self._position, self._power)
        deployed = self._position.deployed
        for located in dict.fromkeys(placed):
            if located in deployed and placed.count(located) <= deployed.count(located):
                continue
            start, unit = located
            yield start, kind_of(unit), self._destinations(start, unit)

    def is_delayed(self, start: str, end: str) -> bool:
        """Whether a move crosses the Urals without the railroad, and so arrives next turn."""
        if start not in self._network.supplied:
            return territory.is_delayed_at_urals(self._index, self._position, start, end)
        return end not in self._network.region(start, over_urals=False)

    def _destinations(self, start: str, unit: str) -> list[str]:
        if unit.endswith("fortress"):
            return []
        left_behind = without(self._position.forces[start], unit)
        if left_behind and not forces.is_within_limits(self._index, self._position, start, left_behind):
            return []  # the others need its logistics
        in_reach = self._reach(start, unit)
        return [place for place in self._places_with_room(unit) if place in in_reach and place != start]

    def _reach(self, start: str, unit: str) -> Collection[str]:
        is_fleet = forces.arm_of(unit) == "naval"
        if start not in self._network.supplied:
            return () if is_fleet else self._index.adjacent_land[start]
        if is_fleet:
            return self._network.ports_from(start)
        return self._network.region(start, over_urals=True)

    def _places_with_room(self, unit: str) -> list[str]:
        if unit not in self._room_by_unit:
            permitted = permitted_places(self._index, self._position, unit, self._network.places_in_order)
            self._room_by_unit[unit] = forces.places_with_room(self._index, self._position, permitted, unit)
        return self._room_by_unit[unit]


class Deploy(Decision, id="deploy"):
    """A power moves any number of its units, each once."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        moves = []
        for start, kind, ends in Routes(index, position, step.side).choices():
            opening = f"move {start} {kind} "
            moves += [opening + end for end in ends]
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
