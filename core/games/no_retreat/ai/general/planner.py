"""Lays out a whole army at once, by trying changes and keeping those that the appraisal prefers."""

from collections.abc import Mapping
from functools import cache, partial
from heapq import nlargest
from math import inf
from random import Random
from typing import NamedTuple

from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal
from maproom.core.games.no_retreat.ai.general.layout import Layout
from maproom.core.games.no_retreat.board import Hexes
from maproom.core.games.no_retreat.rules import stacking, units

_LEAST_GAIN = 0.01  # in VP, for a change to be kept
_MOST_ATTACKERS = 12
_AMPLE_RATIO = 8  # of strength to defence: no more attackers are brought than give that
_LEAST_RATIO = 1  # of the strength that could attack a hex to its defence, for it to be tried
_BEST_RATIO = 6
_TARGETS_TO_SHAKE = 8
_FORCED_ATTACKERS = (2, 3, 4)
_SHAKEN_RANGE = 3  # in hexes

# The rough rating that picks the hexes worth a full appraisal, in VP
_HEX_DENIED = 0.04  # that the enemy could reach, and that no other unit covers
_RETREAT_CLOSED = 0.12
_JOINS_ATTACK = 0.25
_OWN_LINE_SAFE = 0.25
_HOLDS_CORRIDOR = 0.4
_RELIEVES = 0.8
_GARRISON_SHARE = 0.7
_DANGER_SHARE = 0.5
_USUAL_HEXSIDES = 2
_SP_JOINING = 0.06
_RING_CLOSED = 0.2  # for each hex beside the target
_CHANCE_PICK = 0.15  # at most; so that each pass looks at different hexes


class Options(NamedTuple):
    """Where a unit may end the step."""

    anywhere: Hexes
    ready: Hexes
    """Those in which it would be free to attack."""


