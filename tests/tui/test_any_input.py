"""Clicks, focus reports, pastes and stray bytes, as a terminal sends them."""

from itertools import permutations

import pytest

from maproom.tui.organiser.pasted_text import is_pasted
from maproom.tui.screens.dialogs.option_search import find_option
from maproom.tui.screens.user import User
from maproom.tui.widgets.terminal_input import Burst, InputParser
from support.driver import organising, running
from support.events import entrants, tournament
from support.noise import ODD_SEQUENCES, bracketed, click_at

FOCUS_LOST = b"\x1b[O"


def parsed(*pieces):
    """What the parser makes of pieces that come close together, and then of a silence."""
    now = 0
    parser = InputParser(clock=lambda: now)
    messages = []
    for piece in pieces:
        messages += [*parser.feed(piece), *parser.tick()]
    now = 60
    return [*messages, *parser.tick()]


def place_of(player, text):
    y = next(y for y, line in enumerate(player.lines) if text in line)
    return player.lines[y].index(text), y


def names(player):
    return [entrant.name for entrant in player.event().book.players]


@pytest.mark.parametrize("sequence", ODD_SEQUENCES)
def test_an_odd_sequence_types_nothing_and_swallows_nothing(sequence):
    *others, last = parsed(sequence.decode(), "\x1b[A")
    assert last.key == "up"
    assert not [message for message in others if getattr(message, "is_printable", isinstance(message, Burst))]


def test_what_comes_in_pieces_is_put_together():
    assert [key.key for key in parsed("\x1b", "[", "B", "x", "\ufffd", "\x1b")] == ["down", "x", "escape"]
    assert [paste.text for paste in parsed("\x1b[20", "0~Ann\x1b[A", "\rBo\x1b[2", "01~")] == ["Ann\x1b[A\rBo"]
    assert [burst.text for burst in parsed("Ann Lee\rB", "o", "b\r")] == ["Ann Lee\rBob\r"]


def test_a_single_key_waits_for_nothing_and_a_paste_with_no_end_not_for_ever():
    assert [key.key for key in InputParser().feed("n\x1b[C")] == ["n", "right"]
    assert [paste.text for paste in parsed("\x1b[200~Ann")] == ["Ann"]


def test_a_form_takes_text_after_any_click_or_loss_of_focus(library):
    with organising(library, tournament([])) as player:
        player.press("a")
        player.send(click_at(*place_of(player, "One line will do")) + b"A")
        player.send(FOCUS_LOST + bracketed("nn"))
        player.send(click_at(500, 500) + b"a\xe9")
        player.send(click_at(*place_of(player, "Club")))
        player.send(b"Ghent\r")
        assert [(entrant.name, entrant.club) for entrant in player.event().book.players] == [("Anna", "Ghent")]


def test_a_double_click_chooses_once(library):
    with running(library) as player:
        player.send(click_at(*place_of(player, "New game")) * 2)
        player.sees("Opponent")
        player.press("escape")
        assert "Opponent" not in player.text


@pytest.mark.parametrize("before", ["", "a"])
def test_an_unmarked_paste_is_previewed(library, before):
    with organising(library, tournament([])) as player:
        player.type(before)
        player.send(b"name,side\rann lee,German\rbob ray,Allied\r")
        player.sees("2 players")
        assert names(player) == []


def test_keys_typed_ahead_in_the_console_still_run(library):
    with organising(library, tournament(entrants(1, 1))) as player:
        player.send(b"aAnn Lee\rBob Ray\r")
        assert names(player)[2:] == ["Ann Lee", "Bob Ray"]


@pytest.mark.parametrize(
    "text", ["Ann", "Łukasz\r", "ann lee\r", "ann\nbob", "1. Ann Lee\r2. Bo", "\tName\tSide\r", '"Lee, Ann",German']
)
def test_what_looks_pasted(text):
    assert is_pasted(text, in_field=False)


_NAMES = """Al Bo Cy Ed Jo Di An Ng Dan Daniel Adam Ann Anna Ian Nina Sam Ola Oop Eve Ash Nash Hans
    DJ JJ A.J. deVries diMaggio d'Arcy al-Amin O'Neil McCoy Émile Åsa Łukasz İpek Đức Nguyễn
    Дан Ян Άννα 王 伟 李娜 さくら 민준 דן علي अमित"""
NAMES = _NAMES.split()


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_no_list_of_names_runs_as_keys(case):
    for one, other in permutations(map(case, NAMES), 2):
        for text in (f"{one} {other}\r", f"{one}\r{other}\r", f"{one}\n{other}", f"\r{one}\t{other}\r"):
            assert is_pasted(text, in_field=False), text
        assert is_pasted(f"{one}\r{other}\r", in_field=True), one
        assert is_pasted(f"{one}\r", in_field=False), one


@pytest.mark.parametrize("text", ["王 伟\r李 娜\r", "dan\r", "adam\r", "al\nbo\ncy"])
def test_an_unmarked_paste_changes_no_player(library, text):
    with organising(library, tournament(entrants(1, 1))) as player:
        before = player.event().book
        player.press("right")
        player.send(text.encode())
        player.sees(text.split()[0])
        assert player.event().book == before


@pytest.mark.parametrize(
    "keys",
    [
        "nnn\rnn",
        "\rG2\r",
        "12\rg2\r3\ra1\r",
        "/ann lee\rg",
        "iplayers.csv\r\r",
        "i/home/a b.csv\r",
        "aAnn Lee\r",
        "ogp\tp\tp\rAll for Sedan.\t",
        "\t\t\r",
    ],
)
def test_what_looks_typed(keys):
    assert not is_pasted(keys, in_field=False)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *[("cat", "cat"), ("CATH", "cath"), ("c", "carl"), ("cc", "cath"), ("catx", "cat"), ("x", "nobody")],
        *[(" ", "ann"), ("a ", "Ann Lee"), ("ann l", "Ann Lee"), ("alli", "the Allies"), ("emi", "Émile")],
    ],
)
def test_a_choice_row_finds_by_what_is_typed(typed, expected):
    options = {name: name for name in ["nobody", "ann", "Ann Lee", "carl", "cath", "cat", "the Allies", "Émile"]}
    letters, value = "", "nobody"
    for key in typed:
        letters, value = find_option(options, value, letters, key)
    assert value == expected


def test_a_login_is_found_by_typing_it(library, monkeypatch):
    monkeypatch.setattr(User, "club_logins", ["ann", "carl", "cat", "tom"])
    with organising(library, tournament(entrants(1, 1))) as player:
        player.press("right", "enter", "enter")
        player.send(click_at(*place_of(player, "Login")))
        player.type("cat")
        player.press("enter")
        assert player.event().book.players[0].login == "cat"
