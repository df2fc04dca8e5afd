"""The printed part: the commitment tables, provocation, and each special rule with each way that it ends."""

import pytest

from maproom.core.games.cataclysm.rules import counters, cup, forces, powers, production, stability, supply, territory
from maproom.core.games.cataclysm.scenario import COMMITMENTS
from support.great_powers import World, cataclysm

CARDS = {
    "GE": ("3/3/3/2/2", "8/12/16/20/16", 35, 4, 12, "FR UK SU"),
    "IT": ("1/1/1/1/1", "4/6/8/10/8", 18, 2, 4, "FR UK"),
    "JP": ("2/2/2/2/2", "8/11/14/17/14", 27, 3, 6, "SU US"),
    "FR": ("1/1/1/1/1", "5/8/11/14/11", 21, 2, 4, "GE IT"),
    "UK": ("2/2/3/3/2", "8/11/14/17/14", 29, 3, 6, "GE IT"),
    "US": ("2/2/3/3/2", "12/18/24/30/24", 48, 3, 10, "JP"),
    "SU": ("2/2/2/2/2", "8/12/16/20/16", 39, 3, 8, "GE JP"),
}


def armed(powers_named, **more):
    return World(**more).card(powers_named, commitment="mobilization")


def after_administration(world):
    """Each power's flags, once they have been given out."""
    world.run("administration")
    while world.step == "risk-flag":
        world.play("done")
    return world.holds("flag")


@pytest.mark.parametrize("power", CARDS)
def test_the_commitment_tables(power):
    worlds = [World().card(power, commitment=each) for each in COMMITMENTS]
    info = worlds[0].index.powers[power]
    assert (
        "/".join(str(powers.effectiveness(each.index, each.now, power)) for each in worlds),
        "/".join(str(forces.force_pool(each.index, each.now, power)) for each in worlds),
        sum(getattr(info.counters, kind) for kind in info.counters.__struct_fields__),
        info.flags,
        info.offensives,
        " ".join(info.provokes),
    ) == CARDS[power]
    assert [production.builds_from(each.now, power, 5) for each in worlds] == [2, 5, 10, 15, 10]
    assert [cup.actions_from_offensive(each.now, power) for each in worlds] == [0, 1, 2, 3, 2]
    assert [each.dice_pool(power, "home-front")[1] for each in worlds[1:]] == [0, -1, -2, -2]
    assert [bool(each.flag(power).offers("declare")) for each in worlds] == [False, False, True, True, False]


@pytest.mark.parametrize("power", CARDS)
def test_escalation_provokes_the_list(power):
    world = World(without="status-quo").succeeds(power, "escalate")
    assert world.holds("flag") == dict.fromkeys(CARDS[power][5].split(), 1)


def test_an_enemy_is_not_provoked_and_a_belligerent_needs_no_check():
    world = World().war("GE", "FR").flag("GE").play("escalate")
    assert (world.now.cards["GE"].commitment, world.holds("flag")) == ("total-war", {"UK": 1, "SU": 1})
    assert world.holds("offensive") == {"GE": territory.industry(world.index, world.now, "GE")}
    assert "escalate" not in armed("GE").flag("GE").moves


def test_an_alliance_provokes_both_lists_once_and_rolls_the_lower_effectiveness():
    assert World().dice_pool("GE", "ally", "IT") == (1, 0)
    assert World().succeeds("GE", "ally IT").holds("flag") == {"FR": 1, "UK": 1, "SU": 1}


def test_flags_beyond_the_markers_are_lost():
    assert World(cup=("FR-flag", "FR-flag")).succeeds("IT", "escalate").holds("flag") == {"FR": 2, "UK": 1}


def test_a_civilian_banks_an_offensive_and_builds_no_upgrades():
    world = World("BER GE-army").flag("GE", "offensive").play("launch")
    assert world.step == "crisis" and world.flag("GE", "offensive").play("launch").now.agenda[0].count == 1
    assert "upgrade" not in world.run("build", "GE", 4).offers("build")
    assert "upgrade" in world.card("GE", commitment="rearmament").run("build", "GE", 4).offers("build")


