"""What a login and a move cost in a club of 10,000 games, against the same in one with none.

Both servers run at once, on loopback, and are measured in turn, so that a slow minute falls on both.
`club_size:1000` stores fewer games.
"""

import statistics
import time
from pathlib import Path
from random import Random

import msgspec

from benchmarks.server import mid_game_between_people
from maproom.core.club.clock import DAY, HOUR
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.saves.club.backup.making import make_backup
from maproom.saves.club.backup.restoring import restore_club
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_file import SharedGameFile
from maproom.saves.storage import disk
from support.games import france, random_game
from support.ssh import Client, Server, answer_offer_of_orders, call_soon
from support.terminal import PATIENCE

GAMES = 10_000
MEMBERS = 200
ONE_IN_IS_ANNS = 20
ONE_IN_IS_UNFINISHED = 33
DIFFERENT_GAMES = 8
ROUNDS = 30
TARGET_RATIO = 1.5

_QUIET_SECONDS = 0.1


def rows(folder, games=GAMES):
    count = int(games)
    full_home, empty_home = Path(folder, "full"), Path(folder, "empty")
    club = ClubFolder(full_home / "server")
    _store_games(club, count)
    yield f"Building the database from {count:,} games' files", _seconds_for(club.games.index.scan), None
    yield (
        "Their results; those of the member who logs in",
        f"{club.results.count():,}; {club.results.count('ann')}",
        None,
    )
    assert club.results.ladder("blitzkrieg")

    with Server(empty_home, members=["ann", "bo"]) as empty, Server(full_home, members=["ann", "bo"]) as full:
        yield _ratio_row("A login, to the lobby's first frame", count, _login_seconds, empty, full)
        yield _ratio_row("A move, to the mover's screen", count, _Table.move_seconds, _Table(empty), _Table(full))
        yield _ratio_row("Saving a result and its ratings", count, _result_seconds, empty, full)

        backup = Path(folder, "club.zip")
        seconds = _seconds_for(lambda: make_backup(club, backup))
        yield "A backup", f"{seconds}, {backup.stat().st_size / 2**20:.0f} MiB", None
        yield "Restoring it", _seconds_for(lambda: restore_club(club, backup)), None


def _seconds_for(job):
    started = time.perf_counter()
    job()
    return f"{time.perf_counter() - started:.1f} s"


def _ratio_row(measure, count, seconds_in, empty, full):
    pairs = [(seconds_in(empty), seconds_in(full)) for _ in range(ROUNDS)]
    with_none, with_many = (1000 * statistics.median(samples) for samples in zip(*pairs, strict=True))
    ratio = with_many / with_none
    figure = f"{ratio:.2f}×: {with_many:.1f} ms against {with_none:.1f} ms"
    return f"{measure}, with {count:,} games (at most {TARGET_RATIO}×)", figure, ratio <= TARGET_RATIO


def _store_games(club, count):
    """Writes the files of whole games, each with its backup and its lock, and leaves the database to be built."""
    club.prepare()
    random = Random(0)
    matches = [list(random_game(france(), seed))[-1] for seed in range(DIFFERENT_GAMES)]
    finished = [_fields_of(club, match) for match in matches]
    unfinished = _fields_of(club, mid_game_between_people())
    names = [f"m{number}" for number in range(MEMBERS)]
    first_ended = int(time.time()) - DAY - count * HOUR
    for number in range(count):
        fields = random.choice(finished)
        german, allied = random.sample(names, 2)
        if number % ONE_IN_IS_ANNS == 0:
            german = "ann"
        elif number % ONE_IN_IS_UNFINISHED == 0:
            fields = unfinished
        players = {"german": german, "allied": allied}
        company = Participants(host=german, players=players, waiting_since=first_ended + number * HOUR)
        path = club.games.index.path_of(f"blitzkrieg-france-{random.randbytes(6).hex()}")
        path.write_bytes(msgspec.json.encode(fields | {"company": company}))
        disk.backup_of(path).hardlink_to(path)
        path.with_name(f".{path.name}.lock").touch()


def _fields_of(club, match):
    path = club.games.index.path_of("template")
    SharedGameFile(path).write(SharedGame(match, Participants(host="ann", players={})))
    fields = msgspec.json.decode(path.read_bytes(), type=dict[str, msgspec.Raw])
    disk.remove(path)
    return fields


def _login_seconds(server):
    """It looks for the lobby in the raw bytes, as working out the screen would add the same time to both."""
    started = time.perf_counter()
    connection = server.log_in("ann")
    client = Client(connection)
    while b"On now" not in client.output:
        data = client.read(PATIENCE)
        assert data, client.text
        client.show(data)
    seconds = time.perf_counter() - started
    call_soon(connection.abort)
    time.sleep(_QUIET_SECONDS)  # for its process to end
    return seconds


def _anns_game():
    return SharedGame(mid_game_between_people(), Participants(host="ann", players={"german": "ann", "allied": "bo"}))


def _result_seconds(server):
    """In this process, by the calls that a member's makes, and with the ratings read back as their screen does."""
    club = server.club_folder
    file = club.games.begin(_anns_game())
    started = time.perf_counter()
    file.update(lambda game: game.resign("bo"))
    assert club.results.standings_after(file.path.stem)
    return time.perf_counter() - started


class _Table:
    """Ann is in a game, and Bo has the lobby open, which follows each of her moves."""

    def __init__(self, server):
        self._file = server.club_folder.games.begin(_anns_game())
        server.connect("bo")
        self._ann = server.connect("ann")
        self._ann.send("\r")
        answer_offer_of_orders(self._ann, "n")
        self._ann.send("s")
        self._ann.wait_for("Paris")

    def move_seconds(self):
        """Makes a move, and undoes it afterwards."""
        ann, before = self._ann, self._file.read().match
        ann.send(f":{before.moves[0]}")
        ann.settle(_QUIET_SECONDS)
        stamp = disk.stamp_of(self._file.path)
        sent = time.perf_counter()
        ann.send("\r")
        assert ann.read(PATIENCE)
        while disk.stamp_of(self._file.path) == stamp:  # that was the last of the typing, and not yet the move
            assert ann.read(PATIENCE)
        seconds = time.perf_counter() - sent
        ann.send("u")
        ann.wait_until(lambda: self._file.read().match.length == before.length, "the undo")
        return seconds
