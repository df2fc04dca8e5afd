"""The installed command on a real pseudo-terminal."""

import re
import sys

import pytest

from maproom.core.computer import hint_plan
from maproom.saves.storage.save_file import SaveFile
from support.games import TO_TURN_2, played
from support.terminal import MAPROOM, PATIENCE, Terminal

COLOUR = re.compile(rb"\x1b\[[0-9;]*[34]8;[25];")


def last_record(library):
    return SaveFile(library.to_continue().path).read().record


@pytest.mark.parametrize("ending", ["kill", "hang-up", "hang-up without a signal"])
def test_a_move_that_was_shown_survives(library, ending):
    with Terminal(MAPROOM, "play", "--seed", "1", controlling=ending != "hang-up without a signal") as terminal:
        terminal.wait_for("Briefing")
        terminal.send("\r\r")
        terminal.wait_for("5 battles")
        terminal.process.kill() if ending == "kill" else terminal.hang_up()
        assert terminal.process.wait(PATIENCE) != 0
    assert "commit XIX" in last_record(library)
    with Terminal(MAPROOM) as terminal:
        terminal.wait_for("Continue")
        terminal.send("\r")
        terminal.wait_for("5 battles")


def test_keys_typed_ahead_go_to_the_screens_they_were_meant_for(library):
    with Terminal(MAPROOM, "play", "--dice", "typed") as terminal:
        terminal.wait_for("Briefing")
        terminal.send("\r:commit xv\r3\rqsdud quits\r5\r")
        terminal.wait_for("Battle 1 of 5")
        terminal.send("qq")
        terminal.settle()
        assert terminal.process.wait(PATIENCE) == 0
    record = last_record(library)
    assert (
        "commit XV" in record and record[-2:] == ("roll 3", "roll 5") and library.checkpoint_path("dud quits").exists()
    )


def tour(terminal):
    steps = [("", "Quick game"), ("n", "Opponent"), ("\r", "Briefing"), ("\r?\t\t", "front line"), ("qr\t", "Starts")]
    for keys, sight in [*steps, ("q\r", "5 battles"), ("q", "Save by name"), ("l", "v marshal")]:
        terminal.send(keys)
        terminal.wait_for(sight)


def test_ascii_mode_sends_only_ascii():
    with Terminal(MAPROOM, "--ascii") as terminal:
        tour(terminal)
    assert terminal.output.isascii() and COLOUR.search(terminal.output)


def test_no_color_sends_no_colour():
    with Terminal(MAPROOM, NO_COLOR="1") as terminal:
        tour(terminal)
    assert not COLOUR.search(terminal.output)


CRASHING = """
import sys
from maproom.tui import cli
from maproom.tui.screens.game.selection import Selection
Selection.prompt = lambda self: 1 / 0
sys.exit(cli.main(["play"]))
"""


def test_a_crash_is_one_line_and_a_log(home):
    with Terminal(sys.executable, "-c", CRASHING) as terminal:
        terminal.wait_for("maproom: stopped by an unexpected ZeroDivisionError")
        assert terminal.process.wait(PATIENCE) == 1
    assert b"Traceback" not in terminal.output and "Traceback" in (home / "crash.log").read_text()


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}, {"TERM": "ansi", "LC_ALL": "POSIX"}])
def test_small_updates_leave_the_screen_as_a_full_redraw_would(library, env):
    library.save_as(played([*TO_TURN_2, "attack XXX F12"]), "plan")
    with Terminal(MAPROOM, "play", "plan", size=(120, 40), **env) as terminal:
        for keys, sight in [("", "XXVI Korps"), ("\t", "XVI Korps"), ("\t", "XV Korps"), ("\r", "attacks F2")]:
            terminal.send(keys)
            terminal.wait_for(sight)
        terminal.send("\t")
        terminal.wait_for("attacks F3")
        terminal.settle()
        patched = terminal.cells
        for keys, sight in [("?", "The goal"), ("q", "attacks F3")]:
            terminal.send(keys)
            terminal.wait_for(sight)
        terminal.settle()
        assert terminal.cells == patched


@pytest.mark.parametrize("way", ["ctrl+c in a dialog", "terminate"])
def test_leaving_puts_the_terminal_back(way):
    with Terminal(MAPROOM, "play") as terminal:
        terminal.wait_for("Briefing")
        terminal.send("qs")
        terminal.wait_for("A name")
        terminal.process.terminate() if way == "terminate" else terminal.send("\x03")
        terminal.settle(1)
        assert terminal.process.wait(PATIENCE) == 0
    assert b"\x1b[?1049l" in terminal.output


# With time to finish its search, the hint is the same on a slow machine as on a fast one.
UNHURRIED = """
import sys
from maproom.tui import cli
from maproom.tui.session import thinking
thinking.SECONDS = 3600
sys.exit(cli.main(["play", "plan"]))
"""


def test_an_enter_typed_straight_after_a_hint_plays_the_hint(library):
    match = played([*TO_TURN_2, "attack XXX F12"])
    hinted = hint_plan(match)[0]
    library.save_as(match, "plan")
    with Terminal(sys.executable, "-c", UNHURRIED) as terminal:
        terminal.wait_for("choose a troop")
        terminal.send("h\r")
        terminal.wait_for(f"→{hinted.split()[-1]}")
    assert last_record(library)[-1] == hinted
