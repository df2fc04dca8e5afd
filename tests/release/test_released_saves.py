"""A game saved by release e44ac9d opens whole, with its log and review, and plays on."""

import pytest

from maproom.tui.api import Game
from support import release
from support.release import SPECTATOR, assert_kept

SCENARIOS = release.stored_json("scripting.json")["scenarios"]
OTHER_SAVES = [
    "companion",
    "finished",
    "guided-game",
    "option-boards",
    "option-handicap",
    "option-house-rules",
    "typed-dice",
    "what-if",
    "what-if-no-retreat",
]

every_save = pytest.mark.parametrize("name", [*SCENARIOS, *OTHER_SAVES])


@pytest.fixture
def path(name, tmp_path):
    return release.copy_file(f"saves/{name}.json", tmp_path)


@pytest.fixture
def expected(name):
    return release.stored_json(f"saves/{name}.expected.json")


@every_save
def test_a_save_has_its_moves_score_log_and_review(path, expected):
    assert_kept(expected["game"], release.describe_save(path))


@every_save
def test_a_script_sees_the_same_game_and_plays_on_with_the_same_dice(path, expected):
    game = Game.load(path)
    views = {side: game.view(side) for side in game.sides} | {SPECTATOR: game.view()}
    assert_kept(expected["views"], views)
    assert game.chances == pytest.approx(expected["chances"])

    for step in expected["play_on"]:
        game = game.play(step["move"])
        assert (game.to_move, game.moves) == (step["to_move"], step["legal_moves"])


@pytest.mark.parametrize("name", ["option-boards", "typed-dice", "what-if"])
def test_a_save_loses_nothing_when_it_is_saved_again(path, expected):
    Game.load(path).save(path)
    assert_kept(expected["game"], release.describe_save(path))
