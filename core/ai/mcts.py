"""The scout: Monte Carlo tree search over the bare contract. It plays any game, as a baseline for its levels."""

from collections.abc import Sequence
from contextlib import suppress
from math import log, sqrt
from random import Random
from typing import Any

from maproom.core.ai.budget import Budget, BudgetSpent, Expired
from maproom.core.engine.game import CHANCE, AnyGame, Move, Side

_WORK = 20_000  # moves played
_EXPLORATION = 0.7


class _Node:
    def __init__(self) -> None:
        self.visits, self.offered, self.won = 0, 1, 0.0
        self.children: dict[Move, _Node] = {}

    def promise(self) -> float:
        return self.won / self.visits + _EXPLORATION * sqrt(log(self.offered) / self.visits)


def choose(game: AnyGame, view: Any, moves: Sequence[Move], random: Random, expired: Expired | None) -> Move:
    """Each playout draws the secrets afresh, so a node stands for what its mover knows."""
    root, budget = _Node(), Budget(_WORK, expired)
    with suppress(BudgetSpent):
        while True:
            _playout(game, game.resample(view, random), root, random, budget)
    tried = [move for move in moves if move in root.children] or [random.choice(moves)]
    return max(tried, key=lambda move: (node.visits, node.won) if (node := root.children.get(move)) else (0, 0))


def _playout(game: AnyGame, state: Any, root: _Node, random: Random, budget: Budget) -> None:
    node: _Node | None = root
    path: list[tuple[_Node, Move, Side]] = []
    while mover := game.to_move(state):
        budget.spend()
        moves = game.moves(state)
        if mover == CHANCE:
            move = random.choices(moves, game.weights(state))[0]
        else:
            move = _select(node, moves, random) if node else random.choice(moves)
        if node:
            path.append((node, move, mover))
            node = node.children.get(move)
        state = game.apply(state, move)
    result = game.result(state)
    assert result is not None
    for parent, move, mover in path:
        child = parent.children.setdefault(move, _Node())
        child.visits += 1
        child.won += 0.5 if result.winner is None else result.winner == mover


def _select(node: _Node, moves: Sequence[Move], random: Random) -> Move:
    untried = [move for move in moves if move not in node.children]
    for child in filter(None, map(node.children.get, moves)):
        child.offered += 1
    return random.choice(untried) if untried else max(moves, key=lambda move: node.children[move].promise())
