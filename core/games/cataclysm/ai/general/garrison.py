"""What matters about a stack of units."""

from functools import lru_cache
from typing import NamedTuple

from maproom.core.games.cataclysm.state import kind_of

Stack = tuple[str, ...]


class Garrison(NamedTuple):
    armies: int = 0
    tanks: int = 0
    has_fortress: bool = False
    air_steps: int = 0
    has_logistics: bool = False

    @property
    def mobile_steps(self) -> int:
        return self.armies + 2 * self.tanks

    @property
    def land_steps(self) -> int:
        return self.mobile_steps + self.has_fortress


@lru_cache(4096)
def garrison_of(stack: Stack, power: str = "") -> Garrison:
    """Of all the units in a stack, or only those of one power."""
    kinds = [kind_of(unit) for unit in stack if unit.startswith(power)]
    air_steps = kinds.count("air") + 2 * kinds.count("bomber")
    return Garrison(kinds.count("army"), kinds.count("tank"), "fortress" in kinds, air_steps, "logistics" in kinds)
