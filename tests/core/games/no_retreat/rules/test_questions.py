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
