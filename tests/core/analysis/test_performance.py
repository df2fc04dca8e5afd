"""A match judged by whole plans, and its result parted into par, dice and mistakes."""

from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from maproom.core.analysis.performance import Judge, JudgedDice, JudgedPlan, Performance, can_judge, judge
from maproom.core.analysis.plans import best_plan, runs
from maproom.core.computer import advisor_for
from maproom.core.engine.game import CHANCE, FINISH, verb_of
from maproom.core.engine.match import Match, Origin
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.games import TO_TURN_2, france, played, random_game

PLANNING = Match.begin(france(), seed=1, dice="typed", origin=Origin(played(TO_TURN_2).state))


@pytest.fixture(scope="module")
def thunder():
    *_, match = random_game(game_for(loader.load_builtin("red-thunder")), 1)
    return match


@pytest.mark.parametrize("seed", range(3))
def test_runs_hold_every_choice_once_and_each_is_one_sides_step(seed):
    *_, match = random_game(france(), seed)
    found = list(runs(match))
    assert [move for run in found for move in run.moves] == [ply.move for ply in match.plies if not ply.forced]
    assert all(run.end == following.start for run, following in pairwise(found)) and found[-1].end == len(match.plies)
    for run in found:
        assert {ply.mover for ply in match.plies[run.start : run.end] if not ply.forced} == {run.mover}
        assert len({verb_of(move) for move in run.moves} - {FINISH}) <= 1 and FINISH not in run.moves[:-1]


def test_a_plan_is_judged_once_it_is_whole_and_its_order_does_not_matter():
    first, second = "attack XIX F3", "attack XXX F12"
    assert judge(PLANNING.continued([first, second])).plans == ()
    [one] = judge(PLANNING.continued([first, second, FINISH])).plans
    [other] = judge(PLANNING.continued([second, first, FINISH])).plans
    assert one.played == (first, second, FINISH) and one.state == PLANNING.state
    assert (one.cost, one.better) == (other.cost, other.better) and one.cost > 0


def test_the_better_plan_costs_nothing_and_holding_back_costs_all_the_difference():
    [idle] = judge(PLANNING.continued([FINISH])).plans
    [best] = judge(PLANNING.continued(idle.better)).plans
    assert best.cost == 0 and idle.cost == pytest.approx(best.chance - idle.chance) and idle.cost > 0.01


def test_a_best_plan_ends_with_its_step():
    plan = best_plan(advisor_for(france()), PLANNING.state, Random(1))
    assert PLANNING.continued(plan.moves).state == plan.state and plan.state.step == "schwerpunkt"


def test_judging_as_the_game_goes_and_across_an_undo_gives_the_same_figures(thunder):
    watcher = Judge(thunder.game)
    choice = next(number for number, ply in enumerate(thunder.plies) if ply.decision and number > 10)
    before = thunder.back_to(choice)
    detour = before.play(next(move for move in before.moves if move != thunder.record[choice]))
    for match in (before, detour, thunder):
        *_, performance = watcher.work(match)
    assert performance == judge(thunder)
    assert performance.result("pact") == {"pact": 1, None: 0.5, "nato": 0}[thunder.result.winner]
    assert performance.luck("pact") == -performance.luck("nato") != 0


def test_red_thunders_dice_gain_nothing_on_average(thunder):
    game, advisor = thunder.game, advisor_for(thunder.game)
    for state in [ply.state for ply in thunder.plies if ply.state.mover == CHANCE][-6:]:
        after = [advisor.winning_chance(game.apply(state, roll), "nato", Random(1)) for roll in game.moves(state)]
        assert fmean(after) == pytest.approx(advisor.winning_chance(state, "nato", Random(1)))


def plan(side, turn, cost):
    return JudgedPlan(side, 0, 1, turn, None, ("a",), ("b",), cost, 0.5)


def test_a_worked_example_adds_up_and_turns_on_what_helped_the_winner():
    plans = (plan("north", "1", 0.3), plan("south", "1", 0.15), plan("south", "2", 0.005))
    dice = (
        JudgedDice("north", 1, 2, "1", 0.25),
        JudgedDice("south", 2, 3, "1", 0.15),
        JudgedDice("north", 3, 4, "2", 0.5),
    )
    performance = Performance("north", {0: 0.5, 4: 1.0}, plans, dice)
    assert performance.luck("north") == pytest.approx(0.6)
    assert performance.unexplained("north") == pytest.approx(1 - (0.5 + 0.6 + 0.155 - 0.3))
    assert performance.unexplained("south") == pytest.approx(-performance.unexplained("north"))
    assert performance.mistakes() == list(plans[:2])
    assert performance.turning_point() == dice[2]
    assert Performance("north", {0: 0.5, 4: 1.0}, plans[1:], dice[:2]).turning_point() == plans[1]
    assert Performance("north", {0: 0.5, 4: 0.0}, plans, dice).turning_point() == plans[0]


def test_many_small_mistakes_make_a_plan_the_turning_point_and_not_one_larger_roll():
    plans = (plan("north", "1", 0.1), plan("north", "2", 0.15), plan("north", "3", 0.05))
    performance = Performance("north", {0: 0.5, 4: 0.0}, plans, (JudgedDice("south", 1, 2, "1", 0.2),))
    assert not performance.dice_did_more and performance.turning_point() == plans[1]


@pytest.mark.parametrize(("name", "judged"), [("blitzkrieg-france", True), ("red-thunder", True), ("red-storm", False)])
def test_only_a_game_that_knows_its_chances_is_judged(name, judged):
    assert can_judge(game_for(loader.load_builtin(name))) == judged
