"""The club server under load, on loopback. The clients run in this process, and share the machine with it."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from random import Random

import psutil

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from support.games import france
from support.ssh import Client, Server, answer_offer_of_orders, call_soon
from support.terminal import PATIENCE

PLAYERS = 32
LOAD_SECONDS = 30
START_SECONDS = 3
SECONDS_BETWEEN_KEYS = 0.5
DROPS = 200
DROP_STAGES = ("before the terminal", "before the first frame", "in the lobby", "in a game")
CLEAN_UP_SECONDS = 4

KEY_TARGET_MS = 100
MOVE_TARGET_MS = 250
MEMORY_TARGET_MIB = 40


def rows(folder):
    names = [f"p{number}" for number in range(PLAYERS)]
    with Server(folder, members=[*names, "mover", "answerer"]) as server:
        time.sleep(START_SECONDS)  # for the thread that scans the games to open the database, as it does once
        before = _resources_held(server)
        yield from _rows_under_load(server, names)
        for number in range(DROPS):
            _connect_and_drop(server, names[number % PLAYERS], DROP_STAGES[number % len(DROP_STAGES)])
        time.sleep(CLEAN_UP_SECONDS)
        after = _resources_held(server)
        left = ", ".join(f"{after[resource] - before[resource]} {resource}" for resource in before)
        yield f"Left after {DROPS} connects and drops (nothing)", left, after == before


def _rows_under_load(server, names):
    """Each of `names` presses keys in a game of their own, while one more member moves and another watches for it."""
    idle_memory = _memory(server)
    match = _begin_games(server, names)
    started = time.perf_counter()
    clients = [server.connect(name) for name in (*names, "mover", "answerer")]
    yield "Connecting, to the lobby's first frame", f"{(time.perf_counter() - started) / len(clients):.2f} s", None

    for client in clients:
        client.send("\r")
        answer_offer_of_orders(client, "n")
        client.send("s")
        client.wait_for("Paris")
    for client in clients:
        client.settle(0.05)
    *players, mover, answerer = clients
    key_lags = []
    with ThreadPoolExecutor(len(clients)) as pool:
        futures = [pool.submit(_press_keys, client, Random(seed)) for seed, client in enumerate(players)]
        move_lags = _make_moves(mover, answerer, match)
        for future in futures:
            key_lags += future.result()
    yield lag_row(f"Key to screen, {PLAYERS} players", key_lags, KEY_TARGET_MS)
    yield lag_row("A move to the opponent", move_lags, MOVE_TARGET_MS)

    mib = (_memory(server) - idle_memory) / len(clients) / 2**20
    yield f"Memory for each connection (under {MEMORY_TARGET_MIB} MiB)", f"{mib:.0f} MiB", mib < MEMORY_TARGET_MIB
    for client in clients:
        client.drop()


@cache
def mid_game_between_people():
    """Turn 3 with arrows already placed, so that each preview has several battles to weigh."""
    match = Match.begin(france(), seed=8, seats={"allied": "cadet"})
    while match.state.turn < 3 or len(match.state.came_from) < 3:
        match = match.play(choose_move(match, "cadet"))
    return Match.begin(match.game, seed=1, moves=match.record)


def _begin_games(server, names):
    """Returns the match that all the games start from."""
    match = mid_game_between_people()
    games = server.club_folder.games
    for name in names:
        games.begin(SharedGame(match, Participants(host=name, players={"german": name})))
    games.begin(SharedGame(match, Participants(host="mover", players={"german": "mover", "allied": "answerer"})))
    return match


def lag_row(measure, lags, target_ms):
    median_ms = 1000 * statistics.median(lags)
    percentile_ms = 1000 * statistics.quantiles(lags, n=20)[-1]
    figure = f"{percentile_ms:.0f} ms; median {median_ms:.0f} ms, of {len(lags)}"
    return f"{measure}, 95th percentile (under {target_ms} ms)", figure, percentile_ms < target_ms


def _press_keys(client, random):
    """Moves the cursor at a steady rate, and returns the seconds from each key to the last of its output."""
    lags = []
    due = time.perf_counter() + random.random() * SECONDS_BETWEEN_KEYS
    for _ in range(round(LOAD_SECONDS / SECONDS_BETWEEN_KEYS)):
        time.sleep(max(0, due - time.perf_counter()))
        due += SECONDS_BETWEEN_KEYS
        sent = time.perf_counter()
        client.send("\t")
        assert client.read(PATIENCE)
        last_output = time.perf_counter()
        while client.read(0.15):
            last_output = time.perf_counter()
        lags.append(last_output - sent)
    return lags


def _make_moves(mover, answerer, match):
    """Makes a move and undoes it, over and over, and returns the seconds that each took to reach the opponent."""
    lags = []
    deadline = time.perf_counter() + LOAD_SECONDS
    while time.perf_counter() < deadline:
        mover.send(f":{match.moves[0]}")
        lags.append(_time_to_opponent(mover, answerer, "\r"))
        lags.append(_time_to_opponent(mover, answerer, "u"))
    return lags


def _time_to_opponent(mover, answerer, key):
    time.sleep(0.4)  # for both screens to come to rest
    answerer.settle(0.05)
    sent = time.perf_counter()
    mover.send(key)
    assert answerer.read(PATIENCE)
    return time.perf_counter() - sent


def _connect_and_drop(server, name, stage):
    connection = server.log_in(name)
    if stage != "before the terminal":
        client = Client(connection)
        if stage != "before the first frame":
            client.read(PATIENCE)
            if stage == "in a game":
                client.send("\r")
            client.read(0.1)
    call_soon(connection.abort)


def _memory(server):
    """Returns bytes. Shared pages are divided among the processes that share them."""
    processes = (psutil.Process(server.process.pid), *server.descendants())
    return sum(process.memory_full_info().pss for process in processes)


def _resources_held(server):
    gateway = psutil.Process(server.process.pid)
    return {
        "processes": len(server.descendants()),
        "descriptors": gateway.num_fds() + sum(child.num_fds() for child in gateway.children()),
        "files": len(list(server.club_folder.online.iterdir())),
    }
