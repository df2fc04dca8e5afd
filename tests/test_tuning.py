"""The fit of position values, on made-up games whose true weights are known."""

from functools import partial

import numpy as np
import pytest
from tuning.softmax_fit import Sample, chances, fit, held_out_loss


def games_under(weights, count):
    random = np.random.default_rng(1)
    features = random.normal(size=(count, len(weights))) * [1, 10]
    outcomes = random.multinomial(1, chances(features, weights))
    return [Sample(row[None], outcome) for row, outcome in zip(features, outcomes, strict=True)]


def test_it_finds_the_weights_of_three_sides():
    true = np.array([[1, 0, -1], [0, 0.1, -0.1]])
    luckless = [Sample(game.features, chances(game.features, true)[0]) for game in games_under(true, 50)]
    found = fit(luckless, np.zeros_like(true), [0, 1, 2], pull=0.001, hindsight=1)
    assert found == pytest.approx(true, abs=0.01)


def test_a_fit_to_noise_does_worse_on_held_out_games_than_even_chances():
    nothing = np.zeros((2, 2))
    fit_freely = partial(fit, guesses=nothing, fitted_sides=[0], pull=0.01, hindsight=1)
    assert held_out_loss(games_under(nothing, 10), fit_freely) > np.log(2)
