"""The club server under load, on loopback. The clients run in this process, and share the machine with it."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psutil

from benchmarks.screen import mid_game
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.match import Match
from support.ssh import Client, Server
from support.terminal import PATIENCE

PLAYERS = 32
SECONDS = 30
DROPS = 200


def rows(folder):
    names = [f"p{number}" for number in range(PLAYERS)]
    with Server(folder, members=[*names, "mover", "answerer"]) as server:
        gateway = psutil.Process(server.process.pid)
        before = _holdings(server, gateway)
        yield from _under_load(server, gateway, names)
        for number in range(DROPS):
            _connect_and_drop(server, names[number % PLAYERS], number % 4)
        time.sleep(4)
        after = _holdings(server, gateway)
        left = ", ".join(f"{after[what] - before[what]} {what}" for what in before)
        yield f"Left after {DROPS} connects and drops (nothing)", left, after == before


def _under_load(server, gateway, names):
    idle = _memory(gateway)
    match = mid_game()
    match = Match.begin(match.game, seed=1, moves=match.record)
    for name in names:
        server.house.games.begin(SharedGame(match, Participants(host=name, players={"german": name})))
    server.house.games.begin(
        SharedGame(match, Participants(host="mover", players={"german": "mover", "allied": "answerer"}))
    )
    started, clients = time.perf_counter(), [server.connect(name) for name in (*names, "mover", "answerer")]
    yield "Connecting, to the lobby's first frame", f"{(time.perf_counter() - started) / len(clients):.2f} s", None
    for client in clients:
        client.send("\rs")
        client.wait_for("Paris")
    for client in clients:
        client.settle(0.05)
    *players, mover, answerer = clients
    with ThreadPoolExecutor(len(clients)) as pool:
        keys = [pool.submit(_press_keys, client, Random(seed)) for seed, client in enumerate(players)]
        moves = _make_moves(mover, answerer, match)
        lags = [lag for each in keys for lag in each.result()]
    for measure, times, target in (
        (f"Key to screen, {PLAYERS} players", lags, 100),
        ("A move to the opponent", moves, 250),
    ):
        median, worst = (1000 * value for value in (statistics.median(times), statistics.quantiles(times, n=20)[-1]))
        figure = f"{worst:.0f} ms; median {median:.0f} ms, of {len(times)}"
        yield f"{measure}, 95th percentile (under {target} ms)", figure, worst < target
    each = (_memory(gateway) - idle) / len(clients) / 2**20
    yield "Memory for each connection (under 40 MiB)", f"{each:.0f} MiB", each < 40
    for client in clients:
        client.drop()


def _press_keys(client, random):
    """Two cursor moves a second; each is timed to the last of the output that it causes."""
    lags, due = [], time.perf_counter() + random.random() / 2
    for _ in range(2 * SECONDS):
        time.sleep(max(0, due - time.perf_counter()))
        sent, due = time.perf_counter(), due + 0.5
        client.send("\t")
        assert client.read(PATIENCE)
        last = time.perf_counter()
        while client.read(0.15):
            last = time.perf_counter()
        lags.append(last - sent)
    return lags


def _make_moves(mover, answerer, match):
    lags, deadline = [], time.perf_counter() + SECONDS
    while time.perf_counter() < deadline:
        for lead_up, key in ((f":{match.moves[0]}", "\r"), ("", "u")):
            mover.send(lead_up)
            time.sleep(0.4)
            answerer.settle(0.05)
            sent = time.perf_counter()
            mover.send(key)
            assert answerer.read(PATIENCE)
            lags.append(time.perf_counter() - sent)
    return lags


def _connect_and_drop(server, name, stage):
    """Before the terminal, before the first frame, in the lobby, or in a game."""
    connection = server.dial(name)
    client = Client(connection) if stage else None
    if stage > 1:
        client.read(PATIENCE)
        client.send("\r" * (stage - 2))
        client.read(0.1)
    server.abort(connection)


def _memory(gateway):
    """Shared pages are divided among those that share them."""
    return sum(each.memory_full_info().pss for each in (gateway, *gateway.children(recursive=True)))


def _holdings(server, gateway):
    return {
        "processes": len(gateway.children(recursive=True)),
        "descriptors": gateway.num_fds() + sum(each.num_fds() for each in gateway.children()),
        "files": len(list(server.house.online.iterdir())),
    }
