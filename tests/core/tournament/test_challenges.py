from datetime import datetime
from random import Random

import pytest
from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.tournament import controls, dates, ending, invariants, listings, players, prompts, results, waiting
from maproom.core.tournament.book import Outcome
from maproom.saves.storage.game_dates import with_dates
from support.events import club_night, entrants, started, won

ANN, AMY, BO, BEN = 1, 2, 5, 6  # two for the Pact, and two for NATO
DAY = 24 * 60 * 60


def act(tournament, player, word, now=0):
    for prompt in prompts.prompts_for(tournament, player, now):
        if word in [option.word for option in prompt.choices + prompt.actions]:
            return prompts.answer(tournament, player, prompt.key, word, now)
    raise AssertionError(f"{word} is not offered")


def agreed(tournament, one=ANN, other=BO):
    return act(act(tournament, one, str(other)), other, "accept")


def opened(tournament, one=ANN, other=BO, arrow="attack THU FUL"):
    return act(act(agreed(tournament, one, other), one, arrow), other, "stance static")


def both_send(tournament, table, winner):
    for player in table.seats.values():
        tournament = results.send_in_result(tournament, table, Outcome(winner=winner), player)
    return tournament


def awaited(tournament):
    return [wait.player for wait in waiting.waits(tournament)]


@pytest.fixture
def club():
    return club_night(runs_itself=True)


def test_a_game_goes_from_challenge_to_capture_with_each_player_awaited_in_turn(club):
    for player, word, next_awaited in [
        (ANN, str(BO), [BO]),
        (BO, "accept", [ANN]),
        (ANN, "attack THU FUL", [BO]),
        (BO, "stance static", []),
    ]:
        club = act(club, player, word)
        assert awaited(club) == next_awaited
    (table,) = club.live_tables
    assert awaited(results.send_in_result(club, table, Outcome(winner="pact"), ANN)) == [BO]
    club = both_send(club, table, "pact")
    assert awaited(club) == [ANN]
    take = prompts.prompts_for(club, ANN, 0)[0].choices[0].word
    club = act(club, ANN, take)
    assert {"FUL", take.split()[1]} <= club.match.state.pact_areas
    assert not club.live_tables and not club.book.challenges


@pytest.mark.parametrize("player", [BO, AMY])
def test_nobody_places_anothers_arrow(club, player):
    club = agreed(club)
    with pytest.raises(MaproomError, match="look again"):
        prompts.answer(club, player, prompts.prompts_for(club, ANN, 0)[0].key, "attack THU FUL", 0)


def test_absent_players_hold_up_no_other_game(club):
    club = opened(club)
    club = both_send(club, club.live_tables[0], "pact")  # Ann owes her extra area
    club = agreed(club, ANN, BEN)  # and an arrow
    club = opened(club, AMY, BEN, "attack MAG HAN")
    club = act(both_send(club, club.live_tables[1], "pact"), AMY, "done")
    assert "HAN" in club.match.state.pact_areas
    assert "FUL" not in club.match.state.pact_areas
    with pytest.raises(AssertionError):
        act(club, BO, "lapse", now=2 * DAY)
    for released in (act(club, BO, "lapse", now=3 * DAY), ending.end_now(club, "time is up")):
        assert "FUL" in released.match.state.pact_areas


def test_an_arrow_that_another_game_has_taken_is_placed_again(club):
    club = act(agreed(club), ANN, "attack THU FUL")
    stance_key = prompts.prompts_for(club, BO, 0)[0].key
    club = opened(club, AMY, BEN)
    assert awaited(club) == [ANN]
    club = act(club, ANN, "attack MAG HAN")
    with pytest.raises(MaproomError, match="moved on"):
        prompts.answer(club, BO, stance_key, "stance static", 0)


def test_calling_off_rerolls_neither_sides_nor_arrow():
    def rolled(tournament):
        return (tournament.book.challenges[0].seats, awaited(tournament))

    club = club_night(entrants(6, 0, sides=("pact", "nato")), runs_itself=True)
    for _ in range(5):  # the later pins are rolled for
        club = started(club)
        club = won(club, club.live_tables[0], "nato")
    club = agreed(club, 2, 3)
    first = rolled(club)
    for _ in range(4):
        club = started(act(club, 2, "withdraw"))
        club = agreed(won(club, club.live_tables[0], None), 3, 2)
        assert rolled(club) == first


def test_switching_it_off_leaves_all_to_the_organiser(club):
    club = opened(club)
    club = agreed(both_send(club, club.live_tables[0], "pact"), AMY, BEN)
    club = controls.change_settings(club, replace(club.book.settings, runs_itself=False))
    assert club.stage == "map"
    assert not prompts.prompts_for(club, ANN, 0) and not awaited(club)


def test_a_deleted_player_takes_their_challenges_along(club):
    assert not players.delete(agreed(club), BO).book.challenges


@pytest.mark.parametrize("dice", ["seeded", "typed"])
def test_players_alone_finish_a_campaign_in_any_order(dice):
    random = Random(dice)
    club = club_night(entrants(2, 2, sides=("pact", "nato")), runs_itself=True, dice=dice)
    while club.stage != "over":
        player = random.choice(club.book.players).id
        playing = [table for table in club.live_tables if not table.outcome]
        offered = [(p.key, o.word) for p in prompts.prompts_for(club, player, 0) for o in p.choices or p.actions[:1]]
        if playing and random.random() < 0.3:
            club = both_send(club, random.choice(playing), random.choice(["pact", "nato", None]))
        elif offered and offered[0][1] != "withdraw":
            club = prompts.answer(club, player, *offered[0], 0)
        assert club.stage != "map"
    assert not list(invariants.faults(club))


def test_a_game_has_dates_and_an_older_one_takes_them_from_the_log(club):
    def signed_on(tournament, day):
        time = int(datetime(2031, 3, day, 12).timestamp())
        audit = tuple(replace(entry, time=entry.time or time) for entry in tournament.book.audit)
        return with_dates(tournament.with_changes(audit=audit))

    club = signed_on(agreed(club), 1)
    key = prompts.prompts_for(club, BO, 0)[0].key
    with pytest.raises(MaproomError, match="year-month-day"):
        prompts.fix_day(club, BO, key, "Friday", 0)
    with pytest.raises(MaproomError, match="only 28 days"):
        prompts.fix_day(club, BO, key, "2031-02-30", 0)
    club = prompts.fix_day(club, BO, key, "2031-03-14", 0)
    club = signed_on(act(act(club, ANN, "attack THU FUL"), BO, "stance static"), 2)
    club = signed_on(both_send(club, club.live_tables[0], "nato"), 15)
    (table,) = club.book.tables
    assert dates.of_game(table) == ("2031-03-01", "2031-03-14", "2031-03-15")
    assert listings.dated_games(club).rows[0][-3:] == dates.of_game(table)
    older = with_dates(club.with_tables(replace(table, begun_on=None, day=None, finished_on=None)))
    assert dates.of_game(older.table(table.id)) == ("2031-03-02", None, "2031-03-15")
