"""The playbook's Dunkirk example of play, from the set-up of the shipped scenario to the example's last move.

The cards, dice, totals, shifts and results are the playbook's. Its pictures are not among our sources, so the hexes
are ours, and so are the markers that it shows only in a picture. Each chapter takes up where the one before left off.
"""

from maproom.core.games.no_retreat.scenario import ALLIED, GERMAN
from maproom.core.maps.hex_map import distance
from support.example_of_play import Example


def test_the_dunkirk_example_replays_move_by_move():
    game = Example("dunkirk")
    set_up(game)
    gamelin_fails_his_check(game)
    strategic_phase_of_turn_4(game)
    reinforcements_of_turn_4(game)
    german_movement(game)
    guderian_shatters_the_motorised_corps(game)
    flavigny_holds_the_river(game)
    the_9th_army_surrenders(game)
    the_1st_army_falls_back(game)
    antwerp_holds(game)
    blitzkrieg(game)
    allied_movement(game)
    the_feint(game)
    de_gaulle_attacks(game)
    french_reserves_come_on(game)
    weygand_takes_command(game)
    draws_of_turn_5(game)
    card_play_of_turn_5(game)
    german_movement_of_turn_5(game)
    the_odds_at_calais(game)


def set_up(game):
    assert (game.now.turn, game.now.event_vp, game.vp) == (4, 4, 9)
    assert game.now.surrender == {game.hex_of("amsterdam")}
    assert not game.now.boxes
    assert (stance(game), game.now.stance_up) == ("Careful Tactics", False)

    # Germany keeps Operational Feint and Aufrollen Tactics, and picks markers for a breakthrough.
    game.draw(cards="11 23 1 2")
    game.play("discard 1", "discard 2")
    game.play("take blitz", "take blitzkrieg", "take blitzkrieg", "take blitzkrieg")
    game.draw(markers="vp halt hold hold")
    assert (game.hand(GERMAN), game.hand(ALLIED)) == ("11 23", "")


def gamelin_fails_his_check(game):
    # Nine VP are over the British threshold, which turns the stance marker face up.
    assert (stance(game), game.now.stance_up) == ("Careful Tactics", True)
    assert game.now.failing == {ALLIED}

    game.play("roll 1", "roll 5")
    game.play("stop 0811", "stop 1109", "stop 1009", "stop 1010", "stop 1008", "stop 1007")
    assert game.now.no_actions == {"F9a", "F1a", "BEF1", "BEF2", "Be1", "Be3"}


def strategic_phase_of_turn_4(game):
    # King Leopold III acts as he is drawn, and brings Antwerp's garrison up to strength.
    assert "Be2" in game.now.reduced
    game.draw(cards="15")
    assert "Be2" not in game.now.reduced
    assert "belgian" in game.now.effects
    game.draw(cards="12 21 25")

    # The Allies draw no markers while their leader is being replaced. Germany's last card is Strafing Attacks.
    game.draw(cards="32 19 28 33")
    game.play("stop 0708", "return hold")
    assert game.markers(ALLIED) == "halt hold vp"

    # Ten more markers make fourteen, and Brauchitsch may keep eight.
    game.draw(markers="blitz blitz shock vp  blitz blitz shock hold hold vp")
    assert len(game.now.markers[GERMAN]) == 14
    game.play("return blitz", "return blitz", "return shock", "return hold", "return hold", "return vp")
    assert game.markers(GERMAN) == "blitz blitz blitz blitzkrieg blitzkrieg blitzkrieg shock vp"
    assert (game.hand(GERMAN), game.hand(ALLIED)) == ("11 19 23 28 32", "12 21 25")

    # Churchill costs two markers, and the General Staff scores one.
    game.play("play 21", "pay halt", "pay hold")
    assert stance(game) == "British Control"
    game.play("play 32", "use vp")
    assert (game.now.event_vp, game.vp) == (5, 10)


def reinforcements_of_turn_4(game):
    game.pass_until("withdraw", ALLIED)
    assert game.in_box("reserve") == {"XXV", "F6Mt", "2a"}

    # Only the French may withdraw, and nobody is placed to evacuate.
    assert "F1t" in game.choices("withdraw")
    assert "BEF3" not in game.choices("withdraw")
    assert not game.choices("evacuate")


