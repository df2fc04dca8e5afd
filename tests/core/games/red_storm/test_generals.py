"""The colonel's and the marshal's play in Red Storm Rising."""

from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.ai.general import PhaseStart, aim_for
from maproom.core.ai.playout import choice_by
from maproom.core.ai.strategy import Situation
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.games.red_storm.ai.general import manoeuvre
from maproom.core.games.red_storm.ai.general.deployment import March
from maproom.core.games.red_storm.ai.general.fitted_doctrines import DOCTRINES
from maproom.core.games.red_storm.ai.general.ground import Command
from maproom.core.games.red_storm.ai.general.strategy import RedStormStrategy
from maproom.core.games.red_storm.scenario import HOUSE_RULES
from support.central_front import Front, game_with

ALL_RULES = " ".join(HOUSE_RULES)


def situation_at(front):
    side = front.game.to_move(front.now)
    return Situation(front.game.view(front.now, side), partial(front.game.moves, front.now), None, Random(0))


def play_step(front):
    """Plays the step that is waiting by the likeliest plan, until a die or another step. Returns each reason."""
    strategy = RedStormStrategy(front.game)
    plan = next(iter(strategy.plans(situation_at(front))), None)
    step = front.step
    reasons = {}
    while front.step == step:
        move, reasons[move] = choice_by(strategy, plan, situation_at(front))
        front.make(move)
    return reasons


def plan_names(front):
    return [plan.name for plan in RedStormStrategy(front.game).plans(situation_at(front))]


def target_in_the_opening(aim, **changes):
    front = Front(ALL_RULES, pact="KAS I4", nato="HAN I3, GIE I3", turn=2, **changes).run("attacks")
    strategy = RedStormStrategy(front.game)
    situation = situation_at(front)
    [situation.aim] = [each for each in strategy.aims("pact") if each.id == aim]
    return strategy.quick(situation).move.removeprefix("attack P1 ")


def test_a_march_is_dropped_once_the_engineer_that_it_needed_is_spent():
    front = Front("engineers", "BER I3", "MAI I3:engineer").run("movement", "nato", phase="Movement")
    command = Command("nato", DOCTRINES["nato"], None)
    marches = [March("N1", area) for area in sorted(front.offers("move N1"))]
    front.play("bridge N1 FRA")
    cut_off = [march for march in marches if march.end not in front.offers("move N1")]
    assert cut_off
    assert manoeuvre.follow(front.index, front.now, command, cut_off).move == "done"


def test_a_bridge_is_built_only_if_it_lets_another_unit_take_a_city():
    front = Front(ALL_RULES, pact="ARN I4:engineer", nato="GRO I3", held="AMS RUH", turn=10)
    assert not any(move.startswith("bridge") for move in play_step(front.run("movement", phase="Movement")))

    front = Front(ALL_RULES, pact="ARN I4:engineer A4", nato="GRO I3", held="AMS RUH", turn=10)
    reasons = play_step(front.run("movement", phase="Movement"))
    assert reasons["bridge P1 EIN"] == "gets 1 more unit over the Rhine this turn"
    assert {front.now.control[city] for city in ("BRU", "COL")} == {"pact"}


@pytest.mark.parametrize(("aim", "target"), [("north", "HAN"), ("fulda", "GIE")])
def test_the_aim_decides_between_targets_in_the_opening(aim, target):
    assert target_in_the_opening(aim) == target


def test_the_pact_sets_its_aim_aside_in_a_nuclear_war():
    assert target_in_the_opening("fulda", declarer="nato") == "HAN"


def test_the_marshal_weighs_holding_a_threatened_city_above_all():
    game = game_with(*HOUSE_RULES)
    match = Match.begin(game, seed=1)
    while (match.to_move, match.state.phase) != ("nato", "Movement"):
        match = match.play(choose_move(match, "colonel"))
    situation = Situation(match.view("nato"), lambda: match.moves, None, Random(0))
    names = [plan.name for plan in RedStormStrategy(game).plans(situation) if plan]
    assert any(name.startswith("hold") and name.endswith("above all") for name in names)


