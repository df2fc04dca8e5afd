"""Finished games between members, for tests of the club's results."""

from maproom.core.club.outcome import Ending
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.server.session.member import ClubUser
from support.games import france

EVEN_GRADE = 5


def user_of(club, login):
    return ClubUser(club, login, DisplayOptions())


def between(german, allied, grade=EVEN_GRADE):
    match = Match.begin(game_for(france().scenario, {"grade": grade}), seed=1)
    return SharedGame(match, Participants(host=german, players={"german": german, "allied": allied}))


def won(game, side, cause="time"):
    return game.with_participants(ending=Ending(cause, (side,) if side else ()))


def stored(club, game, ended, game_id=None):
    """Saves a game as if it had ended at that time, and returns its entry."""
    path = club.games.index.path_of(game_id or f"game-{ended}")
    club.games.file(path).write(game.with_participants(waiting_since=ended))
    return club.games.index.entry(path.stem)
