from random import Random

from maproom.core.engine.match import Match
from maproom.core.registry import game_for
from maproom.scenarios import loader


def hidden_enemies_destroyed(before, after, side):
    hidden = after.state.destroyed - before.state.revealed
    return [unit for unit in hidden if before.game.index.side[unit] != side]


def test_a_retreat_that_leads_to_a_hidden_enemy_being_destroyed_is_final():
    """In this game NATO's choice of a retreat is followed, with no die, by the loss of a trapped Pact division."""
    scenario = loader.load_builtin("red-storm")
    random = Random(99)
    options = {option.id: random.choice(option.values) for option in scenario.options}
    match = Match.begin(game_for(scenario, options), seed=99)
    while True:
        mover = match.to_move
        move = random.choice(match.moves)
        after = match.play(move)
        if move == "retreat N7 LUB" and hidden_enemies_destroyed(match, after, mover):
            break
        match = after
    assert after.undo_refusal(mover)
