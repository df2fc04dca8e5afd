"""The scenario file of Cataclysm."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Final, Literal, get_args

from msgspec import Meta

from maproom.core.engine.scenario import Colour, Data, Id, Name, Scenario
from maproom.core.engine.validation import Fault, nested_under, repeated_ids, unknown_ids
from maproom.core.maps.area_map import AreaMap

FASCISM, DEMOCRACY, COMMUNISM = IDEOLOGIES = ("fascism", "democracy", "communism")
GE, IT, JP, FR, UK, US, SU = POWERS = ("GE", "IT", "JP", "FR", "UK", "US", "SU")

Commitment = Literal["civilian", "rearmament", "mobilization", "total-war", "exhaustion"]
COMMITMENTS: Final[tuple[Commitment, ...]] = get_args(Commitment)
Kind = Literal["army", "tank", "air", "bomber", "fleet", "carrier", "fortress", "logistics"]
KINDS: Final[tuple[Kind, ...]] = get_args(Kind)

Few = Annotated[int, Meta(ge=0, le=60)]
Dice = Annotated[int, Meta(ge=1, le=5)]
Resources = Annotated[int, Meta(ge=0, le=9)]


class Land(Data, frozen=True, kw_only=True):
    id: Id
    owner: Id | None = None
    home: bool = False
    capital: bool = False
    industry: Resources = 0
    natural: Resources = 0
    adverse: bool = False
    restricted: bool = False
    resistance: Annotated[int, Meta(ge=0, le=3)] = 0


class Base(Data, frozen=True, kw_only=True):
    """On the map, it is an island in its sea."""

    id: Id
    owner: Id
    naval: bool = False


class Counters(Data, frozen=True, kw_only=True):
    army: Few
    air: Few
    fleet: Few
    fortress: Few
    logistics: Few


class Power(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    side: Id
    colour: Colour
    effectiveness: tuple[Dice, Dice, Dice, Dice, Dice]
    force_pool: tuple[Few, Few, Few, Few, Few]
    flags: Few
    offensives: Few
    provokes: tuple[Id, ...]
    counters: Counters
    forces: dict[str, tuple[Kind, ...]]
    cubes: tuple[Id, ...] = ()
    commitment: Commitment = "civilian"


class Landmarks(Data, frozen=True, kw_only=True):
    ruhr: Id
    volga: Id
    urals: Id
    irkutsk: Id
    siberia: tuple[Id, ...]
    egypt: Id
    suez: tuple[Id, Id]
    panama: tuple[Id, Id]
    treaty_zone: tuple[Id, ...]


class CataclysmScenario(Scenario, frozen=True, kw_only=True):
    ONLOOKERS: ClassVar[tuple[str, ...]] = ()
    """Sides that are not ideologies."""

    map: AreaMap
    first_year: Annotated[int, Meta(ge=1900, le=1999)]
    turns: Annotated[int, Meta(ge=1, le=20)]
    peace_turn: Annotated[int, Meta(ge=1, le=20)]
    crises: Annotated[int, Meta(ge=1, le=20)]
    surrender_points: Few
    lands: tuple[Land, ...]
    bases: tuple[Base, ...]
    landmarks: Landmarks
    powers: tuple[Power, ...]

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from [*nested_under("map", self.map.faults()), *self._names()] or self._places()

    def _names(self) -> Iterator[Fault]:
        yield from self.side_faults(*IDEOLOGIES, *self.ONLOOKERS)
        if tuple(power.id for power in self.powers) != POWERS:
            yield Fault(
                ("powers",), f"the powers must be {' '.join(POWERS)}, in that order", "change only their figures"
            )
        lands, bases = [land.id for land in self.lands], [base.id for base in self.bases]
        yield from repeated_ids(self, "land area", "lands.id")
        yield from unknown_ids(
            self, "area", [area.id for area in self.map.areas if not area.sea], "lands.id", "bases.id"
        )
        yield from unknown_ids(self, "power", POWERS, "lands.owner", "bases.owner", "powers.provokes")
        yield from unknown_ids(self, "ideology", IDEOLOGIES, "powers.side")
        yield from unknown_ids(self, "place", [*lands, *bases], "powers.forces", "landmarks.treaty_zone")
        yield from unknown_ids(self, "country", [land.id for land in self.lands if not land.owner], "powers.cubes")
        named = (f"landmarks.{key}" for key in ("ruhr", "volga", "urals", "irkutsk", "siberia", "egypt"))
        yield from unknown_ids(self, "land area", lands, *named)
        yield from unknown_ids(
            self, "sea", [a.id for a in self.map.areas if a.sea], "landmarks.suez", "landmarks.panama"
        )
        for index, area in enumerate(self.map.areas):
            if not area.sea and (area.id in lands) == (area.id in bases):
                yield Fault(
                    ("map", "areas", index), f"{area.id} must be a land area or a base", "list it as one of them"
                )

    def _places(self) -> Iterator[Fault]:
        from maproom.core.games.cataclysm.index import Index
        from maproom.core.games.cataclysm.rules import (
            invariants,  # they need this module first
            turn,  # they need this module first
        )

        borders, seas = self.map.borders(), {area.id for area in self.map.areas if area.sea}
        found = [
            Fault(("bases", number), f"base {base.id} must lie in one sea", "let it touch nothing else")
            for number, base in enumerate(self.bases)
            if len(borders[base.id]) != 1 or borders[base.id][0] not in seas
        ]
        found += (
            Fault(("powers", number), f"{power} must have one capital, at home", "mark one of its lands so")
            for number, power in enumerate(POWERS)
            if sum(land.capital and land.home and land.owner == power for land in self.lands) != 1
        )
        yield from found
        if not found:
            index = Index(self, {})
            yield from (
                Fault(("powers",), each, "change the setup") for each in invariants.faults(index, turn.set_up(index))
            )

    def warnings(self) -> Iterator[Fault]:
        yield from nested_under("map", self.map.warnings())
