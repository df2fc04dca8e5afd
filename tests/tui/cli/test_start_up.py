"""What the program loads on the way to its first frame."""

import subprocess
import sys

import pytest

from support.terminal import Terminal

RUN_AND_LIST_MODULES = """
import sys
from pathlib import Path
from maproom.tui.cli import main
main(sys.argv[2:])
Path(sys.argv[1]).write_text(" ".join(sys.modules))
"""
NEEDLESS_FOR_A_GAME = {
    "charset_normalizer",
    "filelock",
    "numpy",
    "ssl",
    "textual.command",
    "textual.containers",
    "textual.widgets._option_list",
    "maproom.core.ai.general",
    "maproom.core.analysis.review",
    "maproom.tui.screens.game.help_pages",
}


def test_a_new_game_opens_without_what_only_later_keys_need(library, tmp_path):
    library.settings.write(library.settings.read())
    listing = tmp_path / "modules"
    with Terminal(sys.executable, "-c", RUN_AND_LIST_MODULES, listing, "play") as terminal:
        terminal.wait_for("menu")
        terminal.send("\x03")
        terminal.wait_until(lambda: terminal.process.poll() is not None)
    modules = set(listing.read_text().split())
    assert "maproom.tui.screens.game.screen" in modules
    assert not modules & NEEDLESS_FOR_A_GAME


def test_a_long_game_is_defined_without_its_computer_players():
    code = """
import sys
from maproom.core.computer import bot_for, thinking_seconds
for game in ("no-retreat", "red-storm", "cataclysm"):
    assert bot_for(game, "marshal") and thinking_seconds(game)
print(*sys.modules)
"""
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    of_games = [name for name in modules if name.startswith("maproom.core.games.")]
    assert {name.partition(".ai.")[2] for name in of_games} == {"", "levels"}


@pytest.mark.parametrize("module, name", [("textual.command", "CommandPalette"), ("rich.table", "Table")])
def test_what_was_left_out_of_textual_can_still_be_imported(module, name):
    code = f"""
from maproom.tui.widgets.textual_import import import_textual
import_textual()
from {module} import {name}
print({name}.__module__)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == module
