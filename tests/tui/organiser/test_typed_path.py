import shlex
import sys
from pathlib import Path

import pytest
from textual import events

from maproom.tui.organiser.typed_path import dropped_file, typed_path
from support.driver import organising
from support.events import tournament

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="a backslash is part of the path")


def escaped(path):
    return "".join(f"\\{char}" if char in " '()&" else char for char in str(path))


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "Jo's list (R&D) é.csv"
    path.write_text("Name,Side\nAnn,German\nBo,Allied\n", "utf-8")
    return path


@pytest.mark.parametrize(
    "dropped",
    [
        pytest.param(str, id="as it is"),
        pytest.param(lambda path: f'"{path}"', id="Windows Terminal"),
        pytest.param(lambda path: "& '" + str(path).replace("'", "''") + "'", id="PowerShell in an editor"),
        pytest.param(lambda path: escaped(path) + " ", id="macOS", marks=posix_only),
        pytest.param(lambda path: shlex.quote(str(path)) + " ", id="GNOME"),
        pytest.param(lambda path: path.as_uri() + "\r\n", id="URL"),
    ],
)
def test_a_dropped_file_is_found_however_the_terminal_writes_it(sheet, dropped):
    assert typed_path(dropped(sheet)) == sheet
    assert dropped_file(dropped(sheet)) == sheet


def test_a_missing_windows_path_keeps_its_backslashes_for_the_message():
    assert typed_path(r'"C:\Users\Jo Bloggs\new list.csv"') == Path(r"C:\Users\Jo Bloggs\new list.csv")


@pytest.mark.parametrize("pasted", ["Ann", "O'Brien", "", "''", "~nobody at all", "~\0", "file://[", "/Ann\n/Bo"])
def test_a_pasted_name_is_no_file_even_beside_a_file_of_that_name(pasted, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Ann").touch()
    assert dropped_file(pasted) is None


def test_a_sheet_dropped_on_the_console_is_previewed(library, sheet):
    with organising(library, tournament([])) as console:
        console.post(events.Paste(f'"{sheet}"'))
        console.sees("2 players", "Ann", "Bo")


def test_a_club_member_who_pastes_a_path_is_shown_nothing_of_the_file(library, sheet):
    with organising(library, tournament([])) as console:
        console.app.user.login = "jo"
        console.post(events.Paste(f'"{sheet}"'))
        assert "Ann" not in console.text
