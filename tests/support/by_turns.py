"""Two members who play a shared game by turns: only the one whose move it is has it open."""

from random import Random
from unittest.mock import patch

from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.computer import choose_move
from maproom.core.engine.match import Match
from maproom.saves.club.folder import ClubFolder
from maproom.tui.server.session.shared_session import SharedSession
from maproom.tui.server.session.turn_orders import TurnOrders


def begin(folder, game, seed=0):
    """The file of a new game, in which each side's player has the side's id for a name."""
    club = ClubFolder(folder)
    club.prepare()
    participants = Participants(host=game.sides[0], players={side: side for side in game.sides})
    return club.games.begin(SharedGame(Match.begin(game, seed=seed), participants))


def changes_of_hands(file, level, *, accepts):
    """Each member answers the offer of orders on sitting down. Then a computer level chooses their moves to the end."""
    seeds = Random(file.read().match.seed)
    with patch("secrets.randbits", seeds.getrandbits):  # so that the server's dice repeat
        _answer_offers(file, accepts)
        visits = 0
        while not file.read().finished:
            _play_while_able(SharedSession(file, file.read().to_move), level)
            visits += 1
    return visits - 1


def _answer_offers(file, accepts):
    for member in file.read().participants.players.values():
        offer = TurnOrders(SharedSession(file, member))
        if offer.is_on_offer:
            answer = offer.accept if accepts else offer.decline
            answer()


def _play_while_able(session, level):
    """The member leaves as soon as the move is another's, without reading what came of their own."""
    while session.is_members_move:
        session.skip_reports()
        session.finish_needless_steps()
        if session.is_members_move:
            session.play(choose_move(session.match, level))
