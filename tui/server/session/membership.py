"""Changes to who may log in, by the owner, an organiser or a member themselves. Each is checked and logged."""

import socket
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from maproom.core.engine.errors import MaproomError
from maproom.core.engine.user_text import quoted
from maproom.saves.club.address import DEFAULT_PORT, Address
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.invitations import Invitation, may_invite
from maproom.saves.club.members import KEY_LIMIT, Member, Members, fingerprint, joining_login
from maproom.tui.server.limits import INVITATION_SECONDS, OWN_CODE_SECONDS
from maproom.tui.server.server_log import log

_OWNER = "the owner"
_NO_SERVER = (
    "codes work only with maproom serve, which has never run here. "
    "Under sshd, the server's owner must add each key to authorized_keys"
)


class NewInvitation(NamedTuple):
    invitation: Invitation
    code: str
    line: str
    """All that need be sent."""


class Membership:
    """What one person may do to the list of members. Each method raises MaproomError if they may not."""

    def __init__(self, club_folder: ClubFolder, actor: str | None) -> None:
        """`actor` is a member's name, or None for the owner, who may do anything."""
        self._club_folder = club_folder
        self._invitations = club_folder.invitations
        self._actor = actor

    # Invitations

    def invite(
        self, member: str | None, now: int, *, seconds: int | None = None, makes_organiser: bool = False
    ) -> NewInvitation:
        """Makes a code that adds a key to that member or, with None, lets a newcomer in."""
        members = self._club_folder.members.current()
        if member is not None and len(_existing(members, member).keys) >= KEY_LIMIT:
            raise MaproomError(f"{member} has {KEY_LIMIT} keys, which is the limit: remove one first")
        if not may_invite(members, self._actor, member):
            self._check_is_organiser(members)
            raise MaproomError("only the server's owner can make a code for another organiser")
        if member is not None and self._is_opponent(member):
            raise MaproomError(f"you have a game with {member}, so another organiser or the owner must make that code")
        address = self._club_folder.address.of_server()
        if address is None and self._actor:
            raise MaproomError(_NO_SERVER)
        address = address or Address(socket.gethostname(), DEFAULT_PORT)  # the owner may have yet to start it
        if seconds is None:
            is_own = member is not None and member == self._actor
            seconds = OWN_CODE_SECONDS if is_own else INVITATION_SECONDS
        invitation, code = self._invitations.make(self._actor, member, now, seconds, makes_organiser=makes_organiser)
        self._log(f"made invitation {invitation.number}, for {invited(invitation)}")
        # Most shells take the words after # for a comment, so the whole line can be pasted.
        line = f"{address.command(joining_login(members))} # then type the code {code}"
        return NewInvitation(invitation, code, line)

    def _is_opponent(self, member: str) -> bool:
        """With an opponent's code, one could read their secrets and move for them."""
        if self._actor is None or self._actor == member:
            return False
        games = self._club_folder.games.index.unfinished_of(member)
        return any(game.summary.company.side_of(self._actor) for game in games)

    def invitations(self, now: int) -> list[Invitation]:
        """Returns the unused ones that they may withdraw: any, for an organiser, or else those for their own name."""
        unused = self._invitations.unused(now)
        if self._has_authority(self._club_folder.members.current()):
            return unused
        return [invitation for invitation in unused if invitation.member == self._actor]

    def withdraw(self, number: int, now: int) -> None:
        for invitation in self.invitations(now):
            if invitation.number == number and self._invitations.withdraw(invitation):
                self._log(f"withdrew invitation {number}")
                return
        raise MaproomError(f"there is no unused invitation {number}")

    # Members

    def set_role(self, name: str, *, organiser: bool) -> None:
        def with_role(member: Member) -> Member:
            if self._actor and not member.may_log_in:
                raise MaproomError(f"{name} has been removed")
            return replace(member, organiser=organiser)

        self._amend(name, with_role)
        self._log(f"made {name} {'an organiser' if organiser else 'a player'}")
        self._invitations.drop_lapsed()

    def remove(self, name: str) -> None:
        """Takes away every way of logging in, and the role. The name stays taken."""
        self._amend(name, lambda _: Member())
        self._log(f"removed {name}")
        self._invitations.withdraw_all_of(name)
        self._club_folder.notices.tell_of_removal(name)

    def remove_key(self, name: str, key_fingerprint: str) -> None:
        """The member's codes go too, as whoever has that key may have made them."""

        def without_key(members: Members) -> Members:
            if self._actor not in (None, name):
                raise MaproomError(f"only {name} or the server's owner can remove that key")
            member = _existing(members, name)
            kept = tuple(key for key in member.keys if fingerprint(key) != key_fingerprint)
            if kept == member.keys:
                raise MaproomError(f"{name} has no key {quoted(key_fingerprint)}: maproom member list shows them")
            if self._actor and not kept:
                raise MaproomError("that is your last key: add another computer first")
            return members | {name: replace(member, keys=kept)}

        self._club_folder.members.update(without_key)
        self._log(f"removed {name}'s key {key_fingerprint}")
        self._invitations.withdraw_all_of(name)

    def _amend(self, name: str, change: Callable[[Member], Member]) -> None:
        """The checks are made under the file's lock, so two organisers can't each put the other out."""

        def with_change(members: Members) -> Members:
            self._check_is_organiser(members)
            changed = members | {name: change(_existing(members, name))}
            if self._actor and not has_organiser(changed):
                raise MaproomError("the club would have no organiser: make someone else one first")
            return changed

        self._club_folder.members.update(with_change)

    def _has_authority(self, members: Members) -> bool:
        if self._actor is None:
            return True
        actor = members.get(self._actor, Member())
        return actor.organiser and actor.may_log_in

    def _check_is_organiser(self, members: Members) -> None:
        if not self._has_authority(members):
            raise MaproomError("only an organiser can do that")

    def _log(self, deed: str) -> None:
        log.info("%s %s", self._actor or _OWNER, deed)


def has_organiser(members: Members) -> bool:
    return any(member.organiser and member.may_log_in for member in members.values())


def address_warning(club_folder: ClubFolder) -> str:
    """Says why an invitation's line may not work. It is empty if there is no reason to doubt it."""
    address = club_folder.address.of_server()
    if address is None:
        return "The code works only while maproom serve is running, and the address is a guess until it has run."
    if address.is_loopback:
        return "That address works only on the server's own machine. Its owner can set another: maproom club address."
    return ""


def invited(invitation: Invitation) -> str:
    """Says whom an invitation is for."""
    if invitation.member:
        return f"a key of {invitation.member}'s"
    return "a new organiser" if invitation.makes_organiser else "a newcomer"


def inviter(invitation: Invitation) -> str:
    return invitation.maker or _OWNER


def _existing(members: Members, name: str) -> Member:
    if name not in members:
        raise MaproomError(f"there is no member {name}")
    return members[name]
