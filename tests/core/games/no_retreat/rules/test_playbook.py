"""The playbook's examples of play: D is Dunkirk, and W is Warsaw."""

from itertools import pairwise

import pytest

from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.rules import supply, victory
from maproom.core.games.no_retreat.rules.odds import COLUMNS, RESULTS, RETREATS, column_results, compute_odds
from support.hexfield import MID, NE, NW, SE, SW, Board, E, W, city, field, setup

TABLES = {table.id: table for table in setup("france").tables}
SUCCESSES = (*RETREATS, "D1", "DE")


def test_d1_one_slow_attacker_still_allows_mobile_and_only_mobile_units_advance_two():
    board = field(f"Pz1 {E} 4 panzer, Pz2 {E} 3 panzer, Inf {SE} 3", f"Mot {MID} 2 motorised")
    assert board.aim(MID).attack(MID, "mobile").odds == ("10v2", "5:1", {"Armour": 1}, "6:1")
    assert board.roll(3) == "DS"
    assert {place[:2] for place in board.hexes("retreat Mot")} == {"02"}
    board.play("retreat Mot 0205")
    assert "Mot" in board.now.no_actions and board.hexes("advance Inf") == {MID} and W in board.hexes("advance Pz1")


def test_d2_and_d3_a_forced_counterattack_leaves_its_counterblow_on_the_germans():
    board = field(f"Inf {E} 5", f"Fr {MID} 2", river=f"{MID}-{E}").aim(MID).attack(MID, "prepared")
    assert board.odds == ("5v2", "2:1", {"Minor river": -1}, "3:2") and board.roll(4) == "CR"
    assert board.moves == [f"attack {E}"]
    assert board.attack(E, "prepared").odds == ("2v5", "1:3", {}, "1:3") and board.roll(5) == "CB"
    assert board.play(f"counterblow {E}").now.owed == {E: "allied"}
    board.play("done").combat("allied").play("done", "done")
    assert board.moves == [f"attack {E}"]


def test_d2_as_printed_is_an_exchange():
    assert compute_odds(TABLES["prepared"], "german", 6, 2, [("River", -1)]).results[4 - 1] == "EX"


def test_d4_fighters_cancel_the_air_card_and_a_surrounded_unit_surrenders():
    board = field(
        f"Pz1 {E} 4 panzer, Pz2 {E} 3 panzer, Pz3 {W} 4 panzer, Inf {W} 3",
        f"Fr {MID} 3",
        ground={MID: "Ff"},
        hands={"german": "28", "allied": "12"},
        markers={"german": "blitz shock", "allied": "hold"},
    )
    board.aim(MID).play(f"attack {MID}", "assault mobile", "done", "use blitz", "play 28", "pay shock")
    uncancelled = board.now
    assert board.play("done").odds[3] == "6:1"
    board.now = uncancelled
    board.play("play 12", "pay hold", "done")
    assert board.odds == ("14v3", "4:1", {"Forest": -1, "Armour": 1, "Blitz": 1}, "5:1") and board.roll(6) == "DE"
    assert board.now.boxes == {"Fr": "surrendered"} and board.vp == 1


@pytest.mark.parametrize("friend", [True, False])
def test_d5_panzers_earn_nothing_on_prepared_and_a_friend_opens_the_retreat(friend):
    board = field(f"Pz {NE} 4 panzer, A1 {E} 6, A2 {SW} 5, A3 {SW} 5", f"Fr {MID} 6" + f", Pal {W} 2" * friend)
    board.set(at=board.now.at | {"Pz": NW})
    assert board.aim(MID).attack(MID, "prepared").odds == ("20v6", "3:1", {}, "3:1") and board.roll(4) == "D"
    assert bool(board.hexes("retreat Fr")) == friend and ("Fr" in board.now.boxes) != friend


def test_d6_a_river_that_not_all_cross_does_not_count():
    board = field(
        f"A1 {E} 5, A2 {E} 5, A3 {NE} 5",
        f"Be {MID} 4 belgian",
        cities=[city(MID, size="major")],
        river=f"{MID}-{E}",
        markers={"german": "blitz blitz"},
    )
    board.aim(MID).attack(MID, "prepared", german=["use blitz"])
    assert board.odds == ("15v4", "3:1", {"Major city": -2, "Blitz": 1}, "2:1") and board.roll(6) == "D1"
    board.play("lose Be")
    assert (board.now.at["Be"], board.now.reduced, board.waiting) == (MID, {"Be"}, "battles")
    assert board.now.markers["german"] == ("blitz",)


def test_d7_a_blitzkrieg_assault_on_a_tank():
    board = field(f"Pz {E} 4 panzer, Mot {E} 3 motorised", f"Tk {MID} 2 tank", markers={"german": "blitz blitzkrieg"})
    board.step("blitzkrieg").play(f"blitz {E}").attack(MID, "blitzkrieg", german=["use blitz"])
    assert board.odds == ("4v2", "2:1", {"Blitzkrieg": 1, "Blitz": 1}, "4:1") and board.roll(1) == "-"
    assert board.now.blitzing == {"Pz"}


