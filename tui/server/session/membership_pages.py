"""The pages on which a member manages their computers, and an organiser the invitations and the members."""

import time
from collections.abc import Callable
from functools import partial

from maproom.core.engine.english import capitalised, counted
from maproom.core.engine.errors import MaproomError
from maproom.saves.club.invitations import Invitation
from maproom.saves.club.members import Member, fingerprint
from maproom.saves.club.presence import who_is_on
from maproom.tui.server.session import clock_text
from maproom.tui.server.session.member import ClubUser
from maproom.tui.server.session.membership import Membership, address_warning, invited, inviter
from maproom.tui.server.session.menu_page import MenuPage, OpenPage, Option

_FINGERPRINT_SHOWN = len("SHA256:") + 8
_MEMBER_HEADINGS = ("Name", "Role", "Keys", "")


def _membership(user: ClubUser) -> Membership:
    return Membership(user.club_folder, user.login)


def _now() -> int:
    return int(time.time())


def _doing(action: Callable[[], None], then: OpenPage) -> OpenPage:
    def run() -> MenuPage:
        action()
        return then()

    return run


def _check_is_organiser(user: ClubUser) -> None:
    if not user.is_organiser:
        raise MaproomError("only an organiser can do that")


# A member's own computers


def computers_page(user: ClubUser) -> MenuPage:
    this_page = partial(computers_page, user)
    member = user.club_folder.members.current().get(user.login, Member())
    options = [Option("a", "Add another computer", partial(_code_page, user, user.login, this_page))]
    options += [_key_option(user, key, is_last=len(member.keys) == 1) for key in member.keys]
    for invitation in _membership(user).invitations(_now()):
        if invitation.member == user.login:
            options.append(_withdrawal(user, invitation, this_page))

    sentences = []
    line = user.club_folder.address.line_for(user.login)
    if line:
        sentences.append(f"You connect with:\n{line}")
    if member.through_sshd:
        sentences.append("The keys that sshd accepts for you are not listed here: the server's owner keeps those.")
    if member.keys:
        sentences.append("Each computer has a key. Choose one to remove it.")
    return MenuPage("My computers", "\n\n".join(sentences), options)


def _key_option(user: ClubUser, key: str, *, is_last: bool) -> Option:
    key_fingerprint = fingerprint(key)
    label = key_fingerprint[:_FINGERPRINT_SHOWN]
    question = f"Remove the key {key_fingerprint}? Its computer will no longer get in."
    last_used = user.club_folder.key_uses.last(user.login, key)
    if key == user.key:
        label += " (this computer)"
        question += " You are using it now, and will be put out."
    elif last_used:
        label += f", used {clock_text.waited(last_used, _now(), short=True)} ago"
    remove = partial(_membership(user).remove_key, user.login, key_fingerprint)
    # The last is refused, so there is nothing to ask.
    return Option("", label, _doing(remove, partial(computers_page, user)), "" if is_last else question)


# Invitations


def invitations_page(user: ClubUser) -> MenuPage:
    _check_is_organiser(user)
    this_page = partial(invitations_page, user)
    unused = _membership(user).invitations(_now())
    options = [Option("n", "Make an invitation", partial(_code_page, user, None, this_page))]
    options += [_withdrawal(user, invitation, this_page) for invitation in unused]
    text = "An invitation is one line to send to a friend. They need only ssh."
    if unused:
        text += "\n\nChoose an unused one to withdraw it."
    return MenuPage("Invitations", text, options)


def _withdrawal(user: ClubUser, invitation: Invitation, then: OpenPage) -> Option:
    time_left = clock_text.duration(invitation.expires - _now())
    label = f"No. {invitation.number}: for {invited(invitation)}, by {inviter(invitation)}, {time_left} left"

    def withdraw() -> None:
        _membership(user).withdraw(invitation.number, _now())

    return Option(
        "", label, _doing(withdraw, then), f"Withdraw invitation {invitation.number}? Its code will not work."
    )


def _code_page(user: ClubUser, member: str | None, back: OpenPage) -> MenuPage:
    now = _now()
    invitation, code, line = _membership(user).invite(member, now)
    if member is None:
        advice = "Send this line to your friend, who will pick a name."
    elif member == user.login:
        advice = "Do this on your other computer. Show it to nobody, as it lets them in as you."
    else:
        advice = f"Send this line to {member} alone, as it lets anyone in as {member}. Their old keys still work."
    lasts = clock_text.duration(invitation.expires - now)
    terms = f"The code {code} works once, within {lasts}. It can't be shown again."
    text = "\n\n".join([advice, terms, address_warning(user.club_folder)]).strip()
    return MenuPage(f"Invitation {invitation.number}", text, back=back, to_copy=line)


# Members


def members_page(user: ClubUser) -> MenuPage:
    _check_is_organiser(user)
    online = set(who_is_on(user.club_folder.online))
    members = user.club_folder.members.current()
    options = []
    for name in sorted(members, key=lambda name: (not members[name].may_log_in, name)):
        member = members[name]
        presence = "on now" if name in online else ""
        label = ", ".join(part for part in (name, _role(member), _logins(member), presence) if part)
        keys = "sshd" if member.through_sshd and not member.keys else str(len(member.keys))
        options.append(
            Option("", label, partial(_member_page, user, name), cells=(name, _role(member), keys, presence))
        )
    return MenuPage("Members", "", options, headings=_MEMBER_HEADINGS)


def _role(member: Member) -> str:
    if not member.may_log_in:
        return "removed"
    return "organiser" if member.organiser else "player"


def _logins(member: Member) -> str:
    keys = counted(len(member.keys), "key")
    return f"{keys} and sshd" if member.through_sshd else keys


def _member_page(user: ClubUser, name: str) -> MenuPage:
    member = user.club_folder.members.current().get(name, Member())
    the_list = partial(members_page, user)
    make_code = partial(_code_page, user, name, the_list)
    if not member.may_log_in:
        text = "Removed. Their name and their games are kept."
        return MenuPage(name, text, [Option("k", "A code to let them back in", make_code)], the_list)

    is_self = name == user.login
    # Someone who gives up the role can no longer see the list.
    afterwards = partial(MenuPage, name, "You are no longer an organiser.") if is_self else the_list
    options = [_role_option(user, name, member, afterwards)]
    if not is_self:
        remove = _doing(partial(_membership(user).remove, name), the_list)
        question = f"Remove {name}? They are put out at once, and their opponents may claim their games."
        if not member.organiser:
            options.append(Option("k", "A code, for a lost key", make_code))
        options.append(Option("x", "Remove", remove, question))
    lines = [
        f"{capitalised(_role(member))}, with {_logins(member)}.",
        *(fingerprint(key)[:_FINGERPRINT_SHOWN] for key in member.keys),
    ]
    if member.organiser and not is_self:
        lines.append("Only the server's owner can replace an organiser's lost key.")
    return MenuPage(name, "\n".join(lines), options, the_list)


def _role_option(user: ClubUser, name: str, member: Member, then: OpenPage) -> Option:
    change = _doing(partial(_membership(user).set_role, name, organiser=not member.organiser), then)
    if not member.organiser:
        question = f"Make {name} an organiser? They will be able to invite, and to remove anyone, even you."
        return Option("r", "Make an organiser", change, question)
    if name == user.login:
        return Option("r", "Step down", change, "Stop being an organiser? You will have to connect again.")
    return Option("r", "Make a player", change, f"Make {name} a player? Their unused invitations will lapse.")
