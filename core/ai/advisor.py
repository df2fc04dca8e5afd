"""A game's general staff: whole plans, the worth of a move, and trials of how the game may end.

This one needs only the contract and a computer player. A game with a structure to exploit offers its own.
"""

from collections.abc import Callable, Generator, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from maproom.core.ai.budget import Expired
from maproom.core.engine.game import CHANCE, AnyGame, Move, Result

Bot = Callable[[Any, Any, Sequence[Move], Random, Expired | None], Move]
"""Chooses among the legal moves, given the game and its own side's view."""

_TRIALS_OF_A_MOVE = 8


class Trial(NamedTuple):
    result: Result
    facts: frozenset[tuple[str, str]] = frozenset()
    """What came of the plan in hand, each under a heading: ("Taken", "F3 Arras")."""


RunningTrial = Generator[None, None, Trial]
"""A trial under way. It pauses every few milliseconds, so that a screen can run one between keys."""


class Advisor:
    trials: ClassVar[int] = 200
    """How many are worth waiting for."""

    def __init__(self, game: AnyGame, best: Bot, quick: Bot) -> None:
        self.game, self._best, self._quick = game, best, quick

    def plan(self, view: Any, moves: Sequence[Move], random: Random, expired: Expired | None) -> Sequence[Move]:
        """The strongest level's move, and those that it means to follow it with."""
        return [self._best(self.game, view, moves, random, expired)]

    def move_values(self, view: Any, moves: Sequence[Move], random: Random) -> list[float]:
        """The result that the mover can expect from each of some moves, played on well: from -1 to 1."""
        seeds = [random.random() for _ in range(_TRIALS_OF_A_MOVE)]  # the same dice for each move

        def tried(move: Move, random: Random) -> int:
            state = self.game.resample(view, random)
            winner = finish_trial(self.trial(self.game.apply(state, move), random)).result.winner
            return 0 if winner is None else 1 if winner == self.game.to_move(state) else -1

        return [sum(tried(move, Random(seed)) for seed in seeds) / len(seeds) for move in moves]

    def trial(self, state: Any, random: Random, *, as_planned: bool = False) -> RunningTrial:
        """Plays a game out. With `as_planned`, the mover adds nothing to the arrows or marches that they have made."""
        game = self.game
        while mover := game.to_move(state):
            moves = game.moves(state)
            if mover == CHANCE or len(moves) == 1:
                move = random.choices(moves, game.weights(state) if mover == CHANCE else None)[0]
            else:
                move = self._quick(game, game.view(state, mover), moves, random, None)
                yield
            state = game.apply(state, move)
        result = game.result(state)
        assert result is not None
        return Trial(result)


def finish_trial(trying: RunningTrial) -> Trial:
    while True:
        try:
            next(trying)
        except StopIteration as end:
            trial: Trial = end.value
            return trial
