"""The rules that a scenario key turns on, each beside the way that older saves play it."""

from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.engine import position_table
from maproom.core.engine.agenda import Step
from maproom.core.engine.errors import MaproomError
from maproom.core.games.no_retreat.ai import cadet
from maproom.core.games.no_retreat.rules import units
from maproom.core.games.no_retreat.scenario import SuddenDeathCheck
from maproom.core.maps.hex_map import distance
from maproom.core.registry import game_for
from support.hexfield import MID, NE, NW, SE, SW, Board, E, W, city, field, setup

USSR = {f"{x:02}{y:02}": "U." for x in range(2, 6) for y in range(9, 12)}


def with_rules(board, **keys):
    """The same position under other special rules."""
    scenario = board.index.scenario
    changed = Board(replace(scenario, special=replace(scenario.special, **keys)))
    changed.now = board.now
    return changed


def cadets_move(board):
    view = board.game.view(board.now, board.game.to_move(board.now))
    return cadet.choose(board.game, view, board.moves, Random(1), None)


def relief(german="", **changes):
    """Two French units, beside a British one whose place they want."""
    return field(german, f"F1 {W} 3, F2 {W} 3, BEF {MID} 3 british", **changes).step("movement", "allied")


def test_the_french_take_a_british_hex_before_the_british_leave_and_catch_no_marker():
    board = relief(no_actions={"BEF"})
    assert MID not in with_rules(board, stacking_after_movement=False).hexes("move F1")
    board.play(f"move F1 {MID}", f"move F2 {MID}", f"move BEF {NW}", "done")
    assert board.settled and board.now.no_actions == {"BEF"}


def test_no_actions_reaches_a_stack_that_was_overstacked_once_movement_ends():
    board = field(allied=f"F1 {W} 3, F2 {MID} 3, F3 {MID} 3", no_actions={"F1"}).step("movement", "allied")
    assert board.play(f"move F1 {MID}", "move F2 0705", "done").now.no_actions == {"F1", "F3"}


def test_nobody_joins_a_stack_that_can_no_longer_make_room():
    board = relief().play(f"move BEF {NW}")
    assert NW not in board.hexes("move F1")
    assert "can't stack" in board.game.refusal(board.now, f"move F1 {NW}")


def test_a_unit_that_did_not_move_retreats_from_a_hex_left_overstacked():
    board = relief().play(f"move F1 {MID}", "done")
    assert {move.rsplit(maxsplit=1)[0] for move in board.moves} == {"retreat BEF"}
    board.play(cadets_move(board))
    assert board.settled and board.now.no_actions == {"BEF"} and distance(MID, board.now.at["BEF"]) == 1


def test_an_overstacked_unit_with_no_retreat_is_destroyed():
    island = dict.fromkeys((NW, NE, E, SE, SW, "0305", "0404", "0406"), "~")
    board = relief(ground=island).play(f"move F1 {MID}", "done")
    assert board.moves == ["lose BEF"] and board.play("lose BEF").now.boxes == {"BEF": "destroyed"}


def test_the_cadet_sorts_out_a_hex_that_a_player_has_overstacked():
    board = relief("Pz 0905 4 panzer").play(f"move F1 {MID}")
    assert not units.overstacked(board.index, board.play(cadets_move(board)).now, "allied")


def test_a_stack_that_can_no_longer_make_room_breaks_an_invariant():
    board = relief().play(f"move F1 {MID}")
    assert not list(board.game.faults(board.now))
    (fault,) = board.game.faults(replace(board.now, acted=frozenset({"F1", "BEF"})))
    assert f"can't share {MID}" in fault


def test_a_position_written_without_its_turn_is_refused():
    game = Board(setup("warsaw")).game
    table = position_table.to_table(game.start())
    del table["turn"]
    with pytest.raises(MaproomError, match="the turn is missing"):
        game_for(replace(game.scenario, position=table)).opening()


def test_only_the_moving_side_may_be_overstacked():
    board = relief().play(f"move F1 {MID}")
    assert list(board.game.faults(replace(board.now, agenda=(Step("movement", "german"),))))


@pytest.mark.parametrize(("as_drawn", "waiting"), [(True, "pull"), (False, "draw")])
def test_a_must_play_acts_before_the_next_card_is_drawn(as_drawn, waiting):
    board = with_rules(field(), must_play_as_drawn=as_drawn)
    assert board.step("allowance", "allied").play("draw 3").waiting == waiting


