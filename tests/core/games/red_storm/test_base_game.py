"""The rules of Red Storm Rising without its house rules."""

from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.engine.match import Match
from maproom.core.games.red_storm.index import Index
from maproom.core.games.red_storm.rules import combat, validation, victory
from maproom.core.games.red_storm.scenario import HOUSE_RULES, Victory
from maproom.core.registry import presenter_for
from support.central_front import Front, game_with


def test_the_map_is_fifty_bricks():
    index = game_with().index
    assert len(index.areas) == 50 and len(index.cities) == 17
    assert set(index.borders["FUL"]) == {"KAS", "HAL", "GIE", "ERF", "WUR", "HOF"}
    assert set(index.borders["STE"]) == {"ROS", "SCH", "MAG", "BER"}
    assert (
        index.has_major_river("MAI", "FRA")
        and not index.has_major_river("KAS", "PAD")
        and ("KAS", "PAD") in index.rivers
    )


@pytest.mark.parametrize(
    ("attacker", "defender", "die", "fate", "step"),
    [
        ("I4", "I3", 1, None, "breakthrough"),
        ("I4", "I3", 3, ("FUL", 1), "retreat"),
        ("I4", "I3", 4, ("FUL", 0), "hit-or-retreat"),
        ("I4", "I3", 5, ("FUL", 0), "attacks"),
        ("I3", "A5", 1, ("FUL", 1), "retreat"),
    ],
)
def test_the_combat_table(attacker, defender, die, fate, step):
    front = Front(pact=f"ERF {attacker}", nato=f"FUL {defender}").attack("P1", "FUL", die)
    assert (front.fate("N1"), front.step, front.now.revealed) == (fate, step, {"P1", "N1"})


def test_a_support_marker_keeps_the_lower_of_two_dice_six_times_a_turn():
    front = Front(pact="ERF I4", nato="FUL I3", support={"pact": 9, "nato": 0})
    assert combat.attack_odds(front.index, front.now, "P1", "FUL", combat.AIDS["support"]).chances()["nothing"] == 0.36
    front.run("attacks").play("attack P1 FUL, commit support, roll 1, roll 10")
    assert (front.fate("N1"), front.now.support["pact"]) == (None, 8)
    spent = Front(pact="ERF I4", nato="FUL I3", support={"pact": 9, "nato": 0}, support_spent=6)
    assert spent.run("attacks").play("attack P1 FUL").moves == ["commit nothing"]


def test_the_attacker_may_go_on_to_the_rear_unit_and_then_break_through_and_attack():
    front = Front(pact="ERF I4 A4", nato="FUL I2 I2, GIE I2").attack("P1", "FUL", 2)
    front.play("attack P1 FUL, commit nothing, roll 2, advance P2 FUL")
    assert front.moves == ["attack P2 GIE", "done"]


@pytest.mark.parametrize(("rear", "may"), [("A4", False), ("A4:engineer", True)])
def test_a_breakthrough_over_a_major_river_needs_an_engineer(rear, may):
    assert ("advance P2 MAI" in Front(pact=f"FRA A5 {rear}", nato="MAI I2").attack("P1", "MAI", 2).moves) == may


def test_a_retreat_avoids_the_enemy_and_his_edge_and_without_one_the_unit_dies():
    assert Front(pact="ERF I4, HAL I4", nato="FUL A5").attack("P1", "FUL", 2).offers("retreat N1") == {"GIE", "WUR"}
    ringed = "ERF I4, KAS I4, GIE I4, WUR I4"
    assert Front(pact=ringed, nato="FUL A5").attack("P1", "FUL", 2).fate("N1") is None
    joins = Front(pact=ringed, nato="FUL A5, HOF I3").attack("P1", "FUL", 2).play("retreat N1 HOF")
    assert joins.now.stacks["HOF"] == ("N2", "N1")


def test_a_unit_stops_beside_the_enemy_and_takes_what_it_passes_through():
    assert "GIE" not in Front(pact="ERF A4", nato="KAS I3").run("movement").offers("move P1")
    front = Front(pact="ERF A4").run("movement").play("move P1 SIE")
    assert [front.now.control[area] for area in ("FUL", "GIE", "FRA", "SIE")] == ["pact"] * 4
    assert front.now.hurried == {"P1"} and not front.offers("move P1")


def test_fast_movement_and_attacking_exclude_each_other():
    assert "SIE" not in Front(pact="ERF A4", attacked={"P1"}).run("movement").offers("move P1")
    assert Front(pact="ERF A4", nato="FUL I3", hurried={"P1"}).run("attacks").moves == ["done"]


def test_a_rear_unit_comes_to_the_front():
    assert Front(pact="ERF I3 A4").run("movement").play("move P2 ERF").now.stacks["ERF"] == ("P2", "P1")


def test_a_unit_that_came_to_the_front_may_do_so_again_where_it_moves():
    front = Front(pact="ERF I3 A4, HAL I3").run("movement").play("move P2 ERF, move P2 HAL, move P2 HAL")
    assert front.now.stacks["HAL"] == ("P2", "P3")


