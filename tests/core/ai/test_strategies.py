"""What the shared search takes on trust from each game's strategy, tried in positions that random play reaches."""

from functools import partial
from itertools import islice
from random import Random

import pytest

from maproom.core.ai.playout import Luck, Playout
from maproom.core.ai.strategy import Situation
from maproom.core.computer import advisor_for, thinking_seconds
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.games import one_of_each_game, random_game

SCENARIOS = [name for name in one_of_each_game() if thinking_seconds(loader.load_builtin(name).game)]
POSITIONS = 6
PLANS = 2
MOVES = 25
LONGEST_GAME = 600


@pytest.fixture(scope="module", params=SCENARIOS)
def strategy(request):
    return advisor_for(game_for(loader.load_builtin(request.param))).strategy


@pytest.fixture(scope="module")
def states(strategy):
    matches = [match for match in islice(random_game(strategy.game, 4), LONGEST_GAME) if match.to_move]
    return [match.state for match in matches[:: len(matches) // POSITIONS + 1]]


def test_plans_and_the_quick_policy_make_only_legal_moves(strategy, states):
    game = strategy.game
    for number, state in enumerate(states):
        side = game.to_move(state)
        aims = strategy.aims(side) or [None]
        aim = aims[number % len(aims)]
        plans = strategy.plans(Situation(game.view(state, side), partial(game.moves, state), aim, Random(1)))
        for plan in [*islice(filter(None, plans), PLANS), None]:
            playout = Playout(strategy, state, side, aim, plan, Luck("test", number))
            for _ in range(MOVES):
                if playout.is_over:
                    break
                move = playout.next_choice().move
                assert move in game.moves(playout.state), plan
                playout.make(move)


def test_a_phase_and_a_key_depend_on_no_secret(strategy, states):
    game = strategy.game
    for state in states:
        side = game.to_move(state)
        view = game.view(state, side)
        imagined = game.resample(view, Random(1))
        assert strategy.phase(imagined) == strategy.phase(state)
        assert strategy.key(game.view(imagined, side)) == strategy.key(view)
    assert len({strategy.key(game.view(state, None)) for state in states}) == len(states)
