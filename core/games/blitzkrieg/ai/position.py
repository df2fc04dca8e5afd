"""The types that the search works with.

Troops and areas are numbered in the scenario's order. A set of either is a bit mask: `1 << area` is the set of that
one area, and `areas >> area & 1` asks whether it is in `areas`. Values are always the Germans'.
"""

from typing import NamedTuple

from maproom.core.engine.game import Side
from maproom.core.games.blitzkrieg.scenario import GERMAN

NOWHERE = -1
"""In place of an area: for a troop that is off the map, or a Schwerpunkt that is not placed."""

EVERYWHERE = -1
"""The mask with every bit set."""

Army = tuple[int, ...]
"""The troops of one side: `FastModel.germans` or `FastModel.allies`."""

Arrows = dict[int, int]
"""The area that each attacking troop came from."""

March = tuple[int, int]
"""A troop, and the area that it marches to."""


class Position(NamedTuple):
    """The part of a `State` that the search needs, with masks for its sets. It is hashable, so values can be cached."""

    turn: int
    german_areas: int
    at: tuple[int, ...]
    """Each troop's area, or NOWHERE."""
    fortified: int
    breached: int
    out_of_supply: int
    spent: int
    captured: int
    manstein_lifted: bool
    dunkirk_turns: int
    evacuated: bool

    def with_troop_at(self, troop: int, area: int) -> "Position":
        at = list(self.at)
        at[troop] = area
        return self._replace(at=tuple(at))

    def with_spent(self, army: Army) -> "Position":
        """The position with none of an army's troops free to march."""
        spent = self.spent
        for troop in army:
            spent |= 1 << troop
        return self._replace(spent=spent)

    def occupied_areas(self, army: Army) -> int:
        """The areas in which an army has troops."""
        at = self.at
        areas = 0
        for troop in army:
            if at[troop] != NOWHERE:
                areas |= 1 << at[troop]
        return areas


class Deployment(NamedTuple):
    """A position before the battles, with the arrows that have been placed in it."""

    position: Position
    arrows: Arrows

    def with_arrow(self, troop: int, area: int) -> "Deployment":
        origin = self.position.at[troop]
        return Deployment(self.position.with_troop_at(troop, area), self.arrows | {troop: origin})


class Battle(NamedTuple):
    """A battle that is about to be rolled."""

    area: int
    edge: int
    """The attacker's modifier less the defender's, without the Schwerpunkt."""
    sign: int
    """1 where the Germans attack, -1 where the Allies do."""
    committed: int
    """The troops that fight."""
    breach_only: bool


def sign_of(side: Side | None) -> int:
    """What to multiply a value for the Germans by, to get the value for this side."""
    return 1 if side == GERMAN else -1
