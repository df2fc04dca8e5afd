"""What each side can see of the other's cards, markers and plans."""

import pytest

from maproom.core.engine.errors import IllegalMove
from maproom.core.engine.match import Match, Origin
from support.hexfield import MID, Board, E, field, setup


def match_at(board):
    return Match.begin(board.game, seed=1, origin=Origin(board.now))


def test_the_log_of_the_deal_names_nothing_of_the_other_sides():
    match = Match.begin(Board(setup("france")).game, seed=3)
    while match.state.agenda[0].name != "placement":
        match = match.play(match.moves[0])
    for viewer in ("german", "allied", None):
        entries = [each for each in match.log(viewer, 1) if " " in each.move or each.events]
        assert {event.side for each in entries for event in each.events} == {viewer} - {None}
        named = {each.move.split()[1] for each in entries if each.move.startswith(("draw ", "keep "))}
        for side in {"german", "allied"} - {viewer}:
            assert not named & set(match.state.plans[side])
        assert bool(named) == bool(viewer)


@pytest.mark.parametrize("plan", ["37", "39", "41"])
def test_the_allies_are_asked_to_keep_any_plan_and_no_perk_shows_before_placement(plan):
    board = Board(setup("france")).play("plan 42", "plan 45", "keep 45", f"plan {plan}")
    assert match_at(board).to_move == "allied"
    assert board.play("done").until("placement", "german").now.plans["allied"] == (plan,) and not board.now.perks


def test_the_marker_that_pays_for_a_card_is_not_named():
    board = field(hands={"german": "8"}, markers={"german": "blitz vp"}).step("strategy").play("play 8")
    assert [board.game.shown(board.now, "pay vp", side) for side in ("german", "allied", None)] == [
        "pay vp",
        "pay",
        "pay",
    ]


def test_a_refusal_does_not_say_who_holds_a_card():
    def refusal(allied):
        board = field(f"Pz {E} 4 panzer", f"Fr {MID} 3", hands={"allied": allied}).step("movement")
        with pytest.raises(IllegalMove) as caught:
            match_at(board).play("play 23")
        return str(caught.value)

    assert refusal("23") == refusal("1") == "card 23 is not in your hand"


def test_the_running_total_leaves_out_the_plans():
    board = field(goals=(frozenset({"rotterdam"}),))
    assert {board.set(plans={"german": plan}).vp for plan in ("42", "43")} == {0}
