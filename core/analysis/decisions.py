"""The decisions of a long game, each weighed against the staff's plan, without hindsight.

A decision is a side's run of moves with no die, secret or answer among them. It and the staff's plan are played out
on the same fresh dice, and the staff's plan takes over where the decision ends.
"""

from collections.abc import Collection, Generator, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from maproom.core.ai.general import PhaseStart, aim_for
from maproom.core.ai.plan_search import PlanSearch
from maproom.core.ai.playout import Luck, Playout
from maproom.core.ai.strategy import AnyStrategy, Choice, Effort
from maproom.core.analysis.performance import LEAST_COST, JudgedPlan
from maproom.core.analysis.review import Review
from maproom.core.engine.english import capitalised
from maproom.core.engine.game import FINISH, Event, Move, Side
from maproom.core.engine.plies import Ply

_EFFORT = Effort(plans=4, playouts=8, moves=600)
_SAMPLES = 8
_SAMPLES_BEFORE_GIVING_UP = 2  # on a plan that shows no gain
_STANDARD_ERRORS = 2  # by which a cost must be above nothing, or it may be only the samples' luck
_MOVES_IN_A_SLICE = 20  # of a search, between pauses
_FURTHEST_LOOK = 150  # plies after a decision, to see how it turned out


class Decision(NamedTuple):
    side: Side
    start: int
    """How many plies came before it."""
    plies: Sequence[Ply]

    @property
    def end(self) -> int:
        return self.start + len(self.plies)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Those that were chosen."""
        return tuple(ply.move for ply in self.plies if ply.decision)


def decisions_to_weigh(review: Review, strategy: AnyStrategy) -> list[Decision]:
    """The players' own or, if only computers played, everyone's. None is weighed that would give a secret away."""
    sides: Collection[Side] = review.mine or review.game.sides
    if not review.knows_all:
        sides = [side for side in sides if side == review.viewer]
    return [decision for decision in _decisions(review, strategy) if decision.side in sides]


def _decisions(review: Review, strategy: AnyStrategy) -> Iterator[Decision]:
    match = review.match
    plies = match.plies
    start = 0
    while start < len(plies):
        end = start + 1
        if plies[start].decision:
            side = plies[start].mover
            phase = strategy.phase(plies[start - 1].state if start else match.origin.state)
            while end < len(plies) and _goes_on(strategy, side, phase, plies[end - 1].state, plies[end - 1].events):
                end += 1
            yield Decision(side, start, plies[start:end])
        start = end


def _goes_on(strategy: AnyStrategy, side: Side, phase: object, state: Any, events: Sequence[Event]) -> bool:
    """Whether a decision goes on after the move that led to a state, with these events."""
    if any(event.reveals_to(side) for event in events):
        return False
    return strategy.game.to_move(state) == side and strategy.phase(state) == phase


def suspicion(decision: Decision, review: Review, strategy: AnyStrategy) -> float:
    """How much a decision is worth weighing: what its side's chances fell by soon after, dice and all."""
    plies = review.match.plies
    before = review.known_state(decision.start, Random(0))
    last = min(decision.end + _FURTHEST_LOOK, len(plies))
    ends = (end for end in range(decision.end, last) if strategy.is_horizon(before, plies[end - 1].state))
    after = review.known_state(next(ends, last), Random(0))
    fall = strategy.chances(before)[decision.side] - strategy.chances(after)[decision.side]
    # Each of a phase's decisions is followed by the same fall. The longest of them has most to answer for.
    return (max(fall, 0) + LEAST_COST) * len(decision.moves)


