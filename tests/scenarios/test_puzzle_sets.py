"""The puzzles that come with Maproom. `make puzzles ARGS=audit` judges them all."""

import pytest
from mining.candidates import obvious_plans

from maproom.core.puzzles.judging import CLEAR_GAP, judge_for
from maproom.core.puzzles.puzzle import DIFFICULTIES, puzzles_of
from maproom.scenarios import loader
from maproom.scenarios.puzzle_sets import builtin_sets

PUZZLES = puzzles_of(builtin_sets())
SAMPLE_EVERY = 20


@pytest.fixture(scope="module")
def judges():
    """By id. To make one is to check the puzzle's position and plans against the rules."""
    by_id = {}
    for puzzle_set in builtin_sets():
        scenario = loader.from_data(puzzle_set.scenario, "a set of puzzles")
        by_id |= {puzzle.id: judge_for(puzzle, scenario) for puzzle in puzzle_set.puzzles}
    return by_id


def test_there_are_a_hundred_different_puzzles_for_both_sides_and_every_difficulty():
    assert [puzzle.id for puzzle in PUZZLES] == [str(number) for number in range(1, len(PUZZLES) + 1)]
    assert len({repr(puzzle.position) for puzzle in PUZZLES}) == len(PUZZLES) >= 100
    assert {puzzle.people for puzzle in PUZZLES} == {"Germans", "Allies"}
    assert {puzzle.difficulty for puzzle in PUZZLES} == set(range(len(DIFFICULTIES)))
    assert {puzzle.title for puzzle in PUZZLES} >= {"Close the pocket", "Save the BEF", "Hold Sedan"}


def test_every_puzzle_is_legal_and_names_the_side_that_moves(judges):
    for puzzle in PUZZLES:
        judge = judges[puzzle.id]
        assert judge.game.scenario.side(judge.side).people == puzzle.people


@pytest.mark.parametrize("puzzle", PUZZLES[::SAMPLE_EVERY], ids=lambda puzzle: puzzle.id)
def test_the_answer_is_clearly_better_than_every_obvious_plan(judges, puzzle):
    judge = judges[puzzle.id]
    obvious = [puzzle.tempting, *(plan.moves for plan in obvious_plans(judge.game, judge.state))]
    assert min(judge.verdict(plan, puzzle.best).cost for plan in obvious) >= CLEAR_GAP
