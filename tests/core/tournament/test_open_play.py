import pytest

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import controls, listings, open_play, results
from maproom.core.tournament.book import Outcome
from maproom.core.tournament.standings import best_commanders, standings
from support.events import club_night, entrants, planned, started, won

SIDES = ("pact", "nato")


def two_games():
    return started(started(club_night(), "attack THU FUL", "stance static"), "attack MAG HAN", "stance agreed")


def test_several_games_are_open_at_once_and_finish_in_any_order():
    tournament = two_games()
    first, second = tournament.live_tables
    assert [(t.number, t.fixture.title) for t in tournament.live_tables] == [
        (1, "THU attacks FUL"),
        (2, "MAG attacks HAN"),
    ]
    assert first.mission and not second.mission
    tournament = controls.play(won(tournament, second, "pact"), "take MST")
    assert {"HAN", "MST"} <= tournament.match.state.pact_areas
    assert listings.pins(tournament).rows[:3] == [
        (1, "Surprise Attack", "", f"in play: {tournament.describe_seats(first.seats)}"),
        (2, "Surprise Attack", "Pact", tournament.names[second.seats["pact"]]),
        (3, "Surprise Attack", "", ""),
    ]


def test_a_result_waits_while_the_map_is_busy_with_another():
    tournament = two_games()
    first, second = tournament.live_tables
    tournament = won(won(tournament, second, "pact"), first, "pact")
    assert "FUL" not in tournament.match.state.pact_areas
    assert "FUL" in controls.play(tournament, "done").match.state.pact_areas


def test_a_drawn_pin_is_taken_again():
    tournament = two_games()
    assert started(won(tournament, tournament.live_tables[0], None)).book.tables[-1].number == 1


def test_two_players_of_one_side_roll_for_who_plays_the_enemy():
    roster = entrants(2, 0, sides=SIDES)
    assert {open_play.choose_seats(club_night(roster, seed=seed), 1, 2)["nato"] for seed in range(10)} == {1, 2}


def test_a_start_can_be_undone_or_called_off():
    tournament = club_night()
    begun = controls.play(open_play.start(tournament, open_play.choose_seats(tournament, 1, 5)), "attack THU FUL")
    assert controls.undo(begun).match.state.step == "arrow"
    assert open_play.call_off_start(begun).match.state == tournament.match.state
    open_game = controls.play(begun, "stance static")
    assert controls.length_after_undo(open_game) is None
    assert open_play.call_off(open_game, open_game.live_tables[0].id).match.state == tournament.match.state


def test_typed_dice_wait_for_the_organiser():
    tournament = started(club_night(dice="typed"), "attack THU FUL", "stance agreed")
    tournament = won(tournament, tournament.live_tables[0], "nato")
    assert tournament.stage == "map" and "THU" not in controls.play(tournament, "roll 4").match.state.pact_areas
    assert controls.undo(controls.play(tournament, "roll 4")).match.state == tournament.match.state


@pytest.mark.parametrize("boards", [1, 2])
def test_the_campaign_ends_when_every_pin_is_won(boards):
    tournament = club_night(options={"boards": boards})
    while tournament.stage != "over":
        tournament = started(tournament)
        tournament = planned(won(tournament, tournament.live_tables[0], SIDES[len(tournament.book.tables) % 2]))
    assert len(tournament.book.tables) == 15 * boards
    with pytest.raises(MaproomError, match="the campaign is over"):
        open_play.start(tournament, {"pact": 1, "nato": 5})


def test_a_rewind_applies_the_results_that_followed_again():
    tournament = two_games()
    first, second = tournament.live_tables
    tournament = controls.play(won(controls.play(won(tournament, first, "pact"), "done"), second, "pact"), "done")
    tournament = started(tournament)
    cost = results.preview_correction(tournament, tournament.table(first.id), Outcome(winner=None)).rewind
    assert "1 game now under way would be called off" in cost
    after = planned(won(tournament, first, None, rewind=True))
    assert after.match.state.pins[:3] == (None, "pact", None) and after.live_tables == []
    assert "FUL" not in after.match.state.pact_areas and "HAN" in after.match.state.pact_areas


def test_a_rewind_keeps_the_real_die_of_a_later_result():
    tournament = started(
        started(club_night(dice="typed"), "attack THU FUL", "stance static"), "attack MAG HAN", "stance static"
    )
    first, second = tournament.live_tables
    tournament = controls.play(won(won(tournament, first, None), second, "nato"), "roll 6")
    after = controls.play(won(tournament, first, "pact", rewind=True), "done")
    assert after.stage == "playing" and "MAG" not in after.match.state.pact_areas


def test_a_draw_ranks_above_a_loss_and_no_loser_is_best_commander():
    tournament = two_games()
    first, second = tournament.live_tables
    tournament = planned(won(tournament, first, "nato"))
    assert best_commanders(tournament, "pact") == []
    assert [(r.wins, r.draws) for r in standings(won(tournament, second, None))[:3]] == [(1, 0), (0, 1), (0, 1)]
