import re

import pytest
from msgspec.structs import replace

from maproom.core.tournament import claims, closing, orders, players, private_links, results, seating
from maproom.core.tournament.book import Claim, Outcome
from maproom.core.tournament.entrant import Entrant
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.web import limits
from maproom.tui.web.app import event_app
from support.events import club_night, entrants, started, tournament, won

G = "german"
A = "allied"


class Room:
    """An event with a game under way, its site, and the links of that game's players."""

    def __init__(self, path, event):
        self.file = TournamentFile(path)
        self.file.write(event)
        event = self.file.read_with_links()
        self.table = event.live_tables[0]
        self.links = {side: private_links.link_of(event, player) for side, player in self.table.seats.items()}
        self.client = event_app(path).test_client()
        page = self.client.get(f"{next(iter(self.links.values()))}/tables/{self.table.id}/won")
        self.seats = re.search(r'name="seats" value="(.*?)"', page.text)[1]

    def page(self, side):
        return self.client.get(self.links[side]).text

    def send(self, side, winner, lost=0, **request):
        form = {"seats": self.seats, "winner": winner, f"losses-{winner}": lost}
        return self.client.post(f"{self.links[side]}/tables/{self.table.id}/result", data=form, **request)

    def state(self):
        return claims.state_of(self.file.read().table(self.table.id))


def counting_at_once(event):
    return event.with_changes(settings=replace(event.book.settings, agreed_results_count=True))


@pytest.fixture(scope="module")
def paired():
    return seating.pair_round(tournament(entrants(1, 1)))


@pytest.fixture
def room(tmp_path, paired):
    return Room(tmp_path / "event.json", paired)


def test_a_link_lasts_and_owes_nothing_to_the_seed(room, tmp_path, paired):
    later = room.file.enter(lambda event: players.enrol(event, [Entrant("Late", None, None)]))
    assert private_links.link_of(TournamentFile(room.file.path).read_with_links(), room.table.seats[G]) == room.links[G]
    assert "Late" in room.client.get(private_links.link_of(later, later.book.serial)).text
    assert Room(tmp_path / "twin.json", paired).links[G] != room.links[G]


def test_a_result_is_disputed_then_agreed_and_the_log_names_each_sender(room):
    room.send(G, G, lost=2)
    assert "for you to confirm" in room.page(A)
    room.send(A, G, lost=3)
    assert room.state() == "disputed"
    assert "German 2" in room.page(G)
    assert "German 3" in room.page(G)
    room.send(A, G, lost=2)
    assert room.state() == "agreed"

    event = room.file.read()
    log = event.book.audit[-3:]
    assert [entry.by for entry in log] == [event.names[room.table.seats[side]] for side in (G, A, A)]
    assert all(f"sent in by {entry.by}" in entry.text for entry in log)
    assert results.confirm_agreed(event, results.agreed_tables(event)).table(room.table.id).outcome.losses == {G: 2}
    assert not any(link.removeprefix("/p/") in room.file.path.read_text() for link in room.links.values())


def test_nobody_agrees_with_themselves_by_a_double_tap_or_from_the_lobby(tmp_path, paired):
    german = paired.live_tables[0].seats[G]
    room = Room(tmp_path / "event.json", counting_at_once(players.link_login(paired, german, "ann", None)))
    room.send(G, G)
    saved = room.file.path.read_text()
    room.send(G, G)
    room.file.enter(lambda event: results.send_in_result(event, room.table, Outcome(winner=G, losses={G: 0}), "ann"))
    assert room.file.path.read_text() == saved
    assert [room.send(A, G).status_code, room.send(A, G).status_code] == [303, 303]
    assert room.state() == "counted"


def test_an_agreed_result_in_open_play_reaches_the_map(tmp_path):
    room = Room(tmp_path / "event.json", counting_at_once(started(club_night())))
    room.send("pact", "nato")
    room.send("nato", "nato")
    assert room.file.read().table(room.table.id).applied is not None
    assert "Your games" in room.page("pact")


def trade_sides(event):
    (table,) = event.live_tables
    return event.with_tables(replace(table, seats={G: table.seats[A], A: table.seats[G]}))


def close_round(event):
    return closing.close(won(event, event.live_tables[0], A))


@pytest.mark.parametrize("meanwhile", [trade_sides, close_round, seating.unpair])
def test_a_stale_page_changes_nothing(room, meanwhile):
    before = room.file.enter(meanwhile)
    answer = room.send(G, G)
    assert answer.status_code == 409
    assert "Nothing was changed" in answer.text
    assert room.file.read().book == before.book


def test_bad_forms_and_those_of_other_sites_change_nothing(room):
    answers = [
        room.send(G, "martian"),
        room.send(G, G, lost=10),
        room.send(G, G, lost=""),
        room.send(G, G, headers={"Origin": "https://example.org"}),
        room.send(G, G, headers={"Origin": "null", "Sec-Fetch-Site": "cross-site"}),
    ]
    assert {answer.status_code for answer in answers} == {400}
    assert room.state() == "playing"


def test_a_lent_player_reads_their_own_sides_plan_and_sends_in_only_their_own_game(tmp_path):
    event = seating.pair_round(tournament(entrants(3, 1)))
    event = orders.write_plan(orders.write_plan(event, G, "Through the woods"), A, "Hold the river")
    room = Room(tmp_path / "event.json", event)
    (table,) = [table for table in event.live_tables if table.lent]
    page = room.client.get(private_links.link_of(room.file.read(), table.seats[A])).text
    assert "Through the woods" in page
    assert "Hold the river" not in page

    room.links[G] = private_links.link_of(room.file.read(), event.live_tables[1].seats[G])
    assert room.send(G, G).status_code == 409


def test_a_revoked_link_is_answered_as_any_wrong_one_and_guessing_is_slowed(room):
    assert room.client.get(room.links[A]).status_code == 200
    event = room.file.enter(lambda event: private_links.revoke(event, room.table.seats[G], "new"))
    new_link = private_links.link_of(event, room.table.seats[G])
    answers = [room.send(G, G), *(room.client.get(link) for link in (room.links[G], "/p/é", "/p/" + "a" * 16))]
    assert {(answer.status_code, answer.text) for answer in answers} == {(403, answers[0].text)}
    assert room.client.get(new_link).status_code == 200

    statuses = {room.client.get(f"/p/{guess}").status_code for guess in range(2 * limits.WRONG_LINKS.burst)}
    assert statuses == {403, 429}
    assert room.client.get(room.links[A]).status_code == 200


def test_a_claim_that_names_only_a_login_is_still_its_senders(tmp_path, paired):
    (table,) = paired.live_tables
    older_claim = Claim(outcome=Outcome(winner=G, losses={G: 0}), by="ann")
    event = counting_at_once(paired.with_tables(replace(table, claim=older_claim)))
    for login, name in (("ann", "linked"), (None, "unlinked")):
        room = Room(tmp_path / f"{name}.json", players.link_login(event, table.seats[G], login, None))
        room.send(G, G)
        assert room.state() == "waiting"
