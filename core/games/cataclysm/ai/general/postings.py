"""Where each unit should go: when it is placed, deployed, moved into a conquest or driven back."""

from functools import cached_property

from maproom.core.engine.game import FINISH
from maproom.core.games.cataclysm.ai.general.front import Front
from maproom.core.games.cataclysm.ai.general.garrison import Stack, garrison_of
from maproom.core.games.cataclysm.ai.general.option import Option
from maproom.core.games.cataclysm.rules import deployment, forces, territory
from maproom.core.games.cataclysm.state import Position, kind_of, without

_LEAST_GAIN = 0.04
_SECOND_FLEET_IN_PORT = 0.4
_SEA_COVERED_ALREADY = 0.25
_DELAY_AT_THE_URALS = 0.5
_EACH_FURTHER_MOVE = 0.85  # units compete for the same tasks, so their gains don't quite add up


class Postings:
    """The gains from moving one power's units in one position."""

    def __init__(self, front: Front, position: Position) -> None:
        self._front = front
        self._index = front.index
        self._position = position
        self._power = front.power

    def arrival(self, place: str, unit: str) -> float:
        """The gain from a unit's joining those in a place."""
        return self._share(place, self._stack(place), unit)

    def departure(self, place: str, unit: str) -> float:
        """The loss from a unit's leaving its place."""
        return self._share(place, without(self._stack(place), unit), unit)

    def change(self, place: str, unit: str, upgraded: str) -> float:
        """The gain from upgrading a unit."""
        others = without(self._stack(place), unit)
        return self._share(place, others, upgraded) - self._share(place, others, unit)

    def _stack(self, place: str) -> Stack:
        return self._position.forces.get(place, ())

    def _share(self, place: str, others: Stack, unit: str) -> float:
        stack_value = self._front.stack_value
        value = stack_value(place, (*others, unit)) - stack_value(place, others)
        if forces.arm_of(unit) == "naval":
            value += self._covering_value(place, others)
        return value

    @cached_property
    def _ports(self) -> set[str]:
        """The places with a friendly fleet."""
        ports: set[str] = set()
        for friend in territory.friends(self._position, self._power):
            placed = forces.on_map(self._index, self._position, friend)
            ports.update(place for place, unit in placed if forces.arm_of(unit) == "naval")
        return ports

    def _covering_value(self, port: str, others: Stack) -> float:
        value = 0.0
        other_ports = self._ports - {port}
        for sea in self._index.adjacent_seas[port]:
            is_alone = other_ports.isdisjoint(self._index.borders[sea])
            value += self._front.sea_value(sea) * (1 if is_alone else _SEA_COVERED_ALREADY)
        if any(forces.arm_of(unit) == "naval" for unit in others):
            return value * _SECOND_FLEET_IN_PORT
        return value

    # Deployment

    @cached_property
    def _gainful_moves(self) -> list[tuple[float, str, str, str]]:
        """The gain, start, unit and end of each unit's better moves, the best first."""
        routes = deployment.Routes(self._index, self._position, self._power)
        arrivals: dict[tuple[str, str], float] = {}
        found = []
        for start, kind, ends in routes.choices():
            if not ends:
                continue
            unit = f"{self._power}-{kind}"
            cost = self.departure(start, unit) + _LEAST_GAIN
            for end in ends:
                if (end, unit) not in arrivals:
                    arrivals[end, unit] = self.arrival(end, unit)
                gain = arrivals[end, unit] - cost
                if gain > 0 and routes.is_delayed(start, end):
                    gain -= _DELAY_AT_THE_URALS
                if gain > 0:
                    found.append((gain, start, unit, end))
        return sorted(found, reverse=True)

    def next_move(self) -> Option:
        """The best move in a deployment."""
        if not self._gainful_moves:
            return Option(0, FINISH, "leaves the rest where they are of most use")
        gain, start, unit, end = self._gainful_moves[0]
        return Option(gain, f"move {start} {kind_of(unit)} {end}", self.purpose(end, unit))

    def deployment(self) -> Option:
        """A whole deployment, as a military action."""
        total = 0.0
        weight = 1.0
        left: set[str] = set()
        entered: set[str] = set()
        for gain, start, _, end in self._gainful_moves:
            if start not in left and end not in entered:
                total += weight * gain
                weight *= _EACH_FURTHER_MOVE
                left.add(start)
                entered.add(end)
        return Option(total, "deploy", f"redeploys, starting with a unit that {self.next_move().reason}")

    # Reasons

    def purpose(self, place: str, unit: str) -> str:
        """Why a unit would go to a place."""
        front = self._front
        names = self._index.names
        stack = self._stack(place)
        guarding = front.dangers.expected_loss(place, stack) - front.dangers.expected_loss(place, (*stack, unit))
        is_mainly_a_guard = guarding > 0 and 2 * guarding >= self.arrival(place, unit)
        arm = forces.arm_of(unit)
        if is_mainly_a_guard and not stack and front.dangers.risk_if_empty(place):
            return f"garrisons {names[place]}, which could be lost without a war while it is empty"
        if is_mainly_a_guard:
            return f"guards {names[place]}"
        threats = front.targets.threats_by(place, (*stack, unit))
        if threats and arm in ("land", "logistics"):
            verb = "masses" if garrison_of(stack).land_steps else "moves up"
            return f"{verb} for an attack on {names[threats[0][1]]}"
        if arm == "air":
            demand, area = front.battles_near(place)[0]
            if demand:
                return f"gives air support over {names[area]}"
        if arm == "naval" and self._index.adjacent_seas[place]:
            return f"covers the {names[max(self._index.adjacent_seas[place], key=front.sea_value)]}"
        return f"waits in {names[place]} until it is needed"
