"""A side's units on the map, and all that follows from where they stand.

The rules ask the same questions of one arrangement many times, and a side stands still through most of the other's
turn. So each answer is worked out once, and kept by the facts that it depends on and not by the position.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from maproom.core.engine.game import Side
from maproom.core.engine.mappings import keep_last
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import stacking
from maproom.core.games.no_retreat.state import Position

_FORCES_KEPT = 256


class Forces:
    """One side's units at one moment. It is shared between positions and threads, so nothing in it may be altered."""

    def __init__(
        self,
        index: Index,
        side: Side,
        places: tuple[str | None, ...],
        unsupplied: frozenset[str],
        at_peace: frozenset[str],
    ) -> None:
        """`places` has the hex of each unit of the army, or None. `at_peace` has nations."""
        self._index = index
        self._unsupplied = unsupplied
        self._at_peace = at_peace
        self.at: Mapping[str, str] = {
            unit: place for unit, place in zip(index.army[side], places, strict=True) if place is not None
        }
        """The hex of each unit on the map, in the scenario's order."""
        self.hexes = index.board.mask(self.at.values())
        self._fighters_beside: dict[str, tuple[str, ...]] = {}

    def fighters_beside(self, place: str) -> tuple[str, ...]:
        """The units next to a hex that are at war and of a kind that can attack, in the scenario's order."""
        if place not in self._fighters_beside:
            index = self._index
            neighbours = set(index.board.neighbours[place])
            at_peace = index.units_of(self._at_peace)
            beside = [unit for unit, its_hex in self.at.items() if its_hex in neighbours]
            self._fighters_beside[place] = tuple(
                [unit for unit in beside if unit not in at_peace and unit not in index.never_attack]
            )
        return self._fighters_beside[place]

    @cached_property
    def at_war(self) -> tuple[str, ...]:
        """The units, but for neutrals and for Soviets who have yet to invade."""
        at_peace = self._index.units_of(self._at_peace)
        return tuple([unit for unit in self.at if unit not in at_peace])

    @cached_property
    def stacks(self) -> stacking.Stacks:
        return stacking.stacks_of(self.at, self.at)

    @cached_property
    def full_hexes(self) -> stacking.FullHexes:
        return stacking.full_hexes(self._index, self.stacks)

    @cached_property
    def zoc(self) -> Hexes:
        """The full zones of control."""
        exerting_none = self._unsupplied | self._index.weak_zoc
        return self._beside([unit for unit in self.at_war if unit not in exerting_none])

    @cached_property
    def weak_zoc(self) -> Hexes:
        """The zones of control that only slow the enemy."""
        return self._beside(self._index.weak_zoc.intersection(self.at_war) - self._unsupplied)

    def _beside(self, units: Iterable[str]) -> Hexes:
        board = self._index.board
        return board.beside(board.mask([self.at[unit] for unit in units]))


_remembered_forces = lru_cache(_FORCES_KEPT)(Forces)


def forces_of(index: Index, position: Position, side: Side) -> Forces:
    """A side's forces as they are now. They don't follow later changes to the position."""
    found = _found_so_far(index, position.at)
    at_peace = nations_at_peace(index, position)
    key = (side, position.unsupplied, at_peace)
    if key not in found:
        places = tuple(map(position.at.get, index.army[side]))
        found[key] = _remembered_forces(index, side, places, position.unsupplied, at_peace)
    return found[key]


@keep_last
def _found_so_far(index: Index, at: Mapping[str, str]) -> dict[tuple[Side, frozenset[str], frozenset[str]], Forces]:
    """What `forces_of` has found since any unit last moved."""
    return {}


def nations_at_peace(index: Index, position: Position) -> frozenset[str]:
    """The neutrals, and the Soviets until they invade."""
    if index.soviets and position.stance_reached < index.box_that_brings("soviets"):
        return position.neutrals | index.soviets
    return position.neutrals
