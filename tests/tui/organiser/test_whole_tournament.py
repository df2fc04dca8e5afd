"""Whole events, run with keys alone on a real terminal of 80 by 24."""

import sys
from collections import Counter
from random import Random

from maproom.core.tournament.standings import standings
from maproom.saves.storage.tournament_file import TournamentFile
from support.events import club_night, tournament
from support.text_terminal import TextTerminal

DOWN = "\x1b[B"
BACKSPACE = "\x7f"
RESULT_KEYS = ["g0", "g2", "g3", "a1", "a4", "d21"]  # the winner or a draw, then the units lost

# With no time to think, hints come at once, and are the same however fast the machine is.
MAPROOM_WITH_INSTANT_HINTS = """
from maproom.tui.cli import main
from maproom.tui.session import thinking

thinking.SECONDS = 0
raise SystemExit(main())
"""


class Organiser(TextTerminal):
    """The console, run on a tournament's file."""

    def __init__(self, path):
        super().__init__(sys.executable, "-P", "-c", MAPROOM_WITH_INSTANT_HINTS, "organise", str(path))
        self._file = TournamentFile(path)
        self.wait_for("Standings")

    @property
    def tournament(self):
        return self._file.read()

    def enter(self, keys):
        """Sends keys that make an entry, and returns once it is on disk."""
        log_length = len(self.tournament.book.audit)
        self.send(keys)
        self.wait_until(lambda: len(self.tournament.book.audit) > log_length)

    def make_map_moves(self):
        """Takes every hint, and skips the reports, until the console is back."""
        if self.tournament.stage != "map":
            return
        self.wait_for("q back")
        while self.tournament.stage == "map":
            self.enter("sh\r")
        self.send(BACKSPACE)  # it leaves any last reports, and does nothing if the console is back already
        self.wait_for("Standings")


def test_the_booklets_tournament_with_a_late_arrival_a_drop_a_correction_and_a_kill(library, tmp_path):
    sheet = tmp_path / "sign-up.csv"
    sheet.write_text("Name,Side\n" + "".join(f"Commander {n:02},{'Axis' if n % 2 else 'French'}\n" for n in range(30)))
    path = library.start_tournament(tournament([])).path
    random = Random(5)

    def finish_round(console):
        unfinished = [table for table in console.tournament.live_tables if table.outcome is None]
        for table in unfinished:
            console.send(f"{table.number}\r{random.choice(RESULT_KEYS)}")
        console.wait_for("All results are in")
        console.enter("n\r")
        console.make_map_moves()

    with Organiser(path) as console:
        console.enter(f"i{sheet}\r\r")
        console.enter("ogp\tp\tp\rAll for Sedan.\t")
        console.wait_for("battle plan is written")
        console.enter("n\r")
        assert Counter(t.fixture.area for t in console.tournament.live_tables) == {
            "F4": 7,
            "B2": 3,
            "B3": 3,
            "F5": 1,
            "F12": 1,
        }
        finish_round(console)

        console.enter("n\r")
        console.enter("/commander 12\rg1")
        seated = console.tournament.live_tables
        console.enter("aLate Larry, german\r")
        console.enter("Tardy Tess\r\r")
        console.enter("ss")
        assert console.tournament.live_tables[:15] == seated
        console.wait_for("15 results to come")
        console.process.kill()

    with Organiser(path) as console:
        console.wait_for("15 results to come")
        finish_round(console)
        console.enter("\td")
        console.wait_for("Commander 00 drops out")

        table = console.tournament.tables_of(1)[0]
        console.send(f"1{DOWN}\r{'g' if table.outcome.winner != 'german' else 'a'}3")
        console.wait_for("Round 1, table 1: correction")
        console.wait_for("Correct it")
        console.enter("s" if "standings only" in console.text else "c")
        assert console.tournament.table(table.id).outcome.winner != table.outcome.winner

        while console.tournament.stage != "over":
            console.enter("n\r")
            finish_round(console)
        console.send("n")
        console.wait_for("Best Allied commander")
        console.wait_for("The campaign is over")
        event = console.tournament
    assert [len(event.tables_of(number)) for number in range(1, 6)] == [15, 16, 15, 15, 15]
    assert len({frozenset(table.seats.values()) for table in event.book.tables}) == 76
    assert Counter(r.wins + r.draws + r.losses for r in standings(event)) == {5: 29, 4: 2, 2: 1}


def number_in(name):
    """It is all that need be typed to find the player."""
    return name.removeprefix("Player ")


def test_a_fifteen_pin_club_campaign_with_three_games_open_at_once(library):
    random = Random(3)
    with Organiser(library.start_tournament(club_night()).path) as console:
        while console.tournament.stage != "over":
            if len(console.tournament.live_tables) < 3 and "start" in console.tournament.match.moves:
                one, other = random.sample(console.tournament.waiting_players, 2)
                accept_sides = "\r" if one.side == other.side else ""
                console.enter(f"n{number_in(one.name)}\r{number_in(other.name)}\r{accept_sides}")
            else:
                console.enter(f"{random.choice(console.tournament.live_tables).number}\r{random.choice('ppnnd')}")
            console.make_map_moves()
        console.send("n\t")
        console.wait_for("Held by")
        console.wait_for("The campaign is over")
        assert sum(bool(table.outcome.winner) for table in console.tournament.book.tables) == 15
