"""Puts each kind of decision to the planner, and turns its answer back into moves."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from math import inf
from random import Random

from maproom.core.ai.advisor import Advisor, RunningTrial
from maproom.core.ai.budget import Budget, BudgetSpent, Expired
from maproom.core.ai.value_network import ValueNetwork
from maproom.core.engine.game import FINISH, Move
from maproom.core.games.blitzkrieg.ai import heuristics, trials
from maproom.core.games.blitzkrieg.ai.fast_model import OFF, FastModel
from maproom.core.games.blitzkrieg.ai.features import AFTER_MARCHES, BEFORE_MARCHES
from maproom.core.games.blitzkrieg.ai.planner import Planner, Rank, Worth, worth_of
from maproom.core.games.blitzkrieg.ai.weights import WEIGHTS
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.core.games.blitzkrieg.index import Index
from maproom.core.games.blitzkrieg.rules import forecast, sequence
from maproom.core.games.blitzkrieg.scenario import GERMAN
from maproom.core.games.blitzkrieg.state import State
from maproom.core.games.blitzkrieg.view import View, state_of

COLONEL = Rank(work=250, glance=4, review=8, replies=1, restarts=0, beam=1)
MARSHAL = Rank(work=3000, glance=12, review=36, replies=4, restarts=3, beam=4)


@lru_cache(2)
def _tools(index: Index) -> tuple[FastModel, Worth]:
    table = FastModel(index)
    return table, worth_of(table, ValueNetwork(WEIGHTS))


def solve(index: Index, state: State, rank: Rank, random: Random, expired: Expired | None) -> tuple[float, list[Move]]:
    """What a position is worth to the Germans, and the mover's plan."""
    table, worth = _tools(index)
    planner = Planner(table, worth, rank, Budget(rank.work, expired), random)
    position, arrows = table.position(state)

    def written(verb: str, steps: Iterable[tuple[int, int]]) -> list[Move]:
        return [*(f"{verb} {table.troops[troop]} {table.ground.names[area]}" for troop, area in steps), FINISH]

    if (state.step, state.mover) == ("arrows", GERMAN):
        value, targets = planner.arrows(position, arrows)
        return value, written("attack", targets.items())
    if state.step == "march":
        value, marches = planner.marches(position, table.germans if state.mover == GERMAN else table.allies)
        return value, written("march", marches)
    if state.step == "over":
        return worth(position._replace(dunkirk_turns=0), AFTER_MARCHES), []
    moves, sign = _likeliest_first(table, state), 1 if state.mover == GERMAN else -1
    found = {moves[0]: 0.0}
    with suppress(BudgetSpent):
        if state.step == "roll":
            return planner.battles(position, arrows, rank.review, _schwerpunkt(table, state)), []
        # A quick look at every move, then a long one at the best few. A pass that is cut short still counts.
        for ways in (rank.glance, rank.review):
            for number, move in enumerate(moves):
                value = sign * _after(planner, state, move, ways)
                found = found | {move: value} if number else {move: value}
            moves = sorted(found, key=found.__getitem__, reverse=True)[: 1 + rank.replies]
    best = max(found, key=found.__getitem__)
    return sign * found[best], [best]


def _likeliest_first(table: FastModel, state: State) -> list[Move]:
    moves = list(sequence.moves(table.index, state))

    def gain(move: Move) -> float:
        if state.step == "retreat" or not (staged := forecast.staged(state, move)):
            return 10 * (move == FINISH)
        odds = forecast.odds(table.index, *staged)
        return (odds.chance if odds.attack.side == state.mover else 1 - odds.chance) * table.index.areas[odds.area].vp

    return moves if state.step == "roll" else sorted(moves, key=gain, reverse=True)


def _schwerpunkt(table: FastModel, state: State) -> int:
    return table.ground.index[state.schwerpunkt] if state.schwerpunkt else OFF


def _after(planner: Planner, state: State, move: Move, ways: int) -> float:
    table = planner.table
    if state.step in ("retreat", "commit"):
        after = sequence.apply(table.index, state, move, None)
    else:
        after, _ = forecast.staged(state, move) or (state, "")
    position, arrows = table.position(after)
    if state.step == "retreat":
        return planner.worth(table.after_retreats(position), BEFORE_MARCHES)
    if after.schwerpunkt:
        return planner.battles(position, arrows, ways, _schwerpunkt(table, after))
    answers = heuristics.allied_arrows(table, position, arrows) if state.step == "arrival" else [(position, arrows)]
    return min(planner.battles(*answer, ways) for answer in answers[: planner.rank.replies])


def colonel(game: GeneralsWargame, view: View, moves: Sequence[Move], random: Random, expired: Expired | None) -> Move:
    return solve(game.index, state_of(view), COLONEL, random, expired)[1][0]


def marshal(game: GeneralsWargame, view: View, moves: Sequence[Move], random: Random, expired: Expired | None) -> Move:
    return solve(game.index, state_of(view), MARSHAL, random, expired)[1][0]


class BlitzkriegAdvisor(Advisor):
    trials = 3000
    game: GeneralsWargame

    def plan(self, view: View, moves: Sequence[Move], random: Random, expired: Expired | None) -> Sequence[Move]:
        return solve(self.game.index, state_of(view), MARSHAL, random, expired)[1]

    def move_values(self, view: View, moves: Sequence[Move], random: Random) -> list[float]:
        index, state = self.game.index, state_of(view)
        table, worth = _tools(index)
        planner, sign = Planner(table, worth, MARSHAL, Budget(inf), random), 1 if state.mover == GERMAN else -1

        def value(move: Move) -> float:
            if state.step != "march" and (state.step, state.mover) != ("arrows", GERMAN):
                return _after(planner, state, move, MARSHAL.review)
            if move != FINISH:
                return solve(index, sequence.apply(index, state, move, None), MARSHAL, random, None)[0]
            position, arrows = table.position(state)
            if state.step == "march":
                return planner.marches(
                    position._replace(spent=position.spent | table.mask(index.army[state.mover or ""])),
                    table.germans if sign > 0 else table.allies,
                )[0]
            return planner.replied(position, arrows, MARSHAL.review, MARSHAL.replies)

        return [sign * value(move) for move in moves]

    def trial(self, state: State, random: Random, *, as_planned: bool = False) -> RunningTrial:
        yield
        return trials.trial(_tools(self.game.index)[0], state, random, as_planned=as_planned)
