import json
import os
import signal
import subprocess
import sys
import time
from random import Random

import psutil
import pytest

from maproom.core.analysis.simulation import Simulation
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.saves.storage.save_file import SaveFile
from maproom.scenarios import loader
from support.events import tournament
from support.games import TO_TURN_2, france, played, random_game

QUICK = ("--players", "random", "--json")


def test_one_seed_gives_one_result_whatever_the_number_of_workers(maproom):
    def run(*args):
        return maproom("simulate", "blitzkrieg-france", "--games", 7, "--players", "random,cadet", "--json", *args)

    code, out, err = run("--workers", 1)
    report = json.loads(out)
    assert (code, err) == (0, "") and run("--workers", 2, "--seed", report["seed"])[1] == out
    assert report["players"] == {"german": "random", "allied": "cadet"}
    assert sum(report["wins"].values()) + report["draws"] == sum(each["games"] for each in report["outcomes"]) == 7


def test_a_saves_own_seed_and_dice_do_not_fix_its_future(maproom, library):
    library.save_as(played(TO_TURN_2), "two")
    before = library.checkpoint_path("two").read_bytes()
    reports = [
        json.loads(maproom("simulate", "two", "--games", 20, "--workers", 1, "--seed", n, *QUICK)[1]) for n in "12"
    ]
    assert len(reports[0]["outcomes"]) > 1 and reports[0]["outcomes"] != reports[1]["outcomes"]
    assert library.checkpoint_path("two").read_bytes() == before


def test_an_event_is_played_on_with_dice(maproom, library):
    assert (
        json.loads(maproom("simulate", library.start_tournament(tournament()).path, "--games", 1, *QUICK)[1])["games"]
        == 1
    )


def test_the_histogram_says_what_was_played(maproom):
    out = maproom("simulate", "red-thunder", "--games", 1, "--seed", 5, "--option", "boards=2", "--ascii")[1]
    assert out.startswith("Red Thunder: 1 game, seed 5\nPact cadet v NATO cadet, boards=2, ground=off\n")
    assert "100.0%   20.7% to 100.0%  ####" in out and out.isascii()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--games", 0], "1 or more"),
        (["--workers", 0], "from 1 to"),
        (["--players", "human"], "no computer level 'human'"),
        (["--players", "cadet,cadet,cadet"], "one each for Pact and NATO"),
    ],
)
def test_a_failure_is_one_line(maproom, args, cause):
    code, out, err = maproom("simulate", "red-thunder", *args)
    assert (code, out, err.count("\n")) == (1, "", 1) and cause in err


def test_a_finished_game_is_refused(maproom, france, tmp_path):
    *_, last = random_game(france, 1)
    SaveFile(tmp_path / "over.json").write(last)
    assert "that game is over" in maproom("simulate", tmp_path / "over.json")[2]


@pytest.fixture
def endless_simulation():
    """A simulation in a process group of its own, and its two workers, once they are busy."""
    main = "from maproom.tui.cli import main; raise SystemExit(main())"
    command = [sys.executable, "-c", main, "simulate", "red-thunder", "--games", "999999", "--workers", "2"]
    with psutil.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        while process.poll() is None and sum(map(is_busy, process.children())) < 2:
            time.sleep(0.05)
        workers = [child for child in process.children() if "--multiprocessing-fork" in child.cmdline()]
        yield process, workers
        if process.poll() is None:
            process.kill()


def is_busy(process):
    times = process.cpu_times()
    return times.user + times.system > 0.1


def test_ctrl_c_leaves_no_worker_and_no_traceback(endless_simulation):
    process, workers = endless_simulation
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate(timeout=20)[1] == b"" and process.returncode == 130
    assert len(workers) == 2 and not any(worker.is_running() for worker in workers)


def test_a_killed_worker_is_one_line_and_ends_the_other(endless_simulation):
    process, workers = endless_simulation
    workers[0].kill()
    assert process.communicate(timeout=20)[1] == b"maproom: a worker was stopped before it had finished\n"
    assert process.returncode == 1 and not any(worker.is_running() for worker in workers)


def test_the_workers_of_a_killed_parent_stop_quietly(endless_simulation):
    process, _ = endless_simulation
    process.kill()
    assert process.communicate(timeout=20)[1] == b""  # the workers share this pipe, so it ends only when they do


@pytest.mark.parametrize(("scenario", "options"), [("blitzkrieg-france", {"low-luck": True}), ("red-thunder", {})])
def test_a_simulated_game_is_the_match_that_its_seed_gives(scenario, options):
    game = game_for(loader.load_builtin(scenario), options)
    players = dict(zip(game.sides, ["cadet", "random"], strict=True))
    simulation = Simulation(game.scenario, options, game.opening(), players, seed=4)
    for number in range(3):
        match = Match.begin(game, seed=Random(f"trial/4/{number}").getrandbits(63))
        while match.to_move:
            match = match.play(choose_move(match, players[match.to_move]))
        assert simulation.play(number) == match.result


def test_a_random_game_depends_only_on_the_seed_and_its_number():
    game = france()
    simulation = Simulation(game.scenario, {}, game.opening(), dict.fromkeys(game.sides, "random"), seed=4)
    results = [simulation.play(number) for number in range(10)]
    assert [simulation.play(number) for number in reversed(range(10))] == results[::-1]
    assert len({result.level for result in results}) > 1
