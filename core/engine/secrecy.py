"""Whether the way that play goes on gives a secret away, so that the move which led to it must stand.

The answer comes from the viewer's own view. If it came from what the others in fact hold, then being allowed to undo
would give the secret away in its turn.
"""

from typing import Any

from maproom.core.engine.game import CHANCE, AnyGame, Side


def could_tell_secret(game: AnyGame, state: Any, viewer: Side) -> bool:
    """Whether a side could learn a secret from play reaching this state, whatever the secrets really are.

    It could by seeing whether another side is asked to choose, or which move is forced on it.
    """
    mover = game.to_move(state)
    if not game.has_secrets or mover in (viewer, CHANCE):
        return False
    if mover is None:
        return True  # the end of a game opens its secrets, to the score and to review
    possible_moves = [game.moves(extreme) for extreme in game.extremes(game.view(state, viewer))]
    if not possible_moves:
        return True
    is_always_asked = all(len(moves) > 1 for moves in possible_moves)
    if is_always_asked:
        return False
    return any(moves != possible_moves[0] for moves in possible_moves)
