"""How a run of games came out, with the error of each share."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from maproom.core.engine.game import Result, Side
from maproom.core.engine.scenario import Scenario

_Z = 1.96  # for 95%


class Proportion(NamedTuple):
    times: int
    games: int

    @property
    def chance(self) -> float:
        return self.times / self.games if self.games else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which stays honest near 0 and 1."""
        n = self.games + _Z**2
        centre = (self.times + _Z**2 / 2) / n
        reach = _Z * sqrt(self.times * (1 - self.chance) + _Z**2 / 4) / n
        return max(0, centre - reach), min(1, centre + reach)

    @property
    def error(self) -> float:
        low, high = self.interval
        return max(self.chance - low, high - self.chance)


class Results:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._counts: Counter[tuple[Side | None, str]] = Counter()
        self._leads: Counter[tuple[Side | None, str]] = Counter()
        self.games = 0

    def add(self, result: Result) -> None:
        first, *rest = (result.score[side.id] for side in self._scenario.sides)
        self.games += 1
        self._counts[result.winner, result.level] += 1
        self._leads[result.winner, result.level] += first - max(rest)

    def wins(self, side: Side | None) -> Proportion:
        """With None, the draws."""
        return Proportion(sum(times for (winner, _), times in self._counts.items() if winner == side), self.games)

    def share(self, winner: Side | None, level: str) -> Proportion:
        return Proportion(self._counts[winner, level], self.games)

    def outcomes(self, *others: "Results") -> list[tuple[Side | None, str]]:
        """Each winner and level that has come up, here or in `others`: from the first side's best to its worst."""
        first, *rest = (side.id for side in self._scenario.sides)
        leads = {key: each._leads[key] / times for each in (*others, self) for key, times in each._counts.items()}
        return sorted(leads, key=lambda key: ([first, None, *rest].index(key[0]), -leads[key]))

    def label(self, winner: Side | None, level: str) -> str:
        return f"{self._scenario.side(winner).name} {level}" if winner else level.capitalize()
