import pytest
from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.extensions.campaign import TableTerms
from maproom.core.tournament import briefings, claims, closing, controls, listings, orders, players, results, seating
from maproom.core.tournament.book import Outcome
from maproom.core.tournament.standings import best_commanders, game_points, standings
from maproom.tui.render.plain_text import card_text
from support.events import entrants, planned, played_round, won
from support.events import tournament as new_tournament
from support.games import played


def sedan(*winners):
    """A round in which every game is for F4. A winner of None is a draw, and "?" is a game with no result yet."""
    tournament = new_tournament(entrants(len(winners), len(winners)))
    tournament = seating.pair_round(tournament, {"F4": len(winners)})
    for table, winner in zip(tournament.live_tables, winners, strict=True):
        if winner != "?":
            tournament = won(tournament, table, winner)
    return tournament


def tally(tournament, area="F4"):
    return next(
        found for found in closing.tallies(tournament, tournament.book.rounds[-1]) if found.fixture.area == area
    )


G = "german"
A = "allied"


@pytest.mark.parametrize(
    ("winners", "score", "winner"),
    [
        ((G, G, G, G, A, A, None), "4-2-1", G),
        ((G, G, G, A, A, None), "3-2-1", A),
        ((None,), "0-0-1", A),
        ((G, G, "?"), "2-0-0", G),
        ((G, A, "?"), "1-1-0", None),
        ((None, "?"), "0-0-1", A),
    ],
)
def test_the_attacker_needs_more_wins_than_losses_and_draws_together(winners, score, winner):
    assert (tally(sedan(*winners)).score, tally(sedan(*winners)).winner) == (score, winner)


@pytest.mark.parametrize(
    ("winner", "losses", "points"),
    [
        (G, {G: 0}, (8, 1)),
        (G, {G: 1}, (8, 1)),
        (A, {A: 2}, (2, 7)),
        (G, {G: 9}, (6, 3)),
        (None, {G: 0, A: 5}, (3, 1)),
        (None, {G: 2, A: 2}, (2, 2)),
    ],
)
def test_game_points(winner, losses, points):
    tournament = sedan("?")
    found = game_points(tournament.campaign.scoring, tournament.live_tables[0], Outcome(winner=winner, losses=losses))
    assert (found[G], found[A]) == points


def test_a_round_leads_to_the_same_map_as_the_dice_would():
    tournament = seating.pair_round(new_tournament())
    for table in tournament.live_tables:
        tournament = won(tournament, table, G)
    assert closing.close(tournament).match.state == played(["commit XIX", *["roll 6", "roll 1"] * 5]).state


def test_areas_with_no_game_are_rolled_with_their_troops():
    dice = {"B2": (1, 2), "B3": (3, 3), "F5": (6, 1), "F12": (1, 6)}
    tournament = closing.close(sedan(A), dice)
    assert tournament.book.rounds[0].verdicts == {"B2": G, "B3": A, "F4": A, "F5": G, "F12": A}
    log = [entry.text for entry in tournament.book.audit]
    assert "B2 Brussels is taken (rolled, XXVI 1+3 v BEF 2+1)." in log
    assert "F5 Strasbourg is breached (rolled, XII 6+1 v 3A 1+2)." in log


def test_a_round_closes_only_with_every_result_unless_the_rest_are_abandoned():
    with pytest.raises(MaproomError, match="no result yet from tables 2 and 3"):
        closing.close(sedan(G, "?", "?"))
    assert closing.close(sedan(G, "?", "?"), abandon=True).book.rounds[0].verdicts["F4"] == G


def test_reopening_a_round_does_not_reroll_it():
    closed = closing.close(sedan(G))
    again = closing.reopen(planned(closed))
    assert again.stage == "playing" and closing.close(again).match.record == closed.match.record


def test_commanders_rank_by_wins_then_points_then_opponents_wins():
    tournament = played_round(played_round(new_tournament()))
    ranked = standings(tournament)
    assert [r.ranking_key for r in ranked] == sorted((r.ranking_key for r in ranked), reverse=True)
    wins = {r.player.id: r.wins for r in ranked}
    top = ranked[0].player.id
    met = []
    for table in tournament.book.tables:
        if top in table.seats.values():
            met += [player for player in table.seats.values() if player != top]
    assert ranked[0].opponents_wins == sum(wins[p] for p in met) and len(met) == 2


