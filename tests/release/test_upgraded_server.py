"""The folder of a server of release e44ac9d gains a database, and loses nothing, wherever that is cut short."""

import json
from datetime import datetime

import pytest

from maproom.saves.club.database import Database
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_file import SharedGameFile
from support import release
from support.club_store import is_killed, stored_files, stored_rows

GAMES = release.stored_json("server.expected.json")["games"]


@pytest.fixture
def club(home):
    return ClubFolder(release.copy_folder("server", home / "server"))


def path_of(club, name):
    return club.games.folder / GAMES[name]["file"]


def test_no_file_is_changed_and_a_finished_game_has_its_winner_and_date(club, maproom):
    before = stored_files(club.folder)
    assert "7 games had changed" in maproom("club", "index")[1]
    assert stored_files(club.folder) == before

    path = path_of(club, "finished")
    stored = json.loads(path.read_text())
    assert "result" not in stored
    summary = club.games.index.entry(path.stem).summary
    assert summary.outcome == SharedGameFile(path).read().outcome and summary.outcome.winners
    date = int(datetime.fromisoformat(stored["saved"]).timestamp())
    assert summary.waiting_since == date

    club.games.leave(path, "ann")
    assert club.games.index.entry(path.stem).summary.waiting_since == date


def test_an_upgrade_that_is_killed_again_and_again_ends_as_one_that_never_was(club, tmp_path):
    undisturbed = ClubFolder(release.copy_folder("server", tmp_path / "undisturbed"))
    undisturbed.games.index.scan()
    before = stored_files(club.folder)

    def upgrade():
        ClubFolder(club.folder).games.index.scan()

    assert is_killed(upgrade, Database, "_make_tables", call_number=1)
    kills = 0
    while is_killed(upgrade, Database, "run", call_number=2 + 3 * kills):
        kills += 1
    assert kills >= 3
    assert stored_rows(club.folder) == stored_rows(undisturbed.folder) and stored_files(club.folder) == before


def test_games_are_entered_in_the_order_in_which_they_ended_even_if_one_ends_meanwhile(club):
    for name, day in (("resigned", 1), ("finished", 2)):
        path = path_of(club, name)
        path.write_text(json.dumps(json.loads(path.read_text()) | {"saved": f"2020-01-0{day}T12:00:00Z"}))
    entered = []
    club.games.index.followers.append(lambda game, _: entered.append(game))
    club.games.file(path_of(club, "in-play")).update(lambda game: game.resign("bo"))
    club.games.index.scan()
    finished = [game.path for game in entered if game.summary.finished]
    assert finished == [path_of(club, name) for name in ("resigned", "finished", "in-play")]


def test_a_guest_upgrades_the_club_with_no_server_and_is_shown_the_progress(club, maproom, monkeypatch):
    monkeypatch.setattr("maproom.saves.storage.errors.SaveError.hides_paths", False)  # so that it is put back
    monkeypatch.setattr("maproom.tui.cli.guest.spawn.restrict_environment", lambda _: None)
    monkeypatch.setattr("maproom.tui.cli.guest.visit", lambda _: 0)
    monkeypatch.setattr("maproom.tui.cli.common.progress.QUIET_SECONDS", 0)
    code, _, error = maproom("guest", "newcomer")
    assert code == 0 and "Indexing games: 0 of 7" in error
    assert len(club.games.index.unfinished()) == 5
