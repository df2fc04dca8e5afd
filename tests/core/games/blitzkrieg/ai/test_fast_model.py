"""The fast model is a second implementation of the rules, so it is compared with the first along random games."""

from random import Random

import numpy as np
import pytest

from maproom.core.games.blitzkrieg.ai import battles, heuristics
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.rules import battle, forecast, low_luck, planning, sequence, strategic, victory
from maproom.core.registry import game_for

OPTIONS = [{}, {"handicap": True}, {"grade": 7, "deployment": 12}, {"low-luck": True, "grade": 3}]


def random_steps(game, seed):
    """Each move of a random game, between the states before and after it."""
    state = game.start()
    random = Random(seed)
    while state.mover:
        move = random.choice(game.moves(state))
        after = game.apply(state, move)
        yield state, move, after
        state = after


def army_of(model, side):
    return model.germans if side == "german" else model.allies


def as_moves(model, verb, troops, areas):
    return [
        f"{verb} {model.troop_names[troop]} {model.areas.names[area]}"
        for troop, area in zip(troops, areas, strict=True)
    ]


def assert_same(positions, expected):
    for name, array, expected_array in zip(positions._fields, positions, expected, strict=True):
        assert np.array_equal(array, expected_array), name


def check_march(model, state, move, after):
    positions = model.positions([state])
    columns, troops, areas = model.marches(positions, army_of(model, state.mover))
    moves = as_moves(model, "march", troops, areas)
    assert sorted(moves) == sorted(strategic.marches(model.index, state, state.mover))
    if move != "done":
        every_march = model.after_marches(positions, columns, troops, areas)
        assert_same(every_march.take([moves.index(move)]), model.positions([after]))
    elif after.step == "arrows":
        assert_same(model.next_turn(positions), model.positions([after]))


def check_arrows(model, state):
    """The model leaves out only the arrows that can't win, or have nothing to win."""
    positions = model.positions([state])
    army = army_of(model, state.mover)
    targets = model.targets(positions, army) & model.has_room(positions.at, army)
    options = heuristics.attacks(model, positions, army, heuristics.front(model, positions), targets)
    neighbours, troops, _ = np.nonzero(options.gains)
    modelled = set(as_moves(model, "attack", army.start + troops, options.areas[neighbours, troops, 0]))
    legal = set(planning.attacks(model.index, state, state.mover))
    assert modelled <= legal
    for move in legal - modelled:
        _, troop, area = move.split()
        odds = forecast.odds(model.index, planning.attack(state, troop, area, None), area)
        attack = battle.force(model.index, state, area, state.mover, troop)
        is_hopeless = attack.total + 5 <= odds.defence.total
        assert is_hopeless or (odds.breach_only and model.index.is_last_turn(state))


def check_arrival(model, state):
    troop = model.troop_number[model.index.arrivals[state.turn].troop]
    areas = heuristics.arrival_options(model, model.positions([state]), 99).positions.at[troop]
    assert sorted(as_moves(model, "place", [troop] * len(areas), areas)) == sorted(sequence.moves(model.index, state))


def check_odds(model, state):
    positions, [throws] = heuristics.battle_throws(model, model.positions([state]))
    expected = {odds.area: odds.wins for odds in forecast.battles(model.index, state) if odds.wins}
    assert {model.areas.names[area]: throws[area, 0] for area in np.flatnonzero(throws)} == expected

    ways = battles.outcomes(model, positions, throws[None], 2 ** len(expected))
    assert ways.won @ ways.chances[0] == pytest.approx(throws[:, 0] / 36)
    if model.index.is_low_luck:
        rows = [model.areas.number[area] for area in state.battles]
        german_throws = np.where(positions.german, 36 - throws, throws)[rows, 0].tolist()
        german_wins = map(tuple, (ways.won != positions.german)[rows].T.tolist())
        assert dict(zip(german_wins, 36 * ways.chances[0], strict=True)) == pytest.approx(
            low_luck.outcomes(german_throws)
        )


def check_last_roll(model, state, after):
    positions = model.positions([state])
    expected = model.positions([after])
    won = (expected.german ^ positions.german) | (expected.breached ^ positions.breached)
    modelled = battles.after_battles(model, positions, won)
    assert np.array_equal(modelled.german, expected.german) and np.array_equal(modelled.breached, expected.breached)
    if after.step == "march":
        assert_same(modelled, expected)
    assert not model.intruders(modelled).any()
    for army in (model.germans, model.allies):
        assert model.occupancy(modelled.at, army).max() <= model.scenario.planning.room


@pytest.mark.parametrize("seed", range(32))
def test_it_agrees_with_the_rules(france, seed):
    game = game_for(france.scenario, OPTIONS[seed % len(OPTIONS)])
    model = FastModel(game.index)
    for state, move, after in random_steps(game, seed):
        if state.step == "march":
            check_march(model, state, move, after)
        elif state.step == "arrows":
            check_arrows(model, state)
        elif state.step == "arrival":
            check_arrival(model, state)
        elif state.step == "roll" and not state.rolls:
            check_odds(model, state)
        elif state.step == "roll" and after.step != "roll":
            check_last_roll(model, state, after)
            score = victory.score(game.index, after)
            assert model.german_lead(model.positions([after])) == score["german"] - score["allied"]
    result = game.result(after)
    levels = model.victory_levels(model.positions([after])).item()
    names = ["draw", "tactical", "operational", "strategic"]
    assert (names[abs(levels)], levels > 0) == (result.level, result.winner == "german")
