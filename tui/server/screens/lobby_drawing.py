"""Draws the parts of the lobby, for any width from a phone's up."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from maproom.core.display.scene import Note
from maproom.saves.club.game_index import GameEntry
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, Span, clipped, justified, width_of
from maproom.tui.render.palette import CellStyle
from maproom.tui.render.typeset import heading, wrap
from maproom.tui.server.session import lobby_text
from maproom.tui.server.session.game_text import chat_line
from maproom.tui.server.session.lobby_rows import LobbyRow
from maproom.tui.widgets.page import paragraph

_NARROWEST_FOR_ONE_LINE = 76
_WIDEST_ROW = 124
_NAME_SHARE = 0.27
_PLAYERS_SHARE = 0.23
_GAP = 2
_NOTES_INDENT = "   "
_SEPARATOR = " · "

_WAYS_TO_START = (
    ("f", "Learn, in a guided first game"),
    ("n", "Set up a game with a friend"),
    ("g", "Play the computer at once"),
    ("m", "The ladder, a puzzle, and more"),
)
_HELP = (
    ("enter", "Play, join or watch"),
    ("w", "Only watch"),
    ("x", "More: resign, decline, a draw, a claim on time"),
    ("r", "Rematch, on a finished game"),
    ("n", "New game, with a member or the computer"),
    ("g", "Quick game against the computer"),
    ("f", "Guided game"),
    ("m", "Menu: the ladder, puzzles, notices, settings"),
    ("q", "Quit. Every move is saved"),
)
_HELP_KEY_WIDTH = 7
_HELP_FOOT = "A bell rings when it is your move. In a game, c chats."


def help_page(width: int) -> list[Line]:
    lines: list[Line] = []
    for key, does in _HELP:
        margin = key
        for text in wrap(does, width - _HELP_KEY_WIDTH):
            lines.append([(margin.ljust(_HELP_KEY_WIDTH), palette.KEY), (text, palette.TEXT)])
            margin = ""
    return [*lines, [], *paragraph(_HELP_FOOT, palette.QUIET)(width)]


class RowPainter(NamedTuple):
    """A row takes one line, with its parts in columns, or two lines in a narrow window."""

    width: int
    name_width: int
    players_width: int

    @classmethod
    def fitted(cls, rows: Sequence[LobbyRow], window_width: int) -> "RowPainter":
        width = min(window_width, _WIDEST_ROW)
        name_width = max((cell_len(row.name) for row in rows), default=0)
        players_width = max((cell_len(row.players) for row in rows), default=0)
        return cls(width, min(name_width, int(width * _NAME_SHARE)), min(players_width, int(width * _PLAYERS_SHARE)))

    def lines(self, row: LobbyRow, has_cursor: bool) -> list[Line]:
        mark = ("►" if has_cursor else " ", palette.TEXT)
        if self.width < _NARROWEST_FOR_ONE_LINE:
            return self._two_lines(row, mark, has_cursor)
        name = _in_column(row.name, self.name_width, _name_style(row))
        players = _in_column(row.players, self.players_width, palette.TEXT)
        line = self._with_standing([mark, *name, *players], row)
        return [_as_cursor(line) if has_cursor else line]

    def _two_lines(self, row: LobbyRow, mark: Span, has_cursor: bool) -> list[Line]:
        room = self.width - width_of([mark]) - _GAP
        players = clipped(row.players, max(room - cell_len(row.name), room // 2))
        name = clipped(row.name, room - cell_len(players))
        first = justified([mark, (name, _name_style(row))], [(f"{players} ", palette.TEXT)], self.width)
        second = self._with_standing([(_NOTES_INDENT, palette.TEXT)], row)
        return [_as_cursor(first) if has_cursor else first, second]

    def _with_standing(self, start: Line, row: LobbyRow) -> Line:
        """Adds the row's notes and, if there is still room, how far the game has come."""
        line = [*start, *_notes_that_fit(row.notes, self.width - width_of(start) - 1)]
        room = self.width - width_of(line) - 1
        if not row.notes:
            return justified([*line, (clipped(row.progress, room), palette.QUIET)], [], self.width)
        progress = [(f"{row.progress} ", palette.QUIET)] if cell_len(row.progress) + _GAP <= room else []
        return justified(line, progress, self.width)

    def group_heading(self, group: str) -> Line:
        return [(" ", palette.TEXT), *heading(group, self.width - _GAP, palette.TITLE)]

    def details(self, row: LobbyRow, height: int) -> list[Line]:
        """A rule, and under it what the row under the cursor has no room for."""
        texts = []
        if row.unread:
            texts.append((clipped(chat_line(row.unread[-1]), self.width - _GAP), palette.TONES["strong"]))
        if isinstance(row.target, GameEntry):
            summary = row.target.summary
            about = _SEPARATOR.join([lobby_text.seating(summary), *lobby_text.terms(summary), row.progress])
        else:
            about = _SEPARATOR.join(cell for cell in row.cells if cell)
        texts += [(text, palette.TEXT) for text in wrap(about, self.width - _GAP)]
        lines: list[Line] = [[(f" {text}", style)] for text, style in texts]
        return [[(f" {'─' * (self.width - _GAP)}", palette.FAINT)], *lines[: height - 1]]

    def welcome(self, member: str, *, is_club_empty: bool) -> list[Line]:
        """What a member with no game can do."""
        lines = [self.group_heading(f"Welcome, {member}")]
        if is_club_empty:
            lines += [[(" There are no games yet.", palette.TEXT)], []]
        lines += [[(f"  {key}  ", palette.KEY), (does, palette.TEXT)] for key, does in _WAYS_TO_START]
        return [*lines, []]

    def way_back(self, command: str) -> list[Line]:
        """For a computer that has just been let in."""
        lines: list[Line] = [[(f" {text}", palette.TONES["strong"])] for text in wrap(command, self.width - _GAP)]
        return [[(" Next time, connect with:", palette.TEXT)], *lines, []]


def _name_style(row: LobbyRow) -> CellStyle:
    return palette.TONES["strong"] if row.awaits_member else palette.TEXT


def _in_column(text: str, width: int, style: CellStyle) -> Line:
    return justified([(clipped(text, width), style)], [], width + _GAP)


def _notes_that_fit(notes: Sequence[Note], width: int) -> Line:
    """The first is cut if it must be. Any other is shown whole, or not at all."""
    line: list[Span] = []
    for note in notes:
        style = palette.TONES[note.tone]
        if not line:
            line.append((clipped(note.text, width), style))
        elif width_of(line) + cell_len(_SEPARATOR + note.text) <= width:
            line += [(_SEPARATOR, palette.QUIET), (note.text, style)]
    return line


def _as_cursor(line: Line) -> Line:
    return [(text, palette.CURSOR) for text, _ in line]