def german_movement(game):
    game.pass_until("movement", GERMAN)
    assert not game.now.unsupplied
    assert not game.now.limited

    # By Aufrollen Tactics, XIX Corps slips from one zone of control straight into an empty hex of another.
    # On our map it could also have driven round.
    assert {"0912", "0813"} <= game.zoc(ALLIED)
    game.play("play 23", "pay shock", "move XIX 0813")

    # Guderian's other panzers follow, to join it. Then the rear closes up.
    game.play("move Gud2 0813", "move 12b 0813", "move Kle1 0912", "move Kle2 0912", "move 4c 0911", "done")

    game.play("target 0812", "target 1015", "target 0811", "target 1109", "target 1006")
    game.pass_until("battles", GERMAN)


def guderian_shatters_the_motorised_corps(game):
    game.play("attack 0812", "drop Kle1", "drop Kle2", "assault mobile")
    assert game.attackers == {"XIX", "Gud2", "12b"}
    assert game.odds == ("10 v 2", "5:1", {"Armour": 1}, "6:1")
    assert game.roll(3) == "DS"

    # Three hexes towards Dieppe, under No Actions.
    dieppe = game.hex_of("dieppe")
    game.play("retreat F9m 0512")
    assert distance("0512", dieppe) == distance("0812", dieppe) - 3
    assert "F9m" in game.now.no_actions

    # The panzers may go two hexes, and their zone of control closes the ring round the 9th Army's infantry.
    assert game.choices("advance 12b") == {"0812"}
    assert not game.beside("0811") <= game.zoc(GERMAN)
    game.play("advance XIX 0711", "advance Gud2 0711", "done")
    assert game.beside("0811") - {"0711"} <= game.zoc(GERMAN)


def flavigny_holds_the_river(game):
    # The playbook says 6 SP against 2 at 2:1, which can't both be so. With 5, all the rest of what it says holds.
    game.attack("1015", "prepared")
    assert game.attackers == {"12a"}
    assert game.odds == ("5 v 2", "2:1", {"Minor river": -1}, "3:2")
    assert game.roll(4) == "CR"

    # Terrain doesn't count in the counterattack, and its Counterblow goes on the Germans, whose turn it is.
    game.attack("1114", "prepared")
    assert game.odds == ("2 v 5", "1:3", {}, "1:3")
    assert game.roll(5) == "CB"
    assert game.now.owed == {"1114": ALLIED}


def the_9th_army_surrenders(game):
    game.attack("0811", "mobile")
    assert game.attackers == {"Kle1", "Kle2", "Hoth", "Rom", "4c"}
    assert "F9a" in game.now.reduced
    assert game.odds == ("14 v 3", "4:1", {"Forest": -1, "Armour": 1}, "4:1")
    game.pass_until("commit", GERMAN)
    game.play("use blitz")
    assert game.odds[-1] == "5:1"

    # Luftflotte 3 would make it 6:1, were the Allies to let it through.
    game.play("play 28", "pay blitzkrieg")
    before_the_answer = game.match
    game.play("done")
    assert game.odds[-1] == "6:1"
    game.match = before_the_answer

    # But they spend their last marker on RAF Fighters.
    game.play("play 12")
    assert game.markers(ALLIED) == ""
    assert game.odds == ("14 v 3", "4:1", {"Forest": -1, "Armour": 1, "Blitz": 1}, "5:1")
    assert game.roll(6) == "DE"
    assert game.in_box("surrendered") == {"F9a"}
    assert (game.now.event_vp, game.vp) == (6, 11)
    game.play("advance Hoth 0810", "advance Kle1 0810", "advance Kle2 0811", "advance Rom 0811", "done")


def the_1st_army_falls_back(game):
    # With more than one unit on foot there is no Mobile table, and on the Prepared one panzers earn no shift.
    game.play("attack 1109")
    assert game.choices("assault") == {"prepared"}
    game.play("assault prepared")
    assert game.attackers == {"Hoep", "Hoe2", "6a", "6b", "4a", "4b"}
    assert game.odds == ("20 v 6", "3:1", {}, "3:1")
    assert game.roll(4) == "D"

    # The way to Ghent lies through a German zone of control, which the British there cancel.
    assert game.now.at["BEF1"] in game.zoc(GERMAN)
    game.play("retreat F1a 0909")
    assert distance("0909", game.hex_of("ghent")) == distance("1109", game.hex_of("ghent")) - 2
    game.play("advance Hoep 1109", "advance Hoe2 1109")
    game.pass_until("battles", GERMAN)