def test_the_stresa_front_keeps_germany_out_of_austria():
    for without, free in (("", False), ("stresa", True)):
        world = World("BAV GE-army", without=without)
        assert ("diplomacy AUS" in world.flag("GE").moves) == free
        assert ("attack BAV AUS" in world.run("actions", "GE").moves) == free
    assert "diplomacy DEN" in World().flag("GE").moves


@pytest.mark.parametrize(
    ("marker", "power", "move", "ends"),
    [
        ("stresa", "GE", "ally IT", True),
        ("stresa", "FR", "ally UK", True),
        ("stresa", "GE", "declare SU", True),
        ("stresa", "SU", "declare IT", True),
        ("stresa", "GE", "ally JP", False),
        ("stresa", "JP", "declare SU", False),
        ("rhineland", "SU", "declare GE", True),
        ("rhineland", "IT", "declare SU", False),
        ("naval-treaty", "GE", "declare UK", True),
        ("naval-treaty", "JP", "declare US", True),
        ("naval-treaty", "JP", "declare FR", False),
        ("status-quo", "GE", "declare FR", True),
        ("status-quo", "GE", "declare SU", False),
        ("trade", "US", "special embargo", True),
        ("trade", "JP", "declare FR", True),
        ("trade", "UK", "declare JP", True),
        ("trade", "JP", "declare SU", False),
    ],
)
def test_what_ends_a_marker(marker, power, move, ends):
    assert (marker not in armed("GE IT JP UK SU").succeeds(power, move).now.markers) == ends


def test_the_long_knives_give_a_second_flag_until_germany_collapses():
    assert after_administration(World()) == {"GE": 2, "IT": 1, "JP": 1, "SU": 1}
    assert after_administration(World().card("GE", stability=2).fails_test("GE").play("6"))["GE"] == 1


def test_the_rhineland_has_no_german_units_or_resources():
    world = World()
    freed = World(without="rhineland")
    assert "RUH" not in world.flag("GE", "army").offers("place") and "RUH" in freed.flag("GE", "army").offers("place")
    assert production.income(freed.index, freed.now, "GE") - production.income(world.index, world.now, "GE") == 2


def test_the_rhineland_is_lifted_by_either_action_and_provokes_france_and_its_allies():
    allied = {"bloc": "FR"}
    for world in (
        World().card("UK", **allied).succeeds("GE", "special rhineland"),
        World().card("UK", **allied).run("actions", "GE").play("special rhineland"),
    ):
        assert (world.holds("flag"), world.now.limited) == ({"FR": 1, "UK": 1}, ("RUH",))
    by_war = armed("SU").succeeds("SU", "declare GE")
    assert (by_war.holds("flag"), by_war.now.limited) == ({"GE": 1}, ("RUH",))


def test_a_limited_resource_is_collected_once():
    world = World(without="rhineland", limited=("RUH",))
    first = world.run("produce", "GE").now.agenda[0].count
    assert world.run("produce", "GE").now.agenda[0].count == first - 1


def test_il_duce_is_italys_first_flag_and_adds_a_die_until_it_collapses():
    world = World().succeeds("GE", "pressure IT").succeeds("GE", "pressure IT")
    assert counters.off_map(world.now, "IT") == ["flag", "duce"] and world.dice_pool("IT", "escalate", flag="duce") == (
        2,
        0,
    )
    fallen = World(cup=("IT-duce",)).card("IT", stability=2).fails_test("IT").play("6").succeeds("GE", "pressure IT")
    assert counters.off_map(fallen.now, "IT") == ["flag", "flag"]


@pytest.mark.parametrize("power", ["IT", "FR"])
def test_a_dreadnought_refit_is_a_fleet_for_one_build_once(power):
    world = World().run("build", power, 3).play("build refit")
    assert (world.now.track, world.now.agenda[0].count) == ((f"{power}-fleet",), 2)
    assert "refit" not in world.offers("build") | World().run("build", "GE", 3).offers("build")


