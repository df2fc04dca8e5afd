"""The column beside the map. From the top: the choices, the card for the cursor, warnings, the log, other panels."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from maproom.core.display.scene import Card, Figure, Scene
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line, Size
from maproom.tui.screens.game.panels.choices import choice_list
from maproom.tui.screens.game.panels.panels import Panels
from maproom.tui.screens.game.panels.standing import Panel, blank_lines, fitted, has_too_many_troops, stacked
from maproom.tui.screens.game.selection import Selection

Log = Callable[[int, int], list[Line]]
"""Sets the log for a width, in no more than so many rows."""

_TALL_HEIGHT = 30  # from this many rows, there is a gap between panels
_MOST_PADDING = 2  # blank rows under a card, counting the gap
_FEWEST_WARNING_ROWS = 2
_FEWEST_PANEL_ROWS = 2  # its title, and a line
_FEWEST_LOG_ROWS = 2  # its title, and a line


class Allowance(NamedTuple):
    """The rows that a sidebar keeps from the panels at its foot."""

    card: int
    least_log: int
    more_log: int
    """Further rows, which the log keeps only from the lesser panels."""
    gap: int
    """Between one panel and the next."""


def allowance(height: int) -> Allowance:
    if height >= _TALL_HEIGHT:
        return Allowance(card=8, least_log=4, more_log=3, gap=1)
    return Allowance(card=5, least_log=2, more_log=3, gap=0)


class Sidebar:
    def __init__(self, panels: Panels) -> None:
        self._panels = panels
        self._typesetter = panels.typesetter
        self._card_rows = 0
        """The rows that the choices and the card last had, with their padding."""
        self.report_lines_shown = 0
        """How many lines of a report were last drawn, if it has more to come; else 0."""
        self.cut_card: Card | None = None
        """The card that was last drawn, if it was too long for the sidebar."""

    def for_reading(self, selection: Selection, room: Size, standing: Sequence[Panel], log: Log | None) -> list[Line]:
        """The unread part of a report, and under it whatever else fits."""
        width, height = room
        card = selection.card()
        lines = self._typesetter.card(card, width, spaced=True)
        most_airy_rows = height // 2 if height >= _TALL_HEIGHT else height
        if len(lines) > most_airy_rows:
            lines = self._typesetter.card(card, width)
        lines = lines[selection.read_lines :]
        if len(lines) <= height:
            return self.for_page(lines, room, standing, log)
        self.cut_card = card
        self.report_lines_shown = max(height - 1, 1)
        return [*lines[: self.report_lines_shown], [("▼ more", palette.KEY)]]

    def for_page(self, page: list[Line], room: Size, standing: Sequence[Panel], log: Log | None) -> list[Line]:
        """A page that fits, and under it whatever else does."""
        self.cut_card = None
        self.report_lines_shown = 0
        top = [*page, []]
        foot = _foot(standing, room, room.height - len(top), log)
        return _filled(top, log, foot, room)

    def for_playing(
        self, selection: Selection, highlights: Highlights, room: Size, standing: Sequence[Panel], log: Log | None
    ) -> list[Line]:
        """A long card covers the log from its oldest entry down, and then the panels, from the least useful."""
        width, height = room
        rows = allowance(height)
        card = selection.card()
        # A hint is of one choice, and needs the rows for its reasons.
        top = (
            [] if selection.shown_hint else choice_list(selection, self._panels.shown_key("m"), width, height // 3 + 1)
        )
        top += self._card_and_stack(selection, card, highlights, width)
        self.report_lines_shown = 0
        self.cut_card = None
        warnings = self._warnings(selection.scene, card, width)
        most_rows = height - min(len(warnings), 1)
        if len(top) > most_rows - _FEWEST_PANEL_ROWS:  # it is cut, or it covers every panel
            self.cut_card = card
            top = [*top[: most_rows - 1], self._panels.pointer("k", "shows the rest")]

        least_warning_rows = min(len(warnings), _FEWEST_WARNING_ROWS)
        foot = _foot(standing, room, height - len(top) - least_warning_rows - rows.gap, log)
        free_rows = height - len(top) - len(foot)
        warnings = self._shortened(warnings, free_rows)
        spare_rows = free_rows - len(warnings) - rows.gap - (rows.least_log + rows.more_log if log else 0)
        top += blank_lines(self._padding(len(top), min(spare_rows, _MOST_PADDING - rows.gap)))
        return _filled(top + warnings + blank_lines(min(rows.gap, free_rows - len(warnings))), log, foot, room)

    def _padding(self, card_rows: int, most_rows: int) -> int:
        """A card that is a little shorter than the last is padded to match, so that what follows it stays put."""
        padding = max(0, min(self._card_rows - card_rows, most_rows))
        self._card_rows = card_rows + padding
        return padding

    def _card_and_stack(self, selection: Selection, card: Card, highlights: Highlights, width: int) -> list[Line]:
        """Where the troops are too many to list, those under the cursor follow the card, which then omits them."""
        stack = self._panels.stack(selection.scene, highlights, width) if has_too_many_troops(selection) else []
        if stack:
            listed = {counter.id for counter in selection.scene.counters if counter.space == highlights.cursor}
            blocks = [block for block in card.blocks if not (isinstance(block, Figure) and block.label in listed)]
            card = Card(card.title, tuple(blocks))
        return self._typesetter.card(card, width) + stack

    def _warnings(self, scene: Scene, card: Card, width: int) -> list[Line]:
        """None beside a preview that has warnings of its own, as those say how things would stand after the move."""
        if any(isinstance(block, Figure) and block.tone == "warning" for block in card.blocks):
            return []
        return self._typesetter.blocks(scene.warnings, width)

    def _shortened(self, warnings: list[Line], rows: int) -> list[Line]:
        if len(warnings) <= rows:
            return warnings
        key = self._panels.shown_key("t")
        text = f" Press {key} for more" if rows > 1 else f"!Press {key} for warnings"
        return [*warnings[: max(rows - 1, 0)], [(text, palette.TONES["warning"])]]


def _foot(standing: Sequence[Panel], room: Size, most_rows: int, log: Log | None) -> list[Line]:
    """The panels are given the same rows whatever the cursor is on, unless that leaves them fewer than `most_rows`."""
    rows = allowance(room.height)
    usual_rows = room.height - rows.card - (rows.least_log if log else 0)
    lines, left_over, gap = fitted(standing, room.width, usual_rows, rows.gap, rows.more_log if log else 0)
    shown = [panel for panel in standing if panel not in left_over]
    while len(lines) > max(most_rows, 0):
        # The topmost panel is shortened or dropped. Nothing takes its place, and those under it stay as they are.
        *shown, topmost = shown
        lines = stacked(shown, room.width, usual_rows, gap).lines
        spacing = blank_lines(gap if lines else 0)
        shortened = topmost.lines(room.width, most_rows - len(lines) - len(spacing))
        if shortened:
            return shortened + spacing + lines
    return lines


def _filled(top: list[Line], log: Log | None, foot: list[Line], room: Size) -> list[Line]:
    """The log takes the rows between the top and the foot, and ends just above the foot."""
    free_rows = room.height - len(top) - len(foot)
    gap = allowance(room.height).gap if foot and free_rows > _FEWEST_LOG_ROWS else 0
    entries = log(room.width, free_rows - gap) if log else []
    lines = top + blank_lines(free_rows - gap - len(entries)) + entries + blank_lines(gap) + foot
    return lines[: room.height]
