import pytest

from support.ssh import Server


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    members = ["ann", "bo", "cy", "stranger"]
    with Server(tmp_path_factory.mktemp("club"), members=members, organisers=["olive", "otto"]) as server:
        yield server


@pytest.fixture
def server(running_server, home, monkeypatch):
    """A server with the usual limits and no games. Commands that the test runs act on its folder."""
    monkeypatch.setenv("MAPROOM_HOME", str(running_server.home))
    running_server.reset()
    return running_server
