import pytest

from maproom.core.analysis.player_rating import Rating
from maproom.core.analysis.record import Record, Streak
from maproom.core.analysis.recorded_game import Skill
from support.records import entry

EVEN = Rating.fixed(Rating().points)


def standing(*games):
    return Record(games).standing("blitzkrieg")


def test_against_an_equal_a_win_gains_what_a_loss_costs_and_a_draw_changes_nothing():
    gain, drawn, loss = (Rating().after(EVEN, score).points - EVEN.points for score in (1, 0.5, 0))
    assert gain > 50 and loss == pytest.approx(-gain) and drawn == pytest.approx(0, abs=1e-6)


def test_a_settled_rating_is_in_elo_points():
    """Ten wins in eleven are just what a lead of 400 points expects."""
    assert Rating(1600, 10).after(Rating.fixed(1200), 10 / 11).points == pytest.approx(1600, abs=0.02)


def test_a_lucky_win_gains_less_and_known_luck_settles_a_rating_sooner():
    lucky, earned = Rating().after(EVEN, 1, luck=0.5), Rating().after(EVEN, 1, luck=-0.1)
    assert EVEN.points < lucky.points < earned.points
    assert earned.doubt < Rating().after(EVEN, 1).doubt


@pytest.mark.parametrize("mark", ["hinted", "what-if", "guided", "reseated", "same-dice"])
def test_a_game_that_is_no_fair_contest_is_kept_but_unrated(mark):
    mine = standing(entry(marks=(mark,)))
    assert len(mine.rows) == 1 and mine.rating == Rating() and mine.tally == (0, 0, 0)
    assert (mine.form != Rating()) == (mark == "hinted")


def test_typed_dice_are_rated_and_never_the_same_dice():
    assert standing(*(entry(seed=None, marks=("typed-dice",)) for _ in range(2))).tally == (2, 0, 0)


def test_of_two_games_with_the_same_dice_the_later_is_unrated_whichever_was_entered_first():
    first, second = entry(seed=-1, won=False), entry(seed=-1)
    mine = standing(second, first)
    assert mine.tally == (0, 0, 1) and mine.rows[1].marks == {"same-dice"}


def test_streaks_and_bests_pass_over_unrated_games():
    best = entry(opposition=1500.0, skill=Skill(0.5, 0.1, 0.2))
    hinted = entry(won=False, marks=("hinted",), skill=Skill(0.5, 0, 0.01))
    mine = standing(best, hinted, entry(), entry(), entry(won=False, opposition=1900.0), entry(won=False))
    assert (mine.most_wins_in_a_row, mine.streak, mine.best_win, mine.errors) == (3, Streak(0, 2), best, [0.2])
    assert mine.highest_rating == mine.rows[3].rating.points > mine.rating.points


def test_each_game_has_a_rating_of_its_own():
    record = Record([entry(), entry(won=False, game="red-thunder")])
    assert record.standing("blitzkrieg").rating.points > EVEN.points > record.standing("red-thunder").rating.points


def test_the_wildest_luck_that_a_file_may_hold_stops_at_the_highest_rating():
    games = [entry(skill=Skill(0.5, -100, 0)) for _ in range(50)]
    assert standing(*games).rating.points == 10_000
