"""Shared games with a clock, and the changes to them that a game's file would time."""

from functools import cache

from maproom.core.club.clock import DAY, Clock, TimeControl
from maproom.core.club.shared_game import Participants, SharedGame
from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader
from support.games import TO_TURN_2, played

LIVE = TimeControl("live", 600, increment=10)
BY_TURNS = TimeControl("days", DAY)

GERMAN_MOVE = "retreat XII B5"
"""In `at_the_retreats`, it passes the game to the Allies, and can be undone."""
ALLIED_MOVES = ["retreat 9A F3", "retreat 1A F2", "retreat BEF F2"]
"""These then pass it back."""


def at_the_retreats(control=LIVE, **players):
    """Blitzkrieg France, with the Germans to move from time 0. By default Ann has them, and Bo the Allies."""
    match = played(TO_TURN_2[: TO_TURN_2.index(GERMAN_MOVE)])
    return _begun(match, control, players or {"german": "ann", "allied": "bo"})


def of_three(*members):
    """Cataclysm by turns, with the first member to move. Any other seats are vacant."""
    match = _cataclysm()
    sides = sorted(match.game.sides, key=lambda side: side != match.to_move)
    return _begun(match, BY_TURNS, dict(zip(sides, members, strict=False)))


@cache
def _cataclysm():
    return Match.begin(game_for(loader.load_builtin("cataclysm")), seed=1)


def _begun(match, control, players):
    participants = Participants(host="ann", players=players, clock=Clock(control) if control else None)
    return SharedGame(match, participants).timed(None, 0)


def after_moves(game, moves, now):
    for move in moves:
        game = game.with_match(game.match.play(move)).timed(game, now)
    return game


def after_undo(game, now):
    return game.with_match(game.match.undo()).timed(game, now)


def times(game, now):
    return [game.participants.clock.time_left(side, now) for side in game.match.game.sides]
