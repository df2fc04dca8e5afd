"""Lays out the page of a turn: its headlines, its battles and its dispatches, in one sidebar."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from maproom.core.display.battles import BattleSummary
from maproom.core.display.journal import Report
from maproom.core.engine.game import Side
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, clipped
from maproom.tui.render.typeset import Typesetter, heading
from maproom.tui.screens.game.turn.battle_table import BattleTable, pointer
from maproom.tui.screens.game.turn.dispatches import Dispatches, Fitted

_FEWEST_TABLE_ROWS = 4
_MOST_DISPATCHES_WITHOUT_HEADLINES = 3  # over so few, a headline would only say the same twice
_FEWEST_ROWS_FOR_LOG = 5  # a line or two of the log under the page would read as its last dispatch


class Page(NamedTuple):
    lines: list[Line]
    items: list[int]
    """What can be opened, from the top: the number of a battle, or one more than the last for the dispatches."""
    lacks_news: bool = False


class PageLayout:
    """For one report, in a sidebar of one size."""

    def __init__(
        self,
        report: Report,
        battles: Sequence[BattleSummary],
        headings: Mapping[Side | None, str],
        typesetter: Typesetter,
        size: tuple[int, int],
    ) -> None:
        """`headings` has one for the battles of each attacker, in the order to list them."""
        self._report = report
        self._battles = battles
        self._headings = headings
        self._typesetter = typesetter
        self._width, self._height = size
        self._title: list[Line] = [[(clipped(report.card.title, self._width), palette.TITLE)]]
        self._dispatches = Dispatches(report.stories, typesetter, self._width)
        self._dispatch_count = sum(not story.card and not story.is_heading for story in report.stories)
        self._headlines = self._headline_lines()
        self._free_rows = self._height - len(self._title) - len(self._headlines)

    def _headline_lines(self) -> list[Line]:
        """A short page that tells everything in full keeps only what sums up a battle: the swing and the upset."""
        if len(self._battles) <= 1 and self._dispatch_count <= _MOST_DISPATCHES_WITHOUT_HEADLINES:
            battle: list[Line] = []
            summary: list[Line] = []
            if self._battles:
                battle = self._lone_battle()
                without_fates = [note for note in self._report.headlines if note.tone != "warning"]
                summary = self._typesetter.blocks(without_fates, self._width)
            if self._dispatches.fitted(self._height - len(self._title) - len(battle) - len(summary)).is_whole:
                return summary
        return self._typesetter.blocks(self._report.headlines, self._width)

    def _lone_battle(self) -> list[Line]:
        return self._typesetter.blocks(self._report.battles[0].card.blocks, self._width)

    def page(self, picked: int | None, revealed: int | None) -> Page:
        """With `revealed`, only that many battles are shown, each where it will stay, and nothing that came of them."""
        if len(self._battles) == 1:
            battle = self._lone_battle()
            if len(battle) + self._dispatches.rows_needed <= self._free_rows:
                return self._with_whole_battle(battle, picked)
        table = self._table(picked, revealed)
        fitted = self._dispatches.fitted(self._free_rows - len(table))
        parts = [self._headlines, table, [*chain(*fitted.lines), *self._offer(fitted, picked)]]
        if revealed is not None:
            parts = [_blanked(parts[0]), table, _blanked(parts[2])]
        listed = [number for side in self._headings for number in self._battles_of(side)]
        return Page(self._spaced(parts), listed + self._offered_items(fitted), fitted.lacks_news)

    def _with_whole_battle(self, battle: list[Line], picked: int | None) -> Page:
        """What led to the battle stands above it, and what came of it below."""
        fitted = self._dispatches.fitted(self._free_rows - len(battle))
        place = next(number for number, story in enumerate(self._report.stories) if story.card)
        before = list(chain(*fitted.lines[:place]))
        after = [*chain(*fitted.lines[place:]), *self._headlines, *self._offer(fitted, picked)]
        return Page(self._spaced([before, battle, after]), self._offered_items(fitted))

    def _table(self, picked: int | None, revealed: int | None) -> list[Line]:
        if not self._battles:
            return []
        table = BattleTable(self._battles, self._typesetter.style, self._width)
        rows = table.roomy()
        if sum(map(len, rows)) + len(self._headings) + self._dispatches.rows_needed > self._free_rows:
            rows = table.compact()

        lines: list[Line] = []
        picked_line = 0
        for side, title in self._headings.items():
            lines.append(heading(title, self._width, self._typesetter.style(side)))
            for number in self._battles_of(side):
                if number == picked:
                    picked_line = len(lines)
                first, *others = rows[number]
                row: list[Line] = [[pointer(number == picked), *first], *([pointer(False), *line] for line in others)]
                lines += row if revealed is None or number < revealed else _blanked(row)
        return _scrolled(lines, picked_line, max(self._free_rows - 1, _FEWEST_TABLE_ROWS))

    def _battles_of(self, side: Side | None) -> list[int]:
        return [number for number, battle in enumerate(self._battles) if battle.attacker == side]

    def _offer(self, fitted: Fitted, picked: int | None) -> list[Line]:
        """The row that opens the dispatches in full."""
        if fitted.is_whole:
            return []
        count = self._dispatch_count
        text = f"All {count} dispatches…" if count > 1 else "The dispatch in full…"
        return [[pointer(picked == len(self._battles)), (text, palette.QUIET)]]

    def _offered_items(self, fitted: Fitted) -> list[int]:
        return [] if fitted.is_whole else [len(self._battles)]

    def _spaced(self, parts: Sequence[list[Line]]) -> list[Line]:
        """The title and the parts, with a blank line between them if there is room."""
        has_room = len(self._title) + sum(len(part) + 1 for part in parts if part) <= self._height
        lines = list(self._title)
        for part in parts:
            if part and has_room:
                lines.append([])
            lines += part
        if self._height - len(lines) < _FEWEST_ROWS_FOR_LOG:
            lines += [[] for _ in range(self._height - len(lines))]
        return lines


def _blanked(lines: Sequence[Line]) -> list[Line]:
    return [[] for _ in lines]


def _scrolled(lines: list[Line], picked_line: int, rows: int) -> list[Line]:
    """As many lines as fit, with the picked one among them."""
    if len(lines) <= rows:
        return lines
    shown = rows - 1
    first = max(picked_line - shown + 1, 0)
    is_at_end = first + shown >= len(lines)
    return [*lines[first : first + shown], [("▲ more above" if is_at_end else "▼ more battles", palette.KEY)]]
