from contextlib import contextmanager, suppress
from io import StringIO
from random import Random

import pytest

from maproom.core.engine.match import Match
from maproom.core.registry import GAMES
from maproom.tui.cli.common import map_preview
from maproom.tui.linemode.game import LineGame
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.maps.highlights import Highlights
from maproom.tui.maps.viewports import viewport_for
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.screens.game.keys import GAME_KEYS
from maproom.tui.screens.game.screen import GameScreen
from maproom.tui.session.unsaved import UnsavedSession
from support.driver import running
from support.monkey import pester
from support.skirmish import MAP, SCENARIO, SECRETS, Shown, Skirmish


@pytest.fixture
def session(monkeypatch):
    monkeypatch.setitem(GAMES, "skirmish", "support.skirmish")
    return UnsavedSession(Match.begin(Skirmish(SCENARIO, {}), seed=1))


@contextmanager
def seated(library, session, **options):
    with running(
        library, opening=lambda app: app.show_only(GameScreen(session, app.user.display_options)), **options
    ) as player:
        player.press("enter", "enter")
        yield player


@pytest.fixture
def player(library, session):
    with seated(library, session) as player:
        yield player


def secrets_in(text):
    return [side for side, secret in SECRETS.items() if secret in text]


def test_the_screen_has_the_map_the_hand_and_the_other_choices(player):
    player.sees("[⊂⊃1]", "Nearby", "Level pegging", "•Ambush", "hide 7", "rest", "In 0202", "m list", "k cards")
    player.press("k")
    player.sees("Ambush", "It surprises.")


def test_a_move_asks_for_no_verb_and_leaves_the_cursor_on_the_nearest_unit(player, session):
    player.press("enter")
    player.sees("go on from 'move R1'")
    player.press(*["right", "down"] * 4, "enter")
    assert session.match.record[-1].startswith("move R1")
    player.sees("About R3", "Unit R4")
    player.press("down")
    player.sees("About R4", "[⊂⊃4]")


def test_the_verb_is_asked_for_only_when_there_are_several(player, session):
    player.press("j", *"Nearby", "enter", "enter")
    player.sees("►shell", "smoke", "choose from the list")
    player.press("down", "enter")
    assert session.match.record == ("smoke 0505",)


def test_the_arrows_keep_to_the_list_and_a_cards_text_is_shown(player, session):
    player.press("m", "down")
    player.sees("►hide 7", "It surprises.")
    player.press("down", "down", "enter", "enter")
    assert session.match.record[-1].startswith("move R5")


def test_the_map_keeps_still_until_the_cursor_nears_its_edge(player):
    def column():
        return next((line.index("Nearby") for line in player.lines if "Nearby" in line), None)

    before = column()
    player.press("i", *["right"] * 6)
    assert column() == before
    player.press(*["right"] * 18)
    player.sees("About 2602", "Faraway")
    assert column() is None


def test_the_overview_has_every_stack_and_goes_where_it_points(player):
    player.press("o")
    player.sees("Overview", "┌─", " 7", " 2")
    player.press(*["right"] * 12, "enter")
    player.sees("About 2602", "Faraway")


def test_a_click_points_and_a_second_chooses(player):
    player.click("⊂⊃7")
    player.sees("About R4")
    player.click("⊂⊃4]")
    player.sees("go on from 'move R4'")


def test_without_colour_lit_and_shaded_hexes_have_signs(library, session, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    with seated(library, session) as player:
        player.press("z", "enter")
        player.sees("Blue zones", "░", "*")
        player.press("z")
        assert "░" not in player.text


def test_larger_hexes_name_both_units_of_a_stack(library, session):
    with seated(library, session, size=(160, 50)) as player:
        player.sees("R3  ⊂⊃3", "R4  ⊂⊃4")
        player.press("minus", "minus")
        assert "R4    4" not in player.text


def test_badges_are_asked_for_only_on_the_screen(session):
    asked = []
    highlights = Highlights("0202", badge=lambda space: asked.append(space) or "")
    viewport_for(MAP, SCENARIO, DisplayOptions()).draw(Shown().scene(session.view()), highlights, 95, 37)
    assert "0303" in asked and "2420" not in asked


def test_a_hand_over_hides_every_secret_and_keeps_each_players_reports(player, session):
    player.type(":hide 7")
    player.press("enter", "enter", "enter", "d")
    march = session.match.record[1]
    for keys in ([], ["u"], ["h"], ["e"], ["k"], ["escape", "l"], ["escape", "v", "end"], ["t"], ["escape"] * 3):
        player.press(*keys)
        assert not secrets_in(player.text) and "hide 7" not in player.text
    player.sees("Pass the keyboard to the Blues")
    player.press("enter")
    player.sees("You lead the Blues")
    player.press("enter")
    player.sees(f"red: {march}")
    player.press("enter", "u")
    assert secrets_in(player.text) == ["blue"] and "hide 7" not in player.text.partition("Log")[2]
    assert session.match.to_move == "blue"
    player.press("w")
    player.sees("no analysis until")
    player.press("enter", "d", "enter", "s", "d", "enter")
    player.sees("blue: done", "green: done")
    assert march not in player.text.partition("Log")[0]


@pytest.mark.parametrize("seed", range(2))
def test_random_keys_and_resizes_never_break_the_screen(player, seed):
    random = Random(seed)
    names = (name.partition(",")[0] for key in GAME_KEYS for name in key.actions)
    keys = [*(name for name in names if name not in "qhevwp"), *["enter"] * 8, *["escape"] * 4]
    pester(player, random, 150, keys)
    player.resize(250, 110)
    assert len(player.lines) == 110


def test_line_mode_stays_short_and_hands_over(library, session):
    typed, said = StringIO("\nmap\nmoves r3\nlook nearby\nhand\nhide 7\ndone\n\nlog\nhand\n"), StringIO()
    with suppress(EOFError):
        LineGame(session, library, LineIO(typed, said)).run()
    _, reds, blues = said.getvalue().split("Pass the keyboard")
    assert "move R1, R2, R3, R4 or R5" in reds and "move R3 0300, " in reds and "About 0505" in reds
    assert "red cities: Nearby 0505." in reds and len(reds.splitlines()) < 50
    assert secrets_in(reds) == ["red"] and secrets_in(blues) == ["blue"] and "red: hide" not in blues


def test_a_preview_numbers_the_hexes(capsys):
    map_preview.draw(MAP, None, ascii_only=True)
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split()[-1] == "27" and lines[-2].startswith("25") and "Faraway" in "".join(lines)
