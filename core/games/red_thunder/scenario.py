"""The scenario file of Firestorm: Red Thunder."""

from collections.abc import Iterator
from typing import Annotated, Final

from msgspec import Meta

from maproom.core.engine.scenario import Data, Id, Name, Scenario
from maproom.core.engine.validation import Fault, nested_under
from maproom.core.extensions.campaign import D6Table
from maproom.core.maps.area_map import AreaMap

PACT: Final = "pact"
NATO: Final = "nato"
SIDES: Final = (PACT, NATO)
ENEMY: Final = {PACT: NATO, NATO: PACT}

GROUND: Final = "ground"
"""The id of the option that makes the stances depend on the ground."""

Bonus = Annotated[int, Meta(ge=0, le=3)]
RollNeeded = Annotated[int, Meta(ge=1, le=6)]
"""The lowest roll of a d6 that succeeds."""


class Block(Data, frozen=True, kw_only=True):
    """A run of victory pins in which the Pact has the same chance of being the attacker."""

    name: Name
    pins: Annotated[int, Meta(ge=1, le=20)]
    """How many it has on each Battle Board."""
    pact_arrow: RollNeeded
    """The roll on which the Pact places the arrow."""

    @property
    def pact_always_attacks(self) -> bool:
        return self.pact_arrow == 1


class GroundBonuses(Data, frozen=True, kw_only=True):
    """What a stance does for the defender's die, with the option `ground`."""

    wins_ties: bool = False
    big_city: Bonus = 0
    """Added if the target is a big city."""
    salient: Bonus = 0
    """Added if the attack comes from a salient."""


class Stance(Data, frozen=True, kw_only=True):
    """A way in which the defender may meet an attack."""

    id: Id
    name: Name
    captures: RollNeeded
    """The roll on which a winning defender takes the area that the attack came from."""
    bonus: Bonus = 0
    """Added to the defender's die, when dice settle the battle."""
    ground: GroundBonuses | None = None
    """Takes the place of `bonus`, with the option `ground`."""
    missions: D6Table | None = None
    """Without any, the players agree on a mission, so the stance is offered only at real tables."""


class Band(Data, frozen=True, kw_only=True):
    """A level of victory, which a side reaches with `vp` or more."""

    side: Id
    level: Name
    vp: Annotated[int, Meta(ge=0)]


class RedThunderScenario(Scenario, frozen=True, kw_only=True):
    """The map, the Battle Board and the terms of victory. `rules.validation` checks that they fit together."""

    map: AreaMap
    pact_areas: tuple[Id, ...]
    """The areas that the Pact holds at the start. NATO holds the rest."""
    blocks: Annotated[tuple[Block, ...], Meta(min_length=1, max_length=9)]
    stances: Annotated[tuple[Stance, ...], Meta(max_length=9)]
    bands: Annotated[tuple[Band, ...], Meta(max_length=20)]
    """The first band that its side reaches decides the campaign."""
    big_city_vp: Annotated[int, Meta(ge=0, le=999)] = 0
    """The least VP of a big city, for the option `ground`."""

    def victory_levels(self, side: str) -> list[str]:
        return [band.level for band in reversed(self.bands) if band.side == side]

    def warnings(self) -> Iterator[Fault]:
        yield from nested_under("map", self.map.warnings())
        total = sum(area.vp for area in self.map.areas)
        for number, band in enumerate(self.bands):
            if band.vp > total:
                yield Fault(("bands", number, "vp"), "no side can reach this band", f"write {total} or less")
        yield from self._sides_that_cant_attack()

    def _sides_that_cant_attack(self) -> Iterator[Fault]:
        """An arrow starts from an area that borders both the enemy and, so as not to be surrounded, a friend."""
        able = set()
        for area, neighbours in self.map.borders().items():
            holders = {self._first_holder(neighbour) for neighbour in neighbours}
            if holders == set(SIDES):
                able.add(self._first_holder(area))
        for side in SIDES:
            if side not in able and self.position is None:
                problem = f"{side} can't move: it starts with no legal arrow"
                advice = "give it two areas side by side, one of them next to the enemy (a lone area is surrounded)"
                yield Fault(("pact_areas",), problem, advice)

    def _first_holder(self, area: str) -> str:
        return PACT if area in self.pact_areas else NATO
