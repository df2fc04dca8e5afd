"""Each setup's own rules, and the rules that the examples of play leave out."""

import pytest

from maproom.core.engine.agenda import Step
from maproom.core.games.no_retreat.rules import hands, supply, victory
from support.hexfield import MID, NE, SE, Board, E, W, city, field, setup

PARIS = city("0201", "0301", "0202", size="major", capital=True)
USSR = {f"{x:02}{y:02}": "U." for x in range(2, 6) for y in range(9, 12)}


@pytest.mark.parametrize(
    ("name", "cards", "markers", "plans", "turns"),
    [
        ("france", [4, 2], [4, 3], 1, 1),
        ("france-historical", [4, 2], [4, 3], 1, 1),
        ("dunkirk", [2, 0], [4, 4], 0, 4),
        ("france-1939", [2, 2], [4, 3], 0, 1),
        *((name, [4, 2], [4, 3], 0, 1) for name in ("poland", "poland-historical", "warsaw", "comintern")),
    ],
)
def test_the_opening_deal(name, cards, markers, plans, turns):
    now = Board(setup(name)).until("placement").now
    assert [[len(held[side]) for side in ("german", "allied")] for held in (now.hands, now.markers, now.plans)] == [
        cards,
        markers,
        [plans, plans],
    ]
    assert now.turn == turns and not now.discards and bool(now.boxes) == (name == "france-1939")


def test_the_cups():
    def sizes(name, **more):
        board = Board(setup(name))
        return [hands.cup(board.index, board.now, side, **more).total() for side in ("german", "allied")]

    assert [sizes(name) for name in ("france", "poland", "dunkirk", "france-1939")] == [
        [20, 20], [20, 20], [20, 19], [13, 13]
    ]  # fmt: skip
    assert sizes("france", staff=True) == [7, 7]


def test_in_france_only_mobile_germans_start_in_reserve_and_the_allies_spread_out():
    board = field("Pz 1005 4 panzer, Inf 1006 4", f"F1 {MID} 3, F2 {W} 3, Mag {E} 4 fort").step("placement", "allied")
    assert W not in board.hexes("place F1") and E in board.hexes("place F1")
    assert board.step("placement").hexes("withdraw") == {"Pz"} and "1006" in board.hexes("place Pz")


def test_the_historical_plans_are_final():
    board = Board(setup("france-historical"))
    assert board.hexes("plan") == {"43", "45", "46"} and board.play("plan 43").hexes("plan") == {"37", "38"}
    assert board.play("plan 37").until("movement").now.active == "allied"


def test_french_initiative_can_be_revealed_twice():
    board = Board(setup("france")).play("plan 42", "plan 43", "keep 43", "plan 41", "reveal 41")
    assert board.now.perks == {"tank-doctrine"}
    assert len(board.play("plan 41", "reveal 41").hexes("keep")) == 5 and "initiative" in board.now.perks


def test_dunkirk_has_no_organization_on_turn_4():
    board = field(allied=f"Fr {MID} 4", name="dunkirk", reduced={"Fr"}, hands={"allied": "1"})
    assert board.step("organize", "allied").moves == ["done"]
    assert "improve Fr" in board.set(turn=5).step("organize", "allied").moves


@pytest.mark.parametrize(("name", "now", "finally_"), [("france", 3, 6), ("dunkirk", 5, 5), ("france-1939", 5, 6)])
def test_a_surrender_marker_on_paris(name, now, finally_):
    board = field(name=name, cities=[PARIS], markers={"allied": "surrender"})
    board.step("surrender", "allied").play("surrender 0201").set(cities=dict.fromkeys(PARIS["hexes"], "german"))
    assert [victory.city_points(board.index, board.now, final=final) for final in (False, True)] == [now, finally_]


@pytest.mark.parametrize(("name", "points"), [("france", 0), ("dunkirk", -2), ("warsaw", -2)])
def test_the_short_setups_count_end_game_items_at_once(name, points):
    board = field("Pz - 4 panzer", "Fr - 3", name=name, event_vp=0, boxes={"Pz": "destroyed", "Fr": "evacuated"})
    assert board.vp == points


@pytest.mark.parametrize("name", ["dunkirk", "warsaw"])
def test_the_short_setups_have_no_early_win(name):
    assert not field(name=name, event_vp=99).run(Step("game-turn", "", 5)).until("draw").now.decided


def test_a_second_failure_loses_only_with_the_capital():
    board = field(cities=[PARIS], turn=4, event_vp=8, replaced={"allied"})
    assert board.step("checks").settled
    board.set(cities=dict.fromkeys(PARIS["hexes"], "german")).step("checks")
    assert board.game.result(board.now).winner == "german"
    assert field(name="france-1939", turn=4, event_vp=8).step("checks").settled


def test_in_1939_units_stay_weak_and_a_neutral_is_safe_until_war_is_declared():
    belgium = {MID: "B.", W: "B."}
    board = field(f"Pz {E} 4 panzer", f"Be {MID} 4 belgian", name="france-1939", ground=belgium, hands={"german": "1"})
    assert board.now.reduced == {"Pz", "Be"} and board.step("organize").moves == ["done"]
    assert board.step("movement", "allied").hexes("move Be") == {W}
    assert W not in board.step("movement").hexes("move Pz") and not board.combat().hexes("target")
    assert board.step("declare").play("declare belgian").combat().hexes("target") == {MID}