def test_equal_records_share_a_place_and_a_bye_is_a_win():
    tournament = played_round(new_tournament(entrants(3, 2)), lambda table: None)
    assert next((r.place, r.wins, r.byes) for r in standings(tournament)) == (1, 1, 1)
    assert [r.place for r in standings(sedan(G, G))] == [1, 1, 3, 3]


def test_the_best_commander_of_a_side_is_judged_on_games_played_for_it():
    tournament = seating.pair_round(new_tournament(entrants(2, 0)))
    (table,) = tournament.live_tables
    tournament = won(tournament, table, A)
    assert [r.player.id for r in best_commanders(tournament, A)] == [table.seats[A]]
    assert tournament.players[table.seats[A]].side == G


@pytest.fixture
def past():
    """F4 fell 2-1 on turn 1, turn 2 has been played, and turn 3 is paired."""
    tournament = planned(closing.close(sedan(G, G, A), dict.fromkeys(("B2", "B3", "F5", "F12"), (1, 6))))
    return seating.pair_round(played_round(tournament))


def test_a_correction_shows_what_it_changes(past):
    table = past.tables_of(1)[0]
    found = results.preview_correction(past, table, Outcome(winner=A, losses={A: 2}))
    german, allied = (past.names[table.seats[side]] for side in (G, A))
    assert found.changes[:3] == (
        f"Was: {german} beat {allied} 8-1.",
        f"Now: {allied} beat {german} 7-2.",
        "F4 Sedan: 2-1-0 taken becomes 1-2-0 held.",
    )
    assert "3 later games would count in the standings only. 3 games now under way would be called off" in found.rewind
    assert results.preview_correction(past, table, Outcome(winner=G, losses={G: 3})).rewind is None
    assert results.preview_correction(past, past.tables_of(1)[2], Outcome(winner=G)).rewind is None


def test_a_correction_to_the_standings_only_leaves_the_map(past):
    table = past.tables_of(1)[0]
    after = won(past, table, A)
    assert after.match.record == past.match.record and after.table(table.id).outcome.winner == A
    assert after.book.audit[-1].text.endswith("8-1). The map is left as it was.")
    assert results.corrected_for_standings_only(after.with_changes(audit=())) == {table.id}


def test_a_rewind_replays_the_turn_and_keeps_later_games_in_the_standings(past):
    after = won(past, past.tables_of(1)[0], A, rewind=True)
    assert after.scene.progress.turn == 0 and "F4" not in after.match.state.german_areas
    assert [t.on_map for t in after.book.tables] == [True] * 3 + [False] * 3
    assert sum(r.wins + r.draws + r.losses for r in standings(after)) == 12
    again = seating.pair_round(planned(after))
    assert (again.open_round.number, again.open_round.turn) == (3, "2")


def test_a_result_entered_from_a_stale_screen_is_refused():
    tournament = sedan("?")
    (seen,) = tournament.live_tables
    with pytest.raises(MaproomError, match=r"has just been changed elsewhere: Player 01 beat"):
        results.enter_result(won(tournament, seen, G), seen, Outcome(winner=A))


def test_the_map_is_undone_across_sides_but_not_under_a_round():
    tournament = played_round(new_tournament())
    while controls.length_after_undo(tournament) is not None:
        tournament = controls.undo(tournament)
    assert tournament.match.state.step in ("retreat", "march") and tournament.scene.progress.turn == 0
    paired = seating.pair_round(new_tournament())
    with pytest.raises(MaproomError, match="unpair it first"):
        controls.undo(paired)
    assert controls.undo(seating.unpair(paired)).match.moves == ["commit XV", "commit XIX"]
    with pytest.raises(MaproomError, match="waiting for the tables"):
        controls.play(paired, "result B2 german")


def test_a_battle_plan_stays_out_of_the_log_and_lasts_one_round():
    tournament = orders.write_plan(new_tournament(), G, " Hold Sedan.\n\n  Then  run. ")
    assert orders.orders_of(tournament, G).plan == "Hold Sedan.\n\nThen run."
    assert "Sedan" not in tournament.book.audit[-1].text
    assert orders.orders_of(played_round(tournament), G).plan == ""


