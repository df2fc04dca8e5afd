"""What each kind of card does."""

import pytest

from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.rules import units
from support.hexfield import MID, NW, SE, E, W, city, field

PAY = {"german": "shock", "allied": "shock"}


def holding(side, card, german=f"Pz {E} 4 panzer rommel", allied=f"Fr {MID} 4 tank", **more):
    return field(german, allied, **{"hands": {side: card}, "markers": PAY, **more})


def played(board, card):
    board.play(f"play {card}")
    return board.play("pay shock") if board.waiting == "pay" else board


def strategic(side, card, *forces, **more):
    return played(holding(side, card, *forces, **more).step("strategy", side, 2), card)


def must_play(side, card, *forces, **more):
    return holding(side, card, *forces, **more).step("must-plays", side)


def in_battle(side, card, attacker, **more):
    place = MID if attacker == "german" else E
    board = holding(side, card, **more).aim(place, side=attacker).play(f"attack {place}", "assault prepared")
    return board.until("commit", side)


@pytest.mark.parametrize(
    ("side", "card", "attacker", "shift", "more"),
    [
        ("german", "3", "german", 2, {}),
        ("german", "28", "german", 2, {}),
        ("german", "19", "german", 2, {}),
        ("german", "18", "allied", -2, {}),
        ("german", "5", "german", 1, {"ground": {MID: "Ff"}}),
        ("german", "6", "german", 1, {}),
        ("allied", "7", "german", -1, {}),
        ("allied", "25", "allied", 1, {}),
        ("allied", "27", "allied", 2, {}),
        ("allied", "27", "german", -2, {}),
        ("allied", "64", "german", -2, {"name": "poland", "cities": [city(MID)]}),
    ],
)
def test_a_combat_card_shifts_the_odds(side, card, attacker, shift, more):
    board = in_battle(side, card, attacker, **more)
    before = sum(board.odds[2].values())
    assert sum(played(board, card).until("resolve").odds[2].values()) == before + shift
    assert board.now.discards == {card} and bool(board.now.markers[side]) == (card == "19")


@pytest.mark.parametrize(
    ("side", "card", "attacker", "more"),
    [
        ("german", "28", "german", {"bad_weather": True}),
        ("german", "28", "german", {"markers": {}}),
        ("german", "28", "allied", {}),
        ("german", "19", "german", {"german": f"Pz {E} 4 panzer"}),
        ("german", "18", "allied", {"allied": f"Fr {MID} 4"}),
        ("allied", "13", "german", {}),
        ("allied", "27", "german", {"allied": f"BEF {MID} 4 british"}),
        ("allied", "64", "german", {"name": "poland"}),
    ],
)
def test_a_combat_card_needs_its_conditions(side, card, attacker, more):
    assert not in_battle(side, card, attacker, **more).hexes("play")


def test_vive_la_france_draws_a_marker_and_passes_to_germany():
    board = must_play("allied", "3").play("pull hold")
    assert board.settled and board.now.hands == {"german": ("3",), "allied": ()} and not board.now.discards


def test_fall_gelb_costs_a_mobile_step_and_passes_to_the_allies():
    board = must_play("german", "17", f"Pz {E} 4 panzer, Inf {E} 4").play("pull blitz")
    assert board.moves == ["lose Pz"] and board.now.hands == {"german": (), "allied": ("17",)}


def test_leopold_restores_a_belgian_and_lifts_weak_attack():
    board = holding("allied", "15", allied=f"Be {MID} 4 belgian, Fr {W} 4", reduced={"Be", "Fr"})
    assert units.strength(board.index, board.now, "Be", attacking=True) == 2
    assert board.step("must-plays", "allied").moves == ["improve Be"]
    assert units.strength(board.index, board.play("improve Be").now, "Be", attacking=True) == 4


def test_strafing_stops_a_hex_and_takes_a_marker():
    board = must_play("german", "33").play(f"stop {MID}")
    assert board.game.to_move(board.now) == "chance" and not board.play("return shock").now.markers["allied"]


def test_hitlers_orders_bite_from_turn_5_and_a_must_play_that_they_draw_is_played():
    hands = {"allied": "36", "german": "1 2 4"}
    assert len(must_play("allied", "36", hands=hands, turn=4).now.hands["german"]) == 3
    board = must_play("allied", "36", hands=hands, turn=5).play("discard 1", "discard 4", "draw 33")
    assert board.now.hands["german"] == ("2",) and board.waiting == "stop"


def test_a_must_play_drawn_by_a_swap_is_played_at_once():
    assert holding("german", "1").step("swap-card").play("swap 1", "draw 33").waiting == "stop"


