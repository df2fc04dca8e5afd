"""Each house rule's worked cases, with the rule on and off."""

import pytest
from msgspec.structs import replace

from maproom.core.games.red_storm.rules import nuclear, reinforcements
from maproom.core.games.red_storm.rules.routes import RouteFinder
from maproom.core.games.red_storm.scenario import Arrival
from maproom.core.games.red_storm.state import Bridge
from maproom.core.registry import game_for
from support.central_front import Front, game_with


def fast_paths(front, unit, start):
    """Every path of a unit's fast movement, as the ids of its areas with spaces between."""
    finder = RouteFinder(front.index, front.now, front.index.side[unit])
    found = []
    for end in finder.reach(unit, start):
        found += [" ".join(path) for path in finder.paths(unit, start, end, fast=True)]
    return found


@pytest.mark.parametrize(("rules", "turn", "legal"), [("refugees", 2, False), ("", 2, True), ("refugees", 3, True)])
def test_1_refugees_bar_fast_movement_in_germany_on_turn_2(rules, turn, legal):
    front = Front(rules, nato="BRU I3, LOR I3, COL I3", turn=turn)
    assert ("COL MAI" in fast_paths(front, "N1", "BRU")) == legal
    assert ("BRU ANT" in fast_paths(front, "N3", "COL")) == legal
    assert "ARD BRU ANT" in fast_paths(front, "N2", "LOR")


@pytest.mark.parametrize(("rules", "score", "removed"), [("chemical", (-1, 0), 0), ("", (0, 0), 3)])
def test_2_the_pact_pays_for_chemicals_with_a_point_or_its_east_germans(rules, score, removed):
    front = Front(rules)
    front.now = game_with(*rules.split()).start()
    front.run("orders").play("declare chemical")
    assert (front.score, len(front.now.destroyed)) == (score, removed)


def test_2_nato_may_only_reply_and_that_is_free():
    assert "declare chemical" not in Front("chemical").run("orders", "nato").moves
    assert Front("chemical", chemical={"pact"}).run("orders", "nato").play("declare chemical").score == (0, 0)
    assert Front().run("orders", "nato").play("declare chemical").score == (0, -2)
    assert Front(chemical={"pact"}).run("orders", "nato").play("declare chemical").score == (0, 0)


@pytest.mark.parametrize(
    ("rules", "turn", "legal"), [("nuclear", 1, False), ("", 1, False), ("", 2, False), ("nuclear", 2, True)]
)
def test_3_nuclear_war_is_declared_from_turn_2(rules, turn, legal):
    assert ("declare nuclear" in Front(rules, turn=turn).run("attack-step").moves) == legal


def test_3_it_is_not_declared_once_a_striker_has_flown():
    front = Front("nuclear", "ERF A4", "FUL A5").run("attack-step").play("strike FUL, roll 9, roll 1")
    assert "declare nuclear" not in front.moves


def test_3_a_declaration_costs_2_vp_half_the_aircraft_and_fast_movement():
    front = Front("nuclear", "DRE A4", air={"pact": 7, "nato": 6}, fighters={"pact": 2, "nato": 0})
    assert fast_paths(front, "P1", "DRE")
    front.run("attack-step").play("declare nuclear")
    assert front.game.weights(front.now) == [2, 5]
    front.play("lose fighter, lose striker, lose striker, lose striker, lose striker, lose striker")
    assert (front.score, front.now.air) == ((-2, 0), {"pact": 4, "nato": 3})
    assert [nuclear.points_left(front.now, side) for side in ("pact", "nato")] == [6, 4]
    assert not fast_paths(front, "P1", "DRE")
    assert [step.side for step in front.now.agenda[:2]] == ["pact", "nato"]
    assert front.play("done, done").now.agenda[0].count == 3


def at_war(pact="", nato="", side="pact", rules="nuclear", **changes):
    """A position in which the Pact has declared nuclear war, and `side` is to announce its launches."""
    return Front(rules, pact, nato, declarer="pact", penalties={"pact": 2, "nato": 0}, **changes).run("announce", side)