@pytest.mark.parametrize(("unplaced_flip", "waiting"), [(True, "flip"), (False, "battles")])
def test_a_cb_result_flips_a_target_that_was_never_placed(unplaced_flip, waiting):
    board = field(f"Inf {E} 6", f"Fr {MID} 3", hands={"allied": "1"})
    board = with_rules(board, unplaced_targets_flip=unplaced_flip).combat()
    board.play("done", f"counterblow {MID}", "discard 1", "done").attack(MID, "prepared")
    assert board.roll(2) == "CB" and board.waiting == waiting


def comintern(german, allied, *cities):
    board = field(german, allied, name="comintern", ground=USSR, cities=[city(place) for place in cities])
    return board.set(stance=2, stance_reached=2, cities=dict.fromkeys(cities, "german"))


@pytest.mark.parametrize(
    ("nation", "passes", "cleared"),
    [("soviet", True, {"0307", "0405"}), ("soviet", False, set()), ("polish", True, set())],
)
def test_a_soviet_unit_clears_the_cities_that_its_move_can_pass_through(nation, passes, cleared):
    board = comintern("", f"Cav 0308 2 {nation} cavalry", "0307", "0405", "0706")
    board = with_rules(board, soviets_pass_through=passes).step("movement", "allied").play("move Cav 0404")
    assert {place for place, holder in board.now.cities.items() if holder != "german"} == cleared


def test_a_soviet_unit_clears_a_city_that_it_advances_through():
    board = comintern(f"Inf {MID} 1", f"Mech {W} 9 soviet motorised", MID)
    assert board.aim(MID, side="allied").attack(MID, "prepared").roll(6) == "DE"
    assert board.play(f"advance Mech {E}").now.cities == {MID: "nobody"}


def opening(name, **hands):
    return Board(setup(name)).until("alternate-events").set(hands=hands)


@pytest.mark.parametrize("name", ["poland", "warsaw"])
def test_czechoslovakia_not_invaded_keeps_germany_out_of_slovakia(name):
    board = opening(name, allied="51")
    slovakia = set(board.index.board.hexes(board.index.board.lands("K")))
    evicted = {unit for unit, place in board.now.at.items() if place in slovakia} - {"Slov"}
    board.play("play 51").until("placement", "german")
    assert evicted and all(board.index.board.land_of[board.now.at[unit]] == "G" for unit in evicted)
    assert not any(board.hexes(f"place {unit}") & slovakia for unit in evicted)
    assert board.until("declare").moves == ["done"]
    board.until("movement", "german")
    assert not any(board.hexes(f"move {unit}") & slovakia for unit in evicted)
    assert board.hexes("move Slov") <= slovakia


def test_only_alternate_events_are_played_in_the_setup_and_mobilization_brings_the_earliest_units():
    board = opening("poland", allied="53 57 75")
    assert board.hexes("play") == {"75"}
    arrived = board.play("play 75").now.boxes
    turns = sorted(board.index.units[unit].turn for unit in board.index.army["allied"] if board.index.units[unit].turn)
    assert sorted(board.index.units[unit].turn for unit in arrived) == turns[:2]


def test_the_historical_campaign_has_no_alternate_event():
    board = Board(setup("poland-historical"))
    assert "alternate-events" not in {step.name for step in board.now.agenda}
    assert board.set(hands={"allied": "51 75 76"}).step("strategy", "allied").moves == ["done"]


@pytest.mark.parametrize("conservative", [True, False])
def test_the_conservative_variant_has_no_plans_no_mobile_table_and_no_blitzkrieg(conservative):
    board = field(f"Pz {E} 4 panzer", f"Fr {MID} 3")
    board.game = game_for(board.index.scenario, {"conservative": conservative})
    board.index = board.game.index
    has_plans = "secret-plan" in {step.name for step in board.game.start().agenda}
    has_blitzkrieg = "blitzkrieg" in {step.name for step in board.run(Step("player-turn", "german")).now.agenda}
    has_mobile = "mobile" in board.aim(MID).play(f"attack {MID}").hexes("assault")
    assert has_plans == has_blitzkrieg == has_mobile == (not conservative)


def test_nothing_follows_a_sudden_death():
    scenario = field(cities=[city(MID, capital=True)]).index.scenario
    both_fail = replace(scenario.calendar, checks=(SuddenDeathCheck(turn=4, floor=9, ceiling=0),))
    board = Board(replace(scenario, calendar=both_fail)).set(turn=4, replaced={"allied"}, cities={MID: "german"})
    assert board.game.result(board.step("checks").now).winner == "german"