def antwerp_holds(game):
    # Only the 18th Army crosses the canal, so it gives no shift; and in a city Küchler's panzers give none either.
    antwerp = game.hex_of("antwerp")
    game.attack(antwerp, "prepared")
    assert game.attackers == {"Kuch", "Kuc2", "18a", "18b"}
    assert {unit for unit in game.attackers if crosses_river(game, unit, antwerp)} == {"18a", "18b"}

    # The playbook calls this the last Blitz!, but goes on to spend another. We take it that there were three.
    game.pass_until("commit", GERMAN)
    game.play("use blitz")
    assert game.odds == ("15 v 4", "3:1", {"Major city": -2, "Blitz": 1}, "2:1")
    assert game.roll(6) == "D1"
    assert "Be2" in game.now.reduced
    assert game.now.at["Be2"] == antwerp


def blitzkrieg(game):
    game.pass_until("blitzkrieg", GERMAN)
    assert (game.hand(GERMAN), game.markers(GERMAN)) == ("11 19", "blitz blitzkrieg blitzkrieg")
    assert game.hand(ALLIED) == "25"

    # Guderian's panzers split up, so only one keeps the marker.
    game.play("blitz 0711", "advance XIX 0611", "advance Gud2 0712")
    assert len(game.now.blitzing) == 1

    # Hoth and Kleist could assault the 7th Army's tanks, and nothing else. The playbook's "left" is a slip for right.
    game.play("blitz 0810")
    assert game.choices("attack") == {game.now.at["F7t"]}
    before_the_choice = game.match
    game.play("attack 0809", "assault blitzkrieg")
    assert game.odds == ("6 v 3", "2:1", {"Blitzkrieg": 1}, "3:1")
    game.pass_until("commit", GERMAN)
    game.play("use blitz")
    assert game.odds[-1] == "4:1"
    game.match = before_the_choice

    # They advance instead. The infantry stays in the Reserve.
    game.play("advance Hoth 0710", "advance Kle1 0710")
    assert {"Hoth", "Kle1"} < game.now.blitzing


def allied_movement(game):
    game.pass_until("movement", ALLIED)
    assert not game.now.unsupplied
    assert not game.now.limited
    on_map = [unit for unit in game.index.army[ALLIED] if unit in game.now.at]
    assert len(game.now.no_actions) > len(on_map) / 2

    # In the south the French close on Guderian's infantry, and Flavigny leaves the Counterblow behind.
    game.play("move DeG 0814", "move F6 0914", "move Flav 0915")

    # The 1st Army changes places with the British. They may share a hex until the phase ends.
    assert game.choices("move F1a") <= game.beside("0909")
    game.play("move F1a 1009")
    assert game.now.at["F1a"] == game.now.at["BEF1"]
    game.play("move F1b 1010", "move BEF1 0909", "move BEF2 0909")

    # II+IV can't work round Küchler's motorised infantry, which would take 4 MP. It hurries south.
    assert not game.choices("move Be2") & game.beside(game.now.at["Kuch"])
    game.play("move Be2 0908")

    # The British could have gone into Lille. These last two moves are ours.
    assert game.hex_of("lille") in game.choices("move BEF3") & game.choices("move Frnk")
    game.play("move F1t 0810", "move F9m 0412", "done")


def the_feint(game):
    game.play("play 11")
    assert game.markers(GERMAN) == ""
    game.play("move 12a 1015", "move XIX 0510", "move Gud2 0512")
    assert game.now.at["12a"] in game.beside(game.hex_of("reims"))
    assert game.now.cities[game.hex_of("amiens")] == GERMAN

    # The Counterblow stays on the hex that the 12th Army has left.
    assert game.now.targets == {"1114": "counterblow"}


def de_gaulle_attacks(game):
    # Gamelin may not use the Mobile table, so the panzers under a Blitzkrieg marker are safe from the 1st Army.
    assert game.waiting == ("targets", ALLIED)
    assert game.now.at["Hoth"] in game.beside(game.now.at["F1t"])
    assert game.now.at["Hoth"] not in game.choices("target")
    game.play("target 0813")

    game.pass_until("battles", ALLIED)
    game.attack("0813", "prepared")
    assert game.attackers == {"DeG", "F6"}
    assert {unit for unit in game.attackers if crosses_river(game, unit, "0813")} == {"F6"}
    assert game.odds == ("7 v 4", "3:2", {"Armour": 1}, "2:1")
    assert game.roll(4) == "EX"
    game.play("lose F6")

    # Each had one step. Nobody advances after an exchange, and the Counterblow lapses.
    assert game.in_box("destroyed") == {"12b", "F6"}
    assert game.waiting == ("deploy", ALLIED)
    assert not game.now.targets