def test_3_each_completed_half_of_the_points_costs_a_vp():
    front = at_war(nato="FUL A5, KAS A5, HOF A5")
    scores = [front.play(f"launch {area} plain").score[0] for area in ["FUL", "KAS", "HOF"] * 2]
    assert scores == [-2, -2, -3, -3, -3, -4]
    assert front.moves == ["done"]
    front = at_war("ERF A5, HAL A5, MAG A5", side="nato")
    assert [front.play(f"launch {area} plain").score[1] for area in ["ERF", "HAL"] * 2] == [0, -1, -1, -2]
    assert front.moves == ["done"]


def test_3_a_strike_hits_every_unit_and_all_retreat():
    front = at_war(nato="FUL A5 I3").play("launch FUL plain, done, roll 4, retreat N1 GIE, retreat N2 KAS")
    assert (front.fate("N1"), front.fate("N2"), front.now.marked) == (("GIE", 1), ("KAS", 1), {"FUL"})


@pytest.mark.parametrize("die", [4, 6])
def test_3_the_declarers_bonus_makes_two_hits(die):
    front = at_war(nato="FUL A5 I3").play(f"launch FUL boosted, done, roll {die}, retreat N1 GIE")
    assert (front.fate("N1"), front.fate("N2")) == (("GIE", 2), None)


def test_3_only_the_declarer_has_bonuses_and_only_two():
    front = at_war(nato="FUL A5, KAS I3").play("launch FUL boosted, launch FUL boosted")
    assert front.offers("launch KAS") == {"plain"}
    assert at_war("ERF A5", side="nato").offers("launch ERF") == {"plain"}


def test_3_own_cities_are_spared_and_an_area_takes_two_points():
    front = at_war("HAM A5, BRW A5, BER A5", side="nato")
    assert {move.split()[1] for move in front.moves[:-1]} == {"BRW", "BER"}
    assert not front.play("launch BRW plain, launch BRW plain").offers("launch BRW")


def test_3_hits_add_up_and_survivors_retreat_once_after_all_are_marked():
    front = at_war(nato="FUL A5, GIE A5").play("launch FUL plain, launch FUL plain, launch GIE plain, done")
    front.play("roll 1, roll 1, roll 1, retreat N2 SIE")
    assert front.offers("retreat N1") == {"KAS", "WUR", "PAD", "SIE", "FRA"}
    assert front.play("retreat N1 KAS").fate("N1") == ("KAS", 2)


def test_3_a_retreat_may_cross_one_marked_area_but_not_two():
    ring = {"KAS", "GIE", "WUR"}
    assert at_war(nato="FUL A5", marked=ring).play("launch FUL plain, done, roll 1, retreat N1 SIE").fate("N1")
    deeper = ring | {"HAN", "PAD", "SIE", "FRA", "STU", "NUR", "BRW"}
    assert at_war(nato="FUL A5", marked=deeper).play("launch FUL plain, done, roll 1").fate("N1") is None


def test_3_both_areas_of_a_retreat_keep_away_from_the_enemy():
    front = at_war("HAL A4", "FUL A5", marked={"KAS", "GIE"}).play("launch FUL plain, done, roll 1")
    assert front.offers("retreat N1") == {"WUR", "PAD", "SIE", "FRA"}  # not Hannover, by Kassel


def test_3_a_unit_passes_through_a_marked_area_but_cannot_stay():
    reach = Front("nuclear", "ERF A4", marked={"FUL"}).run("movement").offers("move P1")
    assert "FUL" not in reach and "GIE" in reach


@pytest.mark.parametrize(
    ("rules", "first", "nato", "legal"),
    [
        ("nuked-areas", True, "GIE I2", True),
        ("", True, "GIE I2", False),
        ("nuked-areas", False, "GIE I2", False),
        ("nuked-areas", True, "", False),
    ],
)
def test_4_a_stop_in_a_nuked_area_is_only_to_attack(rules, first, nato, legal):
    front = Front(f"nuclear {rules}", "ERF A4", nato, marked={"FUL"}, moving_first=first).run("movement")
    assert ("move P1 FUL" in front.moves) == legal


