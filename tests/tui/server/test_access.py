"""Who gets in, and what they can't reach."""

import stat
import sys

import psutil
import pytest

from maproom.saves.club.folder import ClubFolder
from maproom.tui.cli import main
from maproom.tui.server.keys import asyncssh
from support.ssh import Server, is_alive, key_of, run, wait_until
from support.terminal import MAPROOM, PATIENCE, Terminal


def test_it_starts_with_no_configuration_on_loopback_and_keeps_its_host_key(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [socket.laddr.ip for socket in sockets if socket.status == "LISTEN"] == ["127.0.0.1"]
    assert stat.S_IMODE(server.club_folder.host_key.stat().st_mode) == 0o600
    fingerprint = asyncssh.read_private_key(server.club_folder.host_key).get_fingerprint()
    with Server(server.home) as second:
        assert fingerprint in server.greeting and fingerprint in second.greeting


def test_a_port_in_use_is_one_line(server):
    with Terminal(MAPROOM, "serve", "--port", str(server.port), size=(200, 24)) as terminal:
        terminal.wait_for("address already in use")
        assert terminal.process.wait(PATIENCE) == 1 and "Traceback" not in terminal.text


@pytest.mark.parametrize(("name", "key"), [("ann", "bo"), ("nobody", "nobody"), ("../ann", "ann"), ("аnn", "ann")])
def test_only_a_members_own_key_gets_in(server, name, key):
    with pytest.raises(asyncssh.PermissionDenied):
        server.log_in(name, key)


def test_no_password_gets_in(server):
    with pytest.raises(asyncssh.PermissionDenied):
        server.log_in("ann", client_keys=None, password="ann")


def test_an_open_server_binds_a_name_to_its_first_key(home):
    with Server(home, "--open") as server:
        server.connect("Newcomer", "first")
        with pytest.raises(asyncssh.PermissionDenied):
            server.log_in("newcomer", "second")
        assert "On now (1): newcomer" in server.connect("newcomer", "first").text


def test_members_are_added_listed_and_removed_while_the_server_runs(server, tmp_path, capsys):
    server.club_folder.members.update(lambda members: {})
    path = tmp_path / "gil.pub"
    key_of("gil").write_public_key(path, "rfc4716")
    path.write_text(path.read_text(), "utf-16", newline="\r\n")
    assert main(["member", "add", "Gil", str(path), "--organiser"]) == 0
    gil = server.connect("gil", expect="gil, organiser")
    capsys.readouterr()
    main(["member", "list"])
    assert capsys.readouterr().out == f"gil\torganiser\t{key_of('gil').get_fingerprint()}\n"
    assert main(["member", "remove", "gil"]) == 0
    gil.wait_closed()
    assert "has been taken away" in gil.text or "changed your access" in gil.text
    with pytest.raises(asyncssh.PermissionDenied):
        server.log_in("gil")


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
    connection = server.log_in("bo")
    done = run(connection.run(f"touch {tmp_path}/made"))
    assert done.exit_status == 1 and "runs no commands" in done.stdout and not (tmp_path / "made").exists()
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


def test_a_killed_screen_and_a_shutdown_each_say_so_and_leave_nothing(home):
    with Server(home, members=["ann", "bo"]) as server:
        ann, bo = server.connect("ann"), server.connect("bo")
        (presence_file,) = server.club_folder.online.glob("ann@*")
        psutil.Process(int(presence_file.name.removeprefix("ann@"))).kill()
        ann.wait_for("Your screen has stopped")
        bo.wait_for("On now (1): bo")
        descendants = server.descendants()
        server.process.terminate()
        bo.wait_for("The server is closing down")
        assert server.process.wait(PATIENCE) == 0
    wait_until(lambda: not any(is_alive(process) for process in descendants))
    assert list(server.club_folder.online.iterdir()) == []


def test_a_crash_shows_one_line_and_logs_the_rest(home):
    with_broken_lobby = (
        "from maproom.tui.server.session import lobby_rows; lobby_rows.rows_for = None;"
        "from maproom.tui.cli import main; main(['guest', 'ann'])"
    )
    with Terminal(sys.executable, "-c", with_broken_lobby) as terminal:
        terminal.wait_for("Something went wrong")
    assert b"Traceback" not in terminal.output and str(home).encode() not in terminal.output
    assert "TypeError" in ClubFolder().log.read_text()


def test_the_lobby_runs_under_an_existing_sshd(home):
    with Terminal(MAPROOM, "guest", "Hal", TEXTUAL_DRIVER="nowhere:Driver") as terminal:
        terminal.wait_for("On now (1): hal")
        terminal.send("g")
        terminal.wait_for("You lead the Germans")
    with Terminal(MAPROOM, "guest", "hal", SSH_ORIGINAL_COMMAND="sh") as terminal:
        terminal.wait_for("runs no commands")


def test_a_name_that_is_anothers_or_removed_is_refused_under_sshd(server):
    with Terminal(MAPROOM, "guest", "ann") as terminal:
        terminal.wait_for("the name ann is not yours here")
        assert main(["member", "add", "ann", "--sshd"]) == 0
        with Terminal(MAPROOM, "guest", "ann") as allowed:
            allowed.wait_for("On now")
            main(["member", "remove", "ann"])
            allowed.wait_for("has changed your access")


def test_an_organiser_who_is_demoted_is_put_out_but_a_damaged_list_puts_nobody_out(server):
    ann, bo = server.connect("ann"), server.connect("bo")
    main(["member", "role", "bo", "organiser"])
    bo.send("e")
    bo.wait_for("New event")
    main(["member", "role", "bo", "player"])
    bo.wait_for("You may connect again")
    server.club_folder.members.path.write_text("{")
    ann.wait_until(lambda: "members.json" in server.log)
    ann.send("?")
    ann.wait_for("The lobby")
