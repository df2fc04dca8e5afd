"""What attacks are worth to a general, by the exact odds, and how best to share units among them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.game import Side
from maproom.core.games.no_retreat.ai.general.stakes import StackStakes, Stakes
from maproom.core.games.no_retreat.components import TableName
from maproom.core.games.no_retreat.index import Index
from maproom.core.games.no_retreat.rules import battles, odds, stacking, supply, units
from maproom.core.games.no_retreat.scenario import ALLIED, ENEMY, GERMAN
from maproom.core.games.no_retreat.state import Battle, Position

Attackers = tuple[tuple[str, str], ...]
"""Each unit, with the hex that it attacks from."""

# In VP
_HEX_WON = {GERMAN: 0.3, ALLIED: 0.1}
_STUNNED = 0.15  # defenders who retreat with No Actions
_WORN_DOWN_SHARE = 0.6  # of a hex, spread over its defenders' steps: each loss brings its fall nearer
_UNOCCUPIED_SHARE = 0.5  # of a hex that is emptied by a loss, which allows no advance

_RELIEF_SHARE = 0.2  # of what the units that a battle may relieve would cost by surrendering
_COUNTERATTACK_SHARE = 0.5  # of a step, which is about what a counterattack costs the attacker
_SUPPORT_CHANCE = 0.2  # that an attack will get a shift, for each card or marker in hand that gives one
_MOST_SUPPORT_CHANCE = 0.8
_ATTACK_EFFECTS = ("attack", "either", "ignore-terrain")


class Attack(NamedTuple):
    """The best way for some units to attack a hex. It has no table if they can't."""

    value: float
    units: tuple[str, ...] = ()
    table: TableName | None = None


def result_values(
    stack: StackStakes, hex_won: float, own_step: float, trapped: bool, cut_off: bool
) -> dict[str, float]:
    """What each combat result gains the attacker."""
    eliminated = stack.surrendered if trapped or cut_off else stack.destroyed
    step = stack.step + _WORN_DOWN_SHARE * hex_won / stack.steps
    if stack.steps == 1:
        step = _UNOCCUPIED_SHARE * hex_won + (stack.surrendered if cut_off else stack.destroyed)
    stunned = hex_won + (eliminated if trapped else _STUNNED)
    return {
        "A1": -own_step,
        "CA": -own_step * _COUNTERATTACK_SHARE,
        "-": 0,
        "CB": 0,
        "CR": 0,
        "EX": step - own_step,
        "D": stunned if trapped else hex_won,
        "DR": stunned,
        "DS": stunned,
        "D1": step,
        "DE": hex_won + eliminated,
    }


def expected(values: Mapping[str, float], results: Sequence[str]) -> float:
    return sum(map(values.__getitem__, results)) / len(results)


class Attacks:
    """Values one side's attacks on the enemy as he now stands, from wherever its own units might be."""

    def __init__(self, index: Index, position: Position, side: Side, stakes: Stakes) -> None:
        self._index = index
        self._position = position
        self._side = side
        self._stakes = stakes
        self._defenders = units.stacks(position, units.on_map(index, position, ENEMY[side]))
        self._support_chance = min(_MOST_SUPPORT_CHANCE, _SUPPORT_CHANCE * self._supports())
        self._known: dict[tuple[str, Attackers, bool], Attack] = {}
        self._reliefs: dict[str, float] = {}

    def best(self, target: str, attackers: Attackers, trapped: bool) -> Attack:
        """The best attack by all of these units, or by as many as a better table allows."""
        key = (target, attackers, trapped)
        if key not in self._known:
            self._known[key] = max(self._ways(target, attackers, trapped), default=Attack(0), key=_value)
        return self._known[key]

    def values(self, target: str, attackers: Sequence[str], trapped: bool) -> dict[str, float]:
        """What each result would gain."""
        defenders = tuple(self._defenders[target])
        hex_won = _HEX_WON[self._side] * self._stakes.use_left + self._stakes.cities.get(target, 0)
        hex_won += self._relief(target)
        own_step = min(map(self._stakes.step, attackers))
        cut_off = self._position.unsupplied.issuperset(defenders)
        return result_values(self._stakes.of_stack(defenders), hex_won, own_step, trapped, cut_off)

    def _relief(self, target: str) -> float:
        """What clearing a hex is worth for the side's own units that it would bring back into supply."""
        if not self._cut_off or not self._stakes.turns_left:
            return 0
        if target not in self._reliefs:
            at = {unit: place for unit, place in self._position.at.items() if place != target}
            still_cut_off = supply.find_shortages(self._index, replace(self._position, at=at)).unsupplied
            relieved = tuple(sorted(self._cut_off - still_cut_off))
            self._reliefs[target] = _RELIEF_SHARE * self._stakes.of_stack(relieved).surrendered if relieved else 0
        return self._reliefs[target]

    @cached_property
    def _cut_off(self) -> frozenset[str]:
        """The side's units that had no supply at the last check, and have none yet."""
        marked = self._position.unsupplied.intersection(self._index.army[self._side])
        if not marked:
            return marked
        return marked & supply.find_shortages(self._index, self._position).unsupplied

    def _ways(self, target: str, attackers: Attackers, trapped: bool) -> Iterator[Attack]:
        index = self._index
        # The rules find the odds sooner in a position that has only the units of this battle.
        at = dict.fromkeys(self._defenders[target], target) | dict(attackers)
        position = replace(self._position, at=at, blitzing=self._position.blitzing.intersection(at))
        for group in self._groups(tuple(unit for unit, _ in attackers)):
            battle = Battle(self._side, (target,), group)
            values = self.values(target, group, trapped)
            for table in battles.tables_for(index, position, battle):
                column = battles.odds_of(index, position, battle, table).column
                yield Attack(self._with_support(values, table, column), group, table)

    def _groups(self, attackers: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        """All of the attackers; those that the Mobile table allows; and, as they may not mix, each ally's own."""
        index = self._index
        if not attackers:
            return
        yield attackers
        slow = [unit for unit in attackers if unit not in index.mobile]
        if 1 < len(slow) < len(attackers):
            strongest = max(slow, key=lambda unit: index.units[unit].sp)
            yield tuple(unit for unit in attackers if unit in index.mobile or unit == strongest)
        if stacking.mixes_british_and_french(index, attackers):
            for role in ("british", "main"):
                yield tuple(unit for unit in attackers if index.nation_of[unit].role != role)

    def _with_support(self, values: Mapping[str, float], table: TableName, column: int) -> float:
        chart = self._index.tables[table]
        alone = expected(values, odds.column_results(chart, self._side, column))
        if not self._support_chance or column + 1 == len(odds.COLUMNS):
            return alone
        supported = expected(values, odds.column_results(chart, self._side, column + 1))
        return alone + self._support_chance * max(0, supported - alone)

    def _supports(self) -> int:
        position = self._position
        halves = self._index.halves[self._side]
        cards = sum(halves[card].effect in _ATTACK_EFFECTS for card in position.hands[self._side])
        return cards + position.markers[self._side].count("blitz")


def _value(attack: Attack) -> float:
    return attack.value
