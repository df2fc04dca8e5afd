"""The colonel and the marshal of any game that has a `Strategy`: each keeps to an aim, and plans a phase at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple

from maproom.core.ai.budget import IsTimeUp
from maproom.core.ai.plan_search import PlanSearch
from maproom.core.ai.playout import choice_by
from maproom.core.ai.strategy import Aim, AnyStrategy, Choice, Plan, Situation
from maproom.core.engine.game import AnyGame, Move, Side

StrategyType = Callable[[Any], AnyStrategy]

LEVELS = ("colonel", "marshal")

_GAMES_KEPT = 8
_SEARCHES_KEPT = 64


class PhaseStart(NamedTuple):
    """All that a general recalls of its match. Its plan follows from this, so a reopened game goes on alike."""

    side: Side
    view: Any
    """The side's own, at its first move of the phase."""
    lot: int | None
    """The match's, which settles the aim. With None, the aim is the one that suits the position."""


class General:
    """One level. It is a `Bot`, but plays best through `choose`, which is told how the phase began."""

    def __init__(self, strategy_type: StrategyType, level: str) -> None:
        self._strategy_type = strategy_type
        self._level = level

    def __call__(
        self, game: AnyGame, view: Any, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None
    ) -> Move:
        start = PhaseStart(mover_of(game, view), view, None)
        return self.choose(game, start, view, moves, random, is_time_up).move

    def strategy(self, game: AnyGame) -> AnyStrategy:
        return _strategy_for(self._strategy_type, game)

    def phase_start(self, game: AnyGame, states: Iterable[Any], lot: int | None) -> PhaseStart:
        """`states` are a match's, from the present one backwards. Nothing is kept of them but the mover's view."""
        strategy = self.strategy(game)
        earlier_states = iter(states)
        first = next(earlier_states)
        side = game.to_move(first)
        assert side is not None
        phase = strategy.phase(first)
        for state in earlier_states:
            if strategy.phase(state) != phase:
                break
            if game.to_move(state) == side:
                first = state
        return PhaseStart(side, game.view(first, side), lot)

    def search(self, game: AnyGame, start: PhaseStart) -> PlanSearch:
        """The search for a phase, as far as it has got."""
        strategy = self.strategy(game)
        return _search_for(strategy, self._level, _Remembered(start, strategy.key(start.view)))

    def choose(
        self,
        game: AnyGame,
        start: PhaseStart,
        view: Any,
        moves: Sequence[Move],
        random: Random,
        is_time_up: IsTimeUp | None,
    ) -> Choice:
        """The next move of the best plan so far. A search that ran out of time goes on at the phase's next move."""
        search = self.search(game, start)
        plan = search.run(is_time_up)
        return legal_choice(self.strategy(game), plan, Situation(view, lambda: moves, search.aim, random))


def generals(strategy_type: StrategyType) -> dict[str, General]:
    """The levels that a strategy gives, for a game's `bots`."""
    return {level: General(strategy_type, level) for level in LEVELS}


def mover_of(game: AnyGame, view: Any) -> Side:
    side = game.to_move(game.resample(view, Random(0)))
    assert side is not None
    return side


def legal_choice(strategy: AnyStrategy, plan: Plan | None, situation: Situation[Any]) -> Choice:
    """As `choice_by`, for a move that will really be made: a plan that has gone wrong must not stop the game."""
    choice = choice_by(strategy, plan, situation)
    return choice if choice.move in situation.moves else strategy.quick(situation)


def aim_for(strategy: AnyStrategy, start: PhaseStart) -> Aim | None:
    """The first that still works, in an order that the lot fixes for the whole match."""
    aims = list(strategy.aims(start.side))
    if start.lot is None:
        aims.sort(key=lambda aim: strategy.suitability(start.view, aim), reverse=True)
    else:
        aims = _shuffled(aims, Random(f"aims/{start.lot}/{start.side}"))
    for aim in aims:
        if strategy.works(start.view, aim):
            return aim
    return aims[-1] if aims else None


def _shuffled(aims: Sequence[Aim], random: Random) -> list[Aim]:
    """Each comes first as often as its share says. Those with no share come last."""
    drawn = [aim for aim in aims if aim.share > 0]
    drawn.sort(key=lambda aim: random.expovariate(aim.share))
    return drawn + [aim for aim in aims if aim.share <= 0]


class _Remembered:
    """A phase's start, made hashable by its view's key. A side can find only the searches of its own views."""

    def __init__(self, start: PhaseStart, key: bytes) -> None:
        self.start = start
        self.name = f"{start.side}/{start.lot}/{sha256(key).hexdigest()}"

    def __hash__(self) -> int:
        return hash(self.name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Remembered) and other.name == self.name


@lru_cache(_GAMES_KEPT)
def _strategy_for(strategy_type: StrategyType, game: AnyGame) -> AnyStrategy:
    return strategy_type(game)


@lru_cache(_SEARCHES_KEPT)
def _search_for(strategy: AnyStrategy, level: str, remembered: _Remembered) -> PlanSearch:
    start = remembered.start
    effort = strategy.effort(start.view, level)
    return PlanSearch(strategy, start.view, start.side, aim_for(strategy, start), effort, remembered.name)
