"""A short run of what `make bench ARGS=stress` does at length."""

import pytest

from support.fuzzing import READERS
from support.games import one_of_each_game
from support.monkey import PLACES, shake


@pytest.mark.parametrize("reader", READERS)
def test_damaged_input_is_refused_in_a_line_or_can_be_played(reader):
    taken = [READERS[reader](scenario, seed) for scenario in one_of_each_game() for seed in range(4)]
    # Which damage is harmless changes with the scenarios, so more is tried until some is.
    more = (READERS[reader](scenario, seed) for seed in range(4, 40) for scenario in one_of_each_game())
    assert any(taken) or any(more), "nothing got past the first check"


@pytest.mark.parametrize("place", PLACES)
def test_random_input_breaks_no_screen(place, library):
    shake(place, library, seed=1, presses=40)