def test_the_abyssinian_adventure_is_once_and_only_in_peace():
    world = World().succeeds("IT", "special abyssinia")
    assert (world.points["IT"], world.now.limited, world.holds("flag")) == (1, ("ROM",), {"FR": 1, "UK": 1})
    assert not world.flag("IT").offers("special") | World().war("IT", "SU").flag("IT").offers("special")


@pytest.mark.parametrize(("move", "bonus"), [("invade KOR JIA", 1), ("attack MAN HEB", 0)])
def test_japanese_armies_are_better_only_in_invasions(move, bonus):
    world = World("KOR JP-army JP-fleet, MAN JP-army").run("actions", "JP").play(f"{move}, commit army 0")
    while world.step == "combat":
        world.play("6")
    assert world.fought[0][1] == bonus


def test_the_naval_treaty_caps_three_navies_and_closes_its_zone():
    placed = "TOK JP-fleet JP-carrier, KOR JP-fleet JP-army, CAL US-air"
    for without, free in (("", False), ("naval-treaty", True)):
        world = World(placed, without=without)
        assert ("fleet" in world.run("build", "JP", 4).offers("build")) == free
        assert ("TRK" in world.run("deploy", "JP").offers("move TOK fleet")) == free
        assert "HOK" in world.offers("move TOK fleet")
        assert (world.run("deploy", "US").offers("move CAL air") >= {"HAW", "PHI"}) == free
        assert ("invade KOR PHI" in world.war("JP", "US").run("actions", "JP").moves) == free


@pytest.mark.parametrize("step", ["actions", "deploy", "build"])
def test_japan_renounces_the_treaty_in_mid_action_at_no_cost_but_provocation(step):
    world = World().run(step, "JP", 2).play("renounce")
    assert (world.step, world.now.agenda[0].count, world.holds("flag")) == (step, 2, {"UK": 1, "US": 1})
    assert "naval-treaty" not in world.now.markers


def test_under_status_quo_france_and_britain_risk_a_test_for_a_flag():
    world = World().run("administration")
    assert world.play("risk, 1, done").holds("flag")["FR"] == 1 and world.now.cards["FR"].stability == 1
    assert world.step == "convert" and "US" not in world.holds("flag")
    assert after_administration(World(without="status-quo")).keys() == CARDS.keys()


def test_under_status_quo_democracies_collect_only_at_home():
    worlds = World(), World(without="status-quo")
    assert [set(production.collecting_areas(each.index, each.now, "UK")) > {"LON", "SCO"} for each in worlds] == [
        False,
        True,
    ]


@pytest.mark.parametrize("power", CARDS)
def test_only_three_powers_can_mobilize_under_status_quo_and_that_ends_it(power):
    world = World().card(power, commitment="rearmament").flag(power)
    assert ("escalate" in world.moves) == (power in ("GE", "IT", "SU"))
    if "escalate" in world.moves:
        flags = world.succeeds(power, "escalate").holds("flag")
        british_flags = 1 if power == "SU" else 2  # Germany and Italy also provoke Britain
        assert "status-quo" not in world.now.markers and (flags["US"], flags["UK"]) == (1, british_flags)


def test_an_option_lets_japan_mobilize_without_ending_status_quo():
    world = World(game=cataclysm(japan_mobilizes_freely=True)).succeeds("JP", "escalate")
    assert world.now.cards["JP"].commitment == "mobilization" and "status-quo" in world.now.markers


def test_status_quo_ends_when_germany_and_italy_strictly_outscore_france_and_britain():
    world = World(control={**dict.fromkeys(["POL", "CZE", "RMN", "YUG", "EGY"]), "IRQ": "UK"})
    assert "status-quo" in world.succeeds("GE", "diplomacy DEN").now.markers
    assert "status-quo" not in world.succeeds("IT", "special abyssinia").now.markers


