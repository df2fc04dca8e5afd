"""Where a general means one side's units to stand, and which hex each is to attack."""

from collections.abc import Mapping
from typing import Self


class Layout:
    """It is changed in place, as the planner tries one thing after another."""

    def __init__(self, at: Mapping[str, str]) -> None:
        self.at: dict[str, str] = {}
        self.stacks: dict[str, tuple[str, ...]] = {}
        self.targets: dict[str, str] = {}
        """For each unit that is to attack."""
        self.halted: set[str] = set()
        """The units that would have No Actions, which keeps their whole stack from attacking."""
        for unit, place in at.items():
            self.put(unit, place)

    def copy(self) -> Self:
        twin = type(self)({})
        twin.at = self.at.copy()
        twin.stacks = self.stacks.copy()
        twin.targets = self.targets.copy()
        twin.halted = self.halted.copy()
        return twin

    def put(self, unit: str, place: str, target: str | None = None, *, halted: bool = False) -> None:
        """Puts a unit in a hex, whether or not it was on the map."""
        self.lift(unit)
        self.at[unit] = place
        self.stacks[place] = tuple(sorted((*self.stacks.get(place, ()), unit)))
        if target:
            self.targets[unit] = target
        if halted:
            self.halted.add(unit)

    def lift(self, unit: str) -> None:
        """Takes a unit off the map, if it is on it."""
        place = self.at.pop(unit, None)
        if place is None:
            return
        others = self.others_in(place, unit)
        if others:
            self.stacks[place] = others
        else:
            del self.stacks[place]
        self.targets.pop(unit, None)
        self.halted.discard(unit)

    def others_in(self, place: str, unit: str) -> tuple[str, ...]:
        return tuple(other for other in self.stacks.get(place, ()) if other != unit)

    def attacks(self) -> dict[str, tuple[tuple[str, str], ...]]:
        """For each hex that is to be attacked, the units that can do it, with their hexes."""
        by_target: dict[str, tuple[tuple[str, str], ...]] = {}
        for unit, target in sorted(self.targets.items()):
            place = self.at[unit]
            if self.halted.isdisjoint(self.stacks[place]):
                by_target[target] = (*by_target.get(target, ()), (unit, place))
        return by_target
