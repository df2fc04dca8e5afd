"""Whatever becomes of the club's database, no game is lost, and what follows from the games comes back."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.saves.club.database import DamagedDatabase
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.club.game_index import GameIndex
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from support.club_store import is_killed, stored_rows
from support.games import played

GAME = SharedGame(played([]), Participants(host="ann", players={"german": "ann", "allied": "bo"}))
PAGE_BYTES = 4096


@pytest.fixture
def club(monkeypatch):
    monkeypatch.setattr(disk, "LOCK_SECONDS", 0.05)
    club = ClubFolder()
    club.prepare()
    return club


def resign(file):
    file.update(lambda game: game.resign("bo"))


def is_listed_as_finished(club, file):
    return club.games.index.entry(file.path.stem).summary.finished


def test_each_process_goes_over_to_a_new_database_when_the_old_is_deleted(club):
    resign(club.games.begin(GAME))
    other = ClubFolder()
    stamp, rows = other.database.stamp(), stored_rows(club.folder)
    club.database.path.unlink()
    assert not club.games.index.is_complete
    club.games.index.scan()
    assert other.database.stamp() != stamp and stored_rows(club.folder) == rows
    later = other.games.begin(GAME)
    assert [game.path for game in club.games.index.unfinished()] == [later.path]


@pytest.mark.parametrize("pages_kept", [0, 1, 3])
def test_a_damaged_database_is_set_aside_and_built_again(club, maproom, pages_kept):
    resign(club.games.begin(GAME))
    rows = stored_rows(club.folder)
    club.database.close()
    whole = club.database.path.read_bytes()
    damaged = whole[: pages_kept * PAGE_BYTES].ljust(len(whole), b"x")
    club.database.path.write_bytes(damaged)
    code, _, error = maproom("club", "index")
    assert code == 0 and "was damaged, and is set aside" in error
    assert stored_rows(club.folder) == rows
    assert (club.folder / "club.sqlite.set-aside-1").read_bytes() == damaged


def test_whoever_meets_the_damage_is_told_once(club):
    club.database.path.write_text("not a database, but long enough to have a header" * 9)
    with pytest.raises(DamagedDatabase, match="No game is lost"):
        club.games.index.listing_for("ann")
    assert club.games.index.listing_for("ann") == []


def test_a_newer_database_is_refused_and_left_alone(club, maproom):
    club.database.run("PRAGMA user_version = 2")
    club.database.close()
    before = club.database.path.read_bytes()
    assert "made by a newer Maproom" in maproom("club", "index")[2]
    assert club.database.path.read_bytes() == before


def test_a_move_is_kept_while_the_database_is_locked(club):
    file = club.games.begin(GAME)
    with closing(sqlite3.connect(club.database.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        resign(file)
        assert club.games.index.listing_for("ann")
        with pytest.raises(SaveError, match="another program has the club's database locked"):
            club.games.index.scan()
    assert club.games.index.scan() == 1 and is_listed_as_finished(club, file)


def test_a_move_is_kept_while_the_database_cant_grow(club):
    file = club.games.begin(GAME)
    club.database.run("PRAGMA max_page_count = 1")  # SQLite makes that its present size
    for _ in range(30):
        file.update(lambda game: game.add_chat("ann", "x" * 200))
    resign(file)
    with pytest.raises(SaveError, match="the disk is full"):
        club.games.index.scan()
    club.database.close()
    assert club.games.index.scan() == 1 and is_listed_as_finished(club, file)


def test_a_result_that_a_kill_kept_from_the_index_is_found(club):
    file = club.games.begin(GAME)
    club.database.close()
    assert is_killed(lambda: resign(file), GameIndex, "enter", call_number=1)
    assert not is_listed_as_finished(club, file)
    assert club.games.index.scan() == 1 and is_listed_as_finished(club, file)
    assert club.games.index.scan() == 0


def test_games_that_are_copied_in_deleted_or_restored_by_hand_reach_the_index(club, maproom):
    index, file = club.games.index, club.games.begin(GAME)
    copy = shutil.copy(file.path, index.path_of("copy"))
    index.scan()
    assert len(index.unfinished_of("bo")) == 2
    copy.unlink()
    resign(file)
    file.path.write_text("{")
    assert [game.fault for game in index.listing_for("bo")] == ["it is cut short"]
    assert maproom("restore", file.path)[0] == 0
    assert [game.path for game in index.unfinished_of("bo")] == [file.path]
    assert not SharedGameFile(file.path).read().finished


def test_a_date_past_all_reason_damages_only_its_own_game(club):
    good, bad = club.games.begin(GAME), club.games.begin(GAME)
    stored = json.loads(bad.path.read_text())
    stored["company"]["waiting_since"] = 10**30
    bad.path.write_text(json.dumps(stored))
    index = club.games.index
    index.scan()
    assert [game.path for game in (*index.unfinished(), *index.damaged())] == [good.path, bad.path]
