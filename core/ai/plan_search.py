"""Chooses among a phase's plans by successive halving: plays each out, drops the worse half, and goes on."""

from collections.abc import Iterator
from functools import partial
from math import ceil, log2
from random import Random
from threading import Lock
from typing import Any

from maproom.core.ai.budget import IsTimeUp
from maproom.core.ai.playout import Luck, Playout
from maproom.core.ai.strategy import Aim, AnyStrategy, Effort, Plan, Situation
from maproom.core.engine.game import Side

_DECIMALS = 9  # the last bit of exp differs between machines, and must not break a tie


class _Candidate:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.worths: list[float] = []
        """What came of it, in each sample so far."""

    def merit(self) -> float:
        return round(sum(self.worths) / len(self.worths) + self.plan.bonus, _DECIMALS)


class PlanSearch:
    """One search, from one side's view. It can be paused and taken up again, and ends the same either way."""

    def __init__(
        self, strategy: AnyStrategy, view: Any, side: Side, aim: Aim | None, effort: Effort, seed: str
    ) -> None:
        self._strategy = strategy
        self._view = view
        self._side = side
        self._effort = effort
        self._seed = seed
        self._moves_made = 0
        self._lock = Lock()
        self._steps = self._search()
        self._has_begun = False
        self.aim = aim
        self.best: Plan | None = None
        """So far. None if the game has no plan for this phase."""
        self.is_finished = False

    def run(self, is_time_up: IsTimeUp | None = None) -> Plan | None:
        """Searches on until the work is done or the time is up. It always gets as far as the likeliest plan."""
        while not self.is_finished:
            if self._has_begun and is_time_up and is_time_up():
                break
            with self._lock:  # two threads may take turns at one search
                try:
                    next(self._steps)
                except StopIteration:
                    self.is_finished = True
                self._has_begun = True
        return self.best

    def _search(self) -> Iterator[None]:
        """Pauses after each move that it plays and, once it has a plan, whenever the strategy does."""
        candidates: list[_Candidate] = []
        for plan in self._strategy.plans(self._situation()):
            if plan:
                candidates.append(_Candidate(plan))
                self.best = candidates[0].plan
            if candidates:
                yield
            if len(candidates) == self._effort.plans:
                break
        if len(candidates) <= 1:
            return
        stages = ceil(log2(len(candidates)))
        for stage in range(1, stages + 1):
            samples = max(1, self._effort.playouts // (stages * len(candidates)))
            yield from self._sample(candidates, samples, self._effort.moves * stage / stages)
            candidates.sort(key=_Candidate.merit, reverse=True)  # of equals, the likelier stays ahead
            self.best = candidates[0].plan
            if self._moves_made >= self._effort.moves:
                return
            del candidates[ceil(len(candidates) / 2) :]

    def _situation(self) -> Situation[Any]:
        game = self._strategy.game
        random = Random(self._seed)
        state = game.resample(self._view, random)
        return Situation(self._view, partial(game.moves, state), self.aim, random)

    def _sample(self, candidates: list[_Candidate], samples: int, most_moves: float) -> Iterator[None]:
        """Plays every candidate out on each of some new samples: on fewer, once that many moves have been made."""
        for _ in range(samples):
            for candidate in candidates:
                yield from self._play_out(candidate)
            if self._moves_made >= most_moves:
                return

    def _play_out(self, candidate: _Candidate) -> Iterator[None]:
        luck = Luck(self._seed, len(candidate.worths))
        start = self._strategy.game.resample(self._view, luck.secrets)
        playout = Playout(self._strategy, start, self._side, self.aim, candidate.plan, luck)
        for _ in playout.run():
            self._moves_made += 1
            yield
        candidate.worths.append(playout.worth())
