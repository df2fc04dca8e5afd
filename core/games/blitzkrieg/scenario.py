"""The types of a Blitzkrieg France scenario file. `rules.validation` checks that one is playable."""

from collections.abc import Iterator
from typing import Annotated, Final, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from maproom.core.engine.scenario import Colour, Data, Id, Name, Prose, Scenario, SideInfo
from maproom.core.engine.validation import Fault, nested_under
from maproom.core.games.blitzkrieg.deployments_scenario import Deployments
from maproom.core.games.blitzkrieg.miniatures_scenario import Miniatures
from maproom.core.maps.area_map import AreaMap
from maproom.core.maps.paths import reach_over

GERMAN: Final = "german"
ALLIED: Final = "allied"
SIDES: Final[tuple[str, str]] = (GERMAN, ALLIED)
ENEMY: Final = {GERMAN: ALLIED, ALLIED: GERMAN}

# The ids of the options, all of which are our own.
HANDICAP: Final = "handicap"
GRADE: Final = "grade"
DEPLOYMENT: Final = "deployment"
LOW_LUCK: Final = "low-luck"
TURN_ZERO: Final = "turn-zero"

MOST_TROOPS: Final = 60

Small = Annotated[int, Meta(ge=0, le=9)]
Turn = Annotated[int, Meta(ge=1, le=50)]
Points = Annotated[int, Meta(ge=0, le=9999)]


class Names(Data, frozen=True, kw_only=True):
    """What a campaign calls its special rules. The defaults are France's."""

    schwerpunkt: Name = "Schwerpunkt"
    schwerpunkt_verb: Id = "schwerpunkt"
    """The first word of the move that places it."""
    stukas: Name = "Stukas"
    """A plural."""
    manstein: Name = "Manstein Plan"
    maginot: Name = "Maginot Line"


class Words(NamedTuple):
    """A campaign's own word for each of France's. All text for players uses these."""

    german: str
    germans: str
    allied: str
    allies: str
    schwerpunkt: str
    stukas: str
    manstein: str
    maginot: str


class Nation(Data, frozen=True, kw_only=True):
    id: Id
    name: Name
    side: Id
    colour: Colour
    sources: Annotated[tuple[Id, ...], Meta(min_length=1)]
    """The areas that supply it. A side with no troop in a battle traces supply as its first nation."""


class Troop(Data, frozen=True, kw_only=True):
    """One counter: a corps, an army or a division."""

    id: Id
    name: Name
    nation: Id
    kind: Literal["tank", "infantry", "fortification"]
    cv: Small
    """Its combat value, which it adds to the die."""
    points: Points
    """What it adds to a miniatures force."""
    start: Id | None = None
    """Its area on turn 1, or None if it arrives later."""
    special: bool = False
    """A special troop fights for one turn, and needs no room."""


class Arrival(Data, frozen=True, kw_only=True):
    """An Allied troop that enters play on a later turn."""

    troop: Id
    turn: Turn
    areas: Annotated[tuple[Id, ...], Meta(min_length=1)]
    only_if: Literal["enemy-present", "friendly"] | None = None
    else_beside: Id | None = None
    """If none of `areas` will do, it attacks an enemy area that borders this troop."""


class ForcedMarch(Data, frozen=True, kw_only=True):
    """A march on turn 1 to an area that need not border the troop."""

    troop: Id
    area: Id


class Opening(Data, frozen=True, kw_only=True):
    """How turn 1 is set up."""

    german_areas: tuple[Id, ...]
    schwerpunkt: Id | None = None
    """With none, turn 1 is planned like any other."""
    marches: tuple[ForcedMarch, ...] = ()


class Planning(Data, frozen=True, kw_only=True):
    room: Annotated[int, Meta(ge=1, le=4)]
    """How many troops of each side an area can hold."""
    allied_arrow_turns: tuple[Turn, ...] = ()


class Manstein(Data, frozen=True, kw_only=True):
    """The Manstein Plan: the Germans can't attack the `barred` areas until they hold all of `until`."""

    barred: tuple[Id, ...]
    until: tuple[Id, ...]


class Battle(Data, frozen=True, kw_only=True):
    """The modifiers to a battle's dice."""

    schwerpunkt: Small | None = None
    """With none, the campaign has no Schwerpunkt."""
    out_of_supply: Annotated[int, Meta(ge=-9, le=0)]

    @property
    def has_schwerpunkt(self) -> bool:
        return self.schwerpunkt is not None

    @property
    def schwerpunkt_bonus(self) -> int:
        return self.schwerpunkt or 0


