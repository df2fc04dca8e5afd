"""Logging in: many at once, slowly, and with several keys."""

import resource
import shutil
import socket
from contextlib import ExitStack

import pytest

from maproom.saves.club.members import KEY_LIMIT
from maproom.tui.server.gateway.connection import network_of
from maproom.tui.server.keys import asyncssh, key_text
from maproom.tui.server.limits import LOGGING_IN_LIMIT, LOGIN_ATTEMPT_LIMIT, Limits
from support.ssh import Server, call_soon, key_of, wait_until
from support.terminal import PATIENCE

needs_openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="it tests what OpenSSH's client shows")

TOO_MANY = "too many are logging in at once"


def hold_open(server, count, stack):
    """Opens connections that say nothing, and checks that the server greets each."""
    for _ in range(count):
        held = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
        assert held.recv(4096).startswith(b"SSH-2.0-")


def test_the_documented_number_may_log_in_at_once_and_a_member_gets_past_them(server):
    with ExitStack() as stack:
        hold_open(server, LOGGING_IN_LIMIT, stack)
        assert TOO_MANY not in server.log
        server.connect("ann")
        assert server.log.count(TOO_MANY) == 1


@needs_openssh
def test_a_crowd_does_not_push_out_a_member_who_is_checking_the_fingerprint(server):
    ann = server.start_openssh("ann", ["ann"], "StrictHostKeyChecking=ask")
    ann.wait_for("continue connecting")
    with ExitStack() as stack:
        hold_open(server, LOGGING_IN_LIMIT + 5, stack)
        assert TOO_MANY in server.log
        ann.send("yes\r")
        ann.wait_for("On now")


def test_a_machine_with_many_ipv6_addresses_is_one_source():
    assert network_of("2001:db8::1") == network_of("2001:db8::ffff:2") != network_of("2001:db8:0:1::1")
    assert network_of("fe80::1%eth0") == network_of("fe80::2%eth0")
    assert network_of("192.0.2.1") != network_of("192.0.2.2")


@needs_openssh
def test_a_member_whose_last_key_is_right_is_not_told_of_the_others(server):
    other_keys = [f"other-{number}" for number in range(KEY_LIMIT)]
    ann = server.start_openssh("ann", [*other_keys, "ann"], "LogLevel=info")
    ann.wait_for("On now")
    assert b"offered" not in ann.output and "refused" not in server.log


@needs_openssh
@pytest.mark.parametrize(
    ("name", "option", "cause"),
    [
        ("ann", "PubkeyAuthentication=yes", "no key that you offered is one of ann's"),
        ("ann", "PubkeyAuthentication=no", "no key was offered"),
        ("ann+bo", "PubkeyAuthentication=yes", "can't be a name"),
    ],
)
def test_a_client_that_runs_out_of_keys_is_told_why_once(server, name, option, cause):
    client = server.start_openssh(name, ["bo", "cy"], option, "LogLevel=info")
    client.wait_for("Permission denied (publickey).")
    assert client.output.count(cause.encode()) == 1
    wait_until(lambda: cause in server.log)


def test_a_client_may_try_only_so_many_keys(server):
    wrong_keys = [key_of("bo")] * LOGIN_ATTEMPT_LIMIT
    server.log_in("ann", client_keys=[*wrong_keys[1:], key_of("ann")])
    with pytest.raises(asyncssh.PermissionDenied):
        server.log_in("ann", client_keys=[*wrong_keys, key_of("ann")])
    wait_until(lambda: "refused 127.0.0.1" in server.log)


@pytest.mark.parametrize("algorithm", ["ssh-rsa", "ecdsa-sha2-nistp256"])
def test_the_other_usual_kinds_of_key_log_in(server, algorithm):
    key = asyncssh.generate_private_key(algorithm)
    server.club_folder.members.add_key("ann", key_text(key))
    server.log_in("ann", client_keys=[key])
    wait_until(lambda: key.get_fingerprint() in server.log)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [(b"", "did not log in: connection lost"), (b"SSH-1.5-old\r\n", "did not log in: unsupported SSH version")],
)
def test_a_connection_that_ends_before_logging_in_is_logged_with_its_cause(server, sent, cause):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as client:
        client.sendall(sent)
        client.shutdown(socket.SHUT_WR)
        wait_until(lambda: cause in server.log)


def test_a_client_with_no_cipher_in_common_and_a_lost_link_are_logged(server):
    with pytest.raises((asyncssh.Error, ConnectionError)):
        server.log_in("ann", encryption_algs=["aes128-cbc"])
    wait_until(lambda: "no matching encryption algorithm" in server.log)
    call_soon(server.log_in("ann").abort)
    wait_until(lambda: "ann from 127.0.0.1: connection" in server.log)


def test_a_low_limit_on_open_files_is_raised_to_hold_the_documented_number(home):
    def limit_open_files():
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (LOGGING_IN_LIMIT // 2, most))

    with Server(home, preexec_fn=limit_open_files) as server, ExitStack() as stack:
        hold_open(server, LOGGING_IN_LIMIT, stack)


def test_the_limits_on_logging_in_are_those_documented():
    assert (Limits().login_seconds, LOGGING_IN_LIMIT, LOGIN_ATTEMPT_LIMIT) == (120, 128, 50)
