"""How soon a key is answered with 100 players connected, on loopback, to a server with its default limits.

Four in five are in games, in pairs, and the rest in the lobby, which follows every move. The clients run in this
process, and share the machine with the server. `crowd:20` connects fewer.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random

from benchmarks.server import lag_row, mid_game_between_people
from maproom.core.club.shared_game import Participants, SharedGame
from support.ssh import Server, answer_offer_of_orders
from support.terminal import PATIENCE

PLAYERS = 100
ONE_IN_IS_IN_LOBBY = 5
LOAD_SECONDS = 45
SECONDS_BETWEEN_KEYS = 1
KEYS_BETWEEN_MOVES = 3
STARTING_SECONDS = 10
"""Each player begins at a random moment of these, so that not all move at once."""
KEY_TARGET_MS = 50

_UP, _DOWN = "\x1b[A", "\x1b[B"
_TAB = "\t"
_LOOK = "i"


def rows(folder, players=PLAYERS):
    names = [f"p{number}" for number in range(int(players))]
    pair_count = (len(names) - len(names) // ONE_IN_IS_IN_LOBBY) // 2
    movers, waiters, in_lobby = names[:pair_count], names[pair_count : 2 * pair_count], names[2 * pair_count :]
    match = mid_game_between_people()
    with Server(folder, members=names) as server:
        files = []
        for mover, waiter in zip(movers, waiters, strict=True):
            participants = Participants(host=mover, players={"german": mover, "allied": waiter})
            files.append(server.club_folder.games.begin(SharedGame(match, participants)))
        clients = {name: server.connect(name) for name in names}
        for name in (*movers, *waiters):
            _open_game(clients[name])
        revisions = sum(file.summary().revision for file in files)

        looking = [_TAB] * KEYS_BETWEEN_MOVES
        keys = dict.fromkeys(movers, (*looking, *f":{match.moves[0]}", "\r", *looking, "u"))
        keys |= dict.fromkeys(waiters, (_LOOK,)) | dict.fromkeys(in_lobby, (_DOWN, _UP))
        with ThreadPoolExecutor(len(names)) as pool:
            futures = [pool.submit(_press_keys, clients[name], keys[name], Random(name)) for name in names]
            lags = [lag for future in futures for lag in future.result()]
        moves = sum(file.summary().revision for file in files) - revisions
    yield lag_row(f"Key to screen, {len(names)} players", lags, KEY_TARGET_MS)
    yield "Moves and undos saved meanwhile", str(moves), None


def _open_game(client):
    client.send("\r")
    answer_offer_of_orders(client, "n")
    client.send("s")
    client.wait_for("Paris")


def _press_keys(client, keys, random):
    """Presses the keys in turn at a steady rate, and returns the seconds from each to its answer."""
    lags = []
    start = time.perf_counter() + random.random() * STARTING_SECONDS
    for number, key in zip(range(LOAD_SECONDS // SECONDS_BETWEEN_KEYS), cycle(keys)):
        time.sleep(max(0, start + number * SECONDS_BETWEEN_KEYS - time.perf_counter()))
        client.settle(quiet=0)  # what the others' moves have drawn is no answer
        sent = time.perf_counter()
        client.send(key)
        assert client.read(PATIENCE), f"{key!r} had no answer:\n{client.text}"
        lags.append(time.perf_counter() - sent)
    return lags
