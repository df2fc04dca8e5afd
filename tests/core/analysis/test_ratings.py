import pytest
from msgspec.structs import replace

from maproom.core.analysis.ratings import expected_share, level_rating, side_advantage
from maproom.core.computer import levels
from maproom.core.engine.scenario import Ratings
from maproom.scenarios import loader

FRANCE = loader.load_builtin("blitzkrieg-france")
MEASURED = Ratings(
    measured_on=FRANCE.id,
    levels={"cadet": 1100, "marshal": 1500},
    advantage=400,
    shifts={"grade": (-100, -400), "deployment": (-20,)},
    stretches={"low-luck": 2},
)
EXAMPLE = replace(FRANCE, ratings=MEASURED)
SEATS = {"german": "human", "allied": "cadet"}


def test_options_add_to_one_sides_advantage_what_they_take_from_the_others():
    options = {"grade": 1, "deployment": 734}
    assert (side_advantage(EXAMPLE, options, "german"), side_advantage(EXAMPLE, options, "allied")) == (280, -280)


def test_a_lead_of_400_points_gives_odds_of_ten_to_one():
    assert expected_share(EXAMPLE, {"grade": 2}, SEATS, "german", 1500) == pytest.approx(10 / 11)
    assert expected_share(EXAMPLE, {}, SEATS, "allied", 1100) == pytest.approx(1 / 11)
    assert expected_share(EXAMPLE, {"low-luck": True}, SEATS, "german", 1100) == pytest.approx(100 / 101)


@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        (EXAMPLE, {"grade": 3}),
        (EXAMPLE, {"handicap": True}),
        (replace(EXAMPLE, id="mine"), {}),
        (replace(EXAMPLE, position={}), {}),
        (replace(EXAMPLE, ratings=None), {}),
    ],
)
def test_what_was_not_measured_has_no_figure(scenario, options):
    assert level_rating(scenario, options, "cadet") is None
    assert side_advantage(scenario, options, "german") is None
    assert expected_share(scenario, options, SEATS, "german", 1500) is None


def test_an_unrated_level_has_no_expected_share():
    assert expected_share(EXAMPLE, {}, {"german": "human", "allied": "scout"}, "german", 1500) is None


def test_the_shipped_ratings_rise_by_level_and_fall_by_grade():
    ratings = [level_rating(FRANCE, {}, level) for level in levels(FRANCE.game)]
    assert ratings == sorted(ratings)
    marshals = dict.fromkeys(SEATS, "marshal")
    shares = [expected_share(FRANCE, {"grade": grade}, marshals, "german", 0) for grade in range(11)]
    assert shares == sorted(shares, reverse=True)
    assert (shares[5], shares[10]) == pytest.approx((0.5, 0.1), abs=0.05)


def test_the_wildest_figures_give_a_certain_result():
    wild = replace(
        FRANCE, ratings=replace(MEASURED, levels={"cadet": 9999}, advantage=-9999, stretches={"low-luck": 10})
    )
    assert expected_share(wild, {"low-luck": True}, SEATS, "german", 1300) == pytest.approx(0)
