import time
from unittest.mock import Mock

import pytest

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.presence import Presence
from maproom.tui.server.background import computer_moves
from maproom.tui.server.background.computer_moves import UNATTENDED_SECONDS, ComputerMoves
from maproom.tui.server.background.worker import Worker
from maproom.tui.server.gateway import fork_server
from maproom.tui.server.gateway.background_process import BackgroundProcess
from maproom.tui.session import advice
from support.games import TO_TURN_2, played
from support.ssh import wait_until

_MATCH = played(TO_TURN_2)
COMPUTERS_MOVE = SharedGame(
    _MATCH.reseated({"german": "cadet", "allied": "human"}, _MATCH.dice),
    Participants(host="ann", players={"allied": "ann"}),
)


@pytest.fixture
def club():
    club = ClubFolder()
    club.prepare()
    return club


def moves_made_in(file):
    return file.read().match.length - _MATCH.length


def test_the_server_moves_for_the_computer_with_nobody_connected(server):
    file = server.club_folder.games.begin(COMPUTERS_MOVE)
    wait_until(lambda: file.read().to_move == "allied")
    assert file.read().match.seed != _MATCH.seed


def test_a_player_who_is_on_is_given_time_to_move_for_the_computer_themselves(club):
    file = club.games.begin(COMPUTERS_MOVE)
    computer = ComputerMoves(club)
    with Presence(club.online, "ann"):
        assert not computer.serve_next_game(time.time())
        assert computer.serve_next_game(time.time() + UNATTENDED_SECONDS)
    assert moves_made_in(file)


def test_games_take_turns_and_one_that_crashes_stops_no_other(club, monkeypatch):
    def move_unless_broken(match, level):
        if level == "random":
            raise ZeroDivisionError
        return match.moves[0]

    monkeypatch.setattr(advice, "computer_move", move_unless_broken)
    monkeypatch.setattr(computer_moves, "_SLICE_SECONDS", 0)
    files = [club.games.begin(COMPUTERS_MOVE) for _ in range(2)]
    club.games.begin(COMPUTERS_MOVE.with_match(_MATCH.reseated({"german": "random", "allied": "human"}, _MATCH.dice)))
    computer = ComputerMoves(club)
    for tick in range(1, 6):
        assert computer.serve_next_game(time.time() + tick)
    assert [moves_made_in(file) for file in files] == [2, 2]


def test_only_one_worker_acts_at_a_time(club):
    file = club.games.begin(COMPUTERS_MOVE)
    first = Worker(club)
    assert first.take_lock()
    Worker(club).run_once()
    assert not moves_made_in(file)
    first.run_once()
    assert file.read().to_move == "allied"


def test_the_process_is_started_again_when_it_ends_but_not_in_a_tight_loop(club, monkeypatch):
    start_process = Mock()
    monkeypatch.setattr(fork_server, "start_process", start_process)
    background = BackgroundProcess(club)
    background.keep_running()
    start_process.return_value.is_alive.return_value = False
    background.keep_running()
    assert start_process.call_count == 1
    a_minute_on = time.monotonic() + 60
    with monkeypatch.context() as later:
        later.setattr(time, "monotonic", lambda: a_minute_on)
        background.keep_running()
    assert start_process.call_count == 2