def test_lend_lease_needs_a_war_and_frees_america_to_ally():
    world = armed("GE")
    assert world.flag("US").offers("special") == {"embargo"} and not world.offers("ally")
    assert "US" not in world.flag("UK").offers("ally")
    world.succeeds("GE", "declare SU").succeeds("US", "special lend-lease")
    assert world.flag("US").offers("ally") == {"FR", "UK"}
    assert world.run("lend", "US").play("lend SU").moves == ["lend GE", "done"]
    assert world.now.transfers == {"US": -1, "SU": 1}


@pytest.mark.parametrize(("kind", "places"), [("army", {"CAL"}), ("logistics", {"CAL", "MID"})])
def test_isolationism_keeps_american_troops_at_home_and_in_bases_until_its_first_war(kind, places):
    world = World(f"WDC US-{kind} US-air", without="naval-treaty").card("IT", commitment="mobilization")
    assert world.run("deploy", "US").offers(f"move WDC {kind}") == places
    assert "HAW" in world.offers("move WDC air")
    assert world.flag("US", "fortress").offers("place") == {"WDC", "CAL", "MID"}
    world.succeeds("IT", "declare US").run("overrun", "IT")
    assert not world.now.cards["US"].enemies and "HAW" in world.run("deploy", "US").offers(f"move WDC {kind}")


def test_the_bomb_comes_two_turns_after_total_war_and_goes_by_the_cup_to_washington():
    world = World(without="status-quo").war("US", "GE").flag("US").play("escalate")
    for turn, available in ((2, False), (3, True)):
        later = World(turn=turn, bomb_turn=world.now.bomb_turn).run("administration")
        assert ("bomb" in later.run("build", "US").offers("build")) == available
    assert later.play("build bomb").now.cup == ("US-bomb",)
    assert later.run("draw").play("draw US-bomb").now.bomb == "ready"


def test_the_bomb_is_only_for_an_enemys_home():
    world = World("LON US-bomber", control={"LON": "UK", "BEN": "GE"}, bomb="ready").war("UK US", "GE")
    assert world.run("actions", "US").play("bomb LON BEN").moves == ["commit bomber 0"]


def test_trade_gives_japan_a_resource_and_bars_war_until_an_embargo():
    assert World().run("trade").now.transfers == {"US": -1, "JP": 1}
    world = armed("US UK").card("US", bloc="UK")
    assert "JP" not in world.flag("US").offers("declare") | world.flag("UK").offers("declare")
    assert world.succeeds("US", "special embargo").holds("flag") == {"JP": 1}
    assert "JP" in world.flag("UK").offers("declare") and not world.run("trade").now.transfers


def test_trade_ends_with_the_loss_of_tokyo():
    world = World("MAR SU-army SU-fleet", adding="railroad").war("SU", "JP")
    world.run("actions", "SU").play("invade MAR TOK, commit army 0, 6 6, 1 1")
    assert "trade" not in world.now.markers


@pytest.mark.parametrize(
    ("posture", "diplomacy", "other", "combat", "flag", "launches"),
    [("reforms", -1, -1, 0, False, True), ("purges", -1, 0, -1, True, True), ("security", 0, -1, 0, True, False)],
)
def test_the_postures(posture, diplomacy, other, combat, flag, launches):
    world = World("LEN SU-army", posture=posture)
    assert [world.dice_pool("SU", *each)[1] for each in (("diplomacy", "BAL"), ("escalate",), ("stability",))] == [
        diplomacy,
        other,
        0,
    ]
    assert ("launch" in world.flag("SU", "offensive").moves) == launches
    assert world.run("actions", "SU").play("attack LEN BAL, commit army 0, 6 6, 1").fought[0][1] == combat
    assert ("SU" in after_administration(World(posture=posture))) == flag


def test_the_posture_changes_once_a_turn_for_a_flag_or_after_the_home_front():
    world = World().flag("SU").play("posture reforms")
    assert (world.now.posture, world.step) == ("reforms", "crisis") and not world.flag("SU").offers("posture")
    free = World(cup=("SU-home-front", "crisis")).card("SU", commitment="rearmament").run("draw")
    assert free.play("draw SU-home-front, 6 6 6, posture security").step == "deploy"


