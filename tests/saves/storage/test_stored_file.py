"""Every kind of stored file, with every kind of damage."""

import errno
import json
import os
import re
import shlex
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import pytest

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.club.members import Member, MembersFile
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.puzzle_file import PuzzleFile
from maproom.saves.storage.record_file import RecordFile
from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.settings import Settings, SettingsFile
from maproom.saves.storage.stored_file import UnopenableFile
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.scenarios import busy_file
from maproom.tui.session.new_match import new_companion
from support.games import DATA, played

MATCH = played([])


class Kind(NamedTuple):
    file_type: type
    content: Any
    read: Callable = lambda file: file.read()


KINDS = {
    "save": Kind(SaveFile, MATCH),
    "companion": Kind(SaveFile, new_companion()),
    "tournament": Kind(TournamentFile, TournamentFile(DATA / "event-format-1.json").read()),
    "club campaign": Kind(TournamentFile, TournamentFile(DATA / "event-format-1-open-play.json").read()),
    "shared game": Kind(SharedGameFile, SharedGame(MATCH, Participants(host="ann", players={"german": "ann"}))),
    "members": Kind(MembersFile, {"ann": Member(through_sshd=True)}, MembersFile.current),
    "record": Kind(RecordFile, RecordFile(DATA / "record-format-1.json").read(), RecordFile.current),
    "puzzles": Kind(PuzzleFile, PuzzleFile(DATA / "puzzles-format-1.json").read(), PuzzleFile.current),
    "settings": Kind(SettingsFile, Settings(theme="monochrome")),
}


def rewriting(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def cut_short(data):
    """Within a string, since settings that are cut between two lines are still good."""
    return data[: data.rindex(b'"')]


def altered(data):
    """Still valid JSON or TOML."""
    if not data.startswith(b"{"):
        return data.replace(b"monochrome", b"pink")
    fields = json.loads(data)
    if "moves" in fields:
        fields["moves"].append("commit NOBODY")
    elif "games" in fields:
        fields["games"][0]["ended"] = "yesterday"
    elif "progress" in fields:
        fields["progress"]["daily_days"] = ["yesterday"]
    else:
        fields["members"]["ann"] = 7
    return json.dumps(fields).encode()


def replace_with_folder(path):
    path.unlink()
    path.mkdir()


DAMAGES = {
    "cut short": rewriting(cut_short),
    "empty": rewriting(lambda data: b""),
    "only a byte order mark": rewriting(lambda data: b"\xef\xbb\xbf"),
    "zeros": rewriting(lambda data: bytes(len(data))),
    "missing": os.unlink,
    "altered": rewriting(altered),
    "wrong shape": rewriting(lambda data: b"[1]"),
    "newer": rewriting(lambda data: re.sub(rb'(version"?(:| =)) ?1', rb"\1 99", data, count=1)),
    "a folder": replace_with_folder,
    "unreadable": lambda path: path.chmod(0),
}


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(params=list(KINDS))
def kind(request):
    return KINDS[request.param]


@pytest.fixture
def path(kind, tmp_path):
    """A good file with a good backup."""
    file = kind.file_type(tmp_path / "it's mine.json")
    file.write(kind.content)
    file.write(kind.content)
    return file.path


def contents(folder):
    return [path.read_bytes() for path in folder.iterdir() if path.is_file() and os.access(path, os.R_OK)]


@pytest.fixture
def permissions_bind_root(monkeypatch):
    """Root may read any file, and CI runs as root. So a file that nobody may read is refused here, as for a user."""
    real_open = busy_file.open_to_read

    def open_to_read(path):
        if not path.stat().st_mode & stat.S_IRUSR:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        return real_open(path)

    monkeypatch.setattr(busy_file, "open_to_read", open_to_read)


@pytest.mark.usefixtures("permissions_bind_root")
@pytest.mark.parametrize("damage", DAMAGES)
def test_the_message_gives_a_command_that_restores_the_backup_and_keeps_the_file(kind, path, damage, maproom):
    good = disk.backup_of(path).read_bytes()
    DAMAGES[damage](path)
    if damage == "unreadable" and sys.platform == "win32":
        pytest.skip("chmod can't make a file unreadable")
    damaged_inodes = [each.stat().st_ino for each in path.parent.glob("*.json")]

    with pytest.raises(UnopenableFile) as refusal:
        kind.read(kind.file_type(path))
    _, command = str(refusal.value).split("To restore that: maproom ")
    assert maproom(*shlex.split(command))[0] == 0

    assert path.read_bytes() == good == disk.backup_of(path).read_bytes()
    assert [each.stat().st_ino for each in path.parent.glob("*.set-aside-1")] == damaged_inodes


@pytest.mark.parametrize("damage", ["cut short", "empty", "only a byte order mark", "missing", "altered"])
def test_no_later_write_destroys_the_backup(kind, path, damage):
    backup = disk.backup_of(path)
    good = backup.read_bytes() + b"\n\n"  # unlike anything that is written later
    backup.write_bytes(good)
    DAMAGES[damage](path)
    file = kind.file_type(path)
    for _ in range(3):
        with suppress(MaproomError):
            file.write(kind.content)
    assert good in contents(path.parent)


@pytest.mark.parametrize("kind", ["tournament", "shared game", "members", "record", "puzzles"], indirect=True)
@pytest.mark.parametrize("damage", ["cut short", "empty", "missing"])
def test_a_change_to_a_lost_file_is_refused_and_offers_the_backup(kind, path, damage):
    DAMAGES[damage](path)
    before = sorted(contents(path.parent))
    with pytest.raises(UnopenableFile, match="maproom restore"):
        kind.file_type(path).update(lambda content: kind.content)
    assert sorted(contents(path.parent)) == before


@pytest.mark.parametrize("damage", ["zeros", "a folder"])
def test_a_damaged_backup_does_no_harm_to_a_good_file(kind, path, damage):
    DAMAGES[damage](disk.backup_of(path))
    file = kind.file_type(path)
    with pytest.raises(SaveError, match="it opens as it is"):
        file.restore_backup()
    file.write(file.read())
    assert file.fault() is None and file.has_good_backup()


def test_a_damaged_backup_is_neither_offered_nor_restored(kind, path, maproom):
    DAMAGES["altered"](disk.backup_of(path))
    DAMAGES["cut short"](path)
    before = sorted(contents(path.parent))
    with pytest.raises(UnopenableFile) as refusal:
        kind.file_type(path).read()
    assert "restore" not in refusal.value.cause_and_advice
    assert "its backup can't be opened either" in maproom("restore", path)[2]
    assert sorted(contents(path.parent)) == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_notepad_has_saved_again_is_good(kind, path, encoding):
    text = path.read_text("utf-8").replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding, errors="replace"))
    assert kind.file_type(path).fault() is None


