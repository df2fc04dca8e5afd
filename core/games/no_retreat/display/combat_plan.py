"""A Combat Phase as one plan: which units attack which marked hex, with each unit in one battle only."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.game import Move, Side
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, declaring, retreats, units
from maproom.core.games.no_retreat.rules.odds import RESULTS, RETREATS, SUCCESSES, Odds
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle, Position

_RANK = {result: rank for rank, result in enumerate(RESULTS)}
_SUCCESS_BONUS = 6  # on top of a result's rank

_Assignment = Mapping[str, str]
"""The hex that each unit attacks. A unit that is left out has none."""


class Attack(NamedTuple):
    """A battle whose table is chosen, and its odds."""

    battle: Battle
    odds: Odds


class CombatPlan(NamedTuple):
    attacks: tuple[Attack, ...]
    """The most promising first."""
    lapsing: tuple[str, ...]
    """The marked hexes that no unit is left to attack."""

    def attack_on(self, place: str) -> Attack | None:
        return next((attack for attack in self.attacks if place in attack.battle.hexes), None)


class _Merit(NamedTuple):
    """How good a part of a plan is. Each field outweighs all those after it."""

    legal: int = 0
    counterblows: int = 0
    attacks: int = 0
    promise: int = 0
    attackers: int = 0


def attack_with(index: Index, position: Position, battle: Battle, *, trapped: bool | None = None) -> Attack | None:
    """A battle on the table that is chosen, or else on the more promising; None if it has no table.

    A caller that knows whether the defenders are trapped may say.
    """
    if not battle.units:
        return None
    if battles.is_unblocked(position, battle):  # the rules add this shift as the table is chosen
        battle = battles.with_shift(battle, battle.side, "Blanchard", 1)
    options = [
        Attack(replace(battle, table=table), battles.odds_of(index, position, battle, table))
        for table in battles.possible_tables(index, position, battle)
    ]
    if len(options) < 2:
        return next(iter(options), None)
    if trapped is None:
        trapped = _are_trapped(index, position, battle.hexes)
    return max(options, key=lambda attack: _promise(attack.odds, trapped=bool(trapped)))


def _are_trapped(index: Index, position: Position, hexes: Sequence[str]) -> bool:
    return not any(retreats.can_retreat(index, position, unit) for unit in units.units_in(position, *hexes))


def _promise(odds: Odds, *, trapped: bool) -> int:
    """A measure of the six results, for comparing attacks. A retreat eliminates defenders who are trapped."""
    total = 0
    for result in odds.results:
        total += _RANK["DE" if trapped and result in RETREATS else result]
        if result in SUCCESSES:
            total += _SUCCESS_BONUS
    return total


def plan_for(index: Index, position: Position, side: Side) -> CombatPlan:
    """Shares a side's free units among the marked hexes: an attacker for each if it can, and then the best odds."""
    places = [place for place in units.enemy_hexes(index, position, side) if place in position.targets]
    planner = _Planner(index, position, side, places)
    attacks = planner.attacks()
    attacked = {place for attack in attacks for place in attack.battle.hexes}
    attacks.sort(key=lambda attack: attack.odds.chance(*SUCCESSES), reverse=True)
    return CombatPlan(tuple(attacks), tuple(place for place in places if place not in attacked))


def between_battles(index: Index, position: Position) -> CombatPlan | None:
    """The active side's plan; None while a battle is open, or if no hex is marked."""
    if position.active is None or position.battle or not position.targets:
        return None
    return plan_for(index, position, position.active)


def plan_beside(index: Index, position: Position, battle: Battle) -> CombatPlan:
    """The plan for the other marked hexes, if this battle is fought as it stands."""
    others = {place: marker for place, marker in position.targets.items() if place not in battle.hexes}
    rest = replace(position, targets=others, acted=position.acted | set(battle.units))
    return plan_for(index, rest, battle.side)


def next_move(index: Index, position: Position, moves: Sequence[Move]) -> Move | None:
    """The move that brings the battle being put together nearer to the plan; None if there is no such move."""
    battle = battles.current(position)
    planned = plan_for(index, position, battle.side).attack_on(battle.hexes[0]) if battle.kind == "attack" else None
    wanted = []
    if planned:
        wanted += [f"include {place}" for place in planned.battle.hexes if place not in battle.hexes]
        if not set(planned.battle.units).isdisjoint(battle.units):
            wanted += [f"drop {unit}" for unit in battle.units if unit not in planned.battle.units]
    as_it_stands = attack_with(index, position, battle)
    if as_it_stands:
        wanted.append(f"assault {as_it_stands.battle.table}")
    return next((move for move in wanted if move in moves), None)


