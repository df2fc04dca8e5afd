"""The fast model is a second implementation of the rules, so it is compared with the first along random games."""

from random import Random

import pytest

from maproom.core.games.blitzkrieg.ai import heuristics
from maproom.core.games.blitzkrieg.ai.fast_model import FastModel
from maproom.core.games.blitzkrieg.ai.position import NOWHERE
from maproom.core.games.blitzkrieg.rules import forecast, planning, sequence, strategic, victory


def random_steps(game, seed):
    """Each move of a random game, between the states before and after it."""
    state = game.start()
    random = Random(seed)
    while state.mover:
        move = random.choice(game.moves(state))
        after = game.apply(state, move)
        yield state, move, after
        state = after


def as_moves(model, verb, orders):
    return sorted(f"{verb} {model.troop_names[troop]} {model.area_bits.names[area]}" for troop, area in orders)


def check_march(model, state, move, after):
    position = model.position(state).position
    marches = model.marches(position, model.army(state.mover))
    assert as_moves(model, "march", marches) == sorted(strategic.marches(model.index, state, state.mover))
    expected = model.position(after).position
    if move != "done":
        _, troop, area = move.split()
        assert model.after_march(position, model.troop_number[troop], model.area_bits.index[area]) == expected
    elif after.step == "arrows":
        assert model.next_turn(position) == expected


def check_arrows(model, state):
    position = model.position(state).position
    army = model.army(state.mover)
    full = model.full_areas(position.at, army)
    attacks = heuristics.attacks(model, position, army)
    orders = [(attack.troop, attack.area) for attack in attacks if not full >> attack.area & 1]
    assert as_moves(model, "attack", orders) == sorted(planning.attacks(model.index, state, state.mover))


def check_arrival(model, state):
    troop = model.troop_number[model.index.arrivals[state.turn].troop]
    options = heuristics.arrival_options(model, model.position(state))
    orders = [(troop, option.position.at[troop]) for option in options]
    assert as_moves(model, "place", orders) == sorted(sequence.moves(model.index, state))


def check_odds(model, state):
    schwerpunkt = model.area_bits.index[state.schwerpunkt]
    battles = model.battles(model.position(state).position)
    chances = {model.area_bits.names[battle.area]: model.win_chance(battle, schwerpunkt) for battle in battles}
    assert chances == {odds.area: odds.chance for odds in forecast.battles(model.index, state)}


def check_last_roll(model, state, after):
    position, arrows = model.position(state)
    expected = model.position(after).position
    won = (expected.german_areas ^ position.german_areas) | (expected.breached ^ position.breached)
    modelled = model.after_battles(position, arrows, 0, won)
    assert (modelled.german_areas, modelled.breached) == (expected.german_areas, expected.breached)
    if after.step == "march":
        assert modelled == expected
    for troop, area in enumerate(modelled.at):
        assert area == NOWHERE or bool(modelled.german_areas >> area & 1) == (troop in model.germans)


@pytest.mark.parametrize("seed", range(60))
def test_it_agrees_with_the_rules(france, seed):
    model = FastModel(france.index)
    for state, move, after in random_steps(france, seed):
        score = victory.score(france.index, state)
        assert model.german_lead(model.position(state).position) == score["german"] - score["allied"]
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
