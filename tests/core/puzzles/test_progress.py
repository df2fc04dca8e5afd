"""The daily puzzle, what counts as solved, and what is offered next."""

from msgspec.structs import replace

from maproom.core.puzzles.choosing import waiting
from maproom.core.puzzles.daily import daily_puzzle
from maproom.core.puzzles.progress import PuzzleProgress
from maproom.core.puzzles.puzzle import PuzzleSet
from support.puzzles import LAST_TURN

NEW = PuzzleProgress()


def numbered(ids, difficulty=0):
    return tuple(replace(LAST_TURN, id=str(number), difficulty=difficulty) for number in ids)


def set_of(ids, first_day):
    return PuzzleSet(first_day=first_day, scenario={}, puzzles=numbered(ids))


def dailies(sets, days):
    return "".join(daily_puzzle(sets, day).id for day in days)


def ids_waiting(puzzles, progress, day):
    return [puzzle.id for puzzle in waiting(puzzles, progress, day)]


def test_each_round_of_days_has_every_puzzle_once_in_an_order_that_is_the_same_everywhere():
    sets = [set_of(range(1, 6), first_day=100)]
    assert dailies(sets, range(100, 105)) == "25341"
    assert dailies(sets, range(105, 110)) == "52431"
    assert dailies(sets, [0]) in "12345"  # a clock that is wrong


def test_a_new_set_changes_no_day_of_the_round_in_which_it_is_added():
    first = set_of(range(1, 6), first_day=100)
    both = [first, set_of(range(6, 9), first_day=107)]
    assert dailies(both, range(100, 110)) == dailies([first], range(100, 110))
    assert sorted(dailies(both, range(110, 118))) == list("12345678")


def test_a_streak_lasts_until_a_whole_day_is_missed():
    progress = NEW
    for day in (10, 11, 12, 14):
        progress = progress.after_pass(str(day), day, is_daily=True)
    progress = progress.after_pass("15", 15, is_daily=False)
    assert [progress.streak(day) for day in (12, 13, 14, 15, 16)] == [3, 3, 1, 1, 0]
    assert progress.best_streak == 3


def test_a_missed_puzzle_comes_back_first_until_it_is_solved_at_once_on_a_later_day():
    puzzles = numbered([1, 2])
    progress = NEW.after_miss("2", 10).after_pass("2", 10, is_daily=False)
    assert (progress.solved, progress.solved_at_first_try) == (1, 0)
    assert ids_waiting(puzzles, progress, 10) == ["1"]
    assert ids_waiting(puzzles, progress, 11) == ["2", "1"]
    assert ids_waiting(puzzles, progress.after_pass("2", 11, is_daily=False), 12) == ["1"]


def test_to_repeat_an_answer_that_was_shown_that_day_solves_nothing():
    progress = NEW.after_giving_up("1", 10).after_pass("1", 10, is_daily=True)
    assert (progress.solved, progress.streak(10)) == (0, 0)
    assert progress.after_pass("1", 11, is_daily=False).solved == 1


def test_three_first_tries_bring_harder_puzzles():
    puzzles = (*numbered([9], difficulty=2), *numbered([8], difficulty=1), *numbered(range(1, 6)))
    progress = NEW.after_pass("1", 10, is_daily=False).after_pass("2", 10, is_daily=False)
    assert ids_waiting(puzzles, progress, 10)[0] == "3"
    assert ids_waiting(puzzles, progress.after_pass("3", 10, is_daily=False), 10)[0] == "8"


def test_a_games_puzzles_are_entered_once_with_their_scenario_and_come_before_the_others():
    progress = NEW
    for game_id, scenario in [("a", {"id": "old"}), ("a", {"id": "old"}), ("b", {"id": "old"}), ("c", {"id": "new"})]:
        progress = progress.with_own(game_id, scenario, [LAST_TURN], 10)
    assert [(each.scenario["id"], len(each.puzzles)) for each in progress.own] == [("old", 2), ("new", 1)]
    assert ids_waiting(numbered([1]), progress, 10) == ["m1", "m2", "m3", "1"]
