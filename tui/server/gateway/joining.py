"""A newcomer's terminal: it asks for a code and a name in plain lines, and then becomes that member's."""

import asyncio
import logging
import textwrap
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from maproom.core.engine.errors import MaproomError
from maproom.saves.club.folder import ClubFolder
from maproom.saves.club.invitations import Invitation, UnknownCode
from maproom.saves.club.members import JOIN, fingerprint, member_name
from maproom.saves.storage.errors import SaveError
from maproom.tui.render.plain_text import sentence
from maproom.tui.server.gateway.relay import TerminalRelay
from maproom.tui.server.gateway.typed_lines import TypedLines
from maproom.tui.server.limits import CODE_TRIES, JOINING_INPUT_BYTES, Limits
from maproom.tui.server.session.membership import inviter

log = logging.getLogger(__name__)

_NAME_ADVICE = "Pick the name that the club will know you by: up to 24 letters, digits, dots and dashes."


class Newcomer(NamedTuple):
    """A client that has proved a key, and is no member yet."""

    label: str
    """What the log calls them."""
    key: str
    find_code: Callable[[str, int], Awaitable[Invitation]]
    """Is given what was typed, and the time."""
    joined: Callable[[str], None]
    """Is given their name, once the key is bound to it."""


class JoiningRelay(TerminalRelay):
    """No process is started until the key is bound, so a stranger costs the server very little."""

    def __init__(
        self, newcomer: Newcomer, club_folder: ClubFolder, limits: Limits, running: set[TerminalRelay]
    ) -> None:
        super().__init__(newcomer.label, newcomer.key, club_folder, limits, running)
        self._newcomer = newcomer
        self._lines = TypedLines(self._echo)
        self._bytes_typed = 0
        self._dialogue: asyncio.Task[None] | None = None

    # The channel

    def session_started(self) -> None:
        if self._command is None:
            self._dialogue = self._loop.create_task(self._join())
        else:
            self.end("this server runs no commands: run only the line's ssh part, and type the code when asked")

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._has_just_joined:
            super().data_received(data, datatype)
            return
        self._bytes_typed += len(data)
        if self._bytes_typed > JOINING_INPUT_BYTES:
            self.end(f"too much input: the limit is {JOINING_INPUT_BYTES // 1024} KiB, until you have joined")
        else:
            self._lines.add(data)

    def eof_received(self) -> bool:
        self._lines.end()
        return super().eof_received()

    def _hang_up(self) -> None:
        if self._dialogue:
            self._dialogue.cancel()
        super()._hang_up()

    def _echo(self, text: str) -> None:
        if self._has_pty:  # any other client shows what is typed by itself
            self._write_text(text)

    def _say(self, text: str) -> None:
        columns, *_ = self._channel.get_terminal_size()
        self._write_text((textwrap.fill(text, columns) if columns else text) + "\n")

    async def _ask(self, prompt: str) -> str:
        """An empty line is no answer."""
        answer = ""
        while not answer:
            self._write_text(f"{prompt}: ")
            answer = (await self._lines.read()).strip()
        return answer

    # The dialogue

    async def _join(self) -> None:
        try:
            self._greet()
            invitation = await self._ask_for_code()
            name = await self._bind_key(invitation)
            self._enter(name, invitation)
        except EOFError:
            self._write_text("\n")
            self.end("you have not joined, and no code has been used")
        except SaveError as error:
            log.error("%s", error)
            self.end(f"the server can't use its files: {error.cause}. Tell its owner")
        except MaproomError as error:
            self.end(str(error))

    def _greet(self) -> None:
        self._say("Welcome to this Maproom club.")
        for name, member in self._club_folder.members.current().items():
            if self._key in member.keys:
                self._say(f"This computer can already log in as {name}.")
        self._say("Type the code from your invitation, and press Enter.")

    async def _ask_for_code(self) -> Invitation:
        for _ in range(CODE_TRIES):
            typed = await self._ask("Code")
            try:
                return await self._newcomer.find_code(typed, int(time.time()))
            except UnknownCode as error:
                self._say(sentence(str(error)))
        raise MaproomError(f"that was {CODE_TRIES} wrong codes. Check yours and connect again, or ask for a new one")

    async def _bind_key(self, invitation: Invitation) -> str:
        """Returns the member's name."""
        invitations = self._club_folder.invitations
        if invitation.member:
            invitations.redeem(invitation, invitation.member, self._key, int(time.time()))
            return invitation.member
        self._say(f"You are invited by {inviter(invitation)}.")
        self._say(_NAME_ADVICE)
        while True:
            typed = await self._ask("Name")
            try:
                name = _newcomers_name(typed)
                invitations.redeem(invitation, name, self._key, int(time.time()))
            except (UnknownCode, SaveError):
                raise
            except MaproomError as error:
                self._say(sentence(str(error)))
            else:
                return name

    def _enter(self, name: str, invitation: Invitation) -> None:
        log.info("%s is %s, by invitation %d, with %s", self.member, name, invitation.number, fingerprint(self._key))
        self.member = name
        self._has_just_joined = True
        self._newcomer.joined(name)
        self._say(f"Welcome, {name}. From now on, connect from this computer with:")
        self._write_text(f"{self._club_folder.address.line_for(name) or f'ssh {name}@HOST'}\n")
        self._pending_input = self._lines.unread
        super().session_started()


def _newcomers_name(typed: str) -> str:
    name = member_name(typed)
    if name == JOIN:
        raise MaproomError(f"the name {JOIN} is kept for joining")
    return name
