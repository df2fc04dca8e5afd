"""Worked cases of undo in the games with secrets. The conformance suite has the general property."""

import pytest

from maproom.core.engine.agenda import Step
from maproom.core.engine.match import Match, Origin
from support.central_front import Front
from support.hexfield import MID, Board, E, field, setup

SECRET = "undo stops where what followed could depend on a secret"


def match_at(position):
    return Match.begin(position.game, seed=1, dice="typed", origin=Origin(position.now))


def after_assault(allied_markers):
    board = field(f"Pz {E} 4 panzer", f"Fr {MID} 3", markers={"allied": allied_markers}, targets={MID: "target"})
    board.set(airborne=0, replaced={"allied"})  # the first Allied leader can't use Hold! markers
    assembling = match_at(board.step("battles").play(f"attack {MID}"))
    return assembling.play("assault mobile")


@pytest.mark.parametrize(("marker", "waiting_for"), [("hold", "allied"), ("vp", "chance")])
def test_an_assault_stands_whether_or_not_the_defender_is_asked(marker, waiting_for):
    match = after_assault(marker)
    assert match.to_move == waiting_for
    assert match.undo_refusal("german") == match.undo_refusal() == SECRET


def test_an_assault_on_a_side_that_is_seen_to_hold_nothing_can_be_undone():
    assert "assault mobile" in after_assault("").undo("german").moves


def test_handing_over_to_a_side_that_is_always_asked_can_be_undone_by_a_player_or_a_script():
    board = field(f"Pz {E} 4 panzer", f"Fr {MID} 3", markers={"german": "vp"})
    match = match_at(board.run(Step("movement", "allied"), Step("targets", "german"))).play("done")
    assert match.undo("allied").to_move == match.undo().to_move == "allied"


@pytest.mark.parametrize("plan", ["37", "39", "41"])
def test_the_end_of_placement_stands_whether_or_not_a_plan_has_a_perk(plan):
    board = Board(setup("france")).play("plan 42", "plan 45", "keep 45", f"plan {plan}", "done")
    placing = match_at(board.until("placement", "german"))
    assert placing.play(placing.moves[0]).undo_refusal("german") is None
    assert placing.play("done").undo_refusal("german") == SECRET


def test_a_choice_of_ones_own_starting_marker_can_be_undone():
    choosing = match_at(Board(setup("dunkirk")).until("choose-marker", "german"))
    assert choosing.play("take vp").undo("german").state == choosing.state


@pytest.mark.parametrize(("rear", "is_asked"), [("A4", True), ("I4", False)])
def test_a_retreat_stands_whether_or_not_hidden_armour_can_follow_it(rear, is_asked):
    front = Front(pact=f"ERF I4 {rear}", nato="FUL I4").run("attacks").play("attack P1 FUL, commit nothing")
    rolled = [match_at(front).play(die) for die in front.game.moves(front.now)]
    retreating = next(match for match in rolled if match.to_move == "nato")
    match = retreating.play(retreating.moves[0])
    assert ("advance P2 FUL" in match.moves) == is_asked
    assert match.undo_refusal("nato") == SECRET
