from collections import Counter
from itertools import permutations

import pytest

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import closing, orders, players, seating
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.pairing import History
from maproom.core.tournament.standings import standings
from support.events import entrants, planned, played_round, won
from support.events import tournament as new_tournament


def meetings(tournament):
    return Counter(frozenset(table.seats.values()) for table in tournament.book.tables)


def lent(tournament):
    """Returns the players at the live tables who are playing for the side that is not their own."""
    found = []
    for table in tournament.live_tables:
        found += [player for side, player in table.seats.items() if tournament.players[player].side not in (side, None)]
    return found


def test_the_booklets_thirty_players_are_shared_out_as_it_prints():
    tournament = orders.mark_priorities(new_tournament(), "german", ["F4", "B2", "B3"])
    assert seating.proposed_shares(tournament) == {"B2": 3, "B3": 3, "F4": 7, "F5": 1, "F12": 1}
    assert Counter(t.fixture.area for t in seating.pair_round(tournament).live_tables) == seating.proposed_shares(
        tournament
    )


@pytest.mark.parametrize("games", range(20))
def test_every_battle_is_covered_and_at_most_one_count_is_even(games):
    shares = seating.proposed_shares(new_tournament(entrants(games, games)))
    assert sum(shares.values()) == games
    assert sum(map(bool, shares.values())) == min(games, 5)
    assert sum(count > 0 and count % 2 == 0 for count in shares.values()) <= 1


def test_with_too_few_players_the_priority_and_richest_areas_are_played():
    tournament = orders.mark_priorities(new_tournament(entrants(2, 2)), "allied", ["F12"])
    assert seating.proposed_shares(tournament) == {"B2": 0, "B3": 0, "F4": 1, "F5": 0, "F12": 1}


def test_shares_set_by_hand_must_add_up():
    assert {t.fixture.area for t in seating.pair_round(new_tournament(), {"F5": 15}).live_tables} == {"F5"}
    with pytest.raises(MaproomError, match="players for 15 more tables, not 14"):
        seating.pair_round(new_tournament(), {"F5": 14})


@pytest.mark.parametrize("seed", range(4))
def test_five_rounds_have_no_rematch_no_loan_no_second_bye_and_no_table_twice(seed):
    tournament = new_tournament(entrants(16, 15), seed=seed)
    while tournament.stage != "over":
        assert lent(seating.pair_round(tournament)) == []
        tournament = played_round(tournament)
    byes = []
    for round_ in tournament.book.rounds:
        byes += round_.byes
    assert len(set(byes)) == len(byes) == len(tournament.book.rounds) >= 4
    assert max(meetings(tournament).values()) == 1
    visits = Counter()
    for table in tournament.book.tables:
        visits.update((player, table.number) for player in table.seats.values())
    assert max(visits.values()) == 1


@pytest.mark.parametrize("seed", range(5))
def test_no_other_pairing_without_a_rematch_has_closer_records(seed):
    before = played_round(played_round(new_tournament(entrants(5, 5), seed=seed)))
    wins = {record.player.id: record.wins for record in standings(before)}
    germans, allies = ([p.id for p in before.book.players if p.side == side] for side in ("german", "allied"))

    def spread(games):
        return sum((wins[a] - wins[b]) ** 2 for a, b in games)

    ways = [list(zip(germans, order, strict=True)) for order in permutations(allies)]
    best = min(spread(way) for way in ways if not any(frozenset(game) in meetings(before) for game in way))
    assert spread(table.seats.values() for table in seating.pair_round(before).live_tables) == best


def test_a_rematch_comes_only_when_every_opponent_has_been_met():
    tournament = played_round(played_round(new_tournament(entrants(2, 2))))
    assert sorted(meetings(tournament).values()) == [1, 1, 1, 1]
    assert sorted(meetings(seating.pair_round(tournament)).values()) == [1, 1, 2, 2]


@pytest.mark.parametrize("seed", range(5))
def test_club_mates_are_apart_in_the_first_two_rounds(seed):
    roster = [
        Entrant(e.name, e.side, ("Ghent", "LEUVEN", "ghent", "Leuven")[i % 4]) for i, e in enumerate(entrants(4, 4))
    ]
    tournament = played_round(played_round(new_tournament(roster, seed=seed)))
    assert all(len({tournament.players[p].club.lower() for p in t.seats.values()}) == 2 for t in tournament.book.tables)


def test_unequal_sides_lend_as_few_as_can_be_and_take_turns():
    tournament = new_tournament(entrants(7, 3))
    first = lent(seating.pair_round(tournament))
    second = lent(seating.pair_round(played_round(tournament)))
    assert len(first) == len(second) == 2 and not set(first) & set(second)


def test_players_with_no_side_fill_the_gap():
    assert lent(seating.pair_round(new_tournament(entrants(6, 2, either=4)))) == []


def test_the_bye_goes_to_a_player_with_no_win():
    tournament = played_round(new_tournament(entrants(4, 3)), lambda table: "german" if table.number == 1 else "allied")
    (bye,) = seating.pair_round(tournament).open_round.byes
    assert next(record.wins for record in standings(tournament) if record.player.id == bye) == 0


def test_a_late_arrival_plays_the_odd_player_and_disturbs_no_game():
    tournament = seating.pair_round(new_tournament(entrants(6, 5)))
    (bye,) = tournament.open_round.byes
    late = seating.pair_round(players.enrol(tournament, [Entrant("Late", "allied")]))
    assert late.live_tables[:5] == tournament.live_tables
    assert late.live_tables[5].seats == {"german": bye, "allied": late.book.players[-1].id}
    assert late.open_round.byes == ()


