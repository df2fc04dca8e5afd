import msgspec
import pytest

from support.games import played, worked_games


@pytest.mark.parametrize("number", range(18))
def test_a_worked_game_replays_exactly(number):
    game = worked_games()[number]
    match = played([])
    for index, step in enumerate(game["steps"]):
        assert (match.to_move, sorted(match.moves)) == (step["to_move"], step["moves"]), (index, game["decides"])
        match = match.play(step["played"])
    assert msgspec.to_builtins(match.result) == game["result"]


def test_no_worked_game_is_left_out():
    assert len(worked_games()) == 18
