"""The sixth game, built from the code in its guide."""

import sys

import pytest

from maproom.core import games, registry
from maproom.scenarios import loader
from maproom.tui.session.new_match import new_match
from support.conformance import can_be_shown, conform, survives_a_save_file
from support.driver import running
from support.manual import examples
from support.secrets import secrets_of

PACKAGE = "maproom.core.games.crossroads"


@pytest.fixture
def crossroads(tmp_path, monkeypatch):
    (tmp_path / "crossroads").mkdir()
    for name, code in zip(("rules", "__init__"), examples("adding-a-game.md", "python"), strict=True):
        (tmp_path / "crossroads" / f"{name}.py").write_text(code)
    (tmp_path / "crossroads.toml").write_text(*examples("adding-a-game.md", "toml"))
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(tmp_path)])
    monkeypatch.setitem(registry.GAMES, "crossroads", PACKAGE)
    yield tmp_path / "crossroads.toml"
    for module in (PACKAGE, f"{PACKAGE}.rules"):
        del sys.modules[module]


def test_it_conforms(crossroads):
    game = registry.game_for(loader.load_file(crossroads))
    checks = [can_be_shown, can_be_shown, survives_a_save_file] * 4
    winners = {conform(game, seed, secrets_of(game), check).result.winner for seed, check in enumerate(checks)}
    assert winners >= {"red", "blue"}


def test_it_is_played_to_its_end_on_the_screen(crossroads, library):
    with running(library, new_match(loader.load_file(crossroads), seed=1)) as player:
        player.sees("Crossroads", "Weston", "Inn")
        for _ in range(80):
            if "The end" not in player.text:
                player.press("enter")
        player.sees("The end")
        assert player.match.result


def test_it_has_line_mode_and_a_checker(crossroads, maproom):
    code, out, _ = maproom("play", crossroads, "--plain", "--seed", 1, lines=["march R1 inn", "march R2 easton"])
    assert code == 0 and "R1 marches to Inn." in out and "not to the enemy's home" in out
    crossroads.write_text(crossroads.read_text().replace('home = "E"', 'home = "Q"'))
    code, out, _ = maproom("scenario", "check", crossroads)
    assert code and "there is no area Q" in out
