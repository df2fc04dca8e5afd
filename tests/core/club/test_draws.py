import pytest

from maproom.core.club import draws
from maproom.core.engine.errors import MaproomError
from support.clocked_games import ALLIED_MOVES, GERMAN_MOVE, after_moves, after_undo, at_the_retreats, of_three


def test_every_member_in_the_game_must_agree():
    offered = draws.offer(of_three("ann", "bo", "cy"), "ann")
    for member, refusal in (("ann", "already"), ("di", "not a player")):
        with pytest.raises(MaproomError, match=refusal):
            draws.accept(offered, member)
    half_agreed = draws.accept(offered, "bo")
    assert not half_agreed.finished and draws.accept(half_agreed, "cy").outcome == ("agreed", ())
    for ended in (draws.refuse(half_agreed, "cy"), draws.refuse(half_agreed, "ann"), half_agreed.resign("bo")):
        with pytest.raises(MaproomError, match="no longer stands"):
            draws.accept(ended, "cy")
    with pytest.raises(MaproomError, match="every seat taken"):
        draws.offer(of_three("ann", "bo"), "ann")


def test_an_offer_lapses_when_the_opponent_finishes_a_move():
    game = after_moves(draws.offer(at_the_retreats(), "ann"), [GERMAN_MOVE], now=1)
    game = after_moves(after_undo(game, now=1), [GERMAN_MOVE, *ALLIED_MOVES[:-1]], now=1)
    assert game.participants.agreed_to_draw == ("ann",)
    lapsed = after_moves(game, ALLIED_MOVES[-1:], now=1).participants
    assert not lapsed.agreed_to_draw and "bo plays on" in lapsed.announcements[-1].text


def test_offers_cannot_pester():
    game = after_moves(at_the_retreats(), [GERMAN_MOVE], now=1)
    for move in ALLIED_MOVES:
        game = draws.refuse(draws.offer(game, "ann"), "bo")
        with pytest.raises(MaproomError, match=r"once another player has moved|limit"):
            draws.offer(game, "ann")
        game = after_moves(game, [move], now=1)
    with pytest.raises(MaproomError, match="3 draws"):
        draws.offer(game, "ann")
