"""The `[miniatures]` table of the scenario file."""

from typing import Annotated

from msgspec import Meta

from maproom.core.engine.scenario import Data, Id, Name, Prose
from maproom.core.extensions.campaign import D6Table, Scoring

Face = Annotated[int, Meta(ge=1, le=6)]
Amount = Annotated[int, Meta(ge=1, le=999)]


class Platoon(Data, frozen=True, kw_only=True):
    """The unit that any of `troops` adds to a player's force when it is committed."""

    troops: tuple[Id, ...]
    unit: Prose = ""
    """What it has whatever the die shows."""
    by_die: D6Table | None = None
    """What else it has, for each face of a die."""


class Stukas(Data, frozen=True, kw_only=True):
    """German air support, and the least roll on which it arrives."""

    flight: Name
    arrive: Face
    with_schwerpunkt: Face


class Shortage(Data, frozen=True, kw_only=True):
    """What being out of supply does to a force."""

    faces: tuple[Face, ...]
    name: Name
    effect: Prose = ""
    strength: Annotated[int, Meta(ge=1, le=100)] = 100
    """The percentage of its points that the force keeps."""


class Bunker(Data, frozen=True, kw_only=True):
    """A fortification that the defender of the Maginot Line can buy."""

    group: Name
    name: Name
    cost: Amount
    profile: Prose


class Fortifications(Data, frozen=True, kw_only=True):
    """The defence of the Maginot Line. The attacker's points are divided by each share."""

    mission: Name
    defender_share: Amount
    on_table_share: Amount
    for_each: Amount
    """So many of the attacker's points give the defender a minefield, a wire and `points` for bunkers."""
    points: Amount
    bunkers: Annotated[tuple[Bunker, ...], Meta(max_length=20)]
    notes: Prose = ""
    in_the_field: Id
    """A fortification that has left its area adds what this troop does."""


class PlanMissions(Data, frozen=True, kw_only=True):
    """The missions to roll among, for one pair of Battle Plans."""

    plans: tuple[Name, ...] = ()
    """Two different plans, or none for the row that is used when both players pick the same."""
    missions: D6Table


class Miniatures(Data, frozen=True, kw_only=True):
    """The rules for fighting the battles as games of Flames of War."""

    platoons: Annotated[tuple[Platoon, ...], Meta(max_length=60)] = ()
    stukas: Stukas | None = None
    shortages: Annotated[tuple[Shortage, ...], Meta(max_length=6)]
    fortifications: Fortifications | None = None
    missions: D6Table
    plans: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=6)]
    """The boldest first."""
    plan_missions: tuple[PlanMissions, ...]
    scoring: Scoring
    opening_shares: dict[Id, Amount] = {}
    """Turn 1's tables are shared among the areas in these proportions, and not by their VP."""

    def missions_for(self, one: str, other: str) -> tuple[str, ...]:
        """The d6 table of missions for a pair of Battle Plans. It is empty if the scenario has none."""
        wanted = {one, other} if one != other else set()
        return next((row.missions for row in self.plan_missions if set(row.plans) == wanted), ())
