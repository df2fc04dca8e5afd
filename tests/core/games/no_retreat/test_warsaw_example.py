"""The playbook's Warsaw example of play, from the set-up of the shipped scenario to the example's last move.

The dice, totals, shifts and results are the playbook's. Its pictures are not among our sources, so the hexes are
ours, and so are the cards and markers that it doesn't name. Each chapter takes up where the one before left off.
"""

from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN
from maproom.core.maps.hex_map import distance
from support.example_of_play import Example

PRINTED_RATINGS = {
    "3Pz": "4-6",
    "4a": "4-4",
    "3a": "5-3",
    "Fr1": "2-3",
    "Drap": "2-3",
    "Bort": "3-3",
    "Bolt": "3-3",
    "Wie": "2-5",
    "Pom": "2-5",
}
GUDERIAN = {"3Pz", "2Mot", "20Mo"}
IN_THE_CORRIDOR = {"Bolt", "Bort", "Pom"}


def test_the_warsaw_example_replays_move_by_move():
    game = Example("warsaw")
    set_up(game)
    german_movement(game)
    two_targets_become_five_battles(game)
    guderian_breaks_the_fortified_line(game)
    the_border_guards_meet_the_cavalry(game)
    the_3rd_army_answers_two_counterblows(game)
    the_4th_army_is_held(game)
    the_panzers_take_torun(game)


def set_up(game):
    assert {unit: game.rating(unit) for unit in PRINTED_RATINGS} == PRINTED_RATINGS
    assert {"Fr1", "Fr2", "Fr12", "Wie", "Pom"} <= game.index.weak_zoc

    # All that matters is No Surrender! and a Shock for the Poles, and a Blitz! and a Blitzkrieg! for Germany.
    game.draw(cards="52 54 56 57")
    game.draw(cards="64 58")
    game.draw(markers="blitz blitzkrieg dummy dummy")
    game.draw(markers="shock dummy dummy")
    game.pass_until("draw", ALLIED)
    game.draw(cards="59 60 61 62", markers="dummy dummy dummy dummy")
    game.draw(cards="63 65 66 67", markers="dummy dummy dummy hold hold vp vp blitz")
    game.play("discard 58", "discard 59", "return dummy", "return dummy")
    game.play("discard 52", "discard 54", "return blitz", "return vp", "return vp", "return hold")
    game.pass_until("movement", GERMAN)


def german_movement(game):
    # Guderian's three units ride past the cavalry without stopping, and stack together because one stacks freely.
    assert {game.now.at[unit] for unit in GUDERIAN} == {"0207"}
    assert game.now.at["Wie"] in game.beside("0207")
    game.play("move 3Pz 0508", "move 2Mot 0508", "move 20Mo 0508")

    # The infantry closes up. The move from Danzig is ours: it shuts the north of the Corridor.
    game.play("move 4a 0406", "move 4b 0405", "move 3a 0806", "move Fr1 0208", "move Fr2 0605", "done")


def two_targets_become_five_battles(game):
    # Two Targets go on Drapella and Bołtuć. The example has the other three in use elsewhere.
    game.play("target 0608", "target 0506")
    game.play("target 1107", "target 0716", "target 0819")

    # No Surrender! counts as two discards, and so pays for two Counterblows. The playbook once calls it card 26.
    game.pass_until("counterblows", ALLIED)
    game.play("counterblow 0308", "discard 64", "counterblow 0706", "shock 0707")
    assert game.hand(ALLIED) == "60 61 62"

    game.pass_until("battles", GERMAN)
    assert {"0608", "0506", "0308", "0706", "0707"} <= game.choices("attack")
    assert "done" not in game.match.moves


def guderian_breaks_the_fortified_line(game):
    # The fortified hexside costs a column and the panzers' bonus.
    game.attack("0608", "mobile")
    assert game.attackers == GUDERIAN
    assert game.odds == ("10 v 2", "5:1", {"Fortified": -1}, "4:1")
    game.pass_until("commit", GERMAN)
    game.play("use blitz")
    assert game.odds[-1] == "5:1"
    assert game.roll(2) == "DR"

    assert {distance("0608", place) for place in game.choices("retreat Drap")} == {2}
    game.play("retreat Drap 0709")
    assert "Drap" in game.now.no_actions

    # It also stops the advance after one hex.
    assert game.choices("advance 3Pz") == {"0608"}
    game.play("advance 3Pz 0608", "advance 2Mot 0608", "done")


def the_border_guards_meet_the_cavalry(game):
    # I Frontier attacks weakly, with 1 of its 2 SP.
    game.attack("0308", "prepared")
    assert game.attackers == {"Fr1"}
    assert game.odds == ("1 v 2", "1:2", {}, "1:2")
    assert game.roll(4) == "CB"

    # The Target that Guderian has finished with becomes a Counterblow on the border guards.
    assert game.now.owed == {"0208": ALLIED}
    assert "0308" not in game.now.targets


def the_3rd_army_answers_two_counterblows(game):
    # It must take on both hexes at once. Under a Counterblow, Bortnowski's city gives no shift.
    # The playbook once calls it the 5th Army.
    game.attack("0706", "prepared")
    assert (game.attackers, game.now.battle.hexes) == ({"3a"}, ("0706", "0707"))
    assert game.odds == ("5 v 5", "1:1", {"Shock Counterblow": -1}, "1:2")
    assert game.roll(4) == "CB"

    # No Target is free to be flipped, so nothing happens. The Poles stood, so their Shock costs them nothing.
    assert game.now.owed == {"0208": ALLIED}
    assert (game.now.at["Bort"], game.now.at["Pom"]) == ("0706", "0707")


def the_4th_army_is_held(game):
    game.attack("0506", "prepared")
    assert game.attackers == {"4a", "4b"}
    assert game.odds == ("7 v 3", "2:1", {}, "2:1")
    assert game.roll(2) == "CB"

    game.play(f"counterblow {game.now.at['4a']}")
    assert game.now.owed == {"0208": ALLIED, "0406": ALLIED}


def the_panzers_take_torun(game):
    # Only the panzers go under the marker. They could assault either of two hexes.
    game.pass_until("blitzkrieg", GERMAN)
    game.play("blitz 0608")
    assert not game.choices("advance 2Mot")
    assert len(game.choices("attack")) == 2

    # They advance instead, from one zone of control into another, and their own cuts off three Polish units.
    torun = game.hex_of("torun")
    assert {"0608", torun} <= game.zoc(ALLIED)
    assert game.shortages == (set(), set())
    game.play(f"advance 3Pz {torun}")
    assert game.now.cities[torun] == GERMAN
    game.pass_until("movement", ALLIED)
    assert game.now.unsupplied == IN_THE_CORRIDOR
