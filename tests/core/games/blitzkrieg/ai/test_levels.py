"""The marshal's plans and chances."""

import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.ai.advisor import finish_trial
from maproom.core.computer import advisor_for, choose_move, hint_plan
from maproom.core.engine.game import CHANCE
from maproom.core.engine.match import Match
from maproom.core.games.blitzkrieg.ai import searcher
from maproom.core.games.blitzkrieg.rules import validation
from maproom.core.maps.area_map import Area, AreaMap
from maproom.core.registry import game_for
from support.games import TO_TURN_2, altered, played, random_game

# The Germans lead by 10, with 290 VP to 280. That is a draw.
LAST_TURN = {
    "turn": 5,
    "manstein_lifted": False,
    "german_areas": frozenset({"N1", "N2", "B2", "B3", "B4", "B5", "G1", "G2", "G3", "F2", "F4", "F11", "F7"}),
    "fortified": frozenset({"3A"}),
    "breached": frozenset(),
}


def chance(game, state, side="german"):
    return advisor_for(game).winning_chance(state, side, Random(0))


def last_turn(at, **changes):
    return altered(played(TO_TURN_2), **LAST_TURN | changes, at={"3A": "F5", **at})


def test_on_the_last_turn_the_chances_are_the_odds_of_the_battle_that_decides():
    match = last_turn({"XV": "F7"}, manstein_lifted=True)
    assert hint_plan(match)[0] in {"attack XV F3", "attack XV F9"}
    # With the Schwerpunkt, XV takes an empty area on 30 throws, which wins the war.
    assert chance(match.game, match.state) == pytest.approx(0.5 + 0.5 * 30 / 36)
    assert chance(match.game, match.state, "allied") == pytest.approx(0.5 * 6 / 36)


def test_a_plan_has_no_attack_that_adds_nothing():
    match = last_turn({"XXVI": "B2", "XVI": "B2", "XII": "G3", "XXX": "B5", "7A": "B1", "4A": "F12"})
    targets = [move.split()[-1] for move in hint_plan(match)[:-1]]
    assert "F5" not in targets and sorted(targets) == ["B1", "F12"]


def test_nobody_marches_on_the_last_turn_but_to_save_the_bef():
    at = {"XIX": "F7", "2A": "F9", "BEF": "F1"}
    marching = {"step": "march", "dunkirk_turns": 1, "captured": frozenset({"9A"})}
    assert hint_plan(last_turn(at, **marching)) == ("done",)
    [march, _] = hint_plan(last_turn(at, **marching, mover="allied"))
    assert march.startswith("march BEF")
    assert hint_plan(last_turn(at, **marching | {"dunkirk_turns": 0}, mover="allied")) == ("done",)


@pytest.mark.parametrize("options", [{}, {"low-luck": True}])
def test_a_die_is_worth_the_mean_of_its_faces_and_the_end_is_exact(france, options):
    game = game_for(france.scenario, options)
    state = game.start()
    while state.mover != CHANCE:
        state = game.apply(state, game.moves(state)[0])
    for _ in range(3):
        faces = [game.apply(state, roll) for roll in game.moves(state)]
        weights = game.weights(state)
        total = sum(weight * chance(game, face) for weight, face in zip(weights, faces, strict=True))
        assert chance(game, state) == pytest.approx(total / sum(weights))
        state = faces[2]
    *_, over = random_game(game, 1)
    assert chance(game, over.state) == {"german": 1, None: 0.5, "allied": 0}[over.result.winner]


def test_there_is_no_plan_for_the_dice_even_with_no_time(france):
    state = france.start()
    while state.mover != CHANCE:
        state = france.apply(state, france.moves(state)[0])
    assert not advisor_for(france).plan(france.view(state, None), france.moves(state), Random(0), lambda: True)


def test_a_plan_is_searched_once_and_is_the_same_from_its_middle(france, monkeypatch):
    searched = []
    decide = searcher.decide
    monkeypatch.setattr(searcher, "decide", lambda planner, state: searched.append(state) or decide(planner, state))
    advisor, fresh_advisor = (advisor_for(type(france)(france.scenario, {})) for _ in range(2))
    state = played(TO_TURN_2).state

    def plan(advisor, state, is_time_up=None):
        return advisor.plan(france.view(state, "german"), france.moves(state), Random(0), is_time_up)

    first, *rest = plan(advisor, state)
    midway = france.apply(state, first)
    assert list(plan(advisor, midway)) == rest and len(searched) == 1
    plan(fresh_advisor, state, lambda: True)  # a hurried search must not be remembered as a whole one
    assert list(plan(fresh_advisor, midway)) == rest


def test_the_search_and_the_trials_work_on_a_map_of_200_areas(france):
    scenario = france.scenario
    added = [f"X{number}" for number in range(200 - len(scenario.map.areas))]
    width = len(scenario.map.grid.split("\n")[1].split())
    cells = added + ["."] * (-len(added) % width)
    rows = [" ".join(cells[start : start + width]) for start in range(0, len(cells), width)]
    areas = (*(Area(id=name, name=name, vp=1) for name in added), *scenario.map.areas)
    scenario = replace(scenario, map=AreaMap(grid="\n".join([scenario.map.grid.strip(), *rows]), areas=areas))
    assert not list(validation.faults(scenario))
    match = Match.begin(game_for(scenario), seed=1)
    trials = finish_trial(advisor_for(match.game).trial_batch(match.state, Random(0), 20))
    assert min(trial.result.score["german"] for trial in trials) > 0
    while match.to_move:
        match = match.play(choose_move(match, "colonel" if match.to_move == "german" else "random"))
    assert match.result.score["german"] > 250


def test_numpy_waits_until_the_computer_thinks():
    program = """
import sys
from maproom.tui.api import Game
game = Game.new("blitzkrieg-france", seed=1)
game.suggest("cadet")
print("numpy" in sys.modules)
game.suggest("colonel")
print("numpy" in sys.modules)
"""
    printed = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True, text=True).stdout
    assert printed.split() == ["False", "True"]
