"""Movement, supply, the Reserve, declaring battles and the Blitzkrieg Phase."""

import pytest

from maproom.core.games.no_retreat.rules import supply, units
from maproom.core.maps.hex_map import around, distance, hex_at
from support.proving_ground import MIDDLE, NE, NW, SE, E, Ground, W, city, unit

ATTACK = f"target {MIDDLE}, attack {MIDDLE}"
WALL = {hex_at(3, y): "~" for y in range(14)}


@pytest.mark.parametrize(
    ("marks", "hexes"), [({}, 6), ({"unsupplied": {"Pz"}}, 3), ({"no_actions": {"Pz"}}, 1)], ids=str
)
def test_no_supply_and_no_actions_shorten_a_move(marks, hexes):
    ground = Ground(unit("Pz", "german", 4, MIDDLE, "panzer")).at("movement german", **marks)
    assert max(distance(MIDDLE, each) for each in ground.offers("move Pz")) == hexes


def test_only_a_mobile_unit_goes_from_zone_to_zone_and_only_to_join_a_friend():
    germans = unit("Pz", "german", 4, E, "panzer", mp=2), unit("In", "german", 4, E, mp=2), unit("Pal", "german", 4, NE)
    ground = Ground(*germans, unit("Fr", "french", 3, MIDDLE)).at("movement german")
    assert ground.offers("move Pz") & {NE, SE, MIDDLE} == {NE}
    assert not ground.offers("move In") & {NE, SE, MIDDLE}


@pytest.mark.parametrize(
    ("kind", "start", "stopped"), [("infantry", "0906", True), ("infantry", "0806", False), ("panzer", "0906", False)]
)
def test_infantry_that_marches_up_to_the_enemy_gets_no_actions(kind, start, stopped):
    ground = Ground(unit("Ge", "german", 4, start, kind), unit("Fr", "french", 3, MIDDLE))
    assert bool(ground.at("movement german").play(f"move Ge {E}").now.no_actions) == stopped


def test_a_hex_holds_two_and_a_free_stacker_but_never_british_with_french():
    ground = Ground(
        *(unit(name, "french", 3, MIDDLE) for name in ("F1", "F2")),
        unit("F3", "french", 3, E),
        unit("Free", "french", 3, E, traits=("free-stacking",)),
        unit("F4", "french", 3, NE),
        unit("BEF", "british", 3, NW),
    ).at("movement allied", acted={"F1", "F2", "F4"})
    assert MIDDLE in ground.offers("move Free") - ground.offers("move F3")
    assert NE in ground.offers("move F3") - ground.offers("move BEF")


def test_behind_a_wall_a_port_gives_limited_supply_and_a_home_city_full():
    troops = unit("Fr", "french", 3, MIDDLE), unit("Be", "belgian", 3, E)
    for cities, cut_off, limited in (([], {"Fr", "Be"}, set()), ([city(W, port=True)], set(), {"Fr"})):
        ground = Ground(*troops, paint=WALL | {W: "B."}, cities=cities)
        assert supply.find_shortages(ground.index, ground.now) == (cut_off, limited)


def test_an_unsupplied_unit_has_no_zone_is_easier_to_attack_and_surrenders():
    ground = Ground(unit("In", "german", 6, E), unit("Fr", "french", 3, MIDDLE)).combat(unsupplied={"Fr"})
    assert not units.zoc(ground.index, ground.now, "allied")
    ground.play(f"{ATTACK}, assault prepared, roll 6, lose Fr")
    assert ground.battle[2] == [2] and ground.now.boxes == {"Fr": "surrendered"}


def test_a_panzer_costs_two_cards_to_improve():
    ground = Ground(unit("Pz", "german", 4, E, "panzer", reduced=True), unit("In", "german", 4, E, reduced=True))
    assert ground.at("organize german", hands={"german": "1"}).offers("improve") == {"In"}
    ground.at("organize german", hands={"german": "1 2"}).play("improve Pz, discard 1, discard 2")
    assert (ground.now.reduced, ground.now.hands["german"]) == ({"In"}, ())


def test_only_the_french_withdraw_and_they_return_near_a_city():
    troops = unit("Fr", "french", 3, "0303"), unit("BEF", "british", 3, "0305"), unit("Near", "french", 3, W)
    ground = Ground(*troops, unit("In", "german", 4, MIDDLE)).at("withdraw allied", hands={"allied": "1"})
    assert ground.offers("withdraw") == {"Fr"}
    ground.play("withdraw Fr, discard 1").at("deploy allied")
    assert ground.offers("place Fr") == {"0013", "0012", "0112", "0113"}


@pytest.mark.parametrize("die", [3, 4])
def test_evacuation_needs_a_four_and_the_british_need_their_stance(die):
    ground = Ground(unit("Fr", "french", 3, "0003"), unit("BEF", "british", 3, "0005"))
    assert ground.at("withdraw allied", hands={"allied": "1"}).offers("evacuate") == {"Fr"}
    ground.at("withdraw allied", stance=2, stance_reached=2).play(f"evacuate BEF, discard 1, roll {die}")
    assert (ground.now.boxes, ground.now.no_actions) == (({"BEF": "evacuated"}, set()) if die == 4 else ({}, {"BEF"}))


def test_dynamo_makes_evacuation_free_and_sure():
    troops = unit("Fr", "french", 3, MIDDLE), unit("Dyn", "french", 1, MIDDLE, traits=("dynamo",))
    ground = Ground(*troops, cities=[city(MIDDLE, port=True)]).at("withdraw allied").play("evacuate Fr")
    assert ground.now.boxes == {"Fr": "evacuated"}


def test_the_french_run_out_of_targets_after_three():
    germans = (unit(f"G{index}", "german", 2, place) for index, place in enumerate(around(MIDDLE)))
    ground = Ground(*germans, unit("Fr", "french", 3, MIDDLE)).combat("allied")
    assert ground.play(f"target {E}, target {W}, target {NE}").moves == ["done"]


def test_a_counterblow_must_be_attacked_and_loses_its_terrain():
    ground = Ground(unit("In", "german", 6, E), unit("Fr", "french", 3, MIDDLE), cities=[city(MIDDLE, "major")])
    ground.combat(hands={"allied": "1"}).play(f"counterblow {MIDDLE}, discard 1").until("battles")
    assert ground.moves == [f"attack {MIDDLE}"]
    assert ground.play(f"attack {MIDDLE}, assault prepared, roll 1").battle[2] == []


@pytest.mark.parametrize(
    ("changes", "tables"),
    [
        ({}, {"prepared"}),
        ({"replaced": {"allied"}}, {"prepared", "mobile"}),
        ({"perks": {"tank-doctrine"}}, {"prepared", "mobile"}),
        ({"replaced": {"allied"}, "blitzing": {"Pz"}}, {"mobile"}),
    ],
)
def test_the_leader_and_a_blitzkrieg_marker_decide_the_tables(changes, tables):
    ground = Ground(unit("Tk", "french", 3, W, "tank"), unit("Pz", "german", 4, MIDDLE, "panzer"))
    assert ground.combat("allied", **changes).play(ATTACK).offers("assault") == tables


def test_a_fort_is_fought_on_its_own_table_and_never_by_blitzkrieg():
    ground = Ground(unit("Pz", "german", 4, E, "panzer"), unit("Mag", "french", 4, MIDDLE, "fort"))
    assert ground.combat().play(ATTACK).offers("assault") == {"fortress"}
    ground.at("blitzkrieg german", battle=None, markers={"german": "blitzkrieg"}).play(f"blitz {E}")
    assert not ground.offers("attack") and {NE, SE} <= ground.offers("advance Pz")