def test_d8_an_exchange_destroys_two_one_step_units_with_no_advance():
    board = field(f"Inf {MID} 4 one-step", f"Tk {W} 3 tank, F6 {W} 4 one-step").aim(MID, side="allied")
    assert board.attack(MID, "prepared").odds == ("7v4", "3:2", {"Armour": 1}, "2:1") and board.roll(4) == "EX"
    board.play("lose Inf", "lose F6")
    assert board.now.boxes == {"Inf": "destroyed", "F6": "destroyed"} and board.waiting == "battles"


def test_d9_the_75s_double_a_city_against_a_shock_attack():
    board = field(
        f"Pz {E} 5 panzer",
        f"Fr {MID} 3",
        cities=[city(MID)],
        replaced={"allied"},
        hands={"allied": "13"},
        markers={"german": "blitz shock", "allied": "hold"},
    )
    board.combat().play(f"shock {MID}", "done", "done", f"attack {MID}", "assault mobile")
    assert board.odds[:2] == ("5v3", "3:2")
    board.play("play 13", "use hold", "done", "use blitz", "done")
    assert board.odds == ("5v6", "1:2", {"Hold": -1, "Blitz": 1, "Shock": 1, "Minor city": -1}, "1:2")
    assert board.roll(3) == "-" and board.moves == ["lose Pz"]


def test_w1_to_w4_and_the_three_counterblows():
    board = field(
        f"Pz {E} 4 panzer, M1 {E} 3 motorised, M2 {E} 3 motorised free-stacking, Fr1 0901 2 weak-attack,"
        "A3 0909 5, A4 0610 6, Far 0202 4",
        f"Drap {MID} 2, Pom 0801 2 cavalry, Bolt 0809 3, Wie 0908 2 cavalry, Bort 0510 3, "
        "P1 0102 2, P2 0302 2, P3 0201 2",
        name="warsaw",
        fortified=f"{MID}-{E}",
        hands={"allied": "64"},
        markers={"german": "blitz", "allied": "shock"},
    )
    elsewhere = "target 0102", "target 0302", "target 0201"
    board.combat().play(f"target {MID}", "target 0510", *elsewhere, "done")
    board.play("counterblow 0801", "discard 64", "counterblow 0809", "shock 0908")
    assert board.moves == ["done"] and len(board.play("done").hexes("attack")) == 5 + 3 and "done" not in board.moves

    board.attack(MID, "mobile", german=["use blitz"])
    assert board.odds == ("10v2", "5:1", {"Fortified": -1, "Blitz": 1}, "5:1") and board.roll(2) == "DR"
    assert board.play(board.moves[0]).hexes("advance Pz") == {MID}

    assert board.play("done").attack("0801", "prepared").odds == ("1v2", "1:2", {}, "1:2") and board.roll(4) == "CB"
    board.play("counterblow 0901", "attack 0809")
    assert board.moves == ["include 0908"]

    board.play("include 0908", "assault prepared", "done", "done")
    assert board.odds == ("5v5", "1:1", {"Shock Counterblow": -1}, "1:2") and board.roll(4) == "CB"
    assert board.waiting == "battles" and not board.now.boxes and list(board.now.owed) == ["0901"]

    assert board.attack("0510", "prepared").odds == ("6v3", "2:1", {}, "2:1") and board.roll(2) == "CB"
    assert list(board.play("counterblow 0610").now.owed) == ["0901", "0610"]


def test_dunkirks_first_checks_and_draws():
    board = Board(setup("dunkirk"))
    assert (board.now.event_vp, board.vp, board.now.stance, board.now.stance_up) == (4, 9, 1, False)
    board.until("shaken").play("roll 1", "roll 5")
    assert board.now.stance_up and board.now.failing == {"allied"}
    assert len({board.now.at[unit] for unit in board.until("draw").now.no_actions}) == 6
    board.until("return-marker", "german")
    assert [len(board.now.markers[side]) for side in ("german", "allied")] == [4 + 10, 4]
    assert len(board.until("strategy").now.markers["german"]) == 14 - 6


def test_dunkirks_ledger_and_stance_into_turn_5():
    board = Board(setup("dunkirk")).set(
        stance_up=True,
        failing={"allied"},
        hands={"german": "32", "allied": "21"},
        markers={"german": "vp", "allied": "hold hold"},
    )
    board.step("strategy", "allied", 2).play("play 21", "pay hold", "pay hold", "play 32", "use vp")
    assert (board.now.stance, board.now.stance_up, board.vp) == (2, True, 10)
    board.set(event_vp=board.now.event_vp + 1).run(Step("game-turn", "", 5)).until("draw")
    assert (board.vp, board.now.replaced, board.now.stance, board.now.boxes["Dyn"]) == (9, {"allied"}, 3, "reserve")