def test_rundstedt_trades_the_mobile_table_for_a_shift():
    board = strategic("german", "8").aim(MID).play(f"attack {MID}")
    assert board.moves == ["assault prepared"] and board.play("assault prepared").odds[2] == {"Rundstedt": 1}


def test_a_feint_moves_three_units_that_are_clear_of_the_enemy():
    forces = f"Pz {E} 4 panzer, A1 0705 4, A2 0901 4, A3 0909 4, A4 0911 4"
    board = played(holding("german", "11", forces).step("after-movement"), "11")
    assert not board.hexes("move Pz") and "0701" in board.hexes("move A2") and "0601" not in board.hexes("move A2")
    assert board.play("move A1 0604", "move A2 0701", "move A3 0809").settled and board.now.no_actions == {"A1"}


def test_haltbefehl_stops_two_mobile_hexes_and_a_third_with_its_marker():
    forces = "P1 0901 4 panzer, P2 0903 4 panzer, P3 0905 4 motorised, Inf 0907 4"
    board = strategic("allied", "17", forces, markers={"allied": "halt shock"})
    assert board.hexes("stop") == {"0901", "0903", "0905"}
    assert board.play("stop 0901", "stop 0903", "use halt", "stop 0905").now.no_actions == {"P1", "P2", "P3"}


def test_aufrollen_steps_from_zone_to_zone():
    board = holding("german", "23", f"Pz {E} 4 panzer", f"Fr {MID} 3, F2 0705 3").step("movement")
    assert SE not in board.hexes("move Pz") and SE in played(board, "23").hexes("move Pz")


@pytest.mark.parametrize("card", ["24", "33"])
def test_ariel_and_dynamo_evacuate_two_without_a_roll(card):
    board = holding("allied", card, allied=f"F1 0001 3, F2 0002 3, F3 0003 3, F4 {MID} 3, BEF 0004 3 british")
    assert played(board.step("movement", "allied"), card).hexes("evacuate") == {"F1", "F2", "F3"}
    assert board.play("evacuate F1", "evacuate F2").waiting == "movement" and len(board.now.boxes) == 2


def test_blanchard_lets_gamelin_attack_a_blitzkrieg_stack():
    board = holding("allied", "25", blitzing={"Pz"}).combat("allied")
    assert not board.hexes("target")
    played(board, "25").play(f"target {E}", "done", "done")
    assert board.attack(E, "prepared").odds[2] == {"Blanchard": 1}


def test_fleeing_civilians_stop_only_the_rear():
    board = strategic("german", "26", f"Pz {E} 4 panzer", f"F1 {MID} 3, F2 {W} 3, F3 {NW} 3")
    assert board.until("strategy").now.no_actions == {"F2", "F3"}


def test_signal_corps_and_the_general_staff_draw_two_markers():
    for board in (strategic("german", "31"), strategic("german", "32").play("done")):
        assert len(board.until("strategy").now.markers["german"]) == 3


def test_the_soviet_stance_goes_either_way():
    assert strategic("german", "55", name="poland", stance=1, stance_reached=1).now.stance == 2
    assert strategic("allied", "53", name="poland", stance=1, stance_reached=1).now.stance == 0


def test_czechoslovakia_stops_the_germans_in_slovakia():
    board = strategic("allied", "51", "A1 0909 4, A2 0901 4", name="poland", ground={"0909": "K."})
    assert board.now.no_actions == {"A1"}


def test_the_fillers():
    assert not strategic("german", "2", reduced={"Pz"}).play("improve Pz").now.reduced
    assert strategic("allied", "9").play(f"stop {E}").now.no_actions == {"Pz"}
    assert [strategic(side, "4", markers={side: "vp"}).vp for side in ("german", "allied")] == [1, -1]
    assert not strategic("german", "29", no_actions={"Pz"}).play(f"clear {E}").now.no_actions
    board = strategic("allied", "29", f"Pz {E} 4", "T1 - 2 tank gqg-tank, T2 - 2 tank gqg-tank")
    assert board.now.boxes == {"T1": "reserve"} and board.now.effects == {"initiative"}


def test_the_initiative_target_lets_the_french_join_in():
    board = field(f"Inf {E} 4", f"Fr {MID} 3, Be {MID} 4 belgian", effects={"initiative"})
    board.set(owed=dict.fromkeys(("0001", "0002", "0003"), "german")).aim(E, side="allied")
    assert board.play(f"attack {E}").now.battle.units == ("Fr", "Be")


def test_the_discards_are_shuffled_when_the_deck_runs_out():
    board = field(discards=set(map(str, range(1, 37))), phase="Strategic").run(Step("allowance", "german"))
    assert len(board.moves) == 36
