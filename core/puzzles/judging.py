"""Judges a plan by its winning chances against the best plan's. No dice are rolled."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import msgspec

from maproom.core.analysis.performance import can_judge, chance_in
from maproom.core.analysis.plans import whole_plan
from maproom.core.computer import advisor_for
from maproom.core.engine import position_table
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.game import AnyGame, Move, Side
from maproom.core.engine.scenario import Scenario
from maproom.core.position_check import faults
from maproom.core.puzzles.puzzle import Puzzle
from maproom.core.registry import game_for

TOLERANCE = 2
"""A plan passes if it gives up no more than this, in whole per cent of winning chances."""

CLEAR_GAP = 5
"""A position makes a puzzle only if the tempting plan gives up at least this much."""


class Verdict(NamedTuple):
    """Winning chances in whole per cent, with a draw as half a win, so that what is shown is what decides."""

    chance: int
    best: int

    @property
    def cost(self) -> int:
        return self.best - self.chance

    @property
    def is_pass(self) -> bool:
        return self.cost <= TOLERANCE


class PlanJudge:
    """Values the mover's plans in one position. A plan always gets the same figure, whatever the order of its moves."""

    def __init__(self, game: AnyGame, state: Any) -> None:
        side = game.to_move(state)
        assert side is not None
        self.game = game
        self.state = state
        self.side: Side = side
        self._chances: dict[tuple[Move, ...], int] = {}

    def is_whole(self, moves: Sequence[Move]) -> bool:
        """Whether the moves are a plan for the whole step."""
        return whole_plan(self.game, self.state, moves) is not None

    def chance(self, moves: Sequence[Move]) -> int:
        """The mover's winning chances after a whole plan, in whole per cent."""
        key = tuple(moves)
        if key not in self._chances:
            plan = whole_plan(self.game, self.state, moves)
            assert plan is not None
            chance = chance_in(advisor_for(self.game), plan.state, self.side, Random("puzzle"))
            self._chances[key] = round(100 * chance)
        return self._chances[key]

    def verdict(self, moves: Sequence[Move], best: Sequence[Move]) -> Verdict:
        return Verdict(self.chance(moves), self.chance(best))


def judge_for(puzzle: Puzzle, scenario: Scenario) -> PlanJudge:
    """Sets a puzzle's position up. Raises MaproomError if that, or either of its plans, is against the rules."""
    game = game_for(scenario, puzzle.options)
    try:
        state = msgspec.convert(position_table.from_table(puzzle.position), game.state_type, str_keys=True)
    except msgspec.ValidationError as error:
        raise _unplayable(puzzle, f"its position is damaged ({error})") from None
    fault = next(faults(game, state), None)
    if fault:
        raise _unplayable(puzzle, fault)
    if not can_judge(game) or game.to_move(state) not in game.sides:
        raise _unplayable(puzzle, "it has no plan to judge")
    judge = PlanJudge(game, state)
    if not puzzle.best or not judge.is_whole(puzzle.best) or not judge.is_whole(puzzle.tempting):
        raise _unplayable(puzzle, "its answer is against the rules")
    return judge


def _unplayable(puzzle: Puzzle, cause: str) -> MaproomError:
    return MaproomError(f"puzzle {puzzle.id} can't be played: {cause}")
