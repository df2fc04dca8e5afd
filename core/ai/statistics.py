"""How a run of games came out, with the error of each share. Trials, reviews and simulations all count with it."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from maproom.core.engine.game import Result, Side
from maproom.core.engine.scenario import Scenario

_Z = 1.96  # standard deviations, for a 95% interval

Outcome = tuple[Side | None, str]
"""A winner, or None for a draw, and the level of the result."""


class Proportion(NamedTuple):
    times: int
    games: int

    @property
    def chance(self) -> float:
        return self.times / self.games if self.games else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest near 0 and 1."""
        adjusted_games = self.games + _Z**2
        centre = (self.times + _Z**2 / 2) / adjusted_games
        half_width = _Z * sqrt(self.times * (1 - self.chance) + _Z**2 / 4) / adjusted_games
        return max(0, centre - half_width), min(1, centre + half_width)

    @property
    def error(self) -> float:
        """How far the further end of the interval lies from the chance."""
        low, high = self.interval
        return max(self.chance - low, high - self.chance)


class Results:
    """One thread may read `wins` while another adds results."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._wins: Counter[Side | None] = Counter()
        self._counts: Counter[Outcome] = Counter()
        self._leads: Counter[Outcome] = Counter()
        """The first side's lead in points, summed over the games with each outcome."""
        self.games = 0

    def add(self, result: Result) -> None:
        first_score, *other_scores = (result.score[side.id] for side in self._scenario.sides)
        self.games += 1
        self._wins[result.winner] += 1
        self._counts[result.winner, result.level] += 1
        self._leads[result.winner, result.level] += first_score - max(other_scores)

    def wins(self, side: Side | None) -> Proportion:
        """With None, the draws."""
        return Proportion(self._wins[side], self.games)

    def net_wins(self, side: Side) -> float:
        """A side's wins less its losses, as a share of the games: from -1 to 1."""
        losses = self.games - self._wins[side] - self._wins[None]
        return (self._wins[side] - losses) / self.games

    def share(self, winner: Side | None, level: str) -> Proportion:
        return Proportion(self._counts[winner, level], self.games)

    def outcomes(self, *others: "Results") -> list[Outcome]:
        """Each that has come up, here or in `others`: from the first side's best to its worst."""
        mean_leads = {}
        for results in (*others, self):
            for outcome, times in results._counts.items():
                mean_leads[outcome] = results._leads[outcome] / times
        first_side, *other_sides = (side.id for side in self._scenario.sides)
        winners = [first_side, None, *other_sides]

        def order(outcome: Outcome) -> tuple[int, float]:
            winner, _ = outcome
            return winners.index(winner), -mean_leads[outcome]

        return sorted(mean_leads, key=order)

    def label(self, winner: Side | None, level: str) -> str:
        return f"{self._scenario.side(winner).name} {level}" if winner else level.capitalize()
