"""The installed command, on terminals that are old, oddly set or noisy."""

import re

import pytest

from maproom.tui.render import basic_colours, palette, terminal_kind
from support.events import tournament
from support.noise import ODD_SEQUENCES, bracketed, click_at
from support.terminal import MAPROOM, Terminal

FULL_COLOUR = re.compile(rb"\x1b\[[0-9;]*[34]8;[25];")


def cell_of(terminal, text):
    """The first cell of some text on an 80-column screen."""
    return terminal.cells[terminal.text.replace("\n", "").index(text)]


def test_a_logged_noisy_terminal_in_the_c_locale_plays_in_colour(library, tmp_path):
    log = tmp_path / "log"
    with Terminal("sh", "-c", f"exec {MAPROOM} play 2>{log}", LC_ALL="C", NO_COLOR="") as terminal:
        terminal.wait_for("Briefing")
        terminal.send("\rqs")
        terminal.wait_for("A name")
        terminal.send(b"\x1b[Op\xe9l" + b"".join(ODD_SEQUENCES) + click_at(20, 12) + bracketed("an") + b"\r")
        terminal.wait_until(library.checkpoint_path("plan").exists)
    assert terminal.output.isascii() and FULL_COLOUR.search(terminal.output)
    assert not log.read_text()


def test_sides_and_the_cursor_show_on_the_linux_console():
    with Terminal(MAPROOM, "play", TERM="linux") as terminal:
        terminal.wait_for("Briefing")
        terminal.send("\r")
        terminal.wait_for("choose the troop")
        assert [cell_of(terminal, troop).bg for troop in ("XXVI", "7A", "BEF")] == ["white", "blue", "magenta"]
        terminal.send("q")
        terminal.wait_for("Quit")
        assert cell_of(terminal, "Back to the game").reverse and not cell_of(terminal, "Save by name").reverse
    assert terminal.output.isascii() and not FULL_COLOUR.search(terminal.output)


def test_every_side_has_a_basic_colour_of_its_own():
    backgrounds = set()
    for shades in palette.SIDE_COLOURS.values():
        counter = palette.CellStyle(palette.COUNTER_TEXT, shades.counter, monochrome="reverse")
        backgrounds.add(basic_colours.rich_style(counter).bgcolor.number)
    assert backgrounds == {1, 2, 3, 4, 5, 6, 7}


@pytest.mark.parametrize(
    ("name", "says", "colours"),
    [
        *[(name, "", "basic") for name in ("linux", "xterm", "xterm-color", "rxvt-16color", "screen")],
        *[(name, "", "full") for name in ("xterm-256color", "xterm-kitty", "alacritty", "")],
        ("xterm", "truecolor", "full"),
        ("vt100", "", "none"),
    ],
)
def test_a_terminal_gets_the_colours_that_it_has(monkeypatch, name, says, colours):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("TERM", name)
    monkeypatch.setenv("COLORTERM", says)
    assert terminal_kind.colours() == colours


def test_an_unmarked_paste_in_the_console_is_previewed(library):
    file = library.start_tournament(tournament([]))
    with Terminal(MAPROOM, "organise", str(file.path)) as terminal:
        terminal.wait_for("no players yet")
        terminal.send("".join(f"Ann Lee {number}\tGerman\r" for number in range(100)))
        terminal.wait_for("100 players")
    assert not file.read().book.players
