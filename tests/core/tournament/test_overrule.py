from functools import cache

import pytest

from maproom.core.analysis import review_steps
from maproom.core.analysis.review import Review
from maproom.core.display.journal import write_journal
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.match import Match
from maproom.core.engine.rulings import CAPTURED, RESERVE
from maproom.core.registry import game_for
from maproom.core.tournament import (
    awards,
    briefings,
    closing,
    controls,
    ending,
    forfeits,
    listings,
    open_play,
    overrule,
    seating,
)
from maproom.core.tournament.book import Settings
from maproom.core.tournament.standings import standings
from maproom.core.tournament.tournament import Tournament
from maproom.saves.storage.tournament_file import TournamentFile
from support.events import club_night, entrants, load_scenario, planned, played_round, started, tournament, won

SEDAN_FALLS = {"F4": "german", "9A": "F11"}


@cache
def paired():
    """Round 1, with a table for each of its five battles."""
    return seating.pair_round(tournament(entrants(5, 5)))


def table_for(event, area):
    return next(table for table in event.live_tables if table.fixture.area == area)


def all_won(event, side):
    for table in event.live_tables:
        event = won(event, table, side)
    return event


def test_games_go_on_when_their_battle_is_overruled_and_count_in_the_standings_only(tmp_path):
    event = overrule.overrule_map(paired(), SEDAN_FALLS, "Agreed by both commands")
    sedan = table_for(event, "F4")
    assert event.live_tables == paired().live_tables
    preview = " ".join(overrule.preview(paired(), event))
    assert "German 90 to 170" in preview and f"table {sedan.number} will count in the standings only" in preview
    assert any("has been overruled" in str(block) for block in briefings.briefing(event, sedan).blocks)
    assert event.book.audit[-1].text.endswith("Reason: Agreed by both commands.")

    event = planned(closing.close(all_won(event, "allied")))
    assert "F4" in event.match.state.german_areas
    assert sum(standing.wins for standing in standings(event)) == 5

    TournamentFile(tmp_path / "event.json").write(event, overwrite=True)
    match = TournamentFile(tmp_path / "event.json").read().match
    assert match.record == event.match.record and not match.origin.moves
    pages = review_steps.steps(Review(match, None, (), event.campaign), write_journal(match, event.presenter, None))
    assert any("The organiser overrules the map" in story.line.text for page in pages for story in page.stories)


@pytest.mark.parametrize(
    ("placings", "refusal"),
    [
        ({"F4": "german"}, "move 9A out of German-held F4"),
        ({"XIX": "F9"}, "move XIX out of Allied-held F9"),
        ({"XVI": "F4"}, "F4 has room for 2"),
        ({"F4": "F3"}, "can't go to"),
        ({}, "nothing is changed"),
        (dict.fromkeys(("XIX", "XV", "XVI", "XXVI", "XII", "XXX"), RESERVE), "no battle"),
    ],
)
def test_an_impossible_ruling_is_refused(placings, refusal):
    with pytest.raises(MaproomError, match=refusal):
        overrule.overrule_map(paired(), placings, "Why")


def test_no_player_can_make_or_undo_a_ruling():
    event = closing.close(all_won(paired(), "allied"))
    with pytest.raises(MaproomError):
        controls.play(event, "overrule F9=german", event.match.to_move)
    with pytest.raises(MaproomError, match="undo stops"):
        controls.undo(overrule.overrule_map(event, {"F9": "german"}, "Why"))
    with pytest.raises(MaproomError, match="not legal"):
        Match.begin(game_for(event.scenario), seed=1, moves=["overrule F9=german"])


def test_a_ruling_changes_supply_commits_and_prisoners():
    event = overrule.overrule_map(
        paired(), {"XIX": CAPTURED, "1A": RESERVE, "B3": "german", "F2": "german", "F1": "german"}, "Why"
    )
    state = event.match.state
    assert "XV" in state.committed and "XIX" not in state.committed
    assert "7A" in state.out_of_supply
    assert "Troop out of supply: now 7A" in " ".join(overrule.preview(paired(), event))
    assert event.scene.progress.score["allied"] == paired().scene.progress.score["allied"] - 30 - 20 - 30 + 50


def test_a_ruling_can_breach_the_line_so_that_the_next_win_takes_the_area():
    event = overrule.overrule_map(paired(), {"F5/line": "breached"}, "Why")
    assert "the line in F5 is breached" in event.book.audit[-1].text
    assert closing.close(all_won(event, "german")).match.state.german_areas & {"F5", "F12"} == {"F5"}


