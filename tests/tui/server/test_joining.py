"""Joining with a code, and the status command, through a running server."""

import shutil
import time

import pytest

from maproom.core.club.clock import DAY, TimeControl
from maproom.saves.club.members import Member
from maproom.saves.storage.errors import SaveError
from maproom.scenarios import loader
from maproom.tui.cli import main
from maproom.tui.render.display_options import DisplayOptions
from maproom.tui.server.keys import asyncssh, key_text
from maproom.tui.server.limits import CODE_TRIES, JOINING_INPUT_BYTES
from maproom.tui.server.session import game_setup
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.membership import Membership
from maproom.tui.server.session.membership_pages import computers_page
from maproom.tui.server.session.status import answer_command
from support.ssh import key_of, run

needs_openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="it tests what OpenSSH's client shows")


def invite(server, maker="olive", member=None):
    return Membership(server.club_folder, maker).invite(member, int(time.time()))


def join_without_terminal(server, key, typed, login="join"):
    return run(server.log_in(login, key).run(input=typed)).stdout


def test_a_newcomer_joins_from_the_line_alone_and_can_be_put_out(server):
    _, code, line = invite(server)
    assert line.startswith(f"ssh -p {server.port} join@127.0.0.1 ")
    dee = server.connect("join", "dee", expect="Code:", size=(44, 24))
    dee.send(f"{code.lower()}\x1b[Dx\x7f\rann\rjoin\ra b\rDee\r")
    dee.wait_for("On now")
    assert "Next time, connect with" in dee.text
    for said in ("ann is taken", "kept for joining", "can't be a name", f"ssh -p {server.port} dee@127.0.0.1"):
        assert said.encode() in dee.output
    assert server.club_folder.members.current()["dee"] == Member((key_text(key_of("dee")),))
    assert "mistyped, used" in join_without_terminal(server, "eve", f"{code}\neve\n")
    assert code not in server.log
    Membership(server.club_folder, "olive").remove("dee")
    dee.wait_closed()


def test_a_second_computer_joins_with_no_terminal_and_is_asked_no_name(server):
    said = join_without_terminal(server, "laptop", invite(server, "bo", "bo").code)
    assert "Welcome, bo." in said and "Name:" not in said and "\x1b" not in said and "\r" not in said
    assert server.club_folder.members.current()["bo"].keys == (key_text(key_of("bo")), key_text(key_of("laptop")))
    page = computers_page(ClubUser(server.club_folder, "bo", DisplayOptions(), key_text(key_of("bo"))))
    _, this_computer, laptop = page.options
    assert this_computer.label.endswith("(this computer)") and laptop.label.endswith("used <1 min ago")
    laptop.run()
    with pytest.raises(asyncssh.PermissionDenied):
        server.log_in("bo", "laptop")


def test_a_connection_has_few_tries_and_nothing_else(server):
    code = invite(server).code
    connection = server.log_in("join", "eve")
    assert "3 wrong codes" in run(connection.run(input="guess\n" * CODE_TRIES + f"{code}\neve\n")).stdout
    with pytest.raises(asyncssh.ChannelOpenError):
        run(connection.run(input=f"{code}\neve\n"))
    assert "Too much input" in join_without_terminal(server, "eve", "x" * (JOINING_INPUT_BYTES + 1))
    assert "runs no commands" in run(server.log_in("join", "eve").run("status")).stdout
    assert "no code has been used" in join_without_terminal(server, "eve", f"{code}\n")
    assert "eve" not in server.club_folder.members.current()


def test_a_member_named_join_keeps_their_login_whichever_key_comes_first(server):
    server.club_folder.members.add_key("join", key_text(key_of("cy")))
    member = server.log_in("join", client_keys=[key_of("eve"), key_of("cy")])
    assert run(member.run("status")).stdout == "No game is waiting for you.\n"
    assert " join+@" in invite(server).line
    assert "Code:" in join_without_terminal(server, "eve", "\n", login="join+")


@needs_openssh
def test_someone_with_no_key_is_told_how_to_make_one(server):
    client = server.start_openssh("join", [], "PubkeyAuthentication=no", "LogLevel=info")
    client.wait_for("ssh-keygen -t ed25519")


def test_status_lists_what_waits_and_is_no_visit(server):
    club = server.club_folder
    ann = ClubUser(club, "ann", DisplayOptions())
    scenario = loader.load_builtin("blitzkrieg-france")
    control = TimeControl("days", 3 * DAY)
    game = game_setup.create_game(ann, scenario, {}, {"allied": "@bo"}, control)
    done = run(server.log_in("bo").run("status"))
    assert (done.exit_status, done.stdout) == (0, f"Invitation: {scenario.name}, from ann (3 days a move).\n")
    assert "bo has left" not in server.log

    game.update(lambda shared: shared.join("bo", "allied"))
    mover = club.games.index.unfinished_of("bo")[0].summary.awaited
    other = "bo" if mover == "ann" else "ann"
    now = int(time.time())
    assert answer_command(club, mover, "status", now + 2 * DAY + 1) == (
        f"Your move: {scenario.name} against {other}, waiting 2 days, 23 hours left."
    )
    assert answer_command(club, other, "status", now) == "No game is waiting for you."
    assert f"{mover} is out of time" in answer_command(club, other, "status", now + 4 * DAY)
    assert run(server.log_in("bo").run("status; ls")).exit_status == 1


def test_status_is_answered_under_sshd(home, monkeypatch, capsys):
    monkeypatch.setattr(SaveError, "hides_paths", False)  # so that it is put back
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", "status")
    assert main(["guest", "hal"]) == 0
    assert capsys.readouterr().out == "No game is waiting for you.\n"