def test_in_1939_eight_germans_of_any_kind_may_start_in_reserve():
    board = Board(setup("france-1939")).until("placement", "german")
    assert {unit for unit, box in board.now.boxes.items() if box == "reserve"} == {"F7a", "F7t"}
    for _ in range(8):
        board.play(f"withdraw {min(board.hexes('withdraw'))}")
    assert not board.hexes("withdraw") and board.now.airborne == 5


def test_warsaws_forces():
    index = Board(setup("warsaw")).index
    assert not {"Brnd", "Wod"} & index.units.keys() and all(each.role != "soviet" for each in index.nation_of.values())
    assert (index.units["Tarn"].turn, index.units["Kutn"].turn, index.scenario.calendar.last) == (2, 2, 6)
    assert index.exits == index.full_edges != 0


def comintern(german, allied, **more):
    return field(german, allied, name="comintern", ground=USSR, stance=2, stance_reached=2, **more)


def test_the_soviets_wait_for_their_invasion():
    board = field("Cav 0409 2 soviet cavalry", name="poland", ground=USSR)
    assert board.step("movement").moves == ["done"]
    assert "0408" in board.set(stance=1, stance_reached=2).step("movement").hexes("move Cav")


def test_cominterns_borders_and_cities():
    board = comintern(
        "Pz 0711 4 panzer", "Cav 0309 2 soviet cavalry, Inf 0309 3 soviet, Pol 0208 3", cities=[city("0308")]
    )
    assert "0511" in board.step("movement").hexes("move Pz")
    board.set(cities={"0308": "german"}).step("movement", "allied")
    assert board.hexes("move Inf") <= USSR.keys() and not board.hexes("move Pol") & USSR.keys()
    assert board.play("move Cav 0308").now.cities == {"0308": "nobody"}
    assert board.set(hands={"allied": "52"}).step("withdraw", "allied").hexes("evacuate") == {"Pol"}


def test_the_soviets_may_attack_germans_inside_the_ussr_with_a_brown_target():
    assert comintern("Pz 0409 4 panzer", "Inf 0309 3 soviet").aim("0409", side="allied").now.targets == {
        "0409": "brown"
    }


def test_a_pole_who_is_driven_over_the_soviet_border_is_only_destroyed():
    board = comintern("A1 0307 6, A2 0508 3", "Pol 0408 3")
    assert supply.find_shortages(board.index, board.now)[1] == {"Pol"}
    assert board.aim("0408").attack("0408", "prepared").roll(4) == "D" and board.now.boxes == {"Pol": "destroyed"}


def test_cominterns_stance_cards_wait_for_a_strategic_phase_and_are_replaced():
    board = field(name="comintern", hands={"german": "52"}).step("swap-card").play("swap 52", "draw 55")
    assert board.settled and board.now.stance == 0
    assert board.step("must-plays").play("draw 56").now.stance == 1 and board.now.hands["german"] == ("56",)


def test_no_actions_covers_the_whole_hex():
    board = field(f"Pz {E} 4 panzer, Inf 0805 4, Mot 0905 3 motorised free-stacking", f"Fr {MID} 3")
    assert board.step("movement").play(f"move Inf {E}").now.no_actions == {"Pz", "Inf"}
    assert "Mot" in board.play(f"move Mot {E}").now.no_actions and not board.combat().hexes("target")


def test_only_a_mobile_unit_steps_from_zone_to_zone_and_only_to_a_friend():
    board = field(f"Pz {E} 4 panzer, Inf {SE} 4 one-step", f"Fr {MID} 3, F2 0705 3").step("movement")
    assert SE in board.hexes("move Pz") and NE not in board.hexes("move Pz") and E not in board.hexes("move Inf")


def test_a_unit_lost_on_a_ports_supply_returns_there():
    board = field("A1 0605 9, A2 0604 9", f"Fr {MID} 3", cities=[city(W, port=True), city("0101")], limited={"Fr"})
    assert board.aim(MID).attack(MID, "prepared").roll(6) == "DE"
    board.set(battle=None, hands={"allied": "1"}).step("organize", "allied").play("rebuild Fr", "discard 1")
    assert W in board.step("deploy", "allied").hexes("place Fr") and "0101" not in board.hexes("place Fr")


def test_evacuation_is_a_paid_roll_unless_dynamo_is_in_the_port():
    board = field(allied=f"Fr {W} 3, Dyn - 1 british dynamo", cities=[city(W, port=True)], hands={"allied": "1"})
    assert board.step("withdraw", "allied").play("evacuate Fr", "discard 1", "roll 3").now.no_actions == {"Fr"}
    board.set(acted=set(), at={"Fr": NE, "Dyn": W}, no_actions=set())
    assert not board.step("withdraw", "allied").hexes("evacuate")
    board = field(allied=f"Be {W} 3 belgian, Dyn {W} 1 british dynamo", cities=[city(W, port=True)])
    assert board.step("withdraw", "allied").play("evacuate Be").now.boxes == {"Be": "evacuated"}