def test_the_clock_runs_pauses_and_overruns():
    tournament = controls.set_clock(new_tournament(minutes=2), 1000, running=True)
    assert controls.seconds_left(tournament, 1030) == 90
    tournament = controls.set_clock(tournament, 1030, running=False)
    assert controls.seconds_left(tournament, 5000) == 90
    assert controls.seconds_left(controls.set_clock(tournament, 5000, running=True, add=60), 5200) == -50


def brief(tournament, area, **answers):
    tournament = seating.pair_round(tournament, {area: 15})
    table = tournament.live_tables[0]
    tournament = briefings.set_answers(
        tournament, table.id, {label.replace("_", " "): value for label, value in answers.items()}
    )
    return card_text(briefings.briefing(tournament, tournament.table(table.id)))


def test_a_briefing_has_the_mission_the_troops_and_the_stukas():
    text = brief(
        new_tournament(), "F4", Mission_die="6", German_adds="platoon", German_platoon_die="3", Allied_adds="points"
    )
    for phrase in (
        "Montcornet/Sedan (80 VP)",
        "Probe",
        "XIX Korps: a Panzer III platoon (EG106): 4 tanks",
        "109 points",
    ):
        assert phrase in text
    assert "arriving on 3+" in text and "Maginot" not in text
    assert "arriving on 5+" in brief(new_tournament(), "B2")


def test_the_platoon_is_rolled_only_once_it_is_chosen():
    assert "roll a die (1-2: 3 tanks; 3-4: 4 tanks; 5-6: 5 tanks)" in brief(
        new_tournament(), "F4", German_platoon_die="3"
    )


def test_battle_plans_pick_the_table_and_the_attacker():
    text = brief(new_tournament(missions="plans"), "F4", German_plan="Defend", Allied_plan="Manoeuvre", Mission_die="3")
    assert "  Probe\n  The Allied player attacks on the table." in text
    assert "Attack v Defend. 1-2: Bridgehead" in brief(new_tournament(missions="plans"), "F4", German_plan="Defend")
    assert "  Dust Up\n" in brief(new_tournament(missions="chosen"), "F4", Mission="Dust Up")


@pytest.mark.parametrize(
    "row", [(150, 75, 30, 45, 48), (125, 62, 25, 37, 40), (100, 50, 20, 30, 32), (75, 37, 15, 22, 24)]
)
def test_the_maginot_line_has_its_printed_forces(row):
    text = brief(new_tournament(points=row[0]), "F5", Maginot_Line="defended")
    assert "Allied points: {}: {} on the table, {} in reserve".format(*row[1:4]) in text
    assert (
        f"Fortification points: {row[4]}" in text and "  No Retreat\n" in text and f"  {row[1]} points. Third" in text
    )


def test_a_force_out_of_supply_is_reduced_before_its_troop_is_added():
    tournament = played_round(new_tournament(points=90), lambda table: G)
    while not any(t in tournament.match.state.out_of_supply for t in tournament.match.state.committed):
        tournament = played_round(tournament, lambda table: G)
    state = tournament.match.state
    troop = next(t for t in state.committed if t in state.out_of_supply)
    text = brief(tournament, state.at[troop], Allied_supply_die="4", Allied_adds="points")
    assert f"  {72 + tournament.match.game.index.troops[troop].points} points" in text and "72 points for 90" in text


def test_the_final_sheet_names_the_outcome_and_the_best_commanders():
    tournament = new_tournament(entrants(1, 1))
    while tournament.stage != "over":
        tournament = played_round(tournament, lambda table: G)
    lines = [note.text for note in listings.honours(tournament)]
    assert "German" in lines[0] and "victory" in lines[0]
    assert lines[1].startswith("As in history: France")
    assert lines[2:] == ["Best German commander: Player 01", "Best Allied commander: Player 02"]


