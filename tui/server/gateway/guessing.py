"""Slows down those who guess at codes."""

import asyncio
from functools import lru_cache

from maproom.saves.club.invitations import Invitation, Invitations, UnknownCode
from maproom.tui.server.limits import WRONG_CODES_A_SECOND, WRONG_CODES_AT_ONCE
from maproom.tui.session.allowance import Allowance

_SOURCES_REMEMBERED = 4096


class _Source:
    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.wrong_codes = Allowance(WRONG_CODES_A_SECOND, WRONG_CODES_AT_ONCE)


class GuessLimit:
    """A source that has typed many wrong codes is made to wait for each answer, and is never shut out.

    So a newcomer who shares an address with a guesser only waits in line, behind at most one try for each connection.
    """

    def __init__(self) -> None:
        self._source = lru_cache(_SOURCES_REMEMBERED)(lambda network: _Source())

    async def find(self, invitations: Invitations, network: str, typed: str, now: int) -> Invitation:
        """As `Invitations.find`. The wait comes first, so that it says nothing of the code."""
        source = self._source(network)
        async with source.turn:
            await asyncio.sleep(source.wrong_codes.spend(0))
            try:
                return invitations.find(typed, now)
            except UnknownCode:
                source.wrong_codes.spend(1)
                raise
