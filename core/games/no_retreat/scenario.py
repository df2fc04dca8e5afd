"""The scenario file of No Retreat! Its checks are in checks.py."""

from collections.abc import Iterator
from typing import Annotated, Final, Literal

from msgspec import Meta

from maproom.core.display.scene import Source
from maproom.core.engine.scenario import Colour, Data, Id, Name, Prose, Scenario
from maproom.core.engine.validation import Fault
from maproom.core.maps.hex_map import HexMap, Words

GERMAN: Final = "german"
ALLIED: Final = "allied"
ENEMY: Final = {GERMAN: ALLIED, ALLIED: GERMAN}

SideId = Literal["german", "allied"]
Small = Annotated[int, Meta(ge=0, le=20)]
Shift = Annotated[int, Meta(ge=-9, le=9)]
Turn = Annotated[int, Meta(ge=1, le=30)]
Points = Annotated[int, Meta(ge=-99, le=999)]
Number = Annotated[int, Meta(ge=1, le=999)]
TerrainId = Literal[
    "clear", "forest", "marsh", "mountain", "minor-city", "major-city", "minor-river", "major-river", "fortified"
]
TableName = Literal["mobile", "prepared", "fortress", "blitzkrieg"]
Kind = Literal["infantry", "motorised", "cavalry", "panzer", "tank", "light-tank", "fort"]
MarkerKind = Literal["blitz", "blitzkrieg", "shock", "hold", "vp", "surrender", "halt", "dummy"]
Effect = Literal[
    "attack", "defend", "either", "double", "ignore-terrain", "intercept", "unblock",
    "restore", "stop", "stop-mobile", "stop-rear", "stop-land", "clear", "score", "staff", "draw-markers",
    "stance", "prepared", "initiative", "feint", "aufrollen", "evacuate",
    "vive", "gelb", "leopold", "strafe", "orders",
]  # fmt: skip


class Terrain(Data, frozen=True, kw_only=True):
    """Of a hex or a hexside."""

    id: TerrainId
    name: Name
    mp: tuple[Small, Small]
    """For mobile units, and for the rest."""
    shift: Shift
    armour: bool
    mobile: bool
    stops: bool
    source: Source


class Table(Data, frozen=True, kw_only=True):
    id: TableName
    name: Name
    rows: Annotated[tuple[Name, ...], Meta(min_length=6, max_length=6)]
    """One for each face of the die: a result for each column, from 1:3 to 6:1. A * marks one that is printed."""


class Nation(Data, frozen=True, kw_only=True):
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
    id: Annotated[str, Meta(pattern=r"^(?=.*[A-Za-z])[A-Za-z0-9]{2,4}\Z")]
    name: Name
    nation: Id
    kind: Kind = "infantry"
    sp: Small
    mp: Small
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
    exit: bool = False
    """Units on it may evacuate."""


class Marker(Data, frozen=True, kw_only=True):
    """A kind of Initiative Marker. Each count is the field command's (OKW, GHQ), then the staff's (OKH, GQG)."""

    id: MarkerKind
    name: Name
    text: Prose
    german: tuple[Small, Small] = (0, 0)
    allied: tuple[Small, Small] = (0, 0)


class Half(Data, frozen=True, kw_only=True):
    """One side's half of a card."""

    name: Name
    effect: Effect
    amount: Shift = 1
    cost: Small = 1
    air: bool = False
    must_play: bool = False
    needs: Literal["second-leader", "rommel", "tanks", "main-nation", "city"] | None = None
    land: Name = ""
    nation: Name = ""
    discards: Annotated[int, Meta(ge=1, le=3)] = 1
    """What it is worth as a discard."""
    source: Source = "reconstructed"


class Card(Data, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,2}\Z")]
    german: Half | None = None
    allied: Half | None = None


class Filler(Data, frozen=True, kw_only=True):
    german: Half
    allied: Half


class Deck(Data, frozen=True, kw_only=True):
    first: Number
    last: Number
    draw: Small
    alternate: tuple[Number, ...] = ()
    fillers: Annotated[tuple[Filler, ...], Meta(min_length=1, max_length=12)]
    """For a half that no card lists: by the card's number, modulo how many there are."""