def test_industrial_reform_counts_towards_its_own_escalation():
    world = World().war("SU", "GE", "rearmament")
    start = world.now
    before = territory.industry(world.index, start, "SU")
    assert world.flag("SU").play("escalate").holds("offensive") == {"SU": before + 1}
    world.card("SU", escalated=False).flag("SU").play("escalate")
    for area in ("VOL", "URA"):
        assert territory.resources(world.index, world.now, area) == territory.resources(world.index, start, area) + 1


def test_general_winter_restricts_only_invaders():
    assert "MOS" in World("MOS SU-army").flag("SU", "army").offers("place")
    world = World("MOS GE-army, POL GE-army", control={"BYE": "GE", "VOL": "GE"})
    assert "MOS" not in world.run("deploy", "GE").offers("move POL army")
    assert [supply.Supply(world.index, world.now).penalty("GE", area) for area in ("BYE", "MOS", "VOL")] == [0, -1, -2]


def test_za_rodinu_adds_a_die_to_stability_and_propaganda():
    assert [World().dice_pool("SU", each)[0] for each in ("stability", "home-front", "propaganda", "escalate")] == [
        3,
        3,
        3,
        2,
    ]


def test_the_railroad_supplies_the_far_east_and_ends_the_delay():
    world = World("IRK SU-army")
    assert supply.Supply(world.index, world.now).penalty("SU", "IRK") == -2
    assert "IRK" not in world.flag("SU", "army").offers("place")
    assert world.run("deploy", "SU").play("move IRK army URA, done").at("URA") == ""
    assert world.run("administration").at("URA") == "SU-army"
    built = World("IRK SU-army, MOS SU-army").succeeds("SU", "special railroad")
    assert supply.Supply(built.index, built.now).penalty("SU", "MAR") == 0
    assert built.run("deploy", "SU").play("move MOS army IRK").at("IRK") == "SU-army SU-army"


def raid_on_the_ruhr(defenders="RUH GE-air", **changes):
    world = World(f"LON US-bomber, {defenders}", control={"LON": "UK"}, without="rhineland", bomb="ready", **changes)
    return world.war("UK US", "GE").card("GE", stability=2).run("actions", "US").play("bomb LON RUH")


def test_a_retreat_that_cancels_the_only_atomic_loss_spares_the_test():
    assert raid_on_the_ruhr().play("commit bomber+atom 0, 5 2, 4 1, retreat, withdraw BER").step != "check"
    assert raid_on_the_ruhr().play("commit bomber+atom 0, 5 2, 4 1, stand, lose RUH GE-air").step == "check"


def test_an_atomic_surrender_goes_to_democracy_whoever_holds_the_ground():
    world = raid_on_the_ruhr("SIL SU-army").play("commit bomber+atom 0, 5 2, 4, 1 1 1, 1")
    assert world.now.surrenders == ("democracy",)


@pytest.mark.parametrize(("bomb", "holder"), [("built", "GE"), ("ready", "SU")])
def test_the_bomb_must_be_in_washington_and_fall_on_the_defenders_own_home(bomb, holder):
    world = World("LON US-bomber", control={"LON": "UK", "RUH": holder}, bomb=bomb).war("UK US", "GE SU")
    assert world.run("actions", "US").play("bomb LON RUH").moves == ["commit bomber 0"]


NEARLY_OUTSCORED = {"POL": None, "CZE": None, "RMN": None, "YUG": None, "IRQ": None, "DEN": "GE"}


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.succeeds("GE", "diplomacy POL"),
        lambda world: world.run("actions", "GE").play("attack BER POL, commit army 0, 6 6, 1 1"),
        lambda world: world.run("crisis").play("4, pick EGY"),
        lambda world: world.run("overrun", "FR"),
    ],
    ids=["diplomacy", "conquest", "a coup", "a surrender"],
)
def test_status_quo_ends_on_points_however_they_change(change, request):
    lost = {"INC": "IT", "BEN": "FR", "SIA": "FR"} if "surrender" in request.node.name else {}
    world = World("BER GE-army", control=NEARLY_OUTSCORED | lost)
    assert world.points["GE"] + world.points["IT"] == world.points["FR"] + world.points["UK"]
    assert "status-quo" not in change(world).now.markers