def test_a_bye_outlasts_a_reopening_but_is_not_given_by_a_round_that_is_rewound():
    tournament = played_round(new_tournament(entrants(3, 2)), lambda table: G)
    (bye,) = tournament.book.rounds[0].byes
    assert closing.close(closing.reopen(players.set_dropped(tournament, bye, True))).book.rounds[0].byes == (bye,)
    tournament = seating.pair_round(tournament)
    tournament = won(won(tournament, tournament.live_tables[0], G), tournament.tables_of(1)[0], A, rewind=True)
    assert sum(record.byes for record in standings(tournament)) == 1 and not closing.can_reopen(tournament)


def test_a_fortress_army_that_has_left_the_line_fights_as_infantry():
    tournament = new_tournament()
    state = replace(tournament.match.state, fortified=frozenset())
    text = str(
        tournament.campaign.briefing(state, tournament.campaign.fixtures(state)[3], TableTerms(100, "rolled", {}))
    )
    assert "Third Army adds 5 more" in text and "rifle platoon (EF125)" in text and "turret" not in text


def test_a_finished_table_keeps_its_mission_when_it_is_moved():
    tournament = seating.pair_round(new_tournament(missions="chosen"))
    table = tournament.live_tables[0]
    tournament = won(briefings.set_answers(tournament, table.id, {"Mission": "Probe"}), table, G)
    assert seating.move_table(tournament, table.id, "F5").table(table.id).mission == "Probe"


def test_two_claims_that_differ_are_a_dispute_and_a_late_one_stops_a_confirmation():
    tournament = players.link_login(players.link_login(sedan("?"), 1, "ann", None), 2, "bo", None)
    tournament = results.send_in_result(tournament, tournament.live_tables[0], Outcome(winner=G), "ann")
    (seen,) = tournament.live_tables
    tournament = results.send_in_result(tournament, seen, Outcome(winner=A), "bo")
    assert tournament.live_tables[0].claim.disputes == Outcome(winner=G)
    with pytest.raises(MaproomError, match="a different result has just been sent in"):
        results.enter_result(tournament, seen, seen.claim.outcome)
    with pytest.raises(MaproomError, match="is Allied, so can't be in the German High Command"):
        players.link_login(tournament, 2, "bo", G)


@pytest.mark.parametrize(
    ("sent", "standing"),
    [
        ([("ann", G), ("bo", A)], {"ann": G, "bo": A}),
        ([("ann", G), ("bo", A), ("ann", A)], {"ann": A, "bo": A}),
        ([("ann", G), ("bo", G), ("bo", A)], {"ann": G, "bo": A}),
        ([("ann", G), ("bo", G), ("ann", A)], {"ann": A, "bo": G}),
        ([("ann", G), ("ann", A)], {"ann": A}),
        ([("ann", G), ("bo", A), ("bo", "withdrawn")], {"ann": G}),
        ([("ann", G), ("bo", A), ("ann", "withdrawn")], {"bo": A}),
    ],
)
def test_nothing_that_a_player_sends_in_wipes_their_opponents_result(sent, standing):
    tournament = players.link_login(players.link_login(sedan("?"), 1, "ann", None), 2, "bo", None)
    for login, winner in sent:
        outcome = None if winner == "withdrawn" else Outcome(winner=winner)
        tournament = results.send_in_result(tournament, tournament.live_tables[0], outcome, login)
    (table,) = tournament.live_tables
    sent_in = claims.sent_in(tournament, table)
    assert {tournament.players[sent.player].login: sent.outcome.winner for sent in sent_in} == standing
    assert claims.is_disputed(table) == (len(set(standing.values())) == 2)


def on_the_map(tournament):
    return [row[-1] for row in listings.all_results(tournament).rows]


def test_only_a_correction_that_the_map_does_not_follow_is_off_the_map():
    tournament = closing.close(sedan(G, G, G, G, A))
    first, second, *_ = tournament.tables_of(1)
    tournament = won(tournament, first, A)
    assert on_the_map(tournament) == ["yes"] * 5  # the attack still succeeds
    tournament = won(tournament, second, None)
    assert on_the_map(tournament) == ["yes", "no", "yes", "yes", "yes"]

    put_back = won(tournament, second, G)
    rewound = won(tournament, second, A, rewind=True)
    closed_again = closing.close(closing.reopen(tournament))
    assert on_the_map(put_back) == on_the_map(rewound) == on_the_map(closed_again) == ["yes"] * 5