def test_4_the_rear_unit_may_advance_and_the_front_must_retreat():
    front = Front("nuclear nuked-areas", "ERF A4 A4", "GIE I2", marked={"FUL"}).run("orders")
    front.play("begin movement, move P1 FUL, move P2 FUL, done, done")
    front.play("attack P1 GIE, commit nothing, roll 2, advance P2 GIE, done, retreat P1 ERF")
    assert (front.fate("P1"), front.fate("P2")) == (("ERF", 0), ("GIE", 0))


def test_5_a_pair_of_us_divisions_lands_on_the_rhine_as_turn_3_closes():
    front = Front("us-reinforcements", held="FRA", turn=3, marked={"MAI"}).run("convoy", "")
    armour, infantry = sorted(front.now.waiting)
    assert [front.now.faces[unit] for unit in (armour, infantry)] == ["A5", "I4"]
    assert front.now.phase == "Convoy"
    front.play(f"hit {infantry}, take helicopter, take engineer")
    landing_areas = {"ANT", "EIN", "COL", "SAA", "ALS", "AMS", "ARN", "RUH", "SIE", "MAN", "BAD"}
    assert front.offers(f"place {armour}") == landing_areas
    front.play(f"place {armour} RUH, place {infantry} COL")
    assert (front.fate(armour), front.fate(infantry)) == (("RUH", 0), ("COL", 1))
    assert (front.now.support["nato"], len(front.now.stock["nato"])) == (1, 9)


@pytest.mark.parametrize(("rules", "turn"), [("", 3), ("us-reinforcements", 4)])
def test_5_no_convoy_comes_otherwise(rules, turn):
    front = Front(rules, turn=turn).run("convoy", "")
    assert (front.step, front.now.waiting, front.now.support["nato"]) == ("allot", set(), 0)


@pytest.mark.parametrize(("rules", "arrivals"), [("us-reinforcements", 0), ("", 1)])
def test_5_us_divisions_leave_the_schedule(rules, arrivals):
    assert len(Front(rules, turn=4).run("player-turn", "nato").now.waiting) == arrivals


def test_5_a_weaker_us_division_keeps_to_the_schedule():
    scenario = game_with().scenario
    arrivals = (Arrival(turns=(2,), units=("I3",), us=True), Arrival(turns=(4,), units=("A5", "I4"), us=True))
    index = game_for(replace(scenario, nato=replace(scenario.nato, reinforcements=arrivals)), {}).index
    assert [reinforcements.turn_due(index, unit.id) for unit in index.units.values() if unit.is_us] == [2, 3, 3]


def test_5_a_division_with_nowhere_to_land_waits_a_turn():
    front = Front("us-reinforcements", held="ANT BRU LOR JUT", turn=3).run("convoy", "")
    front.play(f"{front.moves[0]}, take armour, take armour")
    assert front.step == "allot" and len(front.now.waiting) == 2
    later = Front("us-reinforcements", turn=4, waiting=front.now.waiting).run("convoy", "")
    assert later.step == "land"


@pytest.mark.parametrize(("rules", "may"), [("breakthrough", True), ("", False)])
def test_6_infantry_may_break_through(rules, may):
    assert ("advance P2 FUL" in Front(rules, "ERF A4 I3", "FUL I2").attack("P1", "FUL", 2).moves) == may


def test_7_a_unit_with_its_back_to_the_rhine_takes_a_second_hit():
    def attacked(rules, defender):
        return Front(rules, "GIE A5, RUH A4", f"SIE {defender}").attack("P1", "SIE", 2)

    assert attacked("retreats", "I4").fate("N1") == ("SIE", 2)
    assert attacked("", "I4").play("retreat N1 MAI").fate("N1") == ("MAI", 1)
    assert attacked("retreats", "I4:engineer").offers("retreat N1") == {"MAI"}


