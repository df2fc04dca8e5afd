import errno
import os
import re
import threading
from random import Random

import pytest
from textual import events

from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.saves.storage import disk
from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader
from maproom.tui.screens.game.keys import GAME_KEYS
from maproom.tui.session import advice
from support.driver import running
from support.games import TO_TURN_2, played, random_game
from support.monkey import pester

PLANNING = played([*TO_TURN_2, "attack XXX F12"], allied="cadet")


@pytest.fixture
def player(library):
    with running(library, PLANNING) as player:
        yield player


def test_the_screen_is_whole_at_80_by_24(player, france):
    player.sees(*(f"{area.id} " for area in france.scenario.map.areas))
    player.sees("Turn 1 [2] 3 4 5 Planning", "230", "340", "In hand", "Arrows left", "Schwerpunkt", "4DCr arrives")
    player.sees("As it stands", "4DCr will attack F4", "→F12", "F5 30 ≠", "? help", "q menu")
    assert player.prompt == "Germans: choose a troop to attack with, or finish."


def test_a_larger_terminal_shows_more(library):
    with running(library, PLANNING, size=(120, 40)) as player:
        player.sees("Channel", "⊂⊃ 3", "→F12", "XXX attacks F12", "1AD arrives")
        player.resize(160, 50)
        player.sees("The enemy's chances", "XXX attacks F12 Colmar from G3.", "G3→F12", "Seventh Army")


def test_a_move_is_built_by_narrowing_with_its_odds_shown_first(player):
    player.press("tab", "tab", "tab")
    player.sees("XIX Korps", "F3 72%")
    player.press("enter", "left")
    player.sees("XIX attacks F3", "26/36", "With Schwerpunkt     83%", "Cuts off 7A 1A BEF")
    assert player.match is PLANNING
    player.press("enter")
    assert player.match.record[-1] == "attack XIX F3" == player.app.user.session.file.read().record[-1]
    player.press("u")
    assert player.prompt == "Undone: attack XIX F3" and player.match.record == PLANNING.record


@pytest.mark.parametrize("key", ["escape", "backspace"])
def test_both_keys_go_back(player, key):
    player.press("tab", "enter")
    assert "area that XVI attacks" in player.prompt
    player.press(key)
    player.sees("XVI Korps", "choose a troop")


def test_finishing_with_troops_idle_asks_first(player):
    player.press("d")
    assert "could still attack. Finish anyway?" in player.text and player.match is PLANNING
    player.press("d")
    assert "done" in player.match.record[PLANNING.length :]


def test_a_typed_move_completes_and_shows_its_odds(player):
    player.type(":at")
    player.press("tab", "x", "i", "x", "tab")
    player.sees("Tab completes: F2 F3 F5 F11")
    player.type("f7")
    player.press("enter")
    player.sees("The Manstein Plan bars F7", "attack XIX f7")
    player.press("backspace", "3")
    player.sees("Enter plays: attack XIX F3", "26/36")
    player.press("enter")
    assert player.match.record[-1] == "attack XIX F3"


def test_pasted_text_is_text_and_never_keys(player):
    player.post(events.Paste("ddq"))
    player.press(":")
    player.post(events.Paste("[b]x[/y]\x1b[2J"))
    player.press("enter")
    player.sees("'[b]x[/y]?[2J' does not begin a move")
    assert player.match is PLANNING


def test_a_hint_points_and_does_not_play(player):
    player.press("h")
    _, _, troop, area = player.prompt.partition(".")[0].split()
    assert f"attack {troop} {area}" in PLANNING.moves
    player.sees(f"{troop} attacks {area}")
    assert player.match.record == PLANNING.record


def test_any_area_can_be_looked_at(player):
    player.press("i", *["down"] * 6, *["left"] * 4, "right")
    player.sees("F9 Paris", "100 VP", "Borders F7 F8 F10")


def test_a_click_points_and_a_second_chooses(player):
    player.click("XIX³")
    player.sees("XIX Korps")
    player.click("XIX³")
    assert "area that XIX attacks" in player.prompt


