"""The commands of a server's owner."""

import asyncio
import logging
import os
import socket
import sys
from argparse import Namespace

from msgspec.structs import replace

from maproom.core.engine.english import counted
from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.members import Member, member_name
from maproom.saves.club.presence import who_is_on
from maproom.saves.storage.save_file import SaveError
from maproom.tui.server import spawn
from maproom.tui.server.guest import Guest
from maproom.tui.server.limits import Limits
from maproom.tui.server.visit import keep_log, log, visit
from maproom.tui.terminal import has_screen

_EVERY_ADDRESS = ("", "0.0.0.0", "::")


def serve(args: Namespace) -> None:
    from maproom.tui.server.gateway import Gateway

    club_folder = _club_folder()
    keep_log(club_folder, logging.StreamHandler())

    def listening(port: int, fingerprint: str) -> None:
        host = socket.gethostname() if args.host in _EVERY_ADDRESS else args.host
        members = sum(bool(member.keys) for member in club_folder.members.current().values())
        who = (
            "Any new name is bound to the first key that uses it"
            if args.open
            else f"{counted(members, 'member')} may log in"
        )
        print(f"Maproom is listening on {args.host}, port {port}. Its host key is {fingerprint}")
        print(f"Connect with: ssh -p {port} NAME@{host}")
        print(f"{who}. To add a member: maproom member add NAME KEY.pub", flush=True)
        log.info("listening on %s, port %d", args.host, port)

    limits = _limits(args)
    asyncio.run(Gateway(club_folder, limits, open_to_all=args.open).serve(args.host, args.port, listening))


def guest(args: Namespace) -> None:
    """For sshd to run. It has checked the key, and the name is the one that the owner wrote beside it."""
    SaveError.hides_paths = True
    name, club_folder, limits = member_name(args.name), _club_folder(), _limits(args)
    if os.environ.get("SSH_ORIGINAL_COMMAND") or not has_screen():
        raise MaproomError("this needs a terminal: connect with ssh -t, and no command")
    if refusal := limits.refusal(name, who_is_on(club_folder.online)):
        raise MaproomError(refusal)
    members = club_folder.members.update(
        lambda members: {name: Member(through_sshd=True)} | members if name not in members else members
    )
    if not members[name].through_sshd:
        raise MaproomError(
            f"the name {name} is not yours here. The owner can allow it: maproom member add {name} --sshd"
        )
    spawn.settle_environment(os.environ)
    sys.exit(visit(Guest(name, club_folder.folder, limits.idle_minutes)))


def add_member(args: Namespace) -> None:
    from maproom.tui.server.keys import fingerprint, public_keys

    name, club_folder = member_name(args.name), _club_folder()
    if args.sshd:
        club_folder.members.update(
            lambda members: members | {name: replace(members.get(name, Member()), through_sshd=True)}
        )
        print(f"{name} may log in through sshd")
    elif not args.key:
        raise MaproomError("give a public key's file or its text, or --sshd")
    for key in public_keys(" ".join(args.key)) if args.key else ():
        club_folder.members.add_key(name, key)
        print(f"{name} may log in with {fingerprint(key)}")
    if args.organiser:
        set_role(Namespace(name=name, role="organiser"))


def list_members(args: Namespace) -> None:
    from maproom.tui.server.keys import fingerprint

    if not (members := ClubFolder().members.current()):
        print("There are no members yet. To add one: maproom member add NAME KEY.pub", file=sys.stderr)
    for name, member in sorted(members.items()):
        ways = [*map(fingerprint, member.keys), *["through sshd"] * member.through_sshd]
        print(name, "organiser" if member.organiser else "player", *ways or ["removed"], sep="\t")


def remove_member(args: Namespace) -> None:
    from maproom.tui.server.keys import fingerprint

    def without(member: Member) -> Member:
        kept = tuple(key for key in member.keys if args.key and fingerprint(key) != args.key)
        if args.key and kept == member.keys:
            raise MaproomError(f"{name} has no key {quoted(args.key)}: maproom member list shows them")
        return replace(member, keys=kept) if args.key else Member()

    name = member_name(args.name)
    _club_folder().members.amend(name, without)
    print(f"{name} can no longer log in{' with that key' * bool(args.key)}")


def set_role(args: Namespace) -> None:
    name = member_name(args.name)
    _club_folder().members.amend(name, lambda member: replace(member, organiser=args.role == "organiser"))
    print(f"{name} is {'an organiser' if args.role == 'organiser' else 'a player'}")


def _club_folder() -> ClubFolder:
    club_folder = ClubFolder()
    club_folder.prepare()
    return club_folder


def _limits(args: Namespace) -> Limits:
    given = {name: value for name in Limits._fields if (value := getattr(args, name, None)) is not None}
    for name, value in given.items():
        if not 0 < value < 10**6:
            raise MaproomError(f"--{name.replace('_', '-')} must be above 0, and under a million")
    return Limits(**given)
