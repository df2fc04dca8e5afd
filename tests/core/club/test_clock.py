import pytest

from maproom.core.club.clock import ARRIVAL_SECONDS, DAY, RECONNECT_SECONDS
from maproom.core.display.standing_orders import StandingOrders, with_orders_given
from maproom.core.registry import presenter_for
from support.clocked_games import (
    ALLIED_MOVES,
    BY_TURNS,
    GERMAN_MOVE,
    LIVE,
    after_moves,
    after_undo,
    at_the_retreats,
    of_three,
    times,
)


def test_a_live_clock_charges_the_mover_and_adds_one_increment_as_the_game_passes_on():
    game = after_moves(at_the_retreats(), [GERMAN_MOVE], now=100)
    assert times(game, 130) == [510, 570] and game.participants.deadline == 700
    game = after_moves(game, ALLIED_MOVES[:1], now=120)
    assert times(after_moves(game, ALLIED_MOVES[1:], now=150), 150) == [510, 560]


def test_days_a_move_begin_again_only_when_the_game_comes_back():
    game = after_moves(at_the_retreats(BY_TURNS), [GERMAN_MOVE], now=1000)
    game = after_moves(game, ALLIED_MOVES[:1], now=2000)
    assert game.participants.deadline == 1000 + DAY
    assert after_moves(game, ALLIED_MOVES[1:], now=3000).participants.deadline == 3000 + DAY


@pytest.mark.parametrize("control", [LIVE, BY_TURNS])
def test_undo_chat_and_orders_gain_no_time_and_cost_the_opponent_none(control):
    game = at_the_retreats(control)
    for _ in range(3):
        game = after_undo(after_moves(game, [GERMAN_MOVE], now=100), now=100)
    game = game.add_chat("ann", "hm").timed(game, 150)
    game = game.with_match(with_orders_given(game.match, "german", {"commit": "strongest"})).timed(game, 180)
    assert game.participants.deadline == control.seconds
    taken_back = after_undo(after_moves(game, [GERMAN_MOVE], now=200), now=500)
    assert times(taken_back, 500) == [control.seconds - 200, control.seconds]


@pytest.mark.parametrize(("has_secrets", "expected"), [(False, [510, 610]), (True, [500, 600])])
def test_an_answer_by_a_standing_order_is_a_move_in_no_time_unless_that_could_tell_a_secret(
    has_secrets, expected, monkeypatch
):
    game = at_the_retreats()
    orders = StandingOrders(presenter_for(game.match.game).questions, ["allied"])
    answered = orders.play(with_orders_given(game.match, "allied", {"retreat": "safest"}), GERMAN_MOVE)
    monkeypatch.setattr(type(game.match.game), "has_secrets", has_secrets)
    assert answered.to_move == "german"
    assert times(game.with_match(answered).timed(game, 100), 100) == expected


def test_a_live_clock_waits_for_every_seat_and_then_for_a_host_who_has_left():
    alone = at_the_retreats(german="ann")
    assert alone.participants.deadline is None
    full = alone.join("bo", "allied").timed(alone, 1000)
    assert full.participants.deadline == 1000 + ARRIVAL_SECONDS + 600
    assert full.arrive("bo", 2000) is full
    assert full.arrive("ann", 2000).timed(full, 2000).participants.deadline == 2600


def test_no_clock_runs_for_the_computer_or_once_the_game_is_over():
    three = of_three("ann", "bo", "cy")
    assert three.participants.deadline == DAY
    assert three.resign("ann").timed(three, 5).participants.deadline is None
    two = at_the_retreats()
    assert times(two.resign("bo").timed(two, 5), 9999) == [595, 600]


def test_a_late_player_may_still_move_and_then_has_only_the_increment():
    game = at_the_retreats()
    assert [game.participants.clock.late_side(now) for now in (599, 600)] == [None, "german"]
    assert times(after_moves(game, [GERMAN_MOVE], now=5000), 5000) == [10, 600]


def test_an_outage_is_given_back_once_and_not_to_a_player_who_was_late_before_it():
    clock = at_the_retreats().participants.clock
    resumed = clock.after_outage(down_since=100, now=5000)
    assert resumed.deadline == 5000 + RECONNECT_SECONDS + 500
    assert resumed.after_outage(down_since=100, now=5000) == resumed
    assert clock.after_outage(down_since=700, now=5000) == clock
