"""The types of a scenario's [deployments] table, which holds the openings that the option `deployment` offers."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from maproom.core.engine.scenario import Data, Id, Name, Prose

PAIR_SEPARATOR = "/"


class Plan(Data, frozen=True, kw_only=True):
    """How one side means to open the campaign."""

    name: Name
    about: Prose
    """A clause, to follow the name."""
    holds: tuple[Id, ...] = ()
    """Areas that the side starts with, which would otherwise be the enemy's."""
    line_ups: Annotated[tuple[Prose, ...], Meta(max_length=99)]
    """The ways to carry it out. Each is an area for each of the army's troops, with spaces between."""


class LineUp(NamedTuple):
    plan: Plan
    troops: tuple[str, ...]
    areas: tuple[str, ...]
    """Where each of the troops starts."""


class Army(Data, frozen=True, kw_only=True):
    """One side's part of the deployments."""

    troops: tuple[Id, ...]
    """Those that a line-up places. The rest start where they usually do."""
    plans: Annotated[tuple[Plan, ...], Meta(max_length=99)]

    def line_ups(self) -> dict[str, LineUp]:
        """Every plan's line-ups, by their numbers, which run on from plan to plan and start at 1."""
        found: dict[str, LineUp] = {}
        for plan in self.plans:
            for areas in plan.line_ups:
                found[str(len(found) + 1)] = LineUp(plan, self.troops, tuple(areas.split()))
        return found


class Deployments(Data, frozen=True, kw_only=True):
    german: Army
    allied: Army
    grid: Annotated[str, Meta(max_length=20_000)]
    """A word for each deployment, from 1: the numbers of its German and its Allied line-up, as in "12/7"."""

    def line_ups(self, number: int) -> tuple[LineUp, LineUp] | None:
        """A deployment's German and Allied line-ups. None if the table lacks it, or one of them."""
        pairs = self.grid.split()
        if not 1 <= number <= len(pairs):
            return None
        german_number, _, allied_number = pairs[number - 1].partition(PAIR_SEPARATOR)
        german = self.german.line_ups().get(german_number)
        allied = self.allied.line_ups().get(allied_number)
        if german is None or allied is None:
            return None
        return german, allied
