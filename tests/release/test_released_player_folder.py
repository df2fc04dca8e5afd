"""A player's folder left by release e44ac9d still has its settings, its games and the player's own scenario."""

import pytest

from maproom.tui.api import Game
from support import release
from support.release import assert_kept

EXPECTED = release.stored_json("player.expected.json")
NAMED_SAVE = "Before Arras, Zoë"
OWN_SCENARIO = "my-position"


@pytest.fixture(autouse=True)
def folder(home):
    return release.copy_folder("player", home)


def test_every_setting_keeps_its_value(folder):
    chosen = {name: value for name, value in EXPECTED["settings"].items() if name != "version"}
    assert_kept(chosen, release.describe_settings(folder))


def test_the_autosave_and_the_named_save_are_listed(folder):
    assert release.listed_games(folder) == EXPECTED["games"]


def test_a_named_save_is_found_by_its_name(maproom):
    code, output, errors = maproom("scenario", "export", NAMED_SAVE)
    assert (code, errors) == (0, "")
    assert "Blitzkrieg France" in output


def test_an_exported_scenario_starts_from_its_position():
    game = Game.new(OWN_SCENARIO, seed=1)
    assert_kept(EXPECTED["own_scenario"], {"to_move": game.to_move, "legal_moves": game.moves, "view": game.view()})
