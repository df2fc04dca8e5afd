import pytest

from maproom.core.club import absence
from maproom.core.club.clock import ARRIVAL_SECONDS, DAY
from maproom.core.club.shared_game import Replacement
from maproom.core.engine.errors import MaproomError
from support.clocked_games import GERMAN_MOVE, after_moves, at_the_retreats, of_three

LATE = 2 * DAY


@pytest.mark.parametrize("remedy", [absence.claim, absence.call_off, absence.seat_computer])
def test_only_the_opponent_of_a_player_who_is_still_late_has_a_remedy(remedy):
    game = at_the_retreats()
    moved_late = after_moves(game, [GERMAN_MOVE], LATE)
    unclocked = at_the_retreats(control=None)
    for each, member, now in (
        (game, "bo", 599),
        (game, "ann", LATE),
        (game, "cy", LATE),
        (moved_late, "bo", LATE),
        (unclocked, "bo", LATE),
    ):
        with pytest.raises(MaproomError, match="no longer"):
            remedy(each, member, now, ())
    assert "ann is out of time" in remedy(game, "bo", LATE, ()).participants.announcements[-1].text


def test_what_each_remedy_does_to_a_game_of_two():
    game = at_the_retreats()
    assert absence.claim(game, "bo", LATE, ()).outcome == ("time", ("allied",))
    assert absence.claim(at_the_retreats(control=None), "ann", 0, {"bo"}).outcome == ("removed", ("german",))
    assert not absence.call_off(game, "bo", LATE, ()).outcome.counts
    taken_over = absence.seat_computer(game, "bo", LATE, ()).timed(game, LATE)
    assert taken_over.participants.replaced == (Replacement("german", "ann", "time", None, game.match.length),)
    assert taken_over.match.seats["german"] == "marshal" and taken_over.participants.deadline is None


def test_one_of_three_cannot_end_a_game_that_another_is_still_playing():
    game = of_three("ann", "bo", "cy")
    for remedy in (absence.claim, absence.call_off):
        with pytest.raises(MaproomError):
            remedy(game, "bo", LATE, ())
    assert set(absence.seat_computer(game, "bo", LATE, ()).participants.players.values()) == {"bo", "cy"}
    assert absence.claim(game, "bo", LATE, {"cy"}).outcome == ("removed", (game.participants.side_of("bo"),))


def test_a_game_with_a_vacant_seat_can_be_called_off_or_filled_but_not_claimed():
    game = of_three("ann", "bo")
    with pytest.raises(MaproomError):
        absence.claim(game, "bo", LATE, {"ann"})
    assert absence.call_off(game, "bo", 0, ()).finished
    assert absence.seat_computer(game, "bo", 7, ()).timed(game, 7).participants.deadline == 7 + DAY
    left = game.resign("bo")
    assert left.participants.seats_open_to("bo", left.match.seats) == []


def test_a_substitute_has_half_a_bank_from_their_arrival():
    game = at_the_retreats()
    changed = absence.substitute(game, "olive", "german", "cy", LATE, ()).timed(game, LATE)
    assert changed.participants.deadline == LATE + ARRIVAL_SECONDS + 300 and "reseated" in changed.match.marks
    assert changed.arrive("cy", LATE + 50).participants.deadline == LATE + 350


def test_nobody_comes_to_know_two_sides_secrets():
    game = absence.substitute(at_the_retreats(), "olive", "german", "cy", 0, ())
    for newcomer in ("ann", "cy"):
        with pytest.raises(MaproomError, match="has had another"):
            absence.substitute(game, "olive", "allied", newcomer, 0, ())
    assert absence.substitute(game, "olive", "german", "ann", 0, ()).participants.players["german"] == "ann"
    with pytest.raises(MaproomError, match="another organiser"):
        absence.substitute(game, "ann", "allied", "di", 0, ())


def test_an_organiser_who_plays_may_change_only_their_own_seat_or_a_lapsed_one():
    participants = at_the_retreats().participants
    assert absence.sides_to_substitute(participants, "bo", 0, ()) == ["allied"]
    assert absence.sides_to_substitute(participants, "bo", LATE, ()) == ["german", "allied"]
