"""Control codes and markup in a user's text are shown, and never obeyed."""

import io
import logging

import pytest
from msgspec.structs import replace

from maproom.core.display.scene import Card, Note
from maproom.core.tournament.book import Orders
from maproom.saves.club.folder import ClubFolder
from maproom.tui.linemode.line_io import LineIO
from maproom.tui.render.plain_text import markdown
from maproom.tui.server import server_log
from support.driver import organising
from support.events import club_night, started

CODES = "\x1b[2J\x9b\u202e"
SHOWN = "?[2J??"


def test_line_mode_keeps_only_line_feeds_and_tabs():
    written = io.StringIO()
    LineIO(io.StringIO(), written).say(f"a{CODES}\r", "\tb")
    assert written.getvalue() == f"a{SHOWN}?\n\tb\n"


def test_print_lists_a_folder_whose_name_has_control_codes(library, maproom, tmp_path):
    path = library.start_tournament(club_night()).path
    code, output, _ = maproom("print", path, "--to", tmp_path / "a\x9b2J\u202e")
    assert code == 0 and output.count("a?2J?") == len(output.splitlines())


def test_the_rules_make_no_html_or_link_of_a_scenarios_words():
    text = markdown("<img src=x>", [Card("A", (Note(r"![a](b) \<b> 1 < 2"),))])
    assert text.startswith(r"# \<img src=x>") and text.endswith(r"![a\](b) \\\<b> 1 < 2")


def test_the_servers_log_has_no_control_code_or_forged_entry(home, monkeypatch):
    monkeypatch.setattr(server_log, "log", logging.Logger("test"))
    monkeypatch.setattr(logging, "raiseExceptions", True)  # so that it is put back
    club_folder = ClubFolder()
    club_folder.prepare()
    server_log.keep_log(club_folder)
    server_log.log.info("gone: %s", f"{CODES}\n2030-01-01 00:00:00 ann is in")
    server_log.log.handlers[0].close()
    first, second = club_folder.log.read_text("utf-8").splitlines()
    assert first.endswith(f"gone: {SHOWN}") and second.startswith("    2030")


@pytest.mark.parametrize(
    ("keys", "sign"),
    [("e p", "╭"), ("tab enter", "Place 1"), ("tab enter enter", "╭"), ("tab e", "╭"), ("q s", "╭"), ("o p", "╭")],
)
def test_dialogs_show_a_stored_events_text_as_text(library, keys, sign):
    event = started(club_night())
    event = event.with_changes(
        settings=replace(event.book.settings, name=CODES),
        players=tuple(replace(player, name=f"A{CODES}") for player in event.book.players),
        orders=(Orders(round=0, side="pact", plan=CODES),),
    )
    with organising(library, event) as console:
        console.press(*keys.split())
        console.sees(sign, SHOWN)
        assert all(line.isprintable() for line in console.lines)
