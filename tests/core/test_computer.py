from itertools import count
from random import Random
from statistics import fmean

import pytest
from benchmarks import luck

from maproom.core.ai import mcts
from maproom.core.ai.advisor import finish_trial
from maproom.core.ai.statistics import Proportion, Results
from maproom.core.computer import advisor_for, choose_move, hint_plan, levels
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.registry import game_for, presenter_for
from maproom.scenarios import loader
from maproom.tui.render.plain_text import block_text
from support import cards
from support.conformance import is_long
from support.games import TO_TURN_2, altered, one_of_each_game, played, random_game

# The setups of a long game share their players, so the shortest stands for them all.
SCENARIOS = one_of_each_game()


def played_out(game, seed, **levels):
    match = Match.begin(game, seed=seed)
    while match.to_move:
        match = match.play(choose_move(match, levels[match.to_move]))
    return match


def lead(game, seed, **levels):
    score = played_out(game, seed, **levels).result.score
    return score["german"] - score["allied"]


def after(checks):
    """A time limit that is up once it has been asked so often."""
    asked = count()
    return lambda: next(asked) >= checks


def test_the_cadet_beats_random_from_either_side(france):
    assert sum(lead(france, seed, german="cadet", allied="random") >= 50 for seed in range(20)) >= 18
    assert sum(lead(france, seed, german="random", allied="cadet") <= -50 for seed in range(20)) >= 12


def test_the_colonel_wins_more_than_the_cadet_once_the_luck_is_taken_out(france):
    game = game_for(france.scenario, {"handicap": True})
    shares = []
    for seed in range(5):
        for side, enemy in (game.sides, reversed(game.sides)):
            _, luckless = luck.blitzkrieg_shares(played_out(game, seed, **{side: "colonel", enemy: "cadet"}), side)
            shares.append(luckless)
    assert fmean(shares) > 0.5


def test_the_cadet_commits_its_stronger_troop_and_goes_for_the_richest_area():
    assert choose_move(played([]), "cadet") == "commit XIX"
    assert choose_move(played(TO_TURN_2), "cadet") == "attack XV F3"  # XIX stays to meet 4DCr at Sedan


def test_the_marshal_takes_the_area_that_wins_the_war_over_a_richer_one():
    last_turn = {"turn": 5, "manstein_lifted": True, "captured": frozenset({"7A", "1A"}), "fortified": frozenset()}
    match = altered(played(TO_TURN_2), **last_turn, at={"XIX": "F4"}, german_areas=frozenset({"F4", "B4", "G2"}))
    assert choose_move(match, "cadet") == "attack XIX F3" and choose_move(match, "marshal") == "attack XIX F7"


@pytest.mark.parametrize("level", ["random", "scout", "colonel", "marshal"])
def test_a_suggestion_is_repeatable(level):
    match = played([*TO_TURN_2, "attack XIX F3", "attack XVI F2", "attack XXVI B1"])
    assert choose_move(match, level) == choose_move(match, level)


@pytest.mark.parametrize("scenario_id", SCENARIOS)
def test_every_level_has_a_legal_move_however_soon_its_time_is_up(scenario_id):
    game = game_for(loader.load_builtin(scenario_id))
    positions = [match for match in random_game(game, 3) if match.to_move]
    for index, match in enumerate(positions[:: len(positions) // 40 + 1]):
        for level in levels(game.scenario.game):
            assert choose_move(match, level, after([0, 1, 5, 40][index % 4])) in match.moves


@pytest.mark.parametrize("scenario_id", SCENARIOS)
def test_the_staff_plans_legally_gives_reasons_and_tries_any_position(scenario_id):
    game = game_for(loader.load_builtin(scenario_id))
    advisor, positions = advisor_for(game), list(random_game(game, 5, "typed"))
    positions = positions[-150:] if is_long(scenario_id) else positions
    for match in positions[:: len(positions) // (50 if advisor.trials > 1000 else 3) + 1]:
        assert finish_trial(advisor.trial(match.state, Random(1))).result.level
        if match.to_move in game.sides:
            state, plan = match.state, hint_plan(match, after(60))
            assert presenter_for(game).reasons(match.view(match.to_move), plan)
            for move in plan:
                assert move in game.moves(state)
                state = game.apply(state, move)
    assert finish_trial(advisor.trial(positions[-1].state, Random(1))).result == positions[-1].result


def test_a_hint_gives_the_whole_plan_and_why():
    match = played(TO_TURN_2)
    plan = ["attack XV F3", "attack XXVI B1", "done"]
    assert [block_text(block) for block in presenter_for(match.game).reasons(match.view("german"), plan)] == [
        "XV attacks F3: 58%",
        "XXVI attacks B1: 72%",
        "Why.",
        "Takes F3 Arras 58% of the time.",
        "Cuts off 7A, 1A and BEF 34% of the time.",
        "Opens the way to F1 Dunkirk 88% of the time.",
        "It should net +3 VP.",  # 50 * 21/36 + 10 * 26/36, less 80 * 15/36 for 4DCr's attack on Sedan
        "XIX stays to hold F4.",
        "The Manstein Plan still needs B1, F1 and F2.",
    ]


def test_trials_agree_with_the_exact_odds_and_a_blunder_is_worth_less(france):
    match, advisor = (
        played([*TO_TURN_2, "attack XVI F2", "done", "schwerpunkt F2", "commit 1A", "commit XIX"]),
        advisor_for(france),
    )
    trials = finish_trial(advisor.trial_batch(match.state, Random(1), 600))
    low, high = Proportion(sum(("The Germans take", "F2 Lille") in trial.facts for trial in trials), 600).interval
    assert low < 21 / 36 < high
    attack, idle = advisor.move_values(played(TO_TURN_2).view("german"), ["attack XXVI B1", "done"], Random(1))
    assert 1 - idle > 2 * (1 - attack)  # the Germans are far ahead either way, but idling doubles their risk


def test_a_trapped_bef_is_counted_as_lost(france):
    position = {
        "at": {"BEF": "F1", "XIX": "F6"},
        "fortified": frozenset(),
        "spent": frozenset(),
        "captured": frozenset({"9A"}),
    }
    german = frozenset({"G2", "B1", "F2", "F3", "F6"})
    match = altered(played(TO_TURN_2[:-2]), turn=5, dunkirk_turns=1, german_areas=german, **position)
    assert advisor_for(france).move_values(match.view("german"), ["done"], Random(1))[0] > 0.5


def test_the_scout_plays_a_game_that_it_knows_nothing_of():
    game = cards.Cards()
    state = cards.State(("low", "low", "high"), calls=("stand", "fold"))
    assert mcts.choose(game, game.view(state, "west"), ["fold", "stand"], Random(1), after(500)) == "stand"


def test_outcomes_are_ordered_and_have_wilsons_interval(france):
    spread = Results(france.scenario)
    for seed in range(60):
        spread.add(list(random_game(france, seed))[-1].result)
    assert [spread.label(*each) for each in spread.outcomes()][::3] == ["German strategic", "Draw", "Allied strategic"]
    assert [round(end, 3) for end in Proportion(8, 10).interval] == [0.490, 0.943]


def test_there_is_no_suggestion_for_a_die_or_from_an_unknown_level():
    with pytest.raises(MaproomError, match="roll of the dice"):
        choose_move(played(["commit XIX"]))
    with pytest.raises(MaproomError, match="no computer level 'genius': choose random, scout"):
        choose_move(played([]), "genius")
