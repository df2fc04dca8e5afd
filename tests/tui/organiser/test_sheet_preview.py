from random import Random

import pytest
from openpyxl import Workbook
from textual import events

from support.driver import organising
from support.events import tournament
from support.monkey import pester


@pytest.fixture
def console(library):
    with organising(library, tournament([])) as player:
        yield player


def import_file(console, path):
    console.press("i")
    console.post(events.Paste(str(path)))
    console.press("enter")


def enrolled(console):
    return [(player.name, player.side, player.club) for player in console.event().book.players]


def test_marked_rows_are_explained_put_right_or_left_out_and_the_rest_are_added(console):
    rows = ["Name,Side", "Ann,German", "Bo,Italian", "Cy,Italian", ",Allied", "Di,Finnish", "Ed,Allied"]
    console.post(events.Paste("\n".join(rows)))
    console.sees("2 players, and 4 rows to check", "Row 3, column B ('Side'): 'Italian' is not a side")
    console.press("s", "g", "enter", "tab", "e", "Z", "enter", "down", "down", "x")
    console.sees("4 players, and 1 row to check", "left out")
    console.press("enter")
    assert enrolled(console) == [(name, "german", None) for name in ("Ann", "Bo", "Cy")] + [("Z", "allied", None)]


def test_columns_in_doubt_are_asked_about_before_anyone_is_added(console):
    console.post(events.Paste("Ad\tSoyad\tKulüp\tYer\nAli\tKaya\tBursa\tSalon"))
    console.sees("Which column is which?")
    console.press("escape", "enter", "right", "down", "down", "b", "down", "down", "c", "enter", "enter")
    assert enrolled(console) == [("Ali Kaya", None, "Bursa")]


def test_a_guessed_encoding_is_named_and_can_be_overruled(console, tmp_path):
    (tmp_path / "s.csv").write_bytes("Name\nZoë Müller\n".encode("mac-roman"))
    import_file(console, tmp_path / "s.csv")
    console.sees("Encoding guessed")
    console.press("f", "m", "enter", "enter")
    assert enrolled(console) == [("Zoë Müller", None, None)]


def test_the_worksheet_is_asked_for_when_two_could_be_the_roster(console, tmp_path):
    workbook = Workbook()
    for title, name in (("Saturday", "Ann"), ("Sunday", "Bo")):
        worksheet = workbook.create_sheet(title)
        worksheet.append(["Name"])
        worksheet.append([name])
    workbook.save(tmp_path / "s.xlsx")
    import_file(console, tmp_path / "s.xlsx")
    console.press("right", "enter", "enter")
    assert enrolled(console) == [("Bo", None, None)]


def test_no_keys_end_the_preview(console):
    random = Random(1)
    below = console.app.screen
    keys = [*"esxcfab", "enter", "enter", "tab", "up", "down", "left", "right"]
    for _ in range(60):
        if console.app.screen is below:
            console.post(events.Paste("Spring\nName\tSide\tFaction\nAnn\x1b[2J\tItalian\tAxis\n\tAllied\n田中\t\t\tx"))
        pester(console, random, 1, keys)
        if console.app._exit:
            break
