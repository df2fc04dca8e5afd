"""Who may log in, with which keys."""

import base64
import hashlib
import re
from collections.abc import Callable
from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.saves.storage.format import MEMBERS_FORMAT, VERSION, Count, Header, parse
from maproom.saves.storage.shared_file import Revision, SharedFile

MEMBER_LIMIT: Final = 1000
KEY_LIMIT: Final = 10
"""For each member."""

JOIN: Final = "join"
"""The login of someone who has a code."""
SPARE_JOIN: Final = "join+"
"""The same, in a club that has a member named `join`. It can't be a member's name."""

_NAME_LENGTH_LIMIT = 24
_NAME = re.compile(r"[a-z0-9][a-z0-9._-]*")


class Member(Struct, frozen=True, omit_defaults=True):
    """How one member logs in, and what they may do."""

    keys: tuple[str, ...] = ()
    """Each as OpenSSH writes it, with no comment. A member with none can't log in, and their name stays theirs."""
    organiser: bool = False
    through_sshd: bool = False
    """Whether they come in through the system's SSH server, which checks their key in place of Maproom."""

    @property
    def may_log_in(self) -> bool:
        return bool(self.keys) or self.through_sshd


Members = dict[str, Member]
"""By name."""


class StoredMembers(Header):
    """The fields of the members file."""

    revision: Count
    members: Members


def member_name(text: str) -> str:
    """Returns a member's name as it is stored, in lower case. Raises MaproomError if the text can't be one.

    Names are ASCII only, so that none can pass for another.
    """
    name = text.lower()
    if not text.isascii() or len(name) > _NAME_LENGTH_LIMIT or not _NAME.fullmatch(name):
        raise MaproomError(
            f"{quoted(text)} can't be a name: "
            f"use up to {_NAME_LENGTH_LIMIT} of the letters a to z, digits, '.', '_' and '-'"
        )
    return name


def joining_login(members: Members) -> str:
    """Joining accepts any key, so it can't share a login with a member, whose client may offer another key first."""
    return SPARE_JOIN if members.get(JOIN, Member()).keys else JOIN


def fingerprint(key: str) -> str:
    """Returns a stored key's fingerprint, as `ssh-keygen -l` gives it, or words that say that it isn't a key."""
    try:
        _algorithm, data, *_comment = key.split()
        digest = hashlib.sha256(base64.b64decode(data, validate=True)).digest()
    except ValueError:
        return "(not a key)"
    return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")


def with_key(members: Members, name: str, key: str) -> Members:
    """Returns the members, with that key for `name`. Raises MaproomError if a limit would be passed."""
    member = members.get(name, Member())
    if key in member.keys:
        return members
    if len(member.keys) >= KEY_LIMIT or (name not in members and len(members) >= MEMBER_LIMIT):
        raise MaproomError(f"the limits are {MEMBER_LIMIT} members, with {KEY_LIMIT} keys each")
    return members | {name: replace(member, keys=(*member.keys, key))}


def readmitted(before: Members, after: Members) -> list[str]:
    """Returns the members who have a way of logging in that they lacked before, as when a backup is restored."""
    names = []
    for name in sorted(before.keys() & after.keys()):
        has_gained_key = not set(after[name].keys) <= set(before[name].keys)
        has_gained_sshd = after[name].through_sshd and not before[name].through_sshd
        if has_gained_key or has_gained_sshd:
            names.append(name)
    return names


class MembersFile(SharedFile[Members]):
    """The file that lists the server's members. It is made when the first one is added."""

    format = MEMBERS_FORMAT

    def current(self) -> Members:
        """Returns the members: none, if there has never been a file."""
        if self.path.exists() or self.has_good_backup():
            return self.read()
        return {}

    def add_key(self, name: str, key: str, *, only_if_new: bool = False) -> None:
        """Lets a key log in as `name`, who becomes a member if they aren't one.

        Raises MaproomError if a limit would be passed, or if `only_if_new` and the name is taken by another key.
        """

        def with_new_key(members: Members) -> Members:
            if only_if_new and name in members and key not in members[name].keys:
                raise MaproomError(f"the name {name} belongs to another key")
            return with_key(members, name, key)

        self.update(with_new_key)

    def amend(self, name: str, change: Callable[[Member], Member]) -> None:
        """Saves a change to one member. Raises MaproomError if there is no such member."""

        def with_change(members: Members) -> Members:
            if name not in members:
                raise MaproomError(f"there is no member {name}")
            return members | {name: change(members[name])}

        self.update(with_change)

    def _text_if_missing(self) -> str:
        if self.has_good_backup():
            raise self._missing_error()
        return self._encode({}, revision=0, name=None).decode()

    def _decode(self, text: str) -> Revision[Members]:
        stored = parse(text, StoredMembers, MEMBERS_FORMAT)
        return Revision(stored.members, stored.revision)

    def _encode(self, content: Members, revision: int, name: str | None) -> bytes:
        stored = StoredMembers(format=MEMBERS_FORMAT, version=VERSION, revision=revision, members=content)
        return msgspec.json.format(msgspec.json.encode(stored)) + b"\n"
