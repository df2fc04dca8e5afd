"""The types of Cataclysm's scenario file. `rules/validation.py` checks what types alone can't."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Final, Literal, get_args

from msgspec import Meta

from maproom.core.engine.scenario import Colour, Data, Id, Name, Scenario
from maproom.core.engine.validation import Fault, nested_under
from maproom.core.maps.area_map import AreaMap

FASCISM = "fascism"
DEMOCRACY = "democracy"
COMMUNISM = "communism"
IDEOLOGIES = (FASCISM, DEMOCRACY, COMMUNISM)

GE = "GE"
IT = "IT"
JP = "JP"
FR = "FR"
UK = "UK"
US = "US"
SU = "SU"
POWERS = (GE, IT, JP, FR, UK, US, SU)

Commitment = Literal["civilian", "rearmament", "mobilization", "total-war", "exhaustion"]
COMMITMENTS: Final[tuple[Commitment, ...]] = get_args(Commitment)
Kind = Literal["army", "tank", "air", "bomber", "fleet", "carrier", "fortress", "logistics"]
KINDS: Final[tuple[Kind, ...]] = get_args(Kind)

Count = Annotated[int, Meta(ge=0, le=60)]
Effectiveness = Annotated[int, Meta(ge=1, le=5)]
Resources = Annotated[int, Meta(ge=0, le=9)]


class Land(Data, frozen=True, kw_only=True):
    """A land area. With no owner it is a country; with an owner, it is either home or a colony."""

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
    """An air or naval base. On the map, it is an island in its sea."""

    id: Id
    owner: Id
    naval: bool = False


class Counters(Data, frozen=True, kw_only=True):
    """How many counters a power has of each kind of unit."""

    army: Count
    air: Count
    fleet: Count
    fortress: Count
    logistics: Count


class Power(Data, frozen=True, kw_only=True):
    """A power's card and its setup. A tuple of five has a figure for each of the COMMITMENTS."""

    id: Id
    name: Name
    side: Id
    """Its ideology."""
    colour: Colour
    effectiveness: tuple[Effectiveness, Effectiveness, Effectiveness, Effectiveness, Effectiveness]
    force_pool: tuple[Count, Count, Count, Count, Count]
    flags: Count
    offensives: Count
    provokes: tuple[Id, ...]
    """The powers that gain a flag when it escalates or allies."""
    counters: Counters
    forces: dict[str, tuple[Kind, ...]]
    """The units that it starts with, by place."""
    cubes: tuple[Id, ...] = ()
    """The countries that it starts in control of."""
    commitment: Commitment = "civilian"
    history: str = ""
    """What it really did in these years, for its card."""

    def effectiveness_at(self, commitment: Commitment) -> int:
        return self.effectiveness[COMMITMENTS.index(commitment)]

    def force_pool_at(self, commitment: Commitment) -> int:
        return self.force_pool[COMMITMENTS.index(commitment)]


class Landmarks(Data, frozen=True, kw_only=True):
    """The areas that special rules name. A canal is given as the two seas that it joins."""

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
    """The map, the powers and the length of the game."""

    EXTRA_SIDES: ClassVar[tuple[str, ...]] = ()
    """Sides that are not ideologies."""

    map: AreaMap
    first_year: Annotated[int, Meta(ge=1900, le=1999)]
    turns: Annotated[int, Meta(ge=1, le=20)]
    peace_turn: Annotated[int, Meta(ge=1, le=20)]
    """From this turn on, the game ends with any turn that closes in peace."""
    crises: Annotated[int, Meta(ge=1, le=20)]
    """How many crisis markers go in the cup each turn."""
    surrender_points: Count
    communist_head_start: Count = 0
    """The points that Communism starts with, as it has one power against three."""
    fleets_retreat_to_any_port: bool = False
    """Whether a beaten fleet may choose among the friendly ports in range. If not, it goes back to its own."""
    lands: tuple[Land, ...]
    bases: tuple[Base, ...]
    landmarks: Landmarks
    powers: tuple[Power, ...]

    def warnings(self) -> Iterator[Fault]:
        yield from nested_under("map", self.map.warnings())
        sides_with_a_power = {power.side for power in self.powers}
        for side in IDEOLOGIES:
            if side not in sides_with_a_power:
                yield Fault(("powers",), f"{side} has no power, so it can't move", f'give one side = "{side}"')
