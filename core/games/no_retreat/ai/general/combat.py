"""A general's Combat Phase: which hexes to mark, who attacks each, and in what order."""

from collections.abc import Sequence
from itertools import product
from math import prod

from msgspec.structs import replace

from maproom.core.ai.strategy import Choice, Situation
from maproom.core.engine.game import FINISH
from maproom.core.games.no_retreat.ai.general import reasons
from maproom.core.games.no_retreat.ai.general.appraisal import Appraisal
from maproom.core.games.no_retreat.ai.general.attacks import Attack, expected
from maproom.core.games.no_retreat.ai.general.layout import Layout
from maproom.core.games.no_retreat.rules import battles
from maproom.core.games.no_retreat.rules.odds import RETREATS
from maproom.core.games.no_retreat.state import COUNTERBLOWS, Battle
from maproom.core.games.no_retreat.view import View

_MOST_SHARINGS_TRIED = 128  # beyond this, they are improved a unit at a time
UNANSWERED = -5.0  # the value of leaving a Counterblow with no attacker, which the rules forbid
_LEAST_GAIN = 0.04  # in VP, for another Target
_SHOCK_MARKER = 0.05
_WORTH_A_SPARE_TARGET = 0.7  # in VP, if another battle's advance were to close the ring


class Allocation:
    """Shares the units that are free to attack among some hexes, since each attacks only once."""

    def __init__(self, appraisal: Appraisal) -> None:
        self._appraisal = appraisal
        self._position = appraisal.position
        self._passable = appraisal.enemy_passable(*appraisal.footprint(appraisal.layout()))
        self._able: dict[str, tuple[str, ...]] = {}
        self._known: dict[tuple[str, tuple[str, ...]], Attack] = {}

    def able(self, target: str) -> tuple[str, ...]:
        if target not in self._able:
            appraisal = self._appraisal
            self._able[target] = battles.attackers(appraisal.index, self._position, appraisal.side, target)
        return self._able[target]

    def is_trapped(self, target: str) -> bool:
        return self._appraisal.is_trapped(target, self._passable)

    def value(self, targets: Sequence[str]) -> float:
        return sum(attack.value for attack in self.best(targets).values())

    def value_if_trapped(self, target: str) -> float:
        return self._appraisal.attacks.best(target, self._placed(self.able(target)), True).value

    def best(self, targets: Sequence[str]) -> dict[str, Attack]:
        """The attack on each hex. One that is not worth making has no units."""
        attacks = {}
        for group in self._linked(targets):
            attacks.update(self._best_sharing(group))
        return attacks

    def _linked(self, targets: Sequence[str]) -> list[list[str]]:
        """The hexes, in groups that have no attacker in common."""
        groups: list[list[str]] = []
        for target in targets:
            able = set(self.able(target))
            joined = [group for group in groups if any(able.intersection(self.able(other)) for other in group)]
            groups = [group for group in groups if group not in joined]
            groups.append(sorted([target, *(other for group in joined for other in group)]))
        return groups

    def _best_sharing(self, targets: list[str]) -> dict[str, Attack]:
        choices: dict[str, list[str]] = {}
        for target in targets:
            for unit in self.able(target):
                choices.setdefault(unit, []).append(target)

        def attacks(sharing: Sequence[str]) -> dict[str, Attack]:
            orders = list(zip(choices, sharing, strict=True))
            return {
                target: self._attack(target, tuple(unit for unit, order in orders if order == target))
                for target in targets
            }

        def value(sharing: Sequence[str]) -> float:
            return sum(attack.value for attack in attacks(sharing).values())

        if prod(map(len, choices.values())) <= _MOST_SHARINGS_TRIED:
            return attacks(max(product(*choices.values()), key=value))
        starts = [[first if first in each else each[0] for each in choices.values()] for first in targets]
        sharing = max(starts, key=value)
        for number, each in [*enumerate(choices.values())] * 2:
            sharing = max(([*sharing[:number], target, *sharing[number + 1 :]] for target in each), key=value)
        return attacks(sharing)

    def _attack(self, target: str, attackers: tuple[str, ...]) -> Attack:
        key = (target, attackers)
        if key not in self._known:
            attack = self._appraisal.attacks.best(target, self._placed(attackers), self.is_trapped(target))
            is_compulsory = self._position.targets.get(target) in COUNTERBLOWS
            if is_compulsory and not attack.table:
                attack = Attack(UNANSWERED)
            elif not is_compulsory and attack.value <= 0:
                attack = Attack(0)
            self._known[key] = attack
        return self._known[key]

    def _placed(self, attackers: Sequence[str]) -> tuple[tuple[str, str], ...]:
        return tuple((unit, self._position.at[unit]) for unit in sorted(attackers))


def marked_hexes(appraisal: Appraisal) -> list[str]:
    """The enemy's hexes that have a Target or a Counterblow."""
    bits = appraisal.index.board.bit
    return sorted(place for place in appraisal.position.targets if bits[place] & appraisal.enemies)


