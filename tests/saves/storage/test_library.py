import os

import pytest

from maproom.core.engine.errors import MaproomError
from maproom.saves.storage.save_file import SaveFile
from support.games import played, random_game

FIRST = played([])
SECOND = FIRST.play("commit XIX")


def aged(file, seconds):
    os.utime(file.path, (seconds, seconds))
    return file


def test_continue_is_the_latest_unfinished_game(library, france):
    assert library.to_continue() is None
    aged(library.start(FIRST), 1000)
    wanted = aged(library.start(SECOND), 2000)
    library.start(list(random_game(france, 1))[-1])
    library.save_as(FIRST, "checkpoint")
    assert library.to_continue().path == wanted.path
    assert len(list(library.games())) == 4


def test_a_damaged_latest_game_is_shown_with_its_backup(library):
    aged(library.start(FIRST), 1000)
    file = library.start(FIRST)
    file.write(SECOND)
    file.path.write_bytes(file.path.read_bytes()[:500])
    damaged, backup, _ = library.games()
    assert library.to_continue() == damaged and damaged.fault == "it is cut short"
    match, copy = library.open(backup.path)
    assert match.plies == FIRST.plies and copy.path not in (damaged.path, backup.path)
    library.delete(damaged)
    assert file.read().plies == FIRST.plies, "the good copy went with the damaged one"


def test_continue_returns_to_the_game_last_opened(library):
    older = aged(library.start(FIRST), 1000)
    aged(library.start(SECOND), 2000)
    library.open(older.path)
    assert library.to_continue().path == older.path


def test_a_named_save_stays_as_it_was_when_play_goes_on(library):
    library.save_as(FIRST, "Before  Sedan")
    _, file = library.open(library.checkpoint_path("before sedan"))
    file.write(SECOND)
    assert SaveFile(library.checkpoint_path("Before Sedan")).read().plies == FIRST.plies
    assert library.to_continue().path == file.path


def test_a_file_kept_elsewhere_is_played_in_place_and_can_be_continued(library, tmp_path):
    path = tmp_path / "postal.json"
    SaveFile(path).write(FIRST)
    library.open(path)
    _, file = library.open(library.to_continue().path)
    file.write(SECOND)
    assert SaveFile(path).read().plies == SECOND.plies
    library.delete(library.to_continue())
    assert path.exists() and not list(library.games())


def test_any_name_makes_its_own_file_inside_the_library(library):
    names = ["../../etc/passwd", "CON", "a/b", "a b", "日本", "中国", "[b]old", "." * 40]
    for name in names:
        library.save_as(FIRST, name)
    assert sorted(game.summary.name for game in library.games()) == sorted(names)


@pytest.mark.parametrize(("name", "cause"), [(" ", "needs a name"), ("x" * 41, "at most 40"), ("a\x1b", "control")])
def test_a_bad_name_is_refused(library, name, cause):
    with pytest.raises(MaproomError, match=cause):
        library.save_as(FIRST, name)
