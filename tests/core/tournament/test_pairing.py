from collections import Counter
from itertools import permutations

import pytest

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import orders, players, seating
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.pairing import History
from maproom.core.tournament.standings import standings
from support.events import entrants, played_round, tournament, won


def meetings(event):
    return Counter(frozenset(table.seats.values()) for table in event.book.tables)


def lent(event):
    return [p for t in event.live_tables for side, p in t.seats.items() if event.players[p].side not in (side, None)]


def test_the_booklets_thirty_players_are_shared_out_as_it_prints():
    event = orders.mark_priorities(tournament(), "german", ["F4", "B2", "B3"])
    assert seating.proposed_shares(event) == {"B2": 3, "B3": 3, "F4": 7, "F5": 1, "F12": 1}
    assert Counter(t.fixture.area for t in seating.seat_waiting(event).live_tables) == seating.proposed_shares(event)


@pytest.mark.parametrize("games", range(20))
def test_every_battle_is_covered_and_at_most_one_count_is_even(games):
    shares = seating.proposed_shares(tournament(entrants(games, games)))
    assert sum(shares.values()) == games
    assert sum(map(bool, shares.values())) == min(games, 5)
    assert sum(count > 0 and count % 2 == 0 for count in shares.values()) <= 1


def test_with_too_few_players_the_priority_and_richest_areas_are_played():
    event = orders.mark_priorities(tournament(entrants(2, 2)), "allied", ["F12"])
    assert seating.proposed_shares(event) == {"B2": 0, "B3": 0, "F4": 1, "F5": 0, "F12": 1}


def test_shares_set_by_hand_must_add_up():
    assert {t.fixture.area for t in seating.seat_waiting(tournament(), {"F5": 15}).live_tables} == {"F5"}
    with pytest.raises(MaproomError, match="players for 15 more tables, not 14"):
        seating.seat_waiting(tournament(), {"F5": 14})


@pytest.mark.parametrize("seed", range(4))
def test_five_rounds_have_no_rematch_no_loan_no_second_bye_and_no_table_twice(seed):
    event = tournament(entrants(16, 15), seed=seed)
    while event.stage != "over":
        assert lent(seating.seat_waiting(event)) == []
        event = played_round(event)
    byes = [player for round_ in event.book.rounds for player in round_.byes]
    assert len(set(byes)) == len(byes) == len(event.book.rounds) >= 4
    assert max(meetings(event).values()) == 1
    assert max(Counter((p, t.number) for t in event.book.tables for p in t.seats.values()).values()) == 1


@pytest.mark.parametrize("seed", range(5))
def test_no_other_pairing_without_a_rematch_has_closer_records(seed):
    before = played_round(played_round(tournament(entrants(5, 5), seed=seed)))
    wins = {record.player.id: record.wins for record in standings(before)}
    germans, allies = ([p.id for p in before.book.players if p.side == side] for side in ("german", "allied"))

    def spread(games):
        return sum((wins[a] - wins[b]) ** 2 for a, b in games)

    ways = [list(zip(germans, order, strict=True)) for order in permutations(allies)]
    best = min(spread(way) for way in ways if not any(frozenset(game) in meetings(before) for game in way))
    assert spread(table.seats.values() for table in seating.seat_waiting(before).live_tables) == best


def test_a_rematch_comes_only_when_every_opponent_has_been_met():
    event = played_round(played_round(tournament(entrants(2, 2))))
    assert sorted(meetings(event).values()) == [1, 1, 1, 1]
    assert sorted(meetings(seating.seat_waiting(event)).values()) == [1, 1, 2, 2]


@pytest.mark.parametrize("seed", range(5))
def test_club_mates_are_apart_in_the_first_two_rounds(seed):
    roster = [
        Entrant(e.name, e.side, ("Ghent", "LEUVEN", "ghent", "Leuven")[i % 4]) for i, e in enumerate(entrants(4, 4))
    ]
    event = played_round(played_round(tournament(roster, seed=seed)))
    assert all(len({event.players[p].club.lower() for p in t.seats.values()}) == 2 for t in event.book.tables)


def test_unequal_sides_lend_as_few_as_can_be_and_take_turns():
    event = tournament(entrants(7, 3))
    first = lent(seating.seat_waiting(event))
    second = lent(seating.seat_waiting(played_round(event)))
    assert len(first) == len(second) == 2 and not set(first) & set(second)