def test_a_late_arrival_who_is_left_over_gets_no_bye():
    tournament = players.enrol(seating.pair_round(new_tournament()), [Entrant("Late")] * 3)
    assert seating.pair_round(tournament).open_round.byes == ()


def test_pairing_again_keeps_pinned_and_finished_tables():
    tournament = seating.pair_round(new_tournament())
    first, second, *_ = tournament.live_tables
    tournament = won(seating.set_pinned(tournament, first.id, True), second, "german")
    again = seating.pair_round(seating.clear_unpinned_tables(tournament))
    assert again.live_tables[:2] == tournament.live_tables[:2]
    assert again.waiting_players == [] and len(again.live_tables) == 15
    assert [t.seats for t in again.live_tables] != [t.seats for t in tournament.live_tables]


def test_a_swap_trades_seats_sides_or_the_bye():
    tournament = seating.pair_round(new_tournament(entrants(3, 2)))
    one, two = tournament.live_tables
    (bye,) = tournament.open_round.byes
    across = seating.swap(tournament, one.id, "german", two.seats["german"])
    assert [t.seats["german"] for t in across.live_tables] == [two.seats["german"], one.seats["german"]]
    turned = seating.swap(tournament, one.id, "german", one.seats["allied"]).live_tables[0]
    assert turned.seats == {"german": one.seats["allied"], "allied": one.seats["german"]}
    assert seating.swap(tournament, one.id, "german", bye).open_round.byes == (one.seats["german"],)


def test_the_opponent_of_a_player_who_drops_gets_a_bye_if_their_table_is_removed():
    tournament = seating.pair_round(new_tournament())
    table = tournament.live_tables[0]
    tournament = players.set_dropped(tournament, table.seats["german"], True)
    assert tournament.live_tables[0] == table
    assert seating.remove_table(tournament, table.id).open_round.byes == (table.seats["allied"],)


def test_a_commander_may_play_a_second_game():
    tournament = seating.pair_round(new_tournament(entrants(2, 2)))
    seats = tournament.live_tables[0].seats
    assert seating.add_table(tournament, "F12", seats).live_tables[2].seats == seats
    with pytest.raises(MaproomError, match="two different players"):
        seating.add_table(tournament, "F12", dict.fromkeys(seats, 1))


def test_namesakes_are_told_apart():
    roster = [Entrant("Jo Lee", club="Ghent"), Entrant("jo lee", club="Leuven"), Entrant("Al"), Entrant("Al")]
    assert list(new_tournament(roster).names.values()) == ["Jo Lee (Ghent)", "jo lee (Leuven)", "Al #3", "Al #4"]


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
        new_tournament([entrant])


def test_only_a_player_with_no_game_can_be_deleted():
    assert len(players.delete(new_tournament(), 1).book.players) == 29
    with pytest.raises(MaproomError, match="drop them instead"):
        players.delete(seating.pair_round(new_tournament()), 1)


def test_games_played_before_a_change_of_side_are_not_loans():
    tournament = players.edit(played_round(new_tournament(entrants(2, 2))), 1, Entrant("Turncoat", "allied"))
    assert History(tournament).loans[1] == 0


def test_the_bye_is_not_given_to_the_leader_to_make_the_games_closer():
    tournament = seating.pair_round(new_tournament(entrants(3, 2)))
    for table, lost in zip(tournament.live_tables, (2, 3), strict=True):
        tournament = won(tournament, table, "german", lost)
    lower_winner = tournament.live_tables[1].seats["german"]
    assert seating.pair_round(planned(closing.close(tournament))).open_round.byes == (lower_winner,)


def with_bye_given_by_hand():
    """The fifth player came late, and was given a bye."""
    tournament = players.enrol(seating.pair_round(new_tournament(entrants(2, 2))), [Entrant("Late", "german")])
    return seating.set_bye(tournament, tournament.book.players[-1].id, True)


@pytest.mark.parametrize("arrivals", [2, 3])
def test_a_bye_given_by_hand_outlasts_late_arrivals_and_pairing_again(arrivals):
    tournament = with_bye_given_by_hand()
    (bye,) = tournament.open_round.byes
    tournament = seating.pair_round(players.enrol(tournament, [Entrant("Later", "allied")] * arrivals))
    assert tournament.open_round.byes == (bye,) and len(tournament.live_tables) == 3
    again = seating.pair_round(seating.clear_unpinned_tables(tournament), afresh=True)
    assert bye in again.open_round.byes and bye not in again.seated


def test_a_lone_late_arrival_plays_the_holder_of_a_given_bye_only_once_it_is_taken_away():
    tournament = players.enrol(with_bye_given_by_hand(), [Entrant("Later", "allied")])
    (bye,) = tournament.open_round.byes
    with pytest.raises(MaproomError, match=r"only Later is free.*the bye that was given to Late$"):
        seating.pair_round(tournament)
    assert bye in seating.pair_round(seating.set_bye(tournament, bye, False)).seated


def test_a_player_who_changes_side_leaves_their_high_command():
    tournament = players.link_login(new_tournament(entrants(1, 1)), 1, "ann", "german")
    assert players.edit(tournament, 1, Entrant("Player 01", None)).player(1).high_command == "german"
    turned = players.edit(tournament, 1, Entrant("Ann", "allied"))
    assert turned.player(1).commands is None
    assert turned.book.audit[-1].text == (
        "Player 01 changes name to Ann, side from German to Allied, and leaves the German High Command."
    )
