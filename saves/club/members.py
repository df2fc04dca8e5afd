"""Who may log in, with which keys."""

import re
from collections.abc import Callable
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.saves.storage.format import MEMBERS_FORMAT, VERSION, Count, Stamp, parse
from maproom.saves.storage.save_file import SharedFile

MEMBER_LIMIT: Final = 1000
KEY_LIMIT: Final = 10

_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,23}")


class Member(Struct, frozen=True, omit_defaults=True):
    keys: tuple[str, ...] = ()
    """Each as OpenSSH writes it, with no comment. A member with none can't log in, and their name stays theirs."""
    organiser: bool = False
    through_sshd: bool = False


Members = dict[str, Member]


class StoredMembers(Stamp):
    revision: Count
    members: Members


def member_name(text: str) -> str:
    """ASCII only, so that no name can pass for another."""
    if not text.isascii() or not _NAME.fullmatch(name := text.lower()):
        raise MaproomError(
            f"{quoted(text)} can't be a name: use up to 24 of the letters a to z, digits, '.', '_' and '-'"
        )
    return name


class MembersFile(SharedFile[Members]):
    format = MEMBERS_FORMAT

    def current(self) -> Members:
        return self.read() if self.path.exists() else {}

    def add_key(self, name: str, key: str, *, only_if_new: bool = False) -> None:
        def added(members: Members) -> Members:
            member = members.get(name, Member())
            if key in member.keys:
                return members
            if only_if_new and name in members:
                raise MaproomError(f"the name {name} belongs to another key")
            if len(member.keys) >= KEY_LIMIT or (name not in members and len(members) >= MEMBER_LIMIT):
                raise MaproomError(f"the limits are {MEMBER_LIMIT} members, with {KEY_LIMIT} keys each")
            return members | {name: replace(member, keys=(*member.keys, key))}

        self.update(added)

    def amend(self, name: str, change: Callable[[Member], Member]) -> None:
        def amended(members: Members) -> Members:
            if name not in members:
                raise MaproomError(f"there is no member {name}")
            return members | {name: change(members[name])}

        self.update(amended)

    def _when_missing(self) -> str:
        return self._encode({}, 0, None).decode()

    def _decode(self, text: str) -> tuple[Members, int]:
        stored = parse(text, StoredMembers, MEMBERS_FORMAT)
        return stored.members, stored.revision

    def _encode(self, content: Members, revision: int, name: str | None) -> bytes:
        return (
            msgspec.json.format(msgspec.json.encode(StoredMembers(MEMBERS_FORMAT, VERSION, revision, content))) + b"\n"
        )
