"""The scenario file of No Retreat! Its components are in components.py, and its checks in rules/validation.py."""

from collections.abc import Iterator
from typing import Annotated, Final, Literal

from msgspec import Meta

from maproom.core.display.scene import Source
from maproom.core.engine.scenario import Data, Id, Name, Scenario
from maproom.core.engine.validation import Fault, nested_under, repeated_ids
from maproom.core.games.no_retreat.components import (
    Card,
    Count,
    Deck,
    Edge,
    Leader,
    Marker,
    Nation,
    Points,
    Shift,
    SideId,
    Table,
    Terrain,
    Turn,
    Unit,
)
from maproom.core.maps.hex_map import HexMap, Words

GERMAN: Final = "german"
ALLIED: Final = "allied"
SIDES: Final[tuple[str, ...]] = (GERMAN, ALLIED)
ENEMY: Final = {GERMAN: ALLIED, ALLIED: GERMAN}


class StanceBox(Data, frozen=True, kw_only=True):
    """A box of the stance track. It scores its VP if the marker ends the game there."""

    name: Name
    vp: Points
    brings: Literal["british-control", "dynamo", "soviets"] | None = None


class Stance(Data, frozen=True, kw_only=True):
    """The stance track. From a turn on, its marker advances while the VP total is over the threshold."""

    name: Name
    boxes: Annotated[tuple[StanceBox, ...], Meta(min_length=1, max_length=9)]
    from_turn: Turn
    threshold: Points
    start: Count = 0
    face_up: bool = True
    source: Source = "reconstructed"
    """Of the threshold."""


class Plan(Data, frozen=True, kw_only=True):
    """A secret plan of campaign, which scores for the cities that it names."""

    id: Annotated[str, Meta(pattern=r"^[1-9][0-9]{0,2}\Z")]
    name: Name
    side: SideId
    goals: tuple[Id, ...]
    """A city for each of the goal turns."""
    perk: Literal["planned-moves", "ardennes", "initiative"] | None = None


class SuddenDeathCheck(Data, frozen=True, kw_only=True):
    """On this turn, Germany fails with a VP total below the floor, and the Allies with one above the ceiling."""

    turn: Turn
    floor: Points
    ceiling: Points


class Calendar(Data, frozen=True, kw_only=True):
    """The turns, and what happens on each."""

    first: Turn = 1
    last: Turn
    dates: tuple[Name, ...]
    markers: tuple[tuple[Count, Count], ...]
    """Each turn's allowance, German and Allied. Like the dates, from turn 1."""
    fair: tuple[Turn, ...] = (1,)
    """Turns on which the weather is not rolled."""
    checks: tuple[SuddenDeathCheck, ...] = ()
    """For sudden death."""
    goal_turns: tuple[Turn, ...] = ()
    """Turns on which the plans' cities must be held."""


class Deal(Data, frozen=True, kw_only=True):
    """What a side starts with."""

    cards: Count
    keep: Count
    """How many of those cards it keeps."""
    markers: Count
    markers_from: Literal["cup", "staff", "chosen"] = "cup"
    plans: tuple[Id, ...] = ()
    """To draw one from, in place of the full draw."""


class Setup(Data, frozen=True, kw_only=True):
    """How the game starts."""

    german: Deal
    allied: Deal
    plans: bool = False
    omit: Words = ""
    """Units that take no part."""
    german_cities: tuple[Id, ...] = ()
    surrender: tuple[Id, ...] = ()
    """Cities that start with a Surrender marker."""
    event_vp: Points = 0
    leeway: Count = 2
    """How many hexes a unit may be placed from its start."""
    allies_spread: bool = True
    """At most one field unit to a hex."""
    german_reserve: Count = 0
    """How many units may start there."""
    reserve_any_kind: bool = False
    free_deployment: bool = False
    """The Germans set up anywhere in Germany, each with or beside its own group."""
    airborne: Count = 0
    neutrals: tuple[Id, ...] = ()
    """Nations that start at peace."""


