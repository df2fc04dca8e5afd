import errno
import os
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError, StaleSave
from maproom.saves.storage.format import encode
from maproom.saves.storage.save_file import SaveFile
from support.games import played

FIRST = played([])
SECOND = FIRST.play("commit XIX")


@pytest.fixture
def file(tmp_path):
    file = SaveFile(tmp_path / "game.json")
    file.write(FIRST)
    return file


def test_the_previous_good_copy_is_kept(file):
    file.write(SECOND)
    assert file.read().plies == SECOND.plies
    assert SaveFile(disk.backup_of(file.path)).read().plies == FIRST.plies


def test_a_move_from_a_stale_screen_is_refused(file):
    other = SaveFile(file.path)
    other.read()
    file.write(SECOND)
    with pytest.raises(StaleSave):
        other.write(FIRST.play("commit XV"))
    other.write(other.read().play("roll 3"))
    assert file.read().record[-1] == "roll 3"


def test_a_new_game_never_replaces_a_save_of_the_same_name(file):
    before = file.path.read_bytes()
    with pytest.raises(StaleSave):
        SaveFile(file.path).create(played([]))
    assert file.path.read_bytes() == before


def test_of_many_writers_at_once_exactly_one_succeeds(file):
    rivals = [SaveFile(file.path) for _ in range(6)]
    for rival in rivals:
        rival.read()
    with ThreadPoolExecutor(6) as pool:
        errors = [future.exception() for future in [pool.submit(rival.write, SECOND) for rival in rivals]]
    assert sorted(type(error).__name__ for error in errors) == ["NoneType", *["StaleSave"] * 5]


def test_a_lock_that_is_not_freed_is_reported(file, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_SECONDS", 0)
    with disk.locked(file.path), pytest.raises(SaveError, match="another program has it locked"):
        file.write(SECOND)


def test_a_write_that_runs_out_of_room_changes_nothing(file):
    before = {path: path.read_bytes() for path in file.path.parent.iterdir()}
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(SaveError, match="file too large"):
            file.write(SECOND)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {path: path.read_bytes() for path in file.path.parent.iterdir()} == before
    file.write(SECOND)
    assert file.read().plies == SECOND.plies


KILLED_AT = """
import os, signal, sys
from pathlib import Path
from maproom.saves.storage.save_file import SaveFile
file = SaveFile(Path(sys.argv[1]))
match, left = file.read().play("commit XIX"), int(sys.argv[2])
def hook(event, args):
    global left
    if event in ("os.remove", "os.chmod", "os.link", "os.rename"):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(hook)
file.write(match)
"""


def test_a_kill_at_any_step_of_a_write_leaves_a_whole_save(file):
    seen = set()
    for step in range(20):
        file.write(FIRST, overwrite=True)
        code = subprocess.run([sys.executable, "-c", KILLED_AT, file.path, str(step)], check=False).returncode
        if code == 0:
            break
        assert code == -signal.SIGKILL
        seen.add(file.read().record)
    assert seen == {FIRST.record, SECOND.record}


GOOD = encode(FIRST, 1)
UNREADABLE = [
    b"my thesis",
    b'{"format": "maproom-save", "version": 2}',
    GOOD.replace(b'"rules_version": 1', b'"rules_version": 2'),
    GOOD.replace(b"commit BEF", b"commit BEX"),
]


@pytest.mark.parametrize("content", UNREADABLE, ids=["foreign", "newer format", "newer rules", "damaged"])
def test_a_file_that_would_not_open_is_never_written_over(tmp_path, content):
    path = tmp_path / "precious.json"
    path.write_bytes(content)
    with pytest.raises(SaveError):
        SaveFile(path).write(FIRST, overwrite=True)
    assert path.read_bytes() == content


def test_a_disk_without_hard_links_still_keeps_a_backup(file, monkeypatch):
    def refuse(*args):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    file.write(SECOND)
    assert SaveFile(disk.backup_of(file.path)).read().plies == FIRST.plies
