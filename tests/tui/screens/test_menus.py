import re

from support.driver import running
from support.games import TO_TURN_2, played

PLANNING = played([*TO_TURN_2, "attack XXX F12"], allied="cadet")


def test_a_quick_game_is_one_key_from_home(library):
    with running(library) as player:
        player.sees("Quick game", "New game", "Load a game", "Rules", "Paris")
        player.wait(lambda: "Germans v " in player.text)
        level = re.search(r"Germans v (\w+)", player.text)[1]
        player.press("g")
        player.sees("You lead the Germans.")
        assert player.match.seats == {"german": "human", "allied": level}


def test_a_named_save_is_listed_and_loads(library):
    with running(library, PLANNING) as player:
        player.type("qs[b]Sedan[/i] 日本")
        player.press("enter")
        assert player.prompt == "Saved as [b]Sedan[/i] 日本."
        player.press("enter", "enter", "q", "l")
        player.sees("[b]Sedan[/i] 日本", "named save of Blitzkrieg France", "Turn 2, 230-340, German v cadet")
        player.press("down", "enter")
        assert player.match.record == PLANNING.record


def test_enter_never_replaces_or_deletes_a_save(library):
    library.save_as(played([]), "mine")
    before = library.checkpoint_path("mine").read_bytes()
    with running(library, PLANNING) as player:
        player.type("qsmine")
        player.press("enter")
        player.sees("There is a save called mine.")
        player.press("enter", "escape", "q", "l", "down", "x")
        player.sees("Delete this save?")
        player.press("enter")
        assert library.checkpoint_path("mine").read_bytes() == before
        player.press("x", "d")
        assert not library.checkpoint_path("mine").exists()
        player.press("x")
        player.sees("That is the game you are playing.")


def test_a_save_is_replaced_on_request_and_a_bad_name_is_explained(library):
    library.save_as(played([]), "mine")
    with running(library, PLANNING) as player:
        player.press("q", "s", "enter")
        player.sees("A save needs a name.")
        player.type("mine")
        player.press("enter", "r")
        assert library.open(library.checkpoint_path("mine"))[0].record == PLANNING.record


def test_a_damaged_game_is_explained_and_its_previous_copy_offered(library):
    file = library.start(PLANNING)
    file.write(PLANNING.play("attack XIX F3"))
    file.path.write_text('{"format": "maproom-save", "vers')
    with running(library) as player:
        player.press("c")
        assert "cut short" in " ".join(line[5:75].strip(" │") for line in player.lines)
        player.press("enter", "l", "down")
        player.sees("previous copy")
        player.press("enter")
        assert player.match.record == PLANNING.record


def test_a_home_that_cannot_be_written_is_explained(library, home):
    home.write_text("a file, where the folder should be")
    with running(library) as player:
        player.press("enter")
        player.sees("Can't save in")


def test_browsing_the_scenarios_keeps_what_was_chosen_and_restores_what_was_not(library):
    with running(library) as player:
        player.press("n", "down", "right", "up", "left")
        player.sees("The Poles", "Colonel")
        player.press("right")
        player.sees("The Allies", "Marshal")
