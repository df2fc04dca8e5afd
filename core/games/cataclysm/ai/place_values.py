"""What a place is worth to take or to hold, and so how good it is for a unit to stand in."""

from functools import cache, cached_property

from maproom.core.games.cataclysm.index import Index
from maproom.core.games.cataclysm.rules import forces, operations, powers, supply, territory
from maproom.core.games.cataclysm.scenario import DEMOCRACY, FASCISM
from maproom.core.games.cataclysm.state import Position, kind_of, power_of


class Survey:
    def __init__(self, index: Index, position: Position, power: str) -> None:
        self.index, self.position, self.power = index, position, power
        self.lines = supply.Supply(index, position)
        self.allied, self.enemies = territory.friends(position, power), position.cards[power].enemies
        self.prize, self.danger, self.standing = cache(self._prize), cache(self._danger), cache(self._standing)
        self.worth = cache(self._worth)
        self._opening, self._activity, self._sea = cache(self._best_opening), cache(self._busy), cache(self._sea_worth)

    @cached_property
    def _targets(self) -> set[str]:
        return operations.targets(self.index, self.position, self.power)

    @cached_property
    def _escorted(self) -> set[str]:
        return supply.covered(self.index, self.position, self.allied)

    @cached_property
    def _watched(self) -> set[str]:
        return supply.covered(self.index, self.position, self.enemies)

    def value(self, place: str) -> float:
        """Of its changing hands."""
        index, position = self.index, self.position
        if place in index.bases:
            return 0.8
        land, owned = index.lands[place], territory.owner(index, position, place) is not None
        return (
            (2 + owned) * territory.cube_value(index, place)
            + territory.resources(index, position, place)
            + 1.5 * (owned and land.home)
        )

    def _prize(self, place: str) -> float:
        """Of attacking it: now or, at a discount, in a war to come."""
        index, position, holder = self.index, self.position, self.position.control.get(place)
        if place in self._targets:
            return self.value(place) * (1.3 if holder in self.enemies else 0.7 if self.enemies else 1)
        eager = (
            index.ideology[self.power] != DEMOCRACY and powers.level(position, self.power).warlike and not self.enemies
        )
        return (
            0.35 * self.value(place) if eager and holder and index.ideology[holder] != index.ideology[self.power] else 0
        )

    @cached_property
    def _aggressors(self) -> set[str]:
        """The rival Fascists that could declare war."""
        rivals = (
            each for each, side in self.index.ideology.items() if side == FASCISM != self.index.ideology[self.power]
        )
        return {each for each in rivals if powers.level(self.position, each).warlike}

    def _menace(self, unit: str) -> float:
        index, other = self.index, power_of(unit)
        if kind_of(unit) not in ("army", "tank") or index.ideology[other] == index.ideology[self.power]:
            return 0
        wary = 0.5 if index.ideology[other] == FASCISM or powers.level(self.position, other).warlike else 0.15
        return forces.steps(unit) * (1 if other in self.enemies else wary)

    def _danger(self, place: str) -> float:
        """From 0 to 1."""
        index, stacks = self.index, self.position.forces
        by_land = sum(self._menace(unit) for near in index.overland[place] for unit in stacks.get(near, ()))
        shores = (near for sea in index.waters[place] if sea in self._watched for near in index.overland[sea])
        by_sea = sum(self._menace(unit) for near in shores for unit in stacks.get(near, ()))
        # One offensive can bring up an army and attack with it, from anywhere.
        exposed = any(self.position.control.get(near) in self.enemies for near in index.overland[place])
        exposed |= bool(self.enemies and place in index.homes[self.power] and index.waters[place])
        neighbours = {self.position.control.get(near) for near in index.overland[place]}
        wary = place in index.homes[self.power] and not neighbours.isdisjoint(self._aggressors)
        return min(1, (by_land + 0.4 * by_sea) / 2 + 0.5 * (exposed or wary))

    def _softness(self, place: str) -> float:
        garrison = sum(
            forces.steps(unit) for unit in self.position.forces.get(place, ()) if forces.arm_of(unit) == "land"
        )
        return 1 / (1 + 0.3 * garrison + 0.3 * territory.resistance(self.index, self.position, place))

    def _best_opening(self, place: str) -> float:
        index = self.index
        by_land = (self.prize(near) * self._softness(near) for near in index.overland[place])
        shores = (near for sea in index.waters[place] if sea in self._escorted for near in index.overland[sea])
        return max((*by_land, *(0.65 * self.prize(near) * self._softness(near) for near in shores)), default=0)

    def _busy(self, area: str) -> float:
        """How much air support is wanted over an area."""
        if self.position.control.get(area) in self.allied:
            return self.value(area) * self.danger(area)
        index, armies = self.index, (f"{self.power}-army", f"{self.power}-tank")
        shores = (near for sea in index.waters[area] if sea in self._escorted for near in index.overland[sea])
        reached = any(
            unit in armies for near in (*index.overland[area], *shores) for unit in self.position.forces.get(near, ())
        )
        return self.prize(area) * reached

    def _sea_worth(self, sea: str) -> float:
        index, position = self.index, self.position
        ours = [area for area in index.overland[sea] if position.control.get(area) in self.allied]
        landing = max((self.prize(a) * self._softness(a) for a in index.overland[sea]), default=0) * bool(ours)
        guard = max(map(self.value, ours), default=0) * (0.5 if sea in self._watched else 0.05)
        islands = sum(
            self.prize(base)
            for near in (sea, *index.waters[sea])
            for base in index.borders[near]
            if base in index.bases
        )
        return 0.3 * landing + 0.3 * guard + 0.3 * islands

    def _standing(self, place: str, arm: str, others: int) -> float:
        """For a unit of an arm, beside so many others of it."""
        index, position = self.index, self.position
        penalty = self.lines.penalty(self.power, place)
        keen = {0: 1, supply.LIMITED: 0.7, supply.OUT_OF_SUPPLY: 0}[penalty]
        if arm == "land":
            ours = 1 if position.control.get(place) == self.power else 0.6
            guard = 0.4 * self.value(place) * self.danger(place) * ours + 0.5 * (place == index.capitals[self.power])
            return guard * (0.45 if others else 1) + 0.3 * keen * self._opening(place) * (0.75 if others else 1)
        if arm == "air":
            covered = (
                index.overland[index.waters[place][0]] if place in index.bases else (place, *index.overland[place])
            )
            wanted = sorted(map(self._activity, covered), reverse=True)
            return 0.2 * keen * (sum(wanted[:1]) + 0.3 * sum(wanted[1:2])) * (0.5 if others else 1)
        if arm == "naval":
            return keen * sum(map(self._sea, index.waters[place])) * (0.4 if others else 1)
        cramped = forces.is_restricted(index, position, place, self.power, ())
        return 0.15 * cramped * (self._opening(place) + self.value(place) * self.danger(place))

    def _worth(self, place: str, kind: str, *, there: bool = False) -> float:
        """With `there`, of a unit that is in the place already."""
        arm = forces.ARM[kind]
        others = sum(forces.arm_of(unit) == arm for unit in self.position.forces.get(place, ())) - there
        if kind == "fortress":
            return 0.01 + self.value(place) * self.danger(place) / 4
        return self.standing(place, arm, others)

    def gain(self, start: str, kind: str, end: str) -> float:
        return self.worth(end, kind) - self.worth(start, kind, there=True)
