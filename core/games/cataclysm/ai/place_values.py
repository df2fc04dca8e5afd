"""What a place is worth to take or to hold, and so how good it is for a unit to stand in."""

from functools import cache, cached_property

from maproom.core.games.cataclysm.index import Box
from maproom.core.games.cataclysm.rules import forces, operations, powers, supply, territory
from maproom.core.games.cataclysm.scenario import DEMOCRACY, FASCISM
from maproom.core.games.cataclysm.state import Position, kind_of, power_of


class Survey:
    def __init__(self, box: Box, now: Position, power: str) -> None:
        self.box, self.now, self.power = box, now, power
        self.lines = supply.Supply(box, now)
        self.allied, self.enemies = territory.friends(now, power), now.cards[power].enemies
        self.prize, self.danger, self.standing = cache(self._prize), cache(self._danger), cache(self._standing)
        self.worth = cache(self._worth)
        self._opening, self._activity, self._sea = cache(self._best_opening), cache(self._busy), cache(self._sea_worth)

    @cached_property
    def _targets(self) -> set[str]:
        return operations.targets(self.box, self.now, self.power)

    @cached_property
    def _escorted(self) -> set[str]:
        return supply.covered(self.box, self.now, self.allied)

    @cached_property
    def _watched(self) -> set[str]:
        return supply.covered(self.box, self.now, self.enemies)

    def value(self, place: str) -> float:
        """Of its changing hands."""
        box, now = self.box, self.now
        if place in box.bases:
            return 0.8
        land, owned = box.lands[place], territory.owner(box, now, place) is not None
        return (
            (2 + owned) * territory.cube_value(box, place)
            + territory.resources(box, now, place)
            + 1.5 * (owned and land.home)
        )

    def _prize(self, place: str) -> float:
        """Of attacking it: now or, at a discount, in a war to come."""
        box, now, holder = self.box, self.now, self.now.control.get(place)
        if place in self._targets:
            return self.value(place) * (1.3 if holder in self.enemies else 0.7 if self.enemies else 1)
        eager = box.ideology[self.power] != DEMOCRACY and powers.level(now, self.power).warlike and not self.enemies
        return 0.35 * self.value(place) if eager and holder and box.ideology[holder] != box.ideology[self.power] else 0

    @cached_property
    def _aggressors(self) -> set[str]:
        """The rival Fascists that could declare war."""
        rivals = (each for each, side in self.box.ideology.items() if side == FASCISM != self.box.ideology[self.power])
        return {each for each in rivals if powers.level(self.now, each).warlike}

    def _menace(self, unit: str) -> float:
        box, other = self.box, power_of(unit)
        if kind_of(unit) not in ("army", "tank") or box.ideology[other] == box.ideology[self.power]:
            return 0
        wary = 0.5 if box.ideology[other] == FASCISM or powers.level(self.now, other).warlike else 0.15
        return forces.steps(unit) * (1 if other in self.enemies else wary)

    def _danger(self, place: str) -> float:
        """From 0 to 1."""
        box, stacks = self.box, self.now.forces
        by_land = sum(self._menace(unit) for near in box.overland[place] for unit in stacks.get(near, ()))
        shores = (near for sea in box.waters[place] if sea in self._watched for near in box.overland[sea])
        by_sea = sum(self._menace(unit) for near in shores for unit in stacks.get(near, ()))
        # One offensive can bring up an army and attack with it, from anywhere.
        exposed = any(self.now.control.get(near) in self.enemies for near in box.overland[place])
        exposed |= bool(self.enemies and place in box.homes[self.power] and box.waters[place])
        neighbours = {self.now.control.get(near) for near in box.overland[place]}
        wary = place in box.homes[self.power] and not neighbours.isdisjoint(self._aggressors)
        return min(1, (by_land + 0.4 * by_sea) / 2 + 0.5 * (exposed or wary))

    def _softness(self, place: str) -> float:
        garrison = sum(forces.steps(unit) for unit in self.now.forces.get(place, ()) if forces.arm_of(unit) == "land")
        return 1 / (1 + 0.3 * garrison + 0.3 * territory.resistance(self.box, self.now, place))

    def _best_opening(self, place: str) -> float:
        box = self.box
        by_land = (self.prize(near) * self._softness(near) for near in box.overland[place])
        shores = (near for sea in box.waters[place] if sea in self._escorted for near in box.overland[sea])
        return max((*by_land, *(0.65 * self.prize(near) * self._softness(near) for near in shores)), default=0)

    def _busy(self, area: str) -> float:
        """How much air support is wanted over an area."""
        if self.now.control.get(area) in self.allied:
            return self.value(area) * self.danger(area)
        box, armies = self.box, (f"{self.power}-army", f"{self.power}-tank")
        shores = (near for sea in box.waters[area] if sea in self._escorted for near in box.overland[sea])
        reached = any(
            unit in armies for near in (*box.overland[area], *shores) for unit in self.now.forces.get(near, ())
        )
        return self.prize(area) * reached

    def _sea_worth(self, sea: str) -> float:
        box, now = self.box, self.now
        ours = [area for area in box.overland[sea] if now.control.get(area) in self.allied]
        landing = max((self.prize(a) * self._softness(a) for a in box.overland[sea]), default=0) * bool(ours)
        guard = max(map(self.value, ours), default=0) * (0.5 if sea in self._watched else 0.05)
        islands = sum(
            self.prize(base) for near in (sea, *box.waters[sea]) for base in box.borders[near] if base in box.bases
        )
        return 0.3 * landing + 0.3 * guard + 0.3 * islands

    def _standing(self, place: str, arm: str, others: int) -> float:
        """For a unit of an arm, beside so many others of it."""
        box, now = self.box, self.now
        penalty = self.lines.penalty(self.power, place)
        keen = {0: 1, supply.LIMITED: 0.7, supply.OUT_OF_SUPPLY: 0}[penalty]
        if arm == "land":
            ours = 1 if now.control.get(place) == self.power else 0.6
            guard = 0.4 * self.value(place) * self.danger(place) * ours + 0.5 * (place == box.capitals[self.power])
            return guard * (0.45 if others else 1) + 0.3 * keen * self._opening(place) * (0.75 if others else 1)
        if arm == "air":
            covered = box.overland[box.waters[place][0]] if place in box.bases else (place, *box.overland[place])
            wanted = sorted(map(self._activity, covered), reverse=True)
            return 0.2 * keen * (sum(wanted[:1]) + 0.3 * sum(wanted[1:2])) * (0.5 if others else 1)
        if arm == "naval":
            return keen * sum(map(self._sea, box.waters[place])) * (0.4 if others else 1)
        cramped = forces.is_restricted(box, now, place, self.power, ())
        return 0.15 * cramped * (self._opening(place) + self.value(place) * self.danger(place))

    def _worth(self, place: str, kind: str, *, there: bool = False) -> float:
        """With `there`, of a unit that is in the place already."""
        arm = forces.ARM[kind]
        others = sum(forces.arm_of(unit) == arm for unit in self.now.forces.get(place, ())) - there
        if kind == "fortress":
            return 0.01 + self.value(place) * self.danger(place) / 4
        return self.standing(place, arm, others)

    def gain(self, start: str, kind: str, end: str) -> float:
        return self.worth(end, kind) - self.worth(start, kind, there=True)
