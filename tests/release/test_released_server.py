"""A server folder left by release e44ac9d still has its members, games, event, settings and host key."""

import pytest

from support import release
from support.release import assert_kept
from support.ssh import Server, key_of

EXPECTED = release.stored_json("server.expected.json")
LOBBY_SIZE = (120, 40)


@pytest.fixture(autouse=True)
def folder(home):
    return release.copy_folder("server", home / "server")


def test_the_members_have_their_roles_keys_and_settings(home, maproom):
    assert_kept(EXPECTED["members"], release.describe_members(home))
    assert maproom("member", "list") == (0, EXPECTED["member_list"], "")


def with_released_heading(row):
    """The release's computer moved only while its opponent was there, so its move was listed as theirs."""
    return ["Your move", *row[1:]] if row[-1] == "the marshal is to move" else row


def test_each_member_has_the_same_lobby(home):
    """The same games, under the same headings. The note that ends a row may say more than it did."""
    for member, released_rows in EXPECTED["lobbies"].items():
        rows = sorted(with_released_heading(row) for row in release.describe_lobby(home, member))
        assert [row[:-1] for row in rows] == [row[:-1] for row in released_rows]
        assert all(released[-1] in row[-1] for row, released in zip(rows, released_rows, strict=True))


@pytest.mark.parametrize("name", EXPECTED["games"])
def test_a_shared_game_has_its_players_chat_log_and_review(folder, name):
    stored = EXPECTED["games"][name]
    assert_kept(stored["game"], release.describe_shared_game(folder / "games" / stored["file"]))


def test_a_shared_game_plays_on(folder):
    path = folder / "games" / EXPECTED["games"]["in-play"]["file"]
    release.play_in_shared_game(path, EXPECTED["play_on"]["move"])
    assert_kept(EXPECTED["play_on"]["game"], release.describe_shared_game(path))


def test_the_event_opens_whole(folder):
    stored = EXPECTED["event"]
    expected = release.with_results_corrected(stored["event"])
    assert_kept(expected, release.describe_event(folder / "events" / stored["file"]))


def test_the_server_starts_on_the_folder_and_keeps_its_host_key_and_log(home, folder):
    host_key = key_of("the host")
    host_key_bytes = host_key.export_private_key()
    (folder / "host_key").write_bytes(host_key_bytes)
    (folder / "host_key").chmod(0o600)

    # No private key is stored, so the member is given one more key to log in with.
    with Server(home, members=["ann"]) as server:
        client = server.connect("ann", size=LOBBY_SIZE)
        client.wait_for("ann, organiser")
        client.wait_for("Spring Firestorm")
        client.wait_for("from cy")
        assert client.connection.get_server_host_key().get_fingerprint() == host_key.get_fingerprint()

    assert (folder / "host_key").read_bytes() == host_key_bytes
    assert (folder / "server.log").read_bytes().startswith(release.stored_bytes("server/server.log"))
