"""How far each member has read the chat of each game."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from maproom.core.club.shared_game import ChatMessage
from maproom.saves.club.database import Database


class _Mark(NamedTuple):
    length: int
    """How many messages the chat had."""
    last_message: ChatMessage


class ReadMarks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def unread(self, member: str, game_id: str, chat: Sequence[ChatMessage]) -> list[ChatMessage]:
        """Returns what others have said since the member last read a game's chat, or wrote in it."""
        if not chat or chat[-1].by == member:
            return []
        unread = list(chat[_read_count(chat, self._mark(member, game_id)) :])
        for place in reversed(range(len(unread))):
            if unread[place].by == member:
                return unread[place + 1 :]
        return unread

    def mark_read(self, member: str, game_id: str, chat: Sequence[ChatMessage]) -> None:
        """Notes that the member has read all of this chat. It writes only if some of it was unread."""
        if self.unread(member, game_id, chat):
            row = (member, game_id, len(chat), msgspec.json.encode(chat[-1]))
            self._database.run("INSERT OR REPLACE INTO read_marks VALUES (?, ?, ?, ?)", *row)

    def _mark(self, member: str, game_id: str) -> _Mark | None:
        query = "SELECT length, last_message FROM read_marks WHERE member = ? AND game = ?"
        for length, last_message in self._database.rows(query, member, game_id):
            return _Mark(length, msgspec.json.decode(last_message, type=ChatMessage))
        return None


def _read_count(chat: Sequence[ChatMessage], mark: _Mark | None) -> int:
    """A full chat drops its oldest message for each new one, so the marked message may have moved towards the start."""
    if mark is None:
        return 0
    for count in range(min(mark.length, len(chat)), 0, -1):
        if chat[count - 1] == mark.last_message:
            return count
    return 0
