"""Plays a plan out on the real rules, with one draw of the secrets and the dice."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from maproom.core.ai.strategy import Aim, AnyStrategy, Choice, Plan, Situation
from maproom.core.engine.game import CHANCE, Move, Side, Tell


class Luck:
    """The secrets and dice of one numbered sample. Each odd sample rolls high where the one before it rolled low."""

    def __init__(self, seed: str, sample: int) -> None:
        self.secrets = Random(f"{seed}/secrets/{sample}")
        self.choices = Random(f"{seed}/choices/{sample}")
        self._dice_seed = f"{seed}/dice/{sample // 2}"
        self._is_mirrored = sample % 2 == 1
        self._dice: dict[str, Random] = {}

    def roll(self, strategy: AnyStrategy, state: Any) -> Move:
        """Chance's move."""
        name = strategy.dice_name(state)
        if name not in self._dice:
            self._dice[name] = Random(f"{self._dice_seed}/{name}")
        moves = strategy.game.moves(state)
        weights = strategy.game.weights(state)
        if self._is_mirrored:
            moves = moves[::-1]
            weights = weights[::-1]
        [move] = self._dice[name].choices(moves, weights)
        return move


def choice_by(strategy: AnyStrategy, plan: Plan | None, situation: Situation[Any]) -> Choice:
    """The plan's move, or the quick policy's if it has none."""
    choice = plan.choose(situation) if plan else None
    return choice or strategy.quick(situation)


class Playout:
    """One side follows a plan to the end of the phase. The quick policy makes every other move."""

    def __init__(
        self, strategy: AnyStrategy, start: Any, side: Side, aim: Aim | None, plan: Plan | None, luck: Luck
    ) -> None:
        self._strategy = strategy
        self._start = start
        self._phase = strategy.phase(start)
        self._side = side
        self._aim = aim
        self._plan = plan
        self._luck = luck
        self.state = start

    def run(self, tell: Tell = None) -> Iterator[Move]:
        """Plays on to the horizon, and pauses after each move."""
        while not self.is_over:
            move = self.next_choice().move
            self.make(move, tell)
            yield move

    def finish(self) -> None:
        """Plays on to the horizon, with no pause."""
        for _ in self.run():
            pass

    @property
    def is_over(self) -> bool:
        strategy = self._strategy
        return strategy.game.to_move(self.state) is None or strategy.is_horizon(self._start, self.state)

    def next_choice(self) -> Choice:
        game = self._strategy.game
        mover = game.to_move(self.state)
        if mover == CHANCE:
            return Choice(self._luck.roll(self._strategy, self.state))
        is_own = mover == self._side
        aim = self._aim if is_own else None
        situation = Situation(game.view(self.state, mover), partial(game.moves, self.state), aim, self._luck.choices)
        return choice_by(self._strategy, self._plan if is_own else None, situation)

    def make(self, move: Move, tell: Tell = None) -> None:
        self.state = self._strategy.game.apply(self.state, move, tell)
        if self._plan and self._strategy.phase(self.state) != self._phase:
            self._plan = None

    def worth(self) -> float:
        return self._strategy.worth(self.state, self._side, self._aim)
