"""The shared search, on a tiny game."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import pytest

from maproom.core.ai.general import General, PhaseStart, aim_for
from maproom.core.ai.plan_search import PlanSearch
from maproom.core.ai.playout import Luck
from maproom.core.ai.position_value import chances_from
from maproom.core.ai.strategy import Choice, Effort, Plan
from maproom.core.ai.strategy_advisor import StrategyAdvisor
from maproom.core.computer import ask
from maproom.core.engine.match import Match, Origin
from support.raid import GATES, Raid, RaidStrategy, State, raid_at

MARSHAL = General(RaidStrategy, "marshal")
OPENING_VIEW = State(guard=None)
GATE_RAIDS = {f"raid {gate}" for gate in GATES}


def move_in(match, general=MARSHAL, is_time_up=None):
    return ask(general, match.game, match.states_backwards(), match.lot, match.moves, Random(0), is_time_up)


def time_up_after(checks):
    asked = count()
    return lambda: next(asked) >= checks


def search_among(plans, effort, view=OPENING_VIEW):
    strategy = RaidStrategy(Raid())
    strategy.plans = lambda situation: plans
    return strategy.game, PlanSearch(strategy, view, "red", None, effort, "seed")


def test_it_finds_a_better_plan_than_the_likeliest():
    match = Match.begin(Raid(), seed=1)
    assert move_in(match) in GATE_RAIDS
    assert move_in(match, General(RaidStrategy, "colonel")) == "raid wall"


@pytest.mark.parametrize(("guard", "open_gate"), [("east", "west"), ("west", "east")])
def test_it_uses_a_secret_that_its_view_shows(guard, open_gate):
    _, search = search_among([raid_at("east"), raid_at("west")], Effort(2, 4), State(guard))
    assert search.run().name == open_gate


def test_it_plays_alike_wherever_the_hidden_guard_is():
    for seed in range(6):
        moves = {move_in(Match.begin(Raid(), seed=seed, origin=Origin(State(guard)))) for guard in GATES}
        assert len(moves) == 1


def test_later_moves_of_a_phase_cost_nothing_and_the_next_phase_is_searched():
    match = Match.begin(Raid(), seed=1)
    work = []
    for _ in range(4):
        before = match.game.applied
        move = move_in(match)
        work.append(match.game.applied - before)
        match = match.play(move)
    assert [bool(moves) for moves in work] == [True, False, False, True]


def test_a_game_reopened_in_the_middle_of_a_phase_goes_on_alike():
    for seed in range(3):
        match = Match.begin(Raid(), seed=seed)
        while match.to_move:
            reopened = Match.begin(Raid(), seed=seed, moves=match.record)
            assert move_in(reopened) == move_in(match)
            match = match.play(move_in(match))


def test_it_stops_when_time_is_up_and_ends_the_same_over_several_moves():
    match = Match.begin(Raid(), seed=1)
    assert move_in(match, is_time_up=time_up_after(10)) == "raid wall"
    assert match.game.applied <= 10
    for _ in range(20):
        move = move_in(match, is_time_up=time_up_after(100))
    unhurried = Match.begin(Raid(), seed=1)
    assert move == move_in(unhurried)
    assert match.game.applied == unhurried.game.applied


def test_it_pauses_in_the_making_of_any_plan_but_the_first():
    offered = iter([None, None, raid_at("wall"), None, None, raid_at("east")])
    _, search = search_among(offered, Effort(2, 2))
    assert search.run(time_up_after(1)).name == "wall"
    assert len(list(offered)) == 2


def test_threads_share_a_search():
    plans = list(map(raid_at, ("wall", *GATES)))
    alone, search = search_among(plans, Effort(3, 600))
    best = search.run()
    shared, search = search_among(plans, Effort(3, 600))
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(search.run, [None] * 4)) == {best}
    assert shared.applied == alone.applied


def test_rival_plans_get_the_same_luck_so_that_a_twin_never_wins():
    twins = [raid_at("east")._replace(name=str(number)) for number in range(8)]
    _, search = search_among(twins, Effort(8, 48))
    assert search.run().name == "0"


def test_each_odd_sample_mirrors_the_dice_of_the_one_before():
    strategy = RaidStrategy(Raid())
    rolling = State(raiding="wall")
    first, second = Luck("seed", 2), Luck("seed", 3)
    for _ in range(10):
        assert int(first.roll(strategy, rolling)[-1]) + int(second.roll(strategy, rolling)[-1]) == 7


def test_a_poor_plan_is_dropped_early():
    asked = Counter()

    def counted(place):
        def choose(situation):
            asked[place] += 1
            return Choice(f"raid {place}")

        return Plan(place, choose)

    _, search = search_among([counted(place) for place in ("wall", *GATES)], Effort(3, 120))
    search.run()
    assert asked["wall"] < asked["east"] / 2


def test_a_plan_that_knows_its_moves_has_none_listed_and_the_work_is_bounded():
    game, search = search_among([raid_at("east"), raid_at("west")], Effort(2, 1000, moves=60))
    search.run()
    assert game.listed == 0
    assert game.applied == 60


def test_an_illegal_move_of_a_plan_is_never_played():
    class Mistaken(RaidStrategy):
        def plans(self, situation):
            yield raid_at("moon")

    assert move_in(Match.begin(Raid(), seed=1), General(Mistaken, "marshal")) == "raid wall"


def test_aims_vary_by_their_shares_and_last_while_they_work():
    strategy = RaidStrategy(Raid())

    def aims(view):
        return [aim_for(strategy, PhaseStart("red", view, lot)).id for lot in range(200)]

    at_first = aims(OPENING_VIEW)
    assert set(at_first) == {"quick", "steady"}
    assert 130 < at_first.count("quick") < 170
    assert aims(State(None, raids=3, successes=3)) == at_first
    assert set(aims(State(None, raids=3, successes=2))) == {"steady"}
    assert set(aims(State(None, raids=3, successes=0))) == {"honour"}


def test_a_matchs_lot_outlasts_its_seed():
    match = Match.begin(Raid(), seed=1)
    assert match.reseeded(2).reseeded(3).lot == match.lot != Match.begin(Raid(), seed=3).lot


def test_advice_names_the_aim_the_plan_and_the_reason_and_stops_at_a_die():
    game = Raid()
    advice = StrategyAdvisor(game, MARSHAL, MARSHAL).advice(OPENING_VIEW, game.moves(State()), Random(0), None)
    assert advice.aim == "a quick win"
    assert advice.plan in GATES
    assert advice.choices == [Choice(f"raid {advice.plan}", f"tries the {advice.plan}")]


def test_moves_are_valued_by_what_comes_of_them():
    last_raid = State("east", raids=5, successes=3)
    advisor = StrategyAdvisor(Raid(), MARSHAL, MARSHAL)
    guarded, unguarded = advisor.move_values(last_raid, ["raid east", "raid west"], Random(0))
    assert guarded == -1
    assert unguarded >= 0


def test_chances_add_up_however_lopsided_the_position_is():
    weights = {"a": {"lead": 1}, "b": {"lead": -1}}
    assert chances_from("abc", weights, {}) == dict.fromkeys("abc", 1 / 3)
    assert chances_from("abc", weights, {"lead": 5000}) == {"a": 1, "b": 0, "c": 0}