class SpecialRules(Data, frozen=True, kw_only=True):
    """The rules that differ from setup to setup."""

    no_staff_markers: bool = False
    one_step: bool = False
    """Every unit starts reduced, and only a card restores it."""
    alternate_events: bool = True
    markers_per_hex: bool = False
    """Each hex of a large city needs a Surrender marker of its own."""
    markers_stay: bool = False
    """Surrender markers still count in the final score."""
    running_score: bool = False
    """End-game items, but for stance, count at once."""
    allies_fail_on: Turn | None = None
    no_organization_on: Turn | None = None
    capital_supplies: bool = False
    """The capital gives limited supply, as a port does."""
    comintern: bool = False
    """The Soviets side with Poland."""

    # Corrections. Each is off by default, so that a game which was saved without it replays as it was played.
    shared_lands: bool = False
    """Neutrals may share a land. Without it, the wrong hexes are closed if they do."""
    stacking_after_movement: bool = False
    """Stacking is checked when the Movement Phase ends, and not after each move."""
    must_play_as_drawn: bool = False
    """A must-play card acts before the next card is drawn, and not once both sides have drawn."""
    unplaced_targets_flip: bool = False
    """A CB result may flip any Target marker that is off the map, and not just one whose battle is over."""
    soviets_pass_through: bool = False
    """With `comintern`, a German city is nobody's once a Soviet unit has passed through it, even without stopping."""
    alternate_setup: bool = False
    """Alternate Events in the opening hands may be played before the armies are placed."""


class VictoryLevel(Data, frozen=True, kw_only=True):
    """A result that the final VP total can give."""

    side: SideId
    name: Name
    vp: Points
    """The least total that gives it."""


class Victory(Data, frozen=True, kw_only=True):
    """The levels of victory, and what each thing adds to the VP total."""

    levels: Annotated[tuple[VictoryLevel, ...], Meta(min_length=2, max_length=9)]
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
    """The numbers in the rules."""

    stacking: Annotated[int, Meta(ge=1, le=4)]
    reserve: Count
    german_targets: Count
    allied_targets: Count
    brown_targets: Count
    unsupplied_mp: Count
    unsupplied_shift: Shift
    evacuation: Annotated[int, Meta(ge=1, le=6)]
    """The least roll with which a unit evacuates."""


class NoRetreatScenario(Scenario, frozen=True, kw_only=True):
    """One setup of No Retreat!, with its map, units, cards and tables."""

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
    special: SpecialRules = SpecialRules()
    victory: Victory
    limits: Limits

    def victory_levels(self, side: str) -> list[str]:
        names = [level.name for level in self.victory.levels if level.side == side]
        is_listed_best_first = side == self.victory.levels[0].side
        return names[::-1] if is_listed_best_first else names

    def warnings(self) -> Iterator[Fault]:
        yield from nested_under("map", self.map.warnings())
        yield from repeated_ids(self, "terrain", "terrain.id")
        for kind in ("table", "edge", "marker", "leader"):
            yield from repeated_ids(self, kind, f"{kind}s.id")
        side_of_nation = {nation.id: nation.side for nation in self.nations}
        omitted = self.setup.omit.split()
        sides_with_units = {side_of_nation.get(unit.nation) for unit in self.units if unit.id not in omitted}
        for side in SIDES:
            if side not in sides_with_units:
                yield Fault(("units",), f"the {side} side has no unit, so it can't move", "give it one")
        if self._neutrals_share_a_land() and not self.special.shared_lands:
            problem = "two neutrals share a land, so the wrong hexes will be closed"
            yield Fault(("setup", "neutrals"), problem, "write special.shared_lands = true")

    def _neutrals_share_a_land(self) -> bool:
        letters: list[str] = []
        for nation in self.nations:
            if nation.id in self.setup.neutrals:
                letters += set(nation.lands) - {"-"}
        return len(set(letters)) < len(letters)
