from maproom.core.tournament import private_links, results, seating
from maproom.core.tournament.book import Outcome
from maproom.saves.storage.site_address import AddressRecord
from support.driver import organising
from support.events import entrants, tournament

PAIRED = seating.pair_round(tournament(entrants(3, 3)))
SITE = "http://127.0.0.1:8000/"


def with_sent_in(event, table, *winners):
    for player, winner in zip(table.seats.values(), winners, strict=False):
        event = results.send_in_result(event, table, Outcome(winner=winner, losses={winner: 1}), player)
    return event


def test_the_console_tells_the_states_apart_and_confirms_only_the_agreed(library):
    waiting, agreed, disputed = PAIRED.live_tables
    event = with_sent_in(PAIRED, waiting, "german")
    event = with_sent_in(event, agreed, "allied", "allied")
    event = with_sent_in(event, disputed, "german", "allied")
    with organising(library, event) as console:
        console.sees("1 result disputed: table 3. Also 1 agreed, 1 waiting.")
        console.press("q", "c", "y")
        assert [table.outcome and table.outcome.winner for table in console.event().live_tables] == [
            None,
            "allied",
            None,
        ]


def test_the_organiser_shows_a_link_and_revokes_it(library):
    with organising(library, PAIRED) as console:
        console.press("tab", "e", "l")
        console.sees("has not been started yet")
        AddressRecord.of_event(console.path).renew(SITE)
        console.press("e", "l")
        old_link = private_links.link_of(console.event(), 1, SITE)
        console.sees(old_link)
        console.press("x", "y")
        new_link = private_links.link_of(console.event(), 1, SITE)
        assert new_link != old_link
        console.sees("is revoked", new_link)
