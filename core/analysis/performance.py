"""Skill apart from luck: a match's result as par, plus the dice, plus what each side's plans gave up.

Every figure is in winning chances, from 0 to 1, with a draw as half a win.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

from maproom.core.ai.advisor import Advisor
from maproom.core.ai.budget import IsTimeUp
from maproom.core.analysis.plans import Plan, Run, best_plan, runs
from maproom.core.computer import advice_refusal, advisor_for
from maproom.core.engine.game import CHANCE, AnyGame, Move, Side
from maproom.core.engine.match import Match
from maproom.core.registry import presenter_for

LEAST_COST = 0.01
"""A plan that costs less is not worth pointing out."""

_DRAW = 0.5


class JudgedPlan(NamedTuple):
    """A side's moves in one step, against the best that the advisor finds."""

    side: Side
    ply: int
    """How many plies came before it."""
    end: int
    turn: str
    state: Any
    """The position in which it was chosen."""
    played: tuple[Move, ...]
    better: tuple[Move, ...]
    """The same as `played`, if nothing better was found."""
    cost: float
    chance: float
    """The side's chances after the plan that it played."""
    by_order: bool = False
    """Whether a standing order made all its moves. Only its own side may be told."""
    better_name: str = ""
    """What the staff calls the better plan, if it has a name."""
    reasons: tuple[str, ...] = ()
    """Why the better plan is better, if whoever chose it could say."""
    titles: Mapping[Move, str] | None = None
    """The moves of both plans in words, in a game whose moves are written in codes."""


class BestPlan(NamedTuple):
    start: int
    """How many plies came before it."""
    state: Any
    """The position in which it is best."""
    plan: Plan


class JudgedDice(NamedTuple):
    """A run of dice, or all of a turn's."""

    side: Side
    """The side that they favoured."""
    ply: int
    end: int
    turn: str
    gain: float


@dataclass(frozen=True)
class Performance:
    """What has been judged of a match of two sides."""

    first_side: Side
    chances: dict[int, float]
    """The first side's: at the start, and after each plan and run of dice, by the number of plies played."""
    plans: tuple[JudgedPlan, ...] = ()
    dice: tuple[JudgedDice, ...] = ()

    @property
    def plies(self) -> int:
        """How many have been judged."""
        return max(self.chances)

    def chance(self, side: Side, plies: int) -> float:
        """A side's chances after that many plies, or at the last judged point before."""
        first_sides = self.chances[max(judged for judged in self.chances if judged <= plies)]
        return first_sides if side == self.first_side else 1 - first_sides

    def par(self, side: Side) -> float:
        """A side's chances at the start, with best play on both sides."""
        return self.chance(side, min(self.chances))

    def result(self, side: Side) -> float:
        """1 for a win, 0.5 for a draw and 0 for a loss; in an unfinished game, the chances so far."""
        return self.chance(side, self.plies)

    def luck(self, side: Side) -> float:
        return sum(dice.gain if dice.side == side else -dice.gain for dice in self.dice)

    def given_up(self, side: Side) -> float:
        return sum(plan.cost for plan in self.plans if plan.side == side)

    def given_to(self, side: Side) -> float:
        """What the other side gave up."""
        return sum(plan.cost for plan in self.plans if plan.side != side)

    def unexplained(self, side: Side) -> float:
        """The rest of the result: how far the advisor changed its own mind as it saw further."""
        explained = self.par(side) + self.luck(side) + self.given_to(side) - self.given_up(side)
        return self.result(side) - explained

    def mistakes(self, side: Side | None = None) -> list[JudgedPlan]:
        """The plans worth pointing out, of one side or of both, the costliest first."""
        costly = [plan for plan in self.plans if plan.cost >= LEAST_COST and side in (None, plan.side)]
        return sorted(costly, key=attrgetter("cost"), reverse=True)

    def dice_by_turn(self) -> list[JudgedDice]:
        turns: dict[str, list[JudgedDice]] = defaultdict(list)
        for dice in self.dice:
            turns[dice.turn].append(dice)
        return [_taken_together(rolled) for rolled in turns.values()]

    def turning_point(self) -> JudgedPlan | JudgedDice | None:
        """What did most for the side that beat par: a turn's dice if the dice did more than the play, or else a plan.

        Failing that, it is what did most for that side, or else for either.
        """
        points: list[JudgedPlan | JudgedDice] = [*self.plans, *self.dice_by_turn()]
        notable = [point for point in points if abs(self._swing(point)) >= LEAST_COST]
        against_par = self.result(self.first_side) - self.par(self.first_side)
        towards_result = [point for point in notable if self._swing(point) * against_par > 0]
        main_kind = JudgedDice if self.dice_did_more else JudgedPlan
        of_main_kind = [point for point in towards_result if isinstance(point, main_kind)]
        return max(of_main_kind or towards_result or notable, key=lambda point: abs(self._swing(point)), default=None)

    @property
    def dice_did_more(self) -> bool:
        """Whether the dice did more than both sides' play to take the result away from par."""
        side = self.first_side
        dice_over_play = self.luck(side) - (self.given_to(side) - self.given_up(side))
        return dice_over_play * (self.result(side) - self.par(side)) > 0

    def _swing(self, point: JudgedPlan | JudgedDice) -> float:
        """What it added to the first side's chances."""
        for_its_side = point.gain if isinstance(point, JudgedDice) else -point.cost
        return for_its_side if point.side == self.first_side else -for_its_side

    def between(self, start: int, end: int) -> "Performance":
        """What was judged after `start` plies and by `end`. Its par is the chances at `start`."""
        chances = {start: self.chance(self.first_side, start)}
        chances |= {judged: chance for judged, chance in self.chances.items() if start < judged <= end}
        plans = tuple(plan for plan in self.plans if start < plan.end <= end)
        dice = tuple(rolled for rolled in self.dice if start < rolled.end <= end)
        return Performance(self.first_side, chances, plans, dice)


