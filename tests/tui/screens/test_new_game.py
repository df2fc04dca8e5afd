import re

import pytest

from maproom.core.engine.match import Match
from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.session.game_code import code_of
from support.driver import club_app, driving, running
from support.games import france

FRANCE = france().scenario
CODE = "B1W39-Z3P5E"
TO_GRADE = ["down"] * 5


def words(player):
    return " ".join(player.text.replace("│", " ").split())


def expected_wins(player):
    return int(re.search(r"should win \D+(\d) games? in 10", player.text)[1])


def latest(library):
    return SaveFile(next(library.games()).path).read()


@pytest.mark.parametrize("scenario", loader.builtins().values(), ids=lambda scenario: scenario.id)
def test_every_option_is_explained(scenario):
    assert [option.id for option in scenario.options if not option.about] == []


def test_each_grade_is_explained_whole_and_is_harder_for_the_germans(library):
    wins = []
    with running(library) as player:
        player.press("n", *TO_GRADE)
        for grade in range(11):
            assert f"{FRANCE.explain('grade', grade)} {FRANCE.options[1].about}" in words(player)
            wins.append(expected_wins(player))
            player.press("right")
    assert wins == sorted(wins, reverse=True) and wins[0] > 5 > wins[-1]


def test_a_number_is_typed_corrected_or_picked_at_random(library):
    with running(library) as player:
        player.press("n", *TO_GRADE, "3", "7", "down", "r")
        picked = int(re.search(r"◄ (\d+) ►", player.text)[1])
        assert picked > 0 and FRANCE.explain("deployment", picked) in words(player)
        player.press("6", "4", "x", "9", "backspace", "2", "enter")
        assert (player.match.game.options["grade"], player.match.game.options["deployment"]) == (7, 642)


def test_options_that_clash_are_named_before_the_start(library):
    with running(library) as player:
        player.press("n", *TO_GRADE, "5", "up", "right")
        player.sees("turn the handicap off")


def test_the_expected_result_follows_the_record(library):
    def outlook():
        with running(library) as player:
            player.press("n", *TO_GRADE, "2")
            return expected_wins(player), "going by your record" in player.text

    newcomers_wins, has_record = outlook()
    assert not has_record
    for seed in range(3):
        match = Match.begin(france(), seed=seed, seats={"allied": "random"})
        while match.to_move:
            match = match.play(match.moves[-1])  # the Germans never attack
        library.start(match)
    wins, has_record = outlook()
    assert has_record and wins < newcomers_wins


def test_a_code_shows_its_game_and_starts_it(library):
    with running(library) as player:
        player.press("n", "up", *"b1w39 z3p5f", "enter")
        player.sees("has a slip in it")
        player.press("backspace", "e")
        assert "Germans Colonel Allies Played at this keyboard Handicap on" in words(player)
        player.press("backspace")
        player.sees("Your side", "and this has 9")
        player.send(b"e\r")
        assert code_of(player.match) == CODE


def test_the_clubs_form_explains_and_expects_too(home):
    with driving(club_app(home)) as player:
        player.press("n", "down", "down", "down", "down", "down", "5")
        player.sees("Between equals, the Germans should win about 5 games in 10", FRANCE.grades[4].name)
        player.press("up", "up", "up", "m")
        assert "You should win" in player.text and "Game code" not in player.text


def test_line_mode_explains_expects_and_asks_again_after_a_clash(maproom, library, monkeypatch):
    monkeypatch.setattr(LineIO, "is_terminal", True)
    clash = ["rolled", "on", "5", "", "off", "off"]
    sound = ["rolled", "off", "11", "5", "random", "off", "off"]
    out = maproom("--plain", lines=["new", "blitz", "germans", "cadet", *clash, *sound])[1]
    options = latest(library).game.options
    assert options["grade"] == 5 and options["deployment"] > 0
    assert FRANCE.explain("deployment", options["deployment"]) in out and FRANCE.options[1].about in out
    assert "turn the handicap off" in out and "You should win about" in out


def test_line_mode_takes_a_code(maproom, library):
    out = maproom("--plain", lines=["new", "game code", CODE[:-1], CODE.lower()])[1]
    assert "and this has 9" in out and code_of(latest(library)) == CODE
