"""The lobby's rows in lines: numbered, with those that wait for the member first."""

import time
from itertools import groupby
from pathlib import Path

from maproom.core.engine.english import counted
from maproom.tui.render.plain_text import sentence
from maproom.tui.server.linemode.words import numbered
from maproom.tui.server.session.lobby_rows import LobbyRow
from maproom.tui.server.session.lobby_state import LobbyState
from maproom.tui.server.session.member import ClubUser

_ROWS_OF_OTHER_GROUPS = 3
_NO_GAMES = "There are no games yet. Type new to set one up, quick to play the computer, or guided to learn."


class GameList:
    """A number keeps its game until the list is read out again, whatever changes meanwhile."""

    def __init__(self, user: ClubUser) -> None:
        self._state = LobbyState(user)
        self._numbered: dict[Path, LobbyRow] = {}
        self._awaiting: set[Path] = set()

    def row(self, number: str) -> LobbyRow:
        """Raises MaproomError unless a row was read out with that number."""
        return numbered(list(self._numbered.values()), number, "game")

    def lines(self, *, is_whole: bool) -> list[str]:
        """Unless it `is_whole`, the list has only the start of each group that doesn't wait for the member."""
        rows = self._read()
        if self._state.fault:
            return [sentence(str(self._state.fault))]
        self._numbered = {}
        if not rows:
            return [_NO_GAMES]
        count = len(self._awaiting)
        lines = [f"Waiting for you: {counted(count, 'game')}." if count else "Nothing waits for you."]
        for group, run in groupby(rows, key=lambda row: row.group):
            of_group = list(run)
            listed = of_group if is_whole or of_group[0].awaits_member else of_group[:_ROWS_OF_OTHER_GROUPS]
            lines += [f"{group}:", *(f"  {self._numbered_line(row)}" for row in listed)]
            if len(listed) < len(of_group):
                lines.append(f"  And {len(of_group) - len(listed)} more. Type games for them all.")
        return lines

    def news(self) -> list[str]:
        """Returns a line for each game that has come to wait for the member."""
        known = self._awaiting
        rows = [row for row in self._read() if row.awaits_member and row.target.path not in known]
        return [f"{row.group}: {self._numbered_line(row)}" for row in rows]

    def _read(self) -> list[LobbyRow]:
        self._state.catch_up(int(time.time()))
        self._awaiting = {row.target.path for row in self._state.rows if row.awaits_member}
        return self._state.rows

    def _numbered_line(self, row: LobbyRow) -> str:
        self._numbered[row.target.path] = row
        number = list(self._numbered).index(row.target.path) + 1
        parts = [row.players, row.name, row.progress, *(note.text for note in row.notes)]
        return f"{number}. {'; '.join(part for part in parts if part)}."