def test_an_empty_city_is_taken_and_the_hint_says_so():
    front = Front(ALL_RULES, pact="FUL A4", nato="BRU I3", held="HOF", turn=10).run("movement", phase="Movement")
    reasons = play_step(front)
    assert front.now.control["NUR"] == "pact"
    assert "takes Nuremberg, left undefended" in reasons.values()


def test_nato_leaves_no_city_open_that_it_can_guard():
    front = Front(ALL_RULES, pact="LUB A4, BER I3, LEI I3", nato="BRE I3 I3", turn=9)
    play_step(front.run("movement", "nato", "Movement"))
    assert {"KIE", "HAM"} <= set(front.now.stacks)


def test_the_attack_goes_to_the_city_that_one_hit_would_empty():
    front = Front(ALL_RULES, pact="WUR A4 A4", nato="FRA I4 I4, NUR I2", revealed={"N1", "N2", "N3"}).run("attacks")
    assert play_step(front) == {"attack P1 NUR": "opens Nuremberg to a breakthrough if it hits"}


@pytest.mark.parametrize(("turn", "is_used"), [(2, True), (10, False)])
def test_gas_is_used_only_if_there_is_time_for_it_to_pay(turn, is_used):
    ring = "BRE A4, HAM A4, BRW A4, MUN A4, PAD A4, KAS A4, WUR A4, HOF A4, REG A4, STU A4, ULM A4, MCH A4"
    front = Front(ALL_RULES, pact=ring, nato="HAN I3, NUR I3", turn=turn).run("orders", phase="Orders")
    assert ("declare chemical" in play_step(front)) == is_used


@pytest.mark.parametrize(("declarer", "is_used"), [(None, False), ("nato", True)])
def test_gas_waits_for_heavy_fighting_unless_the_war_is_nuclear(declarer, is_used):
    ring = "BRE A4, HAM A4, BRW A4, MUN A4, PAD A4, KAS A4"
    front = Front(ALL_RULES, pact=ring, nato="HAN I3", turn=3, declarer=declarer).run("orders", phase="Orders")
    assert ("declare chemical" in play_step(front)) == is_used


@pytest.mark.parametrize(("turn", "is_weighed"), [(4, False), (10, True)])
def test_nuclear_war_is_weighed_only_at_the_end(turn, is_weighed):
    front = Front(ALL_RULES, pact="WUR A4, GIE A4", nato="FRA I4 I4, NUR I4 I4, STU I4 I4", turn=turn)
    assert any("with nuclear" in name for name in plan_names(front.run("open-strikes"))) == is_weighed


def test_aims_differ_between_games_and_a_lost_line_is_given_up():
    game = game_with(*HOUSE_RULES)
    strategy = RedStormStrategy(game)

    def aims_taken(state, side):
        return {aim_for(strategy, PhaseStart(side, game.view(state, side), lot)).id for lot in range(30)}

    start = game.start()
    assert aims_taken(start, "pact") == {"north", "fulda", "south"}
    assert aims_taken(start, "nato") == {"forward", "depth", "counterstroke"}
    overrun = replace(start, turn=5, control=start.control | dict.fromkeys(("HAM", "HAN", "KAS"), "pact"))
    assert aims_taken(overrun, "nato") == {"depth"}


def test_the_value_of_a_position_owes_nothing_to_secrets():
    game = game_with(*HOUSE_RULES)
    strategy = RedStormStrategy(game)
    start = game.start()
    redrawn = game.resample(game.view(start, None), Random(1))
    assert redrawn.faces != start.faces
    assert strategy.chances(redrawn) == strategy.chances(start)
    penalised = replace(start, penalties={"pact": 0, "nato": 2})
    assert strategy.chances(penalised)["pact"] > strategy.chances(start)["pact"]


def test_the_colonel_beats_a_random_player_with_every_house_rule_off():
    match = Match.begin(game_with(), seed=1)
    while match.to_move:
        match = match.play(choose_move(match, "colonel" if match.to_move == "pact" else "random"))
    assert match.result.winner == "pact"
