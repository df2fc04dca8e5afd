import json

import pytest

from maproom.saves.storage.settings import Settings
from maproom.tui.screens.record.error_chart import error_chart
from maproom.tui.session.quick_game import next_quick_game
from support.driver import running
from support.games import TO_TURN_2, played
from support.records import entry, finished


def enter(library, *games):
    library.home.mkdir(exist_ok=True)
    library.record_keeper().file.enter(games)


def test_a_save_is_judged_when_the_record_opens_and_its_row_is_reviewed(library):
    enter(library, entry())
    library.start(finished(1))
    with running(library) as player:
        player.press("e")
        player.wait(lambda: "Chances given up in each game" in player.text)
        player.sees("[Blitzkrieg France]", "Best win", "Won 300-270", "luck")
        player.press("down", "enter")
        player.sees("has been deleted")
        player.press("enter", "up", "enter")
        player.sees("Review")


def test_a_record_of_unrated_games_says_how_to_get_a_rating(library):
    enter(library, entry(marks=("hinted",)))
    with running(library) as player:
        player.press("e")
        player.sees("none yet", "For a rating, finish a new game")
        player.press("escape")
        enter(library, entry())
        player.press("e")
        player.sees("won 1, drew 0, lost 0")
        assert "For a rating" not in player.text


def test_a_damaged_record_is_restored_from_its_screen(library):
    enter(library, entry())
    enter(library, entry())
    library.record_keeper().file.path.write_text("")
    with running(library) as player:
        player.press("e")
        player.sees("it is empty", "Set it aside")
        player.press("r")
        player.sees("won 1, drew 0, lost 0")


def test_home_fits_and_says_what_the_quick_game_will_be_and_the_setting_changes_it(library):
    enter(library, entry("german"))
    library.start(played([]))
    with running(library) as player:
        player.wait(lambda: "Allies v " in player.text)
        player.sees("Continue", "Record", "Settings")
        library.settings.write(Settings(quick_side="german"))
        player.press("s")
        player.sees("Quick game side")
        player.press("escape")
        player.wait(lambda: ", your side" in player.text)
        player.press("g")
        assert player.match.seats["german"] == "human" and player.match.marks == {"quick"}


def test_an_abandoned_quick_games_deployment_is_not_dealt_again(library):
    match = next_quick_game(library).begin()
    library.start(match)
    assert match.game.options["deployment"] in next_quick_game(library).recent_deployments


def test_the_command_and_line_mode_print_the_record(library, maproom):
    assert json.loads(maproom("record", "--json")[1]) == {"ratings": [], "games": []}
    enter(library, entry(), entry(won=False, marks=("hinted",)))
    printed = json.loads(maproom("record", "--json")[1])
    assert [(game["result"], game["rated"]) for game in printed["games"]] == [("win", True), ("loss", False)]
    rating = f"Rating: {printed['ratings'][0]['rating']:,}"
    assert rating in maproom("record")[1] and rating in maproom("--plain", lines=["record"])[1]


def test_a_bar_is_as_tall_as_its_error():
    lines = error_chart([0.4, 0.2, 0], width=15, height=4, is_ascii=True)
    assert ["".join(text for text, _ in line) for line in lines[1:3]] == [" 40% │##       ", "     │## ## __ "]


@pytest.mark.parametrize("command", ["hint", "estimate"])
def test_advice_in_line_mode_marks_the_game(library, maproom, monkeypatch, command):
    monkeypatch.setattr("maproom.tui.linemode.commands._ESTIMATE_SECONDS", 0.01)
    maproom("play", "--plain", lines=[command])
    assert next(library.games()).file.read().marks == {"hinted"}


def test_a_hint_on_the_screen_marks_the_game(library):
    with running(library, played(TO_TURN_2, allied="cadet")) as player:
        player.press("s", "h")
        assert player.match.marks == {"hinted"}


def test_the_ending_gives_the_rating(library, monkeypatch):
    monkeypatch.setattr("maproom.tui.session.ending.can_judge", lambda game: False)  # judging is slow
    with running(library, finished(1)) as player:
        player.press("s", "enter")
        player.sees("rating 1,")
