import pytest

from maproom.saves.club.folder import ClubFolder
from maproom.tui.server.session.game_news import GameNews
from maproom.tui.server.session.shared_session import SharedSession
from support.clocked_games import ALLIED_MOVES, GERMAN_MOVE, after_moves, at_the_retreats
from support.club_games import user_of


@pytest.mark.parametrize(("has_secrets", "news"), [(False, "1 move by others"), (True, "moves by others")])
def test_the_others_choices_are_counted_unless_their_number_could_tell_a_secret(has_secrets, news, monkeypatch):
    club = ClubFolder()
    club.prepare()
    game = after_moves(at_the_retreats(), [GERMAN_MOVE, ALLIED_MOVES[0]], now=0)
    session = SharedSession(club.games.begin(game), "ann")
    monkeypatch.setattr(type(game.match.game), "has_secrets", has_secrets)
    assert GameNews(user_of(club, "ann"), session).since_last_move() == news