def test_on_dunkirks_turn_5_germany_draws_eight_and_one_and_returns_one():
    board = Board(setup("dunkirk")).set(turn=5, phase="Strategic", hands={"german": "17"})
    board.run(*(Step(name, "german") for name in ("allowance", "must-plays", "keep-to-limits"))).until("return-marker")
    assert len(board.now.markers["german"]) == 8 + 1 and board.play(board.moves[0]).settled


def test_a_counterblow_stays_on_a_vacated_hex_and_then_lapses():
    board = field(f"Inf {E} 4", f"Fr {MID} 3", owed={E: "allied"})
    assert board.step("movement").play("move Inf 0705", "done").now.owed == {E: "allied"}
    board.combat("allied").play("done", "done", "done")
    assert board.settled and not board.now.owed and not board.now.targets


@pytest.mark.parametrize(("kind", "furthest"), [("cavalry", "0305"), ("infantry", "0605")])
def test_mobile_units_pass_cavalry_for_a_point_a_hex(kind, furthest):
    # In a corridor, so that there is no way round.
    sea = {f"{x:02}{y:02}": "~" for x in range(10) for y in (4, 6) if (x, y) != (6, 4)}
    board = field("Pz 0705 4 panzer, M1 0705 3 motorised", f"Pom {NE} 2 {kind}", name="warsaw", ground=sea)
    board.step("movement")
    assert min(each for each in board.hexes("move Pz") if each.endswith("05")) == furthest
    assert (W in board.hexes("move M1"), "0305" in board.hexes("move M1")) == (kind == "cavalry", False)


def test_only_the_panzer_blitzes_into_the_city_and_its_zone_cuts_off_three_poles():
    sea = {f"{x:02}{y:02}": "~" for x in range(10) for y in range(12) if y not in (5, 6) and x >= 4}
    board = field(
        "Pz 0606 4 panzer, Mot 0606 3 motorised",
        "P1 0805 2, P2 0905 3, P3 0805 3",
        name="warsaw",
        ground=sea,
        cities=[city(W)],
        markers={"german": "blitzkrieg"},
    )
    board.set(at=board.now.at | {"Pz": "0305", "Mot": "0305"})
    board.step("blitzkrieg").play("blitz 0305")
    assert not board.hexes("advance Mot")
    assert board.play(f"advance Pz {W}").now.cities[W] == "german"
    assert supply.find_shortages(board.index, board.now)[0] >= {"P1", "P2", "P3"}


@pytest.mark.parametrize(
    ("name", "points", "result"),
    [
        ("poland", 20, "allied operational"),
        ("comintern", 20, "german operational"),
        ("comintern", 1, "allied operational"),
        ("comintern", 0, "allied major"),
        ("warsaw", 21, "allied operational"),
        ("warsaw", 22, "german operational"),
        ("dunkirk", 22, "allied operational"),  # Careful Tactics takes one off
        ("dunkirk", 23, "german operational"),
    ],
)
def test_final_totals(name, points, result):
    board = field(name=name, event_vp=points)
    found = victory.result(board.index, board.now)
    assert f"{found.winner} {found.level}" == result


def test_the_decks():
    assert [len(Board(setup(name)).index.deck) for name in ("dunkirk", "france", "poland")] == [36, 36, 29]


def grid(name, side="german"):
    return [column_results(TABLES[name], side, column) for column in range(len(COLUMNS))]


def successes(name, column):
    return [die for die, result in enumerate(grid(name)[COLUMNS.index(column)], 1) if result in SUCCESSES]


@pytest.mark.parametrize("side", ["german", "allied"])
@pytest.mark.parametrize("name", TABLES)
def test_no_result_worsens_rightward_or_downward(name, side):
    ranks = [[list(RESULTS).index(result) for result in column] for column in grid(name, side)]
    assert all(low <= high for line in (*ranks, *zip(*ranks, strict=True)) for low, high in pairwise(line))


def test_the_tables_bear_out_the_playbooks_remarks():
    def share(name, *results):
        return sum(result in results for column in grid(name) for result in column)

    assert successes("mobile", "1:2") == [5, 6]
    assert set(grid("prepared")[COLUMNS.index("2:1")]) & {*RETREATS, "DE"}
    assert len(successes("blitzkrieg", "3:1")) == 3 < len(successes("blitzkrieg", "4:1"))
    assert share("mobile", *RETREATS) > share("prepared", *RETREATS)
    losses = {name: share(name, "A1", "EX", "D1", "DE") for name in TABLES}
    assert losses["mobile"] < losses["prepared"] < min(losses["fortress"], losses["blitzkrieg"])
    assert share("mobile", "A1") == share("prepared", "A1") == 0
    assert grid("mobile", "allied") == [tuple(r.replace("DS", "DR") for r in column) for column in grid("mobile")]


def test_odds_are_clamped_before_and_after_shifting():
    cases = (20, 1, -1), (20, 1, 3), (1, 20, 1), (1, 20, -3)
    columns = [compute_odds(TABLES["mobile"], "german", ours, theirs, [("", by)]).column for ours, theirs, by in cases]
    assert [COLUMNS[each] for each in columns] == ["5:1", "6:1", "1:2", "1:3"]
