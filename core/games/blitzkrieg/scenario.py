"""The scenario file of Firestorm: Blitzkrieg France."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Final, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from maproom.core.areamap import AreaMap
from maproom.core.games.blitzkrieg.miniatures.data import Miniatures
from maproom.core.scenario import Colour, Data, Id, Name, Scenario, repeated

GERMAN: Final = "german"
ALLIED: Final = "allied"
ENEMY: Final = {GERMAN: ALLIED, ALLIED: GERMAN}

Small = Annotated[int, Meta(ge=0, le=9)]
Turn = Annotated[int, Meta(ge=1, le=50)]
Points = Annotated[int, Meta(ge=0, le=9999)]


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

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if [side.id for side in self.sides] != [GERMAN, ALLIED]:
            yield f"the sides must be {GERMAN} and {ALLIED}, in that order"
        yield from self.map.faults()
        yield from repeated("nation", (nation.id for nation in self.nations))
        yield from repeated("troop", (troop.id for troop in self.troops))
        areas = {area.id.upper() for area in self.map.areas}
        yield from (f"{t.id} is both a troop and an area" for t in self.troops if t.id.upper() in areas)
        yield from self._unknown_names()
        yield from self._deployment_faults()
        if self.miniatures:
            yield from self.miniatures.faults({troop.id for troop in self.troops})
        leads = [level.lead for level in self.victory.levels]
        if leads != sorted(set(leads), reverse=True):
            yield "victory.levels must run from the greatest lead to the least"

    def _unknown_names(self) -> Iterator[str]:
        known = {
            "side": set(ENEMY),
            "nation": {nation.id for nation in self.nations},
            "troop": {troop.id for troop in self.troops},
            "area": {area.id for area in self.map.areas},
        }
        uses: list[tuple[str, str, Iterable[str | None]]] = [
            ("nations", "side", (nation.side for nation in self.nations)),
            ("nations", "area", (area for nation in self.nations for area in nation.sources)),
            ("troops", "nation", (troop.nation for troop in self.troops)),
            ("troops", "area", (troop.start for troop in self.troops)),
            ("arrivals", "troop", (t for each in self.arrivals for t in (each.troop, each.else_beside))),
            ("arrivals", "area", (area for each in self.arrivals for area in each.areas)),
            ("opening", "area", (*self.opening.german_areas, self.opening.schwerpunkt)),
            ("opening.marches", "troop", (march.troop for march in self.opening.marches)),
            ("opening.marches", "area", (march.area for march in self.opening.marches)),
            ("manstein", "area", (*self.manstein.barred, *self.manstein.until)),
            ("maginot", "area", (area for border in self.maginot.boundary for area in border)),
            ("dunkirk", "troop", [self.dunkirk.troop]),
            ("dunkirk", "area", [self.dunkirk.area]),
            ("handicap", "troop", self.handicap.cv if self.handicap else ()),
            ("victory", "area", self.victory.complete_areas),
        ]
        for table, kind, names in uses:
            unknown = {name for name in names if name is not None} - known[kind]
            yield from (f"{table}: there is no {kind} {name}" for name in sorted(unknown))

    def _deployment_faults(self) -> Iterator[str]:
        side_of = {nation.id: nation.side for nation in self.nations}
        yield from (f"the {side} side has no nation" for side in ENEMY if side not in side_of.values())
        yield from repeated("the arrival on turn", (str(each.turn) for each in self.arrivals))
        yield from repeated("the arrival of", (each.troop for each in self.arrivals))
        arrivals = {each.troop: each for each in self.arrivals}
        for troop in self.troops:
            arrival = arrivals.get(troop.id)
            if (troop.start is None) == (arrival is None):
                yield f"troop {troop.id} needs either a start or an arrival"
            if arrival and not 2 <= arrival.turn <= self.turns:
                yield f"troop {troop.id} must arrive on a turn from 2 to {self.turns}"
            if side_of.get(troop.nation) == GERMAN and (arrival or troop.kind == "fortification"):
                yield f"troop {troop.id} is German, so it can't be an arrival or a fortification"
            if troop.kind == "fortification" and troop.start in (None, *self.opening.german_areas):
                yield f"fortification {troop.id} must start in an Allied area"
            if troop.special and not arrival:
                yield f"troop {troop.id} is special, so it must be an arrival"
        stacks = Counter((t.start, side_of.get(t.nation)) for t in self.troops if t.start and not t.special)
        for (area, side), count in stacks.items():
            if count > self.planning.room:
                yield f"{area} starts with {count} {side} troops, but has room for {self.planning.room}"
