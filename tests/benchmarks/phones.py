"""The console's keys while 200 phones follow its site on loopback, against the same keys with no phone."""

import multiprocessing
import os
import statistics
import threading
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

from maproom.core.tournament import private_links, seating
from maproom.saves.storage.site_address import AddressRecord
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.web.listening import Listening
from support.events import entrants, played_round, tournament
from support.terminal import MAPROOM, Terminal

PHONES = 200
POLL_SECONDS = 4  # as in follow.js
PUBLIC_PAGES = ("/", "/pairings", "/standings", "/map")
SPELLS = 3
"""Spells with and without phones take turns, so that the machine's other work falls on both alike."""
RESULTS_A_SPELL = 10
MOST_SLOWDOWN = 1.25
PATIENCE_SECONDS = 20
LOWEST_PRIORITY = 19


def rows(folder):
    file = TournamentFile(Path(folder) / "event.json")
    roster = entrants(PHONES // 2, PHONES // 2)
    file.write(seating.pair_round(played_round(tournament(roster), lambda table: "allied")))
    alone = []
    followed = []
    answers = []
    pages = _pages(file.read_with_links())
    port = _record_free_port(file.path)
    with Terminal(MAPROOM, "organise", str(file.path), MAPROOM_HOME=folder) as terminal:
        terminal.wait_for("results to come")
        terminal.send("wt")
        terminal.wait_for(f"The site is at http://127.0.0.1:{port}/")
        tables = iter(range(1, PHONES // 2))
        for _ in range(SPELLS):
            time.sleep(POLL_SECONDS)  # the same pause as while the phones join
            alone += _time_results(terminal, tables)
            with _Room(port, pages) as room:
                followed += _time_results(terminal, tables)
            answers += room.answers

    for key, name in enumerate(("Opening a table", "Entering a result")):
        without_ms, with_ms = (statistics.median(times[key] for times in spell) * 1000 for spell in (alone, followed))
        yield (
            f"{name} while {PHONES} phones follow the site (at most {MOST_SLOWDOWN}× none)",
            f"{with_ms:.0f} ms, {with_ms / without_ms:.2f}× none",
            with_ms <= MOST_SLOWDOWN * without_ms,
        )
    failures = sum(status not in (200, 304) for status, _ in answers)
    slow_ms = statistics.quantiles([seconds for _, seconds in answers], n=20)[-1] * 1000
    yield (
        "Those phones' requests (none fails)",
        f"{failures} of {len(answers)} failed; 95% took under {slow_ms:.0f} ms",
        failures == 0,
    )


def _record_free_port(path):
    """The console starts its site on the port that it last had."""
    with Listening(port=0).open_socket() as free:
        _, port = free.getsockname()
    record = AddressRecord.of_event(path)
    record.renew(f"http://127.0.0.1:{port}/")
    record.mark_stopped()
    return port


def _pages(event):
    """Half the phones are on their player's private page, and the rest on public ones."""
    private = [private_links.link_of(event, player.id) for player in event.book.players[: PHONES // 2]]
    public = [PUBLIC_PAGES[number % len(PUBLIC_PAGES)] for number in range(PHONES - len(private))]
    return [page for pair in zip(private, public, strict=True) for page in pair]


def _time_results(terminal, tables):
    """Returns, for each result, the seconds that its Enter took and that its last key took."""
    times = []
    for _ in range(RESULTS_A_SPELL):
        table = next(tables)
        terminal.send(str(table))
        opening = _time_key(terminal, "\r", until="Draw")
        terminal.send("g")
        terminal.wait_for("How many units")
        times.append((opening, _time_key(terminal, "1", until=f"table {table}: Player")))
    return times


def _time_key(terminal, key, until):
    terminal.settle()
    assert until not in terminal.text
    started = time.perf_counter()
    terminal.send(key)
    terminal.wait_for(until)
    return time.perf_counter() - started


class _Room:
    """The phones, in a process of their own. Afterwards, `answers` has the status and the seconds of each request."""

    def __init__(self, port, pages):
        self._pipe, rooms_pipe = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_run_room, args=(port, pages, rooms_pipe), daemon=True)

    def __enter__(self):
        self._process.start()
        time.sleep(POLL_SECONDS)  # until every phone has joined
        return self

    def __exit__(self, *_):
        self._pipe.send("stop")
        self.answers = self._pipe.recv()
        self._process.join()


def _run_room(port, pages, pipe):
    _give_way()
    stop = threading.Event()
    answers = []
    phones = []
    for number, page in enumerate(pages):
        delay = POLL_SECONDS * number / len(pages)
        phones.append(threading.Thread(target=_follow, args=(port, page, delay, stop, answers)))
        phones[-1].start()
    pipe.poll(RESULTS_A_SPELL * PATIENCE_SECONDS)
    stop.set()
    for phone in phones:
        phone.join()
    pipe.send(answers)


def _give_way():
    """Real phones have processors of their own. Linux shares time between sessions first, so this takes a new one."""
    os.setsid()
    os.nice(LOWEST_PRIORITY)
    with suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(LOWEST_PRIORITY))


def _follow(port, page, delay, stop, answers):
    """Does as the site's script does: polls, and fetches its page again whenever the event has changed."""
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)

    def get(path, headers):
        started = time.perf_counter()
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.read()
        answers.append((response.status, time.perf_counter() - started))
        return response

    tag = '""'
    while not stop.wait(delay):
        delay = POLL_SECONDS
        try:
            poll = get("/revision", {"If-None-Match": tag})
            if poll.status == 200:
                tag = poll.headers["ETag"]
                get(page, {})
        except OSError:
            answers.append((None, PATIENCE_SECONDS))
            connection.close()
