"""What a connection may use, and what becomes of one that takes too much or too long."""

import socket
import time
from contextlib import suppress
from itertools import cycle
from random import Random

import pytest

from maproom.tui.server.keys import asyncssh
from support.ssh import Disconnected, Server, call_soon
from support.terminal import PATIENCE


def test_garbage_and_huge_windows_leave_the_lobby_standing(server):
    client = server.connect("ann", size=(320, 110), expect="The window is limited to 300 by 100")
    client.send(b"\xff\xfe\xc3(\x1b[57344;;;u\x1b[1114112u\x1b[48;2000;2000;9;9t\x1b[<0;0;99999M")
    client.send("?")
    client.wait_for("The lobby")
    assert not client.text.splitlines()[100].strip()


def test_a_flood_is_cut_off_and_bothers_nobody_else(server):
    flooder = server.connect("ann")
    other = server.connect("bo")
    flooder.send(bytes(Random(1).choices(b"\t\x1b[A", k=100_000)))
    assert flooder.wait_closed() == 1 and "Too much input" in flooder.text
    other.send("?")
    other.wait_for("The lobby")


def test_connections_are_limited_for_each_user_and_in_all(home):
    with Server(home, "--connections", "2", "--per-user", "1", members=["ann", "bo", "cy"]) as server:
        ann = server.connect("ann")
        server.connect("ann", expect="You have 1 connection already")
        server.connect("bo")
        server.connect("cy", expect="The server is full")
        ann.send("q")
        assert ann.wait_closed() == 0
        server.connect("cy")


def attempts(server):
    """Yields once for each try at a test, on a server whose time limits are short.

    On a busy machine even a client that behaves can overrun them, and the test must then start again.
    """
    deadline = time.monotonic() + 4 * PATIENCE
    while time.monotonic() < deadline:
        server.reset()
        yield
    pytest.fail(f"no attempt succeeded. The last one logged:\n{server.log}")


def test_the_slow_to_log_in_and_the_idle_are_let_go(home):
    with Server(home, "--login-seconds", "1", "--idle-minutes", "0.01", members=["ann"]) as server:
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as silent:
            for _ in attempts(server):
                with suppress(asyncssh.Error, ConnectionError):  # she too took over a second to log in
                    server.connect("ann", expect="No key was pressed for 0.01 minutes")
                    break
            received = b"".join(iter(lambda: silent.recv(4096), b""))
        assert b"1 second to log in" in received


@pytest.fixture(scope="module")
def impatient_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("club"), "--stall-seconds", "1", members=["ann", "bo"]) as server:
        yield server


def assert_only_ann_is_dropped(server, misbehave, reason, **options):
    """`misbehave` is given Ann's client, once Bo has seen her arrive."""
    for _ in attempts(server):
        with suppress(Disconnected, asyncssh.Error, ConnectionError):
            ann = server.connect("ann", **options)
            bo = server.connect("bo")
            bo.wait_until(lambda bo=bo: "On now (2)" in bo.text or "ann: dropped" in server.log)
            if "ann: dropped" in server.log:
                continue
            misbehave(ann)
            bo.wait_for("On now (1): bo")
            if f"ann: dropped, {reason}" in server.log:
                return


def test_a_client_that_stops_reading_is_dropped(impatient_server):
    def ask_for_output_without_reading(client):
        call_soon(client.channel.pause_reading)
        client.send("g")
        # Keys that come together may be drawn as one frame, so no fixed number of them is sure to fill the buffers.
        leaf_through_rules = cycle("r\t\t\tq")

        def press_key_unless_dropped():
            client.send(next(leaf_through_rules))
            return "ann: dropped" in impatient_server.log

        client.wait_until(press_key_unless_dropped)

    assert_only_ann_is_dropped(
        impatient_server, ask_for_output_without_reading, "having read nothing", size=(300, 100), window=4096
    )


def test_a_frozen_client_is_dropped_and_the_log_says_why(impatient_server):
    def freeze(client):
        call_soon(client.connection._transport.pause_reading)

    assert_only_ann_is_dropped(impatient_server, freeze, "having answered nothing")