class Weighing:
    """Of one decision. It knows only what the side knew then."""

    def __init__(self, decision: Decision, review: Review, strategy: AnyStrategy) -> None:
        self._decision = decision
        self._review = review
        self._strategy = strategy
        self._seed = f"decision/{decision.start}"
        self._view = review.match.view(decision.side, decision.start)
        aim = aim_for(strategy, PhaseStart(decision.side, self._view, None))
        self._search = PlanSearch(strategy, self._view, decision.side, aim, _EFFORT, f"{self._seed}/search")
        self.moves_made = 0
        """The work that it has taken."""

    def run(self) -> Generator[None, None, JudgedPlan | None]:
        """Pauses often. Returns None unless the staff's plan is clearly better."""
        while not self._search.is_finished:
            self._search.run(self._ends_slice)
            yield
        better = self._staffs_choices()
        if sorted(choice.move for choice in better) == sorted(self._decision.moves):
            return None

        chances = []
        costs: list[float] = []
        for sample in range(_SAMPLES):
            chance = yield from self._chance_after([ply.move for ply in self._decision.plies], sample)
            staffs_chance = yield from self._chance_after([], sample)
            chances.append(chance)
            costs.append(staffs_chance - chance)
            if len(costs) >= _SAMPLES_BEFORE_GIVING_UP and fmean(costs) < LEAST_COST / 2:
                return None
        cost = fmean(costs)
        if cost < max(LEAST_COST, _STANDARD_ERRORS * stdev(costs) / sqrt(len(costs))):
            return None
        return self._judged(better, cost, fmean(chances))

    def _ends_slice(self) -> bool:
        self.moves_made += 1
        return self.moves_made % _MOVES_IN_A_SLICE == 0

    def _playout(self, sample: int) -> Playout:
        luck = Luck(self._seed, sample)
        start = self._strategy.game.resample(self._view, luck.secrets)
        return Playout(self._strategy, start, self._decision.side, self._search.aim, self._search.best, luck)

    def _staffs_choices(self) -> list[Choice]:
        """What the staff would have done instead, as far as one decision goes."""
        playout = self._playout(0)
        phase = self._strategy.phase(playout.state)
        choices = []
        while True:
            choice = playout.next_choice()
            if len(self._strategy.game.moves(playout.state)) > 1:
                choices.append(choice)
            events: list[Event] = []
            playout.make(choice.move, events.append)
            self.moves_made += 1
            if not _goes_on(self._strategy, self._decision.side, phase, playout.state, events):
                return choices

    def _chance_after(self, first_moves: Sequence[Move], sample: int) -> Generator[None, None, float]:
        game = self._strategy.game
        side = self._decision.side
        playout = self._playout(sample)
        for move in first_moves:
            if game.to_move(playout.state) != side or move not in game.moves(playout.state):
                break  # with these secrets, another side has a say
            playout.make(move)
            self.moves_made += 1
            yield
        for _ in playout.run():
            self.moves_made += 1
            yield
        return self._strategy.chances(playout.state)[side]

    def _judged(self, better: Sequence[Choice], cost: float, chance: float) -> JudgedPlan:
        decision = self._decision
        better_moves = tuple(choice.move for choice in better)
        state = self._playout(0).state
        return JudgedPlan(
            decision.side,
            decision.start,
            decision.end,
            self._review.progress(decision.start).turn_label,
            state,
            decision.moves,
            better_moves,
            cost,
            chance,
            by_order=all(ply.by_order for ply in decision.plies if ply.decision),
            better_name=self._search.best.name if self._search.best else "",
            reasons=self._reasons(better),
            titles=self._titles(state, better_moves) | self._titles(state, decision.moves),
        )

    def _reasons(self, better: Sequence[Choice]) -> tuple[str, ...]:
        """The staff's own, for its moves to places that the decision did nothing about."""
        played = {_gist(move) for move in self._decision.moves}
        reasons = [choice.reason for choice in better if choice.reason and _gist(choice.move) not in played]
        return tuple(f"{capitalised(reason)}." for reason in dict.fromkeys(reasons))

    def _titles(self, state: Any, moves: Sequence[Move]) -> dict[Move, str]:
        game = self._strategy.game
        side = self._decision.side
        titles = {}
        for move in moves:
            while len(game.moves(state)) == 1:
                state = game.apply(state, game.moves(state)[0])
            if game.to_move(state) != side or move not in game.moves(state):
                break
            if move != FINISH:
                titles[move] = self._review.presenter.preview(game.view(state, side), move).title or move
            state = game.apply(state, move)
        return titles


def _gist(move: Move) -> tuple[str, str]:
    """What is done and where, whichever counter does it."""
    words = move.split()
    return words[0], words[-1]
