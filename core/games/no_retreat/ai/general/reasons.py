"""Why a unit goes where it does, in words for a hint: what the layout has with that move, and lacks without it."""

from collections.abc import Iterator

from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal
from maproom.core.games.no_retreat.ai.general.layout import Layout
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import evacuation
from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN
from maproom.core.maps.hex_map import distance

_TELLING = 0.05  # in VP: a smaller difference is no reason


def name_of(index: Index, place: str) -> str:
    """The city or the town that is nearest to a hex."""
    return index.nearest_name(place) or place


def enemy_at(index: Index, place: str) -> str:
    """The units in a hex: "Lille", or "the enemy near Lille"."""
    return index.named_hexes.get(place) or f"the enemy near {name_of(index, place)}"


def for_move(appraisal: Appraisal, layout: Layout, unit: str) -> str:
    """The weightiest reason for a unit's hex in a layout, against leaving it where the position has it."""
    without = layout.copy()
    without.lift(unit)
    if unit in appraisal.position.at:
        without.put(unit, appraisal.position.at[unit])
    reasons = _Comparison(appraisal, layout, without, unit).reasons()
    return next(reasons, f"fits best with the rest of the army near {name_of(appraisal.index, layout.at[unit])}")


class _Comparison:
    def __init__(self, appraisal: Appraisal, layout: Layout, without: Layout, unit: str) -> None:
        self._appraisal = appraisal
        self._index = appraisal.index
        self._layout = layout
        self._without = without
        self._unit = unit
        self._place = layout.at[unit]

    def reasons(self) -> Iterator[str]:
        yield from self._offensive()
        if self._appraisal.side == ALLIED:
            yield from self._leaving()
        if self._appraisal.has_reply:
            yield from self._defensive()
        yield from self._marching()

    def _offensive(self) -> Iterator[str]:
        appraisal = self._appraisal
        index = self._index
        if appraisal.city_points(index.board.bit[self._place] & ~appraisal.held):
            yield f"takes {name_of(index, self._place)}"
        # A layout may still name a target that is no longer worth attacking.
        targets = [target for target, value in appraisal.attack_values(self._layout).items() if value > 0]
        ringed = appraisal.trapped_enemies(self._layout) & ~appraisal.trapped_enemies(self._without)
        ringed &= index.board.mask(targets)
        if ringed:
            yield f"closes the ring round {enemy_at(index, self._nearest(ringed))}"
        cut_off = appraisal.enemies_cut_off(self._layout) & ~appraisal.enemies_cut_off(self._without)
        if cut_off:
            yield f"cuts the supply of {enemy_at(index, self._nearest(cut_off))}"
        for target, attackers in self._layout.attacks().items():
            if target in targets and (self._unit, self._place) in attackers:
                yield f"masses against {enemy_at(index, target)}"

    def _leaving(self) -> Iterator[str]:
        appraisal = self._appraisal
        if not appraisal.bearings.is_leaving(self._unit):
            return
        if self._index.board.bit[self._place] & evacuation.exit_hexes(self._index):
            yield f"waits near {name_of(self._index, self._place)} to be evacuated"

    def _defensive(self) -> Iterator[str]:
        appraisal = self._appraisal
        index = self._index
        was_cut_off = appraisal.own_cut_off(self._without)
        if was_cut_off.bit_count() > appraisal.own_cut_off(self._layout).bit_count():
            yield f"restores supply near {name_of(index, self._nearest(was_cut_off))}"
        secured = appraisal.own_at_risk(self._without) & ~appraisal.own_at_risk(self._layout)
        secured &= index.board.mask(self._layout.stacks)
        if secured:
            yield f"holds open the supply line to the units near {name_of(index, self._nearest(secured))}"
        saved = appraisal.cities_in_reach(self._without) & ~appraisal.cities_in_reach(self._layout)
        if saved & index.board.bit[self._place]:
            yield f"garrisons {name_of(index, self._place)}, which the enemy could reach"
        if saved:
            yield f"bars the road to {name_of(index, self._nearest(saved))}"
        if index.board.bit[self._place] & index.board.capital & appraisal.held & appraisal.threats.beyond_the_line:
            yield f"guards {name_of(index, self._place)} against a breakthrough"

    def _marching(self) -> Iterator[str]:
        appraisal = self._appraisal
        index = self._index
        start = self._without.at.get(self._unit)
        here = name_of(index, self._place)
        if start is None:
            yield f"does nothing in the Reserve, and is needed most near {here}"
            return
        progress = appraisal.bearings.of(self._unit, self._place) - appraisal.bearings.of(self._unit, start)
        safety = appraisal.exposure(self._without) - appraisal.exposure(self._layout) if appraisal.has_reply else 0
        if safety > max(progress, _TELLING):
            is_further = self._to_enemy(self._place) > self._to_enemy(start)
            yield f"falls back to a safer line near {here}" if is_further else f"strengthens the line near {here}"
        if progress > 0 and appraisal.side == GERMAN:
            if self._unit in appraisal.position.unsupplied:
                yield "has no supply, and breaks out towards the rest of the army"
            city = appraisal.bearings.city_ahead(self._unit, self._place)
            if city and distance(self._place, city) < distance(start, city):
                yield f"drives on {name_of(index, city)}"
        if self._to_enemy(self._place) < self._to_enemy(start):
            yield f"moves up to the front near {here}"

    def _nearest(self, hexes: Hexes) -> str:
        return min(self._index.board.hexes(hexes), key=lambda place: distance(place, self._place))

    def _to_enemy(self, place: str) -> float:
        enemies = self._index.board.hexes(self._appraisal.enemies)
        return min((distance(place, enemy) for enemy in enemies), default=0)