def test_an_isolated_unit_is_weaker_and_has_no_support():
    front = Front(pact="SIE I4", nato="COL I3, RUH I3", support={"pact": 9, "nato": 0}).run("attack-step").play("done")
    assert front.rating("P1", "RUH") == 2 and front.play("attack P1 RUH").moves == ["commit nothing"]


def test_fighters_fire_at_once_and_the_loser_flies_half_its_strikers():
    front = Front(pact="ERF I4", nato="FUL I3", turn=1).run("open-turn", "").play("fighters 1, fighters 2")
    front.play("roll 1, roll 2, roll 3")
    assert (front.now.air, front.now.fighters) == ({"pact": 7, "nato": 5}, {"pact": 0, "nato": 1})
    assert front.play("begin attack").now.agenda[0].count == 4
    assert front.play("strike FUL, roll 3, roll 6").fate("N1") == ("FUL", 1) and front.now.air["pact"] == 6


def test_the_lead_decides():
    cities = [city for city in game_with().index.scenario.cities if city not in ("BER", "LEI")]
    scenario = replace(game_with().index.scenario, victory=Victory(pact=10, nato=8))
    index = Index(scenario, {})
    fronts = (Front(held=" ".join(cities[:taken])) for taken in (8, 9, 10))
    assert [victory.result(index, front.now).winner for front in fronts] == ["nato", None, "pact"]


def test_an_allotment_an_asset_and_a_face_reach_nobody_else():
    game = game_with(*HOUSE_RULES)
    presenter = presenter_for(game)

    def seen(viewer, *moves):
        match = Match.begin(game, seed=1)
        for move in moves:
            match = match.play(move)
        return match.view(viewer), list(match.log(viewer)), presenter.scene(match.view(viewer))

    for viewer in ("nato", None):
        assert seen(viewer, "fighters 1") == seen(viewer, "fighters 7")
        opening = ("fighters 0", "fighters 0")
        assert seen(viewer, *opening, "attach P1 armour") == seen(viewer, *opening, "attach P5 engineer")
        assert {
            (c.kind, c.value, c.summary, c.colour, c.nation_sign) for c in seen(viewer)[2].counters if c.side == "pact"
        } == {("hidden", 0, "hidden", "red", "")}
    assert game.resample(seen("nato")[0], Random(1)).faces != game.start().faces


def test_a_defender_stays_hidden_while_the_attack_can_be_undone():
    front = Front(pact="ERF I4", nato="FUL A5:engineer").run("attacks").play("attack P1 FUL, commit nothing")
    seen = front.game.view(front.now, "pact").seen
    assert "N1" not in seen.faces and not seen.assets
    assert front.game.view(front.play("roll 9").now, "pact").seen.faces["N1"] == "A5"


def test_a_scenario_may_not_say_what_the_rules_would_miscount_or_ignore():
    scenario = game_with().scenario
    arrival = replace(scenario.pact.reinforcements[0], us=True)
    edits = (
        {"cities": (*scenario.cities, "HAM")},
        {"pact": replace(scenario.pact, entries=("BER", "BER"))},
        {"pact": replace(scenario.pact, reinforcements=(arrival,))},
        {"nato": replace(scenario.nato, territory=("BER",))},
    )
    assert [len(list(validation.faults(replace(scenario, **edit)))) for edit in edits] == [1, 1, 1, 1]


def test_refugees_are_blamed_only_where_they_are():
    front = Front("refugees", nato="LOR I3").run("movement", "nato")
    assert "refugees" in front.game.refusal(front.now, "move N1 STU")
    assert "refugees" not in front.game.refusal(front.now, "move N1 GRO")


@pytest.mark.parametrize(
    ("step", "move", "reason"),
    [
        ("movement", "move P1 FUL", "the enemy holds Fulda"),
        ("movement", "move N1 GIE", "1st Viking is not yours"),
        ("attacks", "attack P2 FUL", "only a front unit attacks"),
        ("attacks", "declare nuclear", "house rule 3"),
        ("attacks", "fighters 2", "you may attack or done"),
    ],
)
def test_a_refusal_gives_the_rule(step, move, reason):
    front = Front(pact="ERF I4 A4", nato="FUL I3").run(step)
    assert reason in front.game.refusal(front.now, move)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"hurried": {"P99"}}, "P99"),
        ({"fronted": {"P99"}}, "P99"),
        ({"hurried": {"P1"}}, "without moving"),
        ({"hurried": {"P1"}, "moved": {"P1"}, "attacked": {"P1"}}, "and attacked"),
    ],
)
def test_the_invariants_cover_what_units_have_done(changes, fault):
    front = Front(pact="ERF I4", **changes)
    assert fault in " ".join(front.game.faults(front.now))


def test_chemicals_run_out_after_three_turns_and_cannot_be_declared_again():
    front = Front("chemical", pact="ERF I4", nato="FUL I3").run("orders", phase="Orders").play("declare chemical")
    ratings = []
    for turn in (2, 4, 5):
        front.now = replace(front.now, turn=turn)
        ratings.append(front.rating("P1", "FUL"))
    assert ratings == [5, 5, 4]
    assert front.game.refusal(front.now, "declare chemical") == "your chemicals are used up"