@pytest.mark.parametrize(("rules", "step"), [("retreats", "attacks"), ("", "hit-or-retreat")])
def test_7_an_equal_roll_does_nothing_in_a_city(rules, step):
    front = Front(rules, "BRW A4", "HAN I3").attack("P1", "HAN", 3)
    assert (front.step, front.fate("N1")) == (step, ("HAN", 0))


def test_7_a_city_takes_the_hit_and_holds_but_not_against_a_nuclear_strike():
    assert Front("retreats", "BRW A4", "HAN I3").attack("P1", "HAN", 2).fate("N1") == ("HAN", 1)
    assert at_war(nato="HAN I3", rules="nuclear retreats").play("launch HAN plain, done, roll 1").step == "retreat"
    assert at_war(nato="COP I4", rules="nuclear retreats").play("launch COP plain, done, roll 1").fate("N1") is None


@pytest.mark.parametrize(("rules", "fate", "rating"), [("engineers", ("FUL", 1), 4), ("", None, 5)])
def test_8_an_engineer_helps_in_defence_and_not_in_attack(rules, fate, rating):
    front = Front(rules, "ERF I4", "FUL I4:engineer")
    assert front.rating("N1", "ERF") == rating
    assert front.attack("P1", "FUL", 1).fate("N1") == fate


def test_8_a_bridge_takes_the_engineer_and_speeds_every_friend():
    assert not Front(nato="MAI I3:engineer").run("movement", "nato").offers("bridge N1")
    assert Front("engineers", "FRA I3", "MAI I3:engineer").run("movement", "nato").offers("bridge N1") == {"SIE", "MAN"}
    front = Front("engineers", nato="MAI I3:engineer I3", isolated={"N2"}).run("movement", "nato")
    assert "WUR" not in front.offers("move N2")
    assert "WUR" in front.play("bridge N1 FRA").offers("move N2") and not front.now.assets


def test_8_a_bridge_falls_to_an_enemy_who_enters_or_to_one_air_hit():
    bridged = {"bridges": (Bridge("nato", ("MAI", "FRA")),)}
    assert not Front("engineers", "WUR A4", **bridged).run("movement").play("move P1 FRA").now.bridges
    front = Front("engineers", **bridged).run("attack-step")
    assert front.play("bomb MAI FRA, roll 4, roll 1").now.bridges
    assert not front.play("bomb MAI FRA, roll 3").now.bridges
    assert Front("engineers", "FRA A4", "MAI I4", **bridged).rating("N1", "FRA") == 1


@pytest.mark.parametrize(("rules", "ratings"), [("cities", [4, 3, 5]), ("", [3, 3, 4])])
def test_9_only_armour_is_slowed_by_a_city(rules, ratings):
    assert [
        Front(rules, f"BRW {attacker}", "HAN I3").rating("P1", "HAN") for attacker in ("I4", "A4", "I4:armour")
    ] == ratings


@pytest.mark.parametrize(("rules", "ratings"), [("armour", [6, 5, 6]), ("", [4, 4, 5])])
def test_10_armour_adds_2_in_the_clear(rules, ratings):
    attackers = ("A4", "I3:armour", "A4:armour")
    assert [Front(rules, f"ERF {attacker}", "FUL I3").rating("P1", "FUL") for attacker in attackers] == ratings
    assert Front(rules, "BRW A4:armour", "HAN I3").rating("P1", "HAN") == 4


@pytest.mark.parametrize(
    ("rules", "die", "kept"), [("helicopters", 5, False), ("", 5, True), ("", 6, False), ("helicopters", 4, True)]
)
def test_11_a_helicopter_is_lost_on_a_5(rules, die, kept):
    front = Front(rules, "ERF A4:helicopter", "FUL A5").run("attacks")
    assert bool(front.play(f"attack P1 FUL, commit helicopter, roll 9, roll {die}").now.assets) == kept


@pytest.mark.parametrize(("rules", "goes_on"), [("fast-movement", False), ("", True)])
def test_12_fast_movement_stops_in_an_enemy_city(rules, goes_on):
    found = fast_paths(Front(rules, "WUR A4"), "P1", "WUR")
    assert "FRA" in found and ("FRA SIE" in found) == goes_on
