"""The three operations that the power cards work through, and the arithmetic of combat."""

import pytest

from maproom.core.games.cataclysm.rules import dice, fighters, odds, stability, supply
from maproom.core.games.cataclysm.rules.events import Fought
from support.great_powers import World

AT_WAR = "status-quo stresa rhineland naval-treaty trade"


def test_a_the_capture_of_guadalcanal_fails():
    world = World("TRK JP-carrier, RAB JP-air, ESP US-carrier US-air", control={"ESP": "UK"}, without=AT_WAR)
    world.war("JP", "UK US").run("actions", "JP").play("capture TRK GDC, commit carrier 0, all, all")
    world.play("4 2, 6 5, retreat, 5 3, 5 5 1")
    assert world.fought == [(2, 0), (3, 0)]
    world.play("lose TRK JP-carrier, lose ESP US-carrier, all")
    assert [world.at(base) for base in ("TRK", "RAB", "ESP", "GDC")] == ["JP-fleet", "JP-air", "US-fleet", "US-air"]
    assert world.now.control["GDC"] == "UK"


@pytest.mark.parametrize(("die", "surrenders"), [(3, ("democracy",)), (4, ())])
def test_b_the_atomic_bombing_of_berlin(die, surrenders):
    forces = "LON US-bomber, BEN US-air, BER GE-air GE-fortress"
    world = World(forces, control={"LON": "UK", "RUH": "US"}, without=AT_WAR, bomb="ready")
    world.war("UK US", "GE", "total-war").card("GE", stability=2).run("drawn", "US", 1, "offensive")
    world.play("launch, bomb LON BER, commit bomber+atom 2, 5 2, 3 1")
    assert world.fought == [(2, 1), (2, 0)]
    world.play("lose BER GE-air")
    assert (world.at("BER"), world.now.damaged, world.now.bomb) == ("GE-fortress", {"BER": 1}, "available")
    assert stability.surrender_threshold(world.index, world.now, "GE") == 1
    assert world.play(f"4 4, {die}").now.surrenders == surrenders


def test_c_the_invasion_of_tokyo():
    forces = "PHI US-army US-tank US-logistics, OKI US-carrier US-air, TOK JP-army"
    world = (
        World(forces, without=AT_WAR, cup=("crisis",)).war("US", "JP", "total-war").card("US", reserve="US-offensive")
    )
    before = world.points
    world.run("interrupt", "US").play("interrupt, launch, invade PHI TOK, commit tank+army 1, all, 5 4 1, 5 5")
    assert world.fought == [(3, 1), (2, 1)]
    world.play("lose PHI US-tank, lose TOK JP-army, all")
    assert world.at("TOK") == "US-air US-army US-army"
    assert (world.points["US"] - before["US"], world.points["JP"] - before["JP"]) == (2, -2)
    assert world.holds("flag") == {"US": 2}
    assert [(step.name, step.side) for step in world.now.agenda[:2]] == [("check", "JP")] * 2


def test_scores_and_losses():
    assert [dice.score(each) for each in ((6, 6, 2), (6, 6, 6), (2, 1))] == [7, 8, 2]
    assert dice.score((1,), -2) == 1
    pairs = ((5, 4), (6, 2), (7, 1), (6, 4), (6, 3), (3, 6), (5, 5))
    assert [dice.losses(*each) for each in pairs] == [(0, 1), (0, 3), (0, 7), (0, 1), (0, 2), (2, 0), (1, 1)]
    assert dice.DicePool((dice.Factor("", 2),)).pass_chance() == pytest.approx(20 / 36)


@pytest.mark.parametrize(("dice_rolled", "may_retreat"), [("4, 1 1", True), ("5, 1 1", False)])
def test_two_tank_armies_retreat_from_four_losses_but_not_five(dice_rolled, may_retreat):
    world = World("BEN GE-army, LOR FR-tank FR-tank", without=AT_WAR).war("GE", "FR").run("actions", "GE")
    assert ("retreat" in world.play(f"attack BEN LOR, commit army 0, {dice_rolled}").moves) == may_retreat


def test_the_forecast_is_what_the_dice_give():
    """Every throw of a small battle with air on both sides, played out."""
    world = World("RUH GE-army GE-air, LOR FR-tank FR-air", without=AT_WAR).war("GE", "FR").run("actions", "GE")
    world.play("attack RUH LOR, commit army 0")
    forecast = odds.forecast(
        world.index, world.now, fighters.current_operation(world.now), supply.Supply(world.index, world.now)
    )
    assert chance_of_winning_on_land(world.game, world.now) == pytest.approx(forecast.win_chance)


def chance_of_winning_on_land(game, start):
    """Plays out every throw as far as the land combat, with each player making its first legal move."""
    won = 0.0
    waiting = {str(start): (start, 1.0)}  # states are merged by their text, since they can't be hashed
    while waiting:
        following = {}
        for state, chance in waiting.values():
            moves = game.moves(state)
            if game.to_move(state) != "chance":
                moves = moves[:1]
            share = chance / len(moves)
            for move in moves:
                events = []
                after = game.apply(state, move, events.append)
                on_land = [event for event in events if isinstance(event, Fought) and event.domain == "land"]
                if not on_land:
                    _, so_far = following.get(str(after), (after, 0))
                    following[str(after)] = after, so_far + share
                elif attacker_won(on_land[0]):
                    won += share
        waiting = following
    return won


def attacker_won(combat):
    attacker_dice, defender_dice = combat.dice
    attacker_score = dice.score(attacker_dice, combat.pools.attacker.modifier)
    return attacker_score > dice.score(defender_dice, combat.pools.defender.modifier)