class _Planner:
    """Starts from an even share, and moves or swaps units while that improves the plan."""

    def __init__(self, index: Index, position: Position, side: Side, places: Sequence[str]) -> None:
        self._index = index
        self._position = position
        self._side = side
        self._able = {place: battles.attackers(index, position, side, place) for place in places}
        self._trapped = {place: _are_trapped(index, position, [place]) for place in places}
        self._options: dict[str, list[str]] = {}
        for place, attackers in self._able.items():
            for unit in attackers:
                self._options.setdefault(unit, []).append(place)
        self._merits: dict[tuple[str, tuple[str, ...]], _Merit] = {}

    def attacks(self) -> list[Attack]:
        assignment = self._even_share()
        while True:
            best = max(self._variations(assignment), key=self._merit, default=assignment)
            if self._merit(best) <= self._merit(assignment):
                break
            assignment = best
        found = [self._attack(place, self._attackers(assignment, place)) for place in self._able]
        return self._with_counterblows_answered([attack for attack in found if attack])

    def _even_share(self) -> _Assignment:
        """Each unit, those with no choice first, joins whichever of its hexes has the lowest ratio so far."""
        index = self._index
        position = self._position
        ratios = dict.fromkeys(self._able, 0.0)
        assignment = {}
        for unit in sorted(self._options, key=lambda unit: (len(self._options[unit]), -index.units[unit].sp)):
            place = min(self._options[unit], key=ratios.__getitem__)
            defence = sum(units.strength(index, position, defender) for defender in units.units_in(position, place))
            ratios[place] += units.strength(index, position, unit, attacking=True) / defence
            assignment[unit] = place
        return assignment

    def _variations(self, assignment: _Assignment) -> Iterator[_Assignment]:
        for unit, places in self._options.items():
            for place in places:
                if place != assignment.get(unit):
                    yield {**assignment, unit: place}
        for unit, place in assignment.items():
            if not self._merit_of(place, self._attackers(assignment, place)).legal:
                yield {other: its_hex for other, its_hex in assignment.items() if other != unit}
        for (first, first_hex), (second, second_hex) in combinations(assignment.items(), 2):
            if first_hex != second_hex and first in self._able[second_hex] and second in self._able[first_hex]:
                yield {**assignment, first: second_hex, second: first_hex}

    def _attackers(self, assignment: _Assignment, place: str) -> tuple[str, ...]:
        return tuple(unit for unit in self._able[place] if assignment.get(unit) == place)

    def _attack(self, place: str, attackers: tuple[str, ...]) -> Attack | None:
        battle = Battle(self._side, (place,), attackers)
        return attack_with(self._index, self._position, battle, trapped=self._trapped[place])

    def _merit(self, assignment: _Assignment) -> tuple[int, ...]:
        parts = [self._merit_of(place, self._attackers(assignment, place)) for place in self._able]
        return tuple(sum(column) for column in zip(*parts, strict=True))

    def _merit_of(self, place: str, attackers: tuple[str, ...]) -> _Merit:
        if (place, attackers) not in self._merits:
            self._merits[place, attackers] = self._judge(place, attackers)
        return self._merits[place, attackers]

    def _judge(self, place: str, attackers: tuple[str, ...]) -> _Merit:
        attack = self._attack(place, attackers)
        if attack:
            is_counterblow = self._position.targets[place] in COUNTERBLOWS
            return _Merit(1, is_counterblow, 1, _promise(attack.odds, trapped=self._trapped[place]), len(attackers))
        if not attackers:
            return _Merit(legal=1)
        # Units that can't attack together: the fewer of them, the nearer to a legal battle.
        return _Merit(attackers=-len(attackers))

    def _with_counterblows_answered(self, attacks: list[Attack]) -> list[Attack]:
        """A battle that would use up all who could answer a Counterblow must take in its hex as well."""
        answered = []
        for attack in attacks:
            battle = replace(attack.battle, table=None, shifts=())
            for place in declaring.unanswerable_counterblows(self._index, self._position, battle):
                battle = battles.with_hex(self._index, self._position, battle, place)
            widened = attack_with(self._index, self._position, battle)
            if widened:
                answered.append(widened)
        return answered
