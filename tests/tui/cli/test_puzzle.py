"""`maproom puzzle`, which is in line mode here."""

import json
import shutil

import pytest

from maproom.core.engine.match import Match, Origin
from maproom.core.puzzles.progress import History
from maproom.saves.storage import disk
from maproom.tui.session.puzzles.collection import Collection
from maproom.tui.session.puzzles.session import PuzzleSession
from support.puzzles import KEPT, KEPT_DAY, KEPT_FILE, LAST_TURN, SECOND_TURN, judge_of, set_day


@pytest.fixture(autouse=True)
def on_the_kept_day(monkeypatch):
    set_day(monkeypatch, KEPT_DAY)


@pytest.fixture
def kept(library):
    """The player's file is the kept one."""
    library.home.mkdir(exist_ok=True)
    shutil.copy(KEPT_FILE, library.puzzle_file().path)
    return library.puzzle_file()


def typed(plan):
    """A plan that ends by itself is judged when the player says so."""
    return plan if plan[-1] == "done" else [*plan, "done"]


def listed(maproom):
    code, output, _ = maproom("puzzle", "--list")
    assert code == 0
    return " ".join(output.split())


def test_a_file_of_format_1_opens_whole(kept, maproom):
    assert KEPT.histories["m1"] == History(missed=KEPT_DAY, shown=KEPT_DAY)
    assert KEPT.searched_games == ("8d956a6d7bbda5cb",)
    output = listed(maproom)
    assert "m1 Your own mistake Germans medium missed m2 Your own mistake Germans medium first try" in output
    assert "Solved 2, 2 at the first try. Daily streak: 1 day; best 1." in output
    assert "Solved." in maproom("puzzle", "M2", lines=SECOND_TURN.best)[1]


def test_the_daily_puzzle_is_solved_and_starts_a_streak(library, maproom):
    daily = Collection(library).daily
    code, output, _ = maproom("puzzle", lines=typed(daily.best))
    assert code == 0 and f"Daily puzzle {daily.id}" in output
    assert "That is the best plan." in output and "Daily streak: 1 day" in output
    assert library.puzzle_file().current().daily_days == (KEPT_DAY,)
    assert not list(library.games())


def test_a_daily_puzzle_that_is_solved_after_midnight_counts_for_its_own_day(library, monkeypatch):
    collection = Collection(library)
    session = PuzzleSession(collection, collection.open())
    set_day(monkeypatch, KEPT_DAY + 1, hour=0)
    session.finish_report()
    for move in session.puzzle.best:
        session.play(move)
    session.judge()
    assert collection.progress.daily_days == (KEPT_DAY,)


def test_a_plan_that_fails_keeps_the_answer_back_until_it_is_asked_for(kept, maproom):
    output = maproom("puzzle", "m1", lines=["hint", *typed(LAST_TURN.tempting), "answer", "done"])[1]
    before, after = output.split("The answer.")
    assert "no hints" in before and "That gives up 27%" in before and "XVI F3, XIX B3" not in before
    assert "Attack XVI F3, XIX B3, XII F7." in after and "F3 Arras 42% of the time, not 17%" in after
    assert "Yours: attack XXVI B3" in after and "try again, to make a plan" in after


def test_a_missed_puzzle_is_the_next_on_the_following_day(kept, maproom, monkeypatch):
    set_day(monkeypatch, KEPT_DAY + 1)
    assert "medium due again" in listed(maproom)
    assert "uzzle 6," in maproom("puzzle", "1", lines=["next"])[1]


def blundered(seed, opponent="cadet"):
    """A finished game in which the Germans did nothing on the last turn."""
    judge = judge_of(LAST_TURN)
    match = Match.begin(judge.game, seed=seed, seats={"allied": opponent}, origin=Origin(judge.state))
    while match.result is None:
        match = match.play("done" if "done" in match.moves else match.moves[0])
    return match


def test_puzzles_that_are_found_at_different_sittings_share_one_copy_of_their_scenario(library, maproom):
    for number in (1, 2):
        library.start(blundered(seed=number))
        assert f"Puzzle m{number}" in maproom("puzzle", f"m{number}")[1]
    (puzzle_set,) = library.puzzle_file().current().own
    assert len(puzzle_set.puzzles) == 2


@pytest.mark.parametrize("saved", ["0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00"])
def test_a_save_with_an_impossible_date_gives_its_puzzle_and_enters_the_record(library, maproom, saved):
    path = library.start(blundered(seed=0)).path
    path.write_text(json.dumps(json.loads(path.read_text()) | {"saved": saved}))
    assert "m1 Your own mistake" in listed(maproom)
    assert "(1 of 1)" in maproom("record")[1]


def test_a_blunder_in_a_finished_game_comes_back_as_a_puzzle_once(library, maproom):
    library.start(blundered(seed=0))
    library.start(blundered(seed=1, opponent="human"))
    assert "m1 Your own mistake Germans" in listed(maproom)
    assert "m2" not in listed(maproom)  # neither the same game again, nor the one that two people played
    (puzzle,) = library.puzzle_file().current().own_puzzles
    assert puzzle.tempting == ("done",)
    assert "Solved." in maproom("puzzle", "m1", lines=LAST_TURN.best)[1]


@pytest.mark.parametrize("wanted", ["0", "m1", "9999", ""])
def test_an_unknown_id_is_refused(maproom, wanted):
    code, _, error = maproom("puzzle", wanted)
    assert code == 1 and f"there is no puzzle '{wanted}': choose 1 to" in error


def test_a_damaged_file_is_left_as_it_is_and_its_backup_is_offered(kept, maproom):
    shutil.copy(kept.path, disk.backup_of(kept.path))
    kept.path.write_text("{")
    code, _, error = maproom("puzzle", lines=["answer"])
    assert code == 1 and f"maproom restore {kept.path}" in error
    assert kept.path.read_text() == "{"


def test_a_plan_is_still_judged_if_its_result_cannot_be_stored(kept, library):
    collection = Collection(library)
    session = PuzzleSession(collection, collection.open("m1"))
    kept.path.write_text("{")
    session.finish_report()
    for move in LAST_TURN.best:
        session.play(move)
    session.judge()
    assert session.stage == "passed" and "This result is not stored" in session.report.card.blocks[-1].text
    assert kept.path.read_text() == "{"


def test_line_modes_menu_has_the_daily_puzzle(maproom):
    assert "Daily puzzle" in maproom("--plain", lines=["puzzles", "quit", "quit"])[1]
