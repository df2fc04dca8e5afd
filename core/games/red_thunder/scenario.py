"""The scenario file of Firestorm: Red Thunder."""

from collections.abc import Iterator
from typing import Annotated, Final

from msgspec import Meta

from maproom.core.engine.scenario import Data, Id, Name, Scenario
from maproom.core.engine.validation import Fault, nested_under, repeated_ids, unknown_ids
from maproom.core.extensions.campaign import D6Table
from maproom.core.maps.area_map import AreaMap

PACT: Final = "pact"
NATO: Final = "nato"
ENEMY: Final = {PACT: NATO, NATO: PACT}

Needed = Annotated[int, Meta(ge=1, le=6)]
"""The least roll that succeeds."""


class Block(Data, frozen=True, kw_only=True):
    name: Name
    pins: Annotated[int, Meta(ge=1, le=20)]
    """For each Battle Board."""
    pact_arrow: Needed


class Stance(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    captures: Needed
    """For a winning defender to take the area that the attack came from."""
    bonus: Annotated[int, Meta(ge=0, le=3)] = 0
    """To the defender's die, when dice stand in for the table."""
    missions: D6Table | None = None
    """Without any, the players agree on one; so it is only for real tables."""


class Band(Data, frozen=True, kw_only=True):
    side: Id
    level: Name
    vp: Annotated[int, Meta(ge=0)]


class RedThunderScenario(Scenario, frozen=True, kw_only=True):
    map: AreaMap
    pact_areas: tuple[Id, ...]
    blocks: Annotated[tuple[Block, ...], Meta(min_length=1, max_length=9)]
    stances: Annotated[tuple[Stance, ...], Meta(max_length=9)]
    bands: Annotated[tuple[Band, ...], Meta(max_length=20)]
    """The first that a side's VP reach decides."""

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self.side_faults(PACT, NATO)
        yield from nested_under("map", self.map.faults())
        yield from repeated_ids(self, "stance", "stances.id")
        yield from unknown_ids(self, "area", [area.id for area in self.map.areas], "pact_areas")
        yield from unknown_ids(self, "side", ENEMY, "bands.side")
        if not any(stance.missions for stance in self.stances):
            yield Fault(("stances",), "at least one stance needs a table of missions", "give one six missions")
        if not any(option.id == "boards" and option.choices and min(option.choices) for option in self.options):
            advice = 'add { id = "boards", name = "Boards", default = 1, choices = [1, 2] }'
            yield Fault(("options",), "there must be an option 'boards', with choices from 1 up", advice)

    def warnings(self) -> Iterator[Fault]:
        yield from nested_under("map", self.map.warnings())
        total = sum(area.vp for area in self.map.areas)
        for index, band in enumerate(self.bands):
            if band.vp > total:
                yield Fault(("bands", index, "vp"), "no side can reach this band", f"write {total} or less")
