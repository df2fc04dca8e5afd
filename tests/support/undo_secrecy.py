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
    truth = _outcomes(match, match.state, move)
    for _ in range(_GUESSES):
        guess = _outcomes(match, game.resample(match.view(maker), random), move)
        for (true_refusal, true_sight), (refusal, sight) in zip(truth, guess, strict=True):
            assert refusal == true_refusal, f"whether '{move}' can be undone depends on a secret"
            assert sight == true_sight, f"'{move}' can be undone after it has shown a secret"


def _outcomes(match, state, move):
    """Undo's refusal or, if there is none, all that the maker has seen: as a player, and as a script."""
    maker = match.to_move
    after = replace(match, origin=Origin(state, match.record), plies=(), _sealed=0).play(move)
    views = [after.view(maker, plies + 1) for plies in range(len(after.plies))]
    own_moves = after.moves if after.to_move == maker else None
    as_player = (views, list(after.log(maker)), after.to_move, after.result, own_moves)
    as_script = (*as_player, after.moves)
    for_player, for_script = after.undo_refusal(maker), after.undo_refusal()
    return [(for_player, None if for_player else as_player), (for_script, None if for_script else as_script)]
