import json
import os
import re

import pytest
from hypothesis import given

from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.saves.storage import format as saves
from maproom.saves.storage.errors import SaveError
from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios.textfile import UnreadableFile
from support.games import DATA, TO_TURN_2, played
from support.mutation import mutations

MATCH = played([*TO_TURN_2, "attack XIX F3"], allied="cadet")
GOOD = saves.encode(MATCH, revision=1)


def edited(**changes):
    return json.dumps(json.loads(GOOD) | changes).encode()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize("version", range(1, saves.VERSION + 1))
def test_a_stored_file_of_each_format_version_opens_whole(version):
    match = SaveFile(DATA / f"save-format-{version}.json").read()
    assert (match.seed, match.dice, match.seats) == (1, "typed", {"german": "human", "allied": "cadet"})
    assert match.record[-1] == "attack XIX F3" and match.view(None).score == {"german": 230, "allied": 340}
    assert "attack XIX F3" in match.undo().moves


def test_a_save_keeps_the_lot_of_a_match_whose_seed_has_changed(path):
    assert "lot" not in json.loads(GOOD)
    path.write_bytes(saves.encode(MATCH.reseeded(99), revision=1))
    assert SaveFile(path).read().lot == MATCH.lot


def test_a_save_plays_by_its_own_scenario(path):
    path.write_bytes(GOOD.replace(b'"vp": 100', b'"vp": 110'))
    assert SaveFile(path).read().view(None).score["allied"] == 350


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_save_that_has_been_through_an_editor_opens(path, encoding):
    path.write_bytes(GOOD.decode().replace("\n", "\r\n").encode(encoding))
    assert SaveFile(path).read().plies == MATCH.plies


BAD = {
    "it is empty": b"",
    "it is cut short": GOOD[: len(GOOD) // 2],
    "it is not a Maproom save": b'{"name": "package.json"}',
    "it is not a text file": b"\x89PNG\r\n\x1a\n\0\0\0",
    "limit of 8 MiB": GOOD + b" " * saves.SIZE_LIMIT,
    "nested more than 32": b'{"format": "maproom-save", "x": ' + b"[" * 100_000,
    "save format 2, and this Maproom reads up to 1": edited(version=2, moves="changed since"),
    "rules version 9, and this Maproom reads up to 1": edited(rules_version=9),
    "move 1, 'done', is not legal": edited(moves=["done"]),
    "moves don't lead to its position": edited(moves=MATCH.record[:-1]),
    "no computer level 'marvin'": edited(seats={"german": "human", "allied": "marvin"}),
    "position is damaged.*no area F99": edited(state=json.loads(GOOD)["state"] | {"breached": ["F99"]}),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_gets_one_clear_line_and_is_left_as_it_was(path, cause):
    path.write_bytes(BAD[cause])
    with pytest.raises(SaveError, match=cause) as caught:
        SaveFile(path).read()
    assert "\n" not in str(caught.value) and str(path) in str(caught.value)
    assert path.read_bytes() == BAD[cause] and list(path.parent.iterdir()) == [path]


def test_a_save_cut_anywhere_is_called_cut_short(path):
    within_a_word = [re.search(start, GOOD).end() for start in (b"\xc3", rb": -", rb": \d+\.", b": nu", b": fal")]
    for length in [*range(1, 60), *range(60, len(GOOD) - 2, 97), *within_a_word]:
        path.write_bytes(GOOD[:length])
        with pytest.raises(SaveError, match="cut short"):
            SaveFile(path).read()


def test_what_is_not_a_file_is_refused_without_reading_it(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in [("pipe", "not an ordinary file"), (".", "a folder"), ("gone", "no such file")]:
        with pytest.raises(SaveError, match=cause):
            SaveFile(tmp_path / name).read()


def test_a_game_plays_on_after_a_rule_is_corrected(path, monkeypatch):
    # Under the "old rules" the first move was one that is now illegal.
    history = ["commit XXX", *MATCH.record[1:]]
    path.write_bytes(edited(moves=history))
    monkeypatch.setattr(GeneralsWargame, "rules_version", 2)
    file = SaveFile(path)
    match = file.read()
    assert match.state == MATCH.state and match.undo_refusal()
    file.write(match.play("attack XV F11"))
    again = SaveFile(path).read()
    assert again.record == (*history, "attack XV F11") and again.undo().state == MATCH.state


@given(mutations(json.loads(GOOD) | {"rules_version": 0, "scenario": None}))
def test_a_damaged_save_is_refused_or_plays_to_the_end(data):
    data["scenario"] = json.loads(GOOD)["scenario"]
    try:
        match = saves.restore(saves.parse(json.dumps(data), saves.Save))
    except UnreadableFile as error:
        assert str(error)
        return
    while match.to_move:
        match = match.play(match.moves[0])
    assert match.result
