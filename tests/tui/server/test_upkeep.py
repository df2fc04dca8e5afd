"""Whatever is deleted under a running server, it recovers or names the cause."""

import shutil
import stat

import psutil
import pytest

from maproom.saves.club.backup.making import make_backup
from maproom.saves.club.folder import ClubFolder
from maproom.tui.server.index_upkeep import SCAN_SECONDS, take_turn_to_scan
from maproom.tui.server.keys import asyncssh, host_key, key_text
from support.driver import club_app, driving
from support.ssh import Server, key_of, wait_until


def delete(path):
    """In one step, so that the server never meets a folder that is half emptied."""
    path.rename(path.with_name(f"{path.name}-deleted"))


def test_the_folders_presence_and_host_key_come_back(server):
    ann = server.connect("ann")
    folder = server.club_folder.folder
    names = ("games", "events", "online", "host_key")
    for name in names:
        delete(folder / name)
    bo = server.connect("bo", expect="On now (2): ann, bo")
    bo.send("g")
    ann.wait_for("To watch")
    assert asyncssh.read_private_key(folder / "host_key").get_fingerprint() in server.greeting
    assert stat.S_IMODE((folder / "host_key").stat().st_mode) == 0o600
    for name in names:
        assert f"{folder / name} had gone" in server.log


def test_the_lobby_stands_until_its_folders_come_back(home):
    with driving(club_app(home)) as driver:
        delete(home / "server")
        driver.press("e", "escape")  # a refusal, after which the lobby reads its folders
        assert "On now (0)" in driver.text


def test_a_file_in_a_folders_place_is_named(server):
    games = server.club_folder.games.folder
    while not games.is_file():  # the server may make the folder again between these two steps
        games.rmdir()
        games.touch()
    try:
        ann = server.connect("ann", expect="a file is in the place of the folder games", size=(120, 24))
    finally:
        games.unlink()
    assert str(server.home).encode() not in ann.output and f"can't make {games}" in server.log


def test_with_its_whole_folder_gone_an_open_server_gives_nobodys_name_away(home):
    with Server(home, "--open", members=["ann"]) as server:
        ann = server.connect("ann")
        folder = server.club_folder.folder
        delete(folder)
        with pytest.raises(asyncssh.PermissionDenied):
            server.log_in("ann", "stranger")
        assert "members.json: there is no such file" in server.log
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
        shutil.copy(home / "server-deleted" / "members.json", folder)
        server.connect("ann")
        ann.send("g")
        ann.wait_for("Briefing")


def test_the_temporary_and_working_folders_may_go_and_nobody_is_put_out(home, tmp_path_factory, monkeypatch):
    temporary, working = tmp_path_factory.mktemp("t"), tmp_path_factory.mktemp("w")
    monkeypatch.setenv("TMPDIR", str(temporary))
    with Server(home, members=["ann", "bo"], cwd=working) as server:
        ann = server.connect("ann")
        (old_fork_server,) = (process for process in server.descendants() if process.children())
        shutil.rmtree(temporary)
        working.rmdir()
        server.connect("bo")
        ann.wait_for("On now (2)")
        assert "through a new socket" in server.log
        ann.send("q")
        assert ann.wait_closed() == 0
        wait_until(lambda: old_fork_server.status() == psutil.STATUS_ZOMBIE)
    assert server.process.returncode == 0


def test_a_deleted_database_is_built_again_under_those_who_are_connected(server):
    ann = server.connect("ann")
    ann.send("g")
    ann.wait_for("Briefing")
    server.club_folder.database.path.unlink()
    server.connect("bo", expect="To watch")
    wait_until(lambda: "has been built from the files of 1 game" in server.log)


def test_a_restore_under_a_running_server_brings_its_members_and_host_key(home, tmp_path, maproom):
    elsewhere = ClubFolder(tmp_path / "elsewhere")
    elsewhere.prepare()
    elsewhere.members.add_key("ann", key_text(key_of("ann")))
    elsewhere.members.add_key("bo", key_text(key_of("bo")))
    fingerprint = host_key(elsewhere.host_key).get_fingerprint()
    make_backup(elsewhere, tmp_path / "club.zip")
    with Server(home, members=["ann"]) as server:
        ann = server.connect("ann")
        assert maproom("club", "restore", tmp_path / "club.zip")[0] == 0
        ann.wait_for("restored from a backup. Please connect again")
        wait_until(lambda: "the club has been restored" in server.log)
        assert server.connect("bo").connection.get_server_host_key().get_fingerprint() == fingerprint
    assert "listening on" in server.log


def test_a_clubs_processes_scan_in_turn_even_if_the_time_is_put_back():
    ClubFolder().prepare()
    times = (1000, 1001, 1000 + SCAN_SECONDS, 1001 + SCAN_SECONDS, 500)
    assert [take_turn_to_scan(ClubFolder(), now) for now in times] == [True, False, True, False, True]