class Leader(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    side: SideId
    markers: Small
    cards: Small
    vp: Points = 0
    """On his arrival."""
    abilities: tuple[Literal["staff-work", "auftragstaktik", "obsolete", "combat-swap"], ...] = ()


class StanceBox(Data, frozen=True, kw_only=True):
    name: Name
    vp: Points
    brings: Literal["british-control", "dynamo", "soviets"] | None = None


class Stance(Data, frozen=True, kw_only=True):
    name: Name
    boxes: Annotated[tuple[StanceBox, ...], Meta(min_length=1, max_length=9)]
    from_turn: Turn
    threshold: Points
    start: Small = 0
    face_up: bool = True


class Plan(Data, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,2}\Z")]
    name: Name
    side: SideId
    goals: tuple[Id, ...]
    """A city for each of the goal turns."""
    perk: Literal["planned-moves", "ardennes", "initiative"] | None = None


class Check(Data, frozen=True, kw_only=True):
    turn: Turn
    floor: Points
    ceiling: Points


class Calendar(Data, frozen=True, kw_only=True):
    first: Turn = 1
    last: Turn
    dates: tuple[Name, ...]
    markers: tuple[tuple[Small, Small], ...]
    """Each turn's allowance, German and Allied. Like the dates, from turn 1."""
    fair: tuple[Turn, ...] = (1,)
    """Turns on which the weather is not rolled."""
    checks: tuple[Check, ...] = ()
    """For sudden death."""
    goal_turns: tuple[Turn, ...] = ()


class Deal(Data, frozen=True, kw_only=True):
    """What a side starts with."""

    cards: Small
    keep: Small
    markers: Small
    markers_from: Literal["cup", "staff", "chosen"] = "cup"
    plans: tuple[Id, ...] = ()
    """To draw one from, in place of the full draw."""


class Setup(Data, frozen=True, kw_only=True):
    german: Deal
    allied: Deal
    plans: bool = False
    omit: Words = ""
    """Units that take no part."""
    german_cities: tuple[Id, ...] = ()
    surrender: tuple[Id, ...] = ()
    """Cities that start with a Surrender marker."""
    event_vp: Points = 0
    leeway: Small = 2
    """How many hexes a unit may be placed from its start."""
    allies_spread: bool = True
    """At most one field unit to a hex."""
    german_reserve: Small = 0
    """How many units may start there."""
    reserve_any_kind: bool = False
    free_deployment: bool = False
    """The Germans set up anywhere in Germany, each with or beside its own group."""
    airborne: Small = 0
    neutrals: tuple[Id, ...] = ()
    """Nations that start at peace."""


class Special(Data, frozen=True, kw_only=True):
    """The rules that differ from setup to setup."""

    no_staff_markers: bool = False
    one_step: bool = False
    alternate_events: bool = True
    markers_per_hex: bool = False
    """Each hex of a large city needs a Surrender marker of its own."""
    markers_stay: bool = False
    running_score: bool = False
    """End-game items, but for stance, count at once."""
    allies_fail_on: Turn | None = None
    no_organization_on: Turn | None = None
    capital_supplies: bool = False
    comintern: bool = False


class Level(Data, frozen=True, kw_only=True):
    side: SideId
    name: Name
    vp: Points
    """The least total that gives it."""


class Victory(Data, frozen=True, kw_only=True):
    levels: Annotated[tuple[Level, ...], Meta(min_length=2, max_length=9)]
    """From the Allies' best up."""
    automatic: tuple[Points, ...] = ()
    """The totals at which the Allies, and the Germans, win at once."""
    minor_city: Points
    major_city: Points
    german_city: Points
    surrendered: Points
    evacuated: Points
    panzer_destroyed: Points
    goal: Points


class Limits(Data, frozen=True, kw_only=True):
    stacking: Annotated[int, Meta(ge=1, le=4)]
    reserve: Small
    german_targets: Small
    allied_targets: Small
    brown_targets: Small
    unsupplied_mp: Small
    unsupplied_shift: Shift
    evacuation: Annotated[int, Meta(ge=1, le=6)]


class NoRetreatScenario(Scenario, frozen=True, kw_only=True):
    map: HexMap
    terrain: tuple[Terrain, ...]
    tables: tuple[Table, ...]
    nations: Annotated[tuple[Nation, ...], Meta(max_length=20)]
    units: Annotated[tuple[Unit, ...], Meta(max_length=200)]
    edges: Annotated[tuple[Edge, ...], Meta(max_length=20)]
    markers: tuple[Marker, ...]
    deck: Deck
    cards: Annotated[tuple[Card, ...], Meta(max_length=200)]
    leaders: Annotated[tuple[Leader, ...], Meta(max_length=4)]
    """For each side, the first and then his replacement."""
    stance: Stance
    plans: Annotated[tuple[Plan, ...], Meta(max_length=20)] = ()
    calendar: Calendar
    setup: Setup
    special: Special = Special()
    victory: Victory
    limits: Limits

    def faults(self) -> Iterator[Fault]:
        from maproom.core.games.no_retreat.rules.validation import scenario_faults

        yield from super().faults()
        yield from self.side_faults(GERMAN, ALLIED)
        yield from scenario_faults(self)
