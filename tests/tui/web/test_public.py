import gzip
import re
from html import unescape

import pytest

from maproom.core.tournament import awards, controls, ending, orders, players, private_links, results, seating
from maproom.core.tournament.book import Outcome
from maproom.core.tournament.entrant import Entrant
from maproom.saves.storage.site_address import AddressRecord, site_address
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.tui.web import limits, public
from maproom.tui.web.app import event_app
from maproom.tui.web.club import club_app
from support.events import club_night, entrants, planned, played_round, started, tournament, won

SEED = 918273645
MARKUP = "<b>Bo</b> & {{7*7}}"
ROSTER = [Entrant("Zoë Łukasz", "german"), Entrant(MARKUP, "allied"), *entrants(2, 1)]
SECOND_ROUND = seating.pair_round(played_round(tournament(ROSTER, seed=SEED)))


@pytest.fixture
def file(tmp_path):
    file = TournamentFile(tmp_path / "spring.json")
    file.write(SECOND_ROUND)
    return file


@pytest.fixture
def phone(file):
    return event_app(file.path).test_client()


def words(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def crawl(phone):
    """Returns every page that links lead to from the front page, by its address."""
    pages = {}
    addresses = ["/"]
    for address in addresses:
        pages[address] = phone.get(address, follow_redirects=True)
        links = re.findall(r'<a [^>]*href="([^"]+)"', pages[address].text)
        addresses += [link for link in dict.fromkeys(links) if link not in addresses]
    assert {page.status_code for page in pages.values()} == {200}
    return pages


def test_a_name_is_found_without_its_accents_and_is_remembered_until_it_is_disowned(phone):
    table = next(table for table in SECOND_ROUND.live_tables if 1 in table.seats.values())
    stranger_tag = phone.get("/").headers["ETag"]
    phone.get("/find?name=LUKASZ+zoe")
    assert f"Zoë Łukasz Table {table.number} German" in words(phone.get("/", headers={"If-None-Match": stranger_tag}))
    assert "Find my table" in words(phone.get("/forget", follow_redirects=True))
    assert "Which are you?" in words(phone.get("/find?name=player"))
    assert "Nobody's name has" in words(phone.get("/find?name=%00nobody"))


def test_no_public_page_shows_a_secret_or_markup_or_changes_the_event(file, phone):
    file.enter(lambda event: orders.write_plan(event, "german", "Feint at Sedan"))
    file.enter(lambda event: orders.mark_priorities(event, "allied", ["F3"]), by="secret-login")
    key = file.read_with_links().book.link_key
    stored = file.path.read_bytes()
    pages = crawl(phone)
    assert {"/pairings", "/standings", "/map", "/turns/1"} < set(pages)
    assert MARKUP in words(pages["/standings"])
    for address, page in pages.items():
        for secret in ("Feint", "priority", "secret-login", str(SEED), key, "/p/", file.path.name, "<b>Bo"):
            assert secret not in page.text, address
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "no-referrer"
        assert phone.post(address).status_code == 405
    assert file.path.read_bytes() == stored


def test_a_forfeit_by_both_is_no_draw_and_an_award_has_its_reason(file, phone):
    table = next(table for table in SECOND_ROUND.live_tables if 1 in table.seats.values())
    file.enter(lambda event: results.enter_result(event, table, Outcome(winner=None, forfeited=event.sides)))
    file.enter(lambda event: awards.give(event, 1, 3, "Best painted"))
    assert "Forfeited" in words(phone.get("/players/1"))
    assert "+3 Best painted" in words(phone.get("/standings"))


def test_each_turn_has_its_own_map_which_phones_keep(phone):
    before, after = dict.fromkeys(re.findall(r'<img [^>]*src="([^"]+)"', phone.get("/turns/1").text))
    packed = phone.get(before, headers={"Accept-Encoding": "gzip"})
    assert b"Turn 1 of" in gzip.decompress(packed.data)
    assert "max-age" in packed.headers["Cache-Control"]
    assert "Turn 2 of" in phone.get(after).text
    assert phone.get("/turns/2").status_code == 404


def test_open_play_has_a_chapter_for_each_finished_game(tmp_path):
    night = started(started(club_night(entrants(2, 2, sides=("pact", "nato")))))
    first, second = night.live_tables
    TournamentFile(tmp_path / "night.json").write(planned(won(night, second, "pact")))
    pages = crawl(event_app(tmp_path / "night.json").test_client())
    assert first.fixture.title in words(pages["/pairings"])
    assert f"Pin 2: {second.fixture.title}" in words(pages["/turns/1"])
    assert "/turns/2" not in pages


def test_a_page_is_made_once_a_revision_and_a_poll_tells_of_the_next(file, phone, monkeypatch):
    made = []
    render = public.render_template
    monkeypatch.setattr(public, "render_template", lambda name, **values: made.append(name) or render(name, **values))
    tag = re.search(r'data-revision="(\w+)"', phone.get("/pairings").text)[1]
    phone.get("/pairings?again")
    assert len(made) == 1
    assert phone.get("/revision", headers={"If-None-Match": f'"{tag}"'}).status_code == 304

    file.enter(lambda event: controls.set_clock(event, 1000, running=True))
    assert phone.get("/revision", headers={"If-None-Match": f'"{tag}"'}).status_code == 200
    assert f'data-ends-at="{1000 + 150 * 60}"' in phone.get("/pairings").text


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("{")])
def test_a_lost_event_gives_a_plain_page_until_it_is_back(file, phone, spoil):
    stored = file.path.read_bytes()
    phone.get("/")
    spoil(file.path)
    page = phone.get("/")
    assert page.status_code == 503
    assert "spring" not in page.text.lower()
    file.path.write_bytes(stored)
    assert phone.get("/").status_code == 200


