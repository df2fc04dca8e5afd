"""Advice in a game that has a `Strategy`: from its search and its value, with no game played to the end."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from random import Random
from statistics import mean
from typing import Any, NamedTuple

from maproom.core.ai.advisor import Advisor, Bot
from maproom.core.ai.budget import IsTimeUp
from maproom.core.ai.general import General, PhaseStart, aim_for, legal_choice, mover_of
from maproom.core.ai.plan_search import PlanSearch
from maproom.core.ai.playout import Luck, Playout
from maproom.core.ai.strategy import Aim, AnyStrategy, Choice, Plan, Situation
from maproom.core.engine.game import AnyGame, Event, Move, Side

_SAMPLES_OF_A_MOVE = 4
_STRATEGIES_KEPT = 8
_VIEWS_KEPT = 500


class Advice(NamedTuple):
    aim: str
    """Its name; empty if the side has none."""
    plan: str
    """Its name; empty if the moves are by rules of thumb."""
    choices: Sequence[Choice]
    """The next move, and those that the plan follows it with, until a die, a secret or another side could change it."""


class StrategyAdvisor(Advisor):
    def __init__(self, game: AnyGame, best: General, quick: Bot) -> None:
        super().__init__(game, best, quick)
        self._general = best
        self.strategy = best.strategy(game)

    def advice(self, view: Any, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Advice:
        """The strongest level's moves, with their reasons. A player who follows them is kept to the same plan."""
        search = self._search(view)
        plan = search.run(is_time_up)
        first = legal_choice(self.strategy, plan, Situation(view, lambda: moves, search.aim, random))
        if first.move not in moves:  # the caller has offered only some of the legal moves
            first = Choice(moves[0])
        choices = [first]
        if plan:
            choices += self._later_choices(view, first, search, random, is_time_up)
        return Advice(search.aim.name if search.aim else "", plan.name if plan else "", choices)

    def plan(self, view: Any, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Sequence[Move]:
        return [choice.move for choice in self.advice(view, moves, random, is_time_up).choices]

    def winning_chance(self, state: Any, side: Side, random: Random, is_time_up: IsTimeUp | None = None) -> float:
        return self.strategy.chances(state)[side]

    def move_values(self, view: Any, moves: Sequence[Move], random: Random) -> list[float]:
        """Each move is followed by the likeliest plan, as far as the search would look."""
        side = mover_of(self.game, view)
        aim, plan = self._likeliest(self.game.resample(view, random), side)
        seed = str(random.random())  # the same dice for each move

        def chance_after(move: Move, sample: int) -> float:
            luck = Luck(seed, sample)
            playout = Playout(self.strategy, self.game.resample(view, luck.secrets), side, aim, plan, luck)
            playout.make(move)
            playout.finish()
            return self.strategy.chances(playout.state)[side]

        chances = [mean(chance_after(move, sample) for sample in range(_SAMPLES_OF_A_MOVE)) for move in moves]
        return [2 * chance - 1 for chance in chances]

    def _likeliest(self, state: Any, side: Side) -> tuple[Aim | None, Plan | None]:
        view = self.game.view(state, side)
        aim = aim_for(self.strategy, PhaseStart(side, view, None))
        plans = self.strategy.plans(Situation(view, partial(self.game.moves, state), aim, Random("likeliest")))
        return aim, next(filter(None, plans), None)

    def _search(self, view: Any) -> PlanSearch:
        followed = _followed_searches(self.strategy).get(self.strategy.key(view))
        return followed or self._general.search(self.game, PhaseStart(mover_of(self.game, view), view, None))

    def _later_choices(
        self, view: Any, choice: Choice, search: PlanSearch, random: Random, is_time_up: IsTimeUp | None
    ) -> Iterator[Choice]:
        game = self.game
        state = game.resample(view, random)
        side = game.to_move(state)
        assert side is not None
        phase = self.strategy.phase(state)
        while True:
            events: list[Event] = []
            state = game.apply(state, choice.move, events.append)
            if game.to_move(state) != side or self.strategy.phase(state) != phase:
                return
            if any(event.reveals_to(side) for event in events):
                return
            situation = Situation(game.view(state, side), partial(game.moves, state), search.aim, random)
            self._remember(situation.view, search)
            if is_time_up and is_time_up():
                return
            choice = legal_choice(self.strategy, search.best, situation)
            if len(situation.moves) > 1:  # a match makes a forced move by itself
                yield choice

    def _remember(self, view: Any, search: PlanSearch) -> None:
        followed = _followed_searches(self.strategy)
        if len(followed) >= _VIEWS_KEPT:
            followed.clear()
        followed[self.strategy.key(view)] = search


@lru_cache(_STRATEGIES_KEPT)
def _followed_searches(strategy: AnyStrategy) -> dict[bytes, PlanSearch]:
    """By the key of each view that advice has led to, the search that gave the advice."""
    return {}
