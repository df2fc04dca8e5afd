"""`maproom member`: says who may log in to the club server."""

import math
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from maproom.core.club.clock import DAY
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member, fingerprint, member_name
from maproom.tui.cli.common.club import prepare_club_folder
from maproom.tui.server.limits import INVITATION_SECONDS
from maproom.tui.server.server_log import keep_log
from maproom.tui.server.session.clock_text import duration
from maproom.tui.server.session.membership import Membership, address_warning, has_organiser, invited, inviter

_MOST_DAYS = 90


def add_arguments(parser: ArgumentParser) -> None:
    jobs = parser.add_subparsers(metavar="JOB", required=True)

    add_parser = jobs.add_parser("add", help="add a member, or another key of theirs")
    add_parser.add_argument("name", metavar="NAME")
    add_parser.add_argument("--sshd", action="store_true", help="they come through maproom guest, and need no key here")
    add_parser.add_argument("key", nargs="*", metavar="KEY", help="a public key's file, or its text")
    add_parser.add_argument("--organiser", action="store_true", help="they may run events, and manage members")
    add_parser.set_defaults(run=run_add)

    list_parser = jobs.add_parser("list", help="each member, with their role and keys")
    list_parser.set_defaults(run=run_list)

    remove_parser = jobs.add_parser("remove", help="take away a member's keys")
    remove_parser.add_argument("name", metavar="NAME")
    remove_parser.add_argument("--key", metavar="FINGERPRINT", help="only this one")
    remove_parser.set_defaults(run=run_remove)

    role_parser = jobs.add_parser("role", help="grant or withdraw the organiser's role")
    role_parser.add_argument("name", metavar="NAME")
    role_parser.add_argument("role", choices=("organiser", "player"))
    role_parser.set_defaults(run=run_role)

    invite_parser = jobs.add_parser("invite", help="print a line that lets a friend join")
    whom = invite_parser.add_mutually_exclusive_group()
    whom.add_argument("--for", dest="name", metavar="NAME", help="add a key to this member instead")
    whom.add_argument("--organiser", action="store_true", help="the newcomer will be an organiser")
    invite_parser.add_argument(
        "--days", type=float, default=INVITATION_SECONDS // DAY, metavar="N", help="until it expires (%(default)s)"
    )
    invite_parser.set_defaults(run=run_invite)

    invitations_parser = jobs.add_parser("invitations", help="those that are still unused")
    invitations_parser.set_defaults(run=run_invitations)

    withdraw_parser = jobs.add_parser("withdraw", help="stop an invitation from working")
    withdraw_parser.add_argument("number", type=int, metavar="NUMBER")
    withdraw_parser.set_defaults(run=run_withdraw)


def run_add(args: Namespace) -> None:
    name = member_name(args.name)
    club_folder = prepare_club_folder()
    if not args.sshd and not args.key:
        raise MaproomError("give a public key's file or its text, or --sshd")
    if args.sshd:
        _allow_through_sshd(club_folder, name)
    if args.key:
        _add_keys(club_folder, name, args.key)
    if args.organiser:
        _set_role(club_folder, name, organiser=True)


def _allow_through_sshd(club_folder: ClubFolder, name: str) -> None:
    def allow(members: dict[str, Member]) -> dict[str, Member]:
        member = members.get(name, Member())
        return members | {name: replace(member, through_sshd=True)}

    club_folder.members.update(allow)
    print(f"{name} may log in through sshd")


def _add_keys(club_folder: ClubFolder, name: str, files_or_text: list[str]) -> None:
    # Imported here, as the SSH library is slow to load, and members' processes preload this module.
    from maproom.tui.server.keys import public_keys

    for key in public_keys(files_or_text):
        club_folder.members.add_key(name, key)
        print(f"{name} may log in with {fingerprint(key)}")


def run_list(args: Namespace) -> None:
    members = ClubFolder().members.current()
    if not members:
        print("There are no members yet. To add one: maproom member add NAME KEY.pub", file=sys.stderr)
    for name, member in sorted(members.items()):
        role = "organiser" if member.organiser else "player"
        logins = [fingerprint(key) for key in member.keys]
        if member.through_sshd:
            logins.append("through sshd")
        print(printable(name), role, "\t".join(logins) or "removed", sep="\t")


def run_remove(args: Namespace) -> None:
    """Takes away one key, or else every way of logging in and the role. The name stays taken."""
    name = member_name(args.name)
    club_folder = prepare_club_folder()
    with _as_owner(club_folder) as membership:
        if args.key:
            membership.remove_key(name, args.key)
            print(f"{name} can no longer log in with that key")
        else:
            membership.remove(name)
            print(f"{name} can no longer log in")


def run_role(args: Namespace) -> None:
    name = member_name(args.name)
    _set_role(prepare_club_folder(), name, organiser=args.role == "organiser")


def _set_role(club_folder: ClubFolder, name: str, *, organiser: bool) -> None:
    with _as_owner(club_folder) as membership:
        membership.set_role(name, organiser=organiser)
    role = "an organiser" if organiser else "a player"
    print(f"{name} is {role}")


def run_invite(args: Namespace) -> None:
    """Prints only the line to send, so that it can be piped. The rest goes to standard error."""
    if not 0 < args.days <= _MOST_DAYS:
        raise MaproomError(f"--days must be above 0, and at most {_MOST_DAYS}")
    member = None if args.name is None else member_name(args.name)
    seconds = math.ceil(args.days * DAY)
    club_folder = prepare_club_folder()
    with _as_owner(club_folder) as membership:
        invitation, _, line = membership.invite(member, _now(), seconds=seconds, makes_organiser=args.organiser)
    print(line)
    about = f"Invitation {invitation.number}, for {invited(invitation)}"
    print(f"{about}. It works once, within {duration(seconds)}, and can't be shown again.", file=sys.stderr)
    warning = address_warning(club_folder)
    if warning:
        print(warning, file=sys.stderr)


def run_invitations(args: Namespace) -> None:
    now = _now()
    unused = Membership(prepare_club_folder(), None).invitations(now)
    if not unused:
        print("There are no unused invitations. To make one: maproom member invite", file=sys.stderr)
    for invitation in unused:
        time_left = f"{duration(invitation.expires - now)} left"
        print(invitation.number, f"for {invited(invitation)}", f"by {inviter(invitation)}", time_left, sep="\t")


def run_withdraw(args: Namespace) -> None:
    with _as_owner(prepare_club_folder()) as membership:
        membership.withdraw(args.number, _now())
    print(f"Invitation {args.number} is withdrawn")


@contextmanager
def _as_owner(club_folder: ClubFolder) -> Iterator[Membership]:
    """What is done in the block goes in the server's log."""
    had_organiser = has_organiser(club_folder.members.current())
    keep_log(club_folder)
    yield Membership(club_folder, None)
    if had_organiser and not has_organiser(club_folder.members.current()):
        print("The club now has no organiser. To make one: maproom member role NAME organiser", file=sys.stderr)


def _now() -> int:
    return int(time.time())
