"""What is secret stays out of the folder that can be published."""

import os
import stat
from pathlib import Path

import pytest
from markupsafe import Markup

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import private_links
from maproom.saves.printouts import print_event
from maproom.saves.printouts.markup import SIGNATURE
from maproom.saves.printouts.qr_code import qr_code
from maproom.saves.storage.site_address import AddressRecord
from maproom.saves.storage.tournament_file import TournamentFile
from support import release

SITE = "http://192.0.2.7:8040/"


@pytest.fixture
def file(tmp_path):
    return TournamentFile(release.copy_file("events/open-play.json", tmp_path))


def text_of(paths):
    return "".join(path.read_text("utf-8") for path in paths)


def test_the_notice_board_has_the_sites_code_and_only_a_players_slip_has_their_link(file):
    AddressRecord.of_event(file.path).renew(SITE)
    public, private = print_event(file)
    with_code = {path.name for path in public if qr_code(SITE) in text_of([path])}
    assert with_code >= {"index.html", "pairings-by-name.html", "pairings-by-table.html", "standings.html"}

    tournament = file.read()
    first_printing = text_of(private[-1:])
    slips = first_printing.split('<section class="player-slip">')[1:]
    published = text_of(public)
    assert len(slips) == len(tournament.book.players)
    assert tournament.book.link_key not in published
    for player in tournament.book.players:
        link = private_links.link_of(tournament, player.id, SITE)
        (slip,) = [slip for slip in slips if link in Markup(slip).striptags()]
        assert player.name in slip and qr_code(link) in slip
        assert private_links.token_of(tournament, player.id) not in published
    assert stat.S_IMODE(private[0].parent.stat().st_mode) == 0o700
    assert text_of(print_event(file).private[-1:]) == first_printing


def test_with_no_site_printing_leaves_the_event_alone_and_says_why_there_are_no_slips(file):
    before = file.path.read_bytes()
    public, private = print_event(file)
    assert file.path.read_bytes() == before
    assert "Start the site once" in text_of(private) and 'class="qr"' not in text_of(public)


def test_the_orders_that_the_release_left_among_the_public_sheets_go(file):
    file.print_folder.mkdir()
    for side in ("pact", "german"):
        (file.print_folder / f"orders-{side}.html").write_text(f"<!DOCTYPE html>{SIGNATURE}\nSickle cut")
    someone_elses = file.print_folder / "orders-for-lunch.html"
    someone_elses.write_text("Soup")
    print_event(file)
    assert "Sickle cut" not in text_of(file.print_folder.iterdir())
    assert someone_elses.read_text() == "Soup"


@pytest.mark.parametrize("private", ["out", "out/secret", "other/../out/secret"])
def test_the_private_folder_may_not_be_in_the_public_one(file, private, tmp_path):
    with pytest.raises(MaproomError, match="they would be published with the others"):
        print_event(file, tmp_path / "out", tmp_path / private)
    assert not (tmp_path / "out").exists()


def test_the_command_lists_only_paths_and_puts_the_private_folder_beside_any_other(
    file, maproom, tmp_path, monkeypatch
):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    code, output, errors = maproom("print", file.path, "--to", ".")
    paths = [Path(line) for line in output.splitlines()]
    assert (code, errors, paths[0]) == (0, "", Path("index.html"))
    assert all(path.is_file() for path in paths)
    assert paths[-1] == tmp_path / "out-private" / "orders-nato.html"
    slips = tmp_path / "out-private" / "player-slips.html"
    assert slips.is_file() and slips not in paths


def test_if_no_folder_can_be_made_beside_the_public_one_the_secrets_stay_with_the_event(file, tmp_path, monkeypatch):
    folder = tmp_path / "www" / "club"
    folder.mkdir(parents=True)
    monkeypatch.setattr(os, "access", lambda path, _mode: path != folder.parent)
    assert print_event(file, folder).private[0].parent == file.path.with_name("open-play-print-private")