def french_reserves_come_on(game):
    # The feint has closed the Somme to them, so they go to Calais and near Dieppe.
    assert not game.choices("place XXV") & game.beside(game.hex_of("amiens"))
    assert game.rating("XXV") == "3-4"
    game.play(f"place XXV {game.hex_of('calais')}", "place F6Mt 0311")
    assert "0311" in game.beside(game.hex_of("dieppe"))
    assert not game.now.no_actions
    assert not game.now.blitzing


def weygand_takes_command(game):
    # He takes 2 off the total. The playbook's 10 implies that a minor city fell on turn 4: here it was Amiens.
    assert game.now.turn == 5
    assert game.now.replaced == {ALLIED}
    assert (game.now.event_vp, game.vp) == (4, 10)

    # It gives no roll for the weather. Any but a 1 will do.
    game.play("roll 4")
    assert stance(game) == "Operation Dynamo"
    assert "Dyn" in game.in_box("reserve")


def draws_of_turn_5(game):
    # Vive la France! brings a marker, and passes to Germany.
    game.draw(cards="3", markers="hold")
    assert game.hand(GERMAN) == "3 19"

    # Hitler's Orders costs Germany that card and Rommel, for one new one.
    game.draw(cards="13 36")
    assert game.hand(GERMAN) == ""
    game.draw(cards="18")
    game.draw(cards="27", markers="hold hold surrender shock blitz vp")
    assert game.hand(ALLIED) == "13 25 27"

    # Fall Gelb brings a marker, costs a panzer step, and passes to the Allies as Haltbefehl!
    game.draw(cards="5 26 17", markers="vp")
    game.play("lose Hoth")
    assert "Hoth" in game.now.reduced
    game.draw(cards="8", markers="blitz blitz shock shock hold hold vp blitzkrieg")
    assert (game.hand(GERMAN), game.hand(ALLIED)) == ("5 8 18 26", "13 17 25 27")

    # Nine markers are one too many.
    assert len(game.now.markers[GERMAN]) == 9
    game.play("return hold")


def card_play_of_turn_5(game):
    # Haltbefehl! stops two hexes of panzers, and Fleeing Civilians two of the British, who are behind the line.
    game.play("play 17", "pay vp", "stop 0510", "stop 0811")
    game.play("play 26", "pay hold")
    assert not game.choices("stop") & game.zoc(GERMAN)
    game.play("stop 0909", "stop 0708")
    assert game.now.no_actions == {"XIX", "Kle2", "Rom", "BEF1", "BEF2", "BEF3", "Frnk"}

    game.pass_until("surrender", ALLIED)
    game.play(f"surrender {game.hex_of('charleroi')}")

    # Brauchitsch changes a card by Staff Work, and a marker by Auftragstaktik.
    game.pass_until("swap-card", GERMAN)
    game.play("swap 18", "draw 31", "return vp", "pull blitzkrieg")
    assert game.hand(GERMAN) == "5 8 31"


def german_movement_of_turn_5(game):
    game.pass_until("movement", GERMAN)
    assert "F4" in game.in_box("reserve")

    # Everyone has supply, but the armies in the north have only the ports'.
    assert not game.now.unsupplied
    assert {"F1a", "F1b", "F7a", "BEF1", "BEF2", "BEF3", "XXV"} <= game.now.limited

    # The halted panzers can go one hex. Hoth and Kleist reach the outskirts of Calais.
    assert game.choices("move XIX") <= game.beside("0510")
    game.play("move Hoth 0408", "move Kle1 0408", "done")


def the_odds_at_calais(game):
    # The example stops before these battles, but works out what they would be.
    calais = game.hex_of("calais")
    brussels = game.hex_of("brussels")
    game.play(f"shock {calais}", f"target {brussels}")
    game.pass_until("battles", GERMAN)
    before_the_battles = game.match

    # At Brussels only Belgians defend, so the French artillery card is of no use.
    game.attack(brussels, "prepared")
    assert "27" not in game.choices("play")
    game.match = before_the_battles

    game.attack(calais, "mobile")
    assert game.odds[:2] == ("5 v 3", "3:2")
    game.play("play 13", "use hold", "done", "use blitz")
    assert game.odds == ("5 v 6", "1:2", {"Hold": -1, "Blitz": 1, "Shock": 1, "Minor city": -1}, "1:2")

    # Had the attack been made and failed, its Shock would have cost the panzers a step.
    assert game.roll(3) == "-"
    assert game.choices("lose") == {"Hoth", "Kle1"}


def stance(game):
    return game.index.scenario.stance.boxes[game.now.stance].name


def crosses_river(game, unit, place):
    return frozenset((game.now.at[unit], place)) in game.index.board.rivers
