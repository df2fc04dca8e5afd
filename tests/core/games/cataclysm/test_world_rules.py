"""The reconstructed base game."""

import pytest

from maproom.core.games.cataclysm.rules import powers, supply, territory
from support.great_powers import World, cataclysm


def test_the_opening():
    game = cataclysm()
    assert territory.score(game.index, game.start()) == {"fascism": 1, "democracy": 6, "communism": 6}
    assert powers.turn_order(game.index, game.start()) == ["FR", "IT", "UK", "US", "JP", "SU", "GE"]


def test_failures_add_up_until_success_or_another_action():
    world = World().flag("FR").play("escalate, 1").flag("FR").play("escalate, 1")
    assert (world.dice_pool("FR", "escalate"), world.dice_pool("FR", "maneuvers")) == ((1, 2), (1, 0))
    assert world.flag("FR").play("maneuvers, 1").dice_pool("FR", "escalate") == (1, 0)


def test_diplomacy_wins_a_neutral_or_unseats_a_rival_and_provokes_the_interested():
    world = World()
    assert world.dice_pool("GE", "diplomacy", "POL") == (3, -1)
    assert "POL" not in world.succeeds("GE", "diplomacy POL").now.control and world.holds("flag") == {"FR": 1, "SU": 1}
    assert world.succeeds("GE", "diplomacy POL").points["GE"] == 1
    assert "diplomacy POL" not in World("POL FR-army").flag("GE").moves


def test_a_declaration_takes_both_alliances_to_war():
    world = World(without="status-quo").card("GE IT", commitment="mobilization", bloc="GE").card("UK", bloc="FR")
    world.succeeds("GE", "declare FR")
    assert (world.now.cards["IT"].enemies, world.holds("flag"), world.step) == (
        ("FR", "UK"),
        {"FR": 1, "UK": 1},
        "actions",
    )
    assert "ally GE" not in world.flag("JP").moves


def test_a_reserve_displaces_another_and_interrupts_are_asked_from_the_most_effective():
    world = World(cup=("crisis", "crisis")).card("GE", reserve="GE-flag").card("FR", reserve="FR-flag")
    assert world.flag("GE", "army").play("reserve").now.cup == ("GE-flag", "crisis", "crisis")
    assert [step.side for step in world.run("between-draws").now.agenda[:3]] == ["GE", "FR", ""]
    assert world.play("interrupt, place BER").step == "draw"


@pytest.mark.parametrize(("until", "draws"), [("counter", 2), ("last", 3)])
def test_a_power_that_waits_is_not_asked_until_then(until, draws):
    world = World(cup=("FR-army", "IT-army", "crisis", "crisis")).card("FR", reserve="FR-flag").run("between-draws")
    world.play(f"wait {until}")
    for number, move in enumerate(["draw IT-army, reject", "draw FR-army, reject", "draw crisis, 1"][:draws], 1):
        assert world.play(move).step == ("interrupt" if number == draws else "draw")


def test_the_turn_ends_with_the_last_marker_and_the_game_with_peace_in_1945():
    assert World(cup=("GE-army", "crisis")).run("draw").play("draw crisis, 1").now.turn == 2
    assert World(cup=("crisis",), turn=7).run("draw").play("draw crisis, 1").now.phase == "Game over"
    assert World(cup=("crisis",), turn=7).war("GE", "SU").run("draw").play("draw crisis, 1").now.turn == 8


def test_crises():
    assert World().run("crisis").play("3, pick GE").dice_pool("GE", "stability") == (2, 0)
    assert World("POL FR-army").run("crisis").play("4").offers("pick") == {
        "CZE",
        "RMN",
        "YUG",
        "EGY",
        "IRQ",
        "MAN",
        "MON",
    }
    assert World().run("crisis").play("6, pick SPA").dice_pool("FR", "diplomacy", "SPA") == (1, 0)


def test_an_enemy_fleet_cuts_a_line_unless_a_friend_covers_the_sea():
    for placed, supplied in (("GIB UK-fleet, MLT UK-air, GRE UK-fleet", False), ("GRE UK-fleet, SIC IT-fleet", True)):
        world = World(placed).war("IT", "UK")
        assert ("LIB" in supply.supplied_places(world.index, world.now, "IT")) == supplied


def test_a_collapse_brings_exhaustion_and_a_smaller_force_pool():
    placed = "ROM IT-army IT-army IT-air IT-air IT-fleet, LOM IT-army IT-army IT-fleet, SIC IT-army"
    world = (
        World(placed).war("IT", "FR", "total-war").card("IT", stability=2, reserve="IT-flag").fails_test("IT").play("1")
    )
    card = world.now.cards["IT"]
    assert (card.commitment, card.stability, card.reserve) == ("exhaustion", 1, None)
    assert world.play("disband SIC army").step == "crisis"


def test_a_surrender_returns_conquests_frees_countries_and_freezes_the_score():
    world = (
        World("PAR GE-army, PRO FR-army, BAV FR-army")
        .war("GE", "FR")
        .card("FR", stability=2)
        .fails_test("FR")
        .play("2")
    )
    control = world.now.control
    assert (control["BAV"], control["PAR"], "PRO" in control, "POL" in control) == ("GE", "GE", False, False)
    assert (world.points["FR"], world.now.surrenders, world.now.cards["GE"].enemies) == (-2, ("fascism",), ())
    assert world.dice_pool("GE", "diplomacy", "POL") == (3, 0)


def test_the_soviet_surrender_ends_the_game():
    world = World("MOS GE-army").war("GE", "SU").card("SU", stability=2).fails_test("SU").play("1")
    assert world.game.result(world.now).score["communism"] == -2 + world.index.scenario.communist_head_start


@pytest.mark.parametrize(("dice", "then", "goes_on"), [("2 2, 3 3", "retreat", False), ("3 3, 2 2", "retreat", True)])
def test_an_interceptor_that_stays_cancels_an_invasion(dice, then, goes_on):
    world = World("BEN GE-army GE-fleet, SCO UK-fleet").war("GE", "UK").run("actions", "GE")
    world.play(f"invade BEN LON, commit army 0, intercept SCO, {dice}, {then}")
    assert (world.play(world.moves[0]).step == "combat") == goes_on


def test_a_fortress_adds_one_and_bars_retreat_and_a_disaster_shakes_its_owner():
    world = (
        World("BEN GE-tank, LOR FR-fortress")
        .war("GE", "FR")
        .run("actions", "GE")
        .play("attack BEN LOR, commit tank 0, 6 1, 1")
    )
    assert world.fought == [(2, 0), (1, 1)]
    world.play("lose LOR FR-fortress, all")
    assert (world.holds("flag"), [step.name for step in world.now.agenda[:3]]) == (
        {"GE": 2},
        ["check", "check", "crisis"],
    )


def test_retaking_friendly_ground_only_removes_the_cubes():
    world = World("PAR UK-army", control={"PAR": "FR", "LOR": "GE"}).war("GE", "FR UK").run("actions", "UK")
    assert world.play("attack PAR LOR, commit army 0, 6 6, 1").now.control["LOR"] == "FR" and not world.holds("flag")


def test_a_democracy_attacks_no_neutral():
    assert not World("PAR FR-army").war("FR", "GE").run("actions", "FR").offers("attack PAR")


@pytest.mark.parametrize(
    ("move", "reason"),
    [("escalate", "Status Quo"), ("diplomacy SPA", "outside its interest"), ("ally US", "one ideology")],
)
def test_a_refusal_gives_the_rule(move, reason):
    world = World().flag("JP")
    assert reason in world.game.refusal(world.now, move)
