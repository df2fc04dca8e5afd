from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.games.blitzkrieg.rules import battle, events, low_luck
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support import games


@pytest.fixture(scope="module")
def game():
    return game_for(loader.load_builtin("blitzkrieg-france"), {"low-luck": True})


@given(st.lists(st.integers(0, 36), max_size=9))
def test_each_battle_keeps_its_chance_and_the_wins_stay_within_one_of_their_expectation(throws):
    ways = low_luck.outcomes(throws)
    for number, expected in enumerate(throws):
        assert sum(count for wins, count in ways.items() if wins[number]) == expected
    assert all(abs(sum(wins) - sum(throws) / 36) < 1 for wins in ways)


def test_every_throw_of_every_battle_has_one_chance_in_36(game):
    before = game.apply(game.opening(), game.moves(game.opening())[0])
    while before.step != "roll":
        before = game.apply(before, game.moves(before)[0])

    def rolls(state):
        weights = game.weights(state)
        return [(move, Fraction(weight, sum(weights))) for move, weight in zip(game.moves(state), weights, strict=True)]

    # Only who won the earlier battles matters, so one state stands for each run of winners.
    runs = {(): (before, Fraction(1))}
    for number in range(len(before.battles)):
        chances = Counter()
        longer = {}
        for winners, (state, chance) in runs.items():
            for first, first_chance in rolls(state):
                half_rolled = game.apply(state, first)
                for second, second_chance in rolls(half_rolled):
                    throw = (int(first[-1]), int(second[-1]))
                    run = (*winners, battle.winner(*battle.forces(game.index, state, number), throw))
                    joint = chance * first_chance * second_chance
                    chances[throw] += joint
                    longer[run] = (game.apply(half_rolled, second), longer.get(run, (None, 0))[1] + joint)
        assert list(chances.values()) == [Fraction(1, 36)] * 36
        runs = longer
    assert len(runs) <= len(before.battles) + 1


@pytest.mark.parametrize("seed", range(8))
def test_in_a_played_game_each_turns_wins_are_within_one_of_their_expectation(game, seed):
    *_, match = games.random_game(game, seed)
    surplus = Fraction(0)
    turns = 0
    for fought in (event for ply in match.plies for event in ply.events if isinstance(event, events.BattleFought)):
        throws = [(one, other) for one in range(1, 7) for other in range(1, 7)]
        german_throws = sum(battle.winner(fought.attack, fought.defence, throw) == "german" for throw in throws)
        surplus += (battle.winner(fought.attack, fought.defence, fought.dice) == "german") - Fraction(german_throws, 36)
        if fought.number == fought.total_battles:
            assert abs(surplus) < 1
            surplus = Fraction(0)
            turns += 1
    assert turns


def test_real_dice_are_refused(game):
    with pytest.raises(MaproomError, match="low luck can't be played with real dice"):
        Match.begin(game, seed=1, dice="typed")
    with pytest.raises(MaproomError, match="low luck"):
        Match.begin(game, seed=1).reseated({}, "typed")
