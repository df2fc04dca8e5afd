"""What is answered, suggested and still asked."""

from maproom.core.registry import presenter_for
from support.proving_ground import MIDDLE, NW, E, Ground, W, city, unit


def answer(ground, order):
    view = ground.game.view(ground.now, ground.game.to_move(ground.now))
    return presenter_for(ground.game).questions.answer(view, ground.moves, order)


def several(ground):
    view = ground.game.view(ground.now, ground.game.to_move(ground.now))
    return presenter_for(ground.game).questions.several(view, ground.moves)


def duel(strength):
    return Ground(unit("G", "german", strength, E), unit("F", "french", 1, MIDDLE))


def test_a_dummy_pays_unasked_and_a_useful_marker_only_by_order():
    assert answer(duel(3).at("pay german", markers={"german": "blitz dummy"}), "dummy") == "pay dummy"
    ground = duel(3).at("pay german", markers={"german": "blitz vp"})
    assert (answer(ground, "dummy"), answer(ground, "least")) == (None, "pay blitz")


def test_a_marker_is_offered_in_battle_only_if_it_could_change_the_chance():
    answers = []
    for strength in (3, 6):
        ground = duel(strength).combat(markers={"german": "blitz"})
        ground.play(f"target {MIDDLE}, attack {MIDDLE}, assault prepared, done")
        answers.append(answer(ground, "helps"))
    assert answers == [None, "done"]


def test_a_counterblow_is_offered_only_if_it_would_draw_units_from_a_target():
    answers = []
    for other_hex in (NW, "0703"):
        germans = unit("A", "german", 4, MIDDLE), unit("B", "german", 4, MIDDLE), unit("C", "german", 4, "0803")
        ground = Ground(*germans, unit("F", "french", 2, W), unit("Other", "french", 2, other_hex))
        ground.combat(hands={"allied": "1"}).play(f"target {W}, done")
        assert ground.offers("counterblow")
        answers.append(answer(ground, "weakens"))
    assert answers == [None, "done"]


def test_a_loss_goes_to_a_unit_that_survives_it():
    ground = Ground(unit("Weak", "german", 3, E, reduced=True), unit("Full", "german", 4, E))
    assert answer(ground.at(("lose", "german", 1, ("Weak", "Full"))), "least") == "lose Full"


def test_two_markers_of_a_kind_can_both_be_picked():
    picks = several(duel(3).at(("return-marker", "german", 2), markers={"german": "blitz dummy dummy"}))
    assert picks.moves == ("return blitz", "return dummy", "return dummy")
    assert picks.suggested == ("return dummy", "return dummy")


def test_no_target_is_suggested_that_would_spoil_another():
    ground = Ground(unit("G", "german", 6, MIDDLE), unit("Weak", "french", 1, W), unit("Less", "french", 2, NW))
    assert several(ground.combat()).suggested == (f"target {W}",)


def test_a_reserve_is_first_offered_the_hex_nearest_the_enemy():
    cities = [city("1001"), city("0906")]
    ground = Ground(unit("G", "german", 3, "reserve"), unit("F", "french", 1, MIDDLE), cities=cities)
    ground.at("deploy german", cities=ground.now.cities | {"1001": "german", "0906": "german"})
    assert presenter_for(ground.game).ordered(ground.game.view(ground.now, "german"), ground.moves)[0] == "place G 0806"
