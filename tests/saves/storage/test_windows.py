"""What Windows does to files, simulated where this is another system."""

import errno
import os
import shutil
import sys
from collections import Counter
from pathlib import Path, PureWindowsPath

import pytest

from maproom.saves.printouts import write_all
from maproom.saves.storage import file_names
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.save_file import SaveFile
from maproom.saves.storage.settings import Settings
from maproom.scenarios import busy_file
from support.events import tournament
from support.games import ROOT, played

FIRST = played([])
SECOND = FIRST.play("commit XIX")
EVENT = tournament([])


@pytest.fixture
def make_busy(monkeypatch):
    """Makes a method of Path meet a sharing violation so many times for each file, and counts the attempts."""
    monkeypatch.setattr(busy_file, "_PAUSE_SECONDS", 0)

    def patch(method_name, times):
        method = getattr(Path, method_name)
        attempts = Counter()

        def refusing(path, *args, **kwargs):
            is_new_file = args == ("xb",)
            if not is_new_file:
                attempts[path] += 1
                if attempts[path] <= times:
                    raise PermissionError(errno.EACCES, "The process cannot access the file")
            return method(path, *args, **kwargs)

        monkeypatch.setattr(Path, method_name, refusing)
        return attempts

    return patch


@pytest.fixture
def no_links(monkeypatch):
    def refuse(*args, **kwargs):
        raise OSError(errno.EINVAL, "A required privilege is not held by the client")

    monkeypatch.setattr(os, "symlink", refuse)
    monkeypatch.setattr(os, "link", refuse)


@pytest.mark.parametrize("method_name", ["replace", "unlink", "open"])
def test_every_kind_of_file_waits_for_a_program_that_has_it_open(library, make_busy, method_name, tmp_path):
    file = library.start(FIRST)
    write_all(EVENT, tmp_path / "sheets")
    attempts = make_busy(method_name, times=3)
    file.write(SECOND)
    assert SaveFile(file.path).read().plies == SECOND.plies
    library.settings.write(Settings(ascii=True))
    assert library.settings.read().ascii
    assert all(path.exists() for path in write_all(EVENT, tmp_path / "sheets").public)
    library.delete(library.to_continue())
    assert not list(library.games())
    assert max(attempts.values()) > 3


def test_a_file_that_stays_open_gets_a_message_and_is_left_whole(library, make_busy, monkeypatch):
    file = library.start(FIRST)
    monkeypatch.setattr(busy_file, "WAIT_SECONDS", 0.01)
    make_busy("replace", times=10**9)
    with pytest.raises(SaveError, match="another program has it open"):
        file.write(SECOND)
    assert SaveFile(file.path).read().plies == FIRST.plies


def test_an_event_kept_elsewhere_is_printed_without_links(library, maproom, no_links, tmp_path):
    path = tmp_path / "Łódź open.json"
    library.start_tournament(EVENT, path)
    library.open_tournament(path)
    assert [entry.path for entry in library.tournaments()] == [path]
    code, output, _ = maproom("print")
    assert code == 0 and str(tmp_path / "Łódź open-print" / "index.html") in output
    library.delete(next(library.tournaments()))
    assert path.exists() and not list(library.tournaments())


def test_a_game_kept_elsewhere_is_continued_and_backed_up_without_links(library, no_links, tmp_path):
    path = tmp_path / "postal.json"
    SaveFile(path).write(FIRST)
    _, file = library.open(path)
    file.write(SECOND)
    assert library.to_continue().path == path
    assert SaveFile(tmp_path / "postal.json.bak").read().plies == FIRST.plies


@pytest.mark.skipif(sys.platform == "win32", reason="it makes a symlink")
def test_an_earlier_releases_symlink_is_still_listed_and_only_once(library, tmp_path):
    path = tmp_path / "spring.json"
    library.start_tournament(EVENT, path)
    (link,) = (library.home / "events").iterdir()
    link.unlink()
    link.with_suffix(".json").symlink_to(path)
    library.open_tournament(path)
    assert [entry.path.resolve() for entry in library.tournaments()] == [path]


def test_a_stored_link_is_read_and_one_that_leads_nowhere_is_passed_over(library, tmp_path):
    path = tmp_path / "postal.json"
    SaveFile(path).write(FIRST)
    games = library.home / "games"
    games.mkdir(parents=True)
    shutil.copy(ROOT / "tests/data/link-format-1.link", games)
    for number, target in enumerate([b"", b"\0\xff", b"E:\\unplugged\\game.json\n"]):
        (games / f"{number}.link").write_bytes(b"maproom-link 1\n" + target)
    (games / "newer.link").write_bytes(b"maproom-link 2\n" + bytes(path))
    assert [entry.path.resolve() for entry in library.games()] == [path]


def test_the_files_that_macos_adds_to_a_memory_stick_are_not_listed(library):
    file = library.start(FIRST)
    file.path.with_name(f"._{file.path.name}").write_bytes(b"\0\5\26\7")
    assert [entry.path for entry in library.games()] == [file.path]


def test_a_file_dated_before_1970_is_listed_at_a_time_that_windows_can_convert(library):
    os.utime(library.start(FIRST).path, (-(10**8), -(10**8)))
    assert library.to_continue().modified.year in (1969, 1970)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("CON", "CON is a device"),
        ("nul.json", "NUL is a device"),
        (r"C:\events\com1 .old.json", "COM1 is a device"),
        (r"aux\day.json", "AUX is a device"),
        ("day 1: finals.json", "can't hold :"),
        ("who won?.json", "can't hold ?"),
        (r'C:\My sheets"', "can't hold \""),
    ],
)
def test_a_name_that_windows_forbids_is_explained(name, cause):
    assert cause in file_names.windows_refusal(PureWindowsPath(name))


@pytest.mark.parametrize("name", [r"C:\a b\console.json", r"..\com10.json", r"\\club\share\é.json", r"\\?\C:\a", "E:a"])
def test_a_name_that_windows_allows_is_not_refused(name):
    assert file_names.windows_refusal(PureWindowsPath(name)) is None


def test_a_forbidden_name_is_refused_before_anything_is_written(library, maproom, monkeypatch, tmp_path):
    monkeypatch.setattr(file_names, "refusal", lambda path: file_names.windows_refusal(PureWindowsPath(path)))
    monkeypatch.chdir(tmp_path)
    library.start_tournament(EVENT)
    assert "can't hold :" in maproom("organise", "day 1: finals.json")[2]
    assert "PRN is a device" in maproom("print", "--to", "prn")[2]
    with pytest.raises(SaveError, match="can't hold"):
        SaveFile(tmp_path / "day:1.json").write(FIRST)
    assert list(tmp_path.iterdir()) == [library.home]


def test_a_checkpoint_may_have_a_name_that_no_file_can(library):
    for name in ("CON", "nul.txt", "a:b", "why?"):
        library.save_as(FIRST, name)
    refusals = [file_names.windows_refusal(PureWindowsPath(entry.path.name)) for entry in library.games()]
    assert refusals == [None] * 4


def test_the_project_can_be_checked_out_where_names_are_restricted_and_case_is_ignored():
    folders = ("core", "scenarios", "saves", "tui", "docs", "tests")
    paths = [path.relative_to(ROOT) for folder in folders for path in (ROOT / folder).rglob("*")]
    assert [path for path in paths if file_names.windows_refusal(PureWindowsPath(path))] == []
    assert len({str(path).casefold() for path in paths}) == len(paths)
