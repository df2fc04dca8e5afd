"""Searches a whole turn's plan. Battles are weighed by their exact odds, and what follows by the valuation."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from maproom.core.ai.budget import Budget, BudgetSpent
from maproom.core.ai.value_network import ValueNetwork
from maproom.core.games.blitzkrieg.ai import heuristics
from maproom.core.games.blitzkrieg.ai.fast_model import Arrows, FastModel, Position
from maproom.core.games.blitzkrieg.ai.features import AFTER_GERMAN_MARCHES, AFTER_MARCHES, BEFORE_MARCHES, features

Worth = Callable[[Position, int], float]
Targets = dict[int, int]
"""The area that each troop is to attack."""

_REMEMBERED = 20_000
_LEAD_SHARE, _GREAT_LEAD = 0.2, 400  # so that a game that is decided is still played for points


class Rank(NamedTuple):
    """How hard a level looks."""

    work: int
    glance: int
    """The ways that the battles can go that are weighed for each plan; and `study`, for the best few."""
    review: int
    replies: int
    restarts: int
    beam: int


def worth_of(table: FastModel, valuation: ValueNetwork) -> Worth:
    """From -1, a great Allied victory, to 1."""
    victory = table.rules.victory

    @lru_cache(_REMEMBERED)
    def worth(position: Position, stage: int) -> float:
        if position.turn < table.rules.turns:
            return valuation(features(table, position, stage))
        if stage == AFTER_MARCHES or not table.can_leave_port(position):
            position = table.next_turn(position)
        lead = table.lead(position)
        level = sum((lead >= each.lead) - (-lead >= each.lead) for each in victory.levels) / len(victory.levels)
        if table.losses(position) >= victory.complete_losses and position.german & table.goals:
            level = 1
        return (1 - _LEAD_SHARE) * level + _LEAD_SHARE * max(-1, min(1, lead / _GREAT_LEAD))

    return worth


@cache
def _strata(area: int, count: int) -> tuple[float, ...]:
    """Dice for an area that are spread evenly, and are the same for every plan, so that plans compare fairly."""
    return tuple(Random(area).sample([(each + 0.5) / count for each in range(count)], count))


class Planner:
    def __init__(self, table: FastModel, worth: Worth, rank: Rank, budget: Budget, random: Random) -> None:
        self.table, self.rank, self._worth, self._budget, self._random = table, rank, worth, budget, random

    def worth(self, position: Position, stage: int) -> float:
        self._budget.spend()
        return self._worth(position, stage)

    def battles(self, position: Position, arrows: Arrows, ways: int, schwerpunkt: int | None = None) -> float:
        """Exact where the battles can go in no more than so many `ways`."""
        table, battles = self.table, self.table.battles(position)
        if schwerpunkt is None:
            schwerpunkt = heuristics.schwerpunkts(table, position, battles)[0]
        chances = [(1 << battle.area, table.chance(battle, schwerpunkt)) for battle in battles]
        outcomes = {0: 1.0}
        if 2 ** len(battles) <= ways:
            for bit, chance in chances:
                both = ((0, 1 - chance), (bit, chance))
                outcomes = {won | more: p * q for won, p in outcomes.items() for more, q in both if q}
        else:
            outcomes, dice = {}, [_strata(battle.area, ways) for battle in battles]
            for throw in zip(*dice, strict=True):
                won = sum(bit for (bit, chance), die in zip(chances, throw, strict=True) if die < chance)
                outcomes[won] = outcomes.get(won, 0) + 1 / ways
        committed = sum(battle.committed for battle in battles)
        return sum(
            p * self.worth(table.after_battles(position, arrows, committed, won), BEFORE_MARCHES)
            for won, p in outcomes.items()
        )

    def replied(self, position: Position, arrows: Arrows, ways: int, replies: int) -> float:
        """After the best of the Allies' likeliest `replies`: their arrival, then their arrow."""
        first, *others = heuristics.arrival_places(self.table, position)
        answers = heuristics.allied_arrows(self.table, first, arrows)[:replies]
        answers += (heuristics.allied_arrows(self.table, other, arrows)[0] for other in others[: replies // 2])
        return min(self.battles(*answer, ways) for answer in answers)

    # Arrows

    def arrows(self, position: Position, arrows: Arrows) -> tuple[float, Targets]:
        """The German arrows still to place: a climb from instinct's, then more from plans near the best."""
        table, rank = self.table, self.rank
        options = heuristics.attacks(table, position, table.germans)
        choices = {attack.troop: [each.area for each in options if each.troop == attack.troop] for attack in options}
        start = {
            a.troop: a.area for a in heuristics.spread_out(options, heuristics.attacked(table, position, table.germans))
        }
        seen: dict[frozenset[tuple[int, int]], float] = {}

        def weighed(plan: Targets, ways: int, replies: int) -> float:
            at = tuple(plan.get(troop, area) for troop, area in enumerate(position.at))
            if any(
                sum(at[troop] == area for troop in table.germans) > table.rules.planning.room for area in plan.values()
            ):
                return -2
            return self.replied(position._replace(at=at), arrows | {t: position.at[t] for t in plan}, ways, replies)

        def glanced(plan: Targets) -> float:
            if (key := frozenset(plan.items())) not in seen:
                seen[key] = weighed(plan, rank.glance, 1)
            return seen[key]

        studied: dict[frozenset[tuple[int, int]], float] = {}
        with suppress(BudgetSpent):
            for restart in range(1 + rank.restarts):
                _climb(start, choices, glanced, pairs=restart > 0 and restart == rank.restarts)
                for key in sorted(seen, key=seen.__getitem__, reverse=True)[: 2 + restart if rank.restarts else 0]:
                    if key not in studied:
                        studied[key] = weighed(dict(key), rank.review, rank.replies)
                start = dict(max(seen, key=seen.__getitem__))
                for troop in self._random.sample(list(choices), min(2, len(choices)) * (restart + 1 < rank.restarts)):
                    start[troop] = self._random.choice(choices[troop])
        found = {key: worth for key, worth in (studied or seen).items() if worth > -2} or {frozenset(start.items()): 0}
        best = max(found, key=found.__getitem__)
        return found[best], dict(sorted(best, key=lambda arrow: -table.ground.vp[arrow[1]]))

    # Marches

    def marches(self, position: Position, army: tuple[int, ...]) -> tuple[float, list[tuple[int, int]]]:
        """A beam search over the order of marches, since one may make room for the next."""
        sign, stage = (1, AFTER_GERMAN_MARCHES) if army is self.table.germans else (-1, AFTER_MARCHES)

        def settled(after: Position) -> float:
            # Those that stay put are as spent as those that march, so that both are weighed alike.
            return sign * self._worth(after._replace(spent=after.spent | sum(1 << troop for troop in army)), stage)

        best: tuple[float, list[tuple[int, int]]] = (settled(position), [])
        beam = [(position, best[1])]
        with suppress(BudgetSpent):
            while beam:
                record, found = best[0], {}
                for before, plan in beam:
                    for march in self.table.marches(before, army):
                        after = self.table.marched(before, *march)
                        if after not in found:
                            self._budget.spend()
                            found[after] = (settled(after), [*plan, march])
                            best = max(best, found[after], key=lambda each: each[0] - 1e-4 * len(each[1]))
                ranked = sorted(found, key=lambda after: -found[after][0])[: self.rank.beam]
                patient = self.rank.beam > 1 and len(beam[0][1]) == len(best[1])
                beam = [(after, found[after][1]) for after in ranked if best[0] > record or patient]
        return sign * best[0], best[1]


def _climb(plan: Targets, choices: dict[int, list[int]], worth: Callable[[Targets], float], *, pairs: bool) -> None:
    best = worth(plan)
    while better := next(
        ((w, other) for other in _neighbours(plan, choices, pairs) if (w := worth(other)) > best), None
    ):
        best, plan = better


def _neighbours(plan: Targets, choices: dict[int, list[int]], pairs: bool) -> Iterator[Targets]:
    """With one troop's orders changed; then with one taking over another's attack, which goes elsewhere."""

    def changed(plan: Targets, troop: int) -> Iterator[Targets]:
        rest = {other: area for other, area in plan.items() if other != troop}
        yield from [rest] * (troop in plan)
        yield from (rest | {troop: area} for area in choices[troop] if area != plan.get(troop))

    for troop in choices:
        yield from changed(plan, troop)
    for one, other in combinations(choices, 2):
        for taker, giver in ((one, other), (other, one)):
            if plan.get(giver) in choices[taker] and plan.get(taker) != plan[giver]:
                yield from changed(plan | {taker: plan[giver]}, giver)
            elif pairs and taker == one:
                yield from (second for first in changed(plan, one) for second in changed(first, other))
