"""The parts of a scenario file that come in the game's box: its charts, counters and cards."""

from typing import Annotated, Literal

from msgspec import Meta

from maproom.core.display.scene import Source
from maproom.core.engine.scenario import Colour, Data, Id, Name, Prose
from maproom.core.maps.hex_map import Words

SideId = Literal["german", "allied"]
Count = Annotated[int, Meta(ge=0, le=20)]
Shift = Annotated[int, Meta(ge=-9, le=9)]
Turn = Annotated[int, Meta(ge=1, le=30)]
Points = Annotated[int, Meta(ge=-99, le=999)]
CardNumber = Annotated[int, Meta(ge=1, le=999)]
TerrainId = Literal[
    "clear", "forest", "marsh", "mountain", "minor-city", "major-city", "minor-river", "major-river", "fortified"
]
TableName = Literal["mobile", "prepared", "fortress", "blitzkrieg"]
UnitKind = Literal["infantry", "motorised", "cavalry", "panzer", "tank", "light-tank", "fort"]
MarkerKind = Literal["blitz", "blitzkrieg", "shock", "hold", "vp", "surrender", "halt", "dummy"]
Effect = Literal[
    "attack", "defend", "either", "double", "ignore-terrain", "intercept", "unblock",
    "restore", "stop", "stop-mobile", "stop-rear", "stop-land", "clear", "score", "staff", "draw-markers",
    "stance", "prepared", "initiative", "mobilize", "feint", "aufrollen", "evacuate",
    "vive", "gelb", "leopold", "strafe", "orders",
]  # fmt: skip


class Terrain(Data, frozen=True, kw_only=True):
    """A row of the terrain chart, for a hex or a hexside."""

    id: TerrainId
    name: Name
    mp: tuple[Count, Count]
    """For mobile units, and for the rest."""
    shift: Shift
    armour: bool
    """Whether an attack into it can have the armour bonus."""
    mobile: bool
    """Whether an attack into it can use the Mobile table."""
    stops: bool
    """Whether it ends an advance after combat."""
    source: Source
    """Of the whole row."""


class Table(Data, frozen=True, kw_only=True):
    """A combat results table."""

    id: TableName
    name: Name
    rows: Annotated[tuple[Name, ...], Meta(min_length=6, max_length=6)]
    """One for each face of the die: a result for each column, from 1:3 to 6:1. A * marks one that is printed."""


class Nation(Data, frozen=True, kw_only=True):
    """A country whose units fight for one side."""

    id: Id
    name: Name
    side: SideId
    colour: Colour
    lands: Name
    """The letters of its home lands; "-" for none on the map."""
    role: Literal["main", "british", "minor", "satellite", "soviet"] = "main"
    """All but the main nation use the brown Targets. A minor may trace supply to a home city, and attacks weakly."""
    stays_home: bool = False


class Unit(Data, frozen=True, kw_only=True):
    """A counter: its strength points (SP), its movement points (MP), and how it enters the game."""

    id: Annotated[str, Meta(pattern=r"^(?=.*[A-Za-z])[A-Za-z0-9]{2,4}\Z")]
    name: Name
    short: Annotated[str, Meta(max_length=5)] = ""
    """For a counter that has no room for the first word of its name."""
    nation: Id
    kind: UnitKind = "infantry"
    sp: Count
    mp: Count
    steps: Literal[1, 2] | None = None
    """By default, two from 4 SP. Its reduced side has 1 SP less."""
    traits: tuple[Literal["weak-zoc", "weak-attack", "free-stacking", "rommel", "dynamo", "gqg-tank"], ...] = ()
    group: Annotated[str, Meta(max_length=60)] = ""
    """The army that it sets up with."""
    start: Annotated[str, Meta(pattern=r"^([0-9]{4}|reserve)\Z")] | None = None
    turn: Turn | None = None
    """When it arrives in the Reserve. With neither this nor a start, only an event brings it."""
    reduced: bool = False


class Edge(Data, frozen=True, kw_only=True):
    """Hexes to which the Allies trace supply."""

    id: Id
    name: Name
    hexes: Words
    limited: bool = False
    """It gives only limited supply."""
    exit: bool = False
    """Units on it may evacuate."""


class Marker(Data, frozen=True, kw_only=True):
    """A kind of Initiative Marker. Each count is the field command's (OKW, GHQ), then the staff's (OKH, GQG)."""

    id: MarkerKind
    name: Name
    text: Prose
    german: tuple[Count, Count] = (0, 0)
    allied: tuple[Count, Count] = (0, 0)


class CardHalf(Data, frozen=True, kw_only=True):
    """One side's half of a card."""

    name: Name
    effect: Effect
    amount: Shift = 1
    """The size of the effect: columns, hexes, units or markers."""
    cost: Count = 1
    """In Initiative Markers."""
    air: bool = False
    must_play: bool = False
    needs: Literal["second-leader", "rommel", "tanks", "main-nation", "city"] | None = None
    land: Name = ""
    """For stop-land: the letters of the lands."""
    nation: Name = ""
    """For leopold: the nation that gains by it. For stop-land: the one that stays neutral, if played in the setup."""
    discards: Annotated[int, Meta(ge=1, le=3)] = 1
    """What it is worth as a discard."""
    source: Source = "reconstructed"


class Card(Data, frozen=True, kw_only=True):
    """A card of the deck that both sides share. A half that is left out is a filler's."""

    id: Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,2}\Z")]
    german: CardHalf | None = None
    allied: CardHalf | None = None


class Filler(Data, frozen=True, kw_only=True):
    """Stands in for the halves of cards that the playbook doesn't show."""

    german: CardHalf
    allied: CardHalf


class Deck(Data, frozen=True, kw_only=True):
    """The cards in use, from the first number to the last."""

    first: CardNumber
    last: CardNumber
    draw: Count
    """How many cards each side draws in a turn."""
    alternate: tuple[CardNumber, ...] = ()
    """The Alternate Events."""
    fillers: Annotated[tuple[Filler, ...], Meta(min_length=1, max_length=12)]
    """For a half that no card lists: by the card's number, modulo how many there are."""


class Leader(Data, frozen=True, kw_only=True):
    """A side's commander, who limits how many markers and cards it may keep."""

    id: Id
    name: Name
    side: SideId
    markers: Count
    cards: Count
    vp: Points = 0
    """On his arrival."""
    abilities: tuple[Literal["staff-work", "auftragstaktik", "obsolete", "combat-swap"], ...] = ()
    source: Source = "reconstructed"
    """Of his abilities and his VP."""