def test_the_site_answers_only_to_numbers_and_its_own_names(file):
    phone = event_app(file.path, ["club.test"]).test_client()
    statuses = {"192.168.1.9:8080": 200, "[::1]:80": 200, "Club.test": 200, "other.test": 421, "127.0.0.1.test": 421}
    assert {host: phone.get("/revision", headers={"Host": host}).status_code for host in statuses} == statuses


def test_an_address_may_burst_and_then_waits_without_holding_up_another():
    now = 0
    limit = limits.RateLimit(limits.Rate(per_second=2, burst=3), lambda: now)
    assert [limit.admits("a") for _ in range(4)] == [True, True, True, False]
    assert limit.admits("b")
    now = 1
    assert [limit.admits("a") for _ in range(3)] == [True, True, False]


def test_requests_past_a_limit_are_refused(file, monkeypatch):
    monkeypatch.setattr(limits, "WRITES", limits.Rate(per_second=0, burst=1))
    phone = event_app(file.path).test_client()
    assert phone.post("/", data="x" * (limits.BODY_BYTES + 1)).status_code == 413
    assert phone.post("/").status_code == 429
    assert phone.get("/revision").status_code == 200


def test_a_club_has_each_event_at_its_own_path_even_once_its_folder_is_replaced(tmp_path):
    folder = tmp_path / "events"
    restored = tmp_path / "restored"
    for place, event in ((folder, players.enrol(SECOND_ROUND, [Entrant("Latecomer")])), (restored, SECOND_ROUND)):
        place.mkdir()
        TournamentFile(place / "été 1.json").write(event)
    phone = club_app(folder).test_client()
    (address,) = re.findall(r'class="row" href="([^"]+)"', phone.get("/").text)
    AddressRecord.of_folder(folder).renew("http://localhost/")
    assert site_address(folder / "été 1.json").url == f"http://localhost{address}"
    assert "Latecomer" in words(phone.get(address))
    assert "Read the briefing" in words(phone.get(f"{address}find?name=zoe", follow_redirects=True))
    assert phone.get("/pairings").status_code == phone.get("/nothing/").status_code == 404

    folder.rename(tmp_path / "old")
    restored.rename(folder)
    assert "Latecomer" not in words(phone.get(f"{address}standings"))


def test_a_players_page_says_who_won_the_campaign(file, phone):
    file.enter(lambda event: ending.end_now(event, "The hall closes"))
    link = private_links.link_of(file.read_with_links(), 1)
    assert re.search(r"The campaign is over: (German|Allied) \w+ victory", words(phone.get(link)))
    for page in ("/pairings", "/players/1"):
        assert re.search(r"The campaign is over: (German|Allied) \w+ victory", words(phone.get(page)))


def test_a_campaign_that_ran_itself_tells_its_players_that_it_is_over(file, phone):
    event = club_night(entrants(1, 1, sides=("pact", "nato")), runs_itself=True)
    file.write(ending.end_now(event, "The season is over"))
    link = private_links.link_of(file.read_with_links(), 1)
    assert words(phone.get(link)).count("The campaign is over") == 1


def test_the_areas_taken_are_named_with_the_winner(file, phone):
    event = started(club_night())
    (table,) = event.live_tables
    winner = table.seats[table.fixture.attacker]
    file.write(planned(won(event, table, table.fixture.attacker)))
    link = private_links.link_of(file.read_with_links(), winner)
    for page in ("/turns", f"/players/{winner}", link):
        assert re.search(rf"takes [^,]*{table.fixture.area}", words(phone.get(page)))
    assert f"{event.names[winner]} beat" in words(phone.get("/turns"))
