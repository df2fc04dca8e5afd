import io
import json
import re
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maproom.tui.cli.engine import LINE_LIMIT, answer_requests
from support.games import ROOT, worked_games
from support.terminal import MAPROOM

NEW = {"op": "new", "scenario": "blitzkrieg-france", "dice": "typed"}
VIEW = {"op": "view", "side": "german"}


def talk(*requests):
    lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in requests]
    answers = io.BytesIO()
    answer_requests(io.BytesIO(b"\n".join(lines) + b"\n"), answers)
    return [json.loads(line) for line in answers.getvalue().splitlines()]


def play(move):
    return {"op": "play", "move": move}


def test_a_program_plays_a_worked_game_over_pipes():
    game = worked_games()[0]
    with subprocess.Popen([MAPROOM, "engine"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def ask(request):
            print(json.dumps(request), file=engine.stdin, flush=True)
            return json.loads(engine.stdout.readline())

        position = ask(NEW)
        for step in game["steps"]:
            expected = {"to_move": step["to_move"], "moves": step["moves"], "result": None}
            assert position == {"ok": True, "sides": ["german", "allied"], **expected}
            position = ask(play(step["played"]))
    assert (position["to_move"], position["moves"], position["result"]) == (None, [], game["result"])
    assert engine.returncode == 0


def test_the_documented_conversation_is_real():
    exchanges = re.findall(r"^> (.*)\n< (.*)$", (ROOT / "docs/protocol.md").read_text("utf-8"), re.MULTILINE)
    assert len(exchanges) > 3
    assert talk(*(request.encode() for request, _ in exchanges)) == [json.loads(answer) for _, answer in exchanges]


def test_seeded_dice_are_rolled_by_the_engine():
    requests = [{"op": "new", "scenario": "blitzkrieg-france", "seed": 3, "options": {}}, play("commit XV"), VIEW]
    assert talk(*requests) == talk(*requests) and talk(*requests)[1]["to_move"] == "german"


def test_undo_save_and_load(tmp_path):
    save, load = ({"op": op, "path": str(tmp_path / "game.json")} for op in ("save", "load"))
    start, moved, saved, undone, loaded, again, resaved = talk(
        NEW, play("commit XIX"), save, {"op": "undo"}, load, {"op": "undo"}, save
    )
    assert moved == saved == loaded != start == undone == again == resaved


def test_a_suggestion_is_not_played():
    _, before, suggestion, after = talk(NEW, VIEW, {"op": "suggest", "level": "cadet", "seconds": 0.25}, VIEW)
    assert suggestion == {"ok": True, "move": "commit XIX"} and before == after


BAD = [
    (b"", "not valid JSON"),
    (b"{", "not valid JSON"),
    (b"\xff\xfe", "not valid JSON"),
    (b"[1]", "an object with an 'op'"),
    (b"[" * 1000, "nested"),
    (b" " * (3 * LINE_LIMIT), "at most 65536 bytes"),
    ({"op": "fly"}, "no op 'fly'"),
    ({"op": "play"}, "missing required field `move`"),
    ({"op": "play", "move": 3}, "Expected `str`"),
    (play("attack XIX F3"), "must commit a troop"),
    ({"op": "undo"}, "no move to undo"),
    ({"op": "view", "side": "swiss"}, "no side 'swiss'"),
    ({"op": "suggest", "level": "genius"}, "no computer level"),
    ({"op": "load", "path": "missing.json"}, "no such file"),
    ({"op": "load", "path": "a\0b"}, "null"),
    ({"op": "save", "path": "missing/game.json"}, "no such folder"),
    ({"op": "save", "path": "."}, "not an ordinary file"),
    (NEW | {"scenario": "../data/blitzkrieg-france"}, "no scenario"),
    (NEW | {"dice": "loaded"}, "Invalid enum value"),
    (NEW | {"seed": 10**30}, "64 bits"),
    (NEW | {"options": {"fog": True}}, "no option 'fog'"),
]


@pytest.mark.parametrize(("request_", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_an_error_changes_nothing_and_the_engine_goes_on(request_, cause):
    _, before, error, after = talk(NEW, VIEW, request_, VIEW)
    assert error.keys() == {"ok", "error"} and error["ok"] is False and cause in error["error"]
    assert before == after


def test_a_game_must_be_started_first():
    assert talk(VIEW) == [{"ok": False, "error": "there is no game yet: send 'new' or 'load' first"}]


def test_windows_line_ends_and_a_byte_order_mark_are_read():
    assert talk(b"\xef\xbb\xbf" + json.dumps(NEW).encode() + b"\r") == talk(NEW)


@given(st.lists(st.binary().map(lambda line: line.replace(b"\n", b"")), min_size=1, max_size=4))
def test_every_line_gets_exactly_one_answer(lines):
    assert [answer["ok"] for answer in talk(*lines)] == [False] * len(lines)
