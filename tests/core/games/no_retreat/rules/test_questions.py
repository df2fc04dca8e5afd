"""The game asks only where there is a choice."""

import pytest

from support.proving_ground import Ground, unit


@pytest.mark.parametrize(
    ("step", "held"),
    [
        ("pay", {"markers": {"german": "blitz hold"}}),
        ("discard", {"hands": {"german": "1 2"}}),
        ("stop", {}),
        ("restore", {}),
    ],
)
def test_nobody_is_asked_to_choose_among_things_that_must_all_be_chosen(step, held):
    places = (("german", "0901"), ("german", "0903"), ("french", "0301"), ("french", "0303"))
    ground = Ground(*(unit(f"U{place[1:]}", nation, 4, place, reduced=True) for nation, place in places))
    subject = ("stop",) if step == "stop" else ()
    assert [len(ground.at((step, "german", count, subject), **held).moves) for count in (1, 2)] == [2, 1]


@pytest.mark.parametrize(
    ("step", "held", "weights"),
    [
        ("lose-card", {"hands": {"german": "1 2 3"}}, [1, 1, 1]),
        ("lose-marker", {"markers": {"german": "blitz blitz hold"}}, [2, 1]),
    ],
)
def test_a_random_loss_of_everything_has_one_move_and_one_weight(step, held, weights):
    ground = Ground(unit("G", "german", 4, "0901"), unit("F", "french", 4, "0301"))
    assert ground.game.weights(ground.at((step, "german", 1), **held).now) == weights
    ground.at((step, "german", 3), **held)
    assert len(ground.moves) == 1 and ground.game.weights(ground.now) == [1]
