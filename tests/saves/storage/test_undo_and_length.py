"""What a save keeps of undo, and the limit on its moves."""

import json
import shutil

import pytest

from maproom.core.engine import match as matches
from maproom.core.engine.errors import IllegalMove, MaproomError, TooManyMoves
from maproom.core.engine.match import MOVE_LIMIT
from maproom.core.games.blitzkrieg.game import GeneralsWargame
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.storage import format as saves
from maproom.saves.storage.save_file import SaveFile
from maproom.tui.server.session.shared_session import SharedSession
from support.games import DATA, TO_TURN_2, played


@pytest.fixture
def file(tmp_path):
    return SaveFile(tmp_path / "game.json")


def test_a_member_cannot_probe_a_hand_even_by_coming_back(tmp_path):
    path = tmp_path / "game.json"
    shutil.copy(DATA / "undo-probes-a-hand.json", path)
    ann = SharedSession(SharedGameFile(path), "ann")
    ann.skip_reports()
    ann.play("assault mobile")
    for session in (ann, SharedSession(SharedGameFile(path), "ann")):
        assert not session.can_undo
        with pytest.raises(IllegalMove, match="could depend on a secret"):
            session.undo()


def test_a_move_that_was_answered_stands_after_a_reload(file):
    waiting = played(TO_TURN_2)
    file.write(waiting)
    follower = SaveFile(file.path)
    assert follower.read().undo_refusal("allied") is None

    file.write(waiting.play("attack XIX F3").undo())
    for reader in (follower, SaveFile(file.path)):
        assert reader.read().undo_refusal("allied") == "undo stops at another player's move"
    assert follower.read().play("attack XV F11").undo_refusal("german") is None


def test_a_save_with_too_many_moves_is_refused_before_any_is_played(file, monkeypatch):
    save = json.loads(saves.encode(played(TO_TURN_2), revision=1))
    file.path.write_text(json.dumps(save | {"moves": ["commit XXVI"] * (MOVE_LIMIT + 1)}))
    monkeypatch.delattr(GeneralsWargame, "apply")
    with pytest.raises(MaproomError, match="it has 50,001 moves, and a game can have at most 50,000"):
        file.read()


@pytest.mark.parametrize("room", [0, 1])
def test_a_game_at_the_limit_says_so_and_its_save_opens(file, monkeypatch, room):
    # `done` is followed by a forced move, so room for one is not enough.
    match = played([*TO_TURN_2, "attack XIX F3", "attack XV F11"])
    monkeypatch.setattr(matches, "MOVE_LIMIT", match.length + room)
    with pytest.raises(TooManyMoves, match=f"this game can't go on: .* at most {match.length + room} moves"):
        match.play("done")
    file.write(match)
    assert SaveFile(file.path).read().record == match.record
