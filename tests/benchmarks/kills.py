"""Kills a server and all its processes during play, 200 times, and looks for anything that a player was told and lost.

Players play the last turn of games in line mode, over SSH on loopback, as fast as they are answered. Two clubs share
the kills, to use two cores. `kills:10` makes fewer.
"""

import re
import shutil
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import psutil

from maproom.core.club.clock import HOUR, Clock, TimeControl
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.game_file import SharedGameFile
from maproom.tui.server.session.result_text import ending_lines
from support.club_games import user_of
from support.games import france, random_game
from support.ssh import Client, Disconnected, Server

KILLS = 200
CLUBS = 2
PAIRS = (("ann", "bo"), ("cy", "di"))
MOVES_FROM_THE_END = 12
DIFFERENT_GAMES = 8
MOST_MOVES_BEFORE_A_KILL = 4
LONGEST_DELAY_SECONDS = 0.02
"""About as long as a move takes, so that a kill may fall at any point of one."""

_POLL_SECONDS = 0.001
_PROMPT = "> "
_RATINGS = re.compile(r"Ratings: [^\r\n]+")


def rows(folder, kills=KILLS):
    clubs = [_Club(Path(folder, str(number)), Random(number)) for number in range(CLUBS)]
    with ThreadPoolExecutor(CLUBS) as pool:
        for future in [pool.submit(club.play_and_be_killed, int(kills) // CLUBS) for club in clubs]:
            future.result()
    counts = sum((club.counts for club in clubs), Counter())
    yield "Kills; those with a move on its way", f"{counts['kills']}; {counts['kills within a move']}", None
    for kind in ("moves", "results", "ratings"):
        lost = sum(len(club.lost[kind]) for club in clubs)
        yield f"Accepted {kind} lost (none)", f"{lost} of {counts[kind]}", counts[kind] > 0 and lost == 0
    agree = all(club.agrees_with_its_files() for club in clubs)
    yield "Results and ladders against those built afresh from the files (the same)", str(agree), agree


@cache
def _near_the_end(seed):
    matches = list(random_game(france(), seed))
    return matches[-MOVES_FROM_THE_END]


class _Club:
    def __init__(self, home, random):
        self._home = home
        self._random = random
        self._folder = ClubFolder(home / "server")
        self._folder.prepare()
        self._tables = [_Table(self._folder, pair, Random(random.random())) for pair in PAIRS]
        self.counts = Counter()
        self.lost = {"moves": set(), "results": set(), "ratings": set()}

    def play_and_be_killed(self, kills):
        members = [name for pair in PAIRS for name in pair]
        for _ in range(kills):
            with closing(self._folder.database):  # held open here, it would be spared its recovery from the kill
                for table in self._tables:
                    table.begin_game_if_needed()
            with Server(self._home, members=members) as server:
                self._look_for_losses()
                self._play_until_killed(server)
        with Server(self._home):
            self._look_for_losses()
        for table in self._tables:
            self.counts.update(moves=len(table.moves), results=len(table.results), ratings=len(table.ratings))

    def _play_until_killed(self, server):
        for table in self._tables:
            table.sit_down(server)
        processes = [psutil.Process(server.process.pid), *server.descendants()]
        self._random.shuffle(processes)
        with ThreadPoolExecutor(len(self._tables)) as pool:
            last_move = self._move_count() + self._random.randint(1, MOST_MOVES_BEFORE_A_KILL)
            futures = [pool.submit(table.play) for table in self._tables]
            while self._move_count() < last_move and not any(future.done() for future in futures):
                time.sleep(_POLL_SECONDS)
            time.sleep(self._random.uniform(0, LONGEST_DELAY_SECONDS))
            self.counts["kills within a move"] += any(table.awaits_answer for table in self._tables)
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(signal.SIGKILL)
            for future in futures:
                future.result()
        self.counts["kills"] += 1

    def _move_count(self):
        return sum(len(table.moves) for table in self._tables)

    def _look_for_losses(self):
        """As the server has left things, once it has started again."""
        with closing(self._folder.database):
            for table in self._tables:
                for kind, losses in table.losses().items():
                    self.lost[kind].update(losses)

    def agrees_with_its_files(self):
        afresh = ClubFolder(self._home / "afresh")
        shutil.copytree(self._folder.games.folder, afresh.games.folder)
        afresh.games.index.scan()
        kept, built = self._folder.results, afresh.results
        return kept.latest() == built.latest() and kept.ladder("blitzkrieg") == built.ladder("blitzkrieg")


class _Table:
    """Two players, and all that the server has told them that it accepted."""

    def __init__(self, club_folder, pair, random):
        self._club_folder = club_folder
        self._players = dict(zip(("german", "allied"), pair, strict=True))
        self._random = random
        self._file = None
        self._clients = {}
        self.awaits_answer = False
        self.moves = []
        """Each as a game's path, and its moves up to and with that one."""
        self.results = {}
        """How each game ended, by its id."""
        self.ratings = {}
        """The line that gave the new ratings, by the game's id."""

    def begin_game_if_needed(self):
        if self._file is None or self._file.read().finished:
            clock = Clock(TimeControl("live", HOUR))
            participants = Participants(host=self._players["german"], players=self._players, clock=clock)
            game = SharedGame(_near_the_end(self._random.randrange(DIFFERENT_GAMES)), participants)
            self._file = SharedGameFile(self._club_folder.games.begin(game).path)

    def sit_down(self, server):
        self._clients = {side: Client(server.log_in(name), term_type="dumb") for side, name in self._players.items()}
        for client in self._clients.values():
            _answer_to(client, "play 1", ending="German: ")

    def play(self):
        with suppress(Disconnected):
            while not self._file.read().finished:
                self._make_move()

    def _make_move(self):
        """The file is read only to find a legal move. What counts as accepted is what the server answers."""
        match = self._file.read().match
        client = self._clients[match.to_move]
        _answer_to(client, "chat", ending="Nothing has been said")  # by then it has told all its other news
        move = self._random.choice(match.moves)
        self.awaits_answer = True
        answer = _answer_to(client, move, ending=move)
        if "Go ahead?" in answer:
            answer = _answer_to(client, "y", ending="y")
        self.awaits_answer = False
        self.moves.append((self._file.path, (*match.record, move)))
        ratings = _RATINGS.search(answer)
        if ratings:
            self.ratings[self._file.path.stem] = ratings[0]
        if "rematch" in answer:
            self.results[self._file.path.stem] = self._file.read().outcome

    def losses(self):
        """Returns, by kind, whatever the players were told and the club no longer has."""
        records = {path: _stored_moves(path) for path in {path for path, _ in self.moves}}
        user = user_of(self._club_folder, self._players["german"])
        return {
            "moves": [(path, moves) for path, moves in self.moves if records[path][: len(moves)] != moves],
            "results": [game for game, outcome in self.results.items() if self._winners(game) != outcome.winners],
            "ratings": [game for game, line in self.ratings.items() if line not in ending_lines(user, game)],
        }

    def _winners(self, game_id):
        result = self._club_folder.results.result(game_id)
        return tuple(seat.side for seat in result.winners) if result else None


def _stored_moves(path):
    return tuple(msgspec.json.decode(path.read_bytes())["moves"])


def _answer_to(client, line, ending):
    """Sends a line, and returns what comes back, up to the prompt after the text `ending`."""
    client.settle(quiet=0)
    client.output = b""
    client.send(f"{line}\r")
    client.wait_until(lambda: ending.encode() in client.output and client.output.endswith(_PROMPT.encode()))
    return client.output.decode()
