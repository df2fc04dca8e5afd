"""Codes that let a key in: as a new member, or as one who has another computer or has lost their key."""

import hashlib
import re
import secrets
from typing import Final, NamedTuple

from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.database import Database
from maproom.saves.club.members import Member, Members, MembersFile, with_key
from maproom.saves.storage.errors import SaveError

INVITATION_LIMIT: Final = 50
"""How many unused ones one person may have made."""

# Crockford's base 32, which has no letter that could pass for a digit. Twelve of them hold 60 bits.
_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_GROUPS = 3
_GROUP_LENGTH = 4
_CODE_LENGTH = _GROUPS * _GROUP_LENGTH


class UnknownCode(MaproomError):
    def __init__(self) -> None:
        super().__init__("that code is mistyped, used, withdrawn or too old")


class Invitation(NamedTuple):
    number: int
    code_hash: str
    maker: str | None
    """None for the server's owner."""
    member: str | None
    """Whose key it adds. None if it is for a newcomer, who picks a name."""
    makes_organiser: bool
    expires: int


def may_invite(members: Members, maker: str | None, member: str | None) -> bool:
    """Whether `maker` may give a code for that member or, with None, for a newcomer.

    Whoever has a member's code can become them, so only the owner gives one for another organiser.
    """
    if maker is None:
        return True
    inviter = members.get(maker, Member())
    if not inviter.may_log_in:
        return False
    if member == maker:
        return True
    is_for_organiser = member is not None and members.get(member, Member()).organiser
    return inviter.organiser and not is_for_organiser


class Invitations:
    """Only a hash of each code is kept. One holds for as long as its maker could make it again."""

    def __init__(self, database: Database, members: MembersFile) -> None:
        self._database = database
        self._members = members

    def make(
        self, maker: str | None, member: str | None, now: int, seconds: int, *, makes_organiser: bool = False
    ) -> tuple[Invitation, str]:
        """Returns a new invitation, and its code. It replaces any that the same maker gave for the same member."""
        groups = ["".join(secrets.choice(_SYMBOLS) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)]
        code = "-".join(groups)
        database = self._database
        with database.transaction():
            database.run(
                "DELETE FROM invitations WHERE expires <= ? OR (maker IS ? AND member = ?)", now, maker, member
            )
            if len(self._select("maker IS ?", maker)) >= INVITATION_LIMIT:
                raise MaproomError(f"the limit is {INVITATION_LIMIT} unused invitations: withdraw one first")
            self._insert(None, _hash(code), maker, member, makes_organiser, now + seconds)
            (invitation,) = self._select("code_hash = ?", _hash(code))
        return invitation, code

    def unused(self, now: int) -> list[Invitation]:
        """Returns those that would work, the oldest first."""
        members = self._members.current()
        return [found for found in self._select("expires > ?", now) if may_invite(members, found.maker, found.member)]

    def find(self, typed: str, now: int) -> Invitation:
        """Raises UnknownCode unless the text is the code of one that would work."""
        for found in self._select("code_hash = ? AND expires > ?", _hash(typed), now):
            if may_invite(self._members.current(), found.maker, found.member):
                return found
        raise UnknownCode

    def redeem(self, invitation: Invitation, name: str, key: str, now: int) -> None:
        """Lets the key log in as `name`, and uses the code up.

        Raises UnknownCode if it no longer works. After any other MaproomError, such as for a taken name, it still does.
        """
        is_used_up = False

        def with_new_key(members: Members) -> Members:
            nonlocal is_used_up
            if invitation.expires <= now or not may_invite(members, invitation.maker, invitation.member):
                raise UnknownCode
            if invitation.member is None and name in members:
                raise MaproomError(f"the name {name} is taken")
            changed = with_key(members, name, key)
            if invitation.makes_organiser:
                changed = changed | {name: replace(changed[name], organiser=True)}
            # Before the key is saved, so that not even a kill lets a code work twice.
            is_used_up = self.withdraw(invitation)
            if not is_used_up:
                raise UnknownCode
            return changed

        try:
            self._members.update(with_new_key)
        except SaveError:
            if is_used_up:
                self._insert(*invitation)
            raise

    def withdraw(self, invitation: Invitation) -> bool:
        """Returns whether it was still there."""
        return bool(self._database.run("DELETE FROM invitations WHERE code_hash = ?", invitation.code_hash))

    def withdraw_all_of(self, member: str) -> None:
        """Withdraws those that a member made, and those that would let a key in as them."""
        self._database.run("DELETE FROM invitations WHERE ? IN (maker, member)", member)

    def drop_lapsed(self) -> None:
        """Call it after a change of role, so that changing it back revives no code."""
        members = self._members.current()
        for invitation in self._select("maker IS NOT NULL"):
            if not may_invite(members, invitation.maker, invitation.member):
                self.withdraw(invitation)

    def _insert(self, *fields: object) -> None:
        self._database.run("INSERT INTO invitations VALUES (?, ?, ?, ?, ?, ?)", *fields)

    def _select(self, condition: str, *values: object) -> list[Invitation]:
        rows = self._database.rows(f"SELECT * FROM invitations WHERE {condition} ORDER BY number", *values)
        return [Invitation(*row) for row in rows]


def _hash(typed: str) -> str:
    """Case, spaces and dashes don't count, and nor does the rest of an invitation's line, pasted before its code."""
    symbols = re.sub("[^0-9A-Z]", "", typed.upper()).translate(_LOOK_ALIKES)
    return hashlib.sha256(symbols[-_CODE_LENGTH:].encode()).hexdigest()
