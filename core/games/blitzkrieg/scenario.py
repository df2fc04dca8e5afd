"""The scenario file of Firestorm: Blitzkrieg France."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Final, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from maproom.core.engine.scenario import Colour, Data, Id, Name, Scenario
from maproom.core.engine.validation import Fault, nested_under, repeated_ids, unknown_ids, values_at
from maproom.core.games.blitzkrieg.extensions.miniatures.data import Miniatures
from maproom.core.maps.area_map import AreaMap

GERMAN: Final = "german"
ALLIED: Final = "allied"
ENEMY: Final = {GERMAN: ALLIED, ALLIED: GERMAN}

Small = Annotated[int, Meta(ge=0, le=9)]
Turn = Annotated[int, Meta(ge=1, le=50)]
Points = Annotated[int, Meta(ge=0, le=9999)]

# Every key that names a troop, or an area.
_TROOPS = ("arrivals.troop", "arrivals.else_beside", "opening.marches.troop", "dunkirk.troop", "handicap.cv")
_AREAS = (
    *("nations.sources", "troops.start", "arrivals.areas", "opening.german_areas", "opening.schwerpunkt"),
    *("opening.marches.area", "manstein.barred", "manstein.until", "maginot.boundary", "dunkirk.area"),
    "victory.complete_areas",
)


class Nation(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    side: Id
    colour: Colour
    sources: Annotated[tuple[Id, ...], Meta(min_length=1)]
    """Of supply. A side with no troop in a battle traces as its first nation."""


class Troop(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    nation: Id
    kind: Literal["tank", "infantry", "fortification"]
    cv: Small
    points: Points
    start: Id | None = None
    special: bool = False
    """Fights for one turn, and needs no room."""


class Arrival(Data, frozen=True, kw_only=True):
    troop: Id
    turn: Turn
    areas: Annotated[tuple[Id, ...], Meta(min_length=1)]
    only_if: Literal["enemy-present", "friendly"] | None = None
    else_beside: Id | None = None
    """Failing `areas`, it attacks an enemy area that borders this troop."""


class ForcedMarch(Data, frozen=True, kw_only=True):
    """A march on turn 1 to an area that need not border the troop."""

    troop: Id
    area: Id


class Opening(Data, frozen=True, kw_only=True):
    german_areas: tuple[Id, ...]
    schwerpunkt: Id
    marches: tuple[ForcedMarch, ...] = ()


class Planning(Data, frozen=True, kw_only=True):
    room: Annotated[int, Meta(ge=1, le=4)]
    allied_arrow_turns: tuple[Turn, ...]


class Manstein(Data, frozen=True, kw_only=True):
    barred: tuple[Id, ...]
    until: tuple[Id, ...]


class Battle(Data, frozen=True, kw_only=True):
    schwerpunkt: Small
    out_of_supply: Annotated[int, Meta(ge=-9, le=0)]


class Maginot(Data, frozen=True, kw_only=True):
    boundary: tuple[tuple[Id, Id], ...]
    field_cv: Small
    """The CV of a fortification that has left its area."""


class Dunkirk(Data, frozen=True, kw_only=True):
    troop: Id
    area: Id
    turns: Turn


class Level(Data, frozen=True, kw_only=True):
    name: Name
    lead: Annotated[int, Meta(ge=1, le=9999)]


class Victory(Data, frozen=True, kw_only=True):
    capture_vp: Points
    levels: Annotated[tuple[Level, ...], Meta(min_length=1, max_length=9)]
    """The greatest first."""
    complete_losses: Small
    complete_areas: tuple[Id, ...]


class Handicap(Data, frozen=True, kw_only=True):
    """What the option of that name changes."""

    cv: dict[Id, Small]
    allied_arrow_turns: tuple[Turn, ...]


class BlitzkriegScenario(Scenario, frozen=True, kw_only=True):
    turns: Turn
    map: AreaMap
    nations: Annotated[tuple[Nation, ...], Meta(max_length=20)]
    troops: Annotated[tuple[Troop, ...], Meta(max_length=60)]
    arrivals: tuple[Arrival, ...] = ()
    opening: Opening
    planning: Planning
    manstein: Manstein
    battle: Battle
    maginot: Maginot
    dunkirk: Dunkirk
    victory: Victory
    handicap: Handicap | None = None
    miniatures: Miniatures | None = None

    def handicapped(self) -> Self:
        if self.handicap is None:
            return self
        troops = tuple(replace(troop, cv=self.handicap.cv.get(troop.id, troop.cv)) for troop in self.troops)
        return replace(
            self, troops=troops, planning=replace(self.planning, allied_arrow_turns=self.handicap.allied_arrow_turns)
        )

    def faults(self) -> Iterator[Fault]:
        areas, troops = [area.id for area in self.map.areas], [troop.id for troop in self.troops]
        yield from super().faults()
        yield from self.side_faults(GERMAN, ALLIED)
        yield from nested_under("map", self.map.faults())
        yield from repeated_ids(self, "nation", "nations.id")
        yield from repeated_ids(self, "troop", "troops.id")
        for place, troop in values_at(self, "troops.id"):
            if troop.upper() in map(str.upper, areas):
                yield Fault(place, f"{troop} is both a troop and an area", "change the id of one")
        yield from unknown_ids(self, "side", ENEMY, "nations.side")
        yield from unknown_ids(self, "nation", [nation.id for nation in self.nations], "troops.nation")
        yield from unknown_ids(self, "troop", troops, *_TROOPS)
        yield from unknown_ids(self, "area", areas, *_AREAS)
        yield from self._arrival_faults()
        yield from self._deployment_faults()
        if self.miniatures:
            yield from nested_under("miniatures", self.miniatures.faults(troops))
        leads = [level.lead for level in self.victory.levels]
        if leads != sorted(set(leads), reverse=True):
            yield Fault(("victory", "levels"), "they must run from the greatest lead to the least", "reorder them")

    def warnings(self) -> Iterator[Fault]:
        yield from nested_under("map", self.map.warnings())
        borders = self.map.borders()
        for index, (one, other) in enumerate(self.maginot.boundary):
            if {one, other} <= borders.keys() and other not in borders[one]:
                advice = f"paint them side by side, or pair {one} with one of {' '.join(borders[one])}"
                yield Fault(("maginot", "boundary", index), f"{one} does not border {other}", advice)
        for place, turn in values_at(self, "planning.allied_arrow_turns"):
            if turn > self.turns:
                yield Fault(place, f"the game is over before turn {turn}", f"write {self.turns} or less")

    def _arrival_faults(self) -> Iterator[Fault]:
        yield from repeated_ids(self, "the arrival on turn", "arrivals.turn")
        yield from repeated_ids(self, "the arrival of", "arrivals.troop")
        for place, turn in values_at(self, "arrivals.turn"):
            if not 2 <= turn <= self.turns:
                yield Fault(place, f"no troop can arrive on turn {turn}", f"write a turn from 2 to {self.turns}")

    def _deployment_faults(self) -> Iterator[Fault]:
        side_of = {nation.id: nation.side for nation in self.nations}
        for side in ENEMY:
            if side not in side_of.values():
                yield Fault(("nations",), f"the {side} side has no nation", f'add one with side = "{side}"')
        arriving, room = {each.troop for each in self.arrivals}, self.planning.room
        stacks = Counter((t.start, side_of.get(t.nation)) for t in self.troops if t.start and not t.special)
        for index, troop in enumerate(self.troops):
            place, arrives, army = ("troops", index), troop.id in arriving, side_of.get(troop.nation)
            if (troop.start is not None) == arrives:
                advice = "remove one of them" if arrives else 'add start = "AREA", or list it in arrivals'
                yield Fault(place, f"troop {troop.id} needs either a start or an arrival", advice)
            if army == GERMAN and (arrives or troop.kind == "fortification"):
                problem = f"troop {troop.id} is German, so it can't be an arrival or a fortification"
                yield Fault(place, problem, "make it a tank or infantry, with a start")
            if troop.kind == "fortification" and troop.start in (None, *self.opening.german_areas):
                problem = f"fortification {troop.id} must start in an Allied area"
                yield Fault(place, problem, "choose one that is not in opening.german_areas")
            if troop.special and not arrives:
                problem = f"troop {troop.id} is special, so it must be an arrival"
                yield Fault(place, problem, "list it in arrivals, or remove special")
            if troop.start and (count := stacks.pop((troop.start, army), 0)) > room:
                problem = f"{troop.start} starts with {count} {army} troops, but has room for {room}"
                yield Fault(place, problem, "start some elsewhere, or raise planning.room")
