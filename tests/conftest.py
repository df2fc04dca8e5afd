import pytest
from hypothesis import settings

from maproom.saves.library import Library
from support import games

pytest.register_assert_rewrite("support.conformance", "support.driver")

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the real player's games, or their terminal settings."""
    monkeypatch.setenv("MAPROOM_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def library(home):
    return Library(home)


@pytest.fixture
def france():
    return games.france()