class Maginot(Data, frozen=True, kw_only=True):
    boundary: tuple[tuple[Id, Id], ...]
    """The borders that make up the Fortified Boundary."""
    field_cv: Small
    """The CV of a fortification that has left its area."""


class Dunkirk(Data, frozen=True, kw_only=True):
    """The troop is evacuated once it has ended this many turns in a row in the area."""

    troop: Id
    area: Id
    turns: Turn


class Level(Data, frozen=True, kw_only=True):
    """A level of victory, and the lead in VP that it needs."""

    name: Name
    lead: Annotated[int, Meta(ge=1, le=9999)]


class Victory(Data, frozen=True, kw_only=True):
    capture_vp: Points
    levels: Annotated[tuple[Level, ...], Meta(min_length=1, max_length=9)]
    """From the greatest lead to the least."""
    complete_losses: Small = 0
    """How many troops the Allies must have lost for a Complete German Victory."""
    complete_areas: tuple[Id, ...] = ()
    """The Germans must also hold one of these. With none, there is no Complete Victory."""


class Handicap(Data, frozen=True, kw_only=True):
    """The values that replace the usual ones when the handicap option is on."""

    cv: dict[Id, Small]
    allied_arrow_turns: tuple[Turn, ...]


class Grade(Data, frozen=True, kw_only=True):
    """One step of the option `grade`: a what-if that helps the Allies. It adds to the steps before it."""

    name: Name
    history: Prose
    """What really happened, in a line."""
    troops: Annotated[tuple[Troop, ...], Meta(max_length=9)] = ()
    """Troops that join the game."""
    cv: dict[Id, Small] = {}
    starts: dict[Id, Id] = {}
    """Troops that start in another area."""
    staying: tuple[Id, ...] = ()
    """Special troops that become ordinary ones, and so stay once they have arrived."""
    arrivals: tuple[Arrival, ...] = ()
    """Each replaces any earlier arrival of its troop."""
    allied_arrow_turns: tuple[Turn, ...] = ()
    """More turns on which the Allies have an arrow."""
    sources: dict[Id, tuple[Id, ...]] = {}
    """More areas that supply a nation."""
    barred: tuple[Id, ...] = ()
    """More areas that the Manstein Plan bars."""


class TurnZero(Data, frozen=True, kw_only=True):
    """The battles before turn 1, which the option `turn-zero` adds."""

    about: Prose = ""
    nations: Annotated[tuple[Nation, ...], Meta(max_length=9)] = ()
    """Those that fight only on this turn."""
    troops: Annotated[tuple[Troop, ...], Meta(min_length=1, max_length=12)]
    """Both sides' troops, for this turn only. Each starts in its battle's area, which the Allies hold until then."""


