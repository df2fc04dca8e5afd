from maproom.core.puzzles.progress import PuzzleProgress
from maproom.tui.session.puzzles.collection import Collection
from support.driver import running
from support.puzzles import KEPT, KEPT_DAY, LAST_TURN, set_day


def test_a_mistake_is_failed_with_enter_alone_and_then_solved(library):
    file = library.puzzle_file()
    file.update(lambda _: PuzzleProgress(own=KEPT.own))
    with running(library) as player:
        player.press("z")
        player.sees("2 waiting, from your games")
        player.press("m")
        player.sees("Puzzle m1, medium", "You lead the Germans")
        player.press("enter", "h")
        player.sees("no hints")
        player.press(*["enter"] * 8)
        player.sees("your plan is complete")
        assert file.current().histories == {}  # one Enter too many judges nothing
        player.press("d")
        player.sees("There is better", "Best known           60%")

        player.press("g", "enter")
        for move in LAST_TURN.best:
            player.press(":")
            player.send(f"{move}\r".encode())
        player.sees("Solved", "That is the best plan", "Played: attack XXVI B3")
        assert (file.current().solved, file.current().solved_at_first_try) == (1, 0)
        player.press("a")
        player.sees("The answer")
        player.press("n", "a")
        player.sees("Give up?")
        player.press("escape")
        player.sees("Puzzle m2")


def test_the_daily_puzzle_is_given_up_and_the_list_says_so(library, monkeypatch):
    set_day(monkeypatch, KEPT_DAY)
    daily = Collection(library).daily
    with running(library) as player:
        player.press("z", "d")
        player.sees(f"Daily puzzle {daily.id}")
        player.press("a")
        player.sees("Give up?")
        player.press("a", "enter")  # neither a doubled key nor Enter gives up
        assert "Give up?" not in player.text and library.puzzle_file().current().histories == {}
        player.press("a", "y")
        player.sees("The answer", "Winning chances", "Obvious plan")
        player.press("g", "a")
        player.sees("The answer")
        player.press("q", "z", "l", *"missed")
        player.sees(daily.title, "missed")
        assert "new" not in player.text


def test_damaged_progress_is_set_aside_from_the_menu(library):
    file = library.puzzle_file()
    library.home.mkdir(exist_ok=True)
    file.path.write_text("{")
    with running(library) as player:
        player.press("z")
        player.sees("it is cut short", "start with none solved")
        player.press("a")
        player.sees("Daily puzzle")
    assert [path.read_text() for path in library.home.glob("puzzles.json.set-aside-*")] == ["{"]
