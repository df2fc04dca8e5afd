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
    event = two_games()
    first, second = event.live_tables
    assert [(t.number, t.fixture.title) for t in event.live_tables] == [(1, "THU attacks FUL"), (2, "MAG attacks HAN")]
    assert first.mission and not second.mission
    event = controls.play(won(event, second, "pact"), "take MST")
    assert {"HAN", "MST"} <= event.match.state.pact_areas
    assert listings.pins(event).rows[:3] == [
        (1, "Surprise Attack", "", f"in play: {event.versus(first.seats)}"),
        (2, "Surprise Attack", "Pact", event.names[second.seats["pact"]]),
        (3, "Surprise Attack", "", ""),
    ]


def test_a_result_waits_while_the_map_is_busy_with_another():
    event = two_games()
    first, second = event.live_tables
    event = won(won(event, second, "pact"), first, "pact")
    assert "FUL" not in event.match.state.pact_areas
    assert "FUL" in controls.play(event, "done").match.state.pact_areas


def test_a_drawn_pin_is_taken_again():
    event = two_games()
    assert started(won(event, event.live_tables[0], None)).book.tables[-1].number == 1


def test_two_players_of_one_side_roll_for_who_plays_the_enemy():
    roster = entrants(2, 0, sides=SIDES)
    assert {open_play.sides_for(club_night(roster, seed=seed), 1, 2)["nato"] for seed in range(10)} == {1, 2}


def test_a_start_can_be_undone_or_called_off():
    event = club_night()
    begun = controls.play(open_play.start(event, open_play.sides_for(event, 1, 5)), "attack THU FUL")
    assert controls.undo(begun).match.state.step == "arrow"
    assert open_play.call_off_start(begun).match.state == event.match.state
    open_game = controls.play(begun, "stance static")
    assert controls.undo_to(open_game) is None
    assert open_play.call_off(open_game, open_game.live_tables[0].id).match.state == event.match.state


def test_typed_dice_wait_for_the_organiser():
    event = started(club_night(dice="typed"), "attack THU FUL", "stance agreed")
    event = won(event, event.live_tables[0], "nato")
    assert event.stage == "map" and "THU" not in controls.play(event, "roll 4").match.state.pact_areas
    assert controls.undo(controls.play(event, "roll 4")).match.state == event.match.state


@pytest.mark.parametrize("boards", [1, 2])
def test_the_campaign_ends_when_every_pin_is_won(boards):
    event = club_night(options={"boards": boards})
    while event.stage != "over":
        event = started(event)
        event = planned(won(event, event.live_tables[0], SIDES[len(event.book.tables) % 2]))
    assert len(event.book.tables) == 15 * boards
    with pytest.raises(MaproomError, match="the campaign is over"):
        open_play.start(event, {"pact": 1, "nato": 5})


def test_an_early_end_can_be_taken_back():
    ended = open_play.end(two_games())
    assert ended.stage == "over" and ended.book.tables == ()
    assert open_play.resume(ended).live_tables == two_games().live_tables


def test_a_rewind_applies_the_results_that_followed_again():
    event = two_games()
    first, second = event.live_tables
    event = controls.play(won(controls.play(won(event, first, "pact"), "done"), second, "pact"), "done")
    event = started(event)
    cost = results.correction(event, event.table(first.id), Outcome(winner=None)).rewind
    assert "1 game now under way would be called off" in cost
    after = planned(won(event, first, None, rewind=True))
    assert after.match.state.pins[:3] == (None, "pact", None) and after.live_tables == []
    assert "FUL" not in after.match.state.pact_areas and "HAN" in after.match.state.pact_areas


def test_a_rewind_keeps_the_real_die_of_a_later_result():
    event = started(
        started(club_night(dice="typed"), "attack THU FUL", "stance static"), "attack MAG HAN", "stance static"
    )
    first, second = event.live_tables
    event = controls.play(won(won(event, first, None), second, "nato"), "roll 6")
    after = controls.play(won(event, first, "pact", rewind=True), "done")
    assert after.stage == "playing" and "MAG" not in after.match.state.pact_areas


def test_a_draw_ranks_above_a_loss_and_no_loser_is_best_commander():
    event = two_games()
    first, second = event.live_tables
    event = planned(won(event, first, "nato"))
    assert best_commanders(event, "pact") == []
    assert [(r.wins, r.draws) for r in standings(won(event, second, None))[:3]] == [(1, 0), (0, 1), (0, 1)]
