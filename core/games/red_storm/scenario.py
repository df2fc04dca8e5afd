"""The scenario file of Red Storm Rising."""

from collections.abc import Iterator
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from maproom.core.engine.scenario import Data, Id, Name, Scenario
from maproom.core.engine.validation import Fault, nested_under
from maproom.core.maps.area_map import AreaMap

PACT: Final = "pact"
NATO: Final = "nato"
SIDES: Final = (PACT, NATO)
ENEMY: Final = {PACT: NATO, NATO: PACT}

STACKING_LIMIT: Final = 2
"""An area holds a front unit and a rear one."""

Asset = Literal["armour", "helicopter", "engineer"]
ASSETS: Final[tuple[Asset, ...]] = get_args(Asset)

HouseRule = Literal[
    "refugees",  # 1
    "chemical",  # 2
    "nuclear",  # 3
    "nuked-areas",  # 4
    "us-reinforcements",  # 5
    "breakthrough",  # 6
    "retreats",  # 7
    "engineers",  # 8
    "cities",  # 9
    "armour",  # 10
    "helicopters",  # 11
    "fast-movement",  # 12
]
"""The ids of the options. Players and comments know each rule by its number."""
HOUSE_RULES: Final[tuple[HouseRule, ...]] = get_args(HouseRule)

FACE_PATTERN: Final = r"^[AI][1-5]g?\Z"
Face = Annotated[str, Meta(pattern=FACE_PATTERN)]
"""What a unit's counter shows: A for armour or I for infantry, its rating, and g if it is East German. "A3g"."""
Faces = Annotated[tuple[Face, ...], Meta(min_length=1, max_length=STACKING_LIMIT)]
Count = Annotated[int, Meta(ge=0, le=30)]
Modifier = Annotated[int, Meta(ge=-9, le=9)]
Turn = Annotated[int, Meta(ge=1, le=30)]
Turns = Annotated[tuple[Turn, ...], Meta(max_length=30)]


class Garrison(Data, frozen=True, kw_only=True):
    """The units that start in one area, the front one first."""

    area: Id
    units: Faces


class Arrival(Data, frozen=True, kw_only=True):
    """Reinforcements. A set of these units comes in each of the turns."""

    turns: Turns
    units: Faces
    us: bool = False
    """Whether they are US divisions. House rule 5 takes those rated 4 or 5 off the schedule."""


class Stock(Data, frozen=True, kw_only=True):
    """How many of each asset a side starts with."""

    armour: Count
    helicopter: Count
    engineer: Count

    def count(self, asset: Asset) -> int:
        number: int = getattr(self, asset)
        return number


class WarAim(Data, frozen=True, kw_only=True):
    """A plan of campaign that the computer may adopt. No rule reads it."""

    id: Id
    name: Name
    """For hints: "the drive through the Fulda Gap"."""
    take: tuple[Id, ...] = ()
    """The areas that it sets out to take, in order."""
    hold: tuple[Id, ...] = ()
    """The areas that it sets out to keep. It is given up when most of them are lost."""
    until: Turn = 30
    """After this turn it is given up, unless at least half of the areas to take have been taken."""
    share: Count = 1
    """How often it is chosen, against the side's other aims. With 0, only when none of those works."""


class Army(Data, frozen=True, kw_only=True):
    """All that one side starts with and is due to get."""

    territory: tuple[Id, ...] = ()
    """Listed only for the Pact. All other areas are NATO's."""
    entries: tuple[Id, ...]
    """The areas in which reinforcements arrive. They are sources of supply too."""
    sources: tuple[Id, ...] = ()
    """Further sources of supply."""
    assets: Stock
    support: Count
    """Support markers at the start."""
    support_a_turn: Count
    """Support markers gained in each turn after the first."""
    air: Count
    """Air units at the start."""
    air_turns: Turns
    """The turns in which it gains an air unit."""
    kills_on: Annotated[int, Meta(ge=0, le=10)]
    """The highest roll with which one of its fighters destroys an enemy fighter."""
    forces: Annotated[tuple[Garrison, ...], Meta(max_length=60)]
    reinforcements: Annotated[tuple[Arrival, ...], Meta(max_length=10)] = ()
    names: Annotated[tuple[Name, ...], Meta(max_length=200)] = ()
    """Of its units, in the order of their numbers. Both sides see them, and a counter shows the last word."""
    aims: Annotated[tuple[WarAim, ...], Meta(max_length=10)] = ()


class Combat(Data, frozen=True, kw_only=True):
    """The modifiers to an attack's rating, and the other figures of combat."""

    major_river: Modifier
    minor_river: Modifier
    city: Modifier
    rough: Modifier
    isolated: Modifier
    helicopter: Modifier
    support_limit: Count
    """The most support markers that a side may spend in a turn."""
    strike_hits: Annotated[int, Meta(ge=0, le=10)]
    """The highest d10 with which an air strike hits."""
    loss_roll: Annotated[int, Meta(ge=1, le=7)]
    """The lowest d6 that destroys a striker or a helicopter."""
    chemical_turns: Turn | None = None
    """How many turns a side's chemicals last, counting the one in which it declares. With none, they last for good."""


class Victory(Data, frozen=True, kw_only=True):
    """Who wins, by the Pact's lead in VP. Between the two figures, the game is drawn."""

    pact: int
    """The Pact wins with this lead or more."""
    nato: int
    """NATO wins if the lead is this or less."""


class RedStormScenario(Scenario, frozen=True, kw_only=True):
    """The map, the armies and the tables. `rules.validation` checks that they fit together."""

    map: AreaMap
    turns: Turn
    cities: tuple[Id, ...]
    abroad: tuple[Id, ...] = ()
    """NATO's areas outside West Germany and Denmark, which have no refugees."""
    landing_river: Name
    """The river on whose banks US convoys land."""
    victory: Victory
    combat: Combat
    pact: Army
    nato: Army

    def warnings(self) -> Iterator[Fault]:
        yield from nested_under("map", self.map.warnings())
        for side, army in ((PACT, self.pact), (NATO, self.nato)):
            if not army.forces:
                yield Fault((side, "forces"), f"{side} starts with no unit, so it can't move", "give it a garrison")