def layout_with_battles(appraisal: Appraisal) -> Layout:
    """The side's layout, with the attacks that it has yet to make in this phase, whose rings an advance may close."""
    layout = appraisal.layout()
    if appraisal.position.active == appraisal.side:
        for target, attack in Allocation(appraisal).best(marked_hexes(appraisal)).items():
            layout.targets.update(dict.fromkeys(attack.units, target))
    return layout


def next_target(appraisal: Appraisal, situation: Situation[View]) -> Choice:
    """The Target that adds most. Spare ones go where an advance might close a ring, since they may simply lapse."""
    allocation = Allocation(appraisal)
    marked = marked_hexes(appraisal)
    places = [move.split()[1] for move in situation.moves if move.startswith("target")]
    places = [place for place in places if allocation.value_if_trapped(place) > _LEAST_GAIN]
    so_far = allocation.value(marked)
    gains = {place: allocation.value([*marked, place]) - so_far for place in places}
    best = max(gains, key=gains.__getitem__, default=None)
    if best and gains[best] > _LEAST_GAIN:
        may_shock = f"shock {best}" in situation.moves
        is_shock = may_shock and _shock_gain(appraisal, allocation, marked, best) > _SHOCK_MARKER
        return Choice(f"{'shock' if is_shock else 'target'} {best}", _purpose(appraisal, allocation, best))
    spare = max(places, key=allocation.value_if_trapped, default=None)
    if marked and spare and allocation.value_if_trapped(spare) > _WORTH_A_SPARE_TARGET:
        return Choice(f"target {spare}", "keeps an attack open, in case another battle changes the odds")
    return Choice(FINISH, "no other attack is worth making")


def _shock_gain(appraisal: Appraisal, allocation: Allocation, marked: list[str], target: str) -> float:
    """What a Shock marker's shift would add to an attack, less the step that it costs if the hex isn't cleared."""
    attack = allocation.best([*marked, target])[target]
    if not attack.table:
        return 0
    battle = Battle(appraisal.side, (target,), attack.units)
    shocked = replace(appraisal.position, targets={target: "shock"})
    plain_odds = battles.odds_of(appraisal.index, appraisal.position, battle, attack.table)
    shock_odds = battles.odds_of(appraisal.index, shocked, battle, attack.table)
    values = appraisal.attacks.values(target, attack.units, allocation.is_trapped(target))
    risk = (1 - shock_odds.chance(*RETREATS, "DE")) * min(map(appraisal.stakes.step, attack.units))
    return expected(values, shock_odds.results) - expected(values, plain_odds.results) - risk


def _purpose(appraisal: Appraisal, allocation: Allocation, target: str) -> str:
    enemy = reasons.enemy_at(appraisal.index, target)
    if appraisal.position.targets.get(target) in COUNTERBLOWS:
        return "a Counterblow must be attacked, and these units can best be spared"
    if allocation.is_trapped(target):
        return f"attacks {enemy}, with no way left to retreat"
    if target in appraisal.position.cities:
        return f"tries to take {enemy}"
    return f"tries to break the line near {reasons.name_of(appraisal.index, target)}"


def next_battle(appraisal: Appraisal, situation: Situation[View]) -> Choice | None:
    """First the battles that have least to gain by waiting for another's advance. None if the plan has none left."""
    allocation = Allocation(appraisal)
    attacks = allocation.best(marked_hexes(appraisal))
    planned = [place for place, attack in attacks.items() if attack.table and f"attack {place}" in situation.moves]
    if not planned:
        return Choice(FINISH, "no attack that is left is worth its risk") if FINISH in situation.moves else None

    def precedence(place: str) -> tuple[bool, float]:
        attackers = tuple((unit, appraisal.position.at[unit]) for unit in attacks[place].units)
        gain_by_waiting = appraisal.attacks.best(place, attackers, True).value - attacks[place].value
        return attacks[place].value <= 0, gain_by_waiting

    first = min(planned, key=precedence)
    return Choice(f"attack {first}", _purpose(appraisal, allocation, first))


def assemble(appraisal: Appraisal, situation: Situation[View]) -> Choice | None:
    """Leaves out the units that are wanted elsewhere, and chooses the table. None if the rules won't have that."""
    battle = battles.current(appraisal.position)
    if battle.kind != "attack" or len(battle.hexes) > 1:
        return None
    attack = Allocation(appraisal).best(marked_hexes(appraisal))[battle.hexes[0]]
    if not attack.table:
        return None
    spared = [unit for unit in battle.units if unit not in attack.units]
    wanted = [Choice(f"drop {unit}", "leaves out a unit that does more outside this battle") for unit in spared]
    wanted.append(Choice(f"assault {attack.table}", "its results gain most, for the losses that they risk"))
    return next((choice for choice in wanted if choice.move in situation.moves), None)