class Planner:
    """Improves a layout, which is whole and legal at every moment."""

    def __init__(self, appraisal: Appraisal, options: Mapping[str, Options], layout: Layout, random: Random) -> None:
        self._appraisal = appraisal
        self._index = appraisal.index
        self._board = appraisal.index.board
        self._options = options
        self._random = random
        self._can_stack = cache(partial(stacking.can_stack, self._index))
        self._strength = {
            unit: units.strength(self._index, appraisal.position, unit, attacking=True) for unit in options
        }
        self.layout = layout
        self.value = appraisal.value(layout)

    def mass_attacks(self, most_targets: int) -> None:
        """Tries gathering units against each of the most promising hexes."""
        for target in self._promising_targets()[:most_targets]:
            self._try_attack(target, borrowing=False)

    def rethink_attacks(self, most_targets: int) -> None:
        """Likewise, but it may take units from the attacks that are already planned."""
        for target in self._promising_targets()[:most_targets]:
            self._try_attack(target, borrowing=True)

    def shake(self, hexes_tried: int) -> None:
        """Forces an attack on a hex, at any cost to the others, and mends the damage. It is kept only if it gains.

        That finds layouts which no single change leads to.
        """
        targets = self._promising_targets()
        if not targets:
            return
        target = self._random.choice(targets[:_TARGETS_TO_SHAKE])
        layout = self.layout
        value = self.value
        self.layout = layout.copy()
        self.layout.targets = {unit: place for unit, place in layout.targets.items() if place != target}
        self.value = -inf
        self._try_attack(target, borrowing=True, least_attackers=self._random.choice(_FORCED_ATTACKERS))
        for other in targets[:_TARGETS_TO_SHAKE]:
            if other != target and self._board.bit[other] & self._board.near(target, _SHAKEN_RANGE):
                self._try_attack(other, borrowing=False)
        for unit in self._options:
            if self._board.bit[layout.at[unit]] & self._board.near(target, _SHAKEN_RANGE):
                self.place(unit, hexes_tried)
        if self.value <= value:
            self.layout = layout
            self.value = value

    def reposition(self, hexes_tried: int) -> None:
        """Tries each unit in turn in the hexes that look best for it."""
        order = list(self._options)
        self._random.shuffle(order)
        for unit in order:
            self.place(unit, hexes_tried)

    def place(self, unit: str, hexes_tried: int) -> None:
        """Moves one unit to its best hex, if that is better than where it is."""
        trial = self.layout.copy()
        trial.lift(unit)
        targets = self._board.mask(trial.targets.values())
        own_target = self.layout.targets.get(unit)
        if own_target:
            targets |= self._board.bit[own_target]
        for place in self._likely_hexes(trial, unit, targets, hexes_tried):
            is_ready = self._board.bit[place] & self._options[unit].ready
            beside = self._board.adjacent[place] & targets if is_ready else 0
            for target in self._board.hexes(beside) if beside else [None]:
                self._put(trial, unit, place, target)
                self._keep_if_better(trial)

    def _keep_if_better(self, trial: Layout) -> None:
        value = self._appraisal.value(trial)
        if value > self.value + _LEAST_GAIN:
            self.layout = trial.copy()
            self.value = value

    def _put(self, layout: Layout, unit: str, place: str, target: str | None) -> None:
        layout.put(unit, place, target, halted=not self._board.bit[place] & self._options[unit].ready)

    def _has_room(self, layout: Layout, unit: str, place: str) -> bool:
        return place not in layout.stacks or self._can_stack(unit, layout.others_in(place, unit))

    def _likely_hexes(self, rest: Layout, unit: str, targets: Hexes, count: int) -> list[str]:
        """The best few by a rough rating, given where the rest of the army is."""
        appraisal = self._appraisal
        board = self._board
        options = self._options[unit]
        places = [place for place in board.hexes(options.anywhere) if self._has_room(rest, unit, place)]
        if len(places) <= count:
            return places
        friends, zoc = appraisal.footprint(rest)
        reach = appraisal.threats.reach(friends, zoc)
        uncovered = reach.anywhere & ~zoc & ~appraisal.enemies
        retreats = board.beside(appraisal.enemies) & ~appraisal.enemies & ~zoc & ~friends
        open_retreats = retreats & board.beside(targets)
        attack_hexes = board.beside(targets) & options.ready
        attacked = board.beside(reach.attacking)
        threatened = board.in_or_beside(reach.anywhere) | (board.capital & appraisal.threats.beyond_the_line)
        cities_at_stake = (~appraisal.held | threatened) & ~friends
        posts = appraisal.supply_posts(rest, unit, reach)

        def rating(place: str) -> float:
            bit = board.bit[place]
            covered = bit | board.adjacent[place]
            value = appraisal.bearings.of(unit, place) + _CHANCE_PICK * self._random.random()
            value += _HEX_DENIED * (covered & uncovered).bit_count()
            value += _RETREAT_CLOSED * (covered & open_retreats).bit_count()
            if bit & attack_hexes:
                value += _JOINS_ATTACK
            if bit & posts.safe:
                value += _OWN_LINE_SAFE
            if bit & posts.corridor:
                value += _HOLDS_CORRIDOR
            if bit & posts.relief:
                value += _RELIEVES
            if bit & cities_at_stake:
                value += _GARRISON_SHARE * appraisal.stakes.cities.get(place, 0)
            if bit & attacked and place not in rest.stacks:
                value -= _DANGER_SHARE * appraisal.threats.loss(place, (unit,), _USUAL_HEXSIDES, False, False)
            return value

        return nlargest(count, places, key=rating)

    def _promising_targets(self) -> list[str]:
        """The enemy hexes that could be attacked at fair odds, the best first."""
        appraisal = self._appraisal
        position = appraisal.position
        ratings = {}
        for target in units.enemy_hexes(self._index, position, appraisal.side):
            adjacent = self._board.adjacent[target]
            able = [unit for unit, options in self._options.items() if options.ready & adjacent]
            defenders = tuple(units.units_in(position, target))
            defence = sum(units.strength(self._index, position, unit) for unit in defenders)
            ratio = min(_BEST_RATIO, sum(self._strength[unit] for unit in able) / defence)
            if position.unsupplied.issuperset(defenders):
                ratio += self._index.limits.unsupplied_shift
            if ratio >= _LEAST_RATIO:
                prize = appraisal.stakes.of_stack(defenders).surrendered + appraisal.stakes.cities.get(target, 0)
                ratings[target] = prize * (ratio + self._board.terrain[target].shift) * (1 + self._random.random())
        return sorted(ratings, key=ratings.__getitem__, reverse=True)

    def _try_attack(self, target: str, *, borrowing: bool, least_attackers: int = 1) -> None:
        """Brings one unit after another against a hex, and keeps the best of those layouts if it is a gain."""
        trial = self.layout.copy()
        adjacent = self._board.adjacent[target]
        able = [unit for unit, options in self._options.items() if options.ready & adjacent]
        free = [unit for unit in able if trial.targets.get(unit) != target and (borrowing or unit not in trial.targets)]
        position = self._appraisal.position
        wanted = _AMPLE_RATIO * units.total_strength(self._index, position, units.units_in(position, target))
        for attackers in range(1, _MOST_ATTACKERS + 1):
            recruit = self._next_attacker(trial, target, free)
            if recruit is None:
                return
            unit, place = recruit
            free.remove(unit)
            self._put(trial, unit, place, target)
            if attackers >= least_attackers:
                self._keep_if_better(trial)
            wanted -= self._strength[unit]
            if wanted <= 0 and attackers > least_attackers:
                return

    def _next_attacker(self, layout: Layout, target: str, free: list[str]) -> tuple[str, str] | None:
        """The unit and hex that add most to an attack, by closing the ring and by strength, for least loss."""
        appraisal = self._appraisal
        board = self._board
        attacking = board.mask([layout.at[unit] for unit, attacked in layout.targets.items() if attacked == target])
        staying = board.mask([place for unit, place in layout.at.items() if unit not in free])
        open_retreats = board.adjacent[target] & ~board.in_or_beside(attacking | staying) & ~appraisal.enemies
        ratings = {}
        for unit in free:
            start = layout.at[unit]
            merit = self._strength[unit] * _SP_JOINING + _CHANCE_PICK * self._random.random()
            merit -= appraisal.bearings.of(unit, start)
            if unit in layout.targets:
                merit -= _JOINS_ATTACK
            for place in board.hexes(self._options[unit].ready & board.adjacent[target]):
                if self._has_room(layout, unit, place) and layout.halted.isdisjoint(layout.others_in(place, unit)):
                    closed = ((board.bit[place] | board.adjacent[place]) & open_retreats).bit_count()
                    ratings[unit, place] = merit + appraisal.bearings.of(unit, place) + _RING_CLOSED * closed
        return max(ratings, key=ratings.__getitem__, default=None)
