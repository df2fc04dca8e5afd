"""`maproom member`: says who may log in to the club server."""

import sys
from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import printable, quoted
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member, member_name
from maproom.tui.cli.common.club import prepare_club_folder

# Functions import `server.keys` for themselves, as the SSH library is slow to load, and members' processes preload
# this module.


def add_arguments(parser: ArgumentParser) -> None:
    jobs = parser.add_subparsers(metavar="JOB", required=True)

    add_parser = jobs.add_parser("add", help="add a member, or another key of theirs")
    add_parser.add_argument("name", metavar="NAME")
    add_parser.add_argument("--sshd", action="store_true", help="they come through maproom guest, and need no key here")
    add_parser.add_argument("key", nargs="*", metavar="KEY", help="a public key's file, or its text")
    add_parser.add_argument("--organiser", action="store_true", help="they may run events")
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
    from maproom.tui.server.keys import fingerprint, public_keys

    for key in public_keys(files_or_text):
        club_folder.members.add_key(name, key)
        print(f"{name} may log in with {fingerprint(key)}")


def run_list(args: Namespace) -> None:
    from maproom.tui.server.keys import fingerprint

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
    if args.key:
        _remove_key(club_folder, name, args.key)
    else:
        club_folder.members.amend(name, lambda _: Member())
        print(f"{name} can no longer log in")


def _remove_key(club_folder: ClubFolder, name: str, key_fingerprint: str) -> None:
    from maproom.tui.server.keys import fingerprint

    def without_key(member: Member) -> Member:
        kept = tuple(key for key in member.keys if fingerprint(key) != key_fingerprint)
        if kept == member.keys:
            raise MaproomError(f"{name} has no key {quoted(key_fingerprint)}: maproom member list shows them")
        return replace(member, keys=kept)

    club_folder.members.amend(name, without_key)
    print(f"{name} can no longer log in with that key")


def run_role(args: Namespace) -> None:
    name = member_name(args.name)
    _set_role(prepare_club_folder(), name, organiser=args.role == "organiser")


def _set_role(club_folder: ClubFolder, name: str, *, organiser: bool) -> None:
    club_folder.members.amend(name, lambda member: replace(member, organiser=organiser))
    role = "an organiser" if organiser else "a player"
    print(f"{name} is {role}")
