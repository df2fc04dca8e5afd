"""Codes, and who may change the list of members. No server runs here."""

import asyncio
import shlex
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.address import parse_address
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.invitations import INVITATION_LIMIT, UnknownCode
from maproom.saves.club.members import Member, fingerprint
from maproom.saves.storage import disk
from maproom.saves.storage.errors import SaveError
from maproom.tui.cli import main
from maproom.tui.server.gateway.guessing import GuessLimit
from maproom.tui.server.keys import key_text
from maproom.tui.server.limits import INVITATION_SECONDS, OWN_CODE_SECONDS, WRONG_CODES_AT_ONCE
from maproom.tui.server.session.membership import Membership
from support.club_games import between
from support.driver import club_app, driving
from support.ssh import key_of

NOW = 1_000_000


def key(name):
    return key_text(key_of(name))


@pytest.fixture
def club(home):
    """Ann and Olive are its organisers, and Bo a player."""
    club = ClubFolder(home / "server")
    club.prepare()
    club.members.update(lambda _: {name: Member((key(name),), name != "bo") for name in ("ann", "olive", "bo")})
    club.address.record_listening("club.example.org", 2222)
    return club


def works(club, code, now=NOW):
    try:
        club.invitations.find(code, now)
    except UnknownCode:
        return False
    return True


def test_a_code_forgives_its_typist_and_is_not_stored(club):
    _, code, line = Membership(club, "ann").invite(None, NOW)
    assert line == f"ssh -p 2222 join@club.example.org # then type the code {code}"
    assert shlex.split(line, comments=True) == ["ssh", "-p", "2222", "join@club.example.org"]
    for typed in (code.lower(), code.replace("-", " "), code.replace("0", "o").replace("1", "l"), line):
        assert works(club, typed)
    assert not works(club, code[:-1]) and not works(club, "")
    stored = b"".join(path.read_bytes() for path in club.folder.rglob("*") if path.is_file())
    assert code.encode() not in stored and code.replace("-", "").encode() not in stored


@pytest.mark.parametrize(("member", "seconds"), [(None, INVITATION_SECONDS), ("ann", OWN_CODE_SECONDS)])
def test_a_code_expires_even_after_it_was_typed(club, member, seconds):
    invitation, code, _ = Membership(club, "ann").invite(member, NOW)
    assert works(club, code, NOW + seconds - 1) and not works(club, code, NOW + seconds)
    with pytest.raises(UnknownCode):
        club.invitations.redeem(invitation, member or "dee", key("dee"), NOW + seconds)


def test_an_organiser_gets_no_code_for_their_own_opponent(club):
    file = club.games.begin(between("ann", "bo"))
    with pytest.raises(MaproomError, match="you have a game with bo"):
        Membership(club, "ann").invite("bo", NOW)
    for maker in ("olive", "bo", None):
        assert works(club, Membership(club, maker).invite("bo", NOW).code)
    file.update(lambda game: game.resign("ann"))
    assert works(club, Membership(club, "ann").invite("bo", NOW).code)


def test_of_those_who_race_with_one_code_only_one_gets_in(club):
    invitation = Membership(club, "ann").invite(None, NOW).invitation

    def race(name):
        ClubFolder(club.folder).invitations.redeem(invitation, name, key("dee"), NOW)

    with ThreadPoolExecutor() as pool:
        racers = [pool.submit(race, f"racer{number}") for number in range(4)]
    assert sum(isinstance(racer.exception(), UnknownCode) for racer in racers) == 3
    assert sum(name.startswith("racer") for name in club.members.current()) == 1


def test_a_taken_name_or_a_full_disk_leaves_the_code_unused(club, monkeypatch):
    invitation, code, _ = Membership(club, "ann").invite(None, NOW)
    with pytest.raises(MaproomError, match="the name bo is taken"):
        club.invitations.redeem(invitation, "bo", key("bo"), NOW)

    def fail(*_):
        raise OSError("no space left on device")

    monkeypatch.setattr(disk, "write", fail)
    with pytest.raises(SaveError):
        club.invitations.redeem(invitation, "dee", key("dee"), NOW)
    assert works(club, code)


@pytest.mark.parametrize(
    ("maker", "member", "change"),
    [
        ("ann", None, lambda olive: olive.set_role("ann", organiser=False)),
        ("ann", None, lambda olive: olive.remove("ann")),
        ("ann", "bo", lambda olive: olive.set_role("bo", organiser=True)),
        (None, "bo", lambda olive: olive.remove("bo")),
    ],
)
def test_a_code_lapses_for_good_when_its_people_change(club, maker, member, change):
    before = club.members.current()
    code = Membership(club, maker).invite(member, NOW).code
    bystanders = Membership(club, "olive").invite(None, NOW).code
    change(Membership(club, "olive"))
    club.members.update(lambda _: before)
    assert not works(club, code) and works(club, bystanders)


