"""The `[miniatures]` table of the scenario file."""

from collections.abc import Collection, Iterator
from itertools import combinations_with_replacement
from typing import Annotated

from msgspec import Meta

from maproom.core.engine.dice import FACES
from maproom.core.engine.scenario import Data, Id, Name, Prose
from maproom.core.engine.validation import Fault, unknown_ids
from maproom.core.extensions.campaign import D6Table, Scoring

Needed = Annotated[int, Meta(ge=1, le=6)]
Amount = Annotated[int, Meta(ge=1, le=999)]


class Platoon(Data, frozen=True, kw_only=True):
    troops: tuple[Id, ...]
    unit: Prose = ""
    """What it has whatever the die shows."""
    by_die: D6Table | None = None


class Stukas(Data, frozen=True, kw_only=True):
    flight: Name
    arrive: Needed
    with_schwerpunkt: Needed


class Shortage(Data, frozen=True, kw_only=True):
    """What being out of supply does to a force."""

    faces: tuple[Needed, ...]
    name: Name
    effect: Prose = ""
    strength: Annotated[int, Meta(ge=1, le=100)] = 100
    """In percent."""


class Bunker(Data, frozen=True, kw_only=True):
    group: Name
    name: Name
    cost: Amount
    profile: Prose


class Fortifications(Data, frozen=True, kw_only=True):
    """Each share is a divisor of the attacker's points."""

    mission: Name
    defender_share: Amount
    on_table_share: Amount
    for_each: Amount
    points: Amount
    bunkers: Annotated[tuple[Bunker, ...], Meta(max_length=20)]
    notes: Prose = ""
    in_the_field: Id
    """A fortification that has left its area adds what this troop does."""


class PlanMissions(Data, frozen=True, kw_only=True):
    plans: tuple[Name, ...] = ()
    """The two that differ; none for the row of equal plans."""
    missions: D6Table


class Miniatures(Data, frozen=True, kw_only=True):
    platoons: Annotated[tuple[Platoon, ...], Meta(max_length=60)]
    stukas: Stukas
    shortages: Annotated[tuple[Shortage, ...], Meta(max_length=6)]
    fortifications: Fortifications
    missions: D6Table
    plans: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=6)]
    """The boldest first."""
    plan_missions: tuple[PlanMissions, ...]
    scoring: Scoring

    def missions_for(self, one: str, other: str) -> tuple[str, ...]:
        """The d6 table for a pair of Battle Plans."""
        wanted = {one, other} if one != other else set()
        return next((row.missions for row in self.plan_missions if set(row.plans) == wanted), ())

    def faults(self, troops: Collection[str]) -> Iterator[Fault]:
        yield from unknown_ids(self, "troop", troops, "platoons.troops", "fortifications.in_the_field")
        if sorted(face for shortage in self.shortages for face in shortage.faces) != list(FACES):
            yield Fault(("shortages",), "they must cover each face of the die once", "share out the faces 1 to 6")
        for one, other in combinations_with_replacement(self.plans, 2):
            if not self.missions_for(one, other):
                advice = "add one with no plans" if one == other else f'add one with plans = ["{one}", "{other}"]'
                yield Fault(("plan_missions",), f"there is no row for {one} against {other}", advice)
