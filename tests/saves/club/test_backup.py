"""A backup holds the whole club, and a restore either puts all of it back or changes nothing."""

import json
import os
import sqlite3
import stat
import time
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from maproom.core.club.clock import DAY, Clock, TimeControl
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.saves.club.backup import archive, making, restoring
from maproom.saves.club.backup.making import make_backup
from maproom.saves.club.backup.restoring import restore_club
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from support import release
from support.club_store import is_killed, stored_files, stored_rows
from support.games import DATA, played

GAME = SharedGame(played([]), Participants(host="ann", players={"german": "ann", "allied": "bo"}))


@pytest.fixture(autouse=True)
def no_sync(monkeypatch):
    """It would wait for every other test's files too."""
    monkeypatch.setattr(os, "sync", lambda: None)


@pytest.fixture
def club():
    club = ClubFolder()
    club.prepare()
    club.members.write({"ann": Member(through_sshd=True)})
    club.games.begin(GAME)
    club.database.close()
    return club


@pytest.fixture
def backup(club, tmp_path):
    """Of the club as it was before its second game."""
    path = tmp_path / "club.zip"
    make_backup(club, path)
    club.games.begin(GAME)
    club.database.close()
    return path


def all_of(folder):
    return stored_files(folder), stored_rows(folder)


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_released_club_is_upgraded_backed_up_and_restored_whole_elsewhere(home, tmp_path, maproom, monkeypatch):
    club = ClubFolder(release.copy_folder("server", home / "server"))
    club.host_key.write_text("a secret")
    maproom("club", "index")
    club.database.set_fact("only in the database", "yes")
    path = tmp_path / "club.zip"
    assert "7 games and 1 event" in maproom("club", "backup", path)[1]
    assert mode_of(path) == 0o600

    monkeypatch.setenv("MAPROOM_HOME", str(tmp_path / "new machine"))
    assert maproom("club", "restore", path)[0] == 0
    restored = ClubFolder()
    assert all_of(restored.folder) == all_of(club.folder)
    assert mode_of(restored.folder) == 0o700 and mode_of(restored.host_key) == 0o600
    assert restored.members.path.stat().st_mtime_ns == club.members.path.stat().st_mtime_ns


def test_a_backup_and_a_database_of_format_1_open_whole():
    club, made = ClubFolder(), 1_790_000_000
    restore_club(club, DATA / "club-backup-format-1.zip")
    assert [(rung.member, rung.standing.change) for rung in club.results.ladder("blitzkrieg")] == [
        ("ann", 100),
        ("bo", -100),
    ]
    assert club.invitations.find("ANH6-B3JA-KJ3J", made).maker == "ann"
    assert club.notices.subscriptions.of("bo").address == "bos-topic"
    (game,) = club.games.index.unfinished_of("bo")
    chat = club.games.file(game.path).read().participants.chat
    assert chat[0].text == "Again?" and club.read_marks.unread("bo", game.id, chat) == []


def test_a_backup_of_format_1_has_todays_tables(club, tmp_path):
    """A change to the tables needs a new version of the database, and a way up to it."""
    restored = ClubFolder(tmp_path / "restored")
    restore_club(restored, DATA / "club-backup-format-1.zip")
    query = "SELECT m.name, c.name, c.type FROM sqlite_schema m, pragma_table_info(m.name) c ORDER BY 1, 2"
    assert restored.database.rows(query) == club.database.rows(query)


def test_a_restore_keeps_what_it_replaces_and_open_databases_follow(club, backup):
    before = all_of(club.folder)
    running = ClubFolder()
    assert len(running.games.index.unfinished()) == 2 and not running.has_been_restored()
    replaced = restore_club(club, backup).replaced
    assert len(running.games.index.unfinished()) == 1
    assert running.has_been_restored() and not running.has_been_restored() and not ClubFolder().has_been_restored()
    assert all_of(replaced) == before


def test_a_game_that_ends_during_a_backup_is_finished_in_the_restored_index(club, tmp_path):
    (game,) = club.games.index.unfinished()
    club.games.file(game.path).update(lambda game: game.add_chat("bo", "It looks bad"))

    def resign_meanwhile(_stage, files):
        club.games.file(game.path).update(lambda game: game.resign("bo"))
        return files

    make_backup(club, tmp_path / "club.zip", resign_meanwhile)
    before = all_of(club.folder)
    restore_club(club, tmp_path / "club.zip")
    assert all_of(club.folder) == before and club.games.index.entry(game.id).summary.finished


def test_no_clock_runs_on_between_a_backup_and_its_restore(club, tmp_path, monkeypatch):
    file = club.games.begin(GAME.with_participants(clock=Clock(TimeControl("days", DAY))))
    make_backup(club, tmp_path / "club.zip")
    next_week = int(time.time()) + 7 * DAY
    monkeypatch.setattr(time, "time", lambda: next_week)
    restore_club(club, tmp_path / "club.zip")
    assert file.read().participants.clock.time_left("german", next_week) == pytest.approx(DAY, rel=0.01)


