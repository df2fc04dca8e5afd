"""Monte Carlo tree search over the bare contract. It plays any game, as the level that players know as the scout."""

from collections.abc import Sequence
from contextlib import suppress
from math import log, sqrt
from random import Random
from typing import Any

from maproom.core.ai.budget import Budget, BudgetSpent, IsTimeUp
from maproom.core.engine.game import CHANCE, AnyGame, Move, Side

_MOVES_PER_SEARCH = 20_000
_EXPLORATION = 0.7
_DRAW_VALUE = 0.5


class _Node:
    """A move in the tree, with the results of the playouts through it, for the side that made it."""

    def __init__(self) -> None:
        self.visits = 0
        self.wins = 0.0
        self.times_legal = 1
        """Secrets differ between playouts, so a move is not legal at every visit to its parent."""
        self.children: dict[Move, _Node] = {}

    def upper_bound(self) -> float:
        return self.wins / self.visits + _EXPLORATION * sqrt(log(self.times_legal) / self.visits)


def choose(game: AnyGame, view: Any, moves: Sequence[Move], random: Random, is_time_up: IsTimeUp | None) -> Move:
    """Each playout draws the secrets afresh, so a node stands for what its mover knows."""
    root = _Node()
    budget = Budget(_MOVES_PER_SEARCH, is_time_up)
    with suppress(BudgetSpent):
        while True:
            _playout(game, game.resample(view, random), root, random, budget)
    tried = [move for move in moves if move in root.children]
    if not tried:
        return random.choice(moves)
    return max(tried, key=lambda move: (root.children[move].visits, root.children[move].wins))


def _playout(game: AnyGame, state: Any, root: _Node, random: Random, budget: Budget) -> None:
    """Plays down the tree, then on at random to the end, and adds one node."""
    node: _Node | None = root
    path: list[tuple[_Node, Move, Side]] = []
    mover = game.to_move(state)
    while mover is not None:
        budget.spend()
        moves = game.moves(state)
        if mover == CHANCE:
            [move] = random.choices(moves, game.weights(state))
        elif node:
            move = _select(node, moves, random)
        else:
            move = random.choice(moves)
        if node:
            path.append((node, move, mover))
            node = node.children.get(move)
        state = game.apply(state, move)
        mover = game.to_move(state)
    result = game.result(state)
    assert result is not None
    for parent, move, mover in path:
        child = parent.children.setdefault(move, _Node())
        child.visits += 1
        if result.winner is None:
            child.wins += _DRAW_VALUE
        elif result.winner == mover:
            child.wins += 1


def _select(node: _Node, moves: Sequence[Move], random: Random) -> Move:
    untried = []
    for move in moves:
        if move in node.children:
            node.children[move].times_legal += 1
        else:
            untried.append(move)
    if untried:
        return random.choice(untried)
    return max(moves, key=lambda move: node.children[move].upper_bound())
