"""Who gets in, and what they can't reach."""

import socket
import stat
from random import Random

import psutil
import pytest

from maproom.tui.cli import main
from maproom.tui.server.keys import asyncssh
from support.ssh import Client, Server, key_of, run
from support.terminal import MAPROOM, PATIENCE, Terminal


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("club"), members=["ann", "bo", "cy", "di", "ed", "flo"]) as server:
        yield server


def test_it_starts_with_no_configuration_on_loopback_and_keeps_its_host_key(home):
    with Server(home) as first:
        listening = [c.laddr.ip for c in psutil.Process(first.process.pid).net_connections() if c.status == "LISTEN"]
        assert listening == ["127.0.0.1"] and stat.S_IMODE(first.house.host_key.stat().st_mode) == 0o600
    fingerprint = asyncssh.read_private_key(first.house.host_key).get_fingerprint()
    with Server(home) as second:
        assert fingerprint in first.greeting and fingerprint in second.greeting


def test_a_port_in_use_is_one_line(server):
    with Terminal(MAPROOM, "serve", "--port", str(server.port), size=(200, 24)) as terminal:
        terminal.wait_for("address already in use")
        assert terminal.process.wait(PATIENCE) == 1 and "Traceback" not in terminal.text


@pytest.mark.parametrize(("name", "key"), [("ann", "bo"), ("stranger", "stranger"), ("../ann", "ann"), ("аnn", "ann")])
def test_only_a_members_own_key_gets_in(server, name, key):
    with pytest.raises(asyncssh.PermissionDenied):
        server.dial(name, key)


def test_no_password_gets_in(server):
    with pytest.raises(asyncssh.PermissionDenied):
        server.dial("ann", client_keys=None, password="ann")


def test_an_open_server_binds_a_name_to_its_first_key(home):
    with Server(home, "--open") as server:
        server.connect("Newcomer", "first")
        with pytest.raises(asyncssh.PermissionDenied):
            server.dial("newcomer", "second")
        assert "On now (1): newcomer" in server.connect("newcomer", "first").text


def test_members_are_added_listed_and_removed_while_the_server_runs(home, tmp_path, capsys):
    key_of("gil").write_public_key(path := tmp_path / "gil.pub", "rfc4716")
    path.write_text(path.read_text(), "utf-16", newline="\r\n")
    with Server(home) as server:
        assert main(["member", "add", "Gil", str(path), "--organiser"]) == 0
        gil = server.connect("gil", sight="gil, organiser")
        capsys.readouterr()
        main(["member", "list"])
        assert capsys.readouterr().out == f"gil\torganiser\t{key_of('gil').get_fingerprint()}\n"
        assert main(["member", "remove", "gil"]) == 0
        gil.wait_closed()
        assert "The server's owner has" in gil.text
        with pytest.raises(asyncssh.PermissionDenied):
            server.dial("gil")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["add", "a b", "ssh-ed25519 AAAA"], "can't be a name"),
        (["add", "al", "ssh-ed25519", "AAAA"], "not a public key"),
        (["add", "al", "-----BEGIN OPENSSH PRIVATE KEY-----\n"], "is a private key"),
        (["add", "al", "missing.pub"], "there is no such file"),
        (["role", "al", "organiser"], "there is no member al"),
    ],
)
def test_a_bad_member_command_is_explained(args, message, capsys):
    assert main(["member", *args[:2], "--", *args[2:]]) == 1 and message in capsys.readouterr().err


def test_there_is_no_command_subsystem_or_forwarding(server, tmp_path):
    connection = server.dial("bo")
    done = run(connection.run(f"touch {tmp_path}/made"))
    assert done.exit_status == 1 and "runs no commands" in done.stdout and not (tmp_path / "made").exists()
    assert "needs a terminal" in run(connection.run()).stdout
    for attempt in (
        connection.start_sftp_client,
        lambda: connection.open_connection("127.0.0.1", server.port),
        lambda: connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port),
        lambda: connection.open_unix_connection(str(tmp_path / "socket")),
    ):
        with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
            run(attempt())


def test_only_harmless_variables_reach_the_app(server):
    client = server.connect("cy", env={"TEXTUAL_DRIVER": "nowhere:Driver", "NO_COLOR": "1", "LANG": "C"})
    assert client.output.isascii() and b"38;5;" not in client.output


def test_garbage_and_huge_windows_leave_the_lobby_standing(server):
    client = server.connect("di", size=(320, 110), sight="The window is limited to 300 by 100")
    client.send(b"\xff\xfe\xc3(\x1b[57344;;;u\x1b[1114112u\x1b[48;2000;2000;9;9t\x1b[<0;0;99999M")
    client.settle()
    client.send("?")
    client.wait_for("The lobby")
    assert not client.text.splitlines()[100].strip()


