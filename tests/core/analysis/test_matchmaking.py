from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from maproom.core.analysis import matchmaking
from maproom.core.analysis.record import Record
from maproom.core.engine.scenario import Option
from support.records import entry, player_rated, quick_games


@pytest.mark.parametrize("side", ["german", "allied"])
@pytest.mark.parametrize("rating", [700, 1200, 1400, 1700])
def test_there_is_an_even_contest_on_either_side(france, side, rating):
    assert matchmaking.even_contest(france.scenario, side, rating).share == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("rating", [1000, 1700])
def test_a_weak_and_a_strong_player_both_come_to_win_about_half(rating):
    random = Random(rating)
    careers = [list(quick_games(14, player_rated(rating, random))) for _ in range(50)]
    assert mean(score for career in careers for score in career[7:]) == pytest.approx(0.5, abs=0.14)


def test_a_side_is_insisted_on_by_choosing_it_twice_and_given_up_by_choosing_the_other(france):
    def insisted(*games):
        return matchmaking.insisted_side(france.scenario, Record(games))

    assert insisted(entry("allied"), entry("allied")) is None  # before any quick game
    games = [entry(marks=("quick",)), entry("allied"), entry(marks=("quick",))]
    assert insisted(*games) is None
    games += [entry("allied"), entry(marks=("what-if",))]
    assert insisted(*games) == "allied"
    assert insisted(*games, entry("german")) is None


def test_a_deployment_is_neither_recent_nor_the_printed_one(france):
    assert matchmaking.fresh_deployment(france.scenario, set(range(1, 999)), Random(0)) == 999


def test_a_scenario_with_one_deployment_of_its_own_repeats_it(france):
    option = Option(id="deployment", name="Deployment", default=1, most=1)
    assert matchmaking.fresh_deployment(replace(france.scenario, options=(option,)), {1}, Random(0)) == 1