@pytest.mark.parametrize(
    ("actor", "deed", "refusal"),
    [
        ("bo", lambda it: it.invite(None, NOW), "only an organiser"),
        ("bo", lambda it: it.invite("ann", NOW), "only an organiser"),
        ("bo", lambda it: it.remove("ann"), "only an organiser"),
        ("bo", lambda it: it.set_role("bo", organiser=True), "only an organiser"),
        ("bo", lambda it: it.withdraw(1, NOW), "no unused invitation 1"),
        ("bo", lambda it: it.remove_key("bo", fingerprint(key("bo"))), "your last key"),
        ("ann", lambda it: it.remove_key("bo", fingerprint(key("bo"))), "only bo or"),
        ("ann", lambda it: it.invite("olive", NOW), "only the server's owner"),
    ],
)
def test_what_a_member_may_not_do_changes_nothing(club, actor, deed, refusal):
    Membership(club, "ann").invite(None, NOW)
    before = (club.members.current(), club.invitations.unused(NOW))
    with pytest.raises(MaproomError, match=refusal):
        deed(Membership(club, actor))
    assert (club.members.current(), club.invitations.unused(NOW)) == before


def test_only_the_owner_can_leave_the_club_without_an_organiser(club, capsys):
    ann = Membership(club, "ann")
    ann.remove("olive")
    with pytest.raises(MaproomError, match="would have no organiser"):
        ann.set_role("ann", organiser=False)
    assert main(["member", "role", "ann", "player"]) == 0
    assert "now has no organiser" in capsys.readouterr().err
    assert "the owner made ann a player" in club.log.read_text()


def test_unused_invitations_are_limited(club):
    for _ in range(INVITATION_LIMIT):
        club.invitations.make("ann", None, NOW, 10)
    with pytest.raises(MaproomError, match="the limit is 50"):
        club.invitations.make("ann", None, NOW, 10)
    club.invitations.make("ann", None, NOW + 10, 10)


def test_a_guessers_source_waits_but_is_not_shut_out(club, monkeypatch):
    invitation, code, _ = Membership(club, "ann").invite(None, NOW)
    waits = []

    async def note_wait(seconds):
        waits.append(seconds)

    async def guess_and_join():
        limit = GuessLimit()
        for _ in range(WRONG_CODES_AT_ONCE + 1):
            with pytest.raises(UnknownCode):
                await limit.find(club.invitations, "192.0.2.1", "guess", NOW)
        return [await limit.find(club.invitations, source, code, NOW) for source in ("192.0.2.1", "192.0.2.2")]

    monkeypatch.setattr(asyncio, "sleep", note_wait)
    monkeypatch.setattr("maproom.tui.session.allowance.time", SimpleNamespace(monotonic=lambda: 0))
    assert asyncio.run(guess_and_join()) == [invitation, invitation]
    assert waits[-3:] == [0, 1, 0]


def test_the_owner_sets_the_address_and_makes_lists_and_withdraws_invitations(club, capsys):
    main(["club", "address", "games.example.org:22"])
    capsys.readouterr()
    assert main(["member", "invite", "--for", "Olive", "--days", "3"]) == 0
    printed = capsys.readouterr()
    assert printed.out.startswith("ssh join@games.example.org #") and "within 3 days" in printed.err
    main(["member", "invitations"])
    assert capsys.readouterr().out.startswith("1\tfor a key of olive's\tby the owner\t")
    assert [main(["member", "withdraw", "1"]) for _ in range(2)] == [0, 1]
    assert main(["member", "invite", "--days", "nan"]) == main(["member", "invite", "--for", "nobody"]) == 1


@pytest.mark.parametrize("text", ["", "-oOption", "host name", "host;ls", "host:0", "host:65536", "a@b@c", "höst"])
def test_an_address_that_would_spoil_a_command_is_refused(text):
    with pytest.raises(MaproomError, match="is not an address"):
        parse_address(text)


def test_each_member_is_given_their_own_way_in(club):
    club.members.update(lambda members: members | {"hal": Member(through_sshd=True)})
    assert club.address.line_for("hal") is None
    club.address.set(parse_address("maproom@example.org"))
    club.address.set(parse_address("[2001:db8::1]"))
    assert [club.address.line_for(name) for name in ("hal", "bo")] == [
        "ssh maproom@example.org",
        "ssh -p 2222 bo@2001:db8::1",
    ]


def test_under_sshd_alone_the_lobby_makes_no_code(home):
    club = ClubFolder(home / "server")
    club.prepare()
    club.members.update(lambda _: {"hal": Member(organiser=True, through_sshd=True)})
    with pytest.raises(MaproomError, match="authorized_keys"):
        Membership(club, "hal").invite(None, NOW)


def test_an_organiser_invites_withdraws_and_removes_on_a_phone(club, home):
    with driving(club_app(home), size=(44, 24)) as ann:
        ann.press("m", "i", "n")
        assert works(club, "".join(ann.lines[2:4]))
        ann.press("escape", "down", "down", "enter", "y")
        assert club.invitations.unused(NOW) == []
        ann.press("escape", "m", "u", "b", "o", "enter", "x", "y")
        ann.sees("removed")
    assert club.members.current()["bo"] == Member()


def test_a_restore_names_those_whom_it_lets_back_in(club, tmp_path, capsys):
    backup = str(tmp_path / "club.zip")
    club.members.add_key("ann", key("laptop"))
    main(["club", "backup", backup])
    Membership(club, "ann").remove("bo")
    Membership(club, "ann").remove_key("ann", fingerprint(key("laptop")))
    main(["club", "restore", backup])
    warnings = [line for line in capsys.readouterr().err.splitlines() if "can log in again" in line]
    assert [line.split()[0] for line in warnings] == ["ann", "bo"]
