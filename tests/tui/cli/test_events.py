"""What the commands for saved games make of an event that has games open."""

import json

import pytest

from maproom.core.games.red_thunder.ai.advisor import RedThunderAdvisor
from maproom.core.registry import game_for
from maproom.core.tournament import controls
from maproom.saves.storage.tournament_file import TournamentFile
from maproom.scenarios import loader
from support.events import club_night, started, won


@pytest.fixture
def path(tmp_path):
    event = started(started(club_night(), "attack THU FUL", "stance static"), "attack MAG HAN", "stance static")
    file = TournamentFile(tmp_path / "event.json")
    file.write(controls.play(won(event, event.live_tables[0], "pact"), "take FRA"))
    return file.path


def test_it_is_simulated(maproom, path):
    code, output, _ = maproom("simulate", path, "--games", 2, "--workers", 1, "--players", "random", "--json")
    assert (code, json.loads(output)["games"]) == (0, 2)


def test_its_export_has_the_captures_and_not_the_open_game(maproom, path, tmp_path):
    exported = tmp_path / "position.toml"
    exported.write_text(maproom("scenario", "export", path)[1], "utf-8")
    state = game_for(loader.load_file(exported)).opening()
    assert {"FUL", "FRA"} <= state.pact_areas
    assert state.pins[:2] == ("pact", None) and not state.open


def test_its_report_ends_with_its_games(maproom, path, monkeypatch):
    monkeypatch.setattr(RedThunderAdvisor, "trials", 2)
    code, output, _ = maproom("report", path)
    assert code == 0
    assert "| 2 | MAG attacks HAN |" in output.partition("## Games")[2]