def test_a_beaten_attacker_whose_room_has_been_filled_does_not_go_back():
    event = played_round(tournament(entrants(5, 5)), lambda table: "allied")
    state = event.match.state
    attacker, origin = next(iter(state.came_from.items()))
    fillers = [troop for troop in ("XXVI", "XVI", "XXXXI", "XV") if troop != attacker][:2]
    others = {troop: RESERVE for troop, area in state.at.items() if area == origin}
    event = overrule.overrule_map(event, others | dict.fromkeys(fillers, origin), "Why")
    event = closing.close(all_won(seating.pair_round(event), "allied"))
    assert [troop for troop, area in event.match.state.at.items() if area == origin] == fillers


def test_a_ruling_is_taken_back_whole_or_later_by_its_opposite():
    event = overrule.overrule_map(paired(), SEDAN_FALLS, "Why")
    restored = overrule.take_back(event, "Wrong area")
    assert (restored.match.record, restored.book.rounds) == (paired().match.record, paired().book.rounds)

    later = closing.close(all_won(overrule.overrule_map(paired(), {"F9": "german"}, "Why"), "allied"))
    assert not overrule.can_take_back(later)
    assert overrule.opposite_of_latest(later) == {"F9": "allied"}


def test_a_rewind_keeps_the_rulings_before_its_result_and_undoes_those_after():
    event = planned(closing.close(all_won(overrule.overrule_map(paired(), {"F9": "german"}, "Why"), "allied")))
    event = overrule.overrule_map(event, {"F8": "german"}, "Why")
    areas = won(event, table_for(paired(), "F4"), "german", rewind=True).match.state.german_areas
    assert areas & {"F4", "F8", "F9"} == {"F4", "F9"}


def test_a_ruling_in_open_play_outlasts_a_start_that_is_called_off():
    event = open_play.start(started(club_night()), {"pact": 2, "nato": 6})
    area = next(space.id for space in reversed(event.scene.spaces) if space.owner == "nato")
    event = open_play.call_off_start(overrule.overrule_map(event, {area: "pact"}, "Why"))
    assert area in event.match.state.pact_areas and len(event.live_tables) == 1


@pytest.mark.parametrize(
    ("sides", "records", "winner"),
    [(["allied"], [(1, 0, 6), (0, 1, 0)], "german"), (["german", "allied"], [(0, 1, 0), (0, 1, 0)], "allied")],
)
def test_what_a_forfeit_counts_for(sides, records, winner):
    table = table_for(paired(), "F4")
    event = forfeits.record(paired(), table, sides, "Went home")
    rows = {row.player.id: (row.wins, row.losses, row.points) for row in standings(event)}
    assert [rows[table.seats[side]] for side in event.sides] == records
    assert closing.tally_for(event, table).winner == winner


def test_awards_order_only_those_with_equal_wins_and_can_be_removed():
    event = all_won(paired(), "german")
    loser = standings(event)[-1].player
    awarded = awards.give(event, loser.id, 50, "Best painted")
    assert listings.ranking(awarded).rows[5][:2] == (6, loser.name)
    assert listings.ranking(awarded).rows[5][-1] == "+50 Best painted"
    assert standings(awards.remove(awarded, awarded.book.awards[0], "Wrong player")) == standings(event)
    with pytest.raises(MaproomError, match="give a reason"):
        awards.give(event, loser.id, 1, " ")


@pytest.mark.parametrize(
    "make", [lambda: won(paired(), table_for(paired(), "F4"), "german"), lambda: started(club_night())]
)
def test_an_event_ends_with_the_map_as_it_stands_and_resumes(make):
    event = make()
    ended = ending.end_now(event, "The hall closes")
    assert ended.match.result.score == event.scene.progress.score
    assert standings(ended) == standings(event)
    resumed = ending.resume(ended, "It doesn't")
    assert (resumed.live_tables, resumed.book.rounds) == (event.live_tables, event.book.rounds)
    assert resumed.match.record == event.match.record


def test_an_event_can_be_overruled_and_ended_on_turn_zero():
    scenario = load_scenario("blitzkrieg-france")
    event = Tournament.begin(scenario, Settings(name="Early"), seed=1, options={"turn-zero": True})
    with pytest.raises(MaproomError, match="turn 1 sets up afresh"):
        overrule.overrule_map(event, {"XIX": "G1"}, "Why")
    ended = ending.end_now(overrule.overrule_map(event, {"F9": "german"}, "Why"), "Why")
    assert ended.match.state.turn == 0 and not list(ended.match.game.faults(ended.match.state))


def test_an_event_can_be_set_to_fewer_turns_and_back():
    event = played_round(ending.set_last_turn(tournament(entrants(1, 1)), 1, "One day"))
    assert event.stage == "over"
    event = planned(ending.set_last_turn(event, 5, "Two days"))
    assert (event.stage, event.match.state.turn) == ("pairing", 2)
    with pytest.raises(MaproomError, match="gone past turn 1"):
        ending.set_last_turn(event, 1, "Why")
