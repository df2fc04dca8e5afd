import gc
import io
import os

import pytest
from hypothesis import settings

from maproom.saves.storage.library import Library
from maproom.tui.cli import main
from maproom.tui.session import thinking
from maproom.tui.session.garbage import collect_garbage_rarely
from support import games
from support.stylesheets import parse_once

pytest.register_assert_rewrite("support.conformance", "support.driver", "support.fuzzing", "support.monkey")

collect_garbage_rarely()  # as `main` does, and before the tests are collected
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as `main` does

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("quick")


def pytest_collection_finish():
    """Spares the garbage collector from going through every module and test, again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the real player's games, or their terminal settings."""
    monkeypatch.setenv("MAPROOM_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session", autouse=True)
def stylesheets_parsed_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("textual.css.stylesheet.parse", parse_once)
        yield


@pytest.fixture
def library(home):
    return Library(home)


@pytest.fixture
def maproom(monkeypatch, capsys):
    """Runs a command with these lines as its input, and gives its exit code, output and errors."""

    def run(*args, lines=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        try:
            code = main([str(arg) for arg in args])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def france():
    return games.france()


@pytest.fixture(autouse=True)
def quick_thinking(monkeypatch):
    monkeypatch.setattr(thinking, "SECONDS", 0.02)


@pytest.fixture(autouse=True)
def no_time_to_read(monkeypatch):
    """However slowly a test presses Enter, it may be an Enter too many."""
    monkeypatch.setattr("maproom.tui.screens.game.cursor_state.SECONDS_TO_READ_A_QUESTION", float("inf"))
