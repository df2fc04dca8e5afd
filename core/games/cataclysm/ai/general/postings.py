"""Where each unit should go: when it is placed, deployed, moved into a conquest or driven back."""

from collections.abc import Sequence
from functools import cached_property

from maproom.core.engine.game import FINISH
from maproom.core.games.cataclysm.ai.general.front import Front
from maproom.core.games.cataclysm.ai.general.garrison import Stack, garrison_of
from maproom.core.games.cataclysm.ai.general.option import Option
from maproom.core.games.cataclysm.rules import deployment, forces, supply, territory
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
        choices = [(start, kind, ends) for start, kind, ends in routes.choices() if ends]
        for start, kind, ends in choices:
            unit = f"{self._power}-{kind}"
            cost = self.departure(start, unit) + _LEAST_GAIN
            if kind == "army" and start == self._index.capitals[self._power]:
                cost -= self._gain_from_relief(start, choices)
            for end in ends:
                if (end, unit) not in arrivals:
                    arrivals[end, unit] = self.arrival(end, unit)
                gain = arrivals[end, unit] - cost
                if gain > 0 and routes.is_delayed(start, end):
                    gain -= _DELAY_AT_THE_URALS
                if gain > 0:
                    found.append((gain, start, unit, end))
        return sorted(found, reverse=True)

    def _gain_from_relief(self, capital: str, choices: Sequence[deployment.UnitChoice]) -> float:
        """The gain from bringing a tank army into a full capital, once an army has made room for it."""
        tank = f"{self._power}-tank"
        if forces.places_with_room(self._index, self._position, [capital], tank):
            return 0
        arrival = self._share(capital, without(self._stack(capital), f"{self._power}-army"), tank)
        network = supply.network(self._index, self._position, self._power)
        in_reach = network.region(capital, over_urals=False) if capital in network.supplied else ()
        starts = [start for start, kind, _ in choices if kind == "tank" and start != capital and start in in_reach]
        return max([0, *(arrival - self.departure(start, tank) for start in starts)])

    def next_move(self) -> Option:
        """The best move in a deployment."""
        if not self._gainful_moves:
            return Option(0, FINISH, "leaves the rest, as each guards or threatens more where it stands")
        gain, start, unit, end = self._gainful_moves[0]
        reason = self.purpose(end, unit)
        if self.arrival(end, unit) < self.departure(start, unit):
            reason = f"makes room for a tank army to guard {self._index.names[start]}"
        return Option(gain, f"move {start} {kind_of(unit)} {end}", reason)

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
        return self._purpose(place, self._stack(place), unit)

    def purpose_in_place(self, place: str, unit: str) -> str:
        """Why a unit is where it is."""
        return self._purpose(place, without(self._stack(place), unit), unit)

    def _purpose(self, place: str, stack: Stack, unit: str) -> str:
        front = self._front
        names = self._index.names
        guarding = front.dangers.expected_loss(place, stack) - front.dangers.expected_loss(place, (*stack, unit))
        is_mainly_a_guard = guarding > 0 and 2 * guarding >= self._share(place, stack, unit)
        arm = forces.arm_of(unit)
        if is_mainly_a_guard and not stack and front.dangers.risk_if_empty(place):
            return f"garrisons {names[place]}, which could be lost without a war while it is empty"
        if is_mainly_a_guard:
            rival = front.dangers.main_threat(place)
            against = f"against {names[rival]}" if rival else "in case the line in front of it breaks"
            return f"guards {names[place]} {against}"
        threats = front.targets.threats_by(place, (*stack, unit))
        if threats and arm in ("land", "logistics"):
            verb = "masses" if garrison_of(stack).land_steps else "moves up"
            return f"{verb} for an attack on {names[threats[0][1]]}"
        if arm == "air":
            demand, area = front.battles_near(place)[0]
            if demand:
                return f"gives air support over {names[area]}"
        if arm == "naval" and self._index.adjacent_seas[place]:
            sea = max(self._index.adjacent_seas[place], key=front.sea_value)
            return f"covers the {names[sea]}, for landings and for supply"
        return f"waits in {names[place]}, as no front in reach needs it yet"
