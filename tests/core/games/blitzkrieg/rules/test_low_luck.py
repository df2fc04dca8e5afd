from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from maproom.core.analysis.luck import Luck
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.games.blitzkrieg.rules import battle, events, forecast, low_luck, troop_risks
from maproom.core.games.blitzkrieg.state import State
from maproom.core.registry import game_for, presenter_for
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


def _chances_by_rolling(game, state):
    """Each run of German wins and losses, with its chance, by following the weights of the dice to the last one."""
    runs = {(): (state, 1.0)}
    for number in range(len(state.battles)):
        longer = {}
        for wins, (start, chance) in runs.items():
            ends = [(start, chance)]
            while len(ends[0][0].rolls) < 2 * (number + 1):
                ends = [rolled for end in ends for rolled in _one_more_die(game, *end)]
            for end, end_chance in ends:
                is_win = battle.winner(*battle.forces(game.index, end, number), end.rolls[2 * number :][:2]) == "german"
                run = (*wins, is_win)
                longer[run] = (end, longer.get(run, (None, 0))[1] + end_chance)
        runs = longer
    return {wins: chance for wins, (_, chance) in runs.items()}


def _one_more_die(game, state, chance):
    weights = low_luck.face_weights(game.index, state)
    for face, weight in weights.items():
        yield replace(state, rolls=(*state.rolls, face)), chance * weight / sum(weights.values())


def test_the_forecast_agrees_with_the_dice_before_and_between_the_rolls(game):
    *_, match = games.random_game(game, 3)
    rolling = [ply.state for ply in match.plies if ply.state.step == "roll" and len(ply.state.rolls) <= 3]
    assert {len(state.rolls) for state in rolling} == {0, 1, 2, 3}
    for state in rolling:
        assert forecast.low_luck_chances(game.index, state) == pytest.approx(_chances_by_rolling(game, state))


def test_a_pocket_that_needs_two_long_shots_cannot_close(game):
    """7A's only way out of Flanders is Dunkirk. Each attack wins on 15 throws: 30 in all, short of two wins."""
    german_areas = frozenset({"G1", "N1", "N2", "B2", "B3", "F2"})
    at = {"XII": "B1", "XXX": "F1", "7A": "B1", "9A": "F1"}
    came_from = {"XII": "B2", "XXX": "F2"}
    state = State(turn=3, step="arrows", mover="allied", german_areas=german_areas, at=at, came_from=came_from)
    assert troop_risks.risks(games.france().index, state)["7A"].captured == pytest.approx((15 / 36) ** 2)
    assert troop_risks.risks(game.index, state)["7A"].captured == 0


def test_the_luck_of_a_game_is_judged_against_what_low_luck_allows(game):
    *_, match = games.random_game(game, 3)
    presenter = presenter_for(game)
    luck = Luck.of("german", [presenter.narrate(event) for ply in match.plies for event in ply.events])
    assert luck.has_weighted_dice
    # Two turns, in which 1.5 and 0.25 wins are expected: three wins need both to be rounded up.
    two_turns = Luck("german", [], [0.75, 0.75, 0.25], won=3, evened=[1, 2, 1])
    assert two_turns.of_contests == pytest.approx((0.5 * 0.25, 1))
    assert two_turns._replace(won=0).of_contests.as_badly == 0
