"""What the dice of a long game did to each side's chances: each roll, against the others that might have fallen."""

from collections.abc import Generator, Iterator
from itertools import groupby
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from maproom.core.ai.playout import Luck, Playout
from maproom.core.ai.strategy import AnyStrategy
from maproom.core.analysis.course import Chances
from maproom.core.analysis.review import Review
from maproom.core.engine.game import CHANCE, AnyGame, Move, verb_of

_ROLL = "roll"  # the verb of a die, in every game; chance's other moves are draws
_OTHER_FALLS = 6  # tried for several dice at once, which can fall in too many ways to try them all
_MOVES_TO_SETTLE = 5  # a roll changes little until its losses are taken and its retreats made


class Roll(NamedTuple):
    """One die, or several in a row."""

    start: int
    """How many plies came before it."""
    dice: tuple[Move, ...]


def rolls_seen(review: Review) -> list[Roll]:
    """Those that the viewer saw fall."""
    plies = review.match.plies
    shown = [ply.move for ply in review.match.log(review.viewer)]

    def is_seen_die(number: int) -> bool:
        ply = plies[number]
        return ply.mover == CHANCE and verb_of(ply.move) == _ROLL and shown[number] == ply.move

    rolls = []
    for is_roll, run in groupby(range(len(plies)), is_seen_die):
        numbers = list(run)
        if is_roll:
            rolls.append(Roll(numbers[0], tuple(shown[number] for number in numbers)))
    return rolls


def gains_by(roll: Roll, review: Review, strategy: AnyStrategy) -> Generator[None, None, Chances]:
    """What a roll added to each side's chances, beyond what was to be expected. It pauses after each fall."""
    game = strategy.game
    seed = f"roll/{roll.start}"
    before = review.known_state(roll.start, Random(seed))
    fallen = before
    for die in roll.dice:
        if _awaits_die(game, fallen) and die in game.moves(fallen):  # other secrets may call for other dice
            fallen = game.apply(fallen, die)
    actual = _chances_once_settled(strategy, fallen, seed)

    others = []
    weights = []
    for state, weight in _falls(strategy, before, len(roll.dice), seed):
        others.append(_chances_once_settled(strategy, state, seed))
        weights.append(weight)
        yield
    return {side: actual[side] - fmean([other[side] for other in others], weights) for side in game.sides}


def _falls(strategy: AnyStrategy, before: Any, dice: int, seed: str) -> Iterator[tuple[Any, int]]:
    """The states that the dice might have led to, each with its weight."""
    game = strategy.game
    if dice == 1 and _awaits_die(game, before):
        for die, weight in zip(game.moves(before), game.weights(before), strict=True):
            yield game.apply(before, die), weight
        return
    for sample in range(_OTHER_FALLS):
        luck = Luck(f"{seed}/others", sample)
        state = before
        for _ in range(dice):
            if _awaits_die(game, state):
                state = game.apply(state, luck.roll(strategy, state))
        yield state, 1


def _chances_once_settled(strategy: AnyStrategy, state: Any, seed: str) -> Chances:
    """Every fall of a roll is followed by the same luck."""
    game = strategy.game
    playout = Playout(strategy, state, game.sides[0], None, None, Luck(seed, 0))
    for _ in range(_MOVES_TO_SETTLE):
        if game.to_move(playout.state) not in game.sides and not _awaits_die(game, playout.state):
            break
        playout.make(playout.next_choice().move)
    return strategy.chances(playout.state)


def _awaits_die(game: AnyGame, state: Any) -> bool:
    return game.to_move(state) == CHANCE and verb_of(game.moves(state)[0]) == _ROLL
