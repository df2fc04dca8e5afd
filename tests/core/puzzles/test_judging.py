import pytest
from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.puzzles.judging import Verdict
from support.puzzles import LAST_TURN, judge_of


def test_the_best_plan_passes_in_any_order_and_the_one_that_was_played_fails():
    judge = judge_of(LAST_TURN)
    reordered = ("attack XII F7", "attack XIX B3", "attack XVI F3", "done")
    assert judge.verdict(reordered, LAST_TURN.best) == (60, 60)
    assert judge.verdict(LAST_TURN.tempting, LAST_TURN.best) == (33, 60)


def test_each_good_attack_adds_to_the_chances():
    judge = judge_of(LAST_TURN)
    assert judge.chance(["done"]) < judge.chance(["attack XVI F3", "done"]) < judge.chance(LAST_TURN.best)


@pytest.mark.parametrize(("chance", "is_pass"), [(61, True), (58, True), (57, False)])
def test_a_plan_may_give_up_two_per_cent(chance, is_pass):
    assert Verdict(chance, best=60).is_pass == is_pass


def test_only_a_whole_step_is_a_plan():
    judge = judge_of(LAST_TURN)
    assert judge.is_whole(["attack XVI F3", "done"])
    assert not judge.is_whole(["attack XVI F3"])
    assert not judge.is_whole(["attack XVI F3", "done", "schwerpunkt F3"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"best": ("attack XVI F9", "done")}, "its answer is against the rules"),
        ({"best": ()}, "its answer is against the rules"),
        ({"tempting": ("attack XVI F3",)}, "its answer is against the rules"),
        ({"position": LAST_TURN.position | {"turn": "last"}}, "its position is damaged"),
        ({"position": LAST_TURN.position | {"turn": 99}}, "turn"),
    ],
)
def test_a_damaged_puzzle_is_refused_with_the_cause(change, cause):
    with pytest.raises(MaproomError, match=f"puzzle m1 can't be played: .*{cause}"):
        judge_of(replace(LAST_TURN, **change))
