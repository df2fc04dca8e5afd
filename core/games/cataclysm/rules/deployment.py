"""Deployment: moving units along friendly land and open seas."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from maproom.core.engine.agenda import Step
from maproom.core.engine.game import Move
from maproom.core.games.cataclysm.index import Index, Places
from maproom.core.games.cataclysm.rules import forces, specials, supply, territory
from maproom.core.games.cataclysm.rules.steps import Decision, Play
from maproom.core.games.cataclysm.scenario import US
from maproom.core.games.cataclysm.state import Position, kind_of, power_of

_LISTS_KEPT = 4096

UnitChoice = tuple[str, str, list[str]]
"""A unit's place, its kind, and the places to which it can deploy."""


def permitted_places(index: Index, position: Position, unit: str, places: Iterable[str]) -> list[str]:
    """Those of some places that neither the naval treaty nor Isolationism closes to a unit."""
    closed = _closed_to(index, position, unit)
    return [place for place in places if not index.bit[place] & closed]


def _closed_to(index: Index, position: Position, unit: str) -> Places:
    closed = index.mask(territory.closed_by_treaty(index, position))
    if "isolationism" in position.markers and power_of(unit) == US and forces.arm_of(unit) in ("land", "logistics"):
        american_bases = tuple(base for base in index.bases if position.control.get(base) == US)
        closed |= ~index.mask(index.homes[US] + american_bases)
    return closed


class Routes:
    """Where one power's units can deploy. The position must not change while this is in use."""

    def __init__(self, index: Index, position: Position, power: str) -> None:
        self._index = index
        self._position = position
        self._power = power
        self._network = supply.network(index, position, power)

    def choices(self) -> Iterator[UnitChoice]:
        """The `destinations`, by name."""
        for start, kind, ends in self.destinations():
            yield start, kind, list(self._index.places_in(ends))

    def destinations(self) -> Iterator[tuple[str, str, Places]]:
        """Where each unit can go that has not yet moved in this deployment. Like units in a place come once."""
        index = self._index
        position = self._position
        room = forces.room_by_kind(index, position, self._network.friendly_places, self._power)
        placed = forces.on_map(index, position, self._power)
        deployed = position.deployed
        for located in dict.fromkeys(placed):
            if located in deployed and placed.count(located) <= deployed.count(located):
                continue
            start, unit = located
            kind = kind_of(unit)
            closed = index.bit[start] | _closed_to(index, position, unit)
            yield start, kind, self._reach(start, unit) & room[kind] & ~closed

    def is_delayed(self, start: str, end: str) -> bool:
        """Whether a move crosses the Urals without the railroad, and so arrives next turn."""
        if start not in self._network.supplied:
            return territory.is_delayed_at_urals(self._index, self._position, start, end)
        return end not in self._network.region(start, over_urals=False)

    def _reach(self, start: str, unit: str) -> Places:
        index = self._index
        if unit.endswith("fortress") or forces.is_needed_by_others(index, self._position, start, unit):
            return 0
        is_fleet = forces.arm_of(unit) == "naval"
        if start not in self._network.supplied:
            return 0 if is_fleet else index.mask(index.adjacent_land[start])
        if is_fleet:
            return index.mask(self._network.ports_from(start))
        return index.mask(self._network.region(start, over_urals=True))


@lru_cache(_LISTS_KEPT)
def _moves_to(index: Index, start: str, kind: str, ends: Places) -> list[Move]:
    opening = f"move {start} {kind} "
    return [opening + end for end in index.places_in(ends)]


class Deploy(Decision, id="deploy"):
    """A power moves any number of its units, each once."""

    optional = True

    def moves(self, index: Index, position: Position, step: Step) -> Sequence[Move]:
        moves = []
        for start, kind, ends in Routes(index, position, step.side).destinations():
            moves += _moves_to(index, start, kind, ends)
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
