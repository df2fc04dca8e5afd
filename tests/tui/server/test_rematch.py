import pytest

from maproom.core.club.clock import DAY, Clock, TimeControl
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder
from maproom.tui.server.session import club_record, game_setup, rematch, result_text
from support.club_games import between, stored, user_of, won
from support.records import finished

BY_TURNS = TimeControl("days", DAY)


@pytest.fixture
def club():
    club = ClubFolder()
    club.prepare()
    return club


def test_both_players_get_the_same_rematch_and_it_is_scored_as_a_pair(club):
    ann, bo = user_of(club, "ann"), user_of(club, "bo")
    first = stored(club, won(between("ann", "bo", grade=3).with_participants(clock=Clock(BY_TURNS)), "german"), 1)
    assert rematch.follow_ups(user_of(club, "cy"), first) == []
    (asked,) = rematch.follow_ups(bo, first)
    file = asked.begin()
    assert file.read().participants.invited == {"allied": "ann"}
    (offer,) = rematch.follow_ups(ann, first)
    assert offer.label == "Accept the rematch" and offer.begin().path == asked.begin().path == file.path

    game = file.read()
    assert game.participants.players == {"german": "bo", "allied": "ann"} and game.match.game.options["grade"] == 3
    assert game.participants.clock.control == BY_TURNS
    assert "In the first, ann won as the Germans on time" in result_text.pair_line(
        bo, file.path.stem, game.participants
    )
    file.update(lambda game: game.resign("bo"))
    ratings, pair = result_text.ending_lines(bo, file.path.stem)
    assert ratings.startswith("Ratings: bo ") and pair == "ann takes the pair, on games won."
    assert club_record.member_lines(bo, "ann")[-1] == (
        "Against ann, you won 0, drew 0, lost 2; of 1 pair, won 0, drew 0, lost 1."
    )

    third = rematch.begin_rematch(ann, club.games.index.entry(file.path.stem))
    assert third.read().participants.rematch_of is None


def test_a_rematch_that_was_declined_can_be_asked_for_again(club):
    first = stored(club, won(between("ann", "bo"), "german"), 1)
    declined = rematch.begin_rematch(user_of(club, "ann"), first)
    declined.update(lambda game: game.decline("bo"))
    again = rematch.begin_rematch(user_of(club, "bo"), first)
    club.games.leave(declined.path, "ann")
    assert rematch.begin_rematch(user_of(club, "ann"), first).path == again.path != declined.path


def test_one_game_begins_only_one_pair_though_a_declined_rematch_is_played_after_all(club):
    first = stored(club, won(between("ann", "bo"), "german"), 1)
    declined = rematch.begin_rematch(user_of(club, "ann"), first)
    declined.update(lambda game: game.decline("bo"))
    again = rematch.begin_rematch(user_of(club, "ann"), first)
    for file in (declined, again):
        file.update(lambda game: game.join("bo", "german").resign("bo"))
    assert len(club.results.pairs("ann")) == 1


def test_an_invitation_that_has_been_taken_up_cannot_be_declined():
    with pytest.raises(MaproomError, match="no longer stands"):
        between("ann", "bo").decline("bo")


def test_a_game_against_the_computer_has_the_usual_follow_ups(club):
    match = finished(1)
    side = next(side for side, player in match.seats.items() if player == "human")
    game = stored(club, SharedGame(match, Participants(host="ann", players={side: "ann"})), 1)
    again, swap = rematch.follow_ups(user_of(club, "ann"), game, match)
    assert again.begin().read().participants.side_of("ann") == side
    assert swap.begin().read().match.seats[side] == "cadet"
    assert "quick" in game_setup.create_quick_game(user_of(club, "ann")).read().match.marks
