"""Whole events, run with keys alone on a real terminal of 80 by 24."""

from collections import Counter
from random import Random

from maproom.core.tournament.standings import standings
from maproom.saves.storage.tournament_file import TournamentFile
from support.events import club_night, tournament
from support.terminal import MAPROOM, Terminal

DOWN = "\x1b[B"


class Organiser(Terminal):
    def __init__(self, path):
        super().__init__(MAPROOM, "organise", str(path))
        self._file = TournamentFile(path)
        self.wait_for("Standings")

    @property
    def event(self):
        return self._file.read()

    def do(self, keys):
        """Keys that make an entry; returns once it is on disk."""
        logged = len(self.event.book.audit)
        self.send(keys)
        self.wait_until(lambda: len(self.event.book.audit) > logged)

    def work_the_map(self):
        """Takes every hint, and skips the reports, until the console is back."""
        if self.event.stage != "map":
            return
        self.wait_for("q back")
        while self.event.stage == "map":
            self.do("sh\r")
        self.wait_until(lambda: "Standings" in self.text or "skip reports" in self.text)
        self.send("" if "Standings" in self.text else "s")
        self.wait_for("Standings")


def test_the_booklets_tournament_with_a_late_arrival_a_drop_a_correction_and_a_kill(library, tmp_path):
    sheet = tmp_path / "sign-up.csv"
    sheet.write_text("Name,Side\n" + "".join(f"Commander {n:02},{'Axis' if n % 2 else 'French'}\n" for n in range(30)))
    path, random = library.start_tournament(tournament([])).path, Random(5)

    def finish_round(desk):
        for table in desk.event.live_tables:
            if table.outcome is None:
                desk.do(f"{table.number}\r{random.choice(['g0', 'g2', 'g3', 'a1', 'a4', 'd21'])}")
        desk.do("n\r")
        desk.work_the_map()

    with Organiser(path) as desk:
        desk.do(f"i{sheet}\r\r")
        desk.do("ogp\tp\tp\rAll for Sedan.\t")
        desk.wait_for("battle plan is written")
        desk.do("n\r")
        assert Counter(t.fixture.area for t in desk.event.live_tables) == {"F4": 7, "B2": 3, "B3": 3, "F5": 1, "F12": 1}
        finish_round(desk)

        desk.do("n\r")
        desk.do("/commander 12\rg1")
        seated = desk.event.live_tables
        desk.do("aLate Larry, german\r")
        desk.do("Tardy Tess\r\r")
        desk.do("ss")
        assert desk.event.live_tables[:15] == seated
        desk.wait_for("15 results to come")
        desk.process.kill()

    with Organiser(path) as desk:
        desk.wait_for("15 results to come")
        finish_round(desk)
        desk.do("\td")
        desk.wait_for("Commander 00 drops out")

        table = desk.event.tables_of(1)[0]
        desk.send(f"1{DOWN}\r{'g' if table.outcome.winner != 'german' else 'a'}3")
        desk.wait_for("Round 1, table 1: correction")
        desk.wait_for("Correct it")
        desk.do("s" if "standings only" in desk.text else "c")
        assert desk.event.table(table.id).outcome.winner != table.outcome.winner

        while desk.event.stage != "over":
            desk.do("n\r")
            finish_round(desk)
        desk.send("n")
        desk.wait_for("Best Allied commander")
        desk.wait_for("The campaign is over")
        event = desk.event
    assert [len(event.tables_of(number)) for number in range(1, 6)] == [15, 16, 15, 15, 15]
    assert len({frozenset(table.seats.values()) for table in event.book.tables}) == 76
    assert Counter(r.wins + r.draws + r.losses for r in standings(event)) == {5: 29, 4: 2, 2: 1}


def test_a_fifteen_pin_club_campaign_with_three_games_open_at_once(library):
    random = Random(3)
    with Organiser(library.start_tournament(club_night()).path) as desk:
        while desk.event.stage != "over":
            if len(desk.event.live_tables) < 3 and "start" in desk.event.match.moves:
                one, other = random.sample(desk.event.waiting, 2)
                desk.do(f"n{one.name}\r{other.name}\r" + "\r" * (one.side == other.side))
            else:
                desk.do(f"{random.choice(desk.event.live_tables).number}\r{random.choice('ppnnd')}")
            desk.work_the_map()
        desk.send("n\t")
        desk.wait_for("Held by")
        desk.wait_for("The campaign is over")
        assert sum(bool(table.outcome.winner) for table in desk.event.book.tables) == 15
