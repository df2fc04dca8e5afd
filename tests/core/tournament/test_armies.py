"""Armies and tables: who is sent where, which table a battle has, agreed points, and a player's history."""

import pytest
from msgspec.structs import replace

from maproom.core.display.scene import Note
from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import briefings, closing, player_history, players, seating
from maproom.core.tournament.book import Award, Outcome, Settings
from maproom.core.tournament.entrant import Entrant
from maproom.core.tournament.tournament import Tournament
from support.events import entrants, load_scenario, planned, played_round, tournament, won


def with_british(roster, count):
    return [*roster[:-count], *(replace(entrant, nation="British") for entrant in roster[-count:])]


def british_areas(event):
    tables = [table for table in event.live_tables if event.players[table.seats["allied"]].nation == "British"]
    return sorted(table.fixture.area for table in tables)


def briefing_text(event, table):
    blocks = briefings.briefing(event, event.table(table.id)).blocks
    return " ".join(block.text for block in blocks if isinstance(block, Note))


@pytest.mark.parametrize(("each_side", "shares"), [(15, [3, 3, 7, 1, 1]), (7, [1, 1, 3, 1, 1]), (45, [9, 9, 21, 3, 3])])
def test_turn_1_is_shared_out_as_in_the_booklet(each_side, shares):
    proposed = seating.proposed_shares(tournament(entrants(each_side, each_side)))
    assert [proposed[area] for area in ("B2", "B3", "F4", "F5", "F12")] == shares


def test_british_armies_fight_with_the_bef_and_the_rest_next_to_it():
    event = seating.pair_round(tournament(with_british(entrants(), 3)))
    assert british_areas(event) == ["B2"] * 3
    assert event.book.audit[-1].text == "Round 1: 15 tables paired."

    event = seating.pair_round(tournament(with_british(entrants(), 4)))
    assert british_areas(event) == ["B2", "B2", "B2", "B3"]
    assert "No table is left with the British troops for Player" in event.book.audit[-1].text


def test_a_briefing_labels_a_players_army():
    event = seating.pair_round(tournament(with_british(entrants(1, 1), 1)))
    assert "Army: British" in briefing_text(event, event.live_tables[0])


def test_a_scenario_without_lists_of_nations_still_has_those_of_its_troops():
    scenario = load_scenario("blitzkrieg-france")
    sides = tuple(replace(side, nations={}) for side in scenario.sides)
    scenario = replace(scenario, sides=sides, miniatures=replace(scenario.miniatures, opening_shares={}))
    assert {"French", "British"} <= set(scenario.sides_with_nations()[1].nations)
    empty = Tournament.begin(scenario, Settings(name="Old"), seed=1)
    event = seating.pair_round(planned(players.enrol(empty, with_british(entrants(5, 5), 1))))
    assert british_areas(event) == ["B2"]


@pytest.mark.parametrize("seed", range(4))
def test_a_battle_keeps_its_table_and_the_maginot_line_gets_new_players(seed):
    first = played_round(tournament(entrants(5, 5), seed), lambda table: "allied")
    second = seating.pair_round(first)

    def at_line(number):
        return [table for table in second.tables_of(number) if table.fixture.area in ("F5", "F12")]

    def places(tables):
        return {(table.fixture.area, table.number) for table in tables}

    def player_ids(tables):
        return {player_id for table in tables for player_id in table.seats.values()}

    assert at_line(2) and places(at_line(2)) <= places(at_line(1))
    assert player_ids(at_line(2)).isdisjoint(player_ids(at_line(1)))


def test_a_second_turn_at_the_maginot_line_is_announced():
    event = seating.pair_round(tournament(entrants(1, 1)), {"F12": 1})
    event = planned(closing.close(won(event, event.live_tables[0], "allied")))
    event = seating.pair_round(event, {"F12": 1})
    assert "must have a fortified line twice running" in event.book.audit[-1].text


def test_agreed_points_change_one_briefing_and_go_with_the_pair():
    event = seating.pair_round(tournament(entrants(5, 5)))
    table, other = event.live_tables[:2]
    event = briefings.set_points(event, table.id, 60)
    event = briefings.set_answers(event, table.id, {"German adds": "points"})
    assert "79 points, with 19 for XXVI Korps" in briefing_text(event, table)
    assert "100 points" in briefing_text(event, other)
    assert seating.clear_unpinned_tables(event).live_tables == [event.table(table.id)]
    assert seating.swap(event, table.id, "german", table.seats["allied"]).table(table.id).points == 60
    assert seating.swap(event, table.id, "german", other.seats["german"]).table(table.id).points is None
    with pytest.raises(MaproomError, match="from 1 to 9999"):
        briefings.set_points(event, table.id, 0)


def test_a_history_has_byes_loans_forfeits_and_awards():
    event = seating.pair_round(tournament([Entrant(name, "german") for name in ("Al", "Bo", "Cy")]))
    (table,) = event.live_tables
    (resting,) = event.open_round.byes
    lent = table.seats["allied"]
    opponent = event.names[table.seats["german"]]
    closed = closing.close(won(event, table, "allied", 2))
    game = (1, 1, table.fixture.title, "Allied, lent", opponent)
    assert player_history.history(closed, lent).rows == [(*game, "Won", 7)]
    assert player_history.history(closed, resting).rows == [(1, "", "", "", "", "Bye", 6)]

    event = event.with_tables(replace(table, outcome=Outcome(winner="german", forfeited=("allied",))))
    event = event.with_changes(awards=(Award(id=99, player=lent, points=3, reason="painting"),))
    assert player_history.history(event, lent).rows == [(*game, "Forfeited", 0)]
    assert player_history.awards(event, lent)[-1].text == "+3: painting"