def test_a_second_damaged_file_does_not_replace_the_first(tmp_path):
    file = SaveFile(tmp_path / "game.json")
    file.write(MATCH)
    file.write(MATCH)
    kept = []
    for text in ("first", "second"):
        file.path.write_text(text)
        kept.append(file.restore_backup())
    assert [path.read_text() for path in kept] == ["first", "second"]


@pytest.mark.parametrize("damage", ["cut short", "altered", "missing"])
def test_a_save_that_will_not_open_is_listed_with_its_backup_and_deleting_it_keeps_that(library, damage):
    file = library.start(MATCH)
    file.write(MATCH.play("commit XIX"))
    DAMAGES[damage](file.path)
    damaged, backup = library.games()
    assert damaged.fault and backup.is_backup and library.to_continue() == damaged
    library.delete(damaged)
    assert file.read().record == MATCH.record


def test_deleting_a_save_whose_damage_the_list_cannot_see_keeps_both_copies(library):
    file = library.start(MATCH)
    file.write(MATCH.play("commit XIX"))
    unchecked = json.loads(altered(file.path.read_bytes())) | {"checksum": None}
    file.path.write_text(json.dumps(unchecked))
    (entry,) = library.games()
    library.delete(entry)
    assert file.read().record == MATCH.record and json.dumps(unchecked).encode() in contents(file.path.parent)


def test_deleting_a_damaged_save_with_no_backup_sets_it_aside(library):
    file = library.start(MATCH)
    file.path.write_text("{")
    library.delete(library.to_continue())
    assert not list(library.games()) and b"{" in contents(file.path.parent)


def test_a_good_save_is_listed_without_being_replayed(library, monkeypatch):
    file = library.start(MATCH.play("commit XIX"))
    file.path.write_text(json.dumps(json.loads(file.path.read_bytes()), indent=4))
    monkeypatch.setattr(SaveFile, "_decode", lambda *_: pytest.fail("it was replayed"))
    assert library.to_continue().summary.checksum is not None
