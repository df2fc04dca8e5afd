"""What hints, estimates and reviews ask of a game's computer players: plans, the values of moves, and trials.

Players know it as the staff. This one needs only the contract and a bot; a game with a faster way offers a subclass.
"""

from collections.abc import Callable, Generator, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, TypeVar

from maproom.core.ai.budget import IsTimeUp
from maproom.core.ai.statistics import Results
from maproom.core.engine.game import CHANCE, AnyGame, Move, Result, Side

Bot = Callable[[Any, Any, Sequence[Move], Random, IsTimeUp | None], Move]
"""Chooses among the legal moves, given the game and its own side's view."""

_TRIALS_OF_A_MOVE = 8

_Played = TypeVar("_Played")


class Trial(NamedTuple):
    """How one game came out, played from some position by quick rules of thumb."""

    result: Result
    facts: frozenset[tuple[str, str]] = frozenset()
    """What came of the plan in hand, each under a heading: ("Taken", "F3 Arras")."""


RunningTrial = Generator[None, None, Trial]
"""A trial under way. It pauses every few milliseconds, so that a screen can run one between keys."""

RunningTrials = Generator[None, None, list[Trial]]
"""Likewise, for some trials that are played together."""


class Advisor:
    trials: ClassVar[int] = 200
    """How many are worth waiting for."""
    knows_chances: ClassVar[bool] = False
    """Whether `winning_chance` comes from a search that takes a moment, and not from trials."""

    def __init__(self, game: AnyGame, best: Bot, quick: Bot) -> None:
        """`best` makes the plans, and `quick` plays the trials."""
        self.game = game
        self._best = best
        self._quick = quick

    def plan(self, view: Any, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Sequence[Move]:
        """The strongest level's move, and those that it means to follow it with."""
        return [self._best(self.game, view, moves, random, is_time_up)]

    def plan_to_judge_by(
        self, view: Any, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None
    ) -> Sequence[Move]:
        """The plan that a player's is measured against. A review asks for dozens, so it may be a quicker one."""
        return self.plan(view, moves, random, is_time_up)

    def winning_chance(self, state: Any, side: Side, random: Random, is_time_up: IsTimeUp | None = None) -> float:
        """A side's chance from any state, with good play on both sides, and a draw as half a win."""
        results = Results(self.game.scenario)
        for _ in range(_TRIALS_OF_A_MOVE):
            results.add(finish_trial(self.trial(state, random)).result)
        return (1 + results.net_wins(side)) / 2

    def move_values(self, view: Any, moves: Sequence[Move], random: Random) -> list[float]:
        """The result that the mover can expect from each of some moves: from -1 for a loss to 1 for a win."""
        seeds = [random.random() for _ in range(_TRIALS_OF_A_MOVE)]  # the same dice for each move
        return [self._move_value(view, move, seeds) for move in moves]

    def _move_value(self, view: Any, move: Move, seeds: Sequence[float]) -> float:
        results = Results(self.game.scenario)
        for seed in seeds:
            random = Random(seed)
            state = self.game.resample(view, random)
            mover = self.game.to_move(state)
            results.add(finish_trial(self.trial(self.game.apply(state, move), random)).result)
        assert mover is not None
        return results.net_wins(mover)

    def trial(self, state: Any, random: Random, *, as_planned: bool = False) -> RunningTrial:
        """Plays a game out. With `as_planned`, the mover adds nothing to the arrows or marches that they have made."""
        game = self.game
        while True:
            mover = game.to_move(state)
            if mover is None:
                break
            moves = game.moves(state)
            if mover == CHANCE:
                [move] = random.choices(moves, game.weights(state))
            elif len(moves) == 1:
                [move] = random.choices(moves)
            else:
                move = self._quick(game, game.view(state, mover), moves, random, None)
                yield
            state = game.apply(state, move)
        result = game.result(state)
        assert result is not None
        return Trial(result)

    def trial_batch(self, state: Any, random: Random, most: int, *, as_planned: bool = False) -> RunningTrials:
        """From one to `most` trials. Only a game that has no secrets to draw afresh may play more than one."""
        trial = yield from self.trial(state, random, as_planned=as_planned)
        return [trial]


def finish_trial(running: Generator[None, None, _Played]) -> _Played:
    """Runs a trial, or a batch of them, to its end with no pause."""
    while True:
        try:
            next(running)
        except StopIteration as end:
            played: _Played = end.value
            return played