class BlitzkriegScenario(Scenario, frozen=True, kw_only=True):
    turns: Turn
    map: AreaMap
    nations: Annotated[tuple[Nation, ...], Meta(max_length=20)]
    troops: Annotated[tuple[Troop, ...], Meta(max_length=MOST_TROOPS)]
    arrivals: tuple[Arrival, ...] = ()
    opening: Opening
    planning: Planning
    manstein: Manstein | None = None
    battle: Battle
    maginot: Maginot | None = None
    dunkirk: Dunkirk | None = None
    victory: Victory
    handicap: Handicap | None = None
    grades: Annotated[tuple[Grade, ...], Meta(max_length=99)] = ()
    deployments: Deployments | None = None
    miniatures: Miniatures | None = None
    turn_zero: TurnZero | None = None
    names: Names = Names()

    @property
    def words(self) -> Words:
        german, allied = self.sides
        names = self.names
        sides = (german.name, german.people, allied.name, allied.people)
        return Words(*sides, names.schwerpunkt, names.stukas, names.manstein, names.maginot)

    @property
    def fortified_boundary(self) -> tuple[tuple[str, str], ...]:
        return self.maginot.boundary if self.maginot else ()

    def field_cv(self, troop: Troop) -> int:
        """A troop's combat value when it is in no fortification."""
        if self.maginot and troop.kind == "fortification":
            return self.maginot.field_cv
        return troop.cv

    def sides_with_nations(self) -> list[SideInfo]:
        sides = []
        for side in self.sides:
            on_map: dict[str, tuple[str, ...]] = {nation.name: () for nation in self.nations if nation.side == side.id}
            sides.append(replace(side, nations=on_map | side.nations))
        return sides

    def explain(self, option: str, value: int) -> str:
        if option == GRADE and value == 0:
            return "As printed."
        if option == GRADE and value <= len(self.grades):
            grade = self.grades[value - 1]
            return f"{grade.name}. {grade.history}"
        if option == DEPLOYMENT and value == 0:
            return "As printed: turn 1's attacks are under way."
        if option == DEPLOYMENT and self.deployments:
            line_ups = self.deployments.line_ups(value) or ()
            return " ".join(f"{line_up.plan.name}: {line_up.plan.about}." for line_up in line_ups)
        return ""

    def victory_levels(self, side: str) -> list[str]:
        return [level.name for level in reversed(self.victory.levels)]

    def warnings(self) -> Iterator[Fault]:
        yield from nested_under("map", self.map.warnings())
        borders = self.map.borders()
        for number, (one, other) in enumerate(self.fortified_boundary):
            if {one, other} <= borders.keys() and other not in borders[one]:
                advice = f"paint them side by side, or pair {one} with one of {' '.join(borders[one])}"
                yield Fault(("maginot", "boundary", number), f"{one} does not border {other}", advice)
        yield from self._naming_warnings()
        yield from self._opening_warnings()
        if self.miniatures and self.battle.has_schwerpunkt and not self.miniatures.stukas:
            advice = "add miniatures.stukas, for its air support"
            yield Fault(("battle", "schwerpunkt"), "it has no effect at an event's tables", advice)
        if self.victory.complete_losses and not self.victory.complete_areas:
            advice = "add the areas, of which the attacker must hold one"
            yield Fault(("victory", "complete_losses"), "it has no effect without complete_areas", advice)
        side_of_nation = {nation.id: nation.side for nation in self.nations}
        sides_with_troops = {side_of_nation.get(troop.nation) for troop in self.troops}
        for side in SIDES:
            if side not in sides_with_troops:
                yield Fault(("troops",), f"the {side} side has no troop, so it can't move", "give it one")

    def _opening_warnings(self) -> Iterator[Fault]:
        """Troops that start in enemy areas with no attack under way, or cut off; and a Schwerpunkt on no battle."""
        borders = self.map.borders()
        german_areas = frozenset(borders).intersection(self.opening.german_areas)
        held = {GERMAN: german_areas, ALLIED: frozenset(borders) - german_areas}
        nations = {nation.id: nation for nation in self.nations if nation.side in held}
        attacked = set()
        for number, troop in enumerate(self.troops):
            nation = nations.get(troop.nation)
            if nation is None or troop.start is None or troop.start not in borders:
                continue
            place = ("troops", number)
            if troop.start not in held[nation.side]:
                attacked.add(troop.start)
                if self.opening.schwerpunkt is None:
                    problem = f"{troop.id} starts in {troop.start}, which the enemy holds"
                    yield Fault(place, problem, "change its start, or opening.german_areas")
            elif troop.start not in reach_over(borders, nation.sources, held[nation.side]):
                problem = f"{troop.id} starts with no line of supply"
                yield Fault(place, problem, f"give {nation.id} a source that its side's areas lead to")
        if self.opening.schwerpunkt in borders.keys() - attacked:
            problem = f"no troop attacks {self.opening.schwerpunkt} on turn 1"
            yield Fault(("opening", "schwerpunkt"), problem, "start one there, or remove this to have turn 1 planned")

    def _naming_warnings(self) -> Iterator[Fault]:
        """The rules that still have France's names, in a campaign whose attackers are not the Germans."""
        if self.sides[0].name.lower() == GERMAN:
            return
        is_in_use = {
            "schwerpunkt": self.battle.has_schwerpunkt,
            "schwerpunkt_verb": self.battle.has_schwerpunkt,
            "stukas": self.battle.has_schwerpunkt or bool(self.miniatures and self.miniatures.stukas),
            "manstein": self.manstein is not None,
            "maginot": self.maginot is not None,
        }
        for key, is_used in is_in_use.items():
            name = getattr(self.names, key)
            if is_used and name == getattr(Names(), key):
                yield Fault(("names", key), f"players will see France's word, {name}", "write your own under [names]")