def test_a_flood_is_cut_off_and_bothers_nobody_else(server):
    flooder, other = server.connect("ed"), server.connect("flo")
    flooder.send(bytes(Random(1).choices(b"\t\x1b[A", k=100_000)))
    assert flooder.wait_closed() == 1 and "Too much input" in flooder.text
    other.send("?")
    other.wait_for("The lobby")


def test_connections_are_limited_for_each_user_and_in_all(home):
    with Server(home, "--connections", "2", "--per-user", "1", members=["ann", "bo", "cy"]) as server:
        ann = server.connect("ann")
        server.connect("ann", sight="You have 1 connection already")
        server.connect("bo")
        server.connect("cy", sight="The server is full")
        ann.send("q")
        assert ann.wait_closed() == 0
        server.connect("cy")


def test_the_slow_to_log_in_and_the_idle_are_let_go(home):
    with Server(home, "--login-seconds", "1", "--idle-minutes", "0.01", members=["ann"]) as server:
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as silent:
            assert b"1 second to log in" in b"".join(iter(lambda: silent.recv(4096), b""))
        server.connect("ann", sight="No key was pressed for 0.01 minutes")


def test_a_client_that_stops_reading_is_dropped(home):
    with Server(home, "--stall-seconds", "1", members=["ann", "bo"]) as server:
        stalled, other = server.connect("ann", size=(300, 100), window=4096), server.connect("bo")
        stalled.call(stalled.channel.pause_reading)
        stalled.send("g" + "r\t\t\tq" * 30)
        other.wait_for("On now (2)")
        other.wait_for("On now (1)")
        assert "ann: dropped, having read nothing" in server.log


def test_a_frozen_client_is_dropped_and_the_log_says_why(home):
    with Server(home, "--stall-seconds", "1", members=["ann", "bo"]) as server:
        frozen, other = server.connect("ann"), server.connect("bo", sight="On now (2)")
        frozen.call(frozen.connection._transport.pause_reading)
        other.wait_for("On now (1): bo")
        assert "ann: dropped, having answered nothing" in server.log


def test_a_killed_screen_and_a_shutdown_each_say_so_and_leave_nothing(home):
    with Server(home, members=["ann", "bo"]) as server:
        ann, bo = server.connect("ann"), server.connect("bo")
        psutil.Process(int(next(server.house.online.glob("ann@*")).name[4:])).kill()
        ann.wait_for("Your screen has stopped")
        bo.wait_for("On now (1): bo")
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.terminate()
        bo.wait_for("The server is closing down")
        assert server.process.wait(PATIENCE) == 0
    bo.wait_until(lambda: not any(map(alive, family)))
    assert list(server.house.online.iterdir()) == []


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_crash_shows_one_line_and_logs_the_rest(home):
    with Server(home, members=["ann"]) as server:
        ann = server.connect("ann")
        server.house.online.rename(server.house.online.with_name("moved"))
        server.house.online.write_text("not a folder")
        other = Client(server.dial("ann"))
        other.wait_for("Something went wrong")
        assert b"Traceback" not in other.output and str(home).encode() not in other.output + ann.output
        assert "Traceback" in server.log


def test_the_lobby_runs_under_an_existing_sshd(home):
    with Terminal(MAPROOM, "guest", "Hal", TEXTUAL_DRIVER="nowhere:Driver") as terminal:
        terminal.wait_for("On now (1): hal")
        terminal.send("g")
        terminal.wait_for("You lead the Germans")
    with Terminal(MAPROOM, "guest", "hal", SSH_ORIGINAL_COMMAND="sh") as terminal:
        terminal.wait_for("and no command")


def test_a_name_that_is_anothers_or_removed_is_refused_under_sshd(home):
    with Server(home, members=["ann"]), Terminal(MAPROOM, "guest", "ann") as terminal:
        terminal.wait_for("the name ann is not yours here")
        assert main(["member", "add", "ann", "--sshd"]) == 0
        with Terminal(MAPROOM, "guest", "ann") as allowed:
            allowed.wait_for("On now")
            main(["member", "remove", "ann"])
            allowed.wait_for("has changed your access")


def test_an_organiser_who_is_demoted_is_put_out_but_a_damaged_list_puts_nobody_out(home):
    with Server(home, members=["ann", "bo"]) as server:
        ann, bo = server.connect("ann"), server.connect("bo")
        main(["member", "role", "bo", "organiser"])
        bo.send("e")
        bo.wait_for("New event")
        main(["member", "role", "bo", "player"])
        bo.wait_for("You may connect again")
        server.house.members.path.write_text("{")
        ann.wait_until(lambda: "members.json" in server.log)
        ann.send("?")
        ann.wait_for("The lobby")
