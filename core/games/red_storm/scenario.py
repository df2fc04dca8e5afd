"""The scenario file of Red Storm Rising."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from maproom.core.engine.scenario import Data, Id, Name, Scenario
from maproom.core.engine.validation import Fault, nested_under, repeated_ids, unknown_ids
from maproom.core.maps.area_map import AreaMap

PACT: Final = "pact"
NATO: Final = "nato"
ENEMY: Final = {PACT: NATO, NATO: PACT}
STACKING: Final = 2

Asset = Literal["armour", "helicopter", "engineer"]
ASSETS: Final[tuple[Asset, ...]] = get_args(Asset)
HouseRule = Literal[
    "refugees", "chemical", "nuclear", "nuked-areas", "us-reinforcements", "breakthrough",
    "retreats", "engineers", "cities", "armour", "helicopters", "fast-movement",
]  # fmt: skip
HOUSE_RULES: Final[tuple[HouseRule, ...]] = get_args(HouseRule)

Face = Annotated[str, Meta(pattern=r"^[AI][1-5]g?\Z")]
"""Armour or infantry, its rating, and g if it is East German: "A3g"."""
Few = Annotated[int, Meta(ge=0, le=30)]
Modifier = Annotated[int, Meta(ge=-9, le=9)]
Turns = Annotated[tuple[Annotated[int, Meta(ge=1, le=30)], ...], Meta(max_length=30)]
Faces = Annotated[tuple[Face, ...], Meta(min_length=1, max_length=STACKING)]


class Garrison(Data, frozen=True, kw_only=True):
    area: Id
    units: Faces


class Arrival(Data, frozen=True, kw_only=True):
    turns: Turns
    units: Faces
    us: bool = False
    """House rule 5 takes those rated 4 or 5 off the schedule."""


class Stock(Data, frozen=True, kw_only=True):
    armour: Few
    helicopter: Few
    engineer: Few


class Army(Data, frozen=True, kw_only=True):
    territory: tuple[Id, ...] = ()
    """The Pact's. All other areas are NATO's."""
    entries: tuple[Id, ...]
    sources: tuple[Id, ...] = ()
    """Of supply, besides the entry areas."""
    assets: Stock
    support: Few
    support_a_turn: Few
    air: Few
    air_turns: Turns
    kills_on: Annotated[int, Meta(ge=0, le=10)]
    """The highest roll with which a fighter destroys another."""
    forces: Annotated[tuple[Garrison, ...], Meta(max_length=60)]
    reinforcements: Annotated[tuple[Arrival, ...], Meta(max_length=10)] = ()


class Combat(Data, frozen=True, kw_only=True):
    major_river: Modifier
    minor_river: Modifier
    city: Modifier
    rough: Modifier
    isolated: Modifier
    helicopter: Modifier
    support_limit: Few
    strike_hits: Annotated[int, Meta(ge=0, le=10)]
    loss_roll: Annotated[int, Meta(ge=1, le=7)]


class Victory(Data, frozen=True, kw_only=True):
    pact: int
    """The least lead with which the Pact wins."""
    nato: int
    """The greatest with which NATO does."""


class RedStormScenario(Scenario, frozen=True, kw_only=True):
    map: AreaMap
    turns: Annotated[int, Meta(ge=1, le=30)]
    cities: tuple[Id, ...]
    abroad: tuple[Id, ...] = ()
    landing_river: Name
    victory: Victory
    combat: Combat
    pact: Army
    nato: Army

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self.side_faults(PACT, NATO)
        yield from nested_under("map", self.map.faults())
        named = (f"{side}.{key}" for side in ENEMY for key in ("territory", "entries", "sources", "forces.area"))
        yield from unknown_ids(self, "area", [area.id for area in self.map.areas], "cities", "abroad", *named)
        yield from unknown_ids(self, "river", [river.name for river in self.map.rivers], "landing_river")
        yield from unknown_ids(self, "house rule", HOUSE_RULES, "options.id")
        yield from repeated_ids(self, "city", "cities")
        for side in ENEMY:
            yield from repeated_ids(self, "entry area", f"{side}.entries")
        if self.nato.territory:
            yield Fault((NATO, "territory"), "NATO's territory is all that is not the Pact's", "remove it")
        for index, arrival in enumerate(self.pact.reinforcements):
            if arrival.us:
                yield Fault((PACT, "reinforcements", index, "us"), "only NATO has US divisions", "remove it")
        if self.victory.nato >= self.victory.pact:
            yield Fault(("victory", "nato"), "both sides could win", f"write {self.victory.pact - 1} or less")
        held = Counter(each.area for army in (self.pact, self.nato) for each in army.forces)
        for side, army in ((PACT, self.pact), (NATO, self.nato)):
            for index, each in enumerate(army.forces):
                if held[each.area] > 1:
                    yield Fault((side, "forces", index), f"{each.area} is garrisoned twice", "list an area once")

    def warnings(self) -> Iterator[Fault]:
        yield from nested_under("map", self.map.warnings())
