"""`maproom engine` answers the requests of release e44ac9d as it did then. An answer may gain keys."""

import io
import json

from maproom.tui.cli import main
from support import release
from support.release import assert_kept

EXCHANGES = release.stored_json("engine.json")


def test_the_engine_gives_the_released_answers(tmp_path, monkeypatch, capsys):
    release.copy_file("saves/finished.json", tmp_path)
    monkeypatch.chdir(tmp_path)
    requests = "".join(json.dumps(exchange["request"]) + "\n" for exchange in EXCHANGES)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(requests.encode())))

    assert main(["engine"]) == 0

    answers = map(json.loads, capsys.readouterr().out.splitlines())
    legal_moves = []
    for exchange, answer in zip(EXCHANGES, answers, strict=True):
        request, released = exchange["request"], exchange["answer"]
        assert answer["ok"] is released["ok"], (request, answer)
        # The wording of an error may change, and so may the move that the computer prefers.
        if "error" in released:
            assert answer["error"], request
        elif "move" in released:
            assert answer["move"] in legal_moves, request
        else:
            assert_kept(released, answer)
        legal_moves = answer.get("moves", legal_moves)