def _taken_together(rolled: list[JudgedDice]) -> JudgedDice:
    gains: dict[Side, float] = defaultdict(float)
    for dice in rolled:
        gains[dice.side] += dice.gain
    side = max(gains, key=gains.__getitem__)
    against = sum(gains.values()) - gains[side]
    return JudgedDice(side, rolled[0].ply, rolled[-1].end, rolled[0].turn, gains[side] - against)


def can_judge(game: AnyGame) -> bool:
    """Whether a game has two sides, no secrets, and an advisor that knows their chances."""
    if advice_refusal(game.scenario.game) or game.has_secrets or len(game.sides) != 2:
        return False
    return advisor_for(game).knows_chances


def chance_in(advisor: Advisor, state: Any, side: Side, random: Random) -> float:
    """A side's winning chances: by the result if the game is over, and otherwise by the advisor."""
    result = advisor.game.result(state)
    if result is None:
        return advisor.winning_chance(state, side, random)
    return _DRAW if result.winner is None else float(result.winner == side)


def reasons_for(game: AnyGame, plan: JudgedPlan) -> list[str]:
    """Why the better plan beats the one played, the weightiest first. There are none in a game that can't tell."""
    if plan.reasons:
        return list(plan.reasons)
    return presenter_for(game).advantages(game.view(plan.state, plan.side), plan.better, plan.played)


def judge(match: Match) -> Performance:
    """Judges a whole match, of a game that `can_judge`. The same match always gets the same figures."""
    *_, performance = Judge(match.game).work(match)
    return performance


class Judge:
    """Judges a match as it grows, and keeps what it has done. Any thread may read it, or `work`."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._presenter = presenter_for(game)
        self._judged: tuple[Match, Performance] | None = None
        self._latest_best: BestPlan | None = None

    @cached_property
    def _advisor(self) -> Advisor:
        return advisor_for(self._game)

    def performance(self, match: Match) -> Performance | None:
        """As much of a match as has been judged; None if not even par has. Any thread may ask."""
        if self._judged is None:
            return None
        known, performance = self._judged
        if known.origin != match.origin:
            return None
        shared = 0
        for known_ply, ply in zip(known.plies, match.plies, strict=False):
            if known_ply.move != ply.move:
                break
            shared += 1
        return performance.between(0, shared)

    def work(self, match: Match, pause: Callable[[], None] = lambda: None) -> Iterator[Performance]:
        """Judges what is new in a match. Yields at the start, and after each plan and run of dice.

        A search calls `pause` often, which may wait there while more urgent work is done.
        """

        def is_time_up() -> bool:
            pause()
            return False

        first_side = self._game.sides[0]
        performance = self.performance(match)
        if performance is None:
            performance = Performance(first_side, {0: self._chance(match.origin.state, first_side, 0)})
        self._judged = (match, performance)
        yield performance
        for run in runs(match, performance.plies):
            performance = self._with_run(performance, match, run, is_time_up)
            self._judged = (match, performance)
            yield performance

    def _with_run(self, performance: Performance, match: Match, run: Run, is_time_up: IsTimeUp) -> Performance:
        first_side, second_side = self._game.sides
        after = self._chance(match.plies[run.end - 1].state, first_side, run.start)
        turn = self._presenter.progress(match.view(None, run.start)).turn_label
        gain = after - performance.result(first_side)
        performance = replace(performance, chances={**performance.chances, run.end: after})
        if run.mover == CHANCE:
            dice = JudgedDice(first_side if gain >= 0 else second_side, run.start, run.end, turn, abs(gain))
            return replace(performance, dice=(*performance.dice, dice))
        plan = self._judge_plan(match, run, turn, performance.result(run.mover), is_time_up)
        return replace(performance, plans=(*performance.plans, plan))

    def judge_plan(self, match: Match, run: Run) -> JudgedPlan:
        """One plan on its own, with the figures that `work` would give it. Nothing after the plan is looked at."""
        turn = self._presenter.progress(match.view(None, run.start)).turn_label
        first_side = self._game.sides[0]
        after = self._chance(match.plies[run.end - 1].state, first_side, run.start)
        return self._judge_plan(match, run, turn, after if run.mover == first_side else 1 - after, None)

    def best(self, match: Match, start: int, is_time_up: IsTimeUp | None = None) -> BestPlan:
        """The advisor's plan after that many plies. The latest is kept, so that it can be found ahead of need."""
        state = match.plies[start - 1].state if start else match.origin.state
        known = self._latest_best
        if known and known.start == start and known.state == state:
            return known
        plan = best_plan(self._advisor, state, Random(f"plan/{start}"), is_time_up)
        best = BestPlan(start, state, plan)
        self._latest_best = best  # another thread may replace it at once
        return best

    def _judge_plan(self, match: Match, run: Run, turn: str, chance: float, is_time_up: IsTimeUp | None) -> JudgedPlan:
        """Both plans are valued alike, by the positions that they lead to, so the order of moves doesn't matter."""
        _, state, best = self.best(match, run.start, is_time_up)
        by_order = all(ply.by_order for ply in match.plies[run.start : run.end] if ply.decision)
        played = JudgedPlan(run.mover, run.start, run.end, turn, state, run.moves, run.moves, 0.0, chance, by_order)
        if best.state == match.plies[run.end - 1].state:
            return played
        cost = self._chance(best.state, run.mover, run.start) - chance
        return played._replace(better=best.moves, cost=cost) if cost > 0 else played

    def _chance(self, state: Any, side: Side, ply: int) -> float:
        return chance_in(self._advisor, state, side, Random(f"chance/{ply}"))
