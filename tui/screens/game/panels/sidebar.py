"""The column beside the map: the choices, the card for the cursor, and as many other panels as fit."""

from typing import NamedTuple

from maproom.core.display.scene import Card, Figure, Scene
from maproom.tui.maps.highlights import Highlights
from maproom.tui.render import palette
from maproom.tui.render.cell_grid import Line
from maproom.tui.render.typeset import heading
from maproom.tui.screens.game.panels.choices import choice_list
from maproom.tui.screens.game.panels.panels import Panels
from maproom.tui.screens.game.selection import Selection

TALL_HEIGHT = 34
"""From this many rows between the bars, there is a log under the map and a gap between panels."""

# The rows that are set aside for each part.
_CARD_ROWS = 6
_TALL_CARD_ROWS = 8
_LOG_ROWS = 4
_WARNING_ROWS = 3
_FEWEST_WARNING_ROWS = 2
_FEWEST_HAND_ROWS = 3

_FULL_TROOPS_WIDTH = 31  # columns for a troop with a row to itself
_MOST_TROOPS_LISTED = 40


class ReportPage(NamedTuple):
    lines: list[Line]
    report_lines_shown: int
    """How many of the lines are the report's, if it has more to come; else 0."""


class _TroopLists(NamedTuple):
    full: list[Line]
    """The same as `brief`, where the sidebar is too narrow for more."""
    brief: list[Line]


class Sidebar:
    def __init__(self, panels: Panels) -> None:
        self._panels = panels
        self._typesetter = panels.typesetter

    def log(self, selection: Selection, width: int, height: int) -> list[Line]:
        """The latest entries, under a heading unless there is only one row."""
        title = [heading("Log", width)] if height > 1 else []
        return title + self._panels.log(selection.session.log(), width, height - len(title))

    def for_reading(self, selection: Selection, highlights: Highlights, width: int, height: int) -> ReportPage:
        """The unread part of a report, with the troops at the foot if they fit."""
        card = selection.card()
        lines = self._typesetter.card(card, width, spaced=True)
        most_airy_rows = height // 2 if height >= TALL_HEIGHT else height
        if len(lines) > most_airy_rows:
            lines = self._typesetter.card(card, width)
        lines = lines[selection.read_lines :]
        if len(lines) > height:
            shown = max(height - 1, 1)
            return ReportPage([*lines[:shown], [("▼ more", palette.KEY)]], shown)
        troop_lists = self._troop_lists(selection, highlights, width)
        foot = next((troops for troops in troop_lists if len(lines) + len(troops) < height), [])
        return ReportPage(_top_and_foot(lines, foot, height), 0)

    def for_playing(
        self, selection: Selection, highlights: Highlights, width: int, height: int, *, with_log: bool
    ) -> list[Line]:
        """From the top: the choices, the card, warnings and the log. At the foot: other panels, the hand and troops."""
        scene = selection.scene
        is_tall = height >= TALL_HEIGHT
        gap = _blank_lines(1 if is_tall else 0)
        log_rows = _LOG_ROWS if with_log else 0
        card = selection.card()
        warnings = self._warnings(scene, card, width)

        # The foot is sized by the rows set aside for the top, so that it stays put as the cursor moves.
        choices = choice_list(selection, self._panels.shown_key("m"), width, height // 3 + 1)
        top_rows = len(choices) + (_TALL_CARD_ROWS if is_tall else _CARD_ROWS)
        top = choices + self._card_and_stack(selection, card, highlights, width)
        top += _blank_lines(top_rows - len(top))
        foot_rows = height - top_rows - _WARNING_ROWS

        hand = self._panels.hand(scene.hand, width, height)
        troop_lists = self._troop_lists(selection, highlights, width)
        full_list_fits = len(troop_lists.full) + len(hand) + log_rows <= foot_rows
        troops = troop_lists.full if full_list_fits else troop_lists.brief
        if selection.hand_items:
            rows_taken = len(top) + len(gap) + len(troops) + min(len(warnings), _FEWEST_WARNING_ROWS)
            hand = self._panels.hand(scene.hand, width, height - rows_taken)
        elif not is_tall:
            hand = hand[: max(_FEWEST_HAND_ROWS, foot_rows - len(troops))]
        foot = hand + gap + troops

        # The rows between go first to the warnings, then to the other panels, then to the log.
        free_rows = max(height - len(top) - len(foot), min(len(warnings), _FEWEST_WARNING_ROWS))
        warnings = self._shortened(warnings, free_rows)
        other_panels = self._other_panels(scene, gap, width, free_rows - len(warnings) - log_rows)
        free_rows -= len(warnings) + len(other_panels)
        top += warnings
        if with_log and free_rows > 0:
            top += self.log(selection, width, free_rows)
        foot = other_panels + foot
        if len(top) + len(foot) > height:
            foot = troops
        return _top_and_foot(top, foot, height)

    def _card_and_stack(self, selection: Selection, card: Card, highlights: Highlights, width: int) -> list[Line]:
        """Where the troops are too many to list, those under the cursor follow the card, which then omits them."""
        stack = self._panels.stack(selection.scene, highlights, width) if _has_too_many_troops(selection) else []
        if stack:
            stacked = {counter.id for counter in selection.scene.counters if counter.space == highlights.cursor}
            blocks = [block for block in card.blocks if not (isinstance(block, Figure) and block.label in stacked)]
            card = Card(card.title, tuple(blocks))
        return self._typesetter.card(card, width) + stack

    def _warnings(self, scene: Scene, card: Card, width: int) -> list[Line]:
        """None beside a preview that has warnings of its own, as those say how things would stand after the move."""
        if any(isinstance(block, Figure) and block.tone == "warning" for block in card.blocks):
            return []
        return self._typesetter.blocks(scene.warnings, width)

    def _shortened(self, warnings: list[Line], rows: int) -> list[Line]:
        shown = warnings[:rows]
        if len(warnings) > rows > 1:
            shown[-1] = [(f" Press {self._panels.shown_key('t')} for more", palette.TONES["warning"])]
        return shown

    def _other_panels(self, scene: Scene, gap: list[Line], width: int, rows: int) -> list[Line]:
        """Those of the scene's panels that fit, with the most useful lowest."""
        shown: list[Line] = []
        for panel in scene.panels:
            lines = [heading(panel.title, width), *self._typesetter.blocks(panel.blocks, width), *gap]
            if len(shown) + len(lines) <= rows:
                shown = lines + shown
        return shown

    def _troop_lists(self, selection: Selection, highlights: Highlights, width: int) -> _TroopLists:
        if _has_too_many_troops(selection):
            return _TroopLists([], [])
        brief = self._panels.troops_in_brief(selection.scene, highlights, width)
        if width < _FULL_TROOPS_WIDTH:
            return _TroopLists(brief, brief)
        return _TroopLists(self._panels.troops_in_full(selection.scene, highlights, width), brief)


def _has_too_many_troops(selection: Selection) -> bool:
    return selection.scrolls or len(selection.scene.counters) > _MOST_TROOPS_LISTED


def _blank_lines(count: int) -> list[Line]:
    return [[]] * count


def _top_and_foot(top: list[Line], foot: list[Line], height: int) -> list[Line]:
    """Exactly `height` lines, with any blank ones between the two parts."""
    lines = top + _blank_lines(height - len(top) - len(foot)) + foot
    return lines[:height]