def test_a_restore_never_falls_within_a_move(club, backup, monkeypatch):
    monkeypatch.setattr("maproom.saves.club.write_gate.LOCK_SECONDS", 0.01)

    def restore_and_resign(game):
        with pytest.raises(SaveError, match="has the club's games locked"):
            restore_club(club, backup)
        return game.resign("bo")

    club.games.file(club.games.index.unfinished()[0].path).update(restore_and_resign)
    assert len(list(club.games.folder.glob("*.json"))) == 2


def test_a_backup_replaces_only_a_backup_and_only_when_it_is_whole(club, backup, tmp_path, maproom):
    earlier = backup.read_bytes()
    assert is_killed(lambda: make_backup(ClubFolder(), backup), making, "_pack", call_number=2)
    assert backup.read_bytes() == earlier
    assert "2 games" in maproom("club", "backup", backup)[1]

    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Bo")
    assert "a file is there already" in maproom("club", "backup", letter)[2] and letter.read_text() == "Dear Bo"
    assert "inside the club's own folder" in maproom("club", "backup", club.folder / "club.zip")[2]
    assert "there is no such folder" in maproom("club", "backup", tmp_path / "nowhere" / "club.zip")[2]


@pytest.mark.parametrize(
    ("owner", "name", "call_number", "games"),
    [
        (os, "utime", 2, 2),
        (restoring, "_exchange", 1, 2),
        (disk, "set_aside", 1, 2),
        (restoring, "_has_moved_in", 1, 1),
        (disk, "sync_folder", 1, 1),
    ],
)
def test_a_killed_restore_leaves_the_old_club_or_the_new_and_can_be_run_again(
    club, backup, owner, name, call_number, games
):
    assert is_killed(lambda: restore_club(ClubFolder(), backup), owner, name, call_number)
    assert club.prepare() == []
    assert len(club.games.index.unfinished()) == games and club.games.index.scan() == 0
    restore_club(club, backup)
    assert len(club.games.index.unfinished()) == 1
    assert not [path for path in club.folder.parent.glob(".*") if path.is_dir()]


def repacked(change):
    """Returns a function that alters a backup. `change` alters its files, by name, and its manifest."""

    def alter(path):
        with ZipFile(path) as old:
            files = {name: old.read(name) for name in old.namelist()}
        manifest = json.loads(files.pop(archive.MANIFEST_NAME))
        change(files, manifest)
        with ZipFile(path, "w", ZIP_DEFLATED) as new:
            for name, data in (files | {archive.MANIFEST_NAME: json.dumps(manifest)}).items():
                new.writestr(name, data)

    return alter


def with_file(name, data=b"text"):
    def change(files, manifest):
        files[name] = data
        manifest["files"][name] = 0

    return repacked(change)


def newer_database():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("PRAGMA user_version = 2")
        return connection.serialize()


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 0xFF
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (Path.unlink, "no such file"),
        (lambda path: path.write_text("Dear Bo"), "it is not a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:-30]), "it is cut short"),
        (flip_a_byte, "it is damaged"),
        (repacked(lambda files, _: files.pop("members.json")), "its files are not those that it lists"),
        (repacked(lambda _, manifest: manifest.update(version=2, files=None)), "upgrade Maproom"),
        (with_file("club.sqlite", newer_database()), "made by a newer Maproom"),
        (with_file("club.sqlite", b"x" * 1000), "its database is damaged"),
        (with_file("members.json", b"{"), "its list of members can't be opened"),
        (with_file("members.json/inner"), "a file and a folder both claim"),
        (with_file("../outside"), "not a plain one within the club's folder"),
        (with_file("games/../../outside"), "not a plain one within the club's folder"),
        (with_file("/dev/null/outside"), "not a plain one within the club's folder"),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause_and_changes_nothing(club, backup, maproom, alter, cause):
    before = all_of(club.folder)
    alter(backup)
    code, _, error = maproom("club", "restore", backup)
    assert code == 1 and cause in error
    assert all_of(club.folder) == before
    assert {path.name for path in club.folder.parent.iterdir()} <= {"server", ".server.lock"}


@pytest.mark.parametrize("limit", ["SIZE_LIMIT_GIB", "FILE_COUNT_LIMIT"])
def test_a_backup_past_a_limit_is_neither_restored_nor_made(club, backup, maproom, monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 0)
    assert "which is the limit" in maproom("club", "restore", backup)[2]
    assert "which is the limit" in maproom("club", "backup", backup.with_name("other.zip"))[2]
