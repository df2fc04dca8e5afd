"""Where a side's units should end a movement step, found by improving on where they stand."""

from typing import NamedTuple

from maproom.core.games.red_storm.ai.general.forces import Force, force_of
from maproom.core.games.red_storm.ai.general.ground import Command, Ground, ground_for
from maproom.core.games.red_storm.ai.general.openings import Openings
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import supply, units
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.scenario import STACKING_LIMIT
from maproom.core.games.red_storm.state import Position
from maproom.core.maps.paths import neighbours

_LEAST_GAIN = 0.005  # a unit stays where it is unless it gains more
_MOST_PASSES = 4


class March(NamedTuple):
    unit: str
    end: str
    is_bridging: bool = False
    """Whether the unit stays for now, and lays its engineer as a bridge to that area."""


class _Option(NamedTuple):
    """An area in which a unit could end the step."""

    force: Force
    """The unit as it would be there."""
    worth: float
    """Whatever else is in the area."""


class Deployment:
    """A side's units, each with an area that it has been given so far."""

    def __init__(self, index: Index, position: Position, command: Command) -> None:
        self._index = index
        self._position = position
        self._command = command
        self.ground: Ground = ground_for(index, position, command)
        self._routes = RouteFinder(index, position, command.side)
        self._fallout = self._routes.fallout()
        supplied = supply.supplied_areas(index, position, command.side)
        self._near_supply = supplied | neighbours(index.borders, supplied)

        stacks = units.stacks_of(index, position, command.side)
        self._starts: dict[str, str] = {}
        for area in sorted(stacks, key=self.ground.distance_to_enemy):  # those in front make room for the rest
            self._starts |= dict.fromkeys(reversed(stacks[area]), area)
        self._ends = dict(self._starts)
        self._forces = {unit: force_of(index, position, unit) for unit in self._starts}
        self._stacks = {area: {unit: self._forces[unit] for unit in stack} for area, stack in stacks.items()}
        self._openings = Openings(index, position, command, self.ground)
        self._line = self._openings.line(stacks)
        self._free = [unit for unit in self._starts if unit not in position.moved]
        self._known_options: dict[str, dict[str, _Option]] = {}
        self._open_cities = self.ground.lost_cities.difference(position.stacks)

    def next_march(self) -> March | None:
        """One good move, with no thought for those to follow."""
        capture = self._best_capture()
        if capture:
            return capture
        for unit in self._free:
            gain, end = self._best_end(unit)
            if gain > _LEAST_GAIN:
                return March(unit, end)
        return None

    def marches(self, *, in_pairs: bool) -> list[March]:
        """The moves of the whole step. With `in_pairs`, it also tries moves that pay only if a second unit follows."""
        captures = self._take_open_cities()
        for _ in range(_MOST_PASSES):
            improved = [self._improve(unit) for unit in self._free]
            if in_pairs:
                improved += [self._improve_with_partner(unit) for unit in self._free]
            if not any(improved):
                break
        movers = [unit for unit in self._free if self._ends[unit] != self._starts[unit]]
        return captures + [March(unit, self._ends[unit]) for unit in movers]

    def worth(self) -> float:
        """Of the units where they now are, and of the open cities that they have taken."""
        worth = self._openings.worth(self._line)
        worth += sum(self.ground.stack_worth(area, tuple(stack.values())) for area, stack in self._stacks.items())
        worth += sum(self._options(unit)[end].worth for unit, end in self._ends.items())
        return worth - sum(self.ground.capture_worth(city) for city in sorted(self._open_cities))

    def _take_open_cities(self) -> list[March]:
        captures = []
        capture = self._best_capture()
        while capture:
            captures.append(capture)
            self._put(capture.unit, capture.end)
            self._free.remove(capture.unit)
            self._open_cities = self._open_cities.difference(self._path(capture.unit, capture.end))
            capture = self._best_capture()
        return captures

    def _best_capture(self) -> March | None:
        """The best move into or through an enemy city that has no defender."""
        if not self._open_cities:
            return None
        best = None
        best_gain = _LEAST_GAIN
        for unit in self._free:
            if self._open_cities.isdisjoint(self._routes.reach(unit, self._starts[unit])):
                continue
            for end, gain in self._gains(unit).items():
                if end not in self._open_cities and self._open_cities.isdisjoint(self._index.borders[end]):
                    continue  # it keeps near what it takes
                cities = [area for area in self._path(unit, end) if area in self._open_cities]
                total_gain = gain + sum(self.ground.capture_worth(city) for city in cities)
                if cities and total_gain > best_gain:
                    best = March(unit, end)
                    best_gain = total_gain
        return best

    def _path(self, unit: str, end: str) -> tuple[str, ...]:
        return self._routes.best_route(unit, self._starts[unit], end).path

    def _improve(self, unit: str) -> bool:
        gain, end = self._best_end(unit)
        if gain > _LEAST_GAIN:
            self._put(unit, end)
        return gain > _LEAST_GAIN

    def _improve_with_partner(self, unit: str) -> bool:
        """Moves a unit to its best other area, if that pays once another has taken its place."""
        here = self._ends[unit]
        gain, end = self._best_end(unit)
        if end == here:
            return False
        self._put(unit, end)
        partners = [other for other in self._free if other != unit and self._ends[other] != here]
        reliefs = [(self._gain(other, here), other) for other in partners if here in self._options(other)]
        relief_gain, partner = max(reliefs, default=(0, unit))
        if partner != unit and gain + relief_gain > _LEAST_GAIN:
            self._put(partner, here)
            return True
        self._put(unit, here)
        return False

    def _best_end(self, unit: str) -> tuple[float, str]:
        """The best other area for a unit, and the gain, which may be a loss. With none, its own area."""
        gains = self._gains(unit)
        if not gains:
            return 0, self._ends[unit]
        end = max(gains, key=gains.__getitem__)
        return gains[end], end

    def _gains(self, unit: str) -> dict[str, float]:
        """What would be gained by giving a unit each other area that has room."""
        here = self._ends[unit]
        line = self._line_without(unit)
        contribution = self._contribution(unit, line)
        gains = {}
        for area in self._options(unit):
            if area != here and len(self._stacks.get(area, ())) < STACKING_LIMIT:
                gains[area] = self._arrival(unit, area, line) - contribution
        return gains

    def _gain(self, unit: str, area: str) -> float:
        line = self._line_without(unit)
        return self._arrival(unit, area, line) - self._contribution(unit, line)

    def _line_without(self, unit: str) -> int:
        """The areas that the other units hold."""
        here = self._ends[unit]
        return self._line if len(self._stacks[here]) > 1 else self._line & ~self._openings.bit(here)

    def _contribution(self, unit: str, line: int) -> float:
        """What a unit adds where it is, to the line that the others hold."""
        area = self._ends[unit]
        stack = self._stacks[area]
        others = tuple([force for other, force in stack.items() if other != unit])
        added = self.ground.stack_worth(area, tuple(stack.values())) - self.ground.stack_worth(area, others)
        added += self._openings.worth(self._line) - self._openings.worth(line)
        return added + self._options(unit)[area].worth

    def _arrival(self, unit: str, area: str, line: int) -> float:
        """What a unit would add in another area."""
        force, worth = self._options(unit)[area]
        stack = self._stacks.get(area)
        if not stack:
            worth += self._openings.worth(line | self._openings.bit(area)) - self._openings.worth(line)
            return worth + self.ground.stack_worth(area, (force,))
        others = tuple(stack.values())
        return worth + self.ground.stack_worth(area, (*others, force)) - self.ground.stack_worth(area, others)

    def _put(self, unit: str, area: str) -> None:
        self._line = self._line_without(unit) | self._openings.bit(area)
        del self._stacks[self._ends[unit]][unit]
        self._ends[unit] = area
        self._stacks.setdefault(area, {})[unit] = self._options(unit)[area].force

    def _options(self, unit: str) -> dict[str, _Option]:
        if unit not in self._known_options:
            start = self._starts[unit]
            force = self._forces[unit]
            hurried = force._replace(is_hurried=True) if self.ground.is_before_attacks else force
            near = self._routes.reach(unit, start, fast=False)
            options = {start: _Option(force, self._worth_of_entering(start))}
            for area in self._routes.reach(unit, start):
                if area not in self._fallout:
                    options[area] = _Option(force if area in near else hurried, self._worth_of_entering(area))
            self._known_options[unit] = options
        return self._known_options[unit]

    def _worth_of_entering(self, area: str) -> float:
        """Leaves out the taking of a city, which only one unit can do."""
        worth = 0.0
        if self._position.control[area] != self._command.side and area not in self._index.cities:
            worth += self.ground.capture_worth(area)
        if area not in self._near_supply:
            worth -= self._command.doctrine.unsupplied
        return worth