def test_players_with_no_side_fill_the_gap():
    assert lent(seating.seat_waiting(tournament(entrants(6, 2, either=4)))) == []


def test_the_bye_goes_to_a_player_with_no_win():
    event = played_round(tournament(entrants(4, 3)), lambda table: "german" if table.number == 1 else "allied")
    (bye,) = seating.seat_waiting(event).open_round.byes
    assert next(record.wins for record in standings(event) if record.player.id == bye) == 0


def test_a_late_arrival_plays_the_odd_player_and_disturbs_no_game():
    event = seating.seat_waiting(tournament(entrants(6, 5)))
    (bye,) = event.open_round.byes
    late = seating.seat_waiting(players.enrol(event, [Entrant("Late", "allied")]))
    assert late.live_tables[:5] == event.live_tables
    assert late.live_tables[5].seats == {"german": bye, "allied": late.book.players[-1].id}
    assert late.open_round.byes == ()


def test_a_late_arrival_who_is_left_over_gets_no_bye():
    event = players.enrol(seating.seat_waiting(tournament()), [Entrant("Late")] * 3)
    assert seating.seat_waiting(event).open_round.byes == ()


def test_pairing_again_keeps_pinned_and_finished_tables():
    event = seating.seat_waiting(tournament())
    first, second, *_ = event.live_tables
    event = won(seating.set_pinned(event, first.id, True), second, "german")
    again = seating.seat_waiting(seating.unseat(event))
    assert again.live_tables[:2] == event.live_tables[:2]
    assert again.waiting == [] and len(again.live_tables) == 15
    assert [t.seats for t in again.live_tables] != [t.seats for t in event.live_tables]


def test_a_swap_trades_seats_sides_or_the_bye():
    event = seating.seat_waiting(tournament(entrants(3, 2)))
    one, two = event.live_tables
    (bye,) = event.open_round.byes
    across = seating.swap(event, one.id, "german", two.seats["german"])
    assert [t.seats["german"] for t in across.live_tables] == [two.seats["german"], one.seats["german"]]
    turned = seating.swap(event, one.id, "german", one.seats["allied"]).live_tables[0]
    assert turned.seats == {"german": one.seats["allied"], "allied": one.seats["german"]}
    assert seating.swap(event, one.id, "german", bye).open_round.byes == (one.seats["german"],)


def test_the_opponent_of_a_player_who_drops_gets_a_bye_if_their_table_is_removed():
    event = seating.seat_waiting(tournament())
    table = event.live_tables[0]
    event = players.set_dropped(event, table.seats["german"], True)
    assert event.live_tables[0] == table
    assert seating.remove_table(event, table.id).open_round.byes == (table.seats["allied"],)


def test_a_commander_may_play_a_second_game():
    event = seating.seat_waiting(tournament(entrants(2, 2)))
    seats = event.live_tables[0].seats
    assert seating.add_table(event, "F12", seats).live_tables[2].seats == seats
    with pytest.raises(MaproomError, match="two different players"):
        seating.add_table(event, "F12", dict.fromkeys(seats, 1))


def test_namesakes_are_told_apart():
    roster = [Entrant("Jo Lee", club="Ghent"), Entrant("jo lee", club="Leuven"), Entrant("Al"), Entrant("Al")]
    assert list(tournament(roster).names.values()) == ["Jo Lee (Ghent)", "jo lee (Leuven)", "Al #3", "Al #4"]


@pytest.mark.parametrize(
    ("entrant", "message"),
    [
        (Entrant("  "), "needs a name"),
        (Entrant("x" * 61), "at most 60"),
        (Entrant("a\x1b[2J"), "control characters"),
        (Entrant("Al", "pact"), "not a side"),
    ],
)
def test_a_bad_entrant_is_refused(entrant, message):
    with pytest.raises(MaproomError, match=message):
        tournament([entrant])


def test_only_a_player_with_no_game_can_be_deleted():
    assert len(players.delete(tournament(), 1).book.players) == 29
    with pytest.raises(MaproomError, match="drop them instead"):
        players.delete(seating.seat_waiting(tournament()), 1)


def test_games_played_before_a_change_of_side_are_not_loans():
    event = players.edit(played_round(tournament(entrants(2, 2))), 1, Entrant("Turncoat", "allied"))
    assert History(event).loans[1] == 0