def test_transfers_change_what_is_collected_and_lending_is_capped_by_home_resources():
    def collected(power, **changes):
        return World(**changes).run("produce", power).now.agenda[0].count

    assert collected("JP", transfers={"JP": 1}) == collected("JP") + 1
    spent = {"US": -collected("US")}
    assert not World(adding="lend-lease", transfers=spent).war("UK", "GE").run("lend", "US").offers("lend")
    assert World(adding="lend-lease").war("UK US", "GE").run("lend", "US").offers("lend") == {"UK"}


def test_the_il_duce_flag_rolls_its_extra_die():
    assert World().flag("IT", "duce").play("escalate, 1, 6").now.cards["IT"].commitment == "rearmament"


def test_the_stresa_front_binds_italy_too():
    assert "AUS" not in World().flag("IT").offers("diplomacy")
    assert "AUS" in World(without="stresa").flag("IT").offers("diplomacy")


@pytest.mark.parametrize(
    ("power", "fleets"), [("UK", "LON UK-fleet UK-fleet, SCO UK-fleet"), ("US", "WDC US-fleet US-fleet, CAL US-fleet")]
)
def test_the_treaty_caps_the_western_fleets(power, fleets):
    assert "fleet" not in World(fleets).run("build", power, 4).offers("build")
    assert "fleet" in World(fleets, without="naval-treaty").run("build", power, 4).offers("build")


@pytest.mark.parametrize("step", ["drawn", "played"])
def test_japan_can_renounce_the_treaty_to_fortify_a_base(step):
    world = World().run(step, "JP", 1, "fortress")
    assert "OKI" not in world.offers("place") and "OKI" in world.play("renounce").offers("place")


def test_the_treaty_bars_a_raid_on_a_port_in_its_zone():
    def ports(**changes):
        world = World("INC FR-fleet, OKI JP-fleet", **changes).war("FR", "JP")
        return world.run("actions", "FR").offers("raid")

    assert (ports(), ports(without="naval-treaty")) == (set(), {"OKI"})


def test_military_reforms_cost_a_test_for_a_flag_and_the_posture_can_change_again_next_turn():
    world = World(posture="reforms", posture_changed=True).run("administration")
    assert "SU" not in world.holds("flag") and not world.now.posture_changed
    while world.now.agenda[0].side != "SU":
        world.play("done")
    assert world.play("risk, 1 1 1").holds("flag")["SU"] == 1 and world.now.cards["SU"].stability == 1


def test_purges_weaken_a_defence_too():
    world = World("POL GE-army, UKR SU-army").war("GE", "SU").run("actions", "GE")
    assert world.play("attack POL UKR, commit army 0, 3 3, 3 3").fought == [(2, 0), (2, -1)]


def test_before_the_railroad_nothing_attacks_over_the_urals_or_sails_round_them():
    assert World("URA SU-army").run("deploy", "SU").play("move URA army IRK").now.crossing == (("SU-army", "IRK"),)
    for markers, targets in (("", set()), ("railroad", {"IRK"})):
        world = World("URA SU-army", control={"IRK": "JP"}, adding=markers).war("SU", "JP")
        assert world.run("actions", "SU").offers("attack") == targets


def test_the_rhineland_ends_with_germany():
    assert "rhineland" not in World().run("overrun", "GE").now.markers


def test_only_home_areas_with_resources_count_towards_surrender():
    lost = dict.fromkeys(("MAR", "BYE", "URA", "MOS"), "GE")
    thresholds = (
        stability.surrender_threshold(w.index, w.now, "SU")
        for w in (World(control=lost), World(control=lost, adding="urals"))
    )
    assert [*thresholds] == [2, 3]