def test_help_is_about_the_present_step_and_the_rules_show_their_sources(player):
    player.press("?")
    player.sees("Planning: arrows", "The goal")
    player.press("right")
    player.sees(*(key.does for key in GAME_KEYS[:20]))
    player.press("end")
    player.wait(lambda: GAME_KEYS[-1].does in player.text)
    player.press("right")
    player.sees("the front line")
    player.press("end")
    player.wait(lambda: "Maginot Line breached" in player.text)
    player.press("escape", "r", "right")
    player.sees("printed", "interpreted", "reconstructed  Every combat value")
    player.press("backspace", "l")
    player.sees("XXX attacks F12 Colmar from G3.")


def test_help_at_a_battle_asks_only_real_dice_to_be_entered(library):
    with running(library, played(TO_TURN_2[:10], allied="cadet")) as player:
        player.press("?")
        player.sees("Battle: the dice", "With real dice, roll each die")


def test_with_real_dice_a_battle_is_shown_in_full_with_what_came_of_it(library):
    with running(library, played(TO_TURN_2[:10], allied="cadet")) as player:
        player.press("enter")
        assert player.match.record[-1] == "roll 6", "a die was entered that nobody rolled"
        player.press("1", "enter")
        player.sees("Battle 5 of 5", "●   ●", "XXX", "7 v 3", "breached", "Germans +140 VP", "German 230")
        player.press("enter")
        player.sees("choose a beaten troop")


def test_the_computer_thinks_while_keys_still_work(library, monkeypatch):
    release, real = threading.Event(), advice.choose_move
    monkeypatch.setattr(advice, "choose_move", lambda *args: release.wait(30) and real(*args))
    with running(library, played(TO_TURN_2[:-2], allied="cadet")) as player:
        player.press("s")
        player.app.post_message(events.Key("d", "d"))
        player.wait(lambda: "is thinking" in player.text)
        player.app.post_message(events.Key("u", "u"))
        player.wait(lambda: "Undone: done" in player.text)
        release.set()
        player.press("tab")
        assert player.match.to_move == "german" and player.match.state.turn == 1


def test_on_a_full_disk_the_move_is_refused_and_can_be_made_later(player, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(disk.os, "fsync", full)
        player.press("enter", "enter")
        player.sees("The move was not made", "no space left on device")
        assert player.match is PLANNING
    player.press("enter", "enter")
    assert player.match.length == PLANNING.length + 1


def test_a_stale_screen_catches_up(player):
    other = SaveFile(player.app.user.session.file.path)
    other.write(other.read().play("attack XIX F3"))
    player.press("enter", "enter")
    player.sees("moved on in another window")
    assert player.match.record == (*PLANNING.record, "attack XIX F3")


@pytest.mark.parametrize("seed", range(2))
def test_random_keys_and_resizes_never_break_the_screen(library, france, seed):
    random = Random(seed)
    keys = [*(name for key in GAME_KEYS for name in key.actions if name != "q"), *["enter"] * 14, "x", "日"]
    match = Match.begin(france, seed=seed, seats={france.sides[seed % 2]: "random"})
    with running(library, match) as player:
        pester(player, random, 50, keys)
        assert player.app.user.session.file.read().record == player.match.record


@pytest.mark.parametrize("size", [(80, 24), (80, 40), (100, 40), (120, 40)])
def test_no_panel_is_cut_short(library, france, size):
    for match in [PLANNING, list(random_game(france, 3))[-1]]:
        with running(library, match, size=size) as player:
            player.press("s", "escape")
            assert "…" not in player.text and not re.search(r" (tu|tur|co|committ)$", player.text, re.MULTILINE)


def test_a_file_that_now_holds_another_game_is_left_alone(player):
    other = SaveFile(player.app.user.session.file.path)
    other.write(Match.begin(game_for(loader.load_builtin("red-thunder")), seed=1), overwrite=True)
    player.press("enter", "enter", "enter", "enter")
    player.sees("holds another game")
    assert other.read().game.scenario.id == "red-thunder"
