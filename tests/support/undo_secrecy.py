"""Nothing leaks through undo: whether a move can be undone, and what its maker sees first, depend on no secret."""

from dataclasses import replace

from maproom.core.engine.game import CHANCE
from maproom.core.engine.match import Origin

_GUESSES = 2


def undo_tells_nothing(match, move, random):
    """Plays a move in the true state, and in others that its maker can't tell from it."""
    game, maker = match.game, match.to_move
    if maker == CHANCE or not game.has_secrets:
        return
    true_refusal, true_sight = _outcome(match, match.state, move)
    for _ in range(_GUESSES):
        refusal, sight = _outcome(match, game.resample(match.view(maker), random), move)
        assert refusal == true_refusal, f"whether '{move}' can be undone depends on a secret"
        assert sight == true_sight, f"'{move}' can be undone after it has shown a secret"


def _outcome(match, state, move):
    """Undo's refusal or, if there is none, all that the maker has seen."""
    maker = match.to_move
    after = replace(match, origin=Origin(state, match.record), plies=(), _sealed=0).play(move)
    views = [after.view(maker, plies + 1) for plies in range(len(after.plies))]
    own_moves = after.moves if after.to_move == maker else None
    as_player = (views, list(after.log(maker)), after.to_move, after.result, own_moves)
    refusal = after.undo_refusal(maker)
    assert after.undo_refusal() == refusal, f"a script and a player differ on whether '{move}' can be undone"
    return refusal, None if refusal else as_player
