"""A match cut into plans and rolls. A plan is a side's run of moves in one step: all its arrows, or all its marches."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from maproom.core.ai.advisor import Advisor
from maproom.core.ai.budget import IsTimeUp
from maproom.core.engine.errors import IllegalMove
from maproom.core.engine.game import CHANCE, FINISH, AnyGame, Move, Side, verb_of
from maproom.core.engine.match import Match


class Run(NamedTuple):
    """One plan, or one run of dice, with the forced moves that follow it."""

    mover: Side
    start: int
    """How many plies came before it."""
    end: int
    moves: tuple[Move, ...]
    """Those that the mover chose, or that the dice gave."""


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    state: Any
    """What they lead to, once any forced moves are played too."""


def runs(match: Match, start: int = 0) -> Iterator[Run]:
    """The whole runs from a ply on. A last one that its mover may still add to is left out."""
    plies = match.plies
    while start < len(plies) and plies[start].forced:
        start += 1
    moves: list[Move] = []
    for number in range(start, len(plies)):
        ply = plies[number]
        if not ply.forced:
            moves.append(ply.move)
        end = number + 1
        is_settled = end == len(plies) or not plies[end].forced
        mover = plies[start].mover
        played = [earlier.move for earlier in plies[start:end]]
        if is_settled and not _goes_on(match.game, ply.state, mover, played):
            yield Run(mover, start, end, tuple(moves))
            start = end
            moves = []


def best_plan(advisor: Advisor, state: Any, random: Random, is_time_up: IsTimeUp | None = None) -> Plan:
    """The advisor's plan for the whole of the mover's step."""
    game = advisor.game
    side = game.to_move(state)
    intended: list[Move] = []

    def next_intended(now: Any, legal: Sequence[Move]) -> Move:
        if not intended or intended[0] not in legal:
            intended[:] = advisor.plan_to_judge_by(game.view(now, side), legal, random, is_time_up)
        return intended.pop(0)

    return plan_by(game, state, next_intended)


def plan_by(game: AnyGame, state: Any, choose: Callable[[Any, Sequence[Move]], Move]) -> Plan:
    """The plan for the whole of the mover's step that `choose` makes, given each state and its legal moves."""
    side = game.to_move(state)
    assert side is not None
    chosen: list[Move] = []
    played: list[Move] = []
    while True:
        legal = game.moves(state)
        if len(legal) == 1:
            move = legal[0]
        elif played and not _goes_on(game, state, side, played):
            return Plan(tuple(chosen), state)
        else:
            move = choose(state, legal)
            chosen.append(move)
        played.append(move)
        state = game.apply(state, move)


def whole_plan(game: AnyGame, state: Any, moves: Sequence[Move]) -> Plan | None:
    """The plan that some moves make; None if one is illegal, or they stop short of the step's end or go past it."""
    remaining = list(moves)

    def next_given(_: Any, legal: Sequence[Move]) -> Move:
        if not remaining or remaining[0] not in legal:
            raise IllegalMove("the moves make no plan")
        return remaining.pop(0)

    try:
        plan = plan_by(game, state, next_given)
    except IllegalMove:
        return None
    return None if remaining else plan


def _goes_on(game: AnyGame, state: Any, mover: Side, played: Sequence[Move]) -> bool:
    """Whether the next choice in a state belongs to the run that has been `played` so far, forced moves and all."""
    if game.to_move(state) != mover:
        return False
    if mover == CHANCE:
        return True
    verb = verb_of(played[0])
    return FINISH not in played and any(verb_of(move) == verb for move in game.moves(state))
